"""Read a table, or two of its columns, from a CSV file, a text file or a workbook."""

import os
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ..basics.samples import Samples
from . import limits
from .cells import is_text, is_value
from .column import HEAD_ROWS, Sheet
from .layout import NoTableError
from .options import Missing, Options
from .table import Key, Table, named_in_errors
from .text_file import TextSheet
from .workbook import Workbook, is_workbook


def read_samples(
    path: str | os.PathLike[str],
    x: Key = None,
    y: Key = None,
    *,
    sheet: Key = None,
    header: int | None = None,
    missing: Missing = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    dates: bool | None = None,
    row_names: bool | None = None,
    summaries: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> Samples:
    """Two columns of a file. Printing the result shows what was read and what was skipped.

    `x`, `y` and `sheet` are names, or numbers counted from 1. A file with just two columns of
    numbers needs neither x nor y. The other arguments answer questions that a file may raise.
    """
    _check_keys(x=x, y=y, sheet=sheet)
    options = Options(
        header, missing, decimal, dayfirst, dates, row_names, summaries, encoding, separator
    )
    file = DataFile(*load(path))
    with named_in_errors(file.name):
        table = file.table(sheet, options, [key for key in (x, y) if isinstance(key, str)])
        return table.samples(*table.choose(x, y))


def read_table(
    path: str | os.PathLike[str],
    *,
    text: str | int | Iterable[str | int] = (),
    sheet: Key = None,
    header: int | None = None,
    missing: Missing = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    dates: bool | None = None,
    row_names: bool | None = None,
    summaries: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> Any:
    """The whole table of a file, as a pandas DataFrame of numbers, dates and text.

    Its `attrs["notes"]` say what was skipped. `text` names columns to keep as they are written.
    The other arguments are those of `read_samples`.
    """
    keys = tuple(text) if isinstance(text, Iterable) and not isinstance(text, str) else (text,)
    for key in keys:
        _check_keys(text=key)
    _check_keys(sheet=sheet)
    options = Options(
        header, missing, decimal, dayfirst, dates, row_names, summaries, encoding, separator, keys
    )
    return DataFile(*load(path)).table(sheet, options).frame()


def _check_keys(**keys: object) -> None:
    for name, key in keys.items():
        if isinstance(key, bool) or not isinstance(key, str | int | None):
            raise ValueError(f"{name} must be a name or a whole number, not {key!r:.40}.")


def load(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """A file's name and its content."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f'Give the name of a file, such as "spring.csv", not {path!r:.40}.')
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own fails on "~$book.xlsx")
    try:
        if not file.is_file():
            raise ValueError(f"There is no file {str(file)!r}. The working folder is {Path.cwd()}.")
        limits.check_bytes(file.stat().st_size, f"{file.name} is")
        return file.name, file.read_bytes()
    except OSError as error:
        raise ValueError(f"{file.name:.80} cannot be opened: {error.strerror}.") from None


class DataFile:
    """The content of a file, from a disk or from an upload."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self._content = name, content
        with named_in_errors(name):
            self._book = Workbook(content) if is_workbook(content) else None
        self.sheet_names = self._book.visible if self._book else []

    def table(
        self, sheet: Key = None, options: Options | None = None, wanted: Iterable[str] = ()
    ) -> Table:
        """The table on that sheet, or else on the first sheet that has the `wanted` columns."""
        options = options or Options()
        with named_in_errors(self.name):
            if not self._book:
                if sheet is not None:
                    raise ValueError("It is a text file, which has no sheets. Leave out sheet=.")
                return self._table(TextSheet(self._content, options), options, self.name)
            names = self.sheet_names if sheet is None else [_sheet_name(self._book, sheet)]
            others = f" (one of {len(names)}; sheet= chooses another)" if len(names) > 1 else ""
            found = []
            for name in names:
                cells = self._book.sheet(name)
                try:
                    table = self._table(cells, options, f"{self.name}, sheet {name!r}{others}")
                except NoTableError:
                    continue
                if len(table.usable) > 1 and all(map(table.has, wanted)):
                    return table
                found.append(table)
            if not found:
                raise NoTableError
            return found[0]

    def _table(self, sheet: Sheet, options: Options, source: str) -> Table:
        if options.header is None and _runs_sideways(sheet):
            rows = (row for row in sheet.rows if sum(cell != "" for cell in row) > 1)
            sheet = Sheet(list(map(list, zip_longest(*rows, fillvalue=""))), sheet.separator)
            source += " (turned, so that its rows are columns)"
        return Table(sheet, options, self.name, source)


def _sheet_name(book: Workbook, key: str | int) -> str:
    if isinstance(key, int) and 1 <= key <= len(book.names):
        return book.names[key - 1]
    for name in book.names:
        if name.strip().casefold() == str(key).strip().casefold():
            return name
    listed = ", ".join(map(repr, book.names))
    raise ValueError(f"It has no sheet {key!r}. Its sheets, counted from 1, are {listed}.")


def _runs_sideways(sheet: Sheet) -> bool:
    """Whether it is just two long rows of values, each after its name."""
    rows = [row for row in sheet.head if sum(map(bool, row)) > 1]
    return (
        len(rows) == 2
        and len(sheet.head) < HEAD_ROWS
        and all(sum(map(is_value, row[1:])) > 2 and is_text(row[0]) for row in rows)
    )
