"""lm against R's recorded answers, exact fractions and its own definitions."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats

import linreg_teach as lt
from linreg_teach.maths import moments
from scripts.compare_with_r import differing_numbers, fit_of, from_residuals, read_cases
from tests.cases import AWKWARD, CONSTANT_X, FIVE, X, Y, any_samples, awkward

R_FITS = read_cases(Path(__file__).with_name("r_fits.json"))
every_r_fit = pytest.mark.parametrize("case", R_FITS, ids=lambda case: case["name"])
TABLE = {"y": Y, "a": X, "b": X**2}


@every_r_fit
def test_every_number_agrees_with_r(case):
    assert differing_numbers(case) == []


@every_r_fit
def test_the_summary_is_the_one_that_r_prints(case):
    assert from_residuals(fit_of(case).summary()) == from_residuals(case["summary"])


@given(any_samples())
def test_the_line_is_the_one_that_exact_fractions_give(data):
    x, y = (np.array([Fraction(value) for value in column]) for column in (data.x, data.y))
    dx = x - x.mean()
    slope = (dx * y).sum() / (dx * dx).sum()
    fit = lt.lm(data)
    assert fit.line == pytest.approx((slope, y.mean() - slope * x.mean()), rel=1e-9, abs=0)


def test_the_taught_formula_and_scipy_give_the_same_fit():
    data = lt.make_samples()
    fit, theirs = lt.lm(data), stats.linregress(data.x, data.y)
    assert moments.best_line(data.x, data.y) == pytest.approx(theirs[:2])
    assert fit.std_errors == pytest.approx([theirs.intercept_stderr, theirs.stderr])
    assert fit.fitted == pytest.approx(theirs.slope * data.x + theirs.intercept)
    assert fit.predict() == pytest.approx(fit.fitted)


def test_a_polynomial_of_degree_five_keeps_nine_digits():
    powers = {f"x{k}": np.arange(21.0) ** k for k in range(1, 6)}
    fit = lt.lm(powers | {"y": 1 + sum(powers.values())}, y="y")
    assert fit.coefficients == pytest.approx(np.ones(6), rel=1e-9)
    assert fit.is_perfect


@pytest.mark.parametrize(("name", "unit"), [("years", 1), ("seconds", 1), ("nanoseconds", 8.64e13)])
def test_x_far_from_zero_changes_nothing_but_the_intercept(name, unit):
    data = awkward(name)
    far, near = lt.lm(data), lt.lm(FIVE)
    assert far.slope * unit == pytest.approx(0.6, rel=1e-12)
    assert far.p_values[1] == pytest.approx(near.p_values[1], rel=1e-12)
    assert far.predict(data.x, "prediction") == pytest.approx(near.predict(X, "prediction"))


@pytest.mark.parametrize("x", [CONSTANT_X.x, [0.3, 0.1 + 0.2] * 3])
def test_constant_x_has_no_slope(x):
    fit = lt.lm(lt.Samples(x, CONSTANT_X.y))
    assert repr(fit) == "slope NA, intercept 4.5"
    assert fit.predict(7) == pytest.approx([4.5])


def test_a_copy_of_a_column_is_dependent_though_a_shift_has_rounded_it():
    fit = lt.lm({"y": Y, "a": X / 7, "shifted": X / 7 + 1e12}, y="y")
    assert fit.coefficients == pytest.approx([2.2, 4.2, np.nan], nan_ok=True)


@pytest.mark.parametrize("name", ["perfect fit", "constant y", "y all zero"])
def test_a_perfect_fit_says_so_and_tests_nothing(name):
    fit = lt.lm(awkward(name))
    assert not fit.residuals.any()
    assert np.isnan([*fit.p_values, fit.f_p_value, *fit.cooks_distance]).all()
    assert "The fit is perfect" in fit.summary()
    assert "e-1" not in fit.summary()


def test_rounding_noise_is_zero_but_a_small_true_number_is_kept():
    assert lt.lm(lt.Samples(X + 2020, 0.1 * (X + 2020))).intercept == 0
    assert lt.lm(lt.Samples(X / 10, [1, 2, 3, 2, 1])).slope == 0
    assert lt.lm(lt.Samples(X + 1.7e12, 2 * (X + 1.7e12) + 1)).intercept == pytest.approx(1)
    assert lt.lm(lt.Samples(X, X + 1e-11 * Y)).sigma == pytest.approx(0.8**0.5 * 1e-11, 1e-3, 0)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gets_the_line_of_least_cost(name):
    data = awkward(name)
    fit = lt.lm(data)
    assert fit.line == pytest.approx(data.bowl.best, rel=1e-9, abs=0)
    assert fit.leverage.sum() == pytest.approx(2)
    assert "Coefficients:" in fit.summary()


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e-99, 1e99), (1e99, 1e-99)])
def test_the_most_extreme_units_neither_overflow_nor_vanish(x_unit, y_unit):
    fit = lt.lm(lt.Samples(X * x_unit, Y * y_unit))
    assert fit.t_values == pytest.approx(lt.lm(FIVE).t_values)


def test_samples_and_a_table_count_and_label_missing_rows_alike():
    x, y = [1, None, 3, 4, 5], [2, 4, 5, 4, 7]
    summary = lt.lm(lt.Samples(x, y)).summary()
    assert summary == lt.lm({"x": x, "y": y, "unused": [None] * 5}, y="y", x="x").summary()
    assert from_residuals(summary)[1].split() == ["1", "3", "4", "5"]
    assert "(1 observation deleted due to missingness)" in summary


def test_a_summary_shows_as_plain_text():
    summary = lt.lm(TABLE, y="y", intercept=False).summary()
    assert repr(summary) == str(summary)
    assert summary.startswith("Call:\nlm(formula = y ~ a + b - 1)\n\nResiduals:")


def test_new_x_may_be_given_in_any_ordinary_form():
    fit = lt.lm(FIVE)
    for new_x in 10, [10], np.array([[10]]), pd.Series([10]), {"x": 10}, lt.Samples([10], [0]):
        assert fit.predict(new_x) == pytest.approx([8.2])
    assert fit.predict([None, 10]) == pytest.approx([np.nan, 8.2], nan_ok=True)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lt.lm(X, Y), r"lt.Samples\(x, y\)"),
        (lambda: lt.lm(FIVE, y="y"), "already"),
        (lambda: lt.lm(TABLE), "Name the column"),
        (lambda: lt.lm(TABLE, y="Y"), "no column 'Y'. The table has: 'y', 'a', 'b'"),
        (lambda: lt.lm(TABLE, y=Y, x=X), "names of columns"),
        (lambda: lt.lm(TABLE, y="y", x=["a", "y"]), "cannot be in x"),
        (lambda: lt.lm(TABLE, y="y", x=[], intercept=False), "nothing to fit"),
        (lambda: lt.lm(TABLE, y="y", intercept=0.2), "True or False"),
        (lambda: lt.lm(TABLE | {"a": [1, 2]}, y="y"), "equally long"),
        (lambda: lt.lm(TABLE | {"a": [1, 2, "c", 4, 5]}, y="y"), "'a' must hold only numbers"),
        (lambda: lt.lm(TABLE | {"a": X * np.inf}, y="y"), "infinity"),
        (lambda: lt.lm(TABLE | {"a": X * np.nan}, y="y"), "no rows"),
        (lambda: lt.lm(dict.fromkeys(range(1002), X), y=0), "at most 1,000 predictors"),
        (lambda: lt.lm(TABLE, y="y").slope, "coefficients"),
        (lambda: lt.lm(TABLE, y="y").predict([1, 2]), "dict or DataFrame"),
        (lambda: lt.lm(FIVE).predict(np.datetime64("2020-01-01")), "fitted ones are numbers"),
        (lambda: lt.lm(FIVE).predict(1, "band"), '"confidence" or "prediction"'),
        (lambda: lt.lm(FIVE).confint(95), "between 0 and 1"),
    ],
)
def test_bad_arguments_are_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_quartile_on_a_rounding_tie_prints_the_same_in_any_order_of_the_rows():
    rng = np.random.default_rng(0)
    x = np.tile([0.1, 0.7, 1.3, 2.9], 2)
    y = 3.3 * x + np.array([7.9, 0.84625, 0.84625, 0.3, -7.9, -0.84625, -0.84625, -0.3])
    orders = (rng.permutation(8) for _ in range(30))
    rows = {lt.lm(lt.Samples(x[order], y[order])).summary().splitlines()[5] for order in orders}
    assert [row.split() for row in rows] == [["-7.9000", "-0.8462", "0.0000", "0.8462", "7.9000"]]
