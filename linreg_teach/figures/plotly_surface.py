"""The cost as a surface to turn, with an optimiser's path lying on it."""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.figure import Figure

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.results import Run
from ..basics.samples import Samples
from ..basics.wording import counted
from ..maths.units import Units
from .plotly_figure import SHADES, CostFigure, hover, layout
from .plotly_grid import Grid, chosen_grid, square_grid
from .runs import read_path

# Smooth enough, since plotly interpolates, and odd, so that round values lie on the grid.
SIZE = 61
# From nearly along the valley, where both of its walls show.
EYE = (1.6, -1.0, 0.95)
PROPORTIONS = (1.15, 1.15, 0.7)
# plotly half hides a path that lies exactly on a surface, unless both have an opacity below 1.
ON_TOP = 0.99
# How many times its usual width a surface grows to follow a path that runs away.
MOST_GROWTH = 2
PIECES_ACROSS = 50

STEPS = draw.YOUR_POINT.but(label="", size=6, width=0)
START = draw.YOUR_POINT.but(label="start", fill=draw.INK, size=11)
BOTTOM = draw.BEST_POINT.but(marker="D", size=11)


class Overlay(NamedTuple):
    """A line or markers that lie on the surface, at rows of (slope, intercept)."""

    pen: draw.Pen
    points: Array
    step_numbers: ArrayLike | None = None


def surface(
    data: Samples,
    path: Run | ArrayLike | None = None,
    *,
    slopes: ArrayLike | None = None,
    intercepts: ArrayLike | None = None,
) -> CostFigure:
    """A plotly surface of J. Drag to turn it. `path` is a run, or (slope, intercept) pairs."""
    space = draw.LineSpace(data)
    if path is None:
        grid = chosen_grid(square_grid(space, SIZE), slopes, intercepts)
        overlays, story = [], ""
    else:
        points, runs_away = read_path(data, path)
        usual = square_grid(
            space, SIZE, _span_for(_in_units(space.units, points), space.span, runs_away)
        )
        grid = chosen_grid(usual, slopes, intercepts)
        overlays = _path_overlays(grid, _in_units(grid.units, points), runs_away)
        story = f" A path lies on it. {path.message if isinstance(path, Run) else ''}".rstrip()
    best = np.array([grid.units.bowl(data.bowl).best])
    if draw.inside(grid.spans, best)[0]:
        overlays.append(Overlay(BOTTOM, best))
    return CostFigure(
        [_bowl_trace(grid), *(_overlay_trace(grid, overlay) for overlay in overlays)],
        layout(
            grid,
            f"A 3D surface of the cost J for {grid.summary}{story}",
            margin={"l": 0, "r": 0, "t": 40, "b": 0},
            scene=_scene(grid),
            showlegend=True,
            legend={"x": 0.99, "xanchor": "right", "y": 0.9, "itemsizing": "constant"},
        ),
    ).with_still(partial(_paint, grid, overlays))


def _bowl_trace(grid: Grid) -> dict[str, Any]:
    costs = grid.costs
    low, rise = float(costs.min()), float(np.ptp(costs))
    # The shades crowd towards the bottom, as on the maps, so that the valley shows.
    stops = np.linspace(0, 1, len(SHADES)) ** 3
    rings = {"start": low + rise / 200, "end": low + rise, "size": rise / 12}
    return {
        "type": "surface",
        "x": grid.slopes,
        "y": grid.intercepts,
        "z": costs,
        "colorscale": [*zip(stops.tolist(), SHADES, strict=True)],
        "showscale": False,
        "opacity": 0.9,
        "lighting": {"ambient": 0.85, "diffuse": 0.25, "specular": 0, "fresnel": 0},
        "contours": {
            "x": {"highlight": False},
            "y": {"highlight": False},
            "z": {"show": True, "color": draw.CONTOUR_COLOUR, "highlight": False, **rings},
        },
        "hovertemplate": hover(grid),
    }


def _scene(grid: Grid) -> dict[str, Any]:
    slopes, intercepts = grid.spans
    top = float(grid.costs.max())
    # A 0 would collide with the slope's labels.
    heights = draw.round_steps((0, top), 6)[1:].tolist()
    ticks = {"tickvals": heights, "ticktext": [draw.number(height, 2) for height in heights]}
    return {
        "xaxis": _axis(grid.slope_name, *slopes),
        "yaxis": _axis(grid.intercept_name, *intercepts),
        "zaxis": _axis(draw.COST, 0, top) | ticks,
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", PROPORTIONS, strict=True)),
        "camera": {"eye": dict(zip("xyz", EYE, strict=True)), "center": {"z": -0.22}},
        "dragmode": "turntable",
    }


def _axis(name: str, low: float, high: float) -> dict[str, Any]:
    # plotly cuts off a marker that stands on the very edge.
    margin = (high - low) / 50
    return {
        "title": {"text": name, "font": {"size": draw.TITLE_SIZE}},
        "range": [low - margin, high + margin],
        "nticks": 6,
        "exponentformat": "e",
        "tickfont": {"size": draw.TICK_SIZE - 1},
        "showbackground": True,
        "backgroundcolor": "#F3F5F7",
        "gridcolor": "#D3D8DE",
        "zeroline": False,
        "showspikes": False,
    }


def _overlay_trace(grid: Grid, overlay: Overlay) -> dict[str, Any]:
    pen, (slopes, intercepts) = overlay.pen, overlay.points.T
    trace = {"type": "scatter3d", "x": slopes, "y": intercepts, "z": grid.cost(slopes, intercepts)}
    trace |= {"opacity": ON_TOP, "name": pen.label, "showlegend": bool(pen.label)}
    if not pen.marker:
        line = {"color": pen.colour, "width": 6}
        return trace | {"mode": "lines", "line": line, "hoverinfo": "skip"}
    symbol = "diamond" if pen.marker == "D" else "circle"
    step = "" if overlay.step_numbers is None else "step %{customdata}<br>"
    return trace | {
        "mode": "markers",
        "marker": {"color": pen.fill, "size": pen.size * 0.6, "symbol": symbol},
        "customdata": overlay.step_numbers,
        "hovertemplate": step + hover(grid),
    }


def _paint(grid: Grid, overlays: list[Overlay]) -> Figure:
    """The surface from plotly's first viewpoint, without perspective."""
    costs, (x, y, z) = grid.costs, EYE
    # The surface has the whole picture to itself, so a narrow x range draws it wider.
    panel = replace(draw.panel_3d(draw.Box(0, 52, 960, 368)), x_range=(-1.2, 1.2))
    turn, tilt = math.degrees(math.atan2(y, x)), math.degrees(math.atan2(z, math.hypot(x, y)))
    view = draw.Projection(panel, (*grid.spans, (0, costs.max())), turn, tilt)
    across, up = view.place(grid.slopes, grid.intercepts[:, np.newaxis], costs)
    levels = costs.min() + np.ptp(costs) * np.linspace(0, 1, 11)[1:-1] ** 3
    marks = [
        panel.note(grid.title.replace("\n", ". "), 0.5, 1.02, align="center"),
        *view.axes([grid.slope_name, grid.intercept_name, draw.COST]),
        *draw.traced_contours(panel, across, up, costs, levels),
        *(view.mark(pen, at[:, 0], at[:, 1], grid.cost(*at.T)) for pen, at, _ in overlays),
    ]
    legend = [overlay.pen for overlay in overlays if overlay.pen.label]
    return draw.Picture(draw.Backdrop("", [panel], marks, legend)).figure()


def _in_units(units: Units, points: Array) -> Array:
    return np.column_stack(units.from_data(*points.T))


def _path_overlays(grid: Grid, points: Array, runs_away: bool) -> list[Overlay]:
    name = f"path of {counted(len(points) - 1, 'step')}"
    within = draw.inside(grid.spans, points)
    if runs_away:
        # Later leaps cross the whole grid, and would only scribble over the first ones.
        for last in np.flatnonzero(within[:-1] & ~within[1:])[:1]:
            points, name = points[: last + 2], f"leaves at step {last + 1:,}"
    numbers = draw.spaced_steps(len(points) - 1)
    shown = numbers[within[numbers]]
    return [
        Overlay(draw.DESCENT.but(label=name), _draped(grid, points[numbers])),
        Overlay(STEPS, points[shown], shown),
        Overlay(START, points[:1][within[:1]]),
    ]


def _span_for(path: Array, usual: draw.Span, runs_away: bool) -> draw.Span:
    """The usual span, widened to hold the whole path, or the start of one that runs away."""
    low, high = min(usual[0], 1.05 * path.min()), max(usual[1], 1.05 * path.max())
    if runs_away:
        reach = MOST_GROWTH * max(*map(abs, usual), np.abs(path[0]).max())
        return max(low, -reach), min(high, reach)
    return low, high


def _draped(grid: Grid, path: Array) -> Array:
    """The path in pieces short enough to follow the surface, where a whole step would bridge it.

    A row of NaN stands wherever the path is off the grid.
    """
    low, high = np.transpose(grid.spans)
    gap = np.full((1, 2), np.nan)
    parts = [np.empty((0, 2))]
    for start, end in pairwise(path):
        enters, leaves = _stretch_within(start, end, low, high)
        if enters < leaves:
            length = (leaves - enters) * np.abs((end - start) / (high - low)).max()
            shares = np.linspace(enters, leaves, 1 + math.ceil(PIECES_ACROSS * length))
            parts.append(start + np.outer(shares, end - start))
        if enters >= leaves or leaves < 1:
            parts.append(gap)
    return np.concatenate(parts)


def _stretch_within(start: Array, end: Array, low: Array, high: Array) -> tuple[float, float]:
    """The shares of a step at which it enters and leaves the rectangle from `low` to `high`."""
    with np.errstate(all="ignore"):
        crossings = np.sort((np.array([low, high]) - start) / (end - start), axis=0)
    return np.nanmax([0, *crossings[0]]), np.nanmin([1, *crossings[1]])
