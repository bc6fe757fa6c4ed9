"""The widget that shows a lab's picture and reports clicks and drags."""

from collections.abc import Collection
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from traitlets import Any as AnyTrait

from ...drawing import Backdrop
from ...drawing.layout import HEIGHT, WIDTH
from ...drawing.svg_axes import backdrop_layers
from ...drawing.svg_marks import UNITS_PER_PIXEL


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


class View(AnyWidget):  # type: ignore[misc]
    _esm = "".join(map(_asset, ["slow_start.js", "keys.js", "drawing.js", "view.js"]))
    _css = _asset("view.css")
    # Plain traits: the browser never writes them, and a frame should not pay for validation.
    stage = AnyTrait().tag(sync=True)
    frame = AnyTrait().tag(sync=True)


def stage_of(backdrop: Backdrop, draggable: Collection[str]) -> dict[str, Any]:
    """All that the browser needs once for each backdrop."""
    panels = [
        {"name": panel.name, "box": list(panel.box), "draggable": panel.name in draggable}
        for panel in backdrop.panels
    ]
    return {
        "layout": {"width": WIDTH, "height": HEIGHT, "units": UNITS_PER_PIXEL, "panels": panels},
        "layers": backdrop_layers(backdrop),
        "description": backdrop.description,
    }
