"""The file reader beside pandas.read_csv, which is told the format that the reader works out."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import linreg_teach as lt

from .maths import fresh_columns, seconds_each, shown

ROWS = 10**6


def files() -> Iterator[tuple[str, str, dict[str, object], str]]:
    """Each file's title and text, the options that pandas needs, and the target."""
    table = pd.DataFrame(np.column_stack(fresh_columns(ROWS)).round(6), columns=["x", "y"])
    text = table.to_csv(index=False, lineterminator="\n")
    yield "50 rows", table[:: ROWS // 50].to_csv(index=False), {}, "none"
    yield "A million rows", text, {}, "3×"
    continental = text.replace(",", ";").replace(".", ",")
    yield (
        "The same with a title, decimal commas and a total",
        f"A title\n{continental}Total;{table.y.sum():.0f}\n",
        {"sep": ";", "decimal": ",", "skiprows": 1, "nrows": ROWS},
        "8×",
    )
    yield "The same with spaces between the cells", text.replace(",", "  "), {"sep": r"\s+"}, "8×"
    timed = table.assign(x=pd.date_range("2020", periods=ROWS, freq="min")).to_csv(index=False)
    yield "The same with timestamps as x", timed, {"parse_dates": ["x"]}, "8×"


def against_pandas() -> Iterator[list[str]]:
    yield ["File", "`pandas.read_csv`", "`read_samples`", "`read_table`", "Goal"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for title, text, options, target in files():
            path.write_text(text, encoding="utf-8", newline="")
            ours = (partial(read, path) for read in (lt.read_samples, lt.read_table))
            theirs, *times = seconds_each(partial(pd.read_csv, path, **options), *ours)
            ratios = (f"{shown(time)} ({time / theirs:.1f}×)" for time in times)
            yield [title, shown(theirs), *ratios, target]
