"""A line among the samples, beside the cost surface with a ball at that line's point."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...basics.checks import Array
from ...basics.results import Line
from ...basics.samples import Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.cost_map import BANDS, traced_contours
from ...drawing.data_plot import roomy_plot, your_line
from ...drawing.layout import HEIGHT, WIDTH, Box, row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Align, Label, Mark, Panel
from ...drawing.ranges import padded
from ...drawing.text import number
from ..surfaces import surface
from ..surfaces.figure import layout
from ..surfaces.grid import square_grid

# The lab lays the live surface over this half of the picture.
SURFACE_BOX = Box(WIDTH / 2 + 30, 20, WIDTH / 2 - 60, HEIGHT - 60)
BALL = style.YOUR_POINT.but(size=20)
EDGE = style.CURVE.but(colour=style.GREY, width=1)


class BallScene:
    """The picture holds a flat drawing of the surface, for the still. plotly draws the live one."""

    description = "Samples and your line, beside a 3D surface of the cost with a ball on it."

    def __init__(self, data: Samples) -> None:
        self.space = space = LineSpace(data)
        self.grid = grid = square_grid(space, surface.SIZE)
        self.plot = roomy_plot(data, row(None, None)[0], "")
        self._top = float(grid.costs.max())
        across, up = self._project(*np.meshgrid(grid.slopes, grid.intercepts), grid.costs)
        floor = self._project(*np.meshgrid(space.span, space.span), 0)
        ranges = padded(across, 0.02), padded(np.append(up, floor[1]), 0.02)
        self.sketch = Panel("surface", SURFACE_BOX, *ranges, x_ticks={}, y_ticks={}, frame=False)
        least = float(grid.costs.min())
        levels = least + (self._top - least) * (np.arange(1, BANDS) / BANDS) ** 3
        self.backdrop = Backdrop(
            self.description,
            [self.plot.panel, self.sketch],
            [
                *self.plot.samples(),
                *traced_contours(self.sketch, across, up, grid.costs, levels),
                *self._axes(),
            ],
        )

    def picture(self, point: Line) -> Picture:
        space, cost = self.space, self.space.cost(*point)
        line = space.line(*point)
        marks = [
            self.plot.residuals(*line),
            *your_line(self.plot, line),
            self.sketch.mark(BALL, *self._project(*point, cost)),
        ]
        caption = (
            f"The ball is your line, {space.equation(*point)}. Its height is the cost, "
            f"J = {number(cost)}.\nThe bottom of the bowl is at J = "
            f"{number(space.data.bowl.least_cost)}. Drag the surface to turn it.{space.note}"
        )
        return Picture(self.backdrop, marks, caption)

    def ball_trace(self, point: Line) -> dict[str, Any]:
        trace = surface.marker_trace(self.grid, style.YOUR_POINT, np.array([point]))
        return trace | {axis: trace[axis].tolist() for axis in "xyz"}

    def figure_parts(self, point: Line) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """The traces and layout of the live surface. The ball is the last trace."""
        margin = dict.fromkeys("lrtb", 0)
        scene = surface.scene(self.grid, distance=1.08)
        return (
            [surface.bowl_trace(self.grid), self.ball_trace(point)],
            layout(self.description, scene=scene, margin=margin, showlegend=False, uirevision=1),
        )

    def _project(
        self, slope: ArrayLike, intercept: ArrayLike, cost: ArrayLike
    ) -> tuple[Array, Array]:
        """Where a point appears from the live surface's first viewpoint, without perspective."""
        width = 2 * self.space.span[1]
        x, y, z = (
            np.asarray(value) * length / size
            for value, length, size in zip(
                (slope, intercept, cost),
                surface.PROPORTIONS,
                (width, width, self._top),
                strict=True,
            )
        )
        eye_x, eye_y, eye_z = surface.EYE
        turn, tilt = math.atan2(eye_y, eye_x), math.atan2(eye_z, math.hypot(eye_x, eye_y))
        nearness = x * math.cos(turn) + y * math.sin(turn)
        return (
            y * math.cos(turn) - x * math.sin(turn),
            z * math.cos(tilt) - nearness * math.sin(tilt),
        )

    def _axes(self) -> list[Mark | Label]:
        space, (low, high) = self.space, self.space.span
        slopes, intercepts = [low, low, high, high], [low, low, low, high]
        edges = self.sketch.mark(EDGE, *self._project(slopes, intercepts, [self._top, 0, 0, 0]))
        names: list[tuple[str, tuple[float, float, float], Align]] = [
            (style.COST, (low, 0.9 * low, self._top), "left"),
            (space.slope_name, (0.8 * high, 1.15 * low, 0), "right"),
            (space.intercept_name, (1.25 * high, 0.3 * low, 0), "left"),
        ]
        marks: list[Mark | Label] = [edges]
        for name, place, align in names:
            across, up = self._project(*place)
            marks.append(self.sketch.label(name, float(across), float(up), align=align))
        return marks
