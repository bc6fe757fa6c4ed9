"""Where sorted values would lie if they came from a normal distribution."""

import numpy as np
from numpy.typing import ArrayLike

from ..basics.checks import Array


def normal_scores(ranks: ArrayLike, n: int) -> Array:
    """For ranks from 0 to n − 1: the x axis of a Q–Q plot, as R's qqnorm has it."""
    from scipy.special import ndtri

    offset = 3 / 8 if n <= 10 else 1 / 2
    return np.asarray(ndtri((np.asarray(ranks) + 1 - offset) / (n + 1 - 2 * offset)))
