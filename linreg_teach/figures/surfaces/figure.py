"""The course's look in plotly, and a figure that displays without plotly's 5 MB script."""

import html
import json
from typing import Any

import plotly.graph_objects as go

from ... import drawing as draw
from .grid import Grid
from .upkeep import start_upkeep

MIME_TYPE = "application/vnd.plotly.v1+json"
# With its cell, a figure fills a 1366×768 screen.
HEIGHT = 540
TEXT_SIZE = 20

# The maps' pale shades, then two deeper ones: no pens need to show on this rim.
SHADES = (*draw.COST_COLOURS, "#7188C2", "#43559A")

# Not "responsive": JupyterLab fits the width itself, and that option lets the height fall to 0.
CONFIG = {
    "displaylogo": False,
    "modeBarButtonsToRemove": ["autoScale2d", "orbitRotation", "resetCameraDefault3d"],
    "scrollZoom": False,  # the wheel must go on scrolling the lesson
    "showSendToCloud": False,
}


def as_text(name: str) -> str:
    """plotly would read tags in a column's name as markup, and dollar signs as a formula."""
    return html.escape(draw.short_name(name), quote=False).replace("$", "&#36;")


def layout(description: str, **parts: Any) -> dict[str, Any]:
    return {
        "template": "none",
        "meta": {"description": description},
        "paper_bgcolor": draw.PAPER,
        "plot_bgcolor": draw.PAPER,
        "font": {
            "family": "DejaVu Sans, Verdana, sans-serif",
            "size": TEXT_SIZE,
            "color": draw.INK,
        },
        "hoverlabel": {"bgcolor": draw.PAPER, "font": {"size": TEXT_SIZE}},
        **parts,
    }


def title(grid: Grid) -> dict[str, Any]:
    text, data = "The cost of each line", grid.data
    # Beginners would take a plain x and y for the names of the map's own axes.
    if (data.x_name, data.y_name) != ("x", "y"):
        text += f" for {as_text(data.y_name)} against {as_text(data.x_name)}"
    if grid.slope_name != draw.SLOPE:
        text += "<br>(std): in standardised units"
    return {"text": text, "font": {"size": TEXT_SIZE}, "y": 0.96, "yanchor": "top"}


def hover(grid: Grid, cost: str = "z") -> str:
    return (
        f"{grid.slope_name} = %{{x:.4~g}}<br>{grid.intercept_name} = %{{y:.4~g}}<br>"
        f"{draw.COST} = %{{{cost}:.4~g}}<extra></extra>"
    )


class CostFigure(go.Figure):  # type: ignore[misc]
    """A plotly figure like any other. JupyterLab draws it with plotly's own extension."""

    def _repr_mimebundle_(self, *_args: Any, **_options: Any) -> dict[str, Any]:
        meta = self.layout.meta
        description = meta.get("description") if isinstance(meta, dict) else None
        return {
            MIME_TYPE: json.loads(self.to_json()) | {"config": CONFIG},
            "text/plain": description or "A figure of the cost.",
        }

    def _ipython_display_(self) -> None:
        start_upkeep()
        draw.publish(self._repr_mimebundle_())
