"""A table that has been found in a file. Each column is read when it is first wanted."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

import numpy as np
import pandas as pd

from ..basics.samples import Samples
from ..basics.wording import counted
from . import cells
from .cells import DATE, GAP, NUMBER, TIME
from .column import Column, Mask, Reading
from .dates import numbers_as_dates, read_dates, read_times
from .layout import find_layout
from .missing import declared_codes, without_codes
from .numbers import Habit, mark_shown_by, read_numbers
from .options import Options, Question
from .rows import Rows, described
from .sheet import Sheet

Key = str | int | None
_COUNTER_NAMES = re.compile(r"|#|id|index|n[or]\.?|row|obs|unnamed: 0|rownames|\.\.\.1")
_KINDS = {NUMBER: "number", DATE: "date", TIME: "time"}
_NO_LABEL = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "?"}
_PERIODS = "quarters or month names, which are not read as dates. Write them as dates or numbers."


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
        self.sheet_name, self._file_name, self._source = sheet.name, file_name, source
        self._options, self._layout = options, (layout := find_layout(sheet, options))
        self._is_text = bool(sheet.separator)
        head = sheet.head[layout.start :][:50] if self._is_text else []
        shown = mark_shown_by(row[i] for row in head for i in layout.valued if i < len(row))
        self._habit = Habit(options.decimal, shown, sheet.separator)
        own = layout.names[: layout.width]
        self._bare_names = [name or f"column {i}" for i, name in enumerate(own, 1)]
        self.names = list(map(_with_unit, self._bare_names, layout.units))
        self._as_text = set(map(self.find, options.text))
        valued = set(layout.valued) - self._as_text
        split = sheet.columns(layout.start, len(layout.names) + 1, valued, self._habit.sure)
        self._columns = [
            _without(replace(column, name=name, first_row=layout.start + 1), options.codes)
            for column, name in zip(split, chain(self.names, repeat("")), strict=False)
        ]
        self._rows = Rows(self._columns, layout, self._habit, options)
        outside = np.flatnonzero(~self._rows.used & (self._columns[0].kinds != GAP))[-50:]
        below = [[column.text(place) for column in self._columns] for place in outside]
        self._declared = declared_codes(map(" ".join, [*sheet.head[: layout.start], *below]))
        self._readings: dict[int, Reading] = {}
        self._data = [column.only(self._rows.used) for column in self._columns[: layout.width]]
        self.usable = [i for i, c in enumerate(self._data) if c.kind >= NUMBER and self._belongs(i)]
        """The indexes of the columns that hold numbers, dates or times."""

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

    @property
    def candidates(self) -> list[int]:
        """The usable columns, without one that only numbers the rows if two others remain."""
        spare = len(self.usable) > 2 and self.usable[0] == 0 and self._counts_rows()
        return self.usable[spare:]

    def choose(self, x: Key, y: Key) -> list[int]:
        """Two columns, from their names or numbers. If there are only two, neither is needed."""
        given = [None if key is None else self.find(key) for key in (x, y)]
        free = [index for index in self.candidates if index not in given]
        listed = self._listed(self.candidates)
        if len(free) < given.count(None):
            advice = ' If its cells were split wrongly, give separator=, as in separator=";".'
            advice *= self._is_text and len(self.names) == 1
            for column in filter(_holds_periods, self._data):
                advice = f" Column {column.name!r} holds {_PERIODS}"
            for column in (c for c in self._data if c.kind == cells.TYPO and not advice):
                advice = f" {column.holds((column.kinds == cells.TYPO).argmax())}, which is text."
            raise ValueError(
                f"A line needs two columns of numbers, but it has {listed or 'none'}.{advice}"
            )
        if len(free) > given.count(None) > 0:
            first, second = (self.names[index] for index in self.candidates[:2])
            raise ValueError(
                f"It has several columns of numbers: {listed}. "
                f"Say which two you want, as in x={first!r}, y={second!r}."
            )
        return [free.pop(0) if index is None else index for index in given]

    def first_two(self) -> list[int]:
        """Two columns to start with, for a menu that offers the others."""
        with named_in_errors(self._file_name):
            return self.candidates[:2] if len(self.candidates) > 1 else self.choose(None, None)

    def find(self, key: str | int) -> int:
        """The index of the column with that number, that name, or that word in its header."""
        if isinstance(key, int) and 1 <= key <= len(self.names):
            return key - 1
        wanted, headings = (
            _plain(str(key)),
            [*zip(*self._layout.headings, strict=True)][: len(self.names)],
        )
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
        close = difflib.get_close_matches(str(key), self.names, n=1)
        advice = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(
            f"It has no column {key!r}.{advice} Its columns, counted from 1, are "
            f"{self._listed(range(len(self.names)))}."
            + " If the names are in another row, give its number as header=."
            * (not close)
        )

    def has(self, name: str) -> bool:
        with suppress(ValueError):
            return self.find(name) >= 0
        return False

    def _listed(self, indexes: Collection[int]) -> str:
        names = [f"{self.names[index]!r:.50}" for index in indexes]
        return ", ".join(names[:20] + ["…"] * (len(names) > 20))

    def _read(self, index: int) -> Reading:
        if index not in self._readings:
            self._readings[index] = self._values(self._data[index])
        return self._readings[index]

    def _values(self, column: Column) -> Reading:
        kind, options = column.kind, self._options
        if kind == GAP:
            return Reading(column.numbers)
        if kind < NUMBER and _holds_periods(column):
            raise ValueError(f"Column {column.name!r} holds {_PERIODS}")
        if kind < NUMBER and not (column.kinds >= NUMBER).any():
            raise column.refusal((column.kinds != GAP).argmax(), "which is text, not a number.")
        kind = max(kind, NUMBER)
        if (strays := (column.kinds != kind) & (column.kinds != GAP)).any():
            raise Question(
                f"{column.holds(strays.argmax())}, which is not a {_KINDS[kind]}. Correct it in "
                "the file, unless it stands for a missing value.",
                "missing",
                {"a missing value": [*options.codes, column.text(strays.argmax())]},
            )
        column = column.only(column.kinds != GAP) if kind != NUMBER else column
        if kind != NUMBER:
            return read_dates(column, options.dayfirst) if kind == DATE else read_times(column)
        values, unit, notes = read_numbers(column, self._habit)
        values, codes = without_codes(column, values, self._declared, options)
        return numbers_as_dates(column, values, options.dates) or Reading(
            values, unit, notes + codes
        )

    def _notes(self, indexes: Collection[int], incomplete: Mask) -> list[str]:
        above = self._layout.above
        skipped = [f"{counted(above, 'row')} above the table"] * (above > 0) + self._rows.skipped
        if incomplete.any():
            skipped.append(described(incomplete, "with a missing value", self._layout.start + 1))
        return [
            *[f"Skipped {'; '.join(skipped)}."] * bool(skipped),
            *self._rows.notes,
            *(f"In {self.names[i]!r}, {note}." for i in indexes for note in self._read(i).notes),
        ]

    def samples(self, x: int, y: int) -> Samples:
        """The rows that have a value in both columns, which are given by index."""
        with named_in_errors(self._file_name):
            readings = self._read(x), self._read(y)
            complete = ~(np.isnan(readings[0].values) | np.isnan(readings[1].values))
            if not complete.any():
                raise ValueError(f"It has no rows with a value for both {self._listed([x, y])}.")
            (xs, x_name), (ys, y_name) = (
                _named(reading, complete, self.names[index])
                for reading, index in zip(readings, (x, y), strict=True)
            )
            first, last = self._layout.start + np.array(
                [complete.argmax() + 1, len(complete) - complete[::-1].argmax()]
            )
            origin = (
                f"Read {self._source}: x is {x_name!r} and y is {y_name!r}, "
                f"from {counted(len(xs), 'row')} (rows {first:,} to {last:,})."
            )
            notes = self._notes([x, y], (self._rows.used | self._rows.gaps) & ~complete)
            return Samples(xs, ys, x_name, y_name, origin=origin, notes=notes)

    def frame(self) -> Any:
        """Every column, as a DataFrame."""
        kept = [index for index in range(len(self._data)) if self._belongs(index)]
        as_text, used = self._as_text, self._rows.used
        mixed = [i for i in self.usable if i not in as_text and _is_mixed(self._data[i])]
        valued = [i for i in kept if self._data[i].kind not in (cells.WORD, cells.TYPO)]
        valued = [index for index in valued if index not in as_text and index not in mixed]
        columns, units, seen = {}, {}, Counter[str]()
        for index in kept:
            seen[name := self._bare_names[index]] += 1
            name += f".{seen[name] - 1}" * (seen[name] > 1)
            try:
                reading = self._read(index) if index in valued else _texts(self._data[index])
            except ValueError as error:
                advice = f"To keep the column as text, give text=[{name!r}]."
                error.args = (f"{self._file_name}: {error} {advice}",)
                raise
            columns[name] = _typed(reading, used)
            if (label := _with_unit(self.names[index], reading.unit)) != self._bare_names[index]:
                units[name] = label
        frame = pd.DataFrame(columns)
        if kept[:1] == [0] and not self._layout.names[0] and self._counts_rows():
            frame = frame.set_index(frame.columns[0]).rename_axis(None)
        notes = self._notes(valued, self._rows.gaps) + [
            f"Column {self.names[index]!r} mixes numbers and text, so it is kept as text."
            for index in mixed
        ]
        frame.attrs.update(notes=notes, units=units)
        return frame


def _without(column: Column, codes: list[str | float]) -> Column:
    for code in codes:
        column = column.only(~column.holding(code.strip())) if isinstance(code, str) else column
    return column


def _holds_periods(column: Column) -> bool:
    return bool(len(column.at)) and all(map(cells.is_period, column.texts[:12]))


def _is_mixed(column: Column) -> bool:
    """Whether too many cells are text for them to be mistakes, as among ticket numbers."""
    odd = column.where(
        lambda cell: (cells.is_text(cell) and not cells.is_bound(cell)) or cells.unit_of(cell)
    )
    forms = {re.sub(r"[\d.,]+", "", text) for text in column.texts[odd[column.at]]}
    return len(forms) > 2 and bool(odd.sum() > np.count_nonzero(column.kinds) / 10)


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
        return reading.values if rows.all() else reading.values[rows], _with_unit(
            name, reading.unit
        )
    dates = _typed(reading, rows)
    since = f"{dates.min():%Y-%m-%d %H:%M:%S} {reading.unit}".replace(" 00:00:00", "")
    return dates, f"{name} (days since {since.strip()})"


def _plain(name: str) -> str:
    return " ".join(cells.tidy(name).casefold().split())


def _without_unit(name: str) -> str:
    return _plain(re.sub(r"\s*[(\[][^(\[]*[)\]]$", "", name))


def _with_unit(name: str, unit: str) -> str:
    return name if cells.names_unit(name, unit) or not unit else f"{name} ({unit})"
