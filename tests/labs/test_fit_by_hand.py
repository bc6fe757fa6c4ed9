import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from tests.cases import FIVE, awkward
from tests.labs.driving import drag, drawn, drawn_line


@pytest.mark.parametrize("build", [lt.labs.fit_by_hand, lt.labs.squares, lt.labs.warm_up])
def test_sliders_set_the_line(build):
    lab = build(FIVE)
    lab.set(slope=0.5, intercept=2)
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((0.5, 2))


def test_residuals_join_each_sample_to_the_line_and_the_formula_is_live():
    lab = lt.labs.fit_by_hand(FIVE)
    lab.set(slope=0.6, intercept=2.2)
    (residuals,) = drawn(lab, style.RESIDUALS)
    assert residuals.y[0::3] == pytest.approx([2, 4, 5, 4, 5])
    assert residuals.y[1::3] == pytest.approx([2.8, 3.4, 4, 4.6, 5.2])
    assert "2.40 / 10 = 0.240" in lab.picture.caption


def test_the_best_line_is_hidden_until_asked_for():
    lab = lt.labs.fit_by_hand(FIVE)
    assert not drawn(lab, style.BEST_LINE)
    assert "0.240" not in lab.picture.caption
    lab.set(show_best=True)
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx((0.6, 2.2))


def test_dragging_the_middle_slides_the_line():
    lab = lt.labs.fit_by_hand(FIVE)
    lab.set(slope=0.5, intercept=2)
    drag(lab, "data", (3, 3.5), (3, 4.5))
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((0.5, 3))


def test_dragging_one_handle_leaves_the_other_in_place():
    lab = lt.labs.fit_by_hand(FIVE)
    (before,) = drawn(lab, style.HANDLES)
    drag(lab, "data", (before.x[1], before.y[1]), (before.x[1], 5.5))
    (after,) = drawn(lab, style.HANDLES)
    half_a_slider_step = 0.025
    assert after.y == pytest.approx(
        [before.y[0], 5.5], abs=half_a_slider_step * (np.ptp(after.x) + 1)
    )


def test_a_slider_reaches_and_shows_a_tiny_slope():
    lab = lt.labs.fit_by_hand(awkward("tiny slope"))
    lab.set(slope=0.77, intercept=0)
    assert drawn_line(lab, style.YOUR_LINE)[0] == pytest.approx(6e-10, rel=0.01, abs=0)
    assert "5.96e−10" in lab.controls["slope"].widget.label


@pytest.mark.parametrize("data", [lt.make_samples(), awkward("years"), awkward("negative slope")])
def test_squares_are_square_on_screen(data):
    (squares,) = drawn(lt.labs.squares(data), style.SQUARES)
    across, down = (p.reshape(-1, 6)[:, :5] for p in squares.panel.to_pixels(squares.x, squares.y))
    assert len(across) == min(len(data), 7)
    assert np.ptp(across, axis=1) == pytest.approx(np.ptp(down, axis=1))


def test_many_samples_are_a_stated_subset_but_the_cost_uses_all():
    lab = lt.labs.fit_by_hand(awkward("a million rows"))
    assert len(drawn(lab, style.SAMPLES)[0].x) == 200
    assert "200 of 1,000,000 shown" in [getattr(m, "text", "") for m in lab.picture.backdrop.marks]
    assert "/ 2,000,000" in lab.picture.caption
