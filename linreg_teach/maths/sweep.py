"""The simplest search: hold one weight fixed, and try values of the other one by one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .bowl import Bowl


class Trial(NamedTuple):
    value: float
    cost: float


def sweep(cost_of: Callable[[float], float], values: Iterable[float]) -> list[Trial]:
    """Try each value in turn, and record its cost."""
    return [Trial(float(value), float(cost_of(value))) for value in values]


def cheapest(trials: Iterable[Trial]) -> Trial:
    """The trial with the lowest cost. If several have that cost, the first of them."""
    return min(trials, key=lambda trial: trial.cost)


def best_slope_at(bowl: Bowl, intercept: float) -> float:
    """The minimum of the parabola that a sweep of the slope traces."""
    pull = bowl.covariance + bowl.mean_x * (bowl.mean_y - intercept)
    return pull / (bowl.sd_x**2 + bowl.mean_x**2)
