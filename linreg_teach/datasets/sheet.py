"""Rows and columns of cells, before anything is known about the table among them."""

from collections.abc import Collection
from typing import Any

import pandas as pd

from .cells import tidy

# The table's header and its first rows must lie within this many rows of the top.
HEAD_ROWS = 500


class Sheet:
    """A sheet whose cells are all at hand as text."""

    def __init__(self, rows: list[list[str]], separator: str = "", name: str = "") -> None:
        self.rows, self.separator, self.name = rows, separator, name
        self.head = [trimmed(row) for row in rows[:HEAD_ROWS]]
        self.lines: list[str] = []
        """For a text file, each row of the head as it was written."""
        self.open_end: list[str] = []
        """The cells of a last line that has no line ending, and so may have been cut off."""

    def body(self, start: int, width: int, plain: Collection[int], decimal: str) -> Any:
        """A DataFrame of `width` columns from row `start` on, in which an empty cell is NaN.

        Columns hold text, but those in `plain` may come as numbers if that is all they hold.
        """
        rows = [[cell or None for cell in row[:width]] for row in self.rows[start:]]
        return pd.DataFrame(rows, dtype=object).reindex(columns=range(width))


def trimmed(row: list[str]) -> list[str]:
    """Tidy cells, without the empty ones at the end."""
    cells = [tidy(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
