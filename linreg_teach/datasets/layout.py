"""Find the table in a sheet: where its rows start, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import pairwise, zip_longest
from statistics import mode
from typing import NamedTuple

from .cells import SURE_POINT, is_bound, is_mistyped, is_unit, is_value, kind_of
from .sheet import Sheet

COMMENT = re.compile(r"#(?![\d#]+$|[A-Za-z/0]+[!?]$|N/?[AV]$|[0-9a-fA-F]{6}$)|//|%(?:\s|%)")


class NoTableError(ValueError):
    def __init__(self, reason: str = "It has no rows of numbers.") -> None:
        super().__init__(reason)


class Layout(NamedTuple):
    start: int
    """The index of the first row below the header."""
    names: list[str]
    headings: list[list[str]]
    """The rows of names and of units, as they would stand if they came again."""
    above: int
    """How many rows of titles and comments were passed over."""
    valued: list[int]
    """The columns that hold numbers, dates or times."""
    row_names: bool
    """Whether the first column has no name, and merely labels the rows."""

    @property
    def numbered(self) -> bool:
        """Whether the header is the 0, 1, … of pandas, which looks like a sample."""
        return self.names[:2] == ["0", "1"]


def plain_name(name: str) -> str:
    """A name as it is compared: in any case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def find_layout(sheet: Sheet, wanted: Collection[str]) -> Layout:
    """`wanted` are names that the header is expected to hold."""
    rows = sheet.head
    named = _row_with(rows, wanted)
    top = 0 if named is None else named + 1
    core = _core_columns(rows[top:])
    first = top + _first_data_row(rows[top:], core)
    header = _header_row(rows, first, core) if named is None else named
    start = _start(rows, header, first, core)
    data = [row for row in rows[start:] if _is_clean(row, core)]
    if not data:
        raise NoTableError

    width = max(mode(map(len, data)), core[-1] + 1)
    names: list[str] = []
    headings: list[list[str]] = []
    if header is not None:
        names = _aligned_names(sheet, header, first, data, core)
        headings = [row for row in [names, *rows[header:start]] if row]
        # Between commas, a cell that has no name above it may be half of a number.
        strict = names and sheet.separator == "," and not _is_padded(sheet, header)
        width = len(names) if strict else max(len(names), width)
    between = [] if header is None else rows[header + 1 : start]
    units = next((row for row in between if _is_units(row)), [])
    valued = [i for i in range(width) if _is_valued([row[i] for row in data if i < len(row)])]
    return Layout(
        start,
        [_label(*parts) for parts in zip_longest(range(width), names, units[:width])],
        headings,
        above=sum(map(bool, rows[: start if header is None else header])),
        valued=[i for i in valued if not _is_aside(i, names, valued, core)],
        row_names=bool(names) and not names[0] and _labels_rows([row[0] for row in data]),
    )


def _is_aside(index: int, names: list[str], valued: list[int], core: list[int]) -> bool:
    """Whether it holds working beside the table: labels such as slope, each with its number."""
    if not names or index in valued[:2] or index - 1 in valued:
        return False
    before, _, own = (names[i] if i < len(names) else "" for i in range(index - 2, index + 1))
    return is_value(own) and (index not in core or not before) if own else index not in core


def _start(rows: list[list[str]], header: int | None, first: int, core: list[int]) -> int:
    """The first row of data. It comes before the first full row if it has a gap or a mistake."""
    if header is not None:
        below = range(header + 1, len(rows))
        return next((index for index in below if _is_sample(rows[index], core)), len(rows))
    while first and _is_spoilt(rows[first - 1], core):
        first -= 1
    return first


def _is_sample(row: list[str], core: list[int]) -> bool:
    """Whether it was meant for one. If it cannot be used, the body reports it or refuses it."""
    cells = [row[i] for i in core if i < len(row)]
    unusable = all(is_bound(cell) or kind_of(cell) == "gap" for cell in cells)
    return any(map(is_value, cells)) or (unusable and any(map(str.isalnum, "".join(cells))))


def _is_padded(sheet: Sheet, header: int) -> bool:
    """Whether the header ends in empty cells, as a spreadsheet writes it to match its rows."""
    return any(line.rstrip(" ").endswith(sheet.separator) for line in sheet.lines[header:][:1])


def _aligned_names(
    sheet: Sheet, header: int, first: int, data: list[list[str]], core: list[int]
) -> list[str]:
    """The header's names, each over its own column."""
    names = _uncommented(sheet.head[header])
    if not _is_padded(sheet, header) and _lacks_first_name(sheet, names, data, first):
        return ["", *names]
    if sheet.separator == " " and not core[-1] < len(names) <= max(map(len, data)):
        return []  # There is no telling which words name which column.
    return names


def _label(index: int, name: str | None, unit: str | None) -> str:
    name, unit = " ".join((name or f"column {index + 1}").split()), (unit or "").strip("()[]-")
    name = name.replace(SURE_POINT, ".") if is_value(name) else name
    return f"{name} ({unit})" if unit else name


def _is_valued(cells: list[str]) -> bool:
    kinds = Counter(map(kind_of, cells))
    return len(cells) - kinds["gap"] > 2 * kinds["text"]


def _is_comment(row: list[str]) -> bool:
    """Before a separator, "#", "# of rooms" or "% of votes" is rather the name of a column."""
    is_name = len(row) > 1 and re.match(r"#$|[#%] ?of ", row[0], re.IGNORECASE)
    return bool(row and COMMENT.match(row[0])) and not is_name


def _core_columns(rows: list[list[str]]) -> list[int]:
    """The columns with values in most of the rows that have several."""
    places = [[i for i, c in enumerate(row) if is_value(c)] for row in rows if not _is_comment(row)]
    several = [place for place in places if len(place) > 1] or places
    counts = Counter(index for place in several for index in place)
    if not counts:
        raise NoTableError
    return sorted(index for index, count in counts.items() if 2 * count > max(counts.values()))


def _kinds(row: list[str], core: list[int]) -> Counter[str]:
    """How many of the core columns hold a value, text or a gap."""
    cells = [row[i] if i < len(row) else "" for i in core]
    return Counter("value" if is_value(cell) else kind_of(cell) for cell in cells)


def _has_data(row: list[str], core: list[int]) -> bool:
    return bool(_kinds(row, core)["value"]) and not _is_comment(row)


def _is_clean(row: list[str], core: list[int]) -> bool:
    return _has_data(row, core) and not _kinds(row, core)["text"]


def _is_spoilt(row: list[str], core: list[int]) -> bool:
    """Whether it is a row of data with a gap or a mistake, and not a row of names."""
    texts = [row[i] for i in core if i < len(row) and kind_of(row[i]) == "text"]
    return _has_data(row, core) and all(is_mistyped(text) and len(text) > 2 for text in texts)


def _covers(row: list[str], core: list[int]) -> bool:
    """Whether it could name the core columns. One name may be absent, as over R's row names."""
    named = sum(bool(row[i]) for i in core if i < len(row))
    short = len(row) == core[-1] > 1 and all(row)
    if short or (len(row) == core[-1] + 1 > 1 and all(row[1:])):
        return True
    return named >= max(len(core) - 1, min(len(core), 2))


def _is_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return 2 * sum(map(is_unit, cells)) >= len(cells) > 0 and any(c.strip("-") for c in cells)


def _first_data_row(rows: list[list[str]], core: list[int]) -> int:
    """Where the first run of full rows begins. A lone one above a header is part of the title."""
    clean = [i for i, row in enumerate(rows) if _is_clean(row, core)]
    full = [i for i in clean if _kinds(rows[i], core)["value"] >= min(len(core), 2)] or clean
    if not full:
        raise NoTableError
    for index, following in pairwise(full):
        if not any(_is_names(row, core) for row in rows[index + 1 : following]):
            return index
        if any(_is_names(row, core) for row in rows[:index] if row in rows[index:following]):
            return index
    return full[0]


def _is_names(row: list[str], core: list[int]) -> bool:
    kinds = _kinds(row, core)
    return _covers(row, core) and bool(kinds["text"]) and not kinds["value"]


def _row_with(rows: list[list[str]], wanted: Collection[str]) -> int | None:
    """The row that holds both names. A title may hold them too, so take the last before data."""
    if len(names := set(map(plain_name, wanted))) < 2:
        return None
    found = None
    for index, row in enumerate(rows):
        if names <= set(map(plain_name, row)) and not _is_comment(row):
            found = index
        elif found is not None and sum(map(is_value, row)) > 1:
            break
    return found


def _header_row(rows: list[list[str]], first: int, core: list[int]) -> int | None:
    below = [row for row in rows[first + 1 :] if row]
    named_above = first and _is_names(rows[first - 1], core)
    if not named_above and _is_numbered_header(rows[first], below, core):
        return first
    above = [index for index in reversed(range(first)) if rows[index]]
    plain = [i for i in above if _is_names(rows[i], core) and not _is_comment(rows[i])]
    # On their own, <18 and >65 are names. Under other names they are readings.
    while len(plain) > 1 and _is_sample(rows[plain[0]], core):
        del plain[0]
    if plain:
        # Of names with units beneath them, take the names.
        for names_row, next_row in zip(plain[1:3], plain, strict=False):
            adjacent = not any(map(_is_comment, rows[names_row:next_row])) and all(
                rows[names_row:next_row]
            )
            if adjacent and _is_units(rows[next_row]):
                return names_row
        return plain[0]
    for index in above:
        row = rows[index]
        if _is_comment(row):
            return index if len(row) == len(rows[first]) else None
        if _kinds(row, core)["text"] and not _is_spoilt(row, core):
            return index if _covers(row, core) and index == first - 1 else None
    return None


def _is_numbered_header(row: list[str], below: list[list[str]], core: list[int]) -> bool:
    """Years as names, or the 0, 1, … that pandas gives to columns without names."""
    labels = [cell for cell in row if is_value(cell)]
    places = [i for i in core if i < len(row) and row[i]]
    cells = [later[i] for later in below for i in places if i < len(later)]
    if len(labels) < 2 or not cells:
        return False
    if labels == [str(number) for number in range(len(labels))]:
        indexed = not row[0] and below[0][0] == "0"
        long = 2 * sum(len(cell) > 12 for cell in cells) > len(cells)
        columns = ([later[i] for later in below if i < len(later)] for i in places)
        return indexed or long or all(map(_are_decimals, columns))
    is_year = re.compile(r"(?:19|20)\d\d").fullmatch
    return all(map(is_year, labels)) and 4 * sum(map(bool, map(is_year, cells))) < len(below)


def _are_decimals(cells: list[str]) -> bool:
    """Text would write 2.0 among them, but a workbook cannot tell that from 2."""
    numbers = [cell for cell in cells if kind_of(cell) == "number"]
    if 2 * sum(SURE_POINT in cell for cell in numbers) > len(numbers):
        return True
    return bool(numbers) and all(re.search(r"[.,]\d|\de-", cell) for cell in numbers)


def _uncommented(row: list[str]) -> list[str]:
    """numpy writes its header as a comment."""
    return [row[0].lstrip("#%/ "), *row[1:]] if _is_comment(row) else row


def _labels_rows(cells: list[str]) -> bool:
    return all(cell.isdigit() or kind_of(cell) == "text" for cell in cells)


def _lacks_first_name(sheet: Sheet, names: list[str], data: list[list[str]], first: int) -> bool:
    """R's write.table gives no name to its column of row names."""
    if not sheet.separator or not names or mode(map(len, data)) != len(names) + 1:
        return False
    labels = [row[0] for row in data]
    quoted = "".join(sheet.lines[first : first + 1]).startswith('"')
    if quoted or not any(map(is_value, labels)):
        return True
    regular = all(len(row) > len(names) for row in data) and len(set(labels)) == len(labels)
    noted = not any(is_value(row[-1]) for row in data) and labels[0] != "1"
    indexed = _labels_rows(labels) or (sheet.separator == " " and kind_of(labels[0]) == "date")
    # Between commas, 1,12,5 may just as well hold a decimal comma.
    doubtful = sheet.separator == "," and not any("." in cell for row in data for cell in row)
    return regular and indexed and not (noted or doubtful)
