"""The cost as a surface to turn, with an optimiser's path lying on it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ... import drawing as draw
from ...basics.checks import Array
from ...basics.results import Run
from ...basics.samples import Samples
from ...basics.wording import counted
from ...maths.units import Units
from . import trail
from .figure import HEIGHT, SHADES, CostFigure, hover, layout, title
from .grid import Grid, chosen_grid, square_grid

# Smooth enough, since plotly interpolates, and odd, so that round values lie on the grid.
SIZE = 61
# From nearly along the valley, where both of its walls show.
EYE = (1.6, -1.0, 0.95)
PROPORTIONS = (1.15, 1.15, 0.7)
# What lies exactly on a surface is half buried in it, unless both are a little see-through.
ON_TOP = 0.99


def surface(
    data: Samples,
    path: Run | None = None,
    *,
    slopes: ArrayLike | None = None,
    intercepts: ArrayLike | None = None,
) -> CostFigure:
    """A plotly surface of J. Drag to turn it. `path` is a run, whose steps are drawn on it."""
    space = draw.LineSpace(data)
    if path is None:
        grid = chosen_grid(square_grid(space, SIZE), slopes, intercepts)
        traces, story = [], ""
    elif isinstance(path, Run):
        span = trail.span_for(_points(path, space.units), space.span, path.status == "diverged")
        grid = chosen_grid(square_grid(space, SIZE, span), slopes, intercepts)
        traces, story = _path_traces(grid, path), f" A path lies on it. {path.message}"
    else:
        raise ValueError("path must be a run, such as lt.gradient_descent(data) returns.")
    return CostFigure(
        [bowl_trace(grid), *traces, *_bottom_trace(grid)],
        layout(
            f"A 3D surface of the cost J for {grid.summary}{story}",
            title=title(grid),
            height=HEIGHT,
            margin={"l": 0, "r": 0, "t": 40, "b": 0},
            scene=scene(grid),
            showlegend=True,
            legend={"x": 0.99, "xanchor": "right", "y": 0.9, "itemsizing": "constant"},
        ),
    )


def bowl_trace(grid: Grid) -> dict[str, Any]:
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


def scene(grid: Grid, distance: float = 1) -> dict[str, Any]:
    """The axes and the camera, which stands `distance` times as far off as usual."""
    eye = {axis: distance * place for axis, place in zip("xyz", EYE, strict=True)}
    slopes, intercepts = grid.spans
    top = float(grid.costs.max())
    heights = draw.round_steps((0, top), 6)[
        1:
    ].tolist()  # a 0 would collide with the slope's labels
    ticks = {"tickvals": heights, "ticktext": [draw.number(height, 2) for height in heights]}
    return {
        "xaxis": _axis(grid.slope_name, *slopes),
        "yaxis": _axis(grid.intercept_name, *intercepts),
        "zaxis": _axis(draw.COST, 0, top) | ticks,
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", PROPORTIONS, strict=True)),
        "camera": {"eye": eye, "center": {"z": -0.22}},
        "dragmode": "turntable",
    }


def marker_trace(
    grid: Grid, pen: draw.Pen, points: Array, symbol: str = "circle"
) -> dict[str, Any]:
    """Markers on the surface, at rows of (slope, intercept)."""
    return _on_surface(grid, points) | {
        "mode": "markers",
        "name": pen.label,
        "marker": {"color": pen.fill, "size": pen.size * 0.6, "symbol": symbol},
        "hovertemplate": hover(grid),
    }


def _on_surface(grid: Grid, points: Array) -> dict[str, Any]:
    slopes, intercepts = points.T
    costs = grid.cost(slopes, intercepts)
    return {"type": "scatter3d", "x": slopes, "y": intercepts, "z": costs, "opacity": ON_TOP}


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


def _bottom_trace(grid: Grid) -> list[dict[str, Any]]:
    best = np.array([grid.units.bowl(grid.data.bowl).best])
    if not draw.inside(grid.spans, best)[0]:
        return []
    return [marker_trace(grid, draw.BEST_POINT.but(size=11), best, "diamond")]


def _points(run: Run, units: Units) -> Array:
    return np.column_stack(units.from_data(run.path[:, 0], run.path[:, 1]))


def _path_traces(grid: Grid, run: Run) -> list[dict[str, Any]]:
    points = _points(run, grid.units)
    name = f"path of {counted(run.steps, 'step')}"
    if run.status == "diverged":
        name = "diverging path"
        # Later leaps cross the whole grid, and would only scribble over the first ones.
        within = draw.inside(grid.spans, points)
        for last in np.flatnonzero(within[:-1] & ~within[1:])[:1]:
            points, name = points[: last + 2], f"leaves at step {last + 1:,}"
    numbers = draw.spaced_steps(len(points) - 1)
    line = _on_surface(grid, trail.draped(grid, points[numbers])) | {
        "mode": "lines",
        "name": name,
        "line": {"color": draw.DESCENT.colour, "width": 6},
        "hoverinfo": "skip",
    }
    numbers = numbers[draw.inside(grid.spans, points[numbers])]
    steps = marker_trace(grid, draw.YOUR_POINT.but(label="steps", size=6), points[numbers])
    steps |= {"customdata": numbers, "hovertemplate": "step %{customdata}<br>" + hover(grid)}
    start = points[:1][draw.inside(grid.spans, points[:1])]
    first = marker_trace(grid, draw.YOUR_POINT.but(label="start", fill=draw.INK, size=10), start)
    return [line, steps | {"showlegend": False}, first]
