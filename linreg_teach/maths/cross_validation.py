"""Estimate the test error of a method from the training set alone."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..basics.checks import Array

Rows = NDArray[np.intp]
Fold = tuple[Rows, Rows]
"""The rows to train on, and the rows to validate on."""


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
