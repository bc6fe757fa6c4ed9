"""Polynomials, folds, ridge and lasso, against scikit-learn and against their definitions."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_teach as lt
from linreg_teach.maths.cross_validation import k_folds
from linreg_teach.maths.polynomials import polynomial_features
from linreg_teach.maths.regularisation import covariances, lasso_path
from linreg_teach.maths.standardised_fit import standardise
from tests.cases import CONSTANT_X, FIVE, any_samples

MTCARS, CARS = lt.load_table("mtcars"), lt.load_dataset("cars")
X, Y = MTCARS.drop(columns="mpg"), MTCARS["mpg"]
FOLDS = KFold(5, shuffle=True, random_state=0)
PEERS = {
    lt.ridge: lambda strength, n: Ridge(strength * n),
    lt.lasso: lambda strength, n: Lasso(strength, tol=1e-13, max_iter=100_000),
}
each_penalty = pytest.mark.parametrize("fit", PEERS)


def curve(degree, last):
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), powers, StandardScaler(), last)


def test_polynomial_features_are_scikit_learns():
    theirs = PolynomialFeatures(5, include_bias=False).fit_transform(CARS.x[:, None])
    assert_allclose(polynomial_features(CARS.x, 5), theirs)


@pytest.mark.parametrize(("n", "k", "seed"), [(20, 5, 0), (23, 4, 7), (6, 6, 1)])
def test_the_folds_are_scikit_learns(n, k, seed):
    theirs = KFold(k, shuffle=True, random_state=seed).split(np.arange(n))
    assert [[sorted(rows) for rows in fold] for fold in k_folds(n, k, seed)] == [
        [sorted(rows) for rows in fold] for fold in theirs
    ]


@pytest.mark.parametrize("n", [19, 5000])
@pytest.mark.parametrize("degree", [0, 1, 12, 18])
def test_a_high_degree_on_years_agrees_with_chebyshev_polynomials(n, degree):
    years = np.linspace(1790, 1970, n)
    y = np.sin(years / 30) + np.random.default_rng(0).normal(0, 0.1, n)
    fit = lt.polynomial(lt.Samples(years, y), degree)
    assert_allclose(
        fit.predict(years), np.polynomial.Chebyshev.fit(years, y, degree)(years), 0, 1e-8
    )


def test_a_polynomial_reports_in_the_units_of_the_data():
    fit = lt.polynomial(CARS, 3)
    assert_allclose(fit.coefficients, np.polyfit(CARS.x, CARS.y, 3)[::-1])
    assert fit.mse(FIVE) == pytest.approx(np.mean((fit.predict(FIVE.x) - FIVE.y) ** 2))


@settings(max_examples=30)
@given(any_samples())
def test_degree_one_is_the_best_line(data):
    assert lt.polynomial(data, 1).mse() == pytest.approx(2 * data.bowl.least_cost, rel=1e-5, abs=0)


def test_a_polynomial_counts_new_dates_from_the_fitted_day():
    days = pd.date_range("2024-01-01", periods=8)
    fit = lt.polynomial(lt.Samples(days[:5], np.arange(5) ** 2), 2)
    assert_allclose(fit.predict(days[6]), [36])
    assert fit.mse(lt.Samples(days[5:], [25, 36, 49])) == pytest.approx(0, abs=1e-18)


def test_a_penalised_polynomial_is_scikit_learns():
    theirs = curve(12, Ridge(0.001 * len(CARS))).fit(CARS.x[:, None], CARS.y)
    ours = lt.polynomial(CARS, 12, ridge=0.001)
    assert_allclose(ours.predict([5, 20]), theirs.predict([[5], [20]]))


def test_cross_validation_is_scikit_learns():
    ours = lt.cross_validate(CARS, range(1, 5))
    for degree, errors in zip(ours.degrees, ours.fold_errors, strict=True):
        model, scoring = curve(degree, LinearRegression()), "neg_mean_squared_error"
        assert_allclose(
            errors, -cross_val_score(model, CARS.x[:, None], CARS.y, cv=FOLDS, scoring=scoring)
        )
    assert ours.best == 2


@each_penalty
@pytest.mark.parametrize("strength", [0.001, 0.3, 4])
def test_the_weights_are_scikit_learns(fit, strength):
    theirs = make_pipeline(StandardScaler(), PEERS[fit](strength, len(Y))).fit(X, Y)
    ours = fit("mpg ~ .", MTCARS, strength)
    assert_allclose(ours.standardised_weights, theirs[-1].coef_, atol=1e-8)
    assert_allclose(ours.predict(MTCARS[:3]), theirs.predict(X[:3]))
    assert_allclose(ours.coefficients[0] + X @ ours.coefficients[1:], ours.predict())
    assert_allclose(fit(MTCARS, "mpg", strength).coefficients, ours.coefficients)


@each_penalty
def test_the_strength_is_chosen_as_scikit_learn_chooses(fit):
    table, strengths = MTCARS[:30], np.array([0.01, 0.5, 3])  # each fold trains on 24 rows
    grid = {"model": [PEERS[fit](strength, 24) for strength in strengths]}
    model = Pipeline([("scale", StandardScaler()), ("model", Ridge())])
    search = GridSearchCV(model, grid, cv=FOLDS, scoring="neg_mean_squared_error")
    search.fit(X[:30], Y[:30])
    ours = fit("mpg ~ .", table, strengths)
    assert_allclose(ours.cv_errors, -search.cv_results_["mean_test_score"])
    assert ours.strength == strengths[search.best_index_]


def test_lasso_gives_exact_zeros_on_mtcars():
    zeros = [
        (lt.lasso("mpg ~ wt + drat", MTCARS, strength).coefficients[1:] == 0).tolist()
        for strength in (1.29, 1.30, 5.146, 5.147)
    ]
    assert zeros == [[False, False], [False, True], [False, True], [True, True]]


@each_penalty
def test_without_a_penalty_it_is_lm_with_factors_and_missing_values(fit):
    table, formula = MTCARS.assign(wt=MTCARS.wt.mask(MTCARS.hp > 300)), "mpg ~ wt + factor(cyl)"
    ours = fit(formula, table, 0)
    assert_allclose(ours.coefficients, lt.lm(formula, table).coefficients)
    assert "1 row with a missing value" in repr(ours)


@each_penalty
def test_the_default_fit_does_not_depend_on_units_or_on_a_constant_column(fit):
    table = MTCARS.assign(wt=MTCARS.wt * 1e9, hp=MTCARS.hp + 1e9, drat=MTCARS.drat / 1e9, same=0.1)
    table["mpg"] *= 1e-9
    ours = fit("mpg ~ .", table)
    assert_allclose(ours.predict() * 1e9, fit("mpg ~ .", MTCARS).predict())
    assert ours.coefficients[-1] == 0


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.integers(2, 30), st.sampled_from(["wide", "copies", "powers"]))
def test_lasso_meets_the_conditions_for_a_minimum_on_collinear_predictors(seed, n, kind):
    rng = np.random.default_rng(seed)
    columns = {
        "wide": rng.normal(size=(n, 40)),
        "copies": np.tile(rng.normal(size=(n, 3)), 3),
        "powers": polynomial_features(rng.uniform(-1, 2, n), 12),
    }[kind]
    y = columns[:, 0] + rng.normal(size=n)
    C, c = covariances(standardise(columns)[0], y - y.mean())
    strengths = abs(c).max() * np.logspace(0, -5, 4)
    for strength, weights in zip(strengths, lasso_path(C, c, strengths).T, strict=True):
        pull = (c - C @ weights) / strength
        assert abs(pull).max() < 1.001
        assert_allclose(pull[weights != 0], np.sign(weights[weights != 0]), atol=1e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lt.polynomial(FIVE, 5), "needs 6 different values of x"),
        (lambda: lt.polynomial(CARS, 21), "at most 20"),
        (lambda: lt.polynomial(CARS, 2.5), "whole number"),
        (lambda: lt.polynomial(CONSTANT_X, 2), "does not vary"),
        (lambda: lt.polynomial(lt.Samples([*range(9), 1e9], range(10)), 6), "too close together"),
        (lambda: lt.cross_validate(FIVE, [1], k=6), "at least 6 data points"),
        (lambda: lt.cross_validate(FIVE, []), "at least one degree"),
        (lambda: lt.cross_validate(FIVE, 1, seed=-1), "seed"),
        (lambda: lt.ridge("mpg ~ wt + I(2 * wt)", MTCARS, 0), "combination of the others"),
        (lambda: lt.ridge("mpg ~ wt - 1", MTCARS), "always fits an intercept"),
        (lambda: lt.lasso("mpg ~ 1", MTCARS), "at least one predictor"),
        (lambda: lt.lasso("mpg ~ wt", MTCARS, -1), "at least 0"),
        (lambda: lt.lasso("mpg ~ wt", MTCARS, "big"), "must be a number"),
        (lambda: lt.lasso(CARS, 1), "Give a formula"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
