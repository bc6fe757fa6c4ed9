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


@dataclass(frozen=True, eq=False)
class Basis:
    """The independent predictors as (x − centre) / scale = QR."""

    kept: NDArray[np.intp]
    centres: Array
    scales: Array
    columns: Array
    """The centred and scaled predictors, one to a row."""
    q: Array
    r: Array
    centred: bool

    @classmethod
    def of(cls, x: Array, centred: bool) -> "Basis":
        centres, columns = np.zeros(len(x)), np.empty_like(x)
        for j, values in enumerate(x):
            centres[j], columns[j] = centre(values) if centred else (0.0, values)
        # A power of two rescales without rounding.
        peaks = np.maximum(columns.max(axis=1), -columns.min(axis=1))
        scales = np.ldexp(1.0, np.frexp(peaks)[1])
        columns /= scales[:, np.newaxis]
        q, r = np.linalg.qr(columns.T)
        n = x.shape[1]
        kept = _independent(r, math.sqrt(n) * np.abs(centres) / scales)[: n - centred]
        if len(kept) < len(x):
            columns = columns[kept]
            q, r = np.linalg.qr(columns.T)
        return cls(kept, centres[kept], scales[kept], columns, q, r, centred)

    def offsets(self, x: Array) -> Array:
        """x − centre for the kept predictors, one row for each point."""
        return x[self.kept].T - self.centres

    @property
    def mean_variance(self) -> float:
        """The variance of the fit at the centre, in units of σ²."""
        return self.centred / len(self.q)

    def unit_errors(self, weights: Array) -> Array:
        """The standard error, in units of σ, of each row's weighted sum of the slopes."""
        return np.asarray(
            np.linalg.norm(np.linalg.solve(self.r.T, (weights / self.scales).T), axis=0)
        )

    def unit_errors_at(self, offsets: Array) -> Array:
        """The standard error of the fit at each point, in units of σ."""
        return np.hypot(math.sqrt(self.mean_variance), self.unit_errors(offsets))

    def leverage(self) -> Array:
        leverage = self.mean_variance + np.einsum("ij,ij->i", self.q, self.q)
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
    """Solve Rw = Qᵀy. Whatever is only rounding noise comes out as exactly 0."""
    height, deviations = centre(y) if basis.centred else (0.0, y)
    weights, residuals = np.zeros(len(basis.kept)), deviations
    for _ in range(2):  # fitting the residuals again wins back what the first pass rounded away
        weights += np.linalg.solve(basis.r, residuals @ basis.q)
        residuals = deviations - np.dot(weights, basis.columns)

    n, squares = len(y), float(residuals @ residuals)
    spread = math.sqrt(deviations @ deviations / n)
    swings = np.abs(weights) * np.linalg.norm(basis.r, axis=0) / math.sqrt(n)
    shifts = np.abs(weights * (basis.centres / basis.scales))
    term_size = abs(height) + spread + float(swings.sum() + shifts.sum())
    perfect = n == len(weights) + basis.centred or is_rounding_noise(
        math.sqrt(squares / n), term_size, spread
    )
    if perfect:
        residuals, squares = np.zeros(n), 0.0

    noise_from = SOLVING_GROWTH * term_size if perfect else spread
    weights[[is_rounding_noise(swing, noise_from, spread) for swing in swings]] = 0
    slopes = weights / basis.scales
    intercept = height - float(slopes @ basis.centres)
    if is_rounding_noise(abs(intercept), noise_from, spread):
        intercept = 0.0
    explained = basis.r @ weights
    return Solution(slopes, intercept, height, residuals, float(explained @ explained), squares)
