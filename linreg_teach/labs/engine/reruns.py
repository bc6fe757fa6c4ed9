"""When a cell runs again, close its old labs and hand their settings on to the new ones.

Using a lab selects its cell, so Shift + Enter runs that cell again on the way to the next.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

from IPython import get_ipython

Settings = dict[str, Any]
Close = Callable[[], Settings]


class _Cells:
    def __init__(self, shell: Any) -> None:
        self.open: dict[str, list[tuple[Hashable, Close]]] = defaultdict(list)
        self.closed: dict[str, list[tuple[Hashable, Settings]]] = defaultdict(list)
        shell.events.register("pre_run_cell", self._close_labs)

    def _close_labs(self, run: Any) -> None:
        # ipywidgets would keep every old lab for ever.
        if labs := self.open.pop(run.cell_id, []):
            self.closed[run.cell_id] = [(likeness, close()) for likeness, close in labs]


_cells_of = cache(_Cells)


def take_over(likeness: Hashable, close: Close) -> Settings | None:
    """The settings of the lab that this cell last made, if that lab had the same likeness.

    `likeness` identifies how a lab opens. `close` is called when the cell next runs, and returns
    the settings to hand on.
    """
    if not hasattr(shell := get_ipython(), "kernel"):
        return None
    if not (cell := shell.get_parent().get("metadata", {}).get("cellId")):
        return None
    cells = _cells_of(shell)
    place, before = len(cells.open[cell]), cells.closed[cell]
    cells.open[cell].append((likeness, close))
    return before[place][1] if place < len(before) and before[place][0] == likeness else None
