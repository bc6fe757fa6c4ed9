"""A panel is one pair of axes. Marks and labels are what stands on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..basics.checks import Array
from ..basics.notation import with_symbols
from ..maths.model import predict
from .layout import Box
from .ranges import Span
from .style import INK, Pen

Align = Literal["left", "center", "right"]


@dataclass(frozen=True, eq=False)
class Panel:
    name: str
    box: Box
    x_range: Span
    y_range: Span
    x_label: str = ""
    y_label: str = ""
    title: str = ""
    log_x: bool = False
    log_y: bool = False
    x_ticks: dict[float, str] | None = None
    """Positions and their labels. By default matplotlib chooses; {} shows none."""
    y_ticks: dict[float, str] | None = None
    grid: bool = True
    frame: bool = True
    """Without it there are no axes at all."""

    def mark(self, pen: Pen, x: ArrayLike, y: ArrayLike) -> Mark:
        """Points, a line or a shape, as the pen says. NaN starts a new line or shape."""
        # Copies, because the live renderer keeps the path that it has written for a mark.
        return Mark(self, pen, np.array(x, float).ravel(), np.array(y, float).ravel())

    def segments(
        self, pen: Pen, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike
    ) -> Mark:
        """Separate strokes, each from an (x1, y1) to its (x2, y2)."""
        points = np.full((2, np.broadcast(x1, y1, x2, y2).size, 3), np.nan)
        points[0, :, 0], points[0, :, 1], points[1, :, 0], points[1, :, 1] = x1, x2, y1, y2
        return self.mark(pen, *points)

    def rectangles(
        self, pen: Pen, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike
    ) -> Mark:
        """Upright rectangles, each with opposite corners (x1, y1) and (x2, y2)."""
        left, right, low, high, gap = np.broadcast_arrays(
            np.minimum(x1, x2), np.maximum(x1, x2), np.minimum(y1, y2), np.maximum(y1, y2), np.nan
        )
        x, y = [left, right, right, left, left, gap], [low, low, high, high, low, gap]
        return self.mark(pen, np.column_stack(x), np.column_stack(y))

    def line(self, pen: Pen, slope: float, intercept: float) -> Mark:
        """The part of a straight line that lies in the panel, however steep it is."""
        left, right = self.x_range
        if slope:
            enters, leaves = sorted((y - intercept) / slope for y in self.y_range)
            left, right = max(left, enters), min(right, leaves)
        x = np.array([left, right] if left <= right else [])
        return self.mark(pen, x, predict(x, slope, intercept))

    def lines(self, pen: Pen, slopes: Array, intercepts: Array) -> Mark:
        """Many straight lines, each from the left edge to the right."""
        left, right = self.x_range
        starts, ends = slopes * left + intercepts, slopes * right + intercepts
        return self.segments(pen, left, starts, right, ends)

    def label(
        self, text: str, x: float, y: float, colour: str = INK, align: Align = "left"
    ) -> Label:
        """One line of text at a point of the data, centred vertically."""
        across, down = self.to_pixels(np.float64(x), np.float64(y))
        return Label(text, float(across), float(down), colour, align)

    def note(
        self, text: str, across: float, up: float, colour: str = INK, align: Align = "left"
    ) -> Label:
        """One line of text, placed by shares of the panel's width and height."""
        left, top, width, height = self.box
        return Label(text, left + across * width, top + (1 - up) * height, colour, align)

    def to_pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        left, top, width, height = self.box
        across, up = share_of(x, self.x_range, self.log_x), share_of(y, self.y_range, self.log_y)
        return left + width * across, top + height - height * up

    def to_data(self, across: float, down: float) -> tuple[float, float]:
        """The data point under a pixel, or the nearest one that is inside the panel."""
        left, top, width, height = self.box
        return (
            _value((across - left) / width, self.x_range, self.log_x),
            _value(1 - (down - top) / height, self.y_range, self.log_y),
        )

    def nearest(self, xs: Array, ys: Array, x: float, y: float) -> tuple[int, float]:
        """Which of the points looks closest to (x, y), and how many pixels away it is."""
        (across, down), target = self.to_pixels(xs, ys), self.to_pixels(x, y)
        distances = np.hypot(across - target[0], down - target[1])
        return int(distances.argmin()), float(distances.min())

    @property
    def spans(self) -> tuple[Span, Span]:
        return self.x_range, self.y_range

    @property
    def x_per_y(self) -> float:
        """The stretch of x that looks as long as one unit of y."""
        x_per_pixel = (self.x_range[1] - self.x_range[0]) / self.box.width
        return x_per_pixel * self.box.height / (self.y_range[1] - self.y_range[0])


@dataclass(frozen=True, eq=False, slots=True)
class Mark:
    panel: Panel
    pen: Pen
    x: Array
    y: Array


class Label(NamedTuple):
    text: str
    across: float
    down: float
    colour: str = INK
    align: Align = "left"


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A lab draws it only when it is new, so make it once and keep it."""

    description: str
    """What the picture shows, for someone who cannot see it."""
    panels: Sequence[Panel]
    marks: Sequence[Mark | Label] = ()
    legend: Sequence[Pen] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "description", with_symbols(self.description))
        object.__setattr__(self, "marks", checked_marks(self.marks, self.panels))


def checked_marks(marks: object, panels: Sequence[Panel]) -> list[Mark | Label]:
    """A mark, or a list that may hold further lists, as one flat list."""
    if isinstance(marks, Label):
        return [marks]
    if isinstance(marks, Mark):
        if not isinstance(marks.pen, Pen):
            raise ValueError(f'A mark needs a pen, such as draw.Pen("red"), not {marks.pen!r:.40}.')
        if marks.panel not in panels:
            raise ValueError(f"Add the panel {marks.panel.name!r} to the backdrop's panels.")
        return [marks]
    if not isinstance(marks, list | tuple):
        raise ValueError(f"Give marks, such as panel.mark(pen, x, y), not {marks!r:.40}.")
    return [*checked_marks(part, panels) for part in marks]


def share_of(values: ArrayLike, span: Span, log: bool = False) -> Array:
    """Where values lie along an axis, from 0 at its start to 1 at its end."""
    (low, high), given = span, np.asarray(values, float)
    if log:
        low, high, given = math.log(low), math.log(high), np.log(np.maximum(given, 1e-300))
    return np.asarray((given - low) / (high - low))


def _value(share: float, span: Span, log: bool) -> float:
    (low, high), share = span, min(max(share, 0), 1)
    return float(low * (high / low) ** share if log else low + (high - low) * share)
