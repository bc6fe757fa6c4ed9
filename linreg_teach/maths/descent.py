"""Gradient descent: one loop, with momentum and mini-batches as variations of its gradient."""

from collections.abc import Callable
from functools import partial
from itertools import chain

import numpy as np

from . import checks, model
from .bowl import Bowl
from .checks import Array
from .results import Run, Status
from .samples import Samples, counted, require_varying_x
from .units import OWN_UNITS, standard_units

Pair = tuple[float, float]
Gradient = Callable[[float, float], Pair]
DataGradient = Callable[[Array, Array, float, float], Pair]

MOST_STEPS = 1_000_000
TOLERANCE = 1e-9
# A round bowl is solved in so few steps that it can afford nearly every digit.
ROUND_BOWL_TOLERANCE = 1e-14
RUNAWAY_GROWTH = 1e12


def descent_step(gradient: Gradient, slope: float, intercept: float, alpha: float) -> Pair:
    """w ← w − α·∂J/∂w, with both derivatives taken before either weight moves."""
    by_slope, by_intercept = gradient(slope, intercept)
    return slope - alpha * by_slope, intercept - alpha * by_intercept


def with_momentum(gradient: Gradient, momentum: float) -> Gradient:
    """v ← βv + ∇J: step along a running sum of gradients in which old ones fade."""
    velocity = (0.0, 0.0)

    def next_velocity(slope: float, intercept: float) -> Pair:
        nonlocal velocity
        by_slope, by_intercept = gradient(slope, intercept)
        velocity = (momentum * velocity[0] + by_slope, momentum * velocity[1] + by_intercept)
        return velocity

    return next_velocity


def on_batches(
    gradient: DataGradient, data: Samples, size: int, rng: "np.random.Generator"
) -> Gradient:
    """Estimate each gradient from a fresh random handful of the samples."""

    def batch_gradient(slope: float, intercept: float) -> Pair:
        rows = rng.choice(len(data), size, replace=False)
        return gradient(data.x[rows], data.y[rows], slope, intercept)

    return batch_gradient


def descend(
    gradient: Gradient, bowl: Bowl, start: Pair, alpha: float, max_steps: int, goal: float
) -> tuple[Array, Status]:
    """Step until J − J_min falls below `goal`, the cost runs away or the steps run out."""
    status: Status = "stopped"
    path, (slope, intercept) = [start], start
    excess_at, excess = bowl.excess, bowl.excess(slope, intercept)
    ceiling = min(RUNAWAY_GROWTH * max(excess, bowl.y_scale**2), 1e290)
    for _ in range(max_steps):
        if excess < goal:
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
    return rows, status


def gradient_descent(
    data: Samples,
    start: Pair | None = None,
    alpha: float | None = None,
    max_steps: int = 5000,
    tolerance: float | None = None,
    *,
    momentum: float = 0.0,
    batch_size: int | None = None,
    seed: int | None = 0,
    gradient: DataGradient | None = None,
) -> Run:
    """Walk downhill on the cost, and record every step.

    With `alpha` this is the textbook method on the raw data. Without, it works in standardised
    units at a safe rate. It stops once the line's root-mean-square distance from the best line
    is below `tolerance` standard deviations of y; 0 never stops early. `gradient` is a function
    of your own that takes (x, y, slope, intercept).
    """
    require_varying_x(data)
    max_steps = checks.count(max_steps, "max_steps", least=0, most=MOST_STEPS)
    if not 0 <= (momentum := checks.number(momentum, "momentum")) < 1:
        raise ValueError(f"momentum must be at least 0 and below 1, not {momentum:g}.")
    if alpha is None:
        units, usual_tolerance = standard_units(data), ROUND_BOWL_TOLERANCE
        alpha = 0.5 if batch_size is None else 0.05 * (1 - momentum)
    else:
        units, usual_tolerance = OWN_UNITS, TOLERANCE
        alpha = checks.positive(alpha, "The learning rate alpha")
    if tolerance is None:
        tolerance = usual_tolerance
    tolerance = checks.number(tolerance, "tolerance", least=0, most=1)
    given_start = None if start is None else checks.pair(start, "start")
    first = (0.0, 0.0) if given_start is None else units.from_data(*given_start)

    bowl = units.bowl(data.bowl)
    exact = gradient is None and batch_size is None
    direction: Gradient = bowl.gradient
    if not exact:
        direction = _from_rows(units.samples(data), gradient, batch_size, seed)
    if momentum:
        direction = with_momentum(direction, momentum)

    with np.errstate(all="ignore"):
        goal = _goal(bowl, tolerance) if tolerance else 0.0
        path, status = descend(direction, bowl, first, alpha, max_steps, goal)
        excesses = bowl.excess(path[:, 0], path[:, 1])
        costs = units.cost_to_data(bowl.least_cost + excesses)
    steps, limit = len(path) - 1, bowl.alpha_limit * (1 + momentum)
    # A run can be out of steps before its growth reaches the ceiling.
    doomed = alpha > limit if exact else excesses[-1] > max(excesses[0], bowl.y_scale**2)
    if status != "diverged" and excesses[-1] < _goal(bowl, tolerance or usual_tolerance):
        status = "converged"
    elif steps and doomed:
        status = "diverged"

    path = np.column_stack(units.to_data(path[:, 0], path[:, 1]))
    if given_start is not None:
        path[0] = given_start  # converting there and back would round it
    message = _report(status, steps, alpha, limit, in_batches=batch_size is not None)
    share = 1 if batch_size is None else min(batch_size / len(data), 1)
    return Run(path, costs, status, message, evaluations=round(steps * share))


def _goal(bowl: Bowl, tolerance: float) -> float:
    # Beside a large mean, floats cannot place the line any more finely than this.
    distance = max(tolerance * bowl.y_scale, 1e-14 * abs(bowl.mean_y))
    return distance * distance / 2


def _from_rows(
    data: Samples, own: DataGradient | None, batch_size: int | None, seed: int | None
) -> Gradient:
    gradient = model.gradient if own is None else _checked(own)
    if batch_size is None:
        return partial(gradient, data.x, data.y)
    size = checks.count(batch_size, "batch_size", least=1, most=checks.MOST_ROWS)
    return on_batches(gradient, data, min(size, len(data)), checks.generator(seed))


def _checked(own: DataGradient) -> DataGradient:
    if not callable(own):
        raise ValueError("gradient must be a function that takes (x, y, slope, intercept).")

    def checked_gradient(x: Array, y: Array, slope: float, intercept: float) -> Pair:
        answer = own(x, y, slope, intercept)
        try:
            by_slope, by_intercept = map(float, answer)
        except (TypeError, ValueError):
            raise ValueError(
                "Your gradient must return two numbers, (∂J/∂slope, ∂J/∂intercept), "
                f"but it returned {answer!r:.60}."
            ) from None
        return by_slope, by_intercept

    return checked_gradient


def _report(status: Status, steps: int, alpha: float, limit: float, in_batches: bool) -> str:
    taken = counted(steps, "step")
    if status == "converged":
        return f"Converged after {taken}."
    if status == "stopped":
        return f"Stopped after {taken}, short of the minimum."
    if in_batches:
        advice = f"Even on all the samples α must stay below {limit:.3g}; batches need less."
    elif alpha > limit:
        advice = f"α = {alpha:.4g} is too large: on this data it must stay below {limit:.3g}."
    else:
        advice = f"α = {alpha:.4g} is below the stable limit of {limit:.3g}, so check the gradient."
    return f"Diverged after {taken}. {advice}"
