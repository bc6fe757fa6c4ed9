"""The panel on which every point is a line, shaded by its cost."""

from functools import cache

import numpy as np

from ..maths.bowl import Bowl
from . import style
from .colours import cost_shades
from .drawing.layout import Box
from .drawing.panel import Mark, Panel
from .drawing.pen import Pen
from .line_space import LineSpace
from .ranges import Span

BANDS = 9


def map_panel(
    space: LineSpace,
    box: Box,
    title: str = "",
    slopes: Span | None = None,
    intercepts: Span | None = None,
) -> Panel:
    """In a square box the default ranges give equal scales, so right angles look right."""
    ranges = slopes or space.span, intercepts or space.span
    return Panel("map", box, *ranges, space.slope_name, space.intercept_name, title, grid=False)


def highest_excess(panel: Panel, bowl: Bowl) -> float:
    """J − J_min at the highest corner of the map."""
    return max(bowl.excess(slope, height) for slope in panel.x_range for height in panel.y_range)


def contours(panel: Panel, bowl: Bowl, top: float | None = None) -> list[Mark]:
    """Exact ellipses, which crowd towards the bottom so that the valley shows.

    Give the same `top` for every frame of a bowl that moves, and each shade keeps its height.
    """
    excesses = (top or highest_excess(panel, bowl)) * (np.arange(BANDS - 1, 0, -1) / BANDS) ** 3.5
    rim, *bands = _band_pens()
    (left, right), (low, high) = panel.x_range, panel.y_range
    rings = [panel.mark(pen, *bowl.contour(up)) for pen, up in zip(bands, excesses, strict=True)]
    return [panel.rectangles(rim, left, low, right, high), *rings]


@cache
def _band_pens() -> list[Pen]:
    return [Pen(style.CONTOUR_COLOUR, width=0.8, fill=shade) for shade in cost_shades(BANDS)[::-1]]
