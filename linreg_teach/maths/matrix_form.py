"""Gradient descent in matrix form, on a design matrix with any number of columns."""

import numpy as np
from numpy.typing import ArrayLike

from ..basics import checks
from ..basics.checks import Array
from ..basics.results import Run, Status
from ..basics.wording import counted, outcome, rate_too_large
from .descent import MOST_STEPS, RUNAWAY_GROWTH, TOLERANCE, unrounded


def matrix_cost(X: Array, y: Array, weights: Array) -> float:
    """J = Σ residual² / 2n"""
    residuals = X @ weights - y
    return float(residuals @ residuals / (2 * len(y)))


def matrix_gradient(X: Array, y: Array, weights: Array) -> Array:
    """∇J = Xᵀ · residuals / n"""
    residuals = X @ weights - y
    return X.T @ residuals / len(y)


def matrix_descent(
    X: ArrayLike,
    y: ArrayLike,
    start: ArrayLike | None = None,
    alpha: float = 0.01,
    steps: int = 1000,
) -> Run:
    """Gradient descent with one weight for each column of X. By default, each starts at 1."""
    X, y, weights = _checked(X, y, start)
    alpha = checks.positive(alpha, "The learning rate alpha")
    path, costs = [weights], [matrix_cost(X, y, weights)]
    ceiling = RUNAWAY_GROWTH * max(costs[0], float(np.mean(y**2)))
    with np.errstate(all="ignore"):
        for _ in range(checks.count(steps, "steps", least=0, most=MOST_STEPS)):
            weights = weights - alpha * matrix_gradient(X, y, weights)
            if not (cost := matrix_cost(X, y, weights)) <= ceiling:
                break
            path.append(weights)
            costs.append(cost)

    limit = unrounded(float(2 * len(y) / np.linalg.norm(X, 2) ** 2), alpha)
    status: Status = "diverged" if alpha > limit and steps else "stopped"
    if _is_at_minimum(X, y, path[-1]):
        status = "converged"
    message = outcome(status, counted(len(path) - 1, "step"))
    if status == "diverged":
        message += f" {rate_too_large(alpha, limit)}"
    return Run(np.array(path), np.array(costs), status, message, evaluations=len(path) - 1)


def _is_at_minimum(X: Array, y: Array, weights: Array) -> bool:
    # Columns of one length, so that lstsq does not take a small column for rounding noise.
    scaled = X / np.linalg.norm(X, axis=0)
    best_fit = scaled @ np.linalg.lstsq(scaled, y, rcond=1e-15)[0]
    distance = np.sqrt(np.mean((X @ weights - best_fit) ** 2))
    return bool(distance <= max(TOLERANCE * y.std(), 1e-13 * np.abs(y).max()))


def _checked(X: ArrayLike, y: ArrayLike, start: ArrayLike | None) -> tuple[Array, Array, Array]:
    targets, given = checks.column(y, "y"), np.asarray(X)
    if given.ndim != 2 or len(given) != len(targets) or not given.size:
        raise ValueError(
            f"X must be a table with a row for each of the {len(targets):,} values of y, "
            f"but its shape is {given.shape}."
        )
    matrix = np.column_stack([checks.column(values, "X") for values in given.T])
    if np.isnan(matrix).any() or np.isnan(targets).any():
        raise ValueError("X or y has missing values. lt.Samples(x, y) drops such rows for you.")
    if not matrix.any(axis=0).all():
        raise ValueError("A column of X is all zeros. The intercept's column must hold ones.")
    columns = matrix.shape[1]
    first = np.ones(columns) if start is None else checks.column(start, "start")
    if len(first) != columns or np.isnan(first).any():
        raise ValueError(f"start must hold one number for each of the {columns} columns of X.")
    return matrix, targets, first
