"""Leverage, taken from the bowl so that it can follow a drag."""

from .bowl import Bowl


def leverage(x: float, bowl: Bowl, n: int) -> float:
    """(1 + z²) / n, where z is how many standard deviations x lies from the mean."""
    return (1 + ((x - bowl.mean_x) / bowl.sd_x) ** 2) / n


def mean_leverage(n: int) -> float:
    """The leverages add up to the number of weights."""
    return 2 / n
