"""Open the sheets of an Excel or OpenDocument workbook."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from . import limits
from .cells import SURE_POINT
from .sheet import HEAD_ROWS, Sheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, RuntimeError) as error:
        raise ValueError(
            f"It cannot be opened as a workbook ({error}). Save it again as .xlsx or .csv, "
            "without a password."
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
            cells = self._book.get_sheet_by_name(name)
            last_row, last_column = cells.end or (0, 0)
            limits.check_shape(last_row + 1, last_column + 1)
            return _WorkSheet(cells.to_python(skip_empty_area=False), name)


class _WorkSheet(Sheet):
    def __init__(self, cells: list[list[Any]], name: str) -> None:
        super().__init__([list(map(_text, row)) for row in cells[:HEAD_ROWS]], name=name)
        self._cells = cells

    def body(self, start: int, width: int, plain: Collection[int], decimal: str) -> Any:
        cells = pd.DataFrame(self._cells[start:], dtype=object).reindex(columns=range(width))
        for index in range(width):
            column = cells[index].where(cells[index] != "")
            stored = pd.api.types.infer_dtype(column) in (
                "floating",
                "mixed-integer-float",
                "empty",
            )
            cells[index] = column.astype(float) if stored else column.map(_text, na_action="ignore")
        return cells


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", SURE_POINT)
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
            with archive.open(part) as sheet:
                span = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
            if span:
                columns = sum((letter - 64) * 26**i for i, letter in enumerate(span[1][::-1]))
                limits.check_shape(int(span[2]), columns)
