"""Find the table on a sheet: where it starts, what its columns are called and which hold values.

The data begins at the first row of values. The header is the nearest rows of text above that.
"""

import re
from collections import Counter
from itertools import zip_longest
from statistics import mode
from typing import NamedTuple

from .cells import (
    GAP,
    NUMBER,
    WORD,
    is_bound,
    is_text,
    is_unit,
    is_value,
    kind_of,
    shape_of,
    unit_of,
)
from .column import HEAD_ROWS, Sheet
from .options import Options, Question

Row = list[str]


class NoTableError(ValueError):
    def __init__(self) -> None:
        super().__init__("It has no rows of numbers, so it is not a table of data.")


class Layout(NamedTuple):
    start: int  # the index of the first row under the header
    header: int  # the number of the row that holds the names, or 0
    above: int  # how many rows of titles and comments come before the header
    headings: list[Row]  # the rows of the header, with a cell for each column
    names: list[str]  # empty for a column that has none
    units: list[str]
    valued: list[int]  # the columns that hold numbers, dates or times
    width: int  # any further columns are calculations beside the table


def is_comment(cell: str) -> bool:
    """Neither an error such as #N/A nor a rank such as #1 is a comment."""
    return cell.startswith(("#", "//")) and kind_of(cell) != GAP and not cell[1:].isdigit()


def _filled(row: Row) -> int:
    return sum(kind_of(cell) != GAP for cell in row)


def _cells(row: Row, columns: list[int] | range) -> Row:
    return [row[column] if column < len(row) else "" for column in columns]


def _has_word(row: Row, valued: list[int]) -> bool:
    return WORD in map(kind_of, _cells(row, valued))


def _valued(rows: list[Row]) -> list[int]:
    """The columns with at least as many values as texts."""
    valued = []
    for index, cells in enumerate(zip_longest(*rows, fillvalue="")):
        others = [cell for cell in cells if kind_of(cell) < NUMBER]
        texts = sum(is_text(cell) and not is_bound(cell) for cell in others)
        if len(cells) - len(others) >= max(texts, 1):
            valued.append(index)
    return valued


def _data_rows(rows: list[Row], begin: int) -> list[int]:
    """The rows with values, without settings such as Range,0,100 above the table."""
    counts = {i: sum(map(is_value, row)) for i, row in enumerate(rows) if i >= begin and row}
    some = [i for i, count in counts.items() if count and not is_comment(rows[i][0])]
    several = [i for i in some if counts[i] > 1]
    data = several if len(several) > 1 or 2 * len(several) >= len(some) else some
    valued = _valued([rows[i] for i in data])
    while len(data) > 1 and _has_word(rows[data[0]], valued):
        del data[0]
    return data


def _names_above(rows: list[Row], first: int, valued: list[int]) -> list[int]:
    """The nearest rows with text and no value over the columns of values. A title has one cell."""
    header: list[int] = []
    for index in reversed(range(first)):
        row, cells = rows[index], _cells(rows[index], valued)
        spread = _filled(row) > 1 or len(valued) == 1 or not any(row[:1])
        if spread and any(map(is_text, cells)) and not any(map(is_value, cells)):
            header.insert(0, index)
        elif header and (_filled(row) or not any(row)):
            break
    # Limits such as <0.5 under a header are data, which will be refused by name.
    while len(header) > 1 and any(map(is_bound, rows[header[-1]])):
        header.pop()
    return header


def _numbers_are_names(row: Row, below: list[Row], valued: list[int], number: int) -> bool:
    """Whether the first row of values is the header. Mere likeness to one leads to a question."""
    under = {i: [r[i] for r in below if i < len(r) and is_value(r[i])] for i in valued}
    pairs = [(cell, under[i]) for i, cell in enumerate(row) if under.get(i) and is_value(cell)]
    if not pairs:
        return False
    if all(unit_of(cell) and not any(map(unit_of, rest)) for cell, rest in pairs):
        return True  # runner,100m,200m
    if is_value(row[0]) and all(len(r) == len(row) + 1 and is_text(r[0]) for r in below):
        return True  # a matrix with R's row names
    cells = [cell for cell, _ in pairs]
    years = all(_is_year(cell) and not _is_year(rest[0]) for cell, rest in pairs)
    counting = cells == [str(index) for index in range(len(cells))]
    labels = {shape_of(r[0]) for r in below}
    like_labels = shape_of(row[0]) in labels or {len(label) for label in (row[0], *labels)} == {1}
    labelled = not is_value(row[0]) and not like_labels
    if len(cells) > 1 and labelled and (years or (counting and not row[0])):
        return True  # country,2019,2020, or the names that pandas gives
    rounded = all(re.fullmatch(r"\d+|[0.,]*\d([.,]?5)?[0.,]*", cell) for cell in cells)
    unlike = not any(shape_of(cell) in map(shape_of, rest) for cell, rest in pairs)
    whole = all(cell.isdigit() and not any(map(str.isdigit, rest)) for cell, rest in pairs)
    like_names = _in_order(cells) and (
        years or counting or whole or (labelled and (rounded or unlike))
    )
    dates = all(kind_of(cell) != kind_of(rest[0]) for cell, rest in pairs)
    if len(cells) > 1 and (like_names or dates):
        raise Question(
            f"Is row {number}, which begins {', '.join(row[:4])!r:.60}, the header or data?",
            "header",
            {"the header": number, "data": False},
        )
    return False


def _in_order(cells: Row) -> bool:
    sizes = [float(c.replace(",", ".")) for c in cells if re.fullmatch(r"\d+([.,]\d+)?", c)]
    return len(set(sizes)) == len(cells) and sizes in (sorted(sizes), sorted(sizes)[::-1])


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:1[89]|20)\d\d", cell))


def _find_header(rows: list[Row], data: list[int], valued: list[int]) -> list[int]:
    first = data[0]
    header = _names_above(rows, first, valued)
    parts = [_cells(rows[i], valued) for i in header if not is_comment(rows[i][0])]
    names = ["".join(column) for column in zip(*parts, strict=True)]
    if names and all(names[1:]) and (len(set(names)) == len(names) or all(rows[first])):
        return header
    above = rows[first - 1] if first else []
    if first - 1 not in header and _has_word(above, valued) and _filled(above) > 1:
        return [first - 1] if len(above) >= len(rows[first]) else header  # dose,450
    below = [rows[index] for index in data[1:50]]
    return [first] if _numbers_are_names(rows[first], below, valued, first + 1) else header


def _has_row_names(sheet: Sheet, name_count: int, data: list[Row], options: Options) -> bool:
    """Whether the header lacks a name for the first column, as R's write.table leaves it."""
    longer = [row for row in data if len(row) == name_count + 1]
    if not sheet.separator or len(longer) < 0.9 * len(data) or not any(r[-1] for r in longer):
        return False
    if options.row_names is not None:
        return options.row_names
    firsts = [row[0] for row in longer]
    start = int(firsts[0]) if firsts[0].isdecimal() and len(firsts[0]) < 3 else 0
    counting = firsts == [str(start + step) for step in range(len(firsts))]
    distinct = len(set(firsts)) == len(firsts)
    labels = distinct and all(is_text(row[0]) and not is_text(row[-1]) for row in longer)
    # 1,12,5 may be 1 and 12.5, written with a decimal comma.
    lines = [",".join(row[1:]) for row in longer if sheet.separator == ","]
    commas = lines and all(re.search(r"(^|,)-?\d+,\d+(,|$)", s) and "." not in s for s in lines)
    if (distinct and sheet.quotes_first_cells) or ((counting or labels) and not commas):
        return True
    advice = " If the numbers have decimal commas, put semicolons between the cells."
    raise Question(
        "Each row has more cells than the header has names. Is the first column or the last one "
        f"without a name?{advice if commas else ''}",
        "row_names",
        {"the first column": True, "the last column": False},
    )


def _are_units(row: Row) -> bool:
    cells = [cell.lstrip("# ") for cell in row if kind_of(cell) != GAP]
    return bool(cells) and sum(map(is_unit, cells)) >= len(cells) / 2


def _row_of_names(headings: list[Row]) -> int:
    """The lowest of the rows that tell the most columns apart, comments and units aside."""

    def merit(index: int) -> tuple[bool, bool, int, int]:
        row = headings[index]
        units = index > 0 and _are_units(row) and _filled(headings[index - 1]) >= _filled(row) - 1
        title = row[0].startswith("#") or any(map(is_value, row))
        return not title, not units, len(set(row) - {""}), index

    return max(range(len(headings)), key=merit)


def _names_and_units(headings: list[Row], main: int) -> tuple[Row, Row]:
    names = [re.sub(r"^#(?! ?of ) *(?=.)", "", headings[main][0]), *headings[main][1:]]
    units = next(filter(_are_units, headings[main + 1 :]), [""] * len(names))
    # A name that is absent or repeated is completed from the other rows, nearest first.
    for row in [*headings[main + 1 :], *headings[:main][::-1]]:
        group, counts = "", Counter(names)
        for column, cell in enumerate(row if row is not units else []):
            group = cell or group
            if not names[column] and not is_comment(cell):
                names[column] = cell
            elif names[column] and counts[names[column]] > 1:
                names[column] = f"{group} {names[column]}".strip()
    return names, [unit.strip("#()[] ") if kind_of(unit) != GAP else "" for unit in units]


def _own_width(names: Row, body: list[Row], valued: list[int]) -> int:
    """Calculations beside a table begin at a column with no name, and fill few of its rows."""
    columns = zip_longest(*body, fillvalue="")
    sparse = [_filled(list(column)) < 0.7 * len(body) for column in columns]
    for index in range(valued[:2][-1] + 1, min(valued[-1], len(names))) if valued else ():
        if not names[index] and all(sparse[index:]):
            return index
    return len(names)


def find_layout(sheet: Sheet, options: Options) -> Layout:
    rows, given = sheet.head, options.header
    if given is True:
        given = next((number for number, row in enumerate(rows, 1) if _filled(row) > 1), 1)
    if given and not (given <= len(rows) and any(rows[given - 1])):
        raise ValueError(f"Row {given} is empty or past row {HEAD_ROWS}, so it is not the header.")
    data = _data_rows(rows, given or 0)
    if not (valued := _valued([rows[index] for index in data])):
        raise NoTableError
    if given:
        header = [given - 1, given] if _are_units(rows[given]) else [given - 1]
    else:
        header = [] if given is False else _find_header(rows, data, valued)
    body = [rows[index] for index in data if index not in header]
    valued, width = _valued(body), mode(map(len, body or [[]]))
    headings, start, number = [rows[index] for index in header], data[0], 0
    names = units = [""] * width
    if header:
        main = 0 if given else _row_of_names([_cells(row, range(width)) for row in headings])
        count = max(len(headings[main]), *(min(len(row), width) for row in headings))
        if shifted := _has_row_names(sheet, count, body, options):
            headings = [["", *row] for row in headings]
        if shifted or (width > count and options.row_names is False):
            count += 1
        headings = [_cells(row, range(count)) for row in headings]
        names, units = _names_and_units(headings, main)
        start, number = header[-1] + 1, header[main] + 1
        # pandas writes the name of its index in a row of its own, under a header of several rows.
        row = rows[start] if start < data[0] else []
        if _filled(row) == 1 and is_text(row[0]) and (len(header) > 1 or not names[0]):
            names[0], start = row[0], start + 1
    # Without a header, the first rows may be short of values through a gap or a typing mistake.
    while not header and start and len(row := rows[start - 1]) == width:
        if _has_word(row, valued) or not any(map(is_value, row)):
            break
        start -= 1
    above, own = sum(map(any, rows[: min(header, default=start)])), _own_width(names, body, valued)
    return Layout(start, number, above, headings, names, units, [i for i in valued if i < own], own)
