"""The part of an optimiser's path that a surface shows."""

import math
from itertools import pairwise

import numpy as np

from ... import drawing as draw
from ...basics.checks import Array
from .grid import Grid

# How many times its usual width a surface grows to follow a run that diverges.
MOST_GROWTH = 2
PIECES_ACROSS = 50


def span_for(path: Array, usual: draw.Span, diverged: bool) -> draw.Span:
    """The usual span, widened to hold the whole path, or the start of one that runs away."""
    low, high = min(usual[0], 1.05 * path.min()), max(usual[1], 1.05 * path.max())
    if diverged:
        reach = MOST_GROWTH * max(*map(abs, usual), np.abs(path[0]).max())
        return max(low, -reach), min(high, reach)
    return low, high


def draped(grid: Grid, path: Array) -> Array:
    """The path in pieces short enough to follow the surface, where a whole step would bridge it.

    A row of NaN stands wherever the path is off the grid.
    """
    low, high = np.transpose(grid.spans)
    gap = np.full((1, 2), np.nan)
    parts = [np.empty((0, 2))]
    for start, end in pairwise(path):
        enters, leaves = _stretch_within(start, end, low, high)
        if enters < leaves:
            length = (leaves - enters) * np.abs((end - start) / (high - low)).max()
            shares = np.linspace(enters, leaves, 1 + math.ceil(PIECES_ACROSS * length))
            parts.append(start + np.outer(shares, end - start))
        if enters >= leaves or leaves < 1:
            parts.append(gap)
    return np.concatenate(parts)


def _stretch_within(start: Array, end: Array, low: Array, high: Array) -> tuple[float, float]:
    """The shares of a step at which it enters and leaves the rectangle from `low` to `high`."""
    with np.errstate(all="ignore"):
        crossings = np.sort((np.array([low, high]) - start) / (end - start), axis=0)
    return np.nanmax([0, *crossings[0]]), np.nanmin([1, *crossings[1]])
