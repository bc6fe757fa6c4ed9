import numpy as np
import pytest
from hypothesis import given

import linreg_teach as lt
from linreg_teach.maths.sweep import best_slope_at, cheapest, sweep
from tests.cases import FIVE, X, Y, any_samples


def test_a_sweep_keeps_its_order_and_the_first_of_equals_wins():
    trials = sweep(abs, [3, -1, 1, 2])
    assert trials == [(3, 3), (-1, 1), (1, 1), (2, 2)]
    assert cheapest(trials) == (-1, 1)


@pytest.mark.parametrize("intercept", [0, 2.2, -7])
def test_the_bottom_of_a_slice_is_least_squares_through_that_intercept(intercept):
    (slope,), *_ = np.linalg.lstsq(X[:, None], Y - intercept)
    assert best_slope_at(FIVE.bowl, intercept) == pytest.approx(slope)
    fine = sweep(lambda w: lt.cost(FIVE, w, intercept), np.linspace(-5, 5, 1001))
    assert cheapest(fine).value == pytest.approx(slope, abs=0.005)


@given(any_samples())
def test_the_bottom_through_the_origin_on_any_data(data):
    expected = data.x @ data.y / (data.x @ data.x)
    assert best_slope_at(data.bowl, 0) == pytest.approx(expected, rel=1e-7, abs=0)
