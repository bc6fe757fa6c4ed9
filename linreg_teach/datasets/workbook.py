"""Open the sheets of an Excel or OpenDocument workbook."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from . import limits
from .column import Sheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A cell that has only a format is written as <c r="XFD1" s="1"/>, and does not count.
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><[^/]')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except CalamineError, zipfile.BadZipFile, zlib.error, OSError, RuntimeError:
        raise ValueError(
            "It cannot be opened as a workbook: it is damaged, has a password or is not a table. "
            "Save the table as a CSV file or an Excel workbook."
        ) from None


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _explained():
            if content.startswith(_ZIP):
                _check_unpacked_size(content)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def sheet(self, name: str) -> Sheet:
        with _explained():
            cells = self._book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = cells.end or (0, 0)
            limits.check_shape(last_row + 1, last_column + 1)
            rows = cells.to_python(skip_empty_area=False)
        return Sheet([[c if type(c) is float else _text(c) for c in row] for row in rows])


def _text(cell: object) -> str:
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    return str(cell).replace("\0", "")


def _check_unpacked_size(content: bytes) -> None:
    """A small workbook can unpack to gigabytes, or span billions of empty cells."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        limits.check_bytes(sum(part.file_size for part in parts), "The workbook unpacks to")
        for part in (part for part in parts if "worksheets/" in part.filename):
            if places := _FILLED_CELL.findall(archive.read(part)):
                letters = max({letters for letters, _ in places}, key=lambda s: (len(s), s))
                columns = sum((letter - 64) * 26**i for i, letter in enumerate(letters[::-1]))
                limits.check_shape(int(places[-1][1]), columns)
