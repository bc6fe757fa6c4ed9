"""Three losses, and how the line with the lowest mean loss is found for each."""

import numpy as np

from ..basics.checks import Array
from ..basics.results import Line
from .model import residuals

MOST_ROUNDS = 5000


def squared_loss(r: Array) -> Array:
    """r² / 2"""
    return r**2 / 2


def absolute_loss(r: Array) -> Array:
    """|r|"""
    return np.abs(r)


def huber_loss(r: Array, delta: float) -> Array:
    """r² / 2 where |r| ≤ δ, and δ(|r| − δ / 2) elsewhere."""
    size = np.abs(r)
    return np.where(size <= delta, r**2 / 2, delta * (size - delta / 2))


def weighted_line(x: Array, y: Array, case_weights: Array) -> Line:
    """Weighted least squares: the line with the minimum Σcᵢrᵢ²."""
    shares = case_weights / case_weights.sum()
    mean_x, mean_y = shares @ x, shares @ y
    dx, dy = x - mean_x, y - mean_y
    slope = (shares * dx) @ dy / ((shares * dx) @ dx)
    return Line(float(slope), float(mean_y - slope * mean_x))


def huber_line(x: Array, y: Array, delta: float) -> Line:
    """Fit, give the data points beyond δ a lower case weight, and fit again."""
    case_weights = np.ones(len(x))
    for _ in range(MOST_ROUNDS):
        line = weighted_line(x, y, case_weights)
        size = np.abs(residuals(x, y, *line))
        previous, case_weights = case_weights, delta / np.maximum(size, delta)
        if np.abs(case_weights / previous - 1).max() < 1e-5:
            break
    return line


def absolute_line(x: Array, y: Array) -> Line:
    """Halve the range of slopes again and again. For each slope the best intercept is a median."""
    dx, half = x - np.median(x), len(x) // 2
    high = 2 * np.abs(y - np.median(y)).sum() / np.abs(dx).sum()  # no best line is steeper
    low = -high
    for _ in range(50):
        slope = (low + high) / 2
        ranked = dx[(y - slope * dx).argpartition(half)]
        below, above = ranked[:half], ranked[-half:]
        # If the points above the line lie further to the right, a larger slope lowers the cost.
        low, high = (slope, high) if above.sum() > below.sum() else (low, slope)
    return Line(float(high), float(np.median(y - high * x)))


def usual_delta(x: Array, y: Array) -> float:
    """1.345 standard deviations of the noise, which is estimated from the median residual."""
    sizes = np.sort(np.abs(residuals(x, y, *absolute_line(x, y))))
    # That line passes through two of the points, so their residuals say nothing about the noise.
    noise = np.median(sizes[2:]) / 0.6745 if len(x) > 2 else 0
    distances = np.abs(y - np.median(y))
    spread = np.median(distances) or distances.mean() or abs(y[0]) or 1
    # Where most of the points lie exactly on a line, any small δ will do.
    return float(1.345 * noise if noise > 1e-6 * spread else spread / 100)
