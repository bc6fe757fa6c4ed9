"""Estimate the test error of a method from the training set alone."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..basics import checks
from ..basics.checks import Array

Rows = NDArray[np.intp]
Fold = tuple[Rows, Rows]
"""The rows to train on, and the rows to validate on."""

MOST_FOLDS = 1000


class Fitted(Protocol):
    def predict(self, X: Array, /) -> Array: ...


def k_folds(n: int, k: int, seed: int) -> list[Fold]:
    """Shuffle the n rows and cut them into k folds. Each fold is the validation set once."""
    shuffled = np.random.RandomState(seed).permutation(n)  # as scikit-learn's KFold shuffles
    return [(np.delete(np.arange(n), fold), fold) for fold in np.array_split(shuffled, k)]


def mse(model: Fitted, X: Array, y: Array) -> Array:
    """The mean squared error of a model's predictions for these data points."""
    residuals = model.predict(X).T - y
    return np.asarray((residuals**2).sum(axis=-1) / len(y))


def fold_errors(
    fit: Callable[[Array, Array], Fitted], X: Array, y: Array, folds: list[Fold]
) -> Array:
    """The MSE on each fold, of a model that was fitted to the other folds."""
    errors = []
    for training, validation in folds:
        model = fit(X[training], y[training])
        errors.append(mse(model, X[validation], y[validation]))
    return np.array(errors)


def checked_folds(n: int, k: object, seed: object) -> list[Fold]:
    count = checks.count(k, "The number of folds, k,", least=2, most=MOST_FOLDS)
    if count > n:
        raise ValueError(
            f"Cross-validation with k = {count} folds needs at least {count} data points, but the "
            f"sample has {n}. Use a smaller k, or more data points."
        )
    if n * count > 10 * checks.MOST_ROWS:
        raise ValueError(f"k = {count} folds of {n:,} rows would take too long. Use a smaller k.")
    return k_folds(n, count, checks.count(seed, "seed", least=0, most=2**32 - 1))
