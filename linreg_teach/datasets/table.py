"""A table that has been found in a file. Each column is read when it is first wanted."""

import difflib
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..basics.samples import Samples
from ..basics.wording import counted
from .cells import GAP, NUMBER, TYPO, WORD, names_unit, tidy
from .column import Column, Mask, Reading, Sheet, last_of
from .layout import find_layout
from .numbers import Habit, mark_shown_by
from .options import Options
from .rows import Rows
from .values import declared_codes, read_values, refuse_periods

Key = str | int | None
_COUNTER_NAMES = re.compile(r"|#|id|index|n[or]\.?|row|obs|unnamed: 0|rownames|\.\.\.1")
_NO_LABEL = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "?"}


@contextmanager
def named_in_errors(file_name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if not str(error).startswith(f"{file_name}: "):
            error.args = (f"{file_name}: {error}",)
        raise


class Table:
    def __init__(self, sheet: Sheet, options: Options, file_name: str, source: str) -> None:
        self._file_name, self._source, self._options = file_name, source, options
        self._layout = layout = find_layout(sheet, options)
        own = layout.names[: layout.width]
        self._bare_names = [name or f"column {number}" for number, name in enumerate(own, 1)]
        self.names = list(map(_with_unit, self._bare_names, layout.units, strict=False))
        self._as_text = set(map(self.find, options.text))

        head = sheet.head[layout.start :][:50] if sheet.separator else []
        shown = mark_shown_by(row[i] for row in head for i in layout.valued if i < len(row))
        self._habit = Habit(options.decimal, shown, sheet.separator)
        numeric = set(layout.valued) - self._as_text
        columns = sheet.columns(layout.start, len(layout.names) + 1, numeric, self._habit.sure)
        for code in (code.strip() for code in options.codes if isinstance(code, str)):
            columns = [column.only(~column.holding(code)) for column in columns]
        self._rows = Rows(columns, layout, self._habit, options)
        self._data = [
            replace(column.only(self._rows.used), name=name, first_row=layout.start + 1)
            for column, name in zip(columns, self.names, strict=False)
        ]
        skipped = np.flatnonzero(~self._rows.used & (columns[0].kinds != GAP))[-50:]
        below = [[column.text(place) for column in columns] for place in skipped]
        self._declared = declared_codes(map(" ".join, [*sheet.head[: layout.start], *below]))
        self.usable = [i for i, c in enumerate(self._data) if c.kind >= NUMBER and self._belongs(i)]
        """The indexes of the columns that hold numbers, dates or times."""
        spare = len(self.usable) > 2 and self.usable[0] == 0 and self._counts_rows()
        self._candidates = self.usable[1:] if spare else self.usable

    def _belongs(self, index: int) -> bool:
        """A column with no name and few cells is empty, or is working beside the table."""
        filled = np.count_nonzero(self._data[index].kinds)
        named = self._layout.names[index] or (not self._layout.headings and filled)
        return bool(named or filled > 0.7 * self._rows.used.sum())

    def _counts_rows(self) -> bool:
        """Whether the first column has row numbers or row names, and no name of substance."""
        first, name = self._data[0], self._layout.names[0]
        if not self._layout.headings or not _COUNTER_NAMES.fullmatch(_plain(name)):
            return False
        texts = [first.text(place) for place in np.flatnonzero(first.kinds)[:100]]
        if not name:
            return first.kind < NUMBER or all(map(str.isdigit, texts))
        return texts in [[str(start + i) for i in range(len(texts))] for start in (0, 1)]

    def choose(self, x: Key, y: Key) -> list[int]:
        """Two columns, from their names or numbers. If there are only two, neither is needed."""
        given = [None if key is None else self.find(key) for key in (x, y)]
        free = [index for index in self._candidates if index not in given]
        listed = self._listed(self._candidates)
        if len(free) < given.count(None):
            problem = f"A line needs two columns of numbers, but it has {listed or 'none'}."
            for column in self._data:
                refuse_periods(column)
                if column.kind == TYPO:
                    place = (column.kinds == TYPO).argmax()
                    raise ValueError(f"{problem} {column.holds(place)}, which is text.")
            if self._habit.separator and len(self.names) == 1:
                problem += ' If its cells were split wrongly, give separator=, as in separator=";".'
            raise ValueError(problem)
        if len(free) > given.count(None) > 0:
            first, second = (self.names[index] for index in self._candidates[:2])
            raise ValueError(
                f"It has several columns of numbers: {listed}. "
                f"Say which two you want, as in x={first!r}, y={second!r}."
            )
        return [free.pop(0) if index is None else index for index in given]

    def first_two(self) -> list[int]:
        """Two columns to start with, for a menu that offers the others."""
        with named_in_errors(self._file_name):
            return self._candidates[:2] if len(self._candidates) > 1 else self.choose(None, None)

    def find(self, key: str | int) -> int:
        """The index of the column with that number, that name, or that word in its header."""
        if isinstance(key, int) and 1 <= key <= len(self.names):
            return key - 1
        wanted = _plain(str(key))
        headings = [*zip(*self._layout.headings, strict=True)][: len(self.names)]
        for matches in (
            [name == key for name in self.names],
            [_plain(name) == wanted for name in self.names],
            [wanted in (_plain(name), _without_unit(name)) for name in self._bare_names],
            [wanted in map(_plain, (*parts, " ".join(parts))) for parts in headings if wanted],
        ):
            if sum(matches) == 1:
                return matches.index(True)
            if any(matches):
                numbers = " and ".join(str(index + 1) for index in np.flatnonzero(matches))
                raise ValueError(
                    f"Columns {numbers} are each called {key!r}. Give the number of the one you "
                    "want in place of its name."
                )
        advice = "If the names are in another row, give its number as header=."
        if self._habit.separator == " " and self._layout.above and not self._layout.headings:
            advice = (
                "No line above the data has one word for each column. "
                "Put quotes around a name that holds a space."
            )
        elif close := difflib.get_close_matches(str(key), self.names, n=1):
            advice = f"Did you mean {close[0]!r}?"
        listed = self._listed(range(len(self.names)))
        raise ValueError(
            f"It has no column {key!r}. Its columns, counted from 1, are {listed}. {advice}"
        )

    def has(self, name: str) -> bool:
        with suppress(ValueError):
            return self.find(name) >= 0
        return False

    def _listed(self, indexes: Collection[int]) -> str:
        names = [f"{self.names[index]!r:.50}" for index in indexes]
        return ", ".join(names if len(names) <= 20 else [*names[:20], "…"])

    def _read(self, index: int) -> Reading:
        values, unit, notes = read_values(
            self._data[index], self._habit, self._declared, self._options
        )
        return Reading(values, unit, tuple(f"In {self.names[index]!r}, {note}." for note in notes))

    def samples(self, x: int, y: int) -> Samples:
        """The rows that have a value in both columns, which are given by index."""
        with named_in_errors(self._file_name):
            readings = self._read(x), self._read(y)
            complete = ~(np.isnan(readings[0].values) | np.isnan(readings[1].values))
            if not complete.any():
                raise ValueError(f"It has no rows with a value for both {self._listed([x, y])}.")
            xs, x_name = _named(readings[0], complete, self.names[x])
            ys, y_name = _named(readings[1], complete, self.names[y])
            first = self._layout.start + 1 + complete.argmax()
            last = self._layout.start + 1 + last_of(complete)
            origin = (
                f"Read {self._source}: x is {x_name!r} and y is {y_name!r}, "
                f"from {counted(len(xs), 'row')} (rows {first:,} to {last:,})."
            )
            notes = [*self._rows.report(complete), *readings[0].notes, *readings[1].notes]
            return Samples(xs, ys, x_name, y_name, origin=origin, notes=notes)

    def frame(self) -> Any:
        """Every column, as a DataFrame."""
        kept = [index for index in range(len(self._data)) if self._belongs(index)]
        columns, units, notes = {}, {}, self._rows.report(self._rows.used)
        for index in kept:
            is_text = index in self._as_text or self._data[index].kind in (WORD, TYPO)
            name = self._bare_names[index]
            if repeats := self._bare_names[:index].count(name):
                name += f".{repeats}"
            try:
                reading = _texts(self._data[index]) if is_text else self._read(index)
            except ValueError as error:
                advice = f"To keep the column as text, give text=[{name!r}]."
                error.args = (f"{self._file_name}: {error} {advice}",)
                raise
            columns[name] = _typed(reading, self._rows.used)
            notes += reading.notes
            if (label := _with_unit(self.names[index], reading.unit)) != self._bare_names[index]:
                units[name] = label
        frame = pd.DataFrame(columns)
        if kept[:1] == [0] and not self._layout.names[0] and self._counts_rows():
            frame = frame.set_index(frame.columns[0]).rename_axis(None)
        frame.attrs.update(notes=notes, units=units)
        return frame


def _texts(column: Column) -> Reading:
    """In a column of text, only an empty cell or NA is missing: "None" and "-" may be labels."""
    texts = np.full(len(column.numbers), None, object)
    stored = np.flatnonzero(~np.isnan(column.numbers))
    texts[stored] = [column.text(place) for place in stored]
    texts[column.at] = column.texts
    texts[column.where(_NO_LABEL.__contains__)] = None
    return Reading(texts)


def _typed(reading: Reading, rows: Mask) -> Any:
    """Whole numbers become integers, and dates get their time zone."""
    values = reading.values[rows]
    if values.dtype.kind == "M":
        return pd.DatetimeIndex(values, tz=reading.unit or None)
    whole = values.dtype.kind == "f" and np.all((values == values.round()) & (abs(values) < 2**53))
    return values.astype(np.int64) if whole else values


def _named(reading: Reading, rows: Mask, name: str) -> tuple[Any, str]:
    """The values of these rows, and their name with their unit."""
    if reading.values.dtype.kind != "M":
        values = reading.values if rows.all() else reading.values[rows]
        return values, _with_unit(name, reading.unit)
    dates = _typed(reading, rows)
    since = f"{dates.min():%Y-%m-%d %H:%M:%S} {reading.unit}".replace(" 00:00:00", "")
    return dates, f"{name} (days since {since.strip()})"


def _plain(name: str) -> str:
    return " ".join(tidy(name).casefold().split())


def _without_unit(name: str) -> str:
    return _plain(re.sub(r"\s*[(\[][^(\[]*[)\]]$", "", name))


def _with_unit(name: str, unit: str) -> str:
    return name if names_unit(name, unit) or not unit else f"{name} ({unit})"
