import numpy as np
import pytest
from hypothesis import given

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.labs.move_points_lab import POINTS
from linreg_teach.maths.bowl import Bowl, pooled
from tests.cases import FIVE, X, Y, any_samples
from tests.labs.driving import act, drag, drawn, drawn_line, point


def click(lab, x, y):
    point(lab, "data", x, y)
    point(lab, "data", x, y, "release")


def assert_fits(lab, x, y):
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx(np.polyfit(x, y, 1))
    assert lab.samples.x == pytest.approx(x)
    assert lab.samples.y == pytest.approx(y)


def test_drag_add_remove_and_start_again():
    lab = lt.labs.move_points(FIVE)
    drag(lab, "data", (5, 5), (5, 1))
    assert_fits(lab, X, [2, 4, 5, 4, 1])
    assert "leverage 0.60" in lab.picture.caption
    click(lab, 6.5, 3)
    assert_fits(lab, [*X, 6.5], [2, 4, 5, 4, 1, 3])
    click(lab, 1, 2)
    assert_fits(lab, [2, 3, 4, 5, 6.5], [4, 5, 4, 1, 3])
    act(lab, "again", "click")
    assert_fits(lab, X, Y)
    assert "R² = 0.600" in lab.picture.caption


def test_a_trembling_click_still_removes_and_two_points_stay():
    lab = lt.labs.move_points(FIVE)
    for x, y in zip(X, Y, strict=True):
        drag(lab, "data", (x, y), (x + 0.01, y))
    assert_fits(lab, [4, 5], [4, 5])


def test_losing_all_spread_in_x_is_refused_and_explained():
    lab = lt.labs.move_points(lt.Samples([1, 1, 3], [1, 2, 3]))
    click(lab, 3, 3)
    assert "x would not vary" in lab.picture.caption
    assert len(lab.samples) == 3


def test_the_fit_counts_the_rows_that_are_not_shown():
    lab = lt.labs.move_points(lt.make_samples(500))
    (shown,) = drawn(lab, POINTS)
    drag(lab, "data", (shown.x[0], shown.y[0]), (1.5, -1))
    assert (len(shown.x), len(lab.samples)) == (100, 500)
    assert_fits(lab, lab.samples.x, lab.samples.y)


@given(any_samples(least=4))
def test_the_pooled_bowl_is_the_bowl_of_all(data):
    parts = (Bowl.of(data.x[rows], data.y[rows]) for rows in (slice(2, None), slice(2)))
    joined, whole = pooled(*parts, share=2 / len(data)), data.bowl
    slope_unit = whole.sd_y / whole.sd_x
    assert joined.best_slope == pytest.approx(whole.best_slope, rel=0, abs=1e-7 * slope_unit)
    assert joined.least_cost == pytest.approx(whole.least_cost, rel=1e-6, abs=0)
    assert joined.sd_x == pytest.approx(whole.sd_x, rel=1e-7, abs=0)
