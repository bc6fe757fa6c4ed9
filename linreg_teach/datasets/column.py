"""The cells of a file, column by column. A cell is a number that is already read, or a text."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import DATE, GAP, NUMBER, TIME, kind_of, shape_of, tidy

Mask = NDArray[np.bool_]
# The table's header and its first rows must lie within this many rows of the top.
HEAD_ROWS = 500
# A long text is read in blocks of whole lines. Threads share them, and a word that makes a column
# slow to read does so only in its own block.
BLOCK = re.compile(r".{1,1500000}[^\n]*\n?", re.DOTALL)


def last_of(rows: Mask) -> int:
    """The index of the last of these rows, or -1 if there is none."""
    return rows.tobytes().rfind(True)


class Reading(NamedTuple):
    """A column's values, their unit, and what had to be decided to get them."""

    values: NDArray[Any]
    unit: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Column:
    numbers: NDArray[np.float64]
    """One for each row: NaN where the cell is empty or holds a text."""
    at: NDArray[np.intp]
    """The rows of the texts."""
    texts: NDArray[Any]
    codes: NDArray[np.intp]
    """For each text, the index of its shape in `shapes`."""
    shapes: list[str]
    stored: int
    """The kind of the `numbers`: NUMBER, or DATE for seconds since 1970."""
    name: str = ""
    first_row: int = 1

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        kinds = (~np.isnan(self.numbers)).view(np.int8) * np.int8(self.stored)  # GAP is 0
        kinds[self.at] = self._for_each_text(kind_of)
        return kinds

    @cached_property
    def kind(self) -> int:
        """The kind of most of its cells. Between equals, values win over text."""
        counts = {kind: np.count_nonzero(self.kinds == kind) for kind in range(TIME, GAP, -1)}
        return max(counts, key=counts.__getitem__) if any(counts.values()) else GAP

    def _for_each_text(self, function: Callable[[str], int]) -> NDArray[np.int8]:
        return np.array(list(map(function, self.shapes)), np.int8)[self.codes]

    def where(self, test: Callable[[str], object]) -> Mask:
        """The cells of text whose shape passes the test."""
        found = np.zeros(len(self.numbers), bool)
        if any(map(test, self.shapes)):
            found[self.at] = self._for_each_text(lambda shape: bool(test(shape)))
        return found

    def holding(self, text: str) -> Mask:
        found = np.zeros(len(self.numbers), bool)
        if shape_of(text) in self.shapes:
            found[self.at] = self.texts == text
        return found

    def only(self, kept: Mask) -> Column:
        """With the other cells emptied."""
        if kept.all():
            return self
        numbers, mine = np.where(kept, self.numbers, np.nan), kept[self.at]
        at, texts, codes = self.at[mine], self.texts[mine], self.codes[mine]
        return replace(self, numbers=numbers, at=at, texts=texts, codes=codes)

    def groups(self) -> Iterator[tuple[str, NDArray[np.intp], NDArray[Any]]]:
        """Each shape that is not a gap, with the rows and the texts that have it."""
        for code in np.flatnonzero(np.bincount(self.codes)):
            if kind_of(self.shapes[code]) != GAP:
                mine = self.codes == code
                yield self.shapes[code], self.at[mine], self.texts[mine]

    def text(self, place: Any) -> str:
        index = np.searchsorted(self.at, place)
        if index < len(self.at) and self.at[index] == place:
            return str(self.texts[index])
        return "" if np.isnan(self.numbers[place]) else f"{self.numbers[place]:.15g}"

    def cite(self, place: Any) -> str:
        return f"{self.text(place)!r:.60} in row {self.first_row + place:,}"

    def holds(self, place: Any) -> str:
        return f"Column {self.name!r} holds {self.cite(place)}"

    def refusal(self, place: Any, fault: str) -> ValueError:
        return ValueError(f"{self.holds(place)}, {fault}")


def _cells_of(chunk: Any, index: int) -> NDArray[Any]:
    name = str(index)
    return chunk[name].to_numpy() if name in chunk else np.broadcast_to(np.nan, len(chunk))


def _numbers_and_texts(cells: NDArray[Any]) -> tuple[NDArray[Any], Mask, NDArray[Any]]:
    """The cells as numbers, which of them are texts instead, and those texts."""
    if cells.dtype.kind == "M":
        cells = (cells - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    if cells.dtype.kind in "iuf":
        return cells.astype(float, copy=False), np.zeros(len(cells), bool), np.empty(0, object)
    if pd.api.types.infer_dtype(cells, skipna=False) == "string":
        return np.full(len(cells), np.nan), np.ones(len(cells), bool), cells
    # Besides texts and floats, pandas makes Booleans and very long integers.
    is_text = np.array([not isinstance(cell, float) for cell in cells], bool)
    texts = np.array(list(map(str, cells[is_text])), object)
    return np.where(is_text, np.nan, cells).astype(float), is_text, texts


def _column(parts: list[NDArray[Any]]) -> Column:
    numbers, is_text, texts = map(np.concatenate, zip(*map(_numbers_and_texts, parts), strict=True))
    every_shape = shape_of("\0".join([*texts.tolist(), ""])).split("\0")[:-1]
    codes, shapes = pd.factorize(np.array(every_shape, object))
    untidy = np.array([tidy(shape) != shape for shape in shapes], bool)[codes]
    texts[untidy] = list(map(tidy, texts[untidy]))
    stored = DATE if any(part.dtype.kind == "M" for part in parts) else NUMBER
    shapes = [shape_of(tidy(shape)) for shape in shapes]
    return Column(numbers, np.flatnonzero(is_text), texts, codes, shapes, stored)


class Sheet:
    """Rows of cells, before anything is known about the table among them."""

    quotes_first_cells = False

    def __init__(self, rows: list[list[Any]], separator: str = "") -> None:
        """A workbook has no separator, and its cells may be floats."""
        self.rows, self.separator = rows, separator
        self.head = [
            [f"{cell:.15g}" if isinstance(cell, float) else tidy(cell) for cell in row]
            for row in rows[:HEAD_ROWS]
        ]

    def more_rows(self, width: int, numeric: Collection[int], mark: str) -> list[Any]:
        """DataFrames of any rows after `rows`. Columns in `numeric` may come as numbers."""
        return []

    def columns(self, start: int, width: int, numeric: Collection[int], mark: str) -> list[Column]:
        """The first `width` columns, from row `start` on. `mark` is the decimal mark, if known."""
        chunks = self.more_rows(width, numeric, mark)
        padded = zip_longest(range(width), *self.rows[start:], fillvalue="")
        return [
            _column([np.array(cells, object), *(_cells_of(chunk, index) for chunk in chunks)])
            for index, *cells in list(padded)[:width]
        ]
