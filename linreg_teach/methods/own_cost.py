"""A cost that a user wrote: call it safely, and search for its minimum."""

import math
from collections.abc import Callable

import numpy as np
lazy from scipy.optimize import minimize

from ..basics import checks
from ..basics.checks import Array
from ..basics.results import Line
from ..basics.samples import Samples
from ..maths.units import Units

DataCost = Callable[[Array, Array, float, float], float]
LineCost = Callable[[float, float], float]


def cost_on(own: DataCost, data: Samples, units: Units) -> LineCost:
    """The cost of a line that is given in `units`. The user's function sees only the data's."""
    if not callable(own):
        raise ValueError("cost must be a function that takes (x, y, slope, intercept).")

    def cost_of(slope: float, intercept: float) -> float:
        answer = own(data.x, data.y, *units.to_data(slope, intercept))
        if isinstance(answer, float) and not math.isnan(answer):  # quicker than the full check
            return float(answer)
        return checks.number(answer, "What your cost returns", least=-math.inf, most=math.inf)

    return cost_of


def search_from(cost: LineCost, start: Line, steps: Array) -> Line:
    """Nelder and Mead's search, which needs no gradient. `steps` holds its first two moves."""
    # At a sharp edge of the cost the search can stop too early. A fresh start sets it moving.
    for size in 1, 0.01:
        triangle = np.vstack([start, np.add(start, size * steps)])
        options = {"initial_simplex": triangle, "xatol": 1e-4 * abs(steps).max(), "fatol": np.inf}
        found = minimize(lambda w: cost(*w.tolist()), start, method="Nelder-Mead", options=options)
        start = Line(*found.x.tolist())
    return start
