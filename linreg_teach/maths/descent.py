"""Gradient descent: one loop, with momentum and mini-batches as variations of its gradient."""

import math
from collections.abc import Iterator
from itertools import chain
from time import monotonic

import numpy as np

from ..basics.checks import Array
from ..basics.results import Status
from ..basics.samples import Samples
from .bowl import Bowl
from .model import Gradient, Pair
from .units import round_up

TOLERANCE = 1e-9
RUNAWAY_GROWTH = 1e12
MOST_STEPS = 1_000_000


def descent_step(gradient: Gradient, slope: float, intercept: float, alpha: float) -> Pair:
    """One step against the gradient. Both derivatives are found before a weight changes."""
    by_slope, by_intercept = gradient(slope, intercept)
    return slope - alpha * by_slope, intercept - alpha * by_intercept


def with_momentum(gradient: Gradient, momentum: float) -> Gradient:
    """v ← βv + ∇J: the velocity v is a sum of the gradients, in which old ones count less."""
    velocity = (0.0, 0.0)

    def next_velocity(slope: float, intercept: float) -> Pair:
        nonlocal velocity
        by_slope, by_intercept = gradient(slope, intercept)
        velocity = (momentum * velocity[0] + by_slope, momentum * velocity[1] + by_intercept)
        return velocity

    return next_velocity


def alpha_limit(bowl: Bowl, momentum: float) -> float:
    """Momentum lets descent stay stable at a rate up to 1 + β times the plain limit."""
    return bowl.alpha_limit * (1 + momentum)


def unrounded(limit: float, alpha: float) -> float:
    """A limit of 2 may be calculated as 1.9999999999999996. α = 2 is not above it."""
    return alpha if math.isclose(alpha, limit, rel_tol=1e-12) else limit


def usual_alpha(bowl: Bowl) -> float:
    """A learning rate that is safe and slow: 0.2 for the course's own sample."""
    return round_up(bowl.alpha_limit / 12)


def batches(data: Samples, size: int, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Each time that it is asked, give the x and y of `size` data points chosen at random."""
    while True:
        rows = rng.choice(len(data), size, replace=False)
        yield data.x[rows], data.y[rows]


def on_batches(gradients: Iterator[Gradient]) -> Gradient:
    """`gradients` has a gradient function for each mini-batch. Each step uses the next one."""
    return lambda slope, intercept: next(gradients)(slope, intercept)


def descend(
    gradient: Gradient,
    bowl: Bowl,
    start: Pair,
    alpha: float,
    max_steps: int,
    goal: float = 0,
    limit: float = math.inf,
    seconds: float = math.inf,
) -> tuple[Array, Status]:
    """Step until J − J_min falls below `goal`, the cost runs away, or the steps or time run out.

    The bowl only judges the run. A run with α above `limit` has diverged, however short it is.
    """
    status: Status = "diverged" if alpha > limit and max_steps else "stopped"
    path, (slope, intercept) = [start], start
    excess_at, excess = bowl.excess, bowl.excess(slope, intercept)
    ceiling = min(RUNAWAY_GROWTH * max(excess, bowl.y_scale**2), 1e290)
    deadline = monotonic() + seconds
    for _ in range(max_steps):
        if excess < goal or monotonic() > deadline:
            break
        slope, intercept = line = descent_step(gradient, slope, intercept, alpha)
        excess = excess_at(slope, intercept)
        if not excess < ceiling:
            status = "diverged"
            if excess < 1e300:
                path.append(line)
            break
        path.append(line)
    rows = np.fromiter(chain.from_iterable(path), float, 2 * len(path)).reshape(-1, 2)
    return rows, "converged" if excess < goal else status


def goal_for(bowl: Bowl, tolerance: float = TOLERANCE) -> float:
    """J − J_min of a line whose distance from the best is `tolerance` standard deviations of y."""
    # Beside a large mean, floats cannot place the line any more finely than this.
    distance = max(tolerance * bowl.y_scale, 1e-14 * abs(bowl.mean_y))
    return distance * distance / 2
