"""The cost of every line on a grid, as colour."""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.colors import LinearSegmentedColormap
lazy from matplotlib.figure import Figure

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from .plotly_figure import SHADES, CostFigure, hover, layout
from .plotly_grid import Grid, chosen_grid, square_grid

SIZE = 100
# A perfect fit has J = 0, which has no logarithm. Costs further down than this share one colour.
MOST_DECADES = 6


def heatmap(
    data: Samples,
    log: bool = False,
    *,
    slopes: ArrayLike | None = None,
    intercepts: ArrayLike | None = None,
) -> CostFigure:
    """A plotly map of J. Hover to read a cell; buttons switch between linear and log colour."""
    if not isinstance(log, bool | np.bool_):
        raise ValueError("log must be True or False. Give a grid as slopes=… and intercepts=….")
    grid = chosen_grid(square_grid(draw.LineSpace(data), SIZE), slopes, intercepts)
    costs = grid.costs
    linear = _cells(grid, z=costs, hovertemplate=hover(grid), visible=not log)
    logarithmic = _cells(grid, **_in_decades(costs), visible=bool(log))
    logarithmic["hovertemplate"] = hover(grid, "customdata")
    return CostFigure(
        [linear, logarithmic],
        layout(
            grid,
            f"A heatmap of the cost J for {grid.summary}",
            margin={"l": 150, "r": 150, "t": 100, "b": 65},
            xaxis=_axis(grid.slope_name),
            yaxis=_axis(grid.intercept_name),
            updatemenus=[_colour_buttons(bool(log))],
        ),
    ).with_still(partial(_paint, grid, logarithmic if log else linear))


def _paint(grid: Grid, cells: dict[str, Any]) -> Figure:
    names = grid.slope_name, grid.intercept_name, grid.title
    panel = draw.Panel("map", draw.Box(135, 56, 690, 308), *grid.spans, *names, grid=False)
    figure = draw.Picture(draw.Backdrop("", [panel])).figure()
    axes, shades = figure.axes[0], LinearSegmentedColormap.from_list("cost", SHADES)
    mesh = axes.pcolormesh(cells["x"], cells["y"], cells["z"], cmap=shades, rasterized=True)
    bar = figure.colorbar(mesh, cax=axes.inset_axes((1.025, 0, 0.03, 1)))
    if ticks := cells["colorbar"].get("tickvals"):
        bar.set_ticks(ticks, labels=cells["colorbar"]["ticktext"])
    bar.set_label(draw.COST, size=draw.TEXT_SIZE, color=draw.INK)
    bar.ax.tick_params(labelsize=draw.TICK_SIZE, colors=draw.INK)
    return figure


def _cells(grid: Grid, ticks: dict[float, str] | None = None, **parts: Any) -> dict[str, Any]:
    bar: dict[str, Any] = {"title": {"text": draw.COST}, "exponentformat": "e"}
    if ticks:
        bar |= {"tickvals": list(ticks), "ticktext": list(ticks.values())}
    return {
        "type": "heatmap",
        "x": grid.slopes,
        "y": grid.intercepts,
        "colorscale": SHADES,
        "colorbar": bar | {"outlinewidth": 0, "thickness": 22},
        **parts,
    }


def _in_decades(costs: Array) -> dict[str, Any]:
    """Colour by log₁₀ J, while the colour bar and the hover still speak of J."""
    decades = np.log10(np.maximum(costs, (costs.max() or 1) / 10**MOST_DECADES))
    low, high = float(decades.min()), float(decades.max())
    marked = [*range(math.ceil(low), math.floor(high) + 1)]
    ticks = {float(power): draw.number(10.0**power, 1) for power in marked}
    if len(ticks) < 2:
        ticks = {power: draw.number(10**power) for power in (low, high)}
    return {"z": decades, "customdata": costs, "ticks": ticks}


def _axis(name: str) -> dict[str, Any]:
    return {
        "title": {"text": name},
        "automargin": True,
        "exponentformat": "e",
        "ticks": "outside",
        "showgrid": False,
        "zeroline": False,
        "showline": True,
        "mirror": True,
        "linecolor": draw.GREY,
    }


def _colour_buttons(log: bool) -> dict[str, Any]:
    return {
        "type": "buttons",
        "active": int(log),
        "direction": "right",
        "x": 0.5,
        "xanchor": "center",
        "y": 1.02,
        "yanchor": "bottom",
        "buttons": [
            {"label": label, "method": "restyle", "args": [{"visible": [not is_log, is_log]}]}
            for label, is_log in [("linear colour", False), ("log colour", True)]
        ],
    }
