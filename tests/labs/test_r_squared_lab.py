import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.labs.r_squared_lab import (
    ABOUT_LINE,
    ABOUT_MEAN,
    EXPLAINED,
    LINE,
    MEAN,
    OTHER_POINTS,
)
from tests.cases import FIVE, awkward
from tests.labs.driving import drawn, drawn_line, play_to_end

CARS = lt.load_dataset("cars")


def sides(lab, pen, panel_name):
    """The heights of the squares, once they are known to look square."""
    (mark,) = drawn(lab, pen, panel_name)
    across, down = (
        np.ptp(pixels.reshape(-1, 6)[:, :4], axis=1)
        for pixels in mark.panel.to_pixels(mark.x, mark.y)
    )
    assert across == pytest.approx(down)
    return np.ptp(mark.y.reshape(-1, 6)[:, :4], axis=1)


def explained(lab):
    return np.nanmax(drawn(lab, EXPLAINED)[0].y)


@pytest.mark.parametrize("settings", [{}, {"turn": 40}, {"scatter": 1.5}])
def test_the_bar_is_the_share_of_the_area_that_the_line_removes(settings):
    lab = lt.labs.r_squared(FIVE, **settings)
    total, left_over = sides(lab, ABOUT_MEAN, "data") ** 2, sides(lab, ABOUT_LINE, "line") ** 2
    assert explained(lab) == pytest.approx(1 - left_over.sum() / total.sum())
    assert f"1 − {left_over.sum():.2f} / {total.sum():.2f}" in lab.picture.caption


@pytest.mark.parametrize("data", [CARS, awkward("negative slope"), awkward("a million rows")])
def test_it_opens_on_the_r_squared_and_correlation_of_all_the_points(data):
    lab, r = lt.labs.r_squared(data), np.corrcoef(data.x, data.y)[0, 1]
    assert explained(lab) == pytest.approx(lt.lm(data).r_squared)
    assert f"r = {r:.3f}".replace("-", "−") in lab.picture.caption
    assert f"9 of the {len(data):,} points" in lab.picture.caption
    assert len(drawn(lab, style.SAMPLES, "line")[0].x) == 9


def test_play_turns_the_mean_into_the_best_line():
    lab = lt.labs.r_squared(CARS, turn=0)
    assert drawn_line(lab, LINE, "line") == drawn_line(lab, MEAN)
    assert drawn_line(lab, MEAN) == pytest.approx((0, CARS.y.mean()))
    assert explained(lab) == 0
    assert "correlation" not in lab.picture.caption
    play_to_end(lab)
    assert drawn_line(lab, LINE, "line") == pytest.approx(tuple(np.polyfit(CARS.x, CARS.y, 1)))


@pytest.mark.parametrize("scatter", [0, 0.5, 2])
def test_scatter_changes_r_squared_and_keeps_the_best_line(scatter):
    lab = lt.labs.r_squared(CARS, scatter=scatter)
    (points,) = drawn(lab, OTHER_POINTS, "line")
    fit = lt.lm(lt.Samples(points.x, points.y))
    assert fit.line == pytest.approx(lt.lm(CARS).line)
    assert explained(lab) == pytest.approx(fit.r_squared)
    assert points.panel.y_range[0] < points.y.min() < points.y.max() < points.panel.y_range[1]


def test_a_constant_y_has_no_r_squared_and_a_perfect_fit_leaves_nothing():
    assert "R² is not defined" in lt.labs.r_squared(awkward("constant y")).picture.caption
    assert "R² = 1 − 0 / " in lt.labs.r_squared(awkward("perfect fit")).picture.caption
