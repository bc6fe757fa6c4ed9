"""The panel on which every point is a line, shaded by its cost."""

from functools import cache
from typing import Any

import contourpy
import numpy as np

from ..basics.checks import Array
from ..maths.bowl import Bowl
from ..maths.model import Pair
from . import style
from .layout import Box
from .line_space import LineSpace
from .panel import Mark, Panel
from .ranges import Span
from .style import Pen, cost_shades

BANDS = 9
CONTOUR = Pen(style.CONTOUR_COLOUR, width=0.8)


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
    ovals = [panel.mark(pen, *bowl.contour(up)) for pen, up in zip(bands, excesses, strict=True)]
    return [panel.rectangles(rim, left, low, right, high), *ovals]


def traced_contours(panel: Panel, x: Array, y: Array, costs: Array, levels: Array) -> list[Mark]:
    """Of any grid of costs, with one row for each y, or of costs at the points of `rings`."""
    tracer: Any = contourpy.contour_generator(
        x, y, costs, fill_type="ChunkCombinedOffset", line_type="ChunkCombinedNan"
    )
    bands, marks = tracer.multi_filled([-np.inf, *levels, np.inf]), []
    for shade, ((points,), (starts,)) in zip(cost_shades(len(bands)), bands, strict=True):
        if points is not None:
            outlines = np.insert(points, starts[1:].tolist(), np.nan, axis=0)
            marks.append(panel.mark(CONTOUR.but(width=0, fill=shade), *outlines.T))
    lines = [points for ((points,),) in tracer.multi_lines(levels) if points is not None]
    return marks + [panel.mark(CONTOUR, *points.T) for points in lines]


def rings(
    bowl: Bowl, spans: tuple[Span, Span], centre: Pair, count: int, crowding: float = 1.4
) -> tuple[Array, Array]:
    """Slopes and intercepts, with a row for each ring about the centre, which fill the spans.

    Each ring has the shape of the bowl's contours until it meets an edge. With more `crowding`,
    more of them lie near the centre.
    """
    (low, high), best = np.transpose(spans), np.array(bowl.best)
    middle = np.clip(centre, low + (high - low) / 1000, high - (high - low) / 1000)
    corners = np.array([high, (low[0], high[1]), low, (high[0], low[1])]) - middle
    around = np.transpose(bowl.contour(1, 5 * count + 2))[:-1] - best
    # Spokes aim at even steps round a contour and along the edges. Either set alone leaves gaps.
    to_edges = np.linspace(corners, np.roll(corners, 1, axis=0), 3 * count // 4, endpoint=False)
    spokes = np.concatenate([around, to_edges.reshape(-1, 2)])
    spokes = spokes[np.arctan2(spokes[:, 1], spokes[:, 0]).argsort()][[*range(len(spokes)), 0]]
    spokes /= np.sqrt(bowl.excess(*(best + spokes).T))[:, np.newaxis]
    with np.errstate(divide="ignore"):
        to_edge = abs(np.where(spokes > 0, high - middle, low - middle) / spokes).min(axis=1)
    radii = to_edge.max() * np.linspace(0, 1, count + 1)[:, np.newaxis] ** crowding
    points = middle + np.minimum(radii, to_edge)[..., np.newaxis] * spokes
    return points[..., 0], points[..., 1]


@cache
def _band_pens() -> list[Pen]:
    return [CONTOUR.but(fill=shade) for shade in cost_shades(BANDS)[::-1]]
