"""Polynomials, cross-validation, ridge and lasso, beside scikit-learn and numpy."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, LassoCV, LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_teach as lt

from .maths import Work, seconds_each, shown

PREDICTORS = 10
FOLDS = KFold(5, shuffle=True, random_state=0)


def scaled(*steps: Any) -> Any:
    return make_pipeline(StandardScaler(), *steps)


def curve(degree: int) -> Any:
    return scaled(PolynomialFeatures(degree, include_bias=False), LinearRegression())


def contests(n: int) -> dict[str, tuple[Work, dict[str, Work]]]:
    """Our call and its peers. The data is unseeded, and the predictors correlate by 0.8."""
    rng = np.random.default_rng()
    x = rng.uniform(1900, 2000, n)
    y, column = np.sin(x / 16) + rng.normal(0, 0.3, n), x[:, np.newaxis]
    X = pd.DataFrame(rng.normal(size=(n, PREDICTORS)) + 2 * rng.normal(size=(n, 1))).add_prefix("x")
    response = X.x0 - 2 * X.x1 + X.x2 + rng.normal(size=n)
    table = X.assign(y=response)
    ridges, lassos = np.logspace(3, -7, 51), np.logspace(0, -5, 51)
    return {
        "Polynomial of degree 12": (
            lambda: lt.polynomial(lt.Samples(x, y), 12),
            {
                "scikit-learn": lambda: curve(12).fit(column, y),
                "`numpy.polynomial`": lambda: np.polynomial.Polynomial.fit(x, y, 12),
            },
        ),
        "5 folds of degree 8": (
            lambda: lt.cross_validate(lt.Samples(x, y), 8),
            {"scikit-learn": lambda: cross_val_score(curve(8), column, y, cv=FOLDS)},
        ),
        "Ridge": (
            lambda: lt.ridge(table, "y", 0.1),
            {"scikit-learn": lambda: scaled(Ridge(0.1 * n)).fit(X, response)},
        ),
        "Ridge, from a formula": (
            lambda: lt.ridge("y ~ .", table, 0.1),
            {"scikit-learn": lambda: scaled(Ridge(0.1 * n)).fit(X, response)},
        ),
        "Lasso": (
            lambda: lt.lasso(table, "y", 0.1),
            {"scikit-learn": lambda: scaled(Lasso(0.1, precompute=True)).fit(X, response)},
        ),
        "Ridge, choosing among 51 λ": (
            lambda: lt.ridge(table, "y", ridges),
            {"`RidgeCV`": lambda: scaled(RidgeCV(ridges * n)).fit(X, response)},
        ),
        "Lasso, choosing among 51 λ": (
            lambda: lt.lasso(table, "y", lassos),
            {"`LassoCV`": lambda: scaled(LassoCV(alphas=lassos, cv=FOLDS)).fit(X, response)},
        ),
    }


def against_scikit_learn() -> Iterator[list[str]]:
    yield ["Work", "Rows", "Ours", "Peer", "Peer's time", "Speed-up"]
    for n in (50, 100_000):
        for name, (ours, peers) in contests(n).items():
            our_time, *times = seconds_each(ours, *peers.values())
            for peer, time in zip(peers, times, strict=True):
                yield [
                    name,
                    f"{n:,}",
                    shown(our_time),
                    peer,
                    shown(time),
                    f"{time / our_time:.1f}×",
                ]
