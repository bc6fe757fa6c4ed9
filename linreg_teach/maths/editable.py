"""Samples of which a few can be changed, at a cost that does not grow with the rest."""

import math

import numpy as np
from numpy.typing import NDArray

from ..basics.samples import Samples
from .bowl import Bowl


def pooled(a: Bowl, b: Bowl, share: float) -> Bowl:
    """The bowl of two groups of samples together. `share` of the samples are in `b`."""
    gap_x, gap_y, rest = b.mean_x - a.mean_x, b.mean_y - a.mean_y, 1 - share
    # Three things pull on the slope: the spread within each group, and the gap between them.
    pulls = rest * a.sd_x**2, share * b.sd_x**2
    variance = sum(pulls) + rest * share * gap_x**2
    covariance = pulls[0] * a.best_slope + pulls[1] * b.best_slope + rest * share * gap_x * gap_y
    slope = covariance / variance if variance else 0.0
    tilts = pulls[0] * (slope - a.best_slope) ** 2 + pulls[1] * (slope - b.best_slope) ** 2
    lift = rest * share * (gap_y - slope * gap_x) ** 2
    least_cost = rest * a.least_cost + share * b.least_cost + (tilts + lift) / 2
    means = a.mean_x + share * gap_x, a.mean_y + share * gap_y
    return Bowl(*means, math.sqrt(variance), slope, least_cost)


class EditableSamples:
    """`x` and `y` are the rows that can change. One bowl stands in for all the others."""

    def __init__(self, data: Samples, rows: NDArray[np.intp]) -> None:
        self.original, self._rows = data, rows
        self._others = np.delete(data.x, rows), np.delete(data.y, rows)
        self._others_bowl = Bowl.of(*self._others) if len(rows) < len(data) else None
        self.reset()

    def reset(self) -> None:
        self.x, self.y = self.original.x[self._rows], self.original.y[self._rows]

    def __len__(self) -> int:
        return len(self.x) + len(self._others[0])

    def add(self, x: float, y: float) -> int:
        self.x, self.y = np.append(self.x, x), np.append(self.y, y)
        return len(self.x) - 1

    def move(self, index: int, x: float, y: float) -> None:
        self.x[index], self.y[index] = x, y

    def remove(self, index: int) -> None:
        self.x, self.y = np.delete(self.x, index), np.delete(self.y, index)

    def bowl(self) -> Bowl:
        own = Bowl.of(self.x, self.y)
        return pooled(self._others_bowl, own, len(self.x) / len(self)) if self._others_bowl else own

    def samples(self) -> Samples:
        x, y = self._others
        return self.original.with_values(np.append(self.x, x), np.append(self.y, y))
