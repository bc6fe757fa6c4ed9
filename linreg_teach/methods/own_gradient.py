"""A gradient that a student wrote, made safe for the descent loop, and judged by its run."""

import math
import reprlib

import numpy as np

from ..basics.checks import Array
from ..basics.results import Status
from ..maths.bowl import Bowl
from ..maths.model import DataGradient, Gradient, Pair

RETURNS = "two numbers, (∂J/∂slope, ∂J/∂intercept)"
# Nudging gives a gradient only to a few digits. A smaller error than this is not a fault.
SLACK = 0.005


def checked(own: DataGradient) -> DataGradient:
    """The same function, but it returns two floats or says why it cannot."""
    if not callable(own):
        raise ValueError("gradient must be a function that takes (x, y, slope, intercept).")

    def checked_gradient(x: Array, y: Array, slope: float, intercept: float) -> Pair:
        answer = own(x, y, slope, intercept)
        try:
            by_slope, by_intercept = (float(np.asarray(part).item()) for part in answer)
        except TypeError, ValueError:
            raise ValueError(
                f"Your gradient must return {RETURNS}, but it returned {reprlib.repr(answer)}."
            ) from None
        return by_slope, by_intercept

    return checked_gradient


def judge(
    own: Gradient, bowl: Bowl, path: Array, costs: Array, status: Status, advice: str
) -> tuple[Status, str]:
    """For a run that missed its goal: whether the gradient is to blame, and how it went wrong."""
    ends = path[[0, -1]].tolist()
    yours, true = (np.array([f(*line) for line in ends]) for f in (own, bowl.gradient))
    if not np.isfinite(yours[0]).all():
        return status, "Your gradient returns NaN or infinity."
    typical = bowl.y_scale * np.array([math.hypot(bowl.sd_x, bowl.mean_x), 1])
    has_settled = np.hypot(*yours[1]) < np.hypot(*true[1]) / 100
    if (abs(yours - true) <= SLACK * (typical + abs(true))).all():
        if has_settled and bowl.excess(*ends[1]) < (SLACK * bowl.y_scale) ** 2 / 2:
            return "converged", "That is as near to the minimum as your gradient's digits allow."
        return status, advice or "Your gradient is right. Try a larger α, or more steps."
    rise = f"The cost rose from {costs[0]:,.4g} to {costs[-1]:,.4g}, so check the gradient."
    if yours[0] @ true[0] < 0:
        return status, f"{rise} Its first step goes uphill. Is a sign wrong?"
    factor = yours[0] @ true[0] / (true[0] @ true[0])
    if np.allclose(yours, factor * true, rtol=SLACK, atol=0):
        return status, f"Your gradient is {factor:.3g} times the true one, so check the gradient."
    if costs[-1] > costs[0]:
        return status, rise
    if has_settled:
        return status, "It settled on the wrong line: your gradient is 0 there, but J still slopes."
    return status, "The cost fell, but your gradient differs from the true one."
