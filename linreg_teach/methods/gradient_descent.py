"""Gradient descent on samples: its arguments, its units, and what it reports."""

from functools import partial

import numpy as np

from ..basics import checks
from ..basics.results import Run, Status
from ..basics.samples import Samples, require_varying_x
from ..basics.wording import counted
from ..maths import model
from ..maths.bowl import Bowl
from ..maths.descent import (
    TOLERANCE,
    alpha_limit,
    batches,
    descend,
    goal_for,
    on_batches,
    with_momentum,
)
from ..maths.model import DataGradient, Gradient, Pair
from ..maths.units import OWN_UNITS, Units, standard_units
from .own_gradient import checked

MOST_STEPS = 1_000_000
# A round bowl is solved in so few steps that it can afford nearly every digit.
ROUND_BOWL_TOLERANCE = 1e-14
# Leaves room for a run to run away, and to take one more step, before floats overflow.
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
    given_start = None if start is None else checks.pair(start, "start")
    first = _first_line(data, units, given_start)

    direction, bowl = _direction(data, units, gradient, size, seed)
    if momentum:
        direction = with_momentum(direction, momentum)
    goal = goal_for(bowl, tolerance or usual_tolerance)
    with np.errstate(all="ignore"):
        path, status = descend(direction, bowl, first, alpha, max_steps, goal if tolerance else 0)
        excesses = bowl.excess(path[:, 0], path[:, 1])
        costs = data.bowl.least_cost + units.cost_to_data(excesses)
        path = np.column_stack(units.to_data(path[:, 0], path[:, 1]))
    if given_start is not None:
        path[0] = given_start  # converting there and back would round it

    steps, limit = len(path) - 1, alpha_limit(bowl, momentum)
    rose = excesses[-1] > excesses[0]
    if status == "stopped" and excesses[-1] < goal:
        status = "converged"
    elif status == "stopped" and steps:
        # A run can be out of steps before its growth reaches the ceiling. The limit settles that
        # for the true gradient. Noise and momentum lift the cost too, but not nearly this far.
        soared = excesses[-1] > 1e4 * max(excesses[0], bowl.y_scale**2) / (1 - momentum) ** 2
        if soared or (alpha > limit and (gradient is None or rose)):
            status = "diverged"
    advice = _advice(status, alpha, limit, size < len(data), gradient is not None and rose)
    message = _OUTCOMES[status].format(counted(steps, "step")) + advice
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
    return on_batches(gradient, batches(rows, size, checks.generator(seed))), rows.bowl


_OUTCOMES = {
    "converged": "Converged after {}.",
    "stopped": "Stopped after {}, short of the minimum.",
    "diverged": "Diverged after {}.",
}


def _advice(status: Status, alpha: float, limit: float, in_batches: bool, suspect: bool) -> str:
    if status == "converged":
        return ""
    if status == "stopped":
        return " The cost rose, so check the gradient." if suspect and not in_batches else ""
    if in_batches:
        advice = f" Even on all the samples α must stay below {limit:.4g}; batches need less."
        return advice + (" Check the gradient too." if suspect else "")
    if alpha > limit:
        return f" α = {alpha:.4g} is too large: on this data it must stay below {limit:.4g}."
    return f" α = {alpha:.4g} is below the stable limit of {limit:.4g}, so check the gradient."
