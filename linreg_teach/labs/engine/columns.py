"""The columns that a lab takes from a user's table."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import pandas as pd

from ... import drawing as draw
from ...basics import checks
from ...linear_model.variables import listed


def complete_rows(table: Any, numbers: Sequence[Hashable], labels: Sequence[Hashable] = ()) -> Any:
    """A DataFrame of these columns, without the rows in which one of them has no value."""
    if not isinstance(table, pd.DataFrame | Mapping):
        raise ValueError(
            f"table must be a DataFrame or a dict of columns, not {type(table).__name__}. "
            'Try lt.load_table("mtcars") or lt.read_table("your_file.csv").'
        )
    names, headings = [*numbers, *labels], list(table)
    for name in names:
        if not isinstance(name, Hashable) or name not in headings:
            raise ValueError(
                f"The table has no column {name!r}. Give the lab the names of your own columns, "
                f"as in y=... and x=.... They are {listed(headings)}."
            )
        if names.count(name) > 1 or headings.count(name) > 1:
            raise ValueError(f"The name {name!r} occurs twice. Each column needs its own name.")
    chosen = pd.DataFrame({name: table[name] for name in names})
    for name in numbers:
        chosen[name] = checks.column(chosen[name], f"The column {name!r}")
    if (chosen := chosen.dropna()).empty:
        raise ValueError(f"There are no rows with a value in each of {listed(names)}.")
    return chosen


def axis_name(table: Any, column: Hashable) -> str:
    """What the column measures, with its unit, if the table records that. Otherwise its name."""
    name = getattr(table, "attrs", {}).get("units", {}).get(column, column)
    in_days = pd.api.types.is_datetime64_any_dtype(table[column])
    return draw.short_name(f"{name}{' (days)' if in_days else ''}", 36)
