"""Tell a table's rows of data from its comments, notes and summaries, by how they are written."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce

import numpy as np

from ..basics.wording import counted
from .cells import GAP, NUMBER, WORD, is_bound
from .column import Column, Mask, last_of
from .layout import Layout, is_comment
from .numbers import Habit, read_numbers
from .options import Options, Question

_TOTAL = r"(?:sub-?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal|somme|suma"
_MEAN = r"averages?|avg|means?|median|mittelwert|durchschnitt|moyenne|promedio"
_SPREAD = r"st(?:andar)?d?[. ]*(?:dev(?:iation)?|err(?:or)?)|standardabweichung|variance|sem"
_SUMMARY = re.compile(
    rf"(?:\w+ ){{0,2}}(?:{_TOTAL}|{_MEAN}|{_SPREAD})(?: (?:of|for|all) .*| ?\(.*\))?[.: ]*", re.I
).fullmatch
# These are also the names of people, states and films.
_SUMMARY_OR_NAME = re.compile(
    rf"(?:m(?:ax|in)(?:imum)?|s\.?[de]|n|count|range|mode|all|overall|slope|intercept|r\^?[0²]"
    rf"|(?:{_TOTAL}|{_MEAN}) .*)[.: ]*",
    re.IGNORECASE,
).fullmatch


def _from_first(rows: Mask) -> Mask:
    """The first of these rows, and every row after it."""
    return (np.arange(len(rows)) >= rows.argmax()) if rows.any() else rows


def _after_last(rows: Mask) -> Mask:
    """The rows below the last of these."""
    after = np.zeros_like(rows)
    after[last_of(rows) + 1 :] = True
    return after


class Rows:
    """Sorts the rows under the header. `columns` has one more than the header, for stray cells."""

    def __init__(
        self, columns: list[Column], layout: Layout, habit: Habit, options: Options
    ) -> None:
        self._layout, self._habit, self._first_row = layout, habit, layout.start + 1
        self._length, own, first = len(columns[0].numbers), columns[: layout.width], columns[0]
        self._valued = valued = [own[index] for index in layout.valued]
        self._labels = [column for i, column in enumerate(own) if i not in layout.valued]
        self._leading_labels = self._labels[: max(layout.valued, default=-1) + 1 - len(valued)]
        """The columns of text that stand before the last column of values."""
        self._skipped = [f"{counted(layout.above, 'row')} above the table"] if layout.above else []
        filled = self._count(column.kinds != GAP for column in [*own, columns[-1]])
        self.used: Mask = filled > 0
        """The rows of data."""
        self._gaps = self._matching(own, lambda cell: cell.strip("-=_:+ ")) & ~self.used
        """The rows of nothing but marks for a missing value."""
        self._blank = ~self.used & ~self._gaps

        self._skip(first.where(is_comment), "of comment")
        self._skip(self._matching(valued, _SUMMARY), "of totals or averages")
        self._skip_repeated_headers(own)
        has_value = self._any(column.kinds >= NUMBER for column in valued)
        words = self._count(column.kinds == WORD for column in valued)
        self._end_at_second_table(has_value & (words == 0), ~has_value & (words > 1), options)
        alone = (filled == 1) & (first.kinds != GAP) & ~has_value
        if layout.width == 1:
            alone[:] = False
        if habit.separator == " ":
            unsplit = first.where(lambda shape: " " in shape and "0" in shape)
            self._skip(alone & unsplit, "without a cell for each column")
        self._skip_notes(has_value, words > 0, alone)
        if options.summaries is not False:
            self._skip_summaries(ask=options.summaries is None)
        self._check_surplus(columns)

    def report(self, kept: Mask) -> list[str]:
        """What was skipped, given that only the `kept` rows have all the values that are wanted."""
        skipped = list(self._skipped)
        if (incomplete := (self.used | self._gaps) & ~kept).any():
            skipped.append(self._described(incomplete, "with a missing value"))
        notes = [f"Skipped {'; '.join(skipped)}."] if skipped else []
        last = last_of(self.used)
        if last > 2 and self._blank[last - 1] and not self._blank[last - 3]:
            notes.append(
                f"Row {self._first_row + last:,} stands apart, but is read as data. "
                "If it is a total or an average, label it so."
            )
        return notes

    def _described(self, rows: Mask, reason: str) -> str:
        numbers = [f"{row:,}" for row in np.flatnonzero(rows)[:6] + self._first_row]
        listed = ", ".join(numbers if len(numbers) < 6 else [*numbers[:5], "…"])
        noun = "row" if len(numbers) == 1 else "rows"
        return f"{counted(int(rows.sum()), 'row')} {reason} ({noun} {listed})"

    def _count(self, masks: Iterable[Mask]) -> np.ndarray:
        counts = np.zeros(self._length, np.int16)
        for mask in masks:
            counts += mask
        return counts

    def _any(self, masks: Iterable[Mask]) -> Mask:
        return reduce(np.logical_or, masks, np.zeros(self._length, bool))

    def _matching(self, columns: list[Column], test: Callable[[str], object]) -> Mask:
        return self._any(column.where(test) for column in columns if any(map(test, column.shapes)))

    def _skip(self, rows: Mask, reason: str) -> None:
        if (rows := rows & self.used).any():
            self._skipped.append(self._described(rows, reason))
            self.used = self.used & ~rows

    def _skip_repeated_headers(self, columns: list[Column]) -> None:
        for row in self._layout.headings:
            cells = [(column, cell) for column, cell in zip(columns, row, strict=False) if cell]
            # Under a header of numbers, a row of the same numbers is data.
            if len(cells) > 1 and not all(cell.replace(".", "").isdigit() for _, cell in cells):
                same = self._count(column.holding(cell) for column, cell in cells)
                self._skip(same == len(cells), "repeating the header")

    def _skip_notes(self, has_value: Mask, has_word: Mask, alone: Mask) -> None:
        """A word beside a value is a typing mistake, unless it stands apart, below the table."""
        statistic = self._matching(self._valued, _SUMMARY_OR_NAME)
        below = _after_last(self.used & has_value & ~has_word & ~statistic)
        apart = _from_first(below & self._blank)
        sentence = has_word & (~has_value | apart) & ~self._matching(self._valued, is_bound)
        self._skip(sentence | statistic | (alone & below), "of notes")

    def _end_at_second_table(self, data: Mask, names: Mask, options: Options) -> None:
        """Names between rows of values begin another table, whose columns may mean other things."""
        data = data & self.used
        for place in np.flatnonzero(names & self.used)[:1000]:
            distinct = len({column.text(place) for column in self._valued}) > 1
            if distinct and data[:place].any() and data[place:].sum() > 1:
                if options.header is not None:
                    return self._skip(np.arange(len(names)) >= place, "of another table")
                row = self._first_row + int(place)
                raise Question(
                    f"Row {row:,} looks like the header of a second table. Which table is meant?",
                    "header",
                    {"the first table": self._layout.header or False, "the second table": row},
                )
        return None

    def _skip_summaries(self, ask: bool) -> None:
        """A label such as Mean marks a summary at the end of the table, and a doubt elsewhere."""
        sure = self.used & self._matching(self._labels, _SUMMARY)
        data = self.used & ~sure
        for column in self._labels:
            found = self.used & column.where(_SUMMARY_OR_NAME)
            # A label that comes twice, as N does in a column of Y and N, is a category.
            if len(set(column.texts[found[column.at]])) == found.sum():
                data &= ~found
        closing = self.used & _after_last(data)
        if not (data.any() and (sure | closing).any()):
            return
        # After the numbers, or beside other labels, "average" may be a rating.
        leading = self._matching(self._leading_labels, _SUMMARY)
        only_label = self._count(column.kinds == WORD for column in self._labels) == 1
        apart = np.r_[False, self._blank[:-1]] & (self._blank.sum() < self.used.sum() / 2)
        # One summary at the end shows that the rows after it are summaries too.
        settled = _from_first(closing & ((leading & only_label) | apart))
        total = closing & self._matching(self._labels, "Total".__eq__)
        if total.any() and not self._adds_up(total, data):
            settled = settled & ~total
        if ask and (doubtful := (sure | closing) & ~settled).any():
            label = " ".join(column.text(doubtful.argmax()) for column in self._labels).strip()
            raise Question(
                f"Is row {self._first_row + doubtful.argmax():,}, labelled {label!r:.60}, "
                "a summary of other rows, or is it data?",
                "summaries",
                {"a summary": True, "data": False},
            )
        self._skip(sure | closing, "of totals or averages")

    def _adds_up(self, total: Mask, data: Mask) -> bool:
        """Total is also a company, so it is a summary without question only if it holds a sum."""
        for column in self._valued:
            with suppress(ValueError):
                kept = (data | total) & (column.kinds == NUMBER)
                values = read_numbers(column.only(kept), self._habit).values
                if np.isclose(np.nansum(values[data]), values[total][-1], rtol=0.02):
                    return True
        return False

    def _check_surplus(self, columns: list[Column]) -> None:
        """A cell past the last column means that others have moved, unless it is a remark."""
        names = self._layout.names
        moved = columns[-1].kinds >= (NUMBER if len(names) - 1 in self._layout.valued else WORD)
        if self._habit.separator == "," and len(names) == self._layout.width > 2 and not names[-1]:
            # Each line ends in a comma, so the cell too many is in the last column.
            last = self.used & (columns[-2].kinds == NUMBER)
            moved |= last & (last.sum() < self.used.sum() / 2) & bool(names[-2])
        if (moved := moved & self.used).any():
            raise ValueError(
                f"Row {self._first_row + moved.argmax():,} has more cells than the table has "
                "columns. Look for a decimal comma, or text that needs quotes around it."
            )
