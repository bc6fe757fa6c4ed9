"""The bowl after some samples have moved, found without another pass over the rest."""

import math

import numpy as np

from .bowl import Bowl
from .checks import Array

# Below this share of its old variance, what is left of x's spread is rounding noise.
LEAST_VARIANCE = 1e-10


def bowl_after_moves(bowl: Bowl, n: int, old: Array, new: Array) -> Bowl:
    """The bowl of n samples once the rows (x, y) of `old` have moved to those of `new`."""
    mean_u, mean_e, uu, ue, ee = ((_sums(bowl, new) - _sums(bowl, old)) / n).tolist()
    var_x = bowl.sd_x**2 + uu - mean_u**2
    if var_x <= LEAST_VARIANCE * bowl.sd_x**2:
        raise ValueError("There every sample would have the same x, and no slope would be best.")
    turn = (ue - mean_u * mean_e) / var_x
    mean_square = 2 * bowl.least_cost + ee - mean_e**2 - turn**2 * var_x
    rounding = 1e-12 * (2 * bowl.least_cost + abs(ee))
    return Bowl(
        mean_x=bowl.mean_x + mean_u,
        mean_y=bowl.mean_y + bowl.best_slope * mean_u + mean_e,
        sd_x=math.sqrt(var_x),
        best_slope=bowl.best_slope + turn,
        least_cost=mean_square / 2 if mean_square > rounding else 0.0,
    )


def _sums(bowl: Bowl, points: Array) -> Array:
    """With u measured from the old mean and e from the old best line, few digits cancel."""
    u = points[:, 0] - bowl.mean_x
    e = points[:, 1] - bowl.mean_y - bowl.best_slope * u
    return np.array([u.sum(), e.sum(), u @ u, u @ e, e @ e])
