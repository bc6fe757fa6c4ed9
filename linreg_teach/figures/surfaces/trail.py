"""The part of an optimiser's path that a surface shows."""

import numpy as np

from ...maths.checks import Array
from ..ranges import Span
from .grid import Grid

EARLY_STEPS = 150
# How many times its usual width a surface grows to follow a run that diverges.
MOST_GROWTH = 2
PIECES_ACROSS = 50


def span_for(path: Array, usual: Span, diverged: bool) -> Span:
    """The usual span, widened to hold the whole path, or the start of one that runs away."""
    low, high = min(usual[0], 1.05 * path.min()), max(usual[1], 1.05 * path.max())
    if diverged:
        reach = MOST_GROWTH * max(*map(abs, usual), np.abs(path[0]).max())
        return max(low, -reach), min(high, reach)
    return low, high


def shown_steps(count: int) -> "np.typing.NDArray[np.intp]":
    """Every early step, then ever fewer as they crowd together, and always the last."""
    if count <= 2 * EARLY_STEPS:
        return np.arange(count)
    late = np.geomspace(EARLY_STEPS, count - 1, EARLY_STEPS).round().astype(np.intp)
    return np.union1d(np.arange(EARLY_STEPS), late)


def inside(grid: Grid, points: Array) -> "np.typing.NDArray[np.bool_]":
    low, high = np.transpose(grid.spans)
    return np.asarray(np.all((low <= points) & (points <= high), axis=1))


def draped(grid: Grid, path: Array) -> Array:
    """The path in pieces short enough to follow the surface, where a whole step would bridge it.

    Rows of NaN stand where the path is off the grid.
    """
    low, high = np.transpose(grid.spans)
    lengths = np.abs(np.diff(path, axis=0) / (high - low)).max(axis=1)
    pieces = np.clip(np.ceil(PIECES_ACROSS * lengths), 1, 4 * PIECES_ACROSS).astype(int)
    parts = [
        np.linspace(start, end, count, endpoint=False)
        for start, end, count in zip(path, path[1:], pieces, strict=False)
    ]
    points = np.concatenate([*parts, path[-1:]])
    points[~inside(grid, points)] = np.nan
    return points
