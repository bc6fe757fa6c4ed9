"""What the heatmap and the surface share: the course's look in plotly, showing, and saving."""

import html
import io
import json
from base64 import b64encode
from collections.abc import Callable
from os import PathLike
from typing import Any, Self

import plotly.graph_objects as go
import plotly.io
lazy from matplotlib.figure import Figure

from .. import drawing as draw
from ..drawing.files import STILL_KINDS, checked_path, write
from ..drawing.page import start_script
from ..drawing.picture import words_as_html
from .plotly_grid import Grid

MIME_TYPE = "application/vnd.plotly.v1+json"
# With its cell and its description, a figure fills a 1366×768 screen.
WIDTH, HEIGHT = 960, 520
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


def layout(grid: Grid, description: str, **parts: Any) -> dict[str, Any]:
    # plotly would read tags in a column's name as markup, and dollar signs as a formula.
    title = html.escape(grid.title, quote=False).replace("$", "&#36;").replace("\n", "<br>")
    return {
        "template": "none",
        "meta": {"description": description},
        "title": {"text": title, "font": {"size": TEXT_SIZE}, "y": 0.96, "yanchor": "top"},
        "height": HEIGHT,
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


def hover(grid: Grid, cost: str = "z") -> str:
    return (
        f"{grid.slope_name} = %{{x:.4~g}}<br>{grid.intercept_name} = %{{y:.4~g}}<br>"
        f"{draw.COST} = %{{{cost}:.4~g}}<extra></extra>"
    )


class CostFigure(go.Figure):  # type: ignore[misc]
    """A plotly figure like any other, which also has a still picture painted by matplotlib."""

    _painter: Callable[[], Figure] | None = None
    _painted_json = ""

    def with_still(self, painter: Callable[[], Figure]) -> Self:
        """`painter` paints the figure as it is now. After any change, its still would be wrong."""
        self._painter, self._painted_json = painter, self.to_json()
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Save as .html, which stays interactive and works offline, or as .png, .svg or .pdf."""
        file = checked_path(path, (".html", *STILL_KINDS))
        kind = file.suffix[1:].lower()
        if kind == "html":
            write(file, self.to_html(config=CONFIG).encode())
        elif still := self._still(kind, density=2):
            write(file, still)
        else:
            raise ValueError(
                f"This figure has been changed or copied, so .save cannot paint it as .{kind}. "
                "Save it as .html, or show it and press the camera button above it."
            )

    def show(self, *renderer: Any, **options: Any) -> None:
        if renderer or options or plotly.io.renderers.default != "plotly_mimetype":
            super().show(*renderer, **{"config": CONFIG, **options})
        else:
            self._ipython_display_()

    def _still(self, kind: str, density: int) -> bytes | None:
        if not self._painter or self.to_json() != self._painted_json:
            return None
        figure, zoom = self._painter(), TEXT_SIZE / draw.TEXT_SIZE
        figure.set_size_inches(WIDTH / zoom / 72, HEIGHT / zoom / 72)
        figure.savefig(file := io.BytesIO(), format=kind, dpi=72 * zoom * density)
        return file.getvalue()

    def _repr_mimebundle_(self, *_args: Any, **_options: Any) -> dict[str, Any]:
        meta = self.layout.meta
        description = meta.get("description") if isinstance(meta, dict) else None
        bundle = {
            MIME_TYPE: json.loads(self.to_json()) | {"config": CONFIG},
            "text/plain": description or "A figure of the cost.",
        }
        # plotly's extension shows this pixel for pixel, and draws nothing until it is woken.
        if still := self._still("png", density=1):
            bundle["image/png"] = b64encode(still).decode("ascii")
        return bundle

    def _ipython_display_(self) -> None:
        start_script()
        start_script("figures/plotly_figure.js")
        bundle = self._repr_mimebundle_()
        words = bundle["text/plain"]
        draw.publish(bundle, {"image/png": {"width": WIDTH, "alt": words}})
        # These words are the text alternative. Their class also tells the script of the figure.
        markup = words_as_html(words, "lt-plotly")
        draw.publish({"text/html": markup, "text/plain": words})
