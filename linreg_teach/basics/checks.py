"""Turn what a user passed into numbers, or say what is wrong with it."""

import math
import reprlib
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import dates
from .dates import DayZero

Array = NDArray[np.float64]

# Squares of numbers between these sizes neither overflow nor vanish in float64.
LARGEST = 1e100
SMALLEST = 1e-100
MOST_ROWS = 10_000_000
MOST_FOLDS = 1000


def number(value: object, name: str, *, least: float = -LARGEST, most: float = LARGEST) -> float:
    if not isinstance(value, Real | Decimal) or isinstance(value, bool) or value != value:
        raise ValueError(f"{name} must be a number, not {reprlib.repr(value)}.")
    given: Any = value
    if given < least:
        raise ValueError(f"{name} must be at least {least:,.10g}, not {value}.")
    if given > most:
        raise ValueError(f"{name} must be at most {most:,.10g}, not {value}.")
    return float(value)


def positive(value: object, name: str) -> float:
    checked = number(value, name)
    if checked <= 0:
        raise ValueError(f"{name} must be greater than 0, not {value}.")
    return checked


def count(value: object, name: str, *, least: int, most: int) -> int:
    checked = number(value, name, least=least, most=most)
    if not checked.is_integer():
        raise ValueError(f"{name} must be a whole number, not {value}.")
    return int(checked)


def pair(value: Any, name: str, meaning: str = "(slope, intercept)") -> tuple[float, float]:
    try:
        first, second = value
    except TypeError, ValueError:
        raise ValueError(f"{name} must be a pair {meaning}, not {reprlib.repr(value)}.") from None
    return number(first, f"Each part of {name}"), number(second, f"Each part of {name}")


def interval(value: object, name: str) -> tuple[float, float]:
    low, high = pair(value, name, "(low, high)")
    if low >= high:
        raise ValueError(f"{name} must run from low to high, not from {low:g} to {high:g}.")
    return low, high


def generator(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except TypeError, ValueError:
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}.") from None


def folds(n: int, k: object, seed: object) -> tuple[int, int]:
    """The k and the seed of a cross-validation on n rows."""
    k = count(k, "The number of folds, k,", least=2, most=MOST_FOLDS)
    if k > n:
        raise ValueError(
            f"Cross-validation with k = {k} folds needs at least {k} data points, but the "
            f"sample has {n}. Use a smaller k, or more data points."
        )
    if n * k > 10 * MOST_ROWS:
        raise ValueError(f"k = {k} folds of {n:,} rows would take too long. Use a smaller k.")
    return k, count(seed, "seed", least=0, most=2**32 - 1)


def paired[Key](columns: Mapping[Key, Any]) -> dict[Key, Any]:
    """The columns, with every pandas Series in the row order of the first Series."""
    result = dict(columns)
    labelled = [name for name, values in columns.items() if hasattr(values, "iloc")]
    for name in labelled[1:]:
        wanted, labels = columns[labelled[0]].index, columns[name].index
        if labels.equals(wanted):
            continue
        if not (labels.is_unique and wanted.is_unique and set(labels) == set(wanted)):
            raise ValueError(
                f"{labelled[0]} and {name} have different row labels (their pandas index), so it "
                "is not clear which values belong together. Take both from the same rows of one "
                "table; rows with a missing value are dropped for you. To pair the values by "
                "position, add .to_numpy() to each."
            )
        result[name] = columns[name].reindex(wanted)
    return result


def is_categorical(values: Any) -> bool:
    return hasattr(getattr(values, "dtype", None), "categories")


def column(values: Any, name: str) -> Array:
    """A fresh float64 vector, with NaN for each missing value and dates as days from the first."""
    return dated_column(values, name)[0]


def dated_column(values: Any, name: str, day_zero: DayZero = None) -> tuple[Array, DayZero]:
    """A column, and the date that its 0 stands for: `day_zero`, or else its earliest date."""
    if hasattr(values, "columns") and values.shape[1] == 1:
        values = values.squeeze(axis=1)
    if is_categorical(values):
        raise ValueError(
            f"{name} is a Categorical, so its values are labels and not amounts. If they are "
            'amounts, add .astype(float). To compare the groups, write lt.lm("y ~ group", table).'
        )
    try:
        # numpy would make slow objects of pandas' dates that have a time zone.
        given = values if hasattr(getattr(values, "dtype", None), "tz") else np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must be one column of numbers, not nested lists.") from None
    if given.ndim != 1 and not (given.ndim == 2 and 1 in given.shape):
        found = f"a table of shape {given.shape}" if given.ndim else reprlib.repr(values)
        raise ValueError(f"{name} must be one column of numbers, not {found}.")
    if dates.holds_dates(given, expected=day_zero is not None):
        result, day_zero = dates.days(given, name, day_zero)
    else:
        result = _floats(np.asarray(given).ravel(), values, name)
    if hasattr(values, "filled"):  # a masked array
        result[np.ma.getmaskarray(values).ravel()] = np.nan
    _check_size(result, name)
    return result, day_zero


def _floats(given: NDArray[Any], original: Any, name: str) -> Array:
    if given.dtype.kind in "fiub":
        return given.astype(np.float64)
    if given.dtype.kind == "m":
        return np.asarray(given / np.timedelta64(1, "D"), np.float64)
    # numpy turns all of [1, "a"] into text, so look at the items as they were given.
    return np.array([_item(item, name) for item in np.asarray(original, object).ravel()], float)


def _item(item: object, name: str) -> float:
    if dates.is_missing(item):
        return math.nan
    if isinstance(item, timedelta):
        return item / timedelta(days=1)
    if not isinstance(item, Real | Decimal | np.bool_):
        raise ValueError(f"{name} must hold only numbers, but it holds {reprlib.repr(item)}.")
    try:
        return float(item)
    except OverflowError:
        return LARGEST * 10


def _check_size(values: Array, name: str) -> None:
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    size = max(-low, high)
    if size == np.inf:
        row = np.flatnonzero(np.isinf(values))[0] + 1
        raise ValueError(f"{name} holds infinity in row {row}. Remove that row or correct it.")
    if size > LARGEST:
        raise ValueError(f"{name} holds numbers beyond {LARGEST:g}. Use larger units.")
    if 0 < high - low < SMALLEST:
        raise ValueError(f"{name} varies by less than {SMALLEST:g}. Use smaller units.")
