"""Names and columns as R's console sets them out, 80 characters wide."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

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
