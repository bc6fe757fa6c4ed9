"""How large a file may be. Each limit is checked before the work that it guards."""

from ..basics.checks import MOST_ROWS

MOST_BYTES = 250_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000
_ADVICE = "Save just the rows and columns that you need in a new file."


def check_bytes(size: int, what: str = "The file is") -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{what} {size / 1e6:,.0f} MB, past the limit of {MOST_BYTES / 1e6:,.0f} MB. {_ADVICE}"
        )


def check_shape(rows: int, columns: int) -> None:
    for count, most, unit in [
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ]:
        if count > most:
            raise ValueError(f"The table spans {count:,} {unit}; the limit is {most:,}. {_ADVICE}")
