import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.labs.sweep_lab import CHEAPEST, TRIED
from tests.cases import AWKWARD, awkward
from tests.labs.driving import drawn, drawn_line, play_to_end

DATA = lt.make_samples()


def played(data, frames):
    lab = lt.labs.sweep(data)
    lab.set(go_on=frames == 20)
    play_to_end(lab)
    return lab


@pytest.mark.parametrize("frames", [10, 20])
def test_the_slope_is_half_the_frame_and_the_costs_build_up(frames):
    lab = played(DATA, frames)
    (tried,) = drawn(lab, TRIED)
    assert list(tried.x) == [frame / 2 for frame in range(1, frames + 1)]
    assert tried.y == pytest.approx([lt.cost(DATA, slope, 0) for slope in tried.x])
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((frames / 2, 0))
    assert drawn(lab, CHEAPEST)[0].x == tried.x[tried.y.argmin()]
    lab.set(frame=3)
    assert list(drawn(lab, TRIED)[0].x) == [0.5, 1, 1.5]


@pytest.mark.parametrize("case", AWKWARD)
def test_on_any_data_ten_frames_fall_and_twenty_show_the_turn(case):
    lab = played(awkward(case), 20)
    costs = drawn(lab, TRIED)[0].y
    assert (np.diff(costs[:10]) < 0).all()
    assert (np.diff(costs[10:]) > 0).all()
    lab.set(weight="the intercept")
    play_to_end(lab)
    assert drawn(lab, CHEAPEST)[0].y <= costs.min()


@pytest.mark.parametrize(("frames", "slope", "intercept"), [(10, 5, 0.3), (20, 5.5, 0)])
def test_the_intercept_is_swept_at_the_best_slope_so_far(frames, slope, intercept):
    lab = played(DATA, frames)
    lab.set(weight="the intercept")
    assert len(drawn(lab, TRIED)[0].x) == 1
    play_to_end(lab)
    (tried,) = drawn(lab, TRIED)
    assert tried.y == pytest.approx([lt.cost(DATA, slope, value) for value in tried.x])
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((slope, tried.x[-1]))
    assert drawn(lab, CHEAPEST)[0].x == pytest.approx([intercept])
    lab.set(weight="the slope")
    assert lab.controls["frame"].value == frames


def test_between_frames_the_line_glides_and_its_cost_is_not_yet_recorded():
    lab = lt.labs.sweep(DATA)
    lab.controls["frame"].move_near(3.5)
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((1.75, 0))
    assert drawn(lab, style.YOUR_POINT)[0].y == pytest.approx([lt.cost(DATA, 1.75, 0)])
    assert list(drawn(lab, TRIED)[0].x) == [0.5, 1, 1.5]


def test_the_best_line_is_hidden_until_asked_for():
    lab = played(DATA, 20)
    assert not drawn(lab, style.BEST_LINE)
    lab.set(show_best=True)
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx(np.polyfit(DATA.x, DATA.y, 1))


@pytest.mark.parametrize("first", [1, 11])
def test_the_film_strip_shows_ten_frames_with_their_costs(first):
    strip = lt.figures.film_strip(DATA, first)
    slopes = np.arange(first, first + 10) / 2
    lines = drawn(strip, style.YOUR_LINE)
    assert [np.diff(line.y)[0] / np.diff(line.x)[0] for line in lines] == pytest.approx(slopes)
    notes = [mark.text for mark in strip.backdrop.marks if hasattr(mark, "text")]
    assert notes == [f"J = {lt.cost(DATA, slope, 0):#.3g}" for slope in slopes]


def test_the_film_strip_states_its_subset_and_its_limit():
    assert "50 of 1,000,000" in lt.figures.film_strip(awkward("a million rows")).caption
    with pytest.raises(ValueError, match="at most 11"):
        lt.figures.film_strip(DATA, 12)


@pytest.mark.parametrize("count", [0, -3, 21, 2.5, "ten"])
def test_an_impossible_number_of_slopes_is_refused(count):
    with pytest.raises(ValueError, match="cannot take that slopes_tried"):
        lt.labs.sweep(lt.make_samples(), weight="the intercept", slopes_tried=count)
