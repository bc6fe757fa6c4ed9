"""Dates as numbers: the days since a day zero, which new dates must share with the fitted ones."""

import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd

DayZero = datetime.datetime | None


def holds_dates(values: Any, expected: bool) -> bool:
    """Whether an array or a Series holds dates. Text counts only where dates are `expected`."""
    if values.dtype.kind not in "OU":
        return bool(values.dtype.kind == "M")
    items = np.asarray(values, object).ravel()
    first = next((item for item in items if not is_missing(item)), None)
    if isinstance(first, str):
        return expected
    return isinstance(first, datetime.date | np.datetime64) or hasattr(first, "to_timestamp")


def is_missing(item: Any) -> bool:
    """None, NaN, or pandas' NA or NaT, which are known by name so that pandas need not load."""
    if isinstance(item, float | np.floating | np.datetime64):
        return bool(item != item)
    return item is None or type(item).__name__ in ("NAType", "NaTType")


def days(values: Any, name: str, day_zero: DayZero) -> tuple[NDArray[np.float64], DayZero]:
    """The days since `day_zero`, which by default is the earliest date, and that day zero."""
    try:
        moments = _moments(values)
    except TypeError, ValueError:
        raise ValueError(
            f"{name} must hold only dates, such as 2024-03-01, either all with a time zone or all "
            "without one."
        ) from None
    if moments.isna().all():
        return np.full(len(moments), np.nan), day_zero
    if day_zero is None:
        day_zero = moments.min()
    if (moments.tz is None) != (day_zero.tzinfo is None):
        # Where only one side has a time zone, both are read on the same clock.
        summer = np.ones(len(moments), bool)
        moments = moments.tz_localize(day_zero.tzinfo, summer, nonexistent="shift_forward")
    return np.array((moments - day_zero) / np.timedelta64(1, "D"), float), day_zero


def _moments(values: Any) -> Any:
    if values.dtype.kind == "M":
        return pd.DatetimeIndex(values if values.ndim == 1 else values.ravel())
    items = [_moment(item) for item in np.asarray(values, object).ravel()]
    known = [item for item in items if item is not None]
    zones = [getattr(item, "tzinfo", None) for item in known]
    if not all(isinstance(item, datetime.date | np.datetime64) for item in known):
        raise TypeError
    if all(zones):
        return pd.to_datetime(items, utc=True).tz_convert(zones[0])
    if any(zones):
        raise TypeError
    return pd.DatetimeIndex(np.array(items, "datetime64[us]"))


def _moment(item: Any) -> Any:
    if isinstance(item, str):
        return datetime.datetime.fromisoformat(item)
    if hasattr(item, "to_timestamp"):  # a pandas Period
        return item.to_timestamp()
    return None if is_missing(item) else item
