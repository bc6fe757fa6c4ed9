"""Tell a table's rows of data from its comments, notes and summaries, by how they are written."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ..basics.wording import counted
from .cells import GAP, NUMBER, WORD, is_bound
from .column import Column, Mask
from .layout import Layout, is_comment
from .numbers import Habit, read_numbers
from .options import Options, Question

_TOTAL = r"(?:sub-?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal|somme|suma"
_MEAN = r"averages?|avg|means?|median|mittelwert|durchschnitt|moyenne|promedio"
_SPREAD = r"st(?:andar)?d?[. ]*(?:dev(?:iation)?|err(?:or)?)|standardabweichung|variance|sem"
_SUMMARY = re.compile(
    rf"(?:\w+ ){{0,2}}(?:{_TOTAL}|{_MEAN}|{_SPREAD})(?: (?:of|for|all) .*| ?\(.*\))?[.: ]*", re.I
)
# These are also the names of people, states and films.
_SUMMARY_OR_NAME = re.compile(
    rf"(?:m(?:ax|in)(?:imum)?|s\.?[de]|n|count|range|mode|all|overall|slope|intercept|r\^?[0²]"
    rf"|(?:{_TOTAL}|{_MEAN}) .*)[.: ]*",
    re.IGNORECASE,
)


def listed(skipped: Mask, first_row: int) -> str:
    rows = [f"{row:,}" for row in np.flatnonzero(skipped)[:6] + first_row]
    return f"row{'s' * (len(rows) > 1)} {', '.join(rows[:5] + ['…'] * (len(rows) > 5))}"


def described(skipped: Mask, reason: str, first_row: int) -> str:
    return f"{counted(int(skipped.sum()), 'row')} {reason} ({listed(skipped, first_row)})"


class Rows:
    """Sorts the rows under the header. `columns` has one more than the header, for stray cells."""

    def __init__(
        self, columns: list[Column], layout: Layout, habit: Habit, options: Options
    ) -> None:
        self._layout, self._habit, self._first_row = layout, habit, layout.start + 1
        self._columns, self._surplus = columns[: layout.width], columns[-1]
        self._valued = valued = [columns[index] for index in layout.valued]
        self._labels = [c for i, c in enumerate(self._columns) if i not in layout.valued]
        filled = _count([*self._columns, self._surplus], lambda column: column.kinds != GAP)
        self.used: Mask = filled > 0
        """The rows of data."""
        written = _matching(self._columns, lambda cell: cell.strip("-=_:+ "))
        self.gaps: Mask = written & ~self.used
        """The rows of nothing but marks for a missing value."""
        self._blank = ~written & ~self.used
        self.skipped: list[str] = []
        self.notes: list[str] = []

        has_value = _count(valued, lambda column: column.kinds >= NUMBER) > 0
        words = _count(valued, lambda column: column.kinds == WORD)
        ranks = columns[0].where(re.compile("#0+").fullmatch) & (0 not in layout.valued)
        self._skip(columns[0].where(is_comment) & ~ranks, "of comment")
        self._skip(_matching(valued, _SUMMARY.fullmatch), "of totals or averages")
        self._skip(self._repeated_header(), "repeating the header")
        self._end_at_second_table(has_value & (words == 0), ~has_value & (words > 1), options)
        alone = (filled == 1) & (columns[0].kinds != GAP) & ~has_value & (layout.width > 1)
        if habit.separator == " ":
            whole = columns[0].where(lambda shape: " " in shape and "0" in shape)
            self._skip(alone & whole, "without a cell for each column")
        statistic = _matching(valued, _SUMMARY_OR_NAME.fullmatch)
        after = ~_until_last(self.used & has_value & (words == 0) & ~statistic)
        apart = _from_first(after & self._blank)
        wordy = (words > 0) & (apart | ~has_value) & ~_matching(valued, is_bound)
        self._skip(wordy | statistic | (alone & after), "of notes")
        self._skip_summaries(options.summaries)
        self._check_surplus()
        last = len(self.used) - 1 - self.used[::-1].argmax()
        if self.used.any() and last > 2 and self._blank[last - 1] and not self._blank[last - 3]:
            self.notes.append(
                f"Row {self._first_row + last:,} stands apart, but is read as data. "
                "If it is a total or an average, label it so."
            )

    def _skip(self, rows: Mask, reason: str) -> None:
        if (rows := rows & self.used).any():
            self.skipped.append(described(rows, reason, self._first_row))
            self.used = self.used & ~rows

    def _repeated_header(self) -> Mask:
        repeated = np.zeros_like(self.used)
        for row in self._layout.headings:
            cells = [(c, cell) for c, cell in zip(self._columns, row, strict=False) if cell]
            if len(cells) > 1 and not all(cell.replace(".", "").isdigit() for _, cell in cells):
                repeated |= reduce(np.logical_and, (c.holding(cell) for c, cell in cells))
        return repeated

    def _end_at_second_table(self, data: Mask, names: Mask, options: Options) -> None:
        """Names between rows of values begin another table, whose columns may mean other things."""
        data = data & self.used
        for place in np.flatnonzero(names & self.used)[:1000]:
            distinct = len({column.text(place) for column in self._valued}) > 1
            if not (distinct and data[:place].any() and data[place:].sum() > 1):
                continue
            if options.header is None:
                row = self._first_row + int(place)
                raise Question(
                    f"Row {row:,} looks like the header of a second table. Which table is meant?",
                    "header",
                    {"the first table": self._layout.header or False, "the second table": row},
                )
            self._skip(np.arange(len(names)) >= place, "of another table")
            return

    def _skip_summaries(self, answer: bool | None) -> None:
        """Rows with a label such as Mean in a column of text. Only at the end is that sure."""
        sure, unsure = np.zeros_like(self.used), np.zeros_like(self.used)
        last_value = max(self._layout.valued, default=0)
        for index, column in enumerate(self._columns):
            if index in self._layout.valued:
                continue
            found = column.where(_SUMMARY.fullmatch) & self.used
            # After the numbers, a column that is filled throughout may rate a row as "average".
            others = column.kinds[self.used & ~found] != GAP
            if index < last_value or others.sum() <= len(others) / 2:
                sure |= found & (found.sum() < self.used.sum())
                found[:] = False
            found |= column.where(_SUMMARY_OR_NAME.fullmatch) & self.used
            # A name that comes twice is a category.
            texts = [column.text(place) for place in np.flatnonzero(found)[:100]]
            unsure |= found & (len(set(texts)) == len(texts))
        if answer is False or not (sure | unsure).any():
            return
        data = self.used & ~sure & ~unsure
        closing = self.used & ~_until_last(data)
        only_label = _count(self._labels, lambda column: column.kinds == WORD) < 2
        apart = np.r_[False, self._blank[:-1]] & (self._blank.sum() < self.used.sum() / 2)
        # One summary at the end shows that the rows after it are summaries too.
        settled = _from_first(closing & ((sure & only_label) | apart))
        settled |= closing & (closing.sum() > 2)
        settled |= _matching(self._labels, re.compile("sub-?total", re.IGNORECASE).search)
        if (total := closing & _matching(self._labels, "Total".__eq__)).any():
            settled &= ~total | self._could_be_total(total, data)
        if answer is None and (doubtful := (sure | closing) & ~settled).any():
            texts = [column.text(doubtful.argmax()) for column in self._labels]
            raise Question(
                f"Is the row labelled {' '.join(filter(None, texts))!r:.60} "
                f"({listed(doubtful, self._first_row)}) a summary of other rows, or is it data?",
                "summaries",
                {"a summary": True, "data": False},
            )
        self._skip(sure | closing, "of totals or averages")

    def _could_be_total(self, total: Mask, data: Mask) -> bool:
        """Total is also a company. Numbers that contradict the label are a reason to ask."""
        sums, others = [], []
        for column in self._valued:
            with suppress(ValueError):
                kept = (data | total) & (column.kinds == NUMBER)
                values = read_numbers(column.only(kept), self._habit).values
                if kept[total].any() and len(above := values[kept & data]):
                    last = values[kept & total][-1]
                    sums.append(np.isclose(above.sum(), last, rtol=0.02))
                    others.append(sums[-1] or above.min() <= last <= above.max())
        return not sums or (any(sums) and all(others))

    def _check_surplus(self) -> None:
        """A cell past the last column means that others have moved, unless it is a remark."""
        names = self._layout.names
        moved = self._surplus.kinds >= (NUMBER if len(names) - 1 in self._layout.valued else WORD)
        if self._habit.separator == "," and len(names) > 2 and names[-2] and not names[-1]:
            # Each line ends in a comma, so the cell too many is in the last column.
            last = (
                self.used & (self._columns[-1].kinds == NUMBER) & (len(names) == len(self._columns))
            )
            moved |= last & (last.sum() < self.used.sum() / 2)
        if (moved := moved & self.used).any():
            raise ValueError(
                f"Row {self._first_row + moved.argmax():,} has more cells than the table has "
                "columns. Look for a decimal comma, or text that needs quotes around it."
            )


def _count(columns: list[Column], test: Callable[[Column], Mask]) -> NDArray[np.int16]:
    """For each row, how many of the columns pass the test."""
    return reduce(np.add, map(test, columns), np.zeros(1, np.int16))


def _matching(columns: list[Column], test: Callable[[str], object]) -> Mask:
    return reduce(np.logical_or, (column.where(test) for column in columns), np.zeros(1, bool))


def _from_first(rows: Mask) -> Mask:
    """Every row from the first of these on."""
    result = np.zeros_like(rows)
    result[rows.argmax() :] = rows.any()
    return result


def _until_last(rows: Mask) -> Mask:
    return _from_first(rows[::-1])[::-1].copy()
