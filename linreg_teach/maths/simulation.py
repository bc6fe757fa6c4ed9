"""Repeat an experiment many times, and fit a line to every sample."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Recipe, Samples, require_varying_x
from ..basics.wording import counted
from .deming import deming_slope
from .distributions import t_multiplier
from .model import predict
from .synthetic import exact_points, recipe_for

REPEATS = 1000
MOST_REPEATS = 1_000_000
MOST_DRAWN_SINGLY = 100
POINTS_AT_ONCE = 100_000


def coverage(lower: Array, upper: Array, truth: float) -> float:
    """The share of the intervals that contain the true value."""
    return float(np.mean(holds(lower, upper, truth)))


def holds(lower: Array, upper: Array, truth: float) -> NDArray[np.bool_]:
    """For each interval, whether the true value lies between its ends."""
    return (lower <= truth) & (truth <= upper)


def attenuated_slope(slope: float, sd_t: float, noise_x: float) -> float:
    """slope · var(t) / (var(t) + var(noise in x)), where t is the exact x."""
    reliability = sd_t**2 / (sd_t**2 + noise_x**2)
    return slope * reliability


def standard_deviation(values: Array) -> float:
    """It divides by n − 1. Subtracting the first value makes it exactly 0 for equal values."""
    return float((values - values[0]).std(ddof=1))


def sd_of_exact_x(recipe: Recipe) -> float:
    """Of n evenly spaced values, dividing by n − 1."""
    (low, high), n = recipe.x_range, recipe.n
    return (high - low) / (n - 1) * math.sqrt(n * (n + 1) / 12)


def expected_slope(recipe: Recipe) -> float:
    """Where least squares' slopes centre, by the large-sample formula."""
    return attenuated_slope(recipe.slope, sd_of_exact_x(recipe), recipe.noise_x)


@dataclass(frozen=True, eq=False, repr=False)
class Repeats:
    """The least-squares fits of many samples from one recipe. Each array has one row for each."""

    recipe: Recipe
    slopes: Array
    intercepts: Array
    sd_x: Array
    rms_residuals: Array

    def __len__(self) -> int:
        return len(self.slopes)

    @cached_property
    def std_errors(self) -> Array:
        """Of the slopes, as lm reports them. They are NaN if n is 2."""
        return self.rms_residuals / self.sd_x / math.sqrt(self.recipe.n - 2 or math.nan)

    @cached_property
    def intervals(self) -> Array:
        """The 95% confidence interval of each slope, as columns lower and upper."""
        reach = t_multiplier(0.95, self.recipe.n - 2) * self.std_errors
        return np.column_stack([self.slopes - reach, self.slopes + reach])

    @property
    def covered(self) -> NDArray[np.bool_]:
        """Whether each interval contains the true slope."""
        return holds(self.intervals[:, 0], self.intervals[:, 1], self.recipe.slope)

    @property
    def coverage(self) -> float:
        if self.recipe.n == 2:
            return math.nan
        return coverage(self.intervals[:, 0], self.intervals[:, 1], self.recipe.slope)

    @property
    def deming_slopes(self) -> Array:
        """Deming regression's slope for each sample, given the recipe's own ratio of noises."""
        noise_x, noise_y = self.recipe.noise_x, self.recipe.noise_y
        sd_y = np.hypot(self.slopes * self.sd_x, self.rms_residuals)
        return deming_slope(self.slopes, self.sd_x, sd_y, noise_y / noise_x if noise_x else np.inf)

    def __repr__(self) -> str:
        fits = (
            f"{counted(len(self), 'sample')} of {self.recipe.n:,} points: "
            f"mean slope {self.slopes.mean():.3g}, sd {self.slopes.std(ddof=1):.3g}."
        )
        if self.recipe.n == 2:
            return f"{fits} Two points give no interval."
        truth = f"the true slope, {self.recipe.slope:.3g}"
        return f"{fits} {self.coverage:.0%} of the 95% intervals contain {truth}."


class Draws:
    """Standard normal noise for many samples, kept only as the sums that a fit needs.

    A sample is a mixture of three columns: the even spacing, the draws for x and the draws for y.
    Their means and covariances give its fit for any line and any noise, whatever n is.
    """

    def __init__(self, n: int, repeats: int, seed: int | None) -> None:
        rng = checks.generator(seed)
        self.means, self.covariances = np.empty((repeats, 2)), np.empty((repeats, 3, 3))
        self.covariances[:, 0, 0] = (n + 1) / (n - 1) / 12  # of n even steps from −½ to ½
        self._draw(n, rng)

    def _draw(self, n: int, rng: np.random.Generator) -> None:
        if n > MOST_DRAWN_SINGLY:
            self._draw_sums(n, rng)
            return
        # In make_samples' order, so the first sample is that of the same seed.
        repeats, at_once = len(self.means), POINTS_AT_ONCE // n
        for first in range(0, repeats, at_once):
            self._add_up(rng.standard_normal((min(at_once, repeats - first), 2, n)), first)

    def _add_up(self, noise: Array, first: int) -> None:
        """Keep the sums of these samples, from row `first` on. It centres `noise` in place."""
        rows, n = slice(first, first + len(noise)), noise.shape[2]
        means, block = self.means[rows], self.covariances[rows]
        means[:] = noise.mean(axis=2)
        noise -= means[..., np.newaxis]
        block[:, 0, 1:] = block[:, 1:, 0] = noise @ np.linspace(-0.5, 0.5, n) / n
        block[:, 1:, 1:] = np.einsum("rin,rjn->rij", noise, noise) / n

    def _draw_sums(self, n: int, rng: np.random.Generator) -> None:
        """Draw the sums from their exact distribution (Bartlett's decomposition), for any n."""
        self.means[:] = rng.standard_normal(self.means.shape) / math.sqrt(n)
        # Each row is one column, resolved along three directions at right angles to each other.
        parts = np.tril(rng.standard_normal(self.covariances.shape), -1)
        parts[:, 0, 0] = np.sqrt(n * self.covariances[:, 0, 0])
        parts[:, [1, 2], [1, 2]] = np.sqrt(rng.chisquare([n - 2, n - 3], self.means.shape))
        self.covariances[:] = parts @ parts.transpose(0, 2, 1) / n

    def fit(self, recipe: Recipe) -> Repeats:
        """Stretch the draws to a recipe of the same n, and fit every sample."""
        low, high = recipe.x_range
        # Fitting the offsets from the true line, not y, keeps a sample without noise exact.
        x = np.array([high - low, recipe.noise_x, 0])
        offset = np.array([0, -recipe.slope * recipe.noise_x, recipe.noise_y])
        var_x, covariance = self._covariance(x, x), self._covariance(x, offset)
        errors = covariance / var_x
        unexplained = np.maximum(self._covariance(offset, offset) - errors * covariance, 0)
        mean_x = (low + high) / 2 + self.means @ x[1:]
        mean_y = predict(mean_x, recipe.slope, recipe.intercept) + self.means @ offset[1:]
        slopes = recipe.slope + errors
        return Repeats(recipe, slopes, mean_y - slopes * mean_x, var_x**0.5, unexplained**0.5)

    def _covariance(self, one: Array, other: Array) -> Array:
        """Between two mixtures of the three columns, in each sample."""
        return self.covariances.reshape(-1, 9) @ np.outer(one, other).ravel()


class PointDraws(Draws):
    """Draws that also keep every point, so that a picture can show any of the samples."""

    def _draw(self, n: int, rng: np.random.Generator) -> None:
        self._noise = rng.standard_normal((len(self.means), 2, n))
        self._add_up(self._noise.copy(), 0)

    def points(self, recipe: Recipe, row: int) -> tuple[Array, Array]:
        (x, y), (for_x, for_y) = exact_points(recipe), self._noise[row]
        return x + recipe.noise_x * for_x, y + recipe.noise_y * for_y


def repeat_sampling(data: Samples, repeats: int = REPEATS, seed: int | None = 0) -> Repeats:
    """Draw new samples like this one, and fit each.

    For measured data, the best line is used as the true line, with evenly spaced x and noise in
    y alone.
    """
    recipe = recipe_for(require_varying_x(data))
    repeats = checks.count(repeats, "repeats", least=2, most=MOST_REPEATS)
    return Draws(recipe.n, repeats, seed).fit(recipe)
