"""Axis ranges and slider steps that suit the data."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..basics.checks import Array
from ..maths.units import round_up
from .text import number

Span = tuple[float, float]

FINE_STEPS = 400


def padded(values: ArrayLike, share: float = 0.1) -> Span:
    """The range of the values with a margin on each side. It is never empty."""
    given = np.asarray(values, float)
    low, high = float(np.nanmin(given)), float(np.nanmax(given))
    size = max(abs(low), abs(high))
    # matplotlib cannot place ticks in a range narrower than about 1e-13 of its values.
    margin = max(share * (high - low), 1e-12 * size) if high > low else size / 2 or 1
    return low - margin, high + margin


def round_step(span: Span, most: int = FINE_STEPS) -> float:
    return round_up((span[1] - span[0]) / most)


def round_steps(span: Span, most: int = FINE_STEPS) -> Array:
    """Round, evenly spaced values across the span, at most `most` steps from end to end."""
    step = round_step(span, most)
    first, last = math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9)
    return np.array([float(f"{k * step:.15g}") for k in range(first, last + 1)])


def snapped(span: Span, value: float) -> float:
    """The nearest round value within the span."""
    step = round_step(span)
    return min(max(float(f"{round(value / step) * step:.15g}"), span[0]), span[1])


def inside(spans: tuple[Span, Span], points: Array) -> np.typing.NDArray[np.bool_]:
    """For each row (x, y), whether it lies within the first span across and the second up."""
    low, high = np.transpose(spans)
    return np.asarray(np.all((low <= points) & (points <= high), axis=1))


def log_ticks(low: float, high: float, most: int) -> dict[float, str]:
    """Round values for a logarithmic axis, even where it spans less than a power of ten."""
    first, last = math.ceil(math.log10(low)), math.floor(math.log10(high))
    if last > first:
        stride = math.ceil((last - first + 1) / most)
        values = [10.0**power for power in range(first, last + 1) if power % stride == 0]
    else:
        values = [round_up(value) for value in np.geomspace(low, high, 8)]
    # 0.0001 is so wide that it would touch the axis's name.
    return {value: number(value, 1, least_power=-3) for value in values if value <= high}
