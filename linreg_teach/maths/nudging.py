"""Derivatives without calculus, against which a formula for them can be checked."""

from ..basics import checks
from ..basics.samples import Samples
from ..methods.measures import cost


def numerical_gradient(
    data: Samples, slope: float, intercept: float, nudge: float = 0.001
) -> tuple[float, float]:
    """Nudge each weight both ways, and divide the change in J by the distance moved."""
    nudge = checks.positive(nudge, "nudge")
    by_slope = cost(data, slope + nudge, intercept) - cost(data, slope - nudge, intercept)
    by_intercept = cost(data, slope, intercept + nudge) - cost(data, slope, intercept - nudge)
    return by_slope / (2 * nudge), by_intercept / (2 * nudge)
