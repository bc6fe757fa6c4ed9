from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

import linreg_teach as lt
from linreg_teach.maths import closed_forms
from linreg_teach.maths.closed_forms import design_matrix, line_by
from tests.cases import AWKWARD, CONSTANT_X, FIVE, X, Y, any_samples, awkward

public = pytest.mark.parametrize("method", [lt.normal_equations, lt.pseudoinverse])
raw = pytest.mark.parametrize(
    "solve", [closed_forms.solve_by_inverse, closed_forms.solve_by_pseudoinverse]
)


def exact_line(data):
    x, y = (np.array([Fraction(value) for value in column]) for column in (data.x, data.y))
    slope = ((x - x.mean()) * y).sum() / ((x - x.mean()) ** 2).sum()
    return float(slope), float(y.mean() - slope * x.mean())


@public
@given(any_samples())
def test_agrees_with_exact_arithmetic_at_any_scale(method, data):
    (slope, intercept), line = exact_line(data), method(data)
    slack = 1e-11 * data.y.std() / data.x.std()
    assert line.slope == pytest.approx(slope, rel=0, abs=slack)
    assert line.intercept == pytest.approx(intercept, rel=1e-12, abs=slack * abs(data.x).max())


@public
@pytest.mark.parametrize("case", AWKWARD)
def test_finds_the_slope_of_lm_on_awkward_data(method, case):
    data = awkward(case)
    assert method(data).slope == pytest.approx(lt.lm(data).slope, rel=1e-9, abs=0)


@public
@pytest.mark.parametrize(
    ("data", "line"),
    [
        (lt.Samples(X + 2020, Y), (0.6, -1209.8)),
        (lt.Samples(X + 1.7e9, Y), (0.6, 2.2 - 0.6 * 1.7e9)),
        (lt.Samples(1.7e18 + 8.64e13 * X, Y), (0.6 / 8.64e13, 2.2 - 0.6 * 1.7e18 / 8.64e13)),
        (lt.Samples(X, Y[:, np.newaxis]), (0.6, 2.2)),
        (lt.Samples(X, Y.astype(np.int64) * 10**9), (0.6e9, 2.2e9)),
        (lt.Samples([*X, 6, None], [*Y, np.nan, 9]), (0.6, 2.2)),
    ],
)
def test_far_off_x_columns_integers_and_gaps(method, data, line):
    assert method(data) == pytest.approx(line, rel=1e-9, abs=0)


@public
def test_refuses_what_has_no_slope(method):
    with pytest.raises(ValueError, match="does not vary"):
        method(CONSTANT_X)
    with pytest.raises(ValueError, match="must be Samples"):
        method([X, Y])


@raw
def test_raw_formulas_work_near_zero_and_take_more_predictors(solve):
    assert line_by(solve, FIVE) == pytest.approx((0.6, 2.2))
    assert solve(design_matrix(X**2, X), Y) == pytest.approx(np.polyfit(X, Y, 2))


def test_the_raw_pseudoinverse_silently_loses_a_far_off_slope():
    assert abs(line_by(closed_forms.solve_by_pseudoinverse, awkward("seconds")).slope) < 1e-6
