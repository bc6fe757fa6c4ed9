"""Read two columns of a CSV file, a text file or a workbook."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from ..basics.samples import Samples
from . import limits, spaced
from .cells import is_value
from .layout import NoTableError, find_layout
from .numbers import MARKS
from .sheet import HEAD_ROWS, Sheet
from .table import Key, Table
from .text_file import SEPARATORS, TextSheet
from .workbook import Workbook, is_workbook


def read_samples(
    path: str | os.PathLike[str],
    x: Key = None,
    y: Key = None,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> Samples:
    """Two columns of a file. Printing the result shows what was read and what was skipped.

    `x`, `y` and `sheet` are names, or numbers counted from 1. A file with just two columns of
    numbers needs neither x nor y. The other arguments settle what a file leaves in doubt.
    """
    for name, key in [("x", x), ("y", y), ("sheet", sheet)]:
        if isinstance(key, bool) or not isinstance(key, str | int | None):
            raise ValueError(f"{name} must be a name or a whole number, not {key!r:.40}.")
    _check_choice("decimal", decimal, *MARKS)
    _check_choice("dayfirst", dayfirst, True, False)
    _check_choice("separator", separator, *SEPARATORS)
    file = DataFile(*load(path), encoding, separator)
    with file.named_in_errors():
        table = file.table(sheet, x, y)
        return table.samples(table.choose(x, y), decimal, dayfirst)


def _check_choice(name: str, value: object, *allowed: object) -> None:
    if value is not None and value not in allowed:
        raise ValueError(f"{name} must be {' or '.join(map(repr, allowed))}, not {value!r}.")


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

    def __init__(
        self, name: str, content: bytes, encoding: str | None = None, separator: str | None = None
    ) -> None:
        self.name, self._content = name, content
        self._encoding, self._separator = encoding, separator
        with self.named_in_errors():
            self._book = Workbook(content) if is_workbook(content) else None

    @property
    def sheet_names(self) -> list[str]:
        return self._book.visible if self._book else []

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            error.args = (f"{self.name}: {error}",)
            raise

    def table(self, sheet: str | int | None = None, x: Key = None, y: Key = None) -> Table:
        """The table on that sheet, or else on the first sheet that has the columns."""
        wanted = [key for key in (x, y) if isinstance(key, str)]
        if not self._book:
            if sheet is not None:
                raise ValueError("It is a text file, which has no sheets. Leave out sheet=.")
            return _table_in(self._text_sheet(), wanted, self.name)
        names = self.sheet_names if sheet is None else [_sheet_name(self._book, sheet)]
        tables = []
        for name in names:
            source = f"{self.name}, sheet {name!r}"
            if len(names) > 1:
                source += f" (one of {len(names)}; sheet= chooses another)"
            try:
                tables.append(table := _table_in(self._book.sheet(name), wanted, source))
            except NoTableError:
                continue
            if table.has(x, y):
                return table
        if not tables:
            raise NoTableError
        return tables[0]

    def _text_sheet(self) -> Sheet:
        if not self._content.strip():
            raise NoTableError("It is empty: it has no rows.")
        sheet = TextSheet(self._content, self._encoding, self._separator)
        if sheet.separator == "\t":
            return spaced.without_padding_tabs(sheet)
        return spaced.rejoined(sheet) if sheet.separator == " " else sheet


def _sheet_name(book: Workbook, key: str | int) -> str:
    if isinstance(key, int) and 1 <= key <= len(book.names):
        return book.names[key - 1]
    for name in book.names:
        if name.strip().casefold() == str(key).strip().casefold():
            return name
    listed = ", ".join(map(repr, book.names))
    raise ValueError(f"It has no sheet {key!r}. Its sheets, counted from 1, are {listed}.")


def _table_in(sheet: Sheet, wanted: list[str], source: str) -> Table:
    if _runs_sideways(sheet):
        columns = zip_longest(*[row for row in sheet.head if len(row) > 1], fillvalue="")
        sheet = Sheet(list(map(list, columns)))
        source += " (turned, so that its rows are columns)"
    return Table(sheet, find_layout(sheet, wanted), source)


def _runs_sideways(sheet: Sheet) -> bool:
    """Whether it is just two long rows of values, each after its name."""
    rows = [row for row in sheet.head if len(row) > 1]
    return (
        len(rows) == 2
        and len(sheet.head) < HEAD_ROWS
        and all(sum(map(is_value, row[1:])) > 2 and not is_value(row[0]) for row in rows)
    )
