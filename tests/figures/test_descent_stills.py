import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.figures.runs import END, FITTED_LINE, HISTORY, PATH
from tests.cases import AWKWARD, FIVE, awkward
from tests.labs.driving import drawn, drawn_line

DATA = lt.make_samples()


def test_the_fitted_line_comes_with_the_true_one_if_there_is_one():
    picture = lt.figures.fitted_line(DATA, lt.gradient_descent(DATA))
    assert drawn_line(picture, FITTED_LINE) == pytest.approx(np.polyfit(DATA.x, DATA.y, 1))
    assert drawn_line(picture, style.TRUE_LINE) == pytest.approx((5, 0.2))
    picture = lt.figures.fitted_line(FIVE, lt.Line(0.6, 2.2))
    assert not drawn(picture, style.TRUE_LINE)
    assert "J = 0.240" in picture.caption


def test_a_diverged_run_is_explained():
    caption = lt.figures.fitted_line(FIVE, lt.gradient_descent(FIVE, alpha=1e100)).caption
    assert "Diverged" in caption
    assert "outside the picture" in caption


def test_the_history_holds_every_cost():
    run = lt.gradient_descent(DATA, (-8, -8), 0.2)
    plain, logarithmic = drawn(lt.figures.cost_history(run), HISTORY)
    assert plain.y.tolist() == logarithmic.y.tolist() == run.costs.tolist()
    assert logarithmic.panel.x_ticks[logarithmic.x[100]] == "100"


@pytest.mark.parametrize("case", AWKWARD)
def test_the_history_lies_within_its_axes(case):
    picture = lt.figures.cost_history(lt.gradient_descent(awkward(case)))
    for mark in drawn(picture, HISTORY):
        low, high = mark.panel.y_range
        assert low < mark.y.min() <= mark.y.max() < high
        assert mark.panel.y_ticks != {}


def test_a_list_of_pairs_is_drawn_on_the_map_beside_its_last_line():
    picture = lt.figures.path_map(DATA, [(-8, -8), (1, 7), (4, 0.5)])
    (path,) = drawn(picture, PATH)
    assert (path.x[:3].tolist(), path.y[:3].tolist()) == ([-8, 1, 4], [-8, 7, 0.5])
    assert drawn_line(picture, style.YOUR_LINE) == pytest.approx((4, 0.5))
    assert picture.caption.startswith("In 2 steps, the cost goes from 113 to 0.144.")


def test_a_path_in_the_data_s_units_ends_at_the_minimum_of_a_standardised_map():
    cars = lt.load_dataset("cars")
    picture = lt.figures.path_map(cars, [(0, 0), cars.bowl.best])
    (end,), (minimum,) = drawn(picture, END), drawn(picture, style.BEST_POINT)
    assert (*end.x, *end.y) == pytest.approx((*minimum.x, *minimum.y))


def test_a_path_that_overflows_is_drawn_as_far_as_it_can_be():
    picture = lt.figures.path_map(DATA, [(0, 0), (1e99, -1e99), (np.inf, 1), (np.nan, np.nan)])
    assert "uphill" in picture.caption
    assert picture.png()


def test_other_things_are_refused():
    with pytest.raises(ValueError, match="slope and an intercept"):
        lt.figures.fitted_line(DATA, 3)
    with pytest.raises(ValueError, match="smaller learning rate"):
        lt.figures.fitted_line(DATA, lt.Line(np.nan, np.inf))
    with pytest.raises(ValueError, match="list of"):
        lt.figures.path_map(DATA, [1, 2, 3])
    with pytest.raises(ValueError, match="needs a run"):
        lt.figures.cost_history(DATA)
