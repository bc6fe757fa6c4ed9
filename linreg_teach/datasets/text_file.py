"""Open a text file. Libraries decode it, find its separator and split its fields."""

import io
import re
from collections.abc import Collection
from itertools import accumulate, islice
from typing import Any

import clevercsv
import pandas as pd
from bs4 import UnicodeDammit

from . import limits
from .sheet import HEAD_ROWS, Sheet, trimmed

SEPARATORS = ",;\t| "
GAP = re.compile(r"[ \t]{2,}|\t")
_SAMPLE_LINES, _SAMPLE_WIDTH = 100, 1000
# Such as 1,5 or $1,200.50, with no other comma-separated cell beside it.
_COMMA_NUMBER = re.compile(
    r"(?<![^\s;|])[^\w\s,;|]{0,2}\d[\d.]*(?:,\d{3})*,\d+[^\s,;|]*(?![^\s;|])"
)


def decode(content: bytes, encoding: str | None) -> str:
    if encoding is not None:
        try:
            return content.decode(encoding)
        except (LookupError, TypeError, UnicodeError) as error:
            raise ValueError(f"It cannot be read with encoding={encoding!r}: {error}.") from None
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def _sample(lines: list[str]) -> str:
    """The lines of the table and the one above them, without titles, notes or decimal commas."""
    lines = [line[:_SAMPLE_WIDTH] for line in lines]
    rich = [
        index
        for index, line in enumerate(lines)
        if len(re.findall(r"\d+", line)) > len(re.findall(r"[^\W\d]{3,} ", line)) + 1
        and not line.startswith("#")
    ][-_SAMPLE_LINES:]
    kept = [lines[i] for i in [rich[0] - 1, *rich] if i >= 0] if rich else lines[:_SAMPLE_LINES]
    return "\n".join(_without_decimal_commas(line) for line in kept)


def _without_decimal_commas(line: str) -> str:
    # Neither quoted text nor the spaces of "3 Feb 2024" say anything about the separator.
    line = re.sub(r'"[^"]*"|\b\d\d? [^\W\d]{3,} (?=\d{4}\b)', "0", line.strip(" "))
    bare = _COMMA_NUMBER.sub("0", line)
    # On its own, 1,5 is two cells.
    return bare if re.search(r"[;|\t]|\d.* \W{0,2}\d", line) else line


def _separator(lines: list[str]) -> str:
    if declared := re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.IGNORECASE):
        return declared[1]
    # Spaces also stand inside names and cells, so they part the columns only if nothing else does.
    dialect = clevercsv.Detector().detect(_sample(lines), delimiters=SEPARATORS.strip(" "))
    return (dialect and dialect.delimiter) or " "


class TextSheet(Sheet):
    """Only the head is split at first. The rest waits until the table has been found."""

    def __init__(self, content: bytes, encoding: str | None, separator: str | None) -> None:
        # Loggers pad their files with NULs, and old programs end them with Ctrl-Z.
        text = decode(content, encoding).lstrip("\ufeff").rstrip("\0\x1a")
        if not text or text.count("\0", 0, 1000) > len(text[:1000]) / 10:
            raise ValueError(
                "It is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
                'If it is text, name its encoding, as in encoding="utf-16-le".'
            )
        text = text.replace("\0", "")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        last_line = text[text.rfind("\n") + 1 :]
        # A file that was cut off may end inside quotes.
        closing = '"' if re.search(r'(?:^|[,;\t| ])"[^",;\t|]*$', last_line) else ""
        closing *= last_line.count('"') % 2
        self._content, self.line_count = (text + closing).encode(), text.count("\n") + 1
        lines = [line[0].rstrip("\n") for line in islice(re.finditer(".*\n?", text), HEAD_ROWS)]
        self.separator = separator or _separator(lines)
        limits.check_shape(self.line_count - 1, 1)
        width = max(map(self._most_fields, lines))
        limits.check_shape(1, width)
        rows = self._text_rows(self._content, width)
        super().__init__(rows, self.separator)
        starts = accumulate((1 + "".join(row).count("\n") for row in rows), initial=0)
        self.lines = ["".join(lines[i : i + 1]) for i in starts]
        if last_line.strip():
            self.open_end = trimmed(self._text_rows((last_line + closing).encode(), width)[0])

    def body(self, start: int, width: int, plain: Collection[int], decimal: str) -> Any:
        limits.check_shape(self.line_count - 1, width - 1)
        frame = self._split(
            self._content,
            width,
            skiprows=range(1, start + 1),
            dtype={column: object for column in range(width - 1) if column not in plain},
            decimal=decimal,
            na_values=["", "NA", "NaN", "nan"],
        )
        if start + len(frame) < self.line_count - 1:
            self._check_quotes(frame, start)
        return frame

    def _check_quotes(self, frame: Any, start: int) -> None:
        """Two stray quotes, such as ditto marks, would make one cell of the rows between them."""
        row_of_data = re.compile(rf"\n[^\n]*\d{re.escape(self.separator)} *-?\d")
        for _, cells in frame.select_dtypes(exclude="number").items():
            for index, cell in cells.dropna().items():
                if row_of_data.search(str(cell)):
                    raise ValueError(
                        f'A quote (") in row {start + index + 1:,} is not closed on its line, and '
                        "takes in the rows below. Delete it."
                    )

    def with_gaps_as_tabs(self) -> "TextSheet":
        text = "\n".join(GAP.sub("\t", line.strip()) for line in self._content.decode().split("\n"))
        return TextSheet(text.encode(), "utf-8", "\t")

    def all_rows(self) -> list[list[str]]:
        width = 2 * max(map(len, self.head))
        limits.check_shape(self.line_count - 1, width)
        return self._text_rows(self._content, width, None)

    def _most_fields(self, line: str) -> int:
        return len(line.split(None if self.separator == " " else self.separator)) + 1

    def _text_rows(
        self, content: bytes, width: int, most: int | None = HEAD_ROWS
    ) -> list[list[str]]:
        cells = self._split(content, width, nrows=most, dtype=object, na_filter=False)
        return list(cells.to_numpy().tolist())

    def _split(self, content: bytes, width: int, **options: Any) -> Any:
        # Under a header of our own, pandas pads short rows and clips long ones.
        header = self.separator.join(["_"] * width).encode() + b"\n"
        try:
            return pd.read_csv(
                io.BytesIO(header + content),
                sep=r"\s+" if self.separator == " " else self.separator,
                header=0,
                names=range(width),
                usecols=range(width),
                skip_blank_lines=False,
                skipinitialspace=True,
                keep_default_na=False,
                low_memory=False,
                **options,
            )
        except pd.errors.ParserError as error:
            raise ValueError(
                f'Its rows cannot be split into cells. Is a quote (") left open? {error}'
            ) from None
