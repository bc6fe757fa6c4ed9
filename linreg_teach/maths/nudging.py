"""Derivatives without calculus, against which a formula for them can be checked."""

from functools import partial

from ..basics import checks
from ..basics.samples import Samples, require_samples
from . import model


def numerical_gradient(
    data: Samples, slope: float, intercept: float, nudge: float = 0.001
) -> tuple[float, float]:
    """Move each weight a little up and down, and divide the change in J by the distance."""
    cost = partial(model.cost, require_samples(data).x, data.y)
    slope, intercept = checks.number(slope, "slope"), checks.number(intercept, "intercept")
    nudge = checks.positive(nudge, "nudge")
    by_slope = cost(slope + nudge, intercept) - cost(slope - nudge, intercept)
    by_intercept = cost(slope, intercept + nudge) - cost(slope, intercept - nudge)
    return by_slope / (2 * nudge), by_intercept / (2 * nudge)
