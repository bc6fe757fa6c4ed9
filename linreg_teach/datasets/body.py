"""Sort the rows under the header into samples, rows to skip, and mistakes."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..basics.checks import Array
from ..basics.wording import counted
from .cells import VALUES, by_shape, is_bound, is_mistyped, is_value, kind_of, tidy
from .column import Column
from .layout import COMMENT, Layout, plain_name
from .numbers import Habit, read_numbers
from .sheet import Sheet, trimmed
from .summaries import is_summary_label, summary_rows

Mask = NDArray[np.bool_]


class Body:
    """`used` marks the rows that hold a value in both chosen columns, and are not skipped."""

    def __init__(
        self, sheet: Sheet, layout: Layout, frame: Any, chosen: list[int], habit: Habit
    ) -> None:
        """`frame` has one column more than the table, to catch cells that lie beyond it."""
        self._sheet, self._layout, self._frame, self._chosen = sheet, layout, frame, chosen
        self._width = len(layout.names)
        self._filled: Mask = np.array([frame[column].notna() for column in frame])
        self._rows = np.arange(len(frame)) + layout.start + 1
        self._cells: dict[int, NDArray[Any]] = {}
        self._kinds: dict[int, NDArray[np.int8]] = {}
        for column in chosen:
            self._cells[column], self._kinds[column] = _cells_and_kinds(frame[column])
        self.skipped: list[str] = []
        self.notes: list[str] = []
        self.used: Mask = np.logical_or.reduce(self._filled)

        self._skip_cut_off_line()
        self._skip_comments()
        self._summaries = self._find_summaries(habit)
        self._skip(self._summaries, "of totals or averages")
        self._skip_text()
        self._check_row_lengths()
        gaps = [self._kinds[column] == _GAP for column in chosen]
        self._skip(np.logical_or(*gaps), "with a missing value")

    def column(self, index: int) -> Column:
        return Column(self._layout.names[index], self._cells[index][self.used], self.rows)

    def kind(self, index: int) -> str:
        """What all the used cells of a column are: numbers, dates or times."""
        kinds = self._kinds[index][self.used]
        commonest = int(np.bincount(kinds).argmax())
        if (odd := kinds != commonest).any():
            fault = f"which is not a {_KINDS[commonest]} like the others."
            raise self.column(index).refusal(odd.argmax(), fault)
        return _KINDS[commonest]

    @property
    def rows(self) -> NDArray[np.intp]:
        return self._rows[self.used]

    @property
    def ends_apart(self) -> bool:
        """Whether more rows lie before the last one in use than is usual between the others."""
        steps = np.diff(self.rows)
        return len(steps) > 1 and bool(steps[-1] > np.median(steps[:-1]))

    def skip_last(self, reason: str) -> None:
        self._skip(self._rows == self.rows[-1], reason)

    def _skip(self, rows: Mask, reason: str) -> None:
        numbers = self._rows[rows & self.used]
        if len(numbers):
            listed = ", ".join(map(str, numbers[:5])) + (", …" if len(numbers) > 5 else "")
            where = f"row{'s' * (len(numbers) > 1)} {listed}"
            self.skipped.append(f"{counted(len(numbers), 'row')} {reason} ({where})")
            self.used &= ~rows

    def _row(self, index: int) -> list[str]:
        cells = self._frame.iloc[index].tolist()
        return trimmed(["" if pd.isna(cell) else str(cell) for cell in cells])

    def _skip_cut_off_line(self) -> None:
        """A logger that stops in mid-line leaves too few cells, or too few digits."""
        last = self._sheet.open_end
        head = self._sheet.head[self._layout.start :][: len(self._rows) - 1]
        earlier = [row for row in head if sum(map(is_value, row)) > 1]
        end = len(last) - 1
        if not last or len(earlier) < 2 or end > max(self._chosen):
            return
        if not (is_value(last[0]) or is_mistyped(last[0]) or is_value(last[end])):
            return
        short = all(len(row) > len(last) for row in earlier)
        if short or _lost_digits(last[end], [row[end] for row in earlier if end < len(row)]):
            self._skip(self._rows == self._rows[-1], "cut off at the end of the file")

    def _labelled(self, column: int, is_label: Callable[[str], object]) -> Mask:
        if (cells := self._frame[column]).dtype.kind != "O":
            return np.zeros(len(cells), bool)
        if column in self._kinds:
            cells = cells[self._kinds[column] == _TEXT]
        matches = list(filter(is_label, map(str, cells.dropna().unique())))
        return np.asarray(self._frame[column].isin(matches), bool)

    def _skip_comments(self) -> None:
        """Unless so many rows begin like one that they are the data."""
        found = self._labelled(0, COMMENT.match)
        if 0 in self._layout.valued or 2 * found.sum() < self.used.sum():
            self._skip(found, "of comment")

    def _find_summaries(self, habit: Habit) -> Mask:
        """Among numbers, a word such as Total is enough. Among labels, it may be a name."""
        kinds = np.array([self._kinds[column] for column in self._chosen])
        rows = np.flatnonzero(self.used & (kinds < _GAP).any(axis=0))
        found = np.zeros(len(self._rows), bool)
        for column in range(max(self._chosen)):
            labelled = self._labelled(column, is_summary_label)
            if column in self._layout.valued:
                found |= labelled & (kinds != _TEXT).any(axis=0)
            elif labelled[rows].any():
                cells = self._frame[column].to_numpy()[rows]
                labels = {i: cells[i] for i in np.flatnonzero(labelled[rows]).tolist()}
                values = np.column_stack([self._numbers(i, habit)[rows] for i in self._chosen])
                found[rows[summary_rows(labels, values)]] = True
                if (kept := (labelled & ~found & (kinds < _GAP).all(axis=0))[rows]).any():
                    first = Column("", cells, self._rows[rows]).cite(kept.argmax())
                    self.notes.append(
                        f"{first} is kept as a sample, since it does not sum up the rows above."
                    )
        return found

    def _numbers(self, index: int, habit: Habit) -> Array:
        """NaN where there is none. A fault is named later, when the rows in use are read."""
        cells, rows = self._cells[index], self._kinds[index] == _KINDS.index("number")
        if cells.dtype.kind == "f":
            return cells
        values = np.full(len(cells), np.nan)
        with suppress(ValueError):
            column = Column(self._layout.names[index], cells[rows], self._rows[rows])
            values[rows] = read_numbers(column, habit).values
        return values

    def _skip_text(self) -> None:
        """Headers that come again, and notes. Text in a row of data is a mistake."""
        kinds = np.array([self._kinds[column] for column in self._chosen])
        complete = np.flatnonzero(self.used & (kinds < _GAP).all(axis=0))
        last_complete = complete[-1] if len(complete) else len(self._rows)
        headings = [[plain_name(cell) for cell in row] for row in self._layout.headings]
        repeats, notes = np.zeros((2, len(self._rows)), bool)
        verdicts: dict[tuple[object, ...], bool] = {}
        for index in np.flatnonzero(self.used & (kinds == _TEXT).any(axis=0)).tolist():
            below = index > last_complete
            key = (*(self._cells[column][index] for column in self._chosen), below)
            if key not in verdicts:
                row = self._row(index)
                verdicts[key] = [plain_name(cell) for cell in row] in headings
                if not verdicts[key] and not (below and self._follows_break(index, notes)):
                    self._require_note(index, row, below_table=below)
            (repeats if verdicts[key] else notes)[index] = True
        self._skip(repeats, "repeating the header")
        self._skip(notes, "of notes")

    def _follows_break(self, index: int, notes: Mask) -> bool:
        """Whether a note or an empty row comes just before. Double spacing is no break."""
        while index > 1 and self._summaries[index - 1]:
            index -= 1
        empty = [not row.any() for row in self._filled.T[max(index - 3, 0) : index]]
        return bool(notes[index - 1]) or (empty != [True, False, True] and empty[-1])

    def _require_note(self, index: int, row: list[str], below_table: bool) -> None:
        texts = [column for column in self._chosen if self._kinds[column][index] == _TEXT]
        valued = [row[column] for column in self._layout.valued if column < len(row)]
        opens_with_words = kind_of(next(filter(None, valued), "")) == "text"
        spaced = self._sheet.separator == " "
        sentence = spaced and len(row) > self._width
        has_data = any(map(is_value, valued)) and not (opens_with_words and (below_table or spaced))
        for column in texts:
            cell = self._cells[column][index]
            infinite = re.fullmatch(r"[-+−]?(inf|infinity|∞)", cell, re.IGNORECASE)
            mistyped = is_mistyped(cell) and any(map(is_value, valued))
            if not sentence and (has_data or infinite or mistyped or is_bound(cell)):
                whole = Column(self._layout.names[column], self._cells[column], self._rows)
                raise whole.refusal(index, "which is not a number. Correct it or empty the cell.")
        like_a_header = len(texts) == 2 and len(row) == self._width
        if like_a_header and not below_table and not (spaced and self._filled[:, index - 1].any()):
            raise ValueError(
                f"Row {self._rows[index]:,} looks like the header of a second table: "
                f"{', '.join(row):.60}. Keep one table in the file, or delete that row."
            )

    def _check_row_lengths(self) -> None:
        """A row with a cell too many or too few may have slipped sideways."""
        separator, beyond = self._sheet.separator, self._frame[self._width]
        ends_in_values = self._width - 1 in self._layout.valued
        if separator in (",", " ") and ends_in_values:
            for index in np.flatnonzero(self.used & self._filled[self._width]).tolist():
                if is_value(str(beyond.iloc[index])):
                    raise ValueError(
                        f"Row {self._rows[index]:,} has more cells than the table's "
                        f"{counted(self._width, 'column')}. Does one of its numbers hold a "
                        f"{'comma' if separator == ',' else 'space'}? Put that number in quotes. "
                        "If the rows begin with their names, give that column a name too."
                    )
        if separator == " ":
            short = ~self._filled[max(self._layout.valued + self._chosen)]
            self._skip(short, "with too few cells to tell which is missing")


_KINDS = (*VALUES, "gap", "text")
_GAP, _TEXT = _KINDS.index("gap"), _KINDS.index("text")


def _cells_and_kinds(column: Any) -> tuple[NDArray[Any], NDArray[np.int8]]:
    """Floats, if the column has come as numbers, and otherwise tidy text."""
    kinds = np.zeros(len(column), np.int8)
    if column.dtype.kind in "fiu":
        cells = np.asarray(column, float)
        kinds[np.isnan(cells)] = _GAP
        return cells, kinds
    cells = np.array(list(map(str, column.to_numpy(object, na_value=""))), object)
    for shape, rows in by_shape(cells.tolist()):
        # Cells of one shape are all untidy or all tidy, and tidying gives them one shape again.
        if _on_one_line(shape) != shape:
            cells[rows] = list(map(_on_one_line, cells[rows]))
        kinds[rows] = _KINDS.index(kind_of(cells[rows[0]]))
    return cells, kinds


def _on_one_line(cell: str) -> str:
    return tidy(cell).replace("\n", " ")


def _lost_digits(cell: str, earlier: list[str]) -> bool:
    """Whether a value is just the start of the fixed format that all the earlier ones have."""
    if kind_of(cell) != "number":
        return len(cell) < min(map(len, earlier)) and not is_value(cell) and is_mistyped(cell)
    parts = [re.fullmatch(r"-?(\d+)[.,](\d+)", value) for value in earlier]
    own = re.fullmatch(r"-?(\d+)([.,]?)(\d*)", cell)
    if not own or not all(parts):
        return False
    wholes, decimals = zip(*(part.groups() for part in parts if part), strict=True)
    if len(set(map(len, decimals))) > 1 or len(own[3]) >= len(decimals[0]):
        return False
    # Only a trailing zero shows a fixed format: 12.25, 14.75 and 17.5 may be just as written.
    fixed = any(part[-1] == "0" for part in decimals)
    stump = not own[3] and (bool(own[2]) or len(own[1]) < min(map(len, wholes)))
    return fixed or (stump and (bool(own[2]) or len(decimals[0]) > 1))
