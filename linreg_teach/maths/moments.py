"""What follows from means, variance and covariance: the best line, and leverage."""

import numpy as np

from ..basics.checks import Array
from .bowl import Bowl
from .model import line_through


def covariance(x: Array, y: Array) -> float:
    """The mean product of the deviations from the means. cov(x, x) is var(x)."""
    return float(np.mean((x - x.mean()) * (y - y.mean())))


def best_line(x: Array, y: Array) -> tuple[float, float]:
    """The line with slope w₀ = cov(x, y) / var(x) that passes through the point of means."""
    slope = covariance(x, y) / covariance(x, x)
    return line_through(float(x.mean()), float(y.mean()), slope)


def leverage(x: float, bowl: Bowl, n: int) -> float:
    """(1 + z²) / n, where z is how many standard deviations x lies from the mean."""
    return (1 + ((x - bowl.mean_x) / bowl.sd_x) ** 2) / n


def mean_leverage(n: int) -> float:
    """The leverages add up to the number of weights."""
    return 2 / n
