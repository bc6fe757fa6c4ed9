"""Read a column of numbers, with one decimal mark and one unit for the whole of it."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .ambiguity import AmbiguousError
from .cells import CURRENCY, NUMBER, SURE_POINT, Rows, by_shape, is_unit, names_unit
from .column import Column, Reading

MARKS = {".": "a decimal point", ",": "a decimal comma"}
_OTHER = {".": ",", ",": "."}
_PLAIN = str.maketrans(f"{SURE_POINT}−–‐‑", ".----", " '’\t\r\xa0\u202f\u2009")


def _grammar(mark: str) -> re.Pattern[str]:
    """Digits, perhaps in threes or in the Indian way, then perhaps decimals."""
    other = re.escape(_OTHER[mark])
    groups = rf"[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}}"
    return re.compile(rf"(?:\d*|{groups})(?:[{mark}{SURE_POINT}]\d*)?")


_GRAMMARS = {mark: _grammar(mark) for mark in MARKS}


class Habit(NamedTuple):
    """How to read a column, such as 1.250 and 2.500, that does not show its own decimal mark."""

    given: str | None
    shown: str | None
    """By the table's other columns."""
    usual: dict[str, str]
    """For the mark that is seen, the decimal mark that it implies in this kind of file."""


class _Group(NamedTuple):
    """Cells of one shape."""

    match: re.Match[str]
    rows: Rows
    digits: list[str]

    def marks(self) -> set[str]:
        """Those under which all are well formed. The least decides: 0,250 has no thousands."""
        least = re.sub(r"\s", " ", min(self.digits))
        return {mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(least)}

    @property
    def has_mark(self) -> bool:
        return any(mark in self.match["digits"] for mark in MARKS)


def _groups(cells: list[str]) -> list[_Group]:
    groups = []
    for shape, rows in by_shape(cells):
        if match := NUMBER.fullmatch(shape):
            digits = slice(*match.span("digits"))
            groups.append(_Group(match, rows, [cells[row][digits] for row in rows.tolist()]))
    return groups


def mark_shown_by(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some of these numbers allow just one and none allows just the other."""
    allowed = [group.marks() for group in _groups(list(cells))]
    shown = {marks.pop() for marks in allowed if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def read_numbers(column: Column, habit: Habit) -> Reading:
    groups = _groups(column.cells.tolist())
    unit = _unit(column, groups)
    mark, notes = _decimal_mark(column, groups, habit, unit)
    plain = _PLAIN | str.maketrans({mark: ".", _OTHER[mark]: None})
    values = np.empty(len(column.cells))
    for match, rows, digits in groups:
        if match["power"]:
            power = slice(match.start("power") + 1, match.end("power"))
            cells = column.cells[rows]
            digits = [f"{part}e{cell[power]}" for part, cell in zip(digits, cells, strict=True)]
        negative = any(match.group("bracket", "minus", "inner_minus", "last_minus"))
        sizes = np.array("\n".join(digits).translate(plain).split("\n"), float)
        values[rows] = -sizes if negative else sizes
    return Reading(values, unit, notes)


def _decimal_mark(
    column: Column, groups: list[_Group], habit: Habit, unit: str
) -> tuple[str, tuple[str, ...]]:
    witnesses: dict[str, int] = {}
    for group in groups:
        marks, least = group.marks(), int(group.rows[group.digits.index(min(group.digits))])
        if not marks:
            raise column.refusal(least, "which is not a number. Correct it or empty the cell.")
        if habit.given and habit.given not in marks:
            raise column.refusal(least, f"which is not a number with {MARKS[habit.given]}.")
        if len(marks) == 1:
            witnesses.setdefault(marks.pop(), least)
    if len(witnesses) == 2:
        raise column.refusal(
            witnesses[","],
            f"with a decimal comma, but {column.cite(witnesses['.'])}, with a decimal point. "
            "Use one decimal mark for the whole column.",
        )
    marked = [group for group in groups if group.has_mark]
    if known := habit.given or next(iter(witnesses), None) or (None if marked else "."):
        return known, ()

    # Every mark is followed by just three digits, so it might stand for thousands.
    example, seen = marked[0].rows[0], "," if "," in marked[0].match["digits"] else "."
    mark = habit.shown or ("." if re.search("[$£¥]", unit) else None)
    usual = habit.usual.get(seen)
    if not mark and not (usual == seen and _looks_like_thousands(groups, unit)):
        mark = usual
    if not mark:
        raise AmbiguousError(
            f"In column {column.name!r}, {column.cite(example)} could have decimals or thousands.",
            {meaning: {"decimal": mark} for mark, meaning in MARKS.items()},
        )
    if mark == seen == ".":
        return mark, ()
    meaning = "a decimal mark" if mark == seen else "a thousands mark"
    note = f"{column.cite(example)} is read with {meaning}; if not, give decimal={_OTHER[mark]!r}"
    return mark, (note,)


def _looks_like_thousands(groups: list[_Group], unit: str) -> bool:
    """As in 980 beside 1.200: decimals would be shown for both, or would drop their zeros."""
    hundreds = any(group.match["digits"] == "000" for group in groups)
    zeros = any(part[-1] == "0" for group in groups if group.has_mark for part in group.digits)
    return zeros and (hundreds or bool(re.match(CURRENCY, unit)))


def _unit(column: Column, groups: list[_Group]) -> str:
    """The one unit that the cells carry. A letter on just a few of them is a typing mistake."""
    counts: Counter[str] = Counter()
    examples: dict[str, tuple[int, str]] = {}
    for match, rows, _ in groups:
        cell = column.cells[rows[0]]
        unit = " ".join(cell[slice(*match.span(p))] for p in ("currency", "unit") if match[p])
        singular = unit.removesuffix("s") if len(unit) > 3 else unit
        counts[singular] += len(rows)
        examples.setdefault(singular, (int(rows[0]), unit))
    bare = counts.pop("", 0)
    if not counts:
        return ""
    (commonest, count), *others = counts.most_common()
    example, unit = examples[commonest]
    if others:
        raise column.refusal(
            examples[others[-1][0]][0],
            f"but {column.cite(example)}. Write the whole column in one unit.",
        )
    named = names_unit(column.name, unit)
    # A unit may be left off some cells, but 50% beside 0.6 is two scales.
    heads_column = example == 0 and column.rows[0] > 1 and len(unit) > 1
    implied = is_unit(unit) and unit != "%" and (count > bare or heads_column)
    if bare and not (named or implied or re.fullmatch(CURRENCY, unit)):
        raise column.refusal(example, "among plain numbers. Correct it or empty the cell.")
    return unit
