"""Least squares by the QR factorisation of centred and scaled columns."""

import math
import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..basics.checks import Array
from ..maths.bowl import SOLVING_GROWTH, centre, is_rounding_noise

# R's tolerance: a column is dependent if less than this share of it is new.
LEAST_NEW_SHARE = 1e-7


def weighted(values: Array, weights: Array | None) -> Array:
    """Values whose plain sum of squares is the weighted sum of squares."""
    return values if weights is None else values * np.sqrt(weights)


def count_and_total(rows: int, weights: Array | None) -> tuple[int, float]:
    """How many rows have any weight, and their total weight."""
    return (rows, rows) if weights is None else (int(np.count_nonzero(weights)), weights.sum())


def _centre(values: Array, weights: Array | None) -> tuple[float, Array]:
    if weights is None:
        return centre(values)
    anchor = values[weights.argmax()]  # As in `centre`, this keeps the digits of a far-off mean.
    shift = (values - anchor) @ weights / weights.sum()
    return float(anchor + shift), values - anchor - shift


@dataclass(frozen=True, eq=False)
class Basis:
    """The independent predictors as √weight · (x − centre) / scale = QR."""

    kept: NDArray[np.intp]
    centres: Array
    scales: Array
    columns: Array
    """The centred and scaled predictors, one to a row."""
    q: Array
    r: Array
    centred: bool
    weights: Array | None
    """One for each data point, or None where all count equally."""

    @classmethod
    def of(cls, x: Array, centred: bool, weights: Array | None) -> Basis:
        centres, columns = np.zeros(len(x)), np.empty_like(x)
        for j, values in enumerate(x):
            centres[j], columns[j] = _centre(values, weights) if centred else (0.0, values)
        # A power of two rescales without rounding.
        peaks = np.maximum(columns.max(axis=1), -columns.min(axis=1))
        scales = np.ldexp(1.0, np.frexp(peaks)[1])
        columns /= scales[:, np.newaxis]
        q, r = np.linalg.qr(weighted(columns, weights).T)
        n, total = count_and_total(x.shape[1], weights)
        kept = _independent(r, math.sqrt(total) * np.abs(centres) / scales)[: n - centred]
        if len(kept) < len(x):
            columns = columns[kept]
            q, r = np.linalg.qr(weighted(columns, weights).T)
        return cls(kept, centres[kept], scales[kept], columns, q, r, centred, weights)

    def offsets(self, x: Array) -> Array:
        """x − centre for the kept predictors, one row for each point."""
        return x[self.kept].T - self.centres

    @property
    def mean_variance(self) -> float:
        """The variance of the fit at the centre, in units of σ²."""
        return self.centred / count_and_total(len(self.q), self.weights)[1]

    def unit_errors(self, multiples: Array) -> Array:
        """The standard error, in units of σ, of each row's sum of multiples of the slopes."""
        return np.asarray(
            np.linalg.norm(np.linalg.solve(self.r.T, (multiples / self.scales).T), axis=0)
        )

    def unit_errors_at(self, offsets: Array) -> Array:
        """The standard error of the fit at each point, in units of σ."""
        return np.hypot(math.sqrt(self.mean_variance), self.unit_errors(offsets))

    def leverage(self) -> Array:
        of_mean = self.mean_variance * (1 if self.weights is None else self.weights)
        leverage = of_mean + np.einsum("ij,ij->i", self.q, self.q)
        return np.where(leverage > 1 - 1e-14, 1.0, leverage)


def _independent(r: Array, offsets: Array) -> NDArray[np.intp]:
    """The columns that add something to those before them, as R chooses.

    `offsets` holds the length of what centring took from each column.
    """
    sizes = np.linalg.norm(r, axis=0)
    kept = np.flatnonzero(sizes > sys.float_info.epsilon * offsets)
    while True:
        new_parts = np.abs(np.diagonal(np.linalg.qr(r[:, kept], "r")))
        tested = kept[: len(new_parts)]
        # Far from zero, storing a column rounds it by more than R's tolerance of its spread.
        rounding = np.cumsum(sys.float_info.epsilon * offsets[tested] / sizes[tested])
        dependent = new_parts <= sizes[tested] * np.maximum(rounding, LEAST_NEW_SHARE)
        if not dependent.any():
            return tested
        kept = np.delete(kept, dependent.argmax())


@dataclass(frozen=True, eq=False)
class Solution:
    slopes: Array
    """One for each kept predictor."""
    intercept: float
    height: float
    """Of the fit, at the centre of the predictors."""
    residuals: Array
    explained_squares: float
    residual_squares: float


def solve(basis: Basis, y: Array) -> Solution:
    """Solve Rb = Qᵀy. Whatever is only rounding noise comes out as exactly 0."""
    weights = basis.weights
    height, deviations = _centre(y, weights) if basis.centred else (0.0, y)
    scaled_slopes, residuals = np.zeros(len(basis.kept)), deviations
    for _ in range(2):  # fitting the residuals again wins back what the first pass rounded away
        scaled_slopes += np.linalg.solve(basis.r, weighted(residuals, weights) @ basis.q)
        residuals = deviations - np.dot(scaled_slopes, basis.columns)

    n, total = count_and_total(len(y), weights)
    squares = _sum_of_squares(weighted(residuals, weights))
    spread = math.sqrt(_sum_of_squares(weighted(deviations, weights)) / total)
    swings = np.abs(scaled_slopes) * np.linalg.norm(basis.r, axis=0) / math.sqrt(total)
    shifts = np.abs(scaled_slopes * (basis.centres / basis.scales))
    term_size = abs(height) + spread + float(swings.sum() + shifts.sum())
    perfect = n == len(scaled_slopes) + basis.centred or is_rounding_noise(
        math.sqrt(squares / total), term_size, spread
    )
    if perfect:  # It need not pass through a point that has no weight.
        residuals, squares = np.where(weights is None or weights > 0, 0, residuals), 0.0

    noise_from = SOLVING_GROWTH * term_size if perfect else spread
    scaled_slopes[[is_rounding_noise(swing, noise_from, spread) for swing in swings]] = 0
    slopes = scaled_slopes / basis.scales
    intercept = height - float(slopes @ basis.centres)
    if is_rounding_noise(abs(intercept), noise_from, spread):
        intercept = 0.0
    explained = _sum_of_squares(basis.r @ scaled_slopes)
    return Solution(slopes, intercept, height, residuals, explained, squares)


def _sum_of_squares(values: Array) -> float:
    return float(values @ values)
