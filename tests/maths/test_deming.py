import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_teach as lt
from tests.cases import CONSTANT_X, FIVE, X, Y, any_samples, awkward


def textbook_slope(data, ratio):
    with localcontext(prec=200):
        x, y = (np.array([Decimal(value) for value in column]) for column in (data.x, data.y))
        x, y, ratio = x - x.sum() / len(x), y - y.sum() / len(y), Decimal(ratio)
        gap = y @ y - ratio * (x @ x)
        return float((gap + (gap**2 + 4 * ratio * (x @ y) ** 2).sqrt()) / (2 * (x @ y)))


@given(any_samples(), st.integers(-30, 30))
def test_agrees_with_the_textbook_formula_in_200_digits(data, power):
    expected = textbook_slope(data, 10.0**power)
    assert lt.deming(data, 10.0**power).slope == pytest.approx(expected, rel=1e-9, abs=0)


def test_equal_noises_give_the_first_principal_axis_through_the_means():
    run, rise = np.linalg.svd(np.column_stack([X - 3, Y - 4])).Vh[0]
    assert lt.deming(FIVE, 1) == pytest.approx((rise / run, 4 - 3 * rise / run))


def test_the_extreme_ratios_give_the_two_ordinary_regressions():
    assert lt.deming(FIVE, math.inf) == pytest.approx((0.6, 2.2))
    assert lt.deming(FIVE, 0).slope == pytest.approx(1 / np.polyfit(Y, X, 1)[0])


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e-70, 1e70), (1e70, 1e-70), (1e99, 1e99)])
def test_a_change_of_units_changes_nothing_else(x_unit, y_unit):
    slope = lt.deming(lt.Samples(X * x_unit, Y * y_unit), 4 * (y_unit / x_unit) ** 2).slope
    assert slope * x_unit / y_unit == pytest.approx(textbook_slope(FIVE, 4))


@pytest.mark.parametrize("ratio", [0, 4, math.inf])
@pytest.mark.parametrize(
    ("case", "line"), [("two points", (3, 2)), ("perfect fit", (5, 0.2)), ("constant y", (0, 0.7))]
)
def test_points_on_a_line_give_that_line_whatever_the_ratio(ratio, case, line):
    assert lt.deming(awkward(case), ratio) == pytest.approx(line)


def test_uncorrelated_points_give_a_level_line_or_none():
    data = lt.Samples([0.1, 0.2, 0.3], [1, 2, 1])
    assert lt.deming(data, 1000).slope == pytest.approx(0)
    with pytest.raises(ValueError, match="uncorrelated"):
        lt.deming(data, 1)


@pytest.mark.parametrize(
    ("data", "ratio", "words"),
    [
        (FIVE, -1, "at least 0"),
        (FIVE, "4", "a number"),
        (FIVE, math.nan, "a number"),
        (CONSTANT_X, 4, "does not vary"),
    ],
)
def test_bad_arguments_are_explained(data, ratio, words):
    with pytest.raises(ValueError, match=words):
        lt.deming(data, ratio)
