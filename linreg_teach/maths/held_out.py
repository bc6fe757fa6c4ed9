"""Judge a line on samples that had no part in choosing it."""

import math

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, require_samples
from . import model
from .bowl import Bowl


def rms_error(x: Array, y: Array, slope: float, intercept: float) -> float:
    """√(Σ(h(xᵢ) − yᵢ)² / n) = √(2J): the typical miss, in the units of y."""
    return math.sqrt(2 * model.cost(x, y, slope, intercept))


def held_out_error(x_fit: Array, y_fit: Array, x_test: Array, y_test: Array) -> float:
    """Choose the line on some samples, and score it on others."""
    slope, intercept = Bowl.of(x_fit, y_fit).best
    return rms_error(x_test, y_test, slope, intercept)


def hold_out(data: Samples, share: float = 0.3, seed: int | None = 0) -> tuple[Samples, Samples]:
    """Deal the samples at random into those to fit, and a `share` to test on."""
    n, share = len(require_samples(data)), checks.number(share, "share", least=0, most=1)
    if not 1 <= (held := round(share * n)) <= n - 2:
        raise ValueError(
            f"Holding out {share:.0%} of {n:,} must leave at least one sample to test on and two "
            "to fit. Change the share, or use more samples."
        )
    tested = checks.generator(seed).permutation(n) < held
    return data.subset(~tested), data.subset(tested)
