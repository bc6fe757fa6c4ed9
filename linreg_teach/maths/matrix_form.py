"""Gradient descent in matrix form, on any matrix of two columns."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..basics import checks
from ..basics.checks import Array
from ..basics.results import Run
from ..basics.samples import Samples
from ..basics.wording import counted
from ..methods.gradient_descent import gradient_descent
from .model import Pair


def matrix_cost(X: Array, y: Array, w: Array) -> float:
    """J = |Xw − y|² / 2n"""
    misses = X @ w - y
    return float(misses @ misses / (2 * len(y)))


def matrix_gradient(X: Array, y: Array, w: Array) -> Array:
    """∇J = Xᵀ(Xw − y) / n"""
    return X.T @ (X @ w - y) / len(y)


def matrix_descent(
    X: ArrayLike, y: ArrayLike, start: Pair = (1, 1), alpha: float = 0.01, steps: int = 1000
) -> Run:
    """Plain steps. The run's slope is the weight of X's first column, whatever that holds."""
    matrix, targets = _checked(X, y)
    size = math.sqrt(np.mean(matrix[:, 1] ** 2))
    twin = _twin(matrix / size, targets / size)

    def gradient(_x: Array, _y: Array, *weights: float) -> Pair:
        by_first, by_second = matrix_gradient(matrix, targets, np.array(weights)) / size**2
        return by_first, by_second

    alpha = checks.positive(alpha, "The learning rate alpha")
    # The twin's cost is J / size², so the same steps need a rate that many times as large.
    run = gradient_descent(twin, start, alpha * size**2, steps, tolerance=0, gradient=gradient)
    if run.status == "diverged":
        advice = f"On this matrix α must stay below {twin.bowl.alpha_limit / size**2:.4g}."
        run = replace(run, message=f"Diverged after {counted(run.steps, 'step')}. {advice}")
    return replace(run, costs=run.costs * size**2)


def _twin(X: Array, y: Array) -> Samples:
    """Samples with the same cost as (X, y), by which descent can judge its progress.

    X's second column must be as long as a column of ones. A reflection turns it into one, and
    changes the length of no vector of residuals.
    """
    sign = math.copysign(1, X[:, 1].sum())
    mirror = X[:, 1] + sign
    x, y = (sign * (2 * (mirror @ v) / (mirror @ mirror) * mirror - v) for v in (X[:, 0], y))
    return Samples(x, y)


def _checked(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    targets, given = checks.column(y, "y"), np.asarray(X)
    if given.shape != (len(targets), 2):
        raise ValueError(
            f"X must have two columns and a row for each of the {len(targets):,} values of y, "
            f"but its shape is {given.shape}."
        )
    matrix = np.column_stack([checks.column(values, "X") for values in given.T])
    if np.isnan(matrix).any() or np.isnan(targets).any():
        raise ValueError("X or y has missing values. lt.Samples(x, y) drops such rows for you.")
    if not matrix[:, 1].any():
        raise ValueError("The second column of X is all zeros. An intercept needs ones.")
    return matrix, targets
