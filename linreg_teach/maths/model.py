"""The model and its cost, written as the lessons write them."""

from collections.abc import Callable

import numpy as np

from ..basics.checks import Array

Pair = tuple[float, float]
Gradient = Callable[[float, float], Pair]
DataGradient = Callable[[Array, Array, float, float], Pair]


def predict(x: Array, slope: float, intercept: float) -> Array:
    """h(x) = w₀x + w₁"""
    return slope * x + intercept


def residuals(x: Array, y: Array, slope: float, intercept: float) -> Array:
    """h(xᵢ) − yᵢ: how far the line passes above each data point."""
    return predict(x, slope, intercept) - y


def cost(x: Array, y: Array, slope: float, intercept: float) -> float:
    """J = Σ(h(xᵢ) − yᵢ)² / 2n"""
    squares = residuals(x, y, slope, intercept) ** 2
    return float(np.sum(squares) / (2 * len(x)))


def gradient(x: Array, y: Array, slope: float, intercept: float) -> tuple[float, float]:
    """(∂J/∂w₀, ∂J/∂w₁)"""
    residual = residuals(x, y, slope, intercept)
    by_slope = np.sum(residual * x) / len(x)
    by_intercept = np.sum(residual) / len(x)
    return float(by_slope), float(by_intercept)


def sum_of_squares(cost: float, n: int) -> float:
    """The Σ(h(xᵢ) − yᵢ)² that gives this J."""
    return 2 * n * cost


def height_at(x: float, slope: float, intercept: float) -> float:
    return float(predict(np.asarray(x), slope, intercept))


def line_through(x: float, y: float, slope: float) -> tuple[float, float]:
    """The (slope, intercept) of the line with this slope through the point (x, y)."""
    return slope, y - slope * x


def line_joining(x1: float, y1: float, x2: float, y2: float) -> tuple[float, float]:
    """The (slope, intercept) of the line through two points."""
    return line_through(x1, y1, (y2 - y1) / (x2 - x1))
