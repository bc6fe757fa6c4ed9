"""Find the table on a sheet: where it starts, what its columns are called and which hold values."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import mode

from .cells import GAP, TYPO, WORD, is_bound, is_text, is_unit, is_value, kind_of, shape_of, unit_of
from .options import Options, Question
from .sheet import HEAD_ROWS, Sheet

Row = list[str]


class NoTableError(ValueError):
    def __init__(self) -> None:
        super().__init__("It has no rows of numbers, so it is not a table of data.")


@dataclass(frozen=True)
class Layout:
    start: int
    """The index of the first row under the header."""
    header: int
    """The number of the row that holds the names, or 0."""
    above: int
    """How many rows of titles and comments come before the header."""
    headings: list[Row]
    """The rows of the header, with a cell for each column."""
    names: list[str]
    """Empty for a column that has none."""
    units: list[str]
    valued: list[int]
    """The columns that hold numbers, dates or times."""
    width: int
    """How many columns belong to the table. Any others are calculations beside it."""


def is_comment(cell: str) -> bool:
    return cell.startswith(("#", "//")) and kind_of(cell) != GAP


def _filled(row: Row) -> int:
    return sum(kind_of(cell) != GAP for cell in row)


def _cells(row: Row, columns: list[int]) -> Row:
    return [row[column] if column < len(row) else "" for column in columns]


def _valued(rows: list[Row]) -> list[int]:
    balance: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row):
            balance[column] += 1 if is_value(cell) or is_bound(cell) else -is_text(cell)
    seen = {column for row in rows for column, cell in enumerate(row) if is_value(cell)}
    return sorted(column for column in seen if balance[column] >= 0)


def _is_names(row: Row, valued: list[int]) -> bool:
    """Whether it has text and no value over the columns of values, and is more than a title."""
    cells = _cells(row, valued)
    texts = list(filter(is_text, cells))
    spread = _filled(row) > 1 or len(valued) == 1 or (len(texts) == 1 and not row[0])
    return bool(texts) and spread and not any(map(is_value, cells))


def _data_rows(rows: list[Row], begin: int) -> list[int]:
    """The rows with values, without a block of settings that comes before the table."""
    counts = {
        index: sum(map(is_value, row))
        for index, row in enumerate(rows)
        if index >= begin and row and not (is_comment(row[0]) and not re.match(r"#\d+$", row[0]))
    }
    rich = [index for index, count in counts.items() if count > 1]
    poor = [index for index, count in counts.items() if count == 1]
    data = rich if len(rich) > 1 or len(rich) >= len(poor) else sorted(rich + poor)
    valued = _valued([rows[index] for index in data])
    breaks = [
        place
        for place, (last, index) in enumerate(pairwise(data), 1)
        if any(_is_names(row, valued) for row in rows[last + 1 : index])
        or not any(map(any, rows[last + 1 : index][:1] or [["a"]]))
    ]
    for place in reversed([place for place in breaks if place < len(data) - place]):
        before, after = ([rows[i] for i in part] for part in (data[:place], data[place:]))
        between = rows[data[place - 1] + 1 : data[place]]
        names = [row for row in between if _is_names(row, valued) and row not in rows[: data[0]]]
        alike = any(_valued([row]) == _valued(after) for row in before)
        headed = any(_is_names(row, valued) for row in rows[: data[0]])
        apart = not all(map(any, between))
        if names and (not alike or (apart and place < 3)):
            return data[place:]
        if not alike and not headed and all(is_text(row[0]) for row in before):
            return data[place:]
    return data


def _header_above(rows: list[Row], first: int, valued: list[int]) -> list[int]:
    """The rows of names that stand nearest above the first row of values."""
    header: list[int] = []
    for index in reversed(range(first)):
        row = rows[index]
        if _is_names(row, valued):
            header.insert(0, index)
        elif header and (_filled(row) or not any(row)) and not (row and is_comment(row[0])):
            break
    # Limits such as <0.5 under a header are data, which will be refused by name.
    while len(header) > 1 and any(map(is_bound, rows[header[-1]])):
        header.pop()
    return header


def _first_row_is_header(row: Row, below: list[Row], valued: list[int], number: int) -> bool:
    """Whether a row with numbers in it names the columns, as sample,450,600 does."""
    columns = [[cell for r in below for cell in _cells(r, [c]) if is_value(cell)] for c in valued]
    pairs = [(cell, rest) for cell, rest in zip(_cells(row, valued), columns, strict=True) if rest]
    numbers = [cell for cell, _ in pairs if is_value(cell)]
    words = [kind_of(cell) == WORD for cell, _ in pairs]
    if any(words[:1]) or 2 * sum(words) > len(words):
        return True
    if all(len(r) == len(row) + 1 and is_text(r[0]) for r in below) and is_value(row[0]):
        return True
    if numbers and all(unit_of(c) and not any(map(unit_of, r)) for c, r in pairs if is_value(c)):
        return True
    if len(numbers) < 2 or not all(re.fullmatch(r"\d+([.,]\d+)?", cell) for cell in numbers):
        dated = len(numbers) > 1 and all(kind_of(c) != kind_of(r[0]) for c, r in pairs if c)
        return dated and not any(kind_of(cell) == TYPO for cell, _ in pairs)
    sizes = [float(cell.replace(",", ".")) for cell in numbers]
    if len(set(sizes)) < len(sizes) or sizes not in (sorted(sizes), sorted(sizes)[::-1]):
        return False
    labels = [shape_of(r[0]) for r in below]
    unnamed = not row[0] and all(labels)
    alike = shape_of(row[0]) in labels or {len(row[0])} == set(map(len, labels)) == {1}
    labelled = unnamed or (is_text(row[0]) and not alike)
    years = all(map(_is_year, numbers)) and not all(_is_year(r[0]) for _, r in pairs)
    counting = sizes == list(range(len(sizes)))
    if labelled and (years or (unnamed and counting)):
        return True
    usual = any(shape_of(cell) in map(shape_of, rest) for cell, rest in pairs)
    whole = all(map(str.isdigit, numbers))
    rounded = all(re.fullmatch(r"[0.,]*\d(?:[.,]?5)?[0.,]*", cell) for cell in numbers)
    like_names = not usual or ((whole or rounded) and (len(sizes) > 2 or sizes[0] < sizes[1]))
    over_decimals = whole and not any(cell.isdigit() for _, rest in pairs for cell in rest)
    if (labelled and like_names and (whole or rounded or len(sizes) > 2)) or (
        years or counting or over_decimals
    ):
        raise Question(
            f"Is row {number}, which begins {', '.join(row[:4])!r:.60}, the header or data?",
            "header",
            {"the header": number, "data": False},
        )
    return False


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:1[89]|20)\d\d", cell))


def _find_header(rows: list[Row], data: list[int], valued: list[int]) -> list[int]:
    first = data[0]
    header = _header_above(rows, first, valued)
    # A row such as dose,450 has too few values to be among the data.
    if not header and first and any(kind_of(c) == WORD for c in _cells(rows[first - 1], valued)):
        above = rows[first - 1]
        if _filled(above) > 1 and len(above) >= len(rows[first]):
            return [first - 1]
    parts = [_cells(rows[i], valued) for i in header if not is_comment(rows[i][0])]
    names = ["".join(column) for column in zip(*parts, strict=True)]
    named = bool(names) and all(names[1:]) and (len(set(names)) == len(names) or all(rows[first]))
    below = [rows[index] for index in data[1:50]]
    near = bool(header) and all(map(any, rows[header[-1] : first]))
    if (named and (near or len(rows[header[-1]]) <= len(rows[first]))) or not below:
        return header
    if _first_row_is_header(rows[first], below, valued, first + 1):
        return [first]
    return header


def _has_row_names(sheet: Sheet, name_count: int, data: list[Row], options: Options) -> bool:
    """Whether the header lacks a name for the first column, as R's write.table leaves it."""
    longer = [row for row in data if len(row) == name_count + 1]
    if not sheet.separator or len(longer) < 0.9 * len(data) or not any(r[-1] for r in longer):
        return False
    if options.row_names is not None:
        return options.row_names
    firsts = [row[0] for row in longer]
    count = int(firsts[0]) if firsts[0].isdecimal() and len(firsts[0]) < 3 else 0
    counting = firsts == [str(count + step) for step in range(len(firsts))]
    # 1,12,5 may be 1 and 12.5, written with a decimal comma.
    pairs = (re.search(r"(^|,)-?\d+,\d+(,|$)", ",".join(row[1:])) for row in longer)
    commas = sheet.separator == "," and all(pairs) and "." not in "".join(map("".join, longer))
    labels = len(set(firsts)) == len(firsts) and all(map(is_text, firsts))
    ends_in_values = all(not is_text(row[-1]) for row in longer)
    quoted = sheet.quotes_first_cells and len(set(firsts)) == len(firsts)
    if quoted or (not commas and (counting or (labels and ends_in_values))):
        return True
    raise Question(
        "Each row has more cells than the header has names. Is the first column or the last one "
        "without a name?"
        + " If the numbers have decimal commas, put semicolons between the cells."
        * commas,
        "row_names",
        {"the first column": True, "the last column": False},
    )


def _are_units(row: Row) -> bool:
    cells = [cell.lstrip("# ") for cell in row if kind_of(cell) != GAP]
    return sum(map(is_unit, cells)) + (len(set(cells)) == len(cells)) / 2 > len(cells) / 2


def _row_of_names(headings: list[Row]) -> int:
    """The row that tells the most columns apart."""

    def merit(index: int) -> tuple[bool, bool, int, int]:
        row = headings[index]
        units = index > 0 and _are_units(row) and _filled(headings[index - 1]) >= _filled(row) - 1
        title = row[0].startswith("#") or any(map(is_value, row))
        return not title, not units, len(set(row) - {""}), index

    return max(range(len(headings)), key=merit)


def _names_and_units(headings: list[Row], main: int) -> tuple[Row, Row]:
    names, units = list(headings[main]), [""] * len(headings[main])
    names[0] = re.sub(r"^#(?! ?of ) *(?=.)", "", names[0])
    for row in headings[main + 1 :]:
        if _are_units(row) and not any(units):
            units = [cell.strip("#()[] ") if kind_of(cell) != GAP else "" for cell in row]
    # A name that is absent or repeated is completed from the other rows, nearest first.
    for row in [*headings[main + 1 :], *headings[:main][::-1]]:
        group, counts = "", Counter(names)
        for column, cell in enumerate(row):
            group = cell or group
            if not names[column] and not is_comment(cell) and not is_unit(cell):
                names[column] = cell
            elif names[column] and counts[names[column]] > 1 and not _are_units(row):
                names[column] = f"{group} {names[column]}".strip()
    return names, units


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
        under = _header_above(rows[given:], data[0] - given, valued)
        header = [given - 1, *(given + i for i in under if _are_units(rows[given + i]))]
    else:
        header = [] if given is False else _find_header(rows, data, valued)
    body = [rows[index] for index in data if index not in header]
    valued = _valued(body)
    start = header[-1] + 1 if header else _top_of_data(rows, data[0], valued)
    width = mode(map(len, body or [[]]))
    headings, names, units, number = [rows[i] for i in header], [""] * width, [""] * width, 0
    if headings:
        main = 0 if given else _row_of_names([_cells(row, [*range(width)]) for row in headings])
        longest = max(len(headings[main]), *(min(len(row), width) for row in headings))
        if shifted := _has_row_names(sheet, longest, body, options):
            headings = [["", *row] for row in headings]
        width = longest + (shifted or (width > longest and options.row_names is False))
        headings = [_cells(row, [*range(width)]) for row in headings]
        number, (names, units) = header[main] + 1, _names_and_units(headings, main)
        # pandas writes the name of its index in a row of its own, under a header of several rows.
        last = rows[start] if start < data[0] else [""]
        if last and last[0] and _filled(last) == 1 and (len(header) > 1 or not names[0]):
            names[0], start = last[0], start + 1
    above = sum(map(any, rows[: header[0] if header else start]))
    own = _own_width(names, body, valued)
    return Layout(start, number, above, headings, names, units, [i for i in valued if i < own], own)


def _own_width(names: Row, body: list[Row], valued: list[int]) -> int:
    """Calculations beside a table begin at a column with no name, and fill few of its rows."""
    sparse = [
        _filled(list(column)) < 0.7 * len(body) for column in zip_longest(*body, fillvalue="")
    ]
    for index in range(valued[:2][-1] + 1, min(valued[-1], len(names))) if valued else ():
        if not names[index] and all(sparse[index:]):
            return index
    return len(names)


def _top_of_data(rows: list[Row], first: int, valued: list[int]) -> int:
    """Without a header, the first rows may be short of values through a gap or a typing mistake."""
    while first and len(row := rows[first - 1]) == len(rows[first]) and not is_comment(row[0]):
        kinds = set(map(kind_of, _cells(row, valued)))
        if WORD in kinds or not any(map(is_value, row)):
            break
        first -= 1
    return first
