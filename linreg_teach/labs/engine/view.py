"""The widget that shows a lab's picture and reports clicks and drags."""

from importlib.resources import files

from anywidget import AnyWidget
from traitlets import Any as AnyTrait


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


class View(AnyWidget):  # type: ignore[misc]
    _esm = "".join(map(_asset, ["slow_start.js", "keys.js", "backdrops.js", "view.js"]))
    _css = _asset("view.css")
    # Plain traits: the browser never writes them, and a frame should not pay for validation.
    stage = AnyTrait().tag(sync=True)
    frame = AnyTrait().tag(sync=True)
