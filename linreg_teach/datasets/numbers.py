"""Read a column of numbers, with one decimal mark and one unit for the whole of it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .cells import CURRENCY, NUMBER, NUMBER_PARTS, is_unit, kind_of, names_unit, unit_of
from .column import Column, Reading
from .options import MARKS, Question

_OTHER = {".": ",", ",": "."}
# For each separator: the decimal mark that a point or a comma before three digits implies.
_USUAL_MARKS = {",": {".": ".", ",": "."}, ";": {",": ","}}


class Habit(NamedTuple):
    """How to read a column, such as 1.250 and 2.500, that does not show its own decimal mark."""

    given: str | None
    shown: str | None
    """By the table's other columns."""
    separator: str

    @property
    def sure(self) -> str:
        """The mark with which pandas may read plain numbers, if there is one."""
        mark = self.given or self.shown or ("." if self.separator == "," else "")
        return "" if mark == self.separator else mark


def _parts(cell: str) -> re.Match[str]:
    match = NUMBER_PARTS.fullmatch(re.sub(r"\s", " ", cell))
    assert match
    return match


def _marks(cell: str) -> list[str]:
    """The decimal marks that fit. Digits may be grouped in threes, or in the Indian way."""
    grammar = r"(\d*|[1-9]\d?\d?([,'’ ]\d\d\d)+|[1-9]\d?(,\d\d)+,\d\d\d)(\.\d*)?"
    digits = _parts(cell)["digits"]
    written = {".": digits, ",": digits.translate(str.maketrans(".,", ",."))}
    return [mark for mark in MARKS if re.fullmatch(grammar, written[mark])]


def mark_shown_by(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some of these cells allow just one and none allows just the other."""
    marked = (cell for cell in cells if not cell.isdigit() and kind_of(cell) == NUMBER)
    shown = {marks[0] for marks in map(_marks, marked) if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def read_numbers(column: Column, habit: Habit) -> Reading:
    unit, values = _unit(column), column.numbers.copy()
    mark, notes = _decimal_mark(column, habit, unit)
    plain = str.maketrans(f"{mark}D−–‐‑", ".e----", f"{_OTHER[mark]}'’ \t\xa0\u202f\u2009")
    for shape, at, texts in column.groups():
        parts = _parts(shape)
        start, end = parts.start("digits"), max(parts.end("digits"), parts.end("power"))
        values[at] = "\n".join([text[start:end] for text in texts]).translate(plain).split("\n")
        if any(parts.group("bracket", "minus", "inner_minus", "last_minus")):
            values[at] *= -1
    if (marked := column.where(lambda s: kind_of(s) == NUMBER and _parts(s)["footnote"])).any():
        notes += (f"footnote marks are ignored, as in {column.cite(marked.argmax())}",)
    if (infinite := np.isinf(values)).any():
        raise column.refusal(infinite.argmax(), "which is infinite. Correct it or empty the cell.")
    return Reading(values, unit, notes)


def _decimal_mark(column: Column, habit: Habit, unit: str) -> tuple[str, tuple[str, ...]]:
    witnesses: dict[str, int] = {}
    doubtful = []
    for shape, at, texts in column.groups():
        # The least of a shape decides, because 0,250 cannot have thousands.
        least = int(at[texts.argmin()])
        if not (marks := _marks(column.text(least))):
            raise column.refusal(least, "which is not a number. Correct it or empty the cell.")
        if habit.given and habit.given not in marks:
            raise column.refusal(least, f"which is not a number with {MARKS[habit.given]}.")
        if len(marks) == 1:
            witnesses.setdefault(marks[0], least)
        elif re.search("[.,]", _parts(shape)["digits"]):
            doubtful += at[:1000].tolist()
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
    if habit.given or witnesses or not doubtful:
        return habit.given or next(iter(witnesses), "."), ()

    # Every mark is followed by just three digits, so it might stand for thousands.
    seen = "," if "," in _parts(column.text(doubtful[0]))["digits"] else "."
    usual = _USUAL_MARKS.get(habit.separator, {".": "."}).get(seen)
    # In 980 beside 1.200, decimals would be shown for both, or would drop their zeros.
    hundreds = any(_parts(shape)["digits"] == "000" for shape, _, _ in column.groups())
    zeros = any(re.search(r"[.,]\d\d0", column.text(place)) for place in doubtful)
    if usual == seen and zeros and (hundreds or re.match(CURRENCY, unit)):
        usual = None
    if not (mark := habit.shown or ("." if re.search("[$£¥]", unit) else usual)):
        raise Question(
            f"{column.holds(doubtful[0])}, which could have decimals or thousands. "
            "What is the file's decimal mark?",
            "decimal",
            {meaning: mark for mark, meaning in MARKS.items()},
        )
    meaning = "a decimal mark" if mark == seen else "a thousands mark"
    note = (
        f"{column.cite(doubtful[0])} is read with {meaning}; if not, give decimal={_OTHER[mark]!r}"
    )
    return mark, () if mark == seen == "." else (note,)


def _unit(column: Column) -> str:
    """The one unit that the cells carry. A letter on just a few of them is a typing mistake."""
    units = [(unit_of(" ".join(texts[0].split())), at) for _, at, texts in column.groups()]
    if not (units := [(unit, at) for unit, at in units if unit]):
        return ""
    unit, example = units[0][0], units[0][1][0]
    for other, at in units:
        # "1 day" and "2 days" have the same unit, but "1 m" and "2 ms" do not.
        if other != unit and (len(unit) < 3 or other.rstrip("s") != unit.rstrip("s")):
            fault = f"but {column.cite(example)}. Write the whole column in one unit."
            raise column.refusal(at[0], fault)
    count = sum(len(at) for _, at in units)
    bare = np.count_nonzero(column.kinds == NUMBER) - count
    # A unit may be left off some cells, but 50% beside 0.6 is two scales.
    implied = is_unit(unit) and unit != "%" and (count > bare or (example == 0 and len(unit) > 1))
    if bare and not (names_unit(column.name, unit) or implied or re.fullmatch(CURRENCY, unit)):
        raise column.refusal(example, "among plain numbers. Correct it or empty the cell.")
    return unit
