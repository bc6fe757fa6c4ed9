"""Deming regression: an estimate of the true line when both x and y are measured with noise."""

import math

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.results import Line
from ..basics.samples import Samples, require_varying_x

# A correlation this small is rounding noise, and its sign means nothing.
NO_CORRELATION = 1e-14


def deming_slope(
    best_slope: float | Array, sd_x: float | Array, sd_y: float | Array, noise_y_per_x: float
) -> Array:
    """The slope w that minimises Σ(residual²) / (noise_y_per_x² + w²), or NaN if none does.

    It is a root of a quadratic. The usual formula for it cancels when x is nearly exact, so
    this one is arranged to add only positive numbers of about size 1.
    """
    with np.errstate(all="ignore"):
        scale = np.divide(sd_y, sd_x)
        correlation, balance = np.divide(best_slope, scale), noise_y_per_x / scale
        lesser = np.minimum(balance, 1 / balance)
        gap = 1 - lesser**2
        share = (gap + np.hypot(gap, 2 * lesser * correlation)) / 2
        slope = np.where(balance > 1, np.divide(best_slope, share), scale * share / correlation)
    upright = (balance <= 1) & (abs(correlation) < NO_CORRELATION)
    return np.where(scale == 0, 0.0, np.where(upright, np.nan, slope))


def deming(data: Samples, ratio: float) -> Line:
    """Estimate the true line, given ratio = var(noise in y) / var(noise in x).

    A ratio of infinity says that x is exact, and gives least squares. A ratio of 0 says that y is.
    """
    bowl = require_varying_x(data).bowl
    ratio = checks.number(ratio, "ratio", least=0, most=math.inf)
    slope = float(deming_slope(bowl.best_slope, bowl.sd_x, bowl.sd_y, math.sqrt(ratio)))
    if math.isnan(slope):
        raise ValueError(
            f"{data.x_name} and {data.y_name} are uncorrelated, and a ratio of {ratio:g} treats "
            f"all the spread of {data.x_name} as noise, so no slope fits best. Check the ratio."
        )
    return Line(slope, bowl.best_intercept_at(slope))
