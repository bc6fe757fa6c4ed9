"""A gradient that a student wrote, made safe and quick for the descent loop."""

import reprlib

import numpy as np

from ..basics.checks import Array
from ..maths.model import DataGradient, Gradient, Pair

RETURNS = "two numbers, (∂J/∂slope, ∂J/∂intercept)"
# In every quarter of the plane, both near the origin and far outside the map.
_PROBES = np.array([(0.31, -0.73), (-0.87, 0.59), (0.013, 0.029), (-41.0, -67.0)])


def checked(own: DataGradient) -> DataGradient:
    """The same function, but it returns two floats or says why it cannot."""
    if not callable(own):
        raise ValueError("gradient must be a function that takes (x, y, slope, intercept).")

    def checked_gradient(x: Array, y: Array, slope: float, intercept: float) -> Pair:
        answer = own(x, y, slope, intercept)
        try:
            by_slope, by_intercept = (float(np.asarray(part).item()) for part in answer)
        except (TypeError, ValueError):
            raise ValueError(
                f"Your gradient must return {RETURNS}, but it returned {reprlib.repr(answer)}."
            ) from None
        return by_slope, by_intercept

    return checked_gradient


def linear_copy(gradient: Gradient, reach: float) -> Gradient | None:
    """A function that gives the same answers without a pass over the data, if there is one.

    The true gradient is linear in the slope and the intercept, and so are nearly all wrong ones.
    Three calls, `reach` apart, then fix it everywhere, and a few more confirm that they do.
    """
    base, *moved = np.array([gradient(0.0, 0.0), gradient(reach, 0.0), gradient(0.0, reach)])
    rates = (moved - base) / reach
    probes = reach * _PROBES
    answers = np.array([gradient(*probe) for probe in probes.tolist()])
    if not np.allclose(answers, base + probes @ rates, rtol=1e-9, atol=1e-12 * abs(answers).max()):
        return None
    (a, c), (b, d), (e, f) = np.vstack([rates, base]).tolist()
    return lambda slope, intercept: (a * slope + b * intercept + e, c * slope + d * intercept + f)
