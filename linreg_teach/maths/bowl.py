"""The cost as an exact bowl: a few sums that stand in for any amount of data."""

import math
import sys
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ..basics.checks import Array
from ..basics.results import Line

Number = TypeVar("Number", float, Array)

# Fitting can magnify rounding errors this much, most of all in an intercept far from the data.
SOLVING_GROWTH = 1000


def centre(values: Array) -> tuple[float, Array]:
    """The mean, and the deviations from it. Those of a constant column are exactly 0."""
    # Subtracting one of the values first keeps the digits that a far-off mean would round away.
    deviations = values - values[0]
    shift = deviations.sum() / len(values)
    deviations -= shift
    return float(values[0] + shift), deviations


def is_rounding_noise(residual_size: float, term_size: float, spread_of_y: float) -> bool:
    """Whether residuals this small could come from merely storing numbers of `term_size`."""
    return residual_size <= min(4 * sys.float_info.epsilon * term_size, 1e-5 * spread_of_y)


@dataclass(frozen=True, slots=True)
class Bowl:
    mean_x: float
    mean_y: float
    sd_x: float
    covariance: float
    """It divides by n, as the standard deviations here do."""
    best_slope: float
    """For reports and pictures. No search reads it."""
    least_cost: float

    @classmethod
    def of(cls, x: Array, y: Array) -> Bowl:
        n = len(x)
        (mean_x, dx), (mean_y, dy) = centre(x), centre(y)
        sum_xx, sum_xy = float(dx @ dx), float(dx @ dy)
        slope = sum_xy / sum_xx if sum_xx else 0.0
        sd_x, sd_y = math.sqrt(sum_xx / n), math.sqrt(dy @ dy / n)
        dx *= slope
        dy -= dx
        mean_square = float(dy @ dy) / n
        term_size = abs(mean_y) + abs(slope * mean_x) + 2 * sd_y
        perfect = is_rounding_noise(math.sqrt(mean_square), term_size, sd_y)
        noise_from = SOLVING_GROWTH * term_size if perfect else sd_y
        if is_rounding_noise(abs(slope) * sd_x, noise_from, sd_y):
            slope = 0.0
        if is_rounding_noise(abs(mean_y - slope * mean_x), noise_from, sd_y):
            mean_y = slope * mean_x  # so that the best intercept is exactly 0
        covariance = sum_xy / n if slope else 0.0
        return cls(mean_x, mean_y, sd_x, covariance, slope, 0.0 if perfect else mean_square / 2)

    def cost(self, slope: Number, intercept: Number) -> Number:
        """J = J_min + ½[(sd(x)·w₀ − cov(x, y) / sd(x))² + (w₀·mean(x) + w₁ − mean(y))²]"""
        return self.least_cost + self.excess(slope, intercept)

    def excess(self, slope: Number, intercept: Number) -> Number:
        """J − J_min: one square for the tilt of the line, and one for its height at mean(x)."""
        tilt = self.sd_x * slope - self.covariance / (self.sd_x or 1)  # never divide by 0
        height = slope * self.mean_x + (intercept - self.mean_y)
        return (tilt * tilt + height * height) / 2

    def gradient(self, slope: float, intercept: float) -> tuple[float, float]:
        """(∂J/∂w₀, ∂J/∂w₁), from the means, the variance of x and the covariance."""
        mean_residual = slope * self.mean_x + intercept - self.mean_y
        by_slope = slope * self.sd_x**2 - self.covariance + self.mean_x * mean_residual
        return by_slope, mean_residual

    @property
    def best(self) -> Line:
        return Line(self.best_slope, self.best_intercept_at(self.best_slope))

    def best_intercept_at(self, slope: float) -> float:
        return self.mean_y - slope * self.mean_x

    @property
    def rms_residual(self) -> float:
        """The root mean square of the best line's residuals."""
        return math.sqrt(2 * self.least_cost)

    @property
    def sd_y(self) -> float:
        return math.hypot(self.best_slope * self.sd_x, self.rms_residual)

    @property
    def r_squared(self) -> float:
        """The share of y's variance that the best line explains."""
        return (self.best_slope * self.sd_x / self.sd_y) ** 2

    @property
    def y_scale(self) -> float:
        """The natural unit of y, which is not 0 even when y is constant."""
        return self.sd_y or abs(self.mean_y) or 1.0

    @property
    def slope_scale(self) -> float:
        """About the size of a good fit's slope, yet not 0 for a level line."""
        return self.y_scale / self.sd_x

    @property
    def curvatures(self) -> tuple[float, float]:
        """(λmin, λmax): how sharply the bowl bends along its valley and across it."""
        mean_square = self.sd_x**2 + self.mean_x**2
        across = (mean_square + 1) / 2 + math.hypot((mean_square - 1) / 2, self.mean_x)
        # The determinant gives λmin where a subtraction would round it to 0.
        return self.sd_x**2 / across, across

    @property
    def alpha_limit(self) -> float:
        """Plain descent converges with any learning rate below 2/λmax, and with none above."""
        return 2 / self.curvatures[1]

    def contour(self, excess: float, points: int = 97) -> tuple[Array, Array]:
        """The slopes and intercepts of the ellipse on which J = J_min + excess."""
        angles, radius = np.linspace(0, 2 * np.pi, points), math.sqrt(2 * excess)
        slopes = self.best_slope + radius * np.cos(angles) / self.sd_x
        return slopes, self.mean_y - slopes * self.mean_x + radius * np.sin(angles)


def pooled(a: Bowl, b: Bowl, share: float) -> Bowl:
    """The bowl of two groups of data points together. `share` of the points are in `b`."""
    gap_x, gap_y, rest = b.mean_x - a.mean_x, b.mean_y - a.mean_y, 1 - share
    # Three things pull on the slope: the spread within each group, and the gap between them.
    pulls = rest * a.sd_x**2, share * b.sd_x**2
    variance = sum(pulls) + rest * share * gap_x**2
    covariance = rest * a.covariance + share * b.covariance + rest * share * gap_x * gap_y
    slope = covariance / variance if variance else 0.0
    tilts = pulls[0] * (slope - a.best_slope) ** 2 + pulls[1] * (slope - b.best_slope) ** 2
    lift = rest * share * (gap_y - slope * gap_x) ** 2
    least_cost = rest * a.least_cost + share * b.least_cost + (tilts + lift) / 2
    means = a.mean_x + share * gap_x, a.mean_y + share * gap_y
    return Bowl(*means, math.sqrt(variance), covariance, slope, least_cost)
