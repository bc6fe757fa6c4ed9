"""Open a text file: decode it, find its separator and split its rows into cells."""

import csv
import io
import os
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from statistics import median_low
from typing import Any

import pandas as pd
from bs4 import UnicodeDammit

from . import limits, spaced
from .cells import DATE, is_value, kind_of, shape_of, tidy
from .column import BLOCK, HEAD_ROWS, Sheet
from .options import Options

_THREADS = min(os.cpu_count() or 1, 4)
_GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "#N/A", "-", "---", "?"]
_ISO_DATE = re.compile("0000-00-00([ T]00:00(:00)?)?")
_LINE = re.compile(".*\n|.+")
_ALL = re.compile(".+", re.DOTALL)
_OPEN_QUOTE = 'Its rows cannot be split into cells. Is a quote (") left open?'
_NOT_TABLES = {
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\0", b"MM\0*"),
    "a PDF document": (b"%PDF-",),
    "a web page": (b"<!DOCTYPE html", b"<!doctype html", b"<html"),
    "a compressed file": (b"\x1f\x8b",),
}


def _decode(content: bytes, encoding: str | None) -> str:
    advice = "Save the table as a CSV file or an Excel workbook."
    for what, beginnings in _NOT_TABLES.items():
        if content[:100].lstrip().startswith(beginnings):
            raise ValueError(f"It is {what}, not a table. {advice}")
    try:
        if encoding is None:
            text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
        else:
            text = content.decode(encoding)
    except (LookupError, TypeError, UnicodeError) as error:
        raise ValueError(f"It cannot be read with encoding={encoding!r}: {error}.") from None
    # Loggers pad their files with NULs, and old programs end them with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not (content and text) or text.isspace():
        raise ValueError("It is empty: it has no rows.")
    if len(re.findall("[\0-\b\x0e-\x19]", text[:1000])) > len(text[:1000]) / 20:
        raise ValueError(
            f"It is not a table: it is neither a workbook nor text in a usual encoding. {advice} "
            'If it is text, name its encoding, as in encoding="utf-16-le".'
        )
    text = text.replace("\0", "") if "\0" in text else text
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _separator(lines: list[str]) -> str:
    """The separator that gives the most values. Spaces count only where no other one does."""
    if declared := re.fullmatch(r'"?sep=([\t;|,])"?\W*', lines[0], re.IGNORECASE):
        return declared[1]
    # What is in quotes is one cell, whatever it holds.
    lines = [re.sub('"[^"]*"', "0", line[:1000]) for line in lines if not re.match(r"#\D", line)]
    data = [line.strip(" ") for line in lines if re.search(r"\d", line)][-60:]

    def values(separator: str, among: list[str] = data) -> int:
        cells = (cell for line in among if separator in line for cell in line.split(separator))
        return sum(is_value(tidy(cell)) for cell in cells)

    best = max("\t;|", key=values)
    # The commas of 7;1,000,000,000 are inside one value, so its pieces do not count.
    with_free_commas = [
        line
        for line in data
        if best not in line.strip()
        or not all(is_value(tidy(cell)) for cell in line.split(best) if "," in cell)
    ]
    if values(",", with_free_commas) > values(best):
        best = ","
    rows = [line.rstrip().split(best) for line in data if best in line]
    if len(rows) <= len(data) / 2 and values(" ") >= values(best):
        return " "
    # 1,5 2,5 splits at its commas too, but that leaves two numbers in one cell.
    crowded = [c for row in rows for c in row if sum(map(is_value, c.split())) > 1]
    if best == "," and not any(re.search(r"[^\d\s],\S", line) for line in lines):
        return " " if sum(kind_of(cell.strip()) < DATE for cell in crowded) > len(rows) / 2 else ","
    if best == "\t":
        ragged = len({sum(map(bool, row)) for row in rows}) == 1 < len(set(map(len, rows)))
        spread = sum("  " in cell.strip() for cell in crowded) > len(rows) / 2
        return " " if spread or (ragged and all(row[0] for row in rows)) else "\t"
    return best


class TextSheet(Sheet):
    """`csv` splits the head, in which the table is looked for. pandas splits the rest."""

    def __init__(self, content: bytes, options: Options) -> None:
        text = _decode(content, options.encoding)
        self._line_count = text.count("\n")
        limits.check_shape(self._line_count, 1)
        lines = [line[0].rstrip("\n") for line in islice(_LINE.finditer(text), HEAD_ROWS)]
        separator = self._delimiter = options.separator or _separator(lines)
        if separator == " ":
            text, self._delimiter = spaced.with_tabs(text, options), "\t"
        unread = _LINE.finditer(text)
        rows = csv.reader(
            (line[0] for line in unread), delimiter=self._delimiter, skipinitialspace=True
        )
        try:
            super().__init__(list(islice(rows, HEAD_ROWS)), separator)
        except csv.Error:
            raise ValueError(_OPEN_QUOTE) from None
        limits.check_shape(1, max(map(len, self.head)))
        self.quotes_first_cells = sum(line[:1] == '"' for line in lines) > max(len(lines) / 2, 1)
        width = median_low([len(row) for row in self.head if row] or [0])
        can_be_cut = '"' not in text or not self._tall_cells(text, width)
        end = below.start() if (below := next(unread, None)) else len(text)
        self._blocks = list((BLOCK if can_be_cut else _ALL).finditer(text, end))

    def _tall_cells(self, text: str, width: int) -> list[re.Match[str]]:
        """The quoted cells of several lines. One that holds whole rows began at a stray quote."""
        cells = re.finditer(rf'"(?<![^\n {self._delimiter}]")((?:[^"]+|"")*+)"?', text)
        tall = [cell for cell in cells if "\n" in cell[1]]
        for quoted in tall:
            rows = [line.split(self._delimiter) for line in quoted[1].split("\n")]
            if any(len(row) >= width and sum(map(is_value, row)) > 1 for row in rows):
                line = text.count("\n", 0, quoted.start()) + 1
                raise ValueError(
                    f'A quote (") in row {line:,} is not closed on its line, and takes in the '
                    "rows below. Delete it."
                )
        return tall

    def more_rows(self, width: int, numeric: Collection[int], mark: str) -> list[Any]:
        limits.check_shape(self._line_count, width - 1)
        shapes = {i: shape_of(cell) for i, cell in enumerate(self.head[-1]) if i in numeric}
        dated = {str(i): shape for i, shape in shapes.items() if _ISO_DATE.fullmatch(shape)}

        def read(block: re.Match[str]) -> Any:
            chunk = self._split(block[0], width, numeric, mark, list(dated))
            # pandas also takes a stray 2024 for a date, so count those that are written in full.
            if dated and (parsed := chunk.select_dtypes("datetime").count().sum()):
                outline = shape_of(block[0].encode("ascii", "ignore").decode())
                if parsed != sum(map(outline.count, set(dated.values()))):
                    undated = {index for index in numeric if str(index) not in dated}
                    return self._split(block[0], width, undated, mark, [])
            return chunk

        with ThreadPoolExecutor(_THREADS) as pool:
            return list(pool.map(read, self._blocks))

    def _split(
        self, text: str, width: int, numeric: Collection[int], mark: str, dated: list[str]
    ) -> Any:
        """The last of the `width` columns is for stray cells, and is left out if there are none."""
        names = list(map(str, range(width)))

        def parse(names: list[str], clips_long_rows: bool) -> Any:
            # Under a header of our own, pandas pads short rows.
            return pd.read_csv(
                io.BytesIO(f"{self._delimiter.join(names)}\n{text}".encode()),
                sep=self._delimiter,
                usecols=names if clips_long_rows else None,
                dtype={str(index): object for index in range(width - 1) if index not in numeric},
                # Under a mark that no number has, only whole numbers are read.
                decimal=mark or "\x01",
                parse_dates=dated,
                date_format="ISO8601",
                keep_default_na=False,
                na_values={name: _GAPS if int(name) in numeric else [""] for name in names},
                skip_blank_lines=False,
                skipinitialspace=" " in text,  # pandas is slower with it
                low_memory=False,
            )

        # Padding every row is slow. Without it pandas refuses any long row, except the first.
        first_row = text[: text.find("\n") + 1] or text
        if '"' not in first_row and first_row.count(self._delimiter) < width - 1:
            with suppress(pd.errors.ParserError):
                return parse(names[:-1], clips_long_rows=False)
        try:
            return parse(names, clips_long_rows=True)
        except pd.errors.ParserError:
            raise ValueError(_OPEN_QUOTE) from None
