"""A table that has been found in a file, and from which two columns can be taken as samples."""

import difflib
import re
from functools import partial
from typing import Any

import numpy as np

from ..basics.checks import Array
from ..basics.samples import Samples
from ..basics.wording import counted
from .body import Body
from .cells import is_value, kind_of, names_unit
from .column import Column, Reading
from .dates import could_be_months, disguised_dates, dotted_months, read_dates
from .layout import Layout, plain_name
from .numbers import Habit, mark_shown_by, read_numbers
from .sheet import Sheet
from .times import read_times

Key = str | int | None

# For each separator: the decimal mark that a point or a comma before three digits implies.
_USUAL_MARKS = {",": {".": ".", ",": "."}, ";": {",": ","}}
_COUNTER_NAMES = re.compile(r"#|id|index|n[or]\.?|row|obs|unnamed: 0|rownames|\.\.\.1")
_PLACEHOLDERS = (-999, -9999, -99.99, -999.9, -999.99)


class Table:
    def __init__(self, sheet: Sheet, layout: Layout, source: str) -> None:
        self.sheet, self.layout, self.source = sheet, layout, source
        self.names = layout.names
        self._head = [row for row in sheet.head[layout.start :] if sum(map(is_value, row)) > 1]

    @property
    def candidates(self) -> list[int]:
        """The columns of values, less one that merely counts the rows if two others remain."""
        valued = self.layout.valued
        return valued[1:] if len(valued) > 2 and self._counts_rows(valued[0]) else valued

    def has(self, x: Key, y: Key) -> bool:
        """Whether it has the columns that are named, and two of values in all."""
        names = {spell(name) for name in self.names for spell in (plain_name, _without_unit)}
        wanted = {plain_name(key) for key in (x, y) if isinstance(key, str)}
        return wanted <= names and len(self.candidates) > 1

    def choose(self, x: Key, y: Key, first_two: bool = False) -> list[int]:
        """The two columns, from their names or numbers. With only two, neither need be given."""
        given = [None if key is None else self._find(key) for key in (x, y)]
        free = [column for column in self.candidates if column not in given]
        free = free[:2] if first_two else free
        if len(free) != given.count(None) and None in given:
            listed = self._listed(self.candidates)
            if len(free) < given.count(None):
                advice = ' If its cells were split wrongly, give separator=, as in separator=";".'
                raise ValueError(
                    f"A line needs two columns of numbers, but it has {listed or 'none'}."
                    + (advice if self.sheet.separator else "")
                )
            first, second = (self.names[column] for column in self.candidates[:2])
            raise ValueError(
                f"It has several columns of numbers: {listed}. "
                f"Say which two you want, as in x={first!r}, y={second!r}."
            )
        return [free.pop(0) if column is None else column for column in given]

    def samples(
        self, chosen: list[int], decimal: str | None = None, dayfirst: bool | None = None
    ) -> Samples:
        columns = [self._cells(column) for column in self.layout.valued]
        shown = mark_shown_by(c for cells in columns if not could_be_months(cells) for c in cells)
        habit = Habit(decimal, shown, _USUAL_MARKS.get(self.sheet.separator, {".": "."}))
        body = Body(self.sheet, self.layout, self._frame(chosen, habit), chosen, habit)
        if not body.used.any():
            raise ValueError(f"It has no rows with a value for both {self._listed(chosen)}.")
        x, y = (_read(body.column(i), body.kind(i), habit, dayfirst) for i in chosen)
        if _ends_in_total(x.values, y.values, set_apart=body.ends_apart):
            body.skip_last("that is the sum or mean of the rows above")
            x, y = (reading._replace(values=reading.values[:-1]) for reading in (x, y))
        names = [self.names[column] for column in chosen]
        x_name, y_name = map(_with_unit, names, (x.unit, y.unit))
        notes = [
            f"In {n!r}, {note}." for n, r in zip(names, (x, y), strict=True) for note in r.notes
        ]
        origin = "\n".join([*self._report(body, x_name, y_name), *body.notes, *notes])
        return Samples(x.values, y.values, x_name, y_name, origin=origin)

    def _frame(self, chosen: list[int], habit: Habit) -> Any:
        """Numbers whose decimal mark is beyond doubt are left to pandas, which is far quicker."""
        separator = self.sheet.separator
        mark = "." if separator == "," else habit.given or habit.shown or "."

        def is_sure(column: int) -> bool:
            if could_be_months(self._cells(column)):
                return False
            own = mark_shown_by(self._cells(column))
            # Between commas, a point is a decimal point unless a comma in quotes says otherwise.
            return (habit.given or own or (separator == "," and (habit.shown or "."))) == mark

        doubtful = {column for column in chosen if not is_sure(column)}
        split = partial(self.sheet.body, self.layout.start, len(self.names) + 1, decimal=mark)
        frame = split(self.layout.valued)
        # Whole numbers need no decimal mark. Anything else in a doubtful column needs its text.
        if separator and any(frame[column].dtype.kind == "f" for column in doubtful):
            return split(set(self.layout.valued) - doubtful)
        return frame

    def _report(self, body: Body, x_name: str, y_name: str) -> list[str]:
        rows = body.rows
        lines = [
            f"Read {self.source}: x is {x_name!r} and y is {y_name!r}, "
            f"from {counted(len(rows), 'row')} (rows {rows[0]:,} to {rows[-1]:,})."
        ]
        above = (
            [f"{counted(self.layout.above, 'row')} above the table"] if self.layout.above else []
        )
        if skipped := above + body.skipped:
            lines.append(f"Skipped {'; '.join(skipped)}.")
        if self.layout.numbered:
            lines.append(
                "The row 0, 1 is taken as the header that pandas writes; if it is a sample, "
                "put a row of names above it."
            )
        elif not self.layout.headings and self.sheet.head[self.layout.start][:2] == ["0", "1"]:
            lines.append("The row 0, 1 is taken as a sample; if it is a header, delete it.")
        return lines

    def _cells(self, column: int) -> list[str]:
        cells = [row[column] for row in self._head if column < len(row)]
        return [cell for cell in cells if kind_of(cell) == "number"]

    def _counts_rows(self, column: int) -> bool:
        if column == 0 and self.layout.row_names:
            return True
        cells = self._cells(column)
        counts = [list(map(str, range(start, start + len(cells)))) for start in (0, 1)]
        name = self.names[column]
        return cells in counts and bool(_COUNTER_NAMES.fullmatch(plain_name(name)))

    def _find(self, key: str | int) -> int:
        if isinstance(key, int) and 1 <= key <= len(self.names):
            return key - 1
        spellings = [lambda name: name, plain_name, _without_unit]
        for index, spell in enumerate(spellings):
            wanted = plain_name(str(key)) if index else str(key)
            matches = [i for i, name in enumerate(self.names) if spell(name) == wanted]
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = " and ".join(str(match + 1) for match in matches)
                raise ValueError(
                    f"Columns {numbers} are each called {key!r}. Give the number of the one you "
                    "want in place of its name."
                )
        close = difflib.get_close_matches(str(key), self.names, n=1)
        advice = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(
            f"It has no column {key!r}.{advice} Its columns, counted from 1, are "
            f"{self._listed(list(range(len(self.names))))}."
        )

    def _listed(self, columns: list[int]) -> str:
        names = [f"{self.names[column]!r:.50}" for column in columns[:20]]
        return ", ".join(names) + (", …" if len(columns) > 20 else "")


def _without_unit(name: str) -> str:
    return plain_name(re.sub(r"\s*[(\[][^(\[]*[)\]]$", "", name))


def _with_unit(name: str, unit: str) -> str:
    return name if names_unit(name, unit) or not unit else f"{name} ({unit})"


def _read(column: Column, kind: str, habit: Habit, dayfirst: bool | None) -> Reading:
    if kind == "date":
        return read_dates(column, dayfirst)
    if kind == "time":
        return read_times(column)
    if (months := dotted_months(column, habit.given)) is not None:
        return read_dates(Column(column.name, months, column.rows), dayfirst)
    reading = (
        Reading(column.cells) if column.cells.dtype.kind == "f" else read_numbers(column, habit)
    )
    values = reading.values
    if (infinite := np.isinf(values)).any():
        raise column.refusal(infinite.argmax(), "which is infinite. Correct it or empty the cell.")
    if (dates := disguised_dates(column.name, values)) is not None:
        return read_dates(Column(column.name, dates, column.rows), dayfirst)
    if (least := values.min()) in _PLACEHOLDERS:
        note = f"{least:g} is taken as a number; if it stands for a missing value, empty its cells"
        return reading._replace(notes=(*reading.notes, note))
    return reading


def _ends_in_mean(values: Array) -> bool:
    return bool(abs(values[:-1].mean() - values[-1]) < 0.002 * np.ptp(values))


def _ends_in_total(x: Array, y: Array, set_apart: bool) -> bool:
    """Whether the last row adds up the others. Where y is a multiple of x, that may be chance.

    A row that is set apart may be their mean instead.
    """
    if set_apart and len(x) > 3 and all(_ends_in_mean(v) for v in (x, y)):
        return True
    adds_up = len(x) > 3 and all(
        np.isclose(v[:-1].sum(), v[-1], rtol=1e-9, atol=0) and v[-1] > v[:-1].max() for v in (x, y)
    )
    return adds_up and (set_apart or not np.allclose(x / x[-1], y / y[-1]))
