"""The best line from means, variance and covariance, as lesson 7 writes it."""

import numpy as np

from ..basics.checks import Array
from .model import line_through


def covariance(x: Array, y: Array) -> float:
    """The mean product of the deviations. cov(x, x) is var(x)."""
    return float(np.mean((x - x.mean()) * (y - y.mean())))


def best_line(x: Array, y: Array) -> tuple[float, float]:
    """w₀ = cov(x, y) / var(x), through the point of means."""
    slope = covariance(x, y) / covariance(x, x)
    return line_through(float(x.mean()), float(y.mean()), slope)
