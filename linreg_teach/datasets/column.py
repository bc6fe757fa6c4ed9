"""One column of a file, on its way to becoming numbers, dates or text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..basics.checks import Array
from .cells import GAP, NUMBER, SHAPES, kind_of, shape_of, tidy

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]


class Group(NamedTuple):
    """The cells of one shape, which all have their digits in the same places."""

    shape: str
    at: Places
    texts: NDArray[Any]

    def letters(self) -> NDArray[np.uint8]:
        joined = "".join(self.texts.tolist()).encode("ascii", "replace")
        return np.frombuffer(joined, np.uint8).reshape(len(self.at), -1)


class Reading(NamedTuple):
    """A column's values, their unit, and what had to be decided to get them."""

    values: NDArray[Any]
    unit: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Column:
    """Cells that pandas or a workbook gave as numbers, and the others, which are still text."""

    numbers: Array
    at: Places
    """Where each of the texts stands in the column. There, `numbers` holds NaN."""
    texts: NDArray[Any]
    codes: Places
    """For each text, the index of its shape in `shapes`."""
    shapes: list[str]
    stored: int
    """The kind of the `numbers`. Dates are stored as seconds since 1970."""
    name: str = ""
    first_row: int = 1

    @classmethod
    def of(cls, numbers: Array, at: Places, texts: NDArray[Any], stored: int = NUMBER) -> "Column":
        joined = "\0".join([*texts.tolist(), ""]).translate(SHAPES)
        first = joined[: joined.find("\0") + 1]
        if first and joined.count(first) * len(first) == len(joined):
            codes, shapes = np.zeros(len(at), np.intp), [first[:-1]]
        else:
            codes, shapes = pd.factorize(np.array(joined.split("\0")[:-1], object))
        tidied = [shape_of(tidy(shape)) for shape in shapes]
        untidy = np.not_equal(tidied, shapes, dtype=object).astype(bool)[codes]
        texts[untidy] = list(map(tidy, texts[untidy]))
        return cls(numbers, at, texts, codes, tidied, stored)

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        kinds = ~np.isnan(self.numbers) * np.int8(self.stored)
        kinds[self.at] = np.array(list(map(kind_of, self.shapes)), np.int8)[self.codes]
        return kinds

    @cached_property
    def kind(self) -> int:
        """The kind of most of its cells. Between equals, values win over text."""
        counts = {kind: np.count_nonzero(self.kinds == kind) for kind in range(5, GAP, -1)}
        return max(counts, key=counts.__getitem__) if any(counts.values()) else GAP

    def where(self, test: Callable[[str], object]) -> Mask:
        """The cells of text whose shape passes the test."""
        found = np.zeros(len(self.numbers), bool)
        if any(passed := [bool(test(shape)) for shape in self.shapes]):
            found[self.at] = np.array(passed)[self.codes]
        return found

    def holding(self, text: str) -> Mask:
        shape = shape_of(text)
        found = self.where(shape.__eq__)
        found[found] = self.texts[found[self.at]] == text
        return found

    def only(self, kept: Mask) -> "Column":
        """With the other cells emptied."""
        if kept.all():
            return self
        mine = kept[self.at]
        numbers = np.where(kept, self.numbers, np.nan)
        return replace(
            self, numbers=numbers, at=self.at[mine], texts=self.texts[mine], codes=self.codes[mine]
        )

    def groups(self) -> Iterator[Group]:
        """The texts that are not gaps, shape by shape."""
        order = np.argsort(self.codes, kind="stable")
        parts = np.split(order, np.cumsum(np.bincount(self.codes))[:-1])
        for shape, part in zip(self.shapes, parts, strict=False):
            if len(part) and kind_of(shape) != GAP:
                yield Group(shape, self.at[part], self.texts[part])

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
