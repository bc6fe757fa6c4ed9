"""Formulas, factors and weights. R's recorded answers for them are in test_linear_model.py."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_teach as lt
from tests.cases import FIVE, X, Y

MTCARS, IRIS = lt.load_table("mtcars"), lt.load_table("iris")
GROUPS = ["b", "a", "b", "c", "a"]


@pytest.mark.parametrize(
    ("table", "formula", "coefficients"),
    [
        ("iris", "Sepal.Width ~ Sepal.Length + Species", [1.6765, 0.3499, -0.9834, -1.0075]),
        ("mtcars", "mpg ~ am + wt", [37.3216, -0.0236, -5.3528]),
        ("mtcars", "mpg ~ wt + hp", [37.2273, -3.8778, -0.0318]),
        ("trees", "log(Volume) ~ log(Girth) + log(Height)", [-6.6316, 1.9826, 1.1171]),
        ("phones", "calls ~ year", [-260.0592, 5.0415]),
    ],
)
def test_the_shipped_tables_give_their_textbook_fits(table, formula, coefficients):
    assert lt.lm(formula, lt.load_table(table)).coefficients == pytest.approx(
        coefficients, abs=1e-4
    )


# The names are R's.
@pytest.mark.parametrize(
    ("right_side", "names"),
    [
        ("1", "(Intercept)"),
        ("wt^2", "(Intercept) wt"),
        ("wt - 0", "(Intercept) wt"),
        ("0 + wt + 1", "(Intercept) wt"),
        ("wt + -1", "wt"),
        ("-1 + wt", "wt"),
        ("hp + (0 + wt)", "hp wt"),
        ("0 + hp - (wt - 1)", "(Intercept) hp"),
        ("(wt + hp - 1)^2", "wt hp wt:hp"),
        ("(1 + wt):hp", "(Intercept) wt:hp"),
        ("hp:wt + wt", "(Intercept) wt hp:wt"),
        ("log(1+wt) - 1", "log(1+wt)"),
        ("factor(am, levels=c(1,0))", "(Intercept) factor(am,levels=c(1,0))0"),
    ],
)
def test_terms_and_the_intercept_are_read_as_r_reads_them(right_side, names):
    found = lt.lm(f"mpg ~ {right_side}", MTCARS).names
    assert [name.replace(" ", "") for name in found] == names.split()


def test_every_way_to_call_gives_the_same_fit():
    table = {"y": Y, "x": X}
    for fit in [
        lt.lm("y ~ x", table),
        lt.lm("y ~ .", data=table),
        lt.lm(formula="y ~ x", data=FIVE),
        lt.lm("b ~ .", lt.Samples(X, Y, "a", "b")),
        lt.lm("y ~ x", lt.Samples(X, Y, "a", "b")),
        lt.lm(table, "y", "x", True),
        lt.lm(data=table, y="y"),
        lt.lm(data=FIVE),
    ]:
        assert repr(fit) == "slope 0.6, intercept 2.2"
        assert fit.predict(10) == pytest.approx([8.2])


def test_a_power_of_whole_numbers_neither_wraps_nor_is_exclusive_or():
    x = np.arange(1, 6) * 10**6
    assert lt.lm("y ~ 0 + I(x^4)", {"x": x, "y": 2 * X**4}).slope == pytest.approx(2e-24)


@pytest.mark.parametrize("name", ["print('run')", "a:b", "a ~ b", "lambda", "T", "log", "x`y", 450])
def test_a_name_is_only_ever_a_name(name, capsys):
    table = {"y": Y, name: X}
    quoted = "`" + str(name).replace("`", r"\`") + "`"
    for right_side in ".", quoted, f"I({quoted})":
        assert lt.lm(f"y ~ {right_side}", table).slope == pytest.approx(0.6)
    with pytest.raises(ValueError, match="no function print"):
        lt.lm("y ~ print('run')", table)
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        (GROUPS, ["gb", "gc"]),
        (np.array(GROUPS), ["gb", "gc"]),
        (pd.Series(GROUPS, dtype="string"), ["gb", "gc"]),
        (pd.Categorical(GROUPS, list("czba"), ordered=True), ["gb", "ga"]),
        (pd.Categorical([10, 4, 10, 8, 4]), ["g8", "g10"]),
        ([True, False, True, None, False], ["gTRUE"]),
        (pd.array([True, False, True, None, False]), ["gTRUE"]),
    ],
)
def test_a_factor_predicts_the_mean_of_each_group(groups, names):
    fit = lt.lm("y ~ g", {"y": Y, "g": groups})
    assert fit.names[1:] == names
    assert fit.predict(groups[0]) == pytest.approx([3.5])
    assert fit.predict({"g": [groups[1], None]}) == pytest.approx([4.5, np.nan], nan_ok=True)


def test_named_columns_may_be_factors_but_true_and_false_stay_numbers():
    table = {"y": Y, "the group": pd.Categorical([6, 4, 6, 8, 4]), "new": X > 3}
    assert lt.lm(table, y="y").names == ["(Intercept)", "the group6", "the group8", "new"]


@pytest.mark.parametrize(
    "right_side",
    ["poly(wt, 3)", "scale(wt)", "I(wt - mean(wt))", "wt * factor(cyl)", "relevel(factor(cyl), 8)"],
)
def test_a_new_row_is_treated_as_the_fitted_rows_were(right_side):
    fit = lt.lm(f"mpg ~ {right_side}", MTCARS)
    for new_rows in MTCARS.iloc[2], MTCARS.iloc[[2]], {"wt": 2.32, "cyl": 4}:
        assert fit.predict(new_rows) == pytest.approx(fit.fitted[2:3])


def test_a_polynomial_of_degree_twelve_is_right_on_years():
    years = np.arange(1950, 2020)
    curve = np.polynomial.Chebyshev(np.ones(13), domain=[1950, 2019])
    fit = lt.lm("y ~ poly(year, 12)", {"year": years, "y": curve(years)})
    assert fit.predict([1960.5, 2021]) == pytest.approx(curve(np.array([1960.5, 2021])))


def test_dates_in_a_formula_keep_their_day_zero():
    table = pd.DataFrame({"day": pd.date_range("2024-03-01", periods=9), "y": np.arange(9) ** 2})
    for formula, data in [
        ("y ~ I(day^2)", table[:7]),
        ("y ~ I(x^2)", lt.Samples(table.day[:7], table.y[:7])),
    ]:
        assert lt.lm(formula, data).predict(table.day[7:]) == pytest.approx([49, 64])


@given(st.lists(st.integers(0, 5), min_size=32, max_size=32).filter(lambda w: sum(w[:9]) > 15))
def test_a_whole_weight_fits_as_that_many_copies_of_the_row(weights):
    copies = MTCARS.iloc[np.repeat(np.arange(32), weights)]
    weighted, copied = lt.lm("mpg ~ wt", MTCARS, weights=weights), lt.lm("mpg ~ wt", copies)
    assert weighted.coefficients == pytest.approx(copied.coefficients)
    assert weighted.r_squared == pytest.approx(copied.r_squared)


def test_a_series_of_weights_is_paired_by_its_labels():
    by_name, backwards = (lt.lm("mpg ~ wt", MTCARS, weights=w) for w in ("hp", MTCARS.hp[::-1]))
    assert by_name.line == backwards.line
    assert by_name.summary().startswith("Call:\nlm(formula = mpg ~ wt, weights = hp)\n\nWeighted")


def test_a_prediction_interval_uses_the_weight_of_the_new_point():
    plain, heavy = lt.lm(FIVE), lt.lm(FIVE, weights=[100] * 5)
    assert heavy.predict(6, "prediction", weights=100) == pytest.approx(
        plain.predict(6, "prediction")
    )
    assert heavy.predict(None, "prediction") == pytest.approx(plain.predict(None, "prediction"))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("mpg", "then ~"),
        ("~ wt", "then ~"),
        ("mpg ~ wt +", "term on both sides"),
        ("mpg ~ wt - -hp", "term on both sides"),
        ("mpg ~ (wt", "brackets"),
        ("mpg ~ wt hp", "backticks"),
        ("mpg ~ Wt", "no column 'Wt'. The table has: 'mpg', 'cyl'"),
        ("mpg ~ 2 * wt", r"inside I\(\)"),
        ("mpg ~ 1/wt", r"inside I\(\)"),
        ("mpg ~ np.log(wt)", "no function np.log. A formula can use I, factor"),
        ("mpg ~ log(am)", "undefined or too large in row 4"),
        ("mpg ~ log()", r"log\(x, base\)"),
        ("mpg ~ log(factor(am))", "needs numbers"),
        ("mpg ~ poly(cyl, 3)", "less than the number of different values, 3"),
        ("mpg ~ I(2)", "one value for each row"),
        ("mpg ~ mpg", "is the response"),
        ("mpg ~ 0", "nothing to fit"),
        ("mpg ~ .^9", "too many terms"),
        ("mpg ~ factor(0 * wt)", "at least two levels"),
        ("factor(cyl) ~ wt", "must hold only numbers"),
    ],
)
def test_a_bad_formula_is_explained(formula, words):
    with pytest.raises(ValueError, match=words):
        lt.lm(formula, MTCARS)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lt.lm("y ~ x"), "after the formula"),
        (lambda: lt.lm(MTCARS, "mpg ~ wt"), "formula comes first"),
        (lambda: lt.lm("mpg ~ wt", MTCARS, intercept=False), "- 1"),
        (lambda: lt.lm("y ~ mass (kg)", {"y": Y, "mass (kg)": X}), r"write `mass \(kg\)`"),
        (lambda: lt.lm("y ~ g", {"y": Y, "g": ["a", 1, 2, 3, 4]}), "mixes text"),
        (lambda: lt.lm({"y": Y, "x": list("12345")}, y="y"), "If it should be numbers"),
        (lambda: lt.lm("y ~ factor(x)", lt.make_samples(20_000)), "at most 1,000 predictors"),
        (lambda: lt.lm("mpg ~ .", MTCARS.reset_index()), "If it names the rows"),
        (lambda: lt.lm("y ~ x", {"y": range(30), "x": ["?", *map(str, range(29))]}), r"'\?'"),
        (lambda: lt.lm("Petal.Width ~ Species", IRIS).predict("rose"), "level 'rose'.*'setosa'"),
        (lambda: lt.lm("mpg ~ wt + hp", MTCARS).predict({"wt": 3}), "no column 'hp'"),
        (lambda: lt.lm("mpg ~ wt", MTCARS).predict(MTCARS[["hp"]].iloc[0]), "no column 'wt'"),
        (lambda: lt.lm(FIVE).predict(MTCARS.iloc[0]), "a row or a column"),
        (lambda: lt.lm(FIVE, weights=[1, 2, 3, 4, -1]), "0 or more"),
        (lambda: lt.lm(FIVE, weights=[1, 2]), "equally long"),
        (lambda: lt.lm("mpg ~ wt", MTCARS, weights="n"), "no column 'n'"),
    ],
)
def test_bad_data_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()


PIECES = [*"+-*:/^(),.012`'=<", "wt", "hp", "log(", "I(", "poly(", "factor(", "c(", "scale(", "'a'"]


@given(st.lists(st.sampled_from(PIECES), max_size=9))
def test_any_text_gives_a_fit_or_a_value_error(pieces):
    try:
        fit = lt.lm("mpg ~ " + " ".join(pieces), MTCARS)
    except ValueError:
        return
    assert fit.predict(MTCARS) == pytest.approx(fit.fitted)
