"""How well a line fits a sample: the model's formulas, with their arguments checked."""

import numpy as np
from numpy.typing import ArrayLike

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, require_samples
from ..maths import model

MOST_GRID_POINTS = 25_000_000


def _arguments(data: Samples, slope: float, intercept: float) -> tuple[Array, Array, float, float]:
    require_samples(data)
    return data.x, data.y, checks.number(slope, "slope"), checks.number(intercept, "intercept")


def residuals(data: Samples, slope: float, intercept: float) -> Array:
    """How far the line passes above each data point. R's residuals have the opposite sign."""
    return model.residuals(*_arguments(data, slope, intercept))


def cost(data: Samples, slope: float, intercept: float) -> float:
    """J = sum(residual²) / 2n"""
    return model.cost(*_arguments(data, slope, intercept))


def gradient(data: Samples, slope: float, intercept: float) -> tuple[float, float]:
    """(∂J/∂slope, ∂J/∂intercept)"""
    return model.gradient(*_arguments(data, slope, intercept))


def cost_grid(data: Samples, slopes: ArrayLike, intercepts: ArrayLike) -> Array:
    """J for every pair: one row for each intercept and one column for each slope."""
    across, down = _axis(slopes, "slopes"), _axis(intercepts, "intercepts")
    if len(across) * len(down) > MOST_GRID_POINTS:
        raise ValueError(
            f"A grid of {len(across):,} by {len(down):,} is past the limit of "
            f"{MOST_GRID_POINTS:,} points. Use fewer slopes or intercepts."
        )
    return require_samples(data).bowl.cost(across, down[:, np.newaxis])


def _axis(values: ArrayLike, name: str) -> Array:
    axis = checks.column(values, name)
    if not len(axis) or np.isnan(axis).any():
        raise ValueError(f"{name} must hold at least one number, and no missing values.")
    return axis
