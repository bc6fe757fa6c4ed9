"""A cost with more than one valley: capped residuals, on a sample with outliers."""

from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, require_varying_x
from .descent import descend
from .evolution import (
    EVALUATIONS_PER_GRADIENT,
    Breeding,
    Generation,
    first_generations,
    work_done,
)
from .model import residuals
from .units import map_reach, working_units

# For the course's own sample these give 12 spoiled rows, a cap of 2 and a shift of 6.
SPOILED_SHARE = 0.24
CAP_IN_SDS = 4 / 3
SHIFT_IN_CAPS = 3

GRID_POINTS = 121
MOST_ROWS = 1000
MOST_TRIES = 10_000

Fate = Literal["lowest", "stuck", "flat", "moving"]


def capped_cost(
    x: Array, y: Array, slope: float | Array, intercept: float | Array, cap: float
) -> Array:
    """Σ min(|h(xᵢ) − yᵢ|, cap)² / 2n, for one line or for many at once."""
    residual = np.multiply.outer(slope, x) + np.expand_dims(intercept, -1) - y
    squares = np.minimum(np.abs(residual), cap) ** 2
    return np.asarray(np.sum(squares, axis=-1) / (2 * len(x)))


def capped_gradient(
    x: Array, y: Array, slope: float, intercept: float, cap: float
) -> tuple[float, float]:
    """A residual beyond the cap has a constant loss, so it adds nothing to the gradient."""
    residual = residuals(x, y, slope, intercept)
    residual[np.abs(residual) >= cap] = 0
    return float(residual.dot(x)) / len(x), float(residual.sum()) / len(x)


class SuccessRates(NamedTuple):
    genetic: float
    descent: float

    def __repr__(self) -> str:
        return (
            f"The global minimum was found by {self.genetic:.0%} of the genetic runs "
            f"and {self.descent:.0%} of the descents."
        )


class TwoValleys:
    """The last quarter of the points is moved against the trend, and each residual is capped.

    Both methods search slopes and intercepts within ±reach. Without `reach`, everything here is
    in the units of the lab's map, which are standardised where the data's own would not do.
    """

    def __init__(self, data: Samples, reach: float | None = None) -> None:
        checks.count(len(require_varying_x(data)), "The number of points", least=2, most=MOST_ROWS)
        # Made-up points stand in the order of their x before noise. Others may be in any order.
        order = np.arange(len(data)) if data.recipe else data.x.argsort(kind="stable")
        if reach is None:
            data = working_units(data).samples(data)
            reach = map_reach(data.bowl)
        bowl = data.bowl
        self.cap = float(f"{CAP_IN_SDS * bowl.y_scale:.2g}")
        self.shift = SHIFT_IN_CAPS * self.cap * (1 if bowl.best_slope < 0 else -1)
        self.spoiled = np.zeros(len(data), bool)
        self.spoiled[order[-max(round(SPOILED_SHARE * len(data)), 1) :]] = True
        self.samples = data.with_values(data.x, data.y + self.shift * self.spoiled)
        self.least_squares = self.samples.bowl.best
        self.reach = max(checks.positive(reach, "reach"), 1.2 * max(map(abs, self.least_squares)))
        self.cost = partial(capped_cost, self.samples.x, self.samples.y, cap=self.cap)
        self.gradient = partial(capped_gradient, self.samples.x, self.samples.y, cap=self.cap)
        self.plateau = self.cap**2 / 2
        """The cost of a line whose residuals are all beyond the cap."""

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """The values along either axis, and the costs with one row for each intercept."""
        axis = np.linspace(-self.reach, self.reach, GRID_POINTS)
        return axis, np.array([self.cost(axis, intercept) for intercept in axis])

    @cached_property
    def least_cost(self) -> float:
        """Found by descent from the lowest point of the grid."""
        axis, costs = self.grid
        row, column = np.unravel_index(costs.argmin(), costs.shape)
        return float(self.cost(*self.descent((axis[column], axis[row]), 2000)[-1]))

    def descent(self, start: tuple[float, float], evaluations: float) -> Array:
        """The path, with α at half the limit of the uncapped cost. A cap cannot lower the limit."""
        bowl, steps = self.samples.bowl, int(evaluations // EVALUATIONS_PER_GRADIENT)
        return descend(self.gradient, bowl, start, bowl.alpha_limit / 2, steps)[0]

    def evolution(self, seed: int) -> list[Generation]:
        return first_generations(self.cost, self.reach, Breeding(), seed)

    def is_lowest(self, cost: float) -> bool:
        """Whether a cost is within the first 5% of the way from the minimum to the plateau."""
        return cost <= self.least_cost + 0.05 * (self.plateau - self.least_cost)

    def fate(self, slope: float, intercept: float) -> Fate:
        """What has become of a descent that stands here."""
        cost = float(self.cost(slope, intercept))
        if self.is_lowest(cost):
            return "lowest"
        if cost >= self.plateau * (1 - 1e-12):
            return "flat"
        steepness = np.hypot(*self.gradient(slope, intercept))
        return "stuck" if steepness * self.reach < 1e-3 * self.plateau else "moving"

    @cached_property
    def has_trap(self) -> bool:
        """Whether descent from the least-squares line never reaches the lowest valley."""
        return self.fate(*self.descent(self.least_squares, 2000)[-1]) != "lowest"

    def success_rates(self, tries: int = 100, seed: int = 0) -> SuccessRates:
        """How often each method ends in the lowest valley, from random starts with equal work."""
        tries = checks.count(tries, "tries", least=1, most=MOST_TRIES)
        rng, genetic, descent = checks.generator(seed), 0, 0
        for _ in range(tries):
            generations = self.evolution(int(rng.integers(2**32)))
            slope, intercept = rng.uniform(-self.reach, self.reach, 2).tolist()
            end = self.descent((slope, intercept), work_done(generations)[-1])[-1]
            genetic += self.is_lowest(generations[-1].least_cost)
            descent += self.is_lowest(float(self.cost(*end)))
        return SuccessRates(genetic / tries, descent / tries)
