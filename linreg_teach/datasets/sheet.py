"""Rows and columns of cells, before anything is known about the table among them."""

from collections.abc import Collection
from itertools import zip_longest
from typing import Any

import numpy as np

from .cells import tidy
from .column import Column

# The table's header and its first rows must lie within this many rows of the top.
HEAD_ROWS = 500


class Sheet:
    """Cells that are all in memory. Each is text, or a float that a workbook has stored."""

    separator = ""
    """Empty for a workbook."""
    quotes_first_cells = False

    def __init__(self, rows: list[list[Any]], name: str = "") -> None:
        self.rows, self.name = rows, name
        self.head = [[tidy(_as_text(cell)) for cell in row] for row in rows[:HEAD_ROWS]]

    def columns(self, start: int, width: int, valued: Collection[int], mark: str) -> list[Column]:
        """The first `width` columns, from row `start` on.

        In the `valued` ones, numbers may be read at once if their decimal mark is `mark`.
        """
        return [Column.of(*numbers_and_texts(cells)) for cells in self._cells(start, width)]

    def _cells(self, start: int, width: int) -> list[Any]:
        columns = zip_longest(range(width), *self.rows[start:], fillvalue="")
        return [np.array(cells[1:], object) for cells in columns][:width]


def numbers_and_texts(cells: Any) -> tuple[Any, Any, Any]:
    """The numbers among the cells, the places of the texts, and the texts."""
    stored = np.array([isinstance(cell, float) for cell in cells], bool)
    at = np.flatnonzero(~stored & (cells != ""))
    return np.where(stored, cells, np.nan).astype(float), at, cells[at]


def _as_text(cell: Any) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
