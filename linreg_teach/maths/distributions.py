"""The normal, t and F distributions. scipy is slow to load, so it waits until one is asked for."""

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.special import fdtrc, ndtri, stdtr, stdtrit

from ..basics import checks
from ..basics.checks import Array


def t_p_values(t: Array, df: int) -> Array:
    """The chance of a t at least this far from 0, on either side."""
    return 2 * stdtr(df, -np.abs(t))


def t_multiplier(level: float, df: int) -> float:
    """How many standard errors an interval reaches to each side. NaN if df is 0."""
    if not 0 < (level := checks.number(level, "level")) < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level:g}.")
    return float(-stdtrit(df, (1 - level) / 2))


def f_p_value(f: float, df_model: int, df_residual: int) -> float:
    """The chance of an F at least this large."""
    return float(fdtrc(df_model, df_residual, f))


def normal_scores(ranks: ArrayLike, n: int) -> Array:
    """For ranks from 0 to n − 1: the x axis of a Q–Q plot, as R's qqnorm has it."""
    offset = 3 / 8 if n <= 10 else 1 / 2
    return ndtri((np.asarray(ranks) + 1 - offset) / (n + 1 - 2 * offset))
