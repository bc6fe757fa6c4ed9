"""Two of lm's numbers, taken from the bowl so that they can follow a drag."""

from .bowl import Bowl


def leverage(x: float, bowl: Bowl, n: int) -> float:
    """(1 + z²) / n, where z is how many standard deviations x lies from the mean."""
    return (1 + ((x - bowl.mean_x) / bowl.sd_x) ** 2) / n


def r_squared(bowl: Bowl) -> float:
    """The share of y's variance that the best line explains."""
    return (bowl.best_slope * bowl.sd_x / bowl.sd_y) ** 2
