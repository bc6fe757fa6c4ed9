"""Put back together what belongs in one cell, where spaces or tabs were used to line cells up."""

import re
from collections.abc import Callable
from statistics import mode

from .cells import CURRENCY, is_unit, is_value, kind_of
from .sheet import Sheet, trimmed
from .text_file import GAP, TextSheet


def without_padding_tabs(sheet: TextSheet) -> Sheet:
    """Runs of tabs are padding if the rows only agree in length without them."""
    rows = [row for row in sheet.head if _is_data(row)]
    if len({len(row) for row in rows}) < 2 or len({len(_filled(row)) for row in rows}) > 1:
        return sheet
    first = sheet.head.index(rows[0])
    if first and len(_filled(sheet.head[first - 1])) > len(_filled(rows[0])):
        return sheet
    return Sheet([_filled(trimmed(row)) for row in sheet.all_rows()], "\t")


def rejoined(sheet: TextSheet) -> Sheet:
    """Names such as "load (N)", and cells such as "12 cm" or "New York", as one cell each."""
    data = [row for row in sheet.head if _is_data(row)]
    if not data:
        return sheet
    first = sheet.head.index(data[0])
    if _parted_by_gaps(sheet, first):
        return sheet.with_gaps_as_tabs()
    above = [_with_brackets(row) for row in sheet.head[:first]]
    named_width = len(data[0]) in map(len, above[-2:])
    whole = [row if named_width else _with_units(row) for row in data]
    ragged = len({len(row) for row in whole}) > 1 and any(
        kind_of(cell) == "text" for row in whole for cell in row
    )
    width = mode(len(_with_phrases(row) if ragged else row) for row in whole)

    def mend(row: list[str]) -> list[str]:
        row = row if named_width and len(row) == width else _with_units(row)
        return _with_long_label(_with_phrases(row), width) if ragged else row

    names = [_names(row, line, width) for row, line in zip(above, sheet.lines, strict=False)]
    if all(mend(row) == row for row in data):
        sheet.head[:first] = names
        return sheet
    rows = [trimmed(row) for row in sheet.all_rows()[first:]]
    mended = Sheet(names + [mend(row) if _is_data(row) else row for row in rows], " ")
    mended.open_end = mend(sheet.open_end)
    return mended


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _is_data(row: list[str]) -> bool:
    """Two values or more, and not so many words that it is a sentence."""
    values = sum(map(is_value, row))
    words = sum(kind_of(cell) == "text" and not is_unit(cell) for cell in row)
    return values >= 2 and words <= values + 1 and not row[0].startswith("#")


def _joined(words: list[str], belongs: Callable[[str, str], object]) -> list[str]:
    cells = words[:1]
    for word in words[1:]:
        if belongs(cells[-1], word):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def _with_brackets(words: list[str]) -> list[str]:
    return _joined(words, lambda cell, word: word[:1] in ("(", "[") and cell[-1:] not in (")", "]"))


def _with_units(words: list[str]) -> list[str]:
    def belongs(cell: str, word: str) -> object:
        whole = kind_of(f"{cell} {word}")
        unit = whole == "number" and word != "-" and is_unit(word)
        money = whole == "number" and re.fullmatch(CURRENCY, cell)
        return unit or money or (whole in ("date", "time") and is_value(cell))

    return _joined(words, belongs)


def _with_phrases(words: list[str]) -> list[str]:
    return _joined(words, lambda cell, word: kind_of(cell) == kind_of(word) == "text")


def _with_long_label(cells: list[str], width: int) -> list[str]:
    """A label such as "Fiat 128" takes the cells that the row has too many of."""
    surplus = len(cells) - width
    if surplus > 0 and kind_of(cells[0]) == "text" and is_value(cells[-1]):
        return [" ".join(cells[: surplus + 1]), *cells[surplus + 1 :]]
    return cells


def _phrases(line: str) -> list[str]:
    return GAP.split(line.strip())


def _parted_by_gaps(sheet: TextSheet, first: int) -> bool:
    """Whether wide gaps part the columns, and single spaces stand in cells such as 1 200."""
    lines = zip(sheet.head, sheet.lines, strict=False)
    rows = [_phrases(line) for row, line in lines if _is_data(row)]
    widths = {len(row) for row in rows}
    headers = [_phrases(line) for line in sheet.lines[max(first - 3, 0) : first]]
    spaced = {kind_of(cell) for row in rows for cell in row if re.search(r"\d \d", cell)}
    return (
        len(widths) == 1 < len(rows[0])
        and len(rows[0]) in map(len, headers)
        and spaced == {"number"}
    )


def _names(words: list[str], line: str, width: int) -> list[str]:
    """Names may hold single spaces if wider gaps part them. The # of a comment is no name."""
    if words[:1] == ["#"] and len(words) != width:
        words = [" ".join(words[:2]), *words[2:]]
    phrases = _phrases(line)
    return phrases if len(words) > width and len(phrases) == width else words
