"""Open a text file: decode it, find its separator and split its rows into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit

from . import limits, spaced
from .cells import DATE, GAP, NUMBER, is_text, is_value, kind_of, shape_of, tidy
from .column import Column
from .options import SEPARATORS, Options
from .sheet import HEAD_ROWS, Sheet, numbers_and_texts

# One word turns a column into text, which is slow to read. In chunks, it turns only its own chunk.
_CHUNK_ROWS = 100_000
# Before 3.1, pandas by default counts the zeros of 0.00012 among the 17 digits that it keeps.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.split(".")[:2] < ["3", "1"] else {}
_GAPS = ["NA", "N/A", "n/a", "NaN", "nan", "#N/A"]
_ISO = {
    "0000-00-00": "%Y-%m-%d",
    "0000-00-00 00:00:00": "%Y-%m-%d %H:%M:%S",
    "0000-00-00T00:00:00": "%Y-%m-%dT%H:%M:%S",
}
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
        text = (
            content.decode(encoding)
            if encoding is not None
            else UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
        )
    except (LookupError, TypeError, UnicodeError) as error:
        raise ValueError(f"It cannot be read with encoding={encoding!r}: {error}.") from None
    # Loggers pad their files with NULs, and old programs end them with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if len(re.findall("[\0-\b\x0e-\x19]", text[:1000])) > len(text[:1000]) / 20:
        raise ValueError(
            f"It is not a table: it is neither a workbook nor text in a usual encoding. {advice} "
            'If it is text, name its encoding, as in encoding="utf-16-le".'
        )
    for old, new in [("\0", ""), ("\r\n", "\n"), ("\r", "\n")]:
        text = text.replace(old, new) if old[0] in text else text
    return text


def _vote(line: str) -> tuple[str, float]:
    """The separator that splits the line into the most values, and the weight of that evidence."""
    # What is in quotes is one cell, whatever it holds.
    line = re.sub(r'"([^"]*)"', lambda quoted: "0" if is_value(tidy(quoted[1])) else "a", line)
    splits = {s: list(map(tidy, line.split(s))) for s in SEPARATORS[:-1] if s in line}
    words = line.split()
    scores = {separator: _score(cells) for separator, cells in splits.items()}
    best = max(scores, key=scores.__getitem__, default=" ")
    cells = splits.get(best, words)
    # 1,5 2,5 splits at its commas too, but leaves two numbers in one cell.
    crowded = any(
        sum(map(is_value, cell.split())) > 1 and kind_of(cell) < DATE
        for cell in cells
        if best == "," or (best == "\t" and not is_value(cell))
    )
    if crowded and _score(words) >= max(scores[best], 2):
        best, cells = " ", words
    values = sum(map(is_value, cells)) * (len(cells) > 1)
    return best, values if sum(map(is_text, cells)) <= values + 1 or best != " " else values / 100


def _score(cells: list[str]) -> float:
    """Values count for a way of splitting, and digits beside an unused separator against it."""
    return sum(
        1 - 0.6 * (kind_of(cell) == NUMBER and bool(re.search(r"\d \d", cell)))
        if is_value(cell)
        else -3 * bool(re.search(r"\d[,;|\t]|[,;|\t]-?\d", cell))
        for cell in cells
    )


def _separator(lines: list[str]) -> str:
    if declared := re.fullmatch(r'"?sep=([\t;|,])"?\W*', lines[0], re.IGNORECASE):
        return declared[1]
    lines = [line[:1000] for line in lines if line.strip() and not line.startswith("#")][-60:]
    votes = {separator: sum(separator in line for line in lines) / 1e4 for separator in SEPARATORS}
    votes[" "] /= 10
    for separator, weight in map(_vote, lines):
        votes[separator] += weight**2
    best = max(votes, key=votes.__getitem__)
    return " " if best == "\t" and _tabs_are_padding(lines) else best


def _tabs_are_padding(lines: list[str]) -> bool:
    """Whether the rows agree in length only when a run of tabs counts as one."""
    rows = [line.rstrip().split("\t") for line in lines if "\t" in line.strip()]
    filled = Counter(sum(map(bool, row)) for row in rows)
    return len(filled) == 1 < len(set(map(len, rows))) and all(row[0] for row in rows)


class TextSheet(Sheet):
    """Only the head is split at first. The rest waits until the table has been found."""

    def __init__(self, content: bytes, options: Options) -> None:
        text = _decode(content, options.encoding)
        if not (content and text) or text.isspace():
            raise ValueError("It is empty: it has no rows.")
        lines = [line[0].rstrip("\n") for line in islice(re.finditer(".*\n?", text), HEAD_ROWS)]
        self.separator = options.separator or _separator(lines)
        self.quotes_first_cells = sum(line[:1] == '"' for line in lines) > max(len(lines) / 2, 1)
        self._line_count = text.count("\n")
        limits.check_shape(self._line_count, 1)
        self._delimiter = self.separator
        if self.separator == " ":
            text, self._delimiter = spaced.with_tabs(text, lines, options), "\t"
        # A large file is slow to copy, and most are unchanged by now.
        unchanged = self.separator != " " and text.isascii() and len(text) == len(content)
        content = content if unchanged and b"\r" not in content else text.encode()
        stream = io.BytesIO(content)
        rows = csv.reader(
            map(bytes.decode, stream), delimiter=self._delimiter, skipinitialspace=True
        )
        try:
            super().__init__(list(islice(rows, HEAD_ROWS)))
        except csv.Error:
            raise ValueError(_OPEN_QUOTE) from None
        limits.check_shape(1, max(map(len, self.head)))
        self._rest = memoryview(content)[stream.tell() :]

    def columns(self, start: int, width: int, valued: Collection[int], mark: str) -> list[Column]:
        limits.check_shape(self._line_count, width - 1)
        pieces = [[numbers_and_texts(cells)] for cells in self._cells(start, width)]
        formats = {i: _ISO[shape] for i in valued if (shape := _shape(pieces[i][0][2])) in _ISO}
        gaps = {cell for i in valued for cell in set(pieces[i][0][2]) if kind_of(cell) == GAP}
        length = len(self.rows) - start
        for chunk in self._chunks(width, valued, mark, formats, [*gaps, *_GAPS]):
            for piece, (_, cells) in zip(pieces, chunk.items(), strict=True):
                piece.append(_piece(cells, length))
            length += len(chunk)
        columns = []
        for index, piece in enumerate(pieces):
            numbers, at, texts = map(np.concatenate, zip(*piece, strict=True))
            columns.append(Column.of(numbers, at, texts, DATE if index in formats else NUMBER))
            # A stray quote, such as a ditto mark, makes one cell of the rows below it.
            if (
                swallowed := columns[-1].where(lambda cell: self._holds_rows(cell, width - 1))
            ).any():
                raise ValueError(
                    f'A quote (") in row {start + swallowed.argmax() + 1:,} is not closed on its '
                    "line, and takes in the rows below. Delete it."
                )
        return columns

    def _holds_rows(self, cell: str, width: int) -> bool:
        rows = [line.split(self._delimiter) for line in cell.split("\n")] if "\n" in cell else []
        rows = rows or [cell.split(self._delimiter)] * cell.endswith(self._delimiter)
        return any(len(row) >= width and sum(map(is_value, row)) > 1 for row in rows)

    def _chunks(
        self,
        width: int,
        valued: Collection[int],
        mark: str,
        formats: dict[int, str],
        gaps: list[str],
    ) -> Iterator[Any]:
        """The rows below the head. pandas reads plain numbers and dates, and leaves other text."""
        if not self._rest:
            return
        # Under a header of our own, pandas pads short rows and clips long ones.
        header = self._delimiter.join(map(str, range(width))) + "\n"
        try:
            yield from pd.read_csv(
                io.BytesIO(header.encode() + self._rest),
                sep=self._delimiter,
                usecols=range(width),
                dtype={str(index): object for index in range(width - 1) if index not in valued},
                # Under a mark that no number has, only whole numbers are read.
                decimal=mark or "\x01",
                parse_dates=list(map(str, formats)),
                date_format={str(index): form for index, form in formats.items()},
                keep_default_na=False,
                na_values={str(i): ["", *gaps * (i in valued)] for i in range(width)},
                skip_blank_lines=False,
                low_memory=False,
                chunksize=_CHUNK_ROWS,
                skipinitialspace=True,
                **_EXACT,
            )
        except pd.errors.ParserError:
            raise ValueError(_OPEN_QUOTE) from None


def _shape(texts: Any) -> str:
    return shape_of(texts[0]) if len(texts) else ""


def _piece(cells: Any, offset: int) -> tuple[Any, Any, Any]:
    """A chunk's numbers, the places of its texts, and those texts."""
    if cells.dtype.kind == "M":
        cells = (cells - pd.Timestamp(0).as_unit("s")).dt.total_seconds()
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(float), np.empty(0, np.intp), np.empty(0, object)
    texts = cells.to_numpy(object)
    at = np.flatnonzero(texts == texts)
    texts = texts[at]
    # pandas also makes booleans and very long integers.
    if pd.api.types.infer_dtype(texts) != "string":
        texts = texts.astype(str).astype(object)
    return np.full(len(cells), np.nan), at + offset, texts
