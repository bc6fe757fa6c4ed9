"""The best weights in one step. Only the two public functions standardise the data first."""

from collections.abc import Callable

import numpy as np

from ..basics.checks import Array
from ..basics.results import Line
from ..basics.samples import Samples
from .units import OWN_UNITS, Units, standard_units

Solver = Callable[[Array, Array], Array]


def design_matrix(*predictors: Array) -> Array:
    """X: a column for each predictor, then a column of ones for the intercept."""
    return np.column_stack([*predictors, np.ones(len(predictors[0]))])


def solve_by_inverse(X: Array, y: Array) -> Array:
    """weights = (XᵀX)⁻¹Xᵀy"""
    return np.linalg.inv(X.T @ X) @ X.T @ y


def solve_by_pseudoinverse(X: Array, y: Array) -> Array:
    """weights = X⁺y"""
    return np.linalg.pinv(X) @ y


def line_by(solve: Solver, data: Samples, units: Units = OWN_UNITS) -> Line:
    """Solve in the given units, and report the line in the data's."""
    x, y = units.point(data.x, data.y)
    return Line(*units.to_data(*solve(design_matrix(x), y).tolist()))


def normal_equations(data: Samples) -> Line:
    """The best line by (XᵀX)⁻¹Xᵀy, in standardised units, so that x may be far from zero."""
    return line_by(solve_by_inverse, data, standard_units(data))


def pseudoinverse(data: Samples) -> Line:
    """The best line by the Moore–Penrose pseudoinverse, in standardised units."""
    return line_by(solve_by_pseudoinverse, data, standard_units(data))
