"""Run upkeep.js in the page. A widget that is never displayed carries it, so no output does."""

from functools import cache
from importlib.resources import files

from anywidget import AnyWidget


class _Upkeep(AnyWidget):  # type: ignore[misc]
    _esm = files(__package__).joinpath("upkeep.js").read_text(encoding="utf-8")


@cache
def start_upkeep() -> object:
    return _Upkeep()
