"""Run page.js in the browser. A widget that is never displayed carries it, so no output does."""

from functools import cache
from importlib.resources import files

from anywidget import AnyWidget


class _PageScript(AnyWidget):  # type: ignore[misc]
    _esm = files(__package__).joinpath("page.js").read_text(encoding="utf-8")


@cache
def start_page_script() -> object:
    return _PageScript()
