"""Read a column of numbers, with one decimal mark and one unit for the whole of it."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .cells import CURRENCY, NUMBER, NUMBER_PARTS, is_unit, kind_of, names_unit, unit_of
from .column import Column, Group, Reading
from .options import MARKS, Question

_OTHER = {".": ",", ",": "."}
_PLAIN = {".": ".", ",": ".", "e": "e", "E": "e", "D": "e", "+": "+"}
# For each separator: the decimal mark that a point or a comma before three digits implies.
_USUAL_MARKS = {",": {".": ".", ",": "."}, ";": {",": ","}}


def _grammar(mark: str) -> re.Pattern[str]:
    """Digits, perhaps in threes or in the Indian way, then perhaps decimals."""
    other = re.escape(_OTHER[mark])
    groups = rf"[1-9]\d{{0,2}}(?:[{other}\s'’]\d{{3}})+|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}}"
    return re.compile(rf"(?:\d*|{groups})(?:[{mark}]\d*)?")


_GRAMMARS = {mark: _grammar(mark) for mark in MARKS}


class Habit(NamedTuple):
    """How to read a column, such as 1.250 and 2.500, that does not show its own decimal mark."""

    given: str | None
    shown: str | None
    """By the table's other columns."""
    separator: str

    @property
    def sure(self) -> str:
        """The mark with which pandas may read plain numbers, if there is one."""
        mark = self.given or self.shown or "." * (self.separator == ",")
        return "" if mark == self.separator else mark


def _parts(shape: str) -> re.Match[str]:
    match = NUMBER_PARTS.fullmatch(shape)
    assert match
    return match


def _marks(cell: str) -> set[str]:
    """The decimal marks under which the number is well formed."""
    digits = _parts(re.sub(r"\s", " ", cell))["digits"]
    return {mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(digits)}


def mark_shown_by(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some of these cells allow just one and none allows just the other."""
    marked = (cell for cell in cells if not cell.isdigit() and kind_of(cell) == NUMBER)
    shown = {marks.pop() for marks in map(_marks, marked) if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def read_numbers(column: Column, habit: Habit) -> Reading:
    groups = list(column.groups())
    unit = _unit(column, groups)
    mark, notes = _decimal_mark(column, groups, habit, unit)
    values = column.numbers.copy()
    for group in groups:
        match, letters = _parts(group.shape), group.letters().copy()
        kept = [i for i in range(*match.span("digits")) if group.shape[i] in ("0", mark)]
        kept += range(*match.span("power"))
        for i in kept:
            if group.shape[i] != "0":
                letters[:, i] = ord(_PLAIN.get(group.shape[i], "-"))
        sizes = np.ascontiguousarray(letters[:, kept]).view(f"S{len(kept)}").ravel()
        negative = any(match.group("bracket", "minus", "inner_minus", "last_minus"))
        with np.errstate(over="ignore"):
            values[group.at] = sizes.astype(float) * (-1 if negative else 1)
    if marked := [group.at[0] for group in groups if _parts(group.shape)["footnote"]]:
        notes += (f"footnote marks are ignored, as in {column.cite(min(marked))}",)
    if (infinite := np.isinf(values)).any():
        raise column.refusal(infinite.argmax(), "which is infinite. Correct it or empty the cell.")
    return Reading(values, unit, notes)


def _decimal_mark(
    column: Column, groups: list[Group], habit: Habit, unit: str
) -> tuple[str, tuple[str, ...]]:
    witnesses: dict[str, int] = {}
    for group in groups:
        # The least of a shape decides, because 0,250 cannot have thousands.
        least = int(group.at[group.texts.argmin()])
        if not (marks := _marks(column.text(least))):
            raise column.refusal(least, "which is not a number. Correct it or empty the cell.")
        if habit.given and habit.given not in marks:
            raise column.refusal(least, f"which is not a number with {MARKS[habit.given]}.")
        if len(marks) == 1:
            witnesses.setdefault(marks.pop(), least)
    if habit.separator and habit.sure and _OTHER[habit.sure] in witnesses:
        # pandas has already read some of the column with the other mark.
        for place in np.flatnonzero(column.numbers > np.floor(column.numbers))[:1]:
            witnesses.setdefault(habit.sure, int(place))
    if len(witnesses) == 2:
        raise column.refusal(
            witnesses[","],
            f"with a decimal comma, but {column.cite(witnesses['.'])}, with a decimal point. "
            "Use one decimal mark for the whole column.",
        )
    marked = [group for group in groups if re.search("[.,]", _parts(group.shape)["digits"])]
    if known := habit.given or next(iter(witnesses), None) or (None if marked else "."):
        return known, ()

    # Every mark is followed by just three digits, so it might stand for thousands.
    example, seen = marked[0].at[0], "," if "," in _parts(marked[0].shape)["digits"] else "."
    mark = habit.shown or ("." if re.search("[$£¥]", unit) else None)
    usual = _USUAL_MARKS.get(habit.separator, {".": "."}).get(seen)
    # In 980 beside 1.200, decimals would be shown for both, or would drop their zeros.
    hundreds = any(_parts(group.shape)["digits"] == "000" for group in groups)
    zeros = any(re.search(r"[.,]\d\d0", text) for group in marked for text in group.texts[:1000])
    if not (usual == seen and zeros and (hundreds or re.match(CURRENCY, unit))):
        mark = mark or usual
    if not mark:
        raise Question(
            f"{column.holds(example)}, which could have decimals or thousands. "
            "What is the file's decimal mark?",
            "decimal",
            {meaning: mark for mark, meaning in MARKS.items()},
        )
    if mark == seen == ".":
        return mark, ()
    meaning = "a decimal mark" if mark == seen else "a thousands mark"
    note = f"{column.cite(example)} is read with {meaning}; if not, give decimal={_OTHER[mark]!r}"
    return mark, (note,)


def _unit(column: Column, groups: list[Group]) -> str:
    """The one unit that the cells carry. A letter on just a few of them is a typing mistake."""
    counts: Counter[str] = Counter({"": int(np.count_nonzero(column.numbers == column.numbers))})
    examples: dict[str, tuple[int, str]] = {}
    for group in groups:
        unit = unit_of(re.sub(r"\s", " ", group.texts[0]))
        singular = unit.removesuffix("s") if len(unit) > 3 else unit
        counts[singular] += len(group.at)
        examples.setdefault(singular, (int(group.at[0]), unit))
    bare = counts.pop("")
    if not counts:
        return ""
    (commonest, count), *others = counts.most_common()
    example, unit = examples[commonest]
    if others:
        raise column.refusal(
            examples[others[-1][0]][0],
            f"but {column.cite(example)}. Write the whole column in one unit.",
        )
    # A unit may be left off some cells, but 50% beside 0.6 is two scales.
    implied = is_unit(unit) and unit != "%" and (count > bare or (example == 0 and len(unit) > 1))
    if bare and not (names_unit(column.name, unit) or implied or re.fullmatch(CURRENCY, unit)):
        raise column.refusal(example, "among plain numbers. Correct it or empty the cell.")
    return unit
