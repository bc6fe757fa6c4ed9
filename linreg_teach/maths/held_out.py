"""Measure the error of a line on data points that were not used to fit it."""

import math

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, require_samples
from . import model
from .bowl import Bowl


def rms_error(x: Array, y: Array, slope: float, intercept: float) -> float:
    """RMSE = √MSE = √(2J): the typical size of a residual, in the units of y."""
    return math.sqrt(2 * model.cost(x, y, slope, intercept))


def held_out_error(x_train: Array, y_train: Array, x_test: Array, y_test: Array) -> float:
    """Fit the best line to the training set, and return its RMSE on the test set."""
    slope, intercept = Bowl.of(x_train, y_train).best
    return rms_error(x_test, y_test, slope, intercept)


def hold_out(data: Samples, share: float = 0.3, seed: int | None = 0) -> tuple[Samples, Samples]:
    """Split a sample at random into a training set and a test set with `share` of the points."""
    n, share = len(require_samples(data)), checks.number(share, "share", least=0, most=1)
    if not 1 <= (held := round(share * n)) <= n - 2:
        raise ValueError(
            f"A test set of {share:.0%} of {n:,} is not possible: we need at least one data point "
            "to test on and two to fit. Change the share, or use more data points."
        )
    tested = checks.generator(seed).permutation(n) < held
    return data.subset(~tested), data.subset(tested)
