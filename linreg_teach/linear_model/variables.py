"""Pick a model's response and predictors out of samples or a table."""

import reprlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.dates import DayZero
from ..basics.samples import Samples, days_between
from ..basics.wording import counted

MOST_PREDICTORS = 1000
MOST_VALUES = 50_000_000


@dataclass(frozen=True, eq=False)
class Variables:
    """The complete rows of the chosen columns."""

    x: Array
    """One row for each predictor, so that each lies together in memory."""
    y: Array
    x_names: Sequence[Hashable]
    y_name: Hashable
    dropped: int
    row_labels: Iterable[object]
    """What R would call each row: its name, or its place in the table counting from 1."""
    day_zeros: Sequence[DayZero]
    notes: Sequence[str]


def choose_variables(data: Any, y: Hashable, x: Any) -> Variables:
    if isinstance(data, Samples):
        if y is not None or x is not None:
            raise ValueError("Samples have their x and y already: write lt.lm(data).")
        x = data.x[np.newaxis]
        return Variables(
            x,
            data.y,
            [data.x_name],
            data.y_name,
            data.dropped,
            data.rows,
            data.day_zeros[:1],
            data.notes,
        )
    if not _is_table(data):
        raise ValueError(
            f"data must be Samples, a dict of columns or a DataFrame, not {type(data).__name__}. "
            "For two lists, write lt.lm(lt.Samples(x, y))."
        )
    if y is None:
        raise ValueError('Name the column to predict, as in lt.lm(table, y="mpg", x=["wt"]).')
    _lookup(data, y)
    names = _predictor_names(data, y, x)
    table = checks.paired({name: data[name] for name in [y, *names]})
    response = _column(table, y)[0]
    if len(names) > MOST_PREDICTORS or len(names) * len(response) > MOST_VALUES:
        raise ValueError(
            f"lm takes at most {MOST_PREDICTORS:,} predictors and {MOST_VALUES:,} values of them "
            "in all. Choose fewer columns or rows."
        )
    predictors, day_zeros = _columns(table, names, len(response), [None] * len(names))
    complete = np.flatnonzero(~(np.isnan(response) | np.isnan(predictors).any(axis=0)))
    if not len(complete):
        raise ValueError("There are no rows with a value in every chosen column.")
    if dropped := len(response) - len(complete):
        predictors, response = predictors.take(complete, axis=1), response[complete]
    named_rows = hasattr(data, "index") and data.index.inferred_type == "string"
    labels = data.index[complete] if named_rows else complete + 1
    notes = getattr(data, "attrs", {}).get("notes", ())
    return Variables(predictors, response, names, y, dropped, labels, day_zeros, notes)


def new_predictors(given: Any, fitted: Variables) -> Array:
    """Where to predict, laid out as Variables.x is."""
    names = fitted.x_names
    if isinstance(given, Samples) and len(names) == 1:
        given = given.x + days_between(fitted.day_zeros[0], given.day_zeros[0])
    if not _is_table(given) and not (hasattr(given, "keys") and all(n in given for n in names)):
        if len(names) != 1:
            raise ValueError(f"new_x must be a dict or DataFrame with the columns {list(names)}.")
        given = {names[0]: given}
    table = checks.paired({name: _lookup(given, name) for name in names})
    table = {name: values if np.ndim(values) else [values] for name, values in table.items()}
    first = next(iter(names or given), None)  # with no predictor, any column gives the length
    x, day_zeros = _columns(table, names, np.size(_lookup(given, first)), fitted.day_zeros)
    list(map(days_between, fitted.day_zeros, day_zeros))
    return x


def _is_table(data: Any) -> bool:
    return hasattr(data, "keys") and getattr(data, "ndim", 2) == 2  # a Series has keys too


def _predictor_names(table: Any, y: Hashable, x: Any) -> list[Hashable]:
    if x is None:
        return [name for name in table if name != y]
    names = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    for name in names:
        _lookup(table, name)
    if y in names:
        raise ValueError(f"{y!r} is the column to predict, so it cannot be in x as well.")
    return list(dict.fromkeys(names))


def _lookup(table: Any, name: Hashable) -> Any:
    try:
        if name in table:
            return table[name]
    except TypeError:
        raise ValueError(f"x and y take names of columns, not {reprlib.repr(name)}.") from None
    known = ", ".join(map(repr, list(table)[:20]))
    raise ValueError(f"There is no column {name!r}. The table has: {known}.")


def _column(table: Any, name: Hashable, day_zero: DayZero = None) -> tuple[Array, DayZero]:
    return checks.dated_column(_lookup(table, name), f"The column {name!r}", day_zero)


def _columns(
    table: Any, names: Sequence[Hashable], length: int, day_zeros: Sequence[DayZero]
) -> tuple[Array, list[DayZero]]:
    columns, found = np.empty((len(names), length)), []
    for row, name, day_zero in zip(columns, names, day_zeros, strict=True):
        values, day_zero = _column(table, name, day_zero)
        if len(values) != length:
            raise ValueError(
                f"The column {name!r} has {counted(len(values), 'value')} where another has "
                f"{length:,}. All columns must be equally long."
            )
        row[:] = values
        found.append(day_zero)
    return columns, found
