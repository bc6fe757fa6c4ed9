"""Numbers, names and columns as R's console sets them out, 80 characters wide."""

import math
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

DIGITS = 4
LEAST_P = sys.float_info.epsilon
LINE_WIDTH = 80

_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN"
    r"|NA(_(integer|real|complex|character)_)?"
)
_PLAIN_NAME = re.compile(r"([^\W\d_]|\.(?!\d))[\w.]*")


def escaped(text: str) -> str:
    """Backslashes doubled, and line breaks and the like spelled out."""
    return "".join(c if c.isprintable() and c != "\\" else repr(c)[1:-1] for c in text)


def as_term(name: str) -> str:
    """A name as it stands in a formula: in backticks, unless R could read it without."""
    if _PLAIN_NAME.fullmatch(name) and not _RESERVED.fullmatch(name):
        return name
    return "`" + escaped(name).replace("`", r"\`") + "`"


def width(text: str) -> int:
    """Places on the screen: two for a character such as 温, and none for a combining accent."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text
    )


def flush_right(cells: Sequence[str]) -> list[str]:
    widths = [width(cell) for cell in cells]
    widest = max(widths)
    return [" " * (widest - used) + cell for cell, used in zip(cells, widths, strict=True)]


def labelled_values(labels: Sequence[str], values: Sequence[str]) -> Iterator[str]:
    """Each value under its label, in equal columns, on as many pairs of lines as it takes."""
    cells = [f"{cell} " for cell in flush_right([*labels, *values])]
    across = max(LINE_WIDTH // width(cells[0]), 1)
    for start in range(0, len(labels), across):
        for row in cells[: len(labels)], cells[len(labels) :]:
            yield "".join(row[start : start + across])


def table(labels: Sequence[str], columns: Sequence[Sequence[str]]) -> Iterator[str]:
    """Columns, each led by its heading. Those that do not fit go below, under the labels again."""
    widest = max(map(width, labels))
    margin = [label + " " * (widest - width(label)) for label in ["", *labels]]
    lines = margin
    for cells in map(flush_right, columns):
        if lines is not margin and len(lines[0]) + 1 + len(cells[0]) >= LINE_WIDTH:
            yield from lines
            lines = margin
        lines = [f"{line} {cell}" for line, cell in zip(lines, cells, strict=True)]
    yield from lines


def together(values: Sequence[float], digits: int = DIGITS) -> list[str]:
    """The fewest decimals that give every value `digits` significant digits, or all it has.

    The notation is scientific only where that is narrower.
    """
    finite = [value for value in values if math.isfinite(value)]
    if not finite:
        return [_in_style(value, "") for value in values]
    needs = [_significant(value, digits) for value in finite]
    plain = f"z.{max(0, *(count - 1 - power for count, power in needs))}f"
    scientific = f"z.{max(count for count, _ in needs) - 1}e"
    style = min(plain, scientific, key=lambda style: max(len(format(v, style)) for v in finite))
    return [_in_style(value, style) for value in values]


def alone(value: float, digits: int = DIGITS) -> str:
    return together([value], digits)[0]


def _significant(value: float, digits: int) -> tuple[int, int]:
    """How many digits are left after rounding and dropping final zeros, and the power of ten."""
    mantissa, power = f"{abs(value):.{digits - 1}e}".split("e")
    return len(mantissa.replace(".", "").rstrip("0")) or 1, int(power)


def _in_style(value: float, style: str) -> str:
    if math.isfinite(value):
        return format(value, style)
    return {math.inf: "Inf", -math.inf: "-Inf"}.get(value, "NaN")


def rounded(values: Iterable[float], decimals: int) -> list[float]:
    return [round(value, decimals) for value in values]


def statistic(value: float) -> str:
    """R² or F: four significant digits in at least five places."""
    return _in_style(value, f"z.{DIGITS}g").rjust(DIGITS + 1)


def p_column(values: Sequence[float]) -> list[str]:
    """Those from 0.0001 up form one group and smaller ones another; the tiniest get a bound."""
    shown: dict[float, str] = {}
    for low, high in [(1e-4, math.inf), (LEAST_P, 1e-4)]:
        group = [p for p in values if low <= p < high]
        shown.update(zip(group, together(group, DIGITS - 1), strict=True))
    has_room = any(len(text) > len("<2e-16") for text in shown.values())
    bound = "< 2e-16" if has_room else "<2e-16"
    return ["NaN" if math.isnan(p) else shown.get(p, bound) for p in values]


def p_alone(p: float) -> str:
    if math.isnan(p):
        return "NA"
    return "< 2.2e-16" if p < LEAST_P else alone(p)
