"""Gradient descent on a sample: its arguments, its units, and what it reports."""

import math
from functools import partial

import numpy as np

from ..basics import checks
from ..basics.results import Run, Status
from ..basics.samples import Samples, require_varying_x
from ..basics.wording import AT_THE_LIMIT, counted, outcome, rate_too_large
from ..maths import model
from ..maths.bowl import Bowl
from ..maths.descent import (
    MOST_STEPS,
    TOLERANCE,
    alpha_limit,
    batches,
    descend,
    goal_for,
    on_batches,
    unrounded,
    with_momentum,
)
from ..maths.model import DataGradient, Gradient, Pair
from ..maths.units import OWN_UNITS, Units, standard_units
from .own_gradient import checked, judge

# In standardised units descent needs few steps, so it can go on until nearly every digit is right.
ROUND_BOWL_TOLERANCE = 1e-14
# The highest cost at the start. From there a run can still diverge without overflowing a float.
HIGHEST_START = 1e270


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
    max_seconds: float | None = None,
) -> Run:
    """Walk downhill on the cost, and record every step.

    With `alpha` this is the textbook method on the raw data. Without, it works in standardised
    units at a safe rate. It stops once the line's root-mean-square distance from the best line
    is below `tolerance` standard deviations of y; 0 never stops early. `gradient` is a function
    of your own that takes (x, y, slope, intercept). `max_seconds` ends a slow run early.
    """
    require_varying_x(data)
    max_steps = checks.count(max_steps, "max_steps", least=0, most=MOST_STEPS)
    if not 0 <= (momentum := checks.number(momentum, "momentum")) < 1:
        raise ValueError(f"momentum must be at least 0 and below 1, not {momentum:g}.")
    size = len(data)
    if batch_size is not None:
        size = min(checks.count(batch_size, "batch_size", least=1, most=checks.MOST_ROWS), size)
    if alpha is None:
        units, usual_tolerance = standard_units(data), ROUND_BOWL_TOLERANCE
        alpha = _safe_alpha(data, size, momentum)
    else:
        units, usual_tolerance = OWN_UNITS, TOLERANCE
        alpha = checks.positive(alpha, "The learning rate alpha")
    if tolerance is None:
        tolerance = usual_tolerance
    tolerance = checks.number(tolerance, "tolerance", least=0, most=1)
    seconds = math.inf if max_seconds is None else checks.positive(max_seconds, "max_seconds")
    given_start = None if start is None else checks.pair(start, "start")
    first = _first_line(data, units, given_start)

    direction, bowl = _direction(data, units, gradient, size, seed)
    if momentum:
        direction = with_momentum(direction, momentum)
    goal = goal_for(bowl, tolerance or usual_tolerance)
    limit = unrounded(alpha_limit(bowl, momentum), alpha)
    with np.errstate(all="ignore"):
        # The limit is that of the true gradient. One that is half as large can go past it.
        rules = max_steps, goal if tolerance else 0, limit if gradient is None else math.inf
        walked, status = descend(direction, bowl, first, alpha, *rules, seconds)
        excesses = bowl.excess(walked[:, 0], walked[:, 1])
        costs = data.bowl.least_cost + units.cost_to_data(excesses)
        path = np.column_stack(units.to_data(walked[:, 0], walked[:, 1]))
        # Noise and momentum lift the cost too, but not nearly this far.
        soared = excesses[-1] > 1e4 * max(excesses[0], bowl.y_scale**2) / (1 - momentum) ** 2
        if excesses[-1] < goal:
            status = "converged"
        elif soared or (alpha > limit and excesses[-1] > excesses[0]):
            status = "diverged"
        advice = _advice(status, alpha, limit, size < len(data), gradient is not None)
        if gradient is not None and status != "converged" and size == len(data) and max_steps:
            own, _ = _direction(data, units, gradient, size, seed)
            status, advice = judge(own, bowl, walked, costs, status, advice)
    if given_start is not None:
        path[0] = given_start  # converting there and back would round it

    steps = len(path) - 1
    if status == "stopped" and steps < max_steps:
        each = f"{1000 * seconds / max(steps, 1):,.3g} ms"
        advice = f"Each step takes about {each}, so the {seconds:g} s that are allowed ran out."
    message = f"{outcome(status, counted(steps, 'step'))} {advice}".rstrip()
    return Run(path, costs, status, message, evaluations=round(steps * size / len(data)))


def _safe_alpha(data: Samples, size: int, momentum: float) -> float:
    """A rate for standardised units, where the whole data's limit is 2."""
    if size == len(data):
        return 0.5
    # A batch that holds a far-off x has a much steeper bowl of its own.
    farthest = float(np.abs(data.x - data.bowl.mean_x).max()) / data.bowl.sd_x
    return (1 - momentum) * min(0.05, 1 / (1 + min(farthest**2, len(data) / size)))


def _first_line(data: Samples, units: Units, start: Pair | None) -> Pair:
    if start is None:
        return 0.0, 0.0
    first = units.from_data(*start)
    if not data.bowl.excess(*start) + units.bowl(data.bowl).excess(*first) < HIGHEST_START:
        raise ValueError("start is so far from the data that its cost overflows. Try (0, 0).")
    return first


def _direction(
    data: Samples, units: Units, own: DataGradient | None, size: int, seed: int | None
) -> tuple[Gradient, Bowl]:
    """The gradient to follow, and the bowl that it leads down, both in the given units."""
    if own is None and size == len(data):
        bowl = units.bowl(data.bowl)
        return bowl.gradient, bowl
    # Converting rounds each row, which moves the minimum a little: so take the rows' own bowl.
    rows, gradient = units.samples(data), model.gradient if own is None else checked(own)
    if size == len(data):
        return partial(gradient, rows.x, rows.y), rows.bowl
    drawn = batches(rows, size, checks.generator(seed))
    return on_batches(partial(gradient, x, y) for x, y in drawn), rows.bowl


def _advice(status: Status, alpha: float, limit: float, in_batches: bool, is_own: bool) -> str:
    if status == "stopped" and alpha == limit and not (in_batches or is_own):
        return AT_THE_LIMIT
    if status != "diverged":
        return ""
    if in_batches:
        advice = f"Even on all the data α must stay below {limit:.4g}, and batches need less."
        return advice + (" Check the gradient too." if is_own else "")
    if alpha > limit:
        return rate_too_large(alpha, limit)
    return f"α = {alpha:.4g} is below the stable limit of {limit:.4g}, so check the gradient."
