"""Close a cell's labs when it runs again. ipywidgets would keep every one of them for ever."""

from collections.abc import Callable
from functools import cache
from typing import Any

import IPython
import ipywidgets as widgets


class _Cells:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.closers: dict[str, list[Callable[[], None]]] = {}
        shell.events.register("pre_run_cell", self._close_previous)

    def add(self, close: Callable[[], None]) -> None:
        if cell := self.shell.get_parent().get("metadata", {}).get("cellId"):
            self.closers.setdefault(cell, []).append(close)

    def _close_previous(self, run: Any) -> None:
        for close in self.closers.pop(run.cell_id, []):
            close()


_cells_of = cache(_Cells)


def close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is running now is next run."""
    ipython: Any = IPython
    if hasattr(shell := ipython.get_ipython(), "kernel"):
        _cells_of(shell).add(close)


def close_tree(widget: Any) -> None:
    """Close a widget with its children, and the layouts and styles that each of them owns."""
    owned = [getattr(widget, "layout", None), getattr(widget, "style", None)]
    parts = [*getattr(widget, "children", ()), *owned]
    widget.close()
    for part in parts:
        if isinstance(part, widgets.Widget):
            close_tree(part)
