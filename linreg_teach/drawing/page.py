"""Run scripts in the browser. A widget that is never displayed carries each, so no output does."""

from functools import cache
from importlib.resources import files

from anywidget import AnyWidget


@cache
def start_script(path: str = "drawing/page.js") -> object:
    class Script(AnyWidget):  # type: ignore[misc]
        _esm = files("linreg_teach").joinpath(path).read_text(encoding="utf-8")

    return Script()
