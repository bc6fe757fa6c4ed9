"""Fit any number of predictors: standardise them, find their weights, and remember the units."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..basics.checks import Array

FindWeights = Callable[[Array, Array], Array]
"""From standardised predictors and a centred response, to a weight for each predictor."""

# On many rows the normal equations are much faster. They are safe up to this condition number.
MANY_ROWS, MOST_CONDITION = 1000, 1e11


class Model(NamedTuple):
    """Where `weights` has several columns, each column is one model."""

    means: Array
    sds: Array
    mean_y: float | Array
    weights: Array
    """Of the standardised predictors."""

    def predict(self, X: Array) -> Array:
        return (X - self.means) / self.sds @ self.weights + self.mean_y


def standardise(X: Array) -> tuple[Array, Array, Array]:
    """(X − means) / sds, then the means and the sds. A constant column becomes zeros."""
    # Measuring from the first row keeps the digits of values that are far from zero.
    Z = np.subtract(X, X[0], order="F", dtype=float)
    shifts = Z.sum(axis=0) / len(X)
    Z -= shifts
    sds = np.sqrt(np.einsum("i...,i...", Z, Z) / len(X))
    sds = np.where(sds > 0, sds, 1)
    Z /= sds
    return Z, X[0] + shifts, sds


def fit_standardised(X: Array, y: Array, find_weights: FindWeights) -> Model:
    """The intercept is the mean of y, so `find_weights` never sees it and cannot penalise it."""
    Z, means, sds = standardise(X)
    mean_y = y.mean(axis=0)
    return Model(means, sds, mean_y, find_weights(Z, y - mean_y))


def least_squares(Z: Array, y: Array, unique: bool = False) -> Array:
    """The weights of minimum cost. If several sets tie: the smallest, or an error if `unique`."""
    if len(y) > MANY_ROWS and Z.size and np.linalg.cond(square := Z.T @ Z) < MOST_CONDITION:
        weights = np.linalg.solve(square, Z.T @ y)
        # Fitting the residuals again restores the digits that ZᵀZ lost.
        return weights + np.linalg.solve(square, Z.T @ (y - Z @ weights))
    weights, _, rank, _ = np.linalg.lstsq(Z, y, rcond=1e-13)
    if unique and rank < Z.shape[1]:
        raise np.linalg.LinAlgError("Several sets of weights fit equally well.")
    return weights
