"""Read a column of dates, in one order of day and month, or a column of times."""

import re
from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..maths.checks import Array
from .ambiguity import AmbiguousError
from .cells import MONTHS, TIME, by_shape, match_date
from .column import Column, Reading

Parts = defaultdict[str, Array]
_DAY = 86_400


def read_dates(column: Column, dayfirst: bool | None) -> Reading:
    """Days since the earliest."""
    parts = _parts(column, match_date)
    days, notes = _days(column, parts, dayfirst)
    offsets = parts["zone"] * (3600 * parts["zone_hour"] + 60 * parts["zone_minute"])
    seconds = _seconds(column, parts, most_hours=24)
    elapsed = (days - days.min()) * _DAY + seconds - offsets
    if parts["short_year"].any():
        notes += ("two-digit years are read as 1969 to 2068",)
    first = elapsed.argmin()
    start = np.datetime64(int(days[first]) * _DAY + int(seconds[first]), "s")
    since = str(start).removesuffix("T00:00:00").replace("T", " ")
    return Reading((elapsed - elapsed[first]) / _DAY, f"days since {since}", notes)


def read_times(column: Column) -> Reading:
    """Hours. A clock that runs on past midnight goes on counting."""
    parts = _parts(column, TIME.fullmatch)
    hours = _seconds(column, parts, most_hours=np.inf) / 3600
    notes: tuple[str, ...] = ()
    steps = np.diff(hours, prepend=hours[0])
    midnights = steps < -12
    if hours.max() < 24 and midnights.any() and (midnights | (steps >= 0)).all():
        hours += 24 * np.cumsum(midnights)
        notes = ("the clock passes midnight, and counts on from 24",)
    if parts["is_clock"].any():
        return Reading(hours, "hours", notes)
    # Hours and minutes, or minutes and seconds: the number is the same, only its unit is not.
    return Reading(hours, "", (*notes, f"{column.cells[0]} is read as {hours[0]:.6g}"))


def _parts(column: Column, match_shape: Callable[[str], re.Match[str] | None]) -> Parts:
    """Each named part of the pattern as a number, which is 0 in cells that lack it."""
    parts: Parts = defaultdict(lambda: np.zeros(len(column.cells)))
    for shape, rows in by_shape(column.cells.tolist()):
        match = match_shape(shape)
        assert match
        found = {name: text for name, text in match.groupdict().items() if text}
        # Cells of one shape have their digits in the same places.
        letters = column.cells[rows].astype(f"U{len(shape)}").view(np.uint32).reshape(len(rows), -1)
        for name in (name for name, text in found.items() if text.isdigit()):
            digits = letters[:, slice(*match.span(name))] - ord("0")
            parts[name][rows] = digits @ 10.0 ** np.arange(digits.shape[1])[::-1]
        for name, value in _read_from_shape(found).items():
            parts[name][rows] = value
    return parts


def _read_from_shape(found: dict[str, str]) -> dict[str, float]:
    said = {
        "either_order": "first" in found,
        "dotted": found.get("mark") == ".",
        "dashed": found.get("mark") == "-",
        "short_year": len(found.get("year", "")) == 2,
        "no_day": not found.keys() & {"day", "first"},
        "is_clock": bool(found.keys() & {"second", "half"}),
        "minutes_first": "fraction" in found and "second" not in found,
        "places": len(found.get("fraction", "")),
        "half": {"a": 1, "p": 2}.get(found.get("half", "").lower(), 0),
        "zone": {"+": 1, "-": -1}.get(found.get("zone", ""), 0),
    }
    return {**said, "month": MONTHS[found["name"].lower()]} if "name" in found else {**said}


def _seconds(column: Column, parts: Parts, most_hours: float) -> Array:
    hour, half = parts["hour"], parts["half"]
    wrong = (parts["minute"] > 59) | (parts["second"] > 60) | (hour > most_hours)
    if wrong.any():
        raise column.refusal(wrong.argmax(), "which is not a time.")
    hour = np.where(half, hour % 12 + 12 * (half - 1), hour)
    fraction = parts["fraction"] / 10 ** parts["places"] * np.where(parts["minutes_first"], 60, 1)
    return np.asarray(3600 * hour + 60 * parts["minute"] + parts["second"] + fraction)


def _calendar(parts: Parts, dayfirst: bool) -> Array:
    """Days since 1970, or NaN for a date that does not exist."""
    day, month = ("first", "middle") if dayfirst else ("middle", "first")
    year = parts["year"] + parts["short_year"] * np.where(parts["year"] < 69, 2000, 1900)
    months, days = parts["month"] + parts[month], parts["day"] + parts[day] + parts["no_day"]
    start = ((year - 1970) * 12 + months - 1).astype(np.int64).astype("datetime64[M]")
    dates = start.astype("datetime64[D]") + (days - 1).astype(np.int64)
    exists = (months >= 1) & (months <= 12) & (dates.astype("datetime64[M]") == start)
    return np.where(exists, dates.astype(np.int64), np.nan)


def _days(column: Column, parts: Parts, dayfirst: bool | None) -> tuple[Array, tuple[str, ...]]:
    orders = [True, False] if dayfirst is None else [dayfirst]
    readings = {order: _calendar(parts, order) for order in orders}
    faults = {order: np.isnan(days) for order, days in readings.items()}
    possible = [order for order in orders if not faults[order].any()]
    if not possible:
        fault = min(faults.values(), key=np.count_nonzero).argmax()
        either = parts["either_order"][fault]
        order = " in the order of day and month that the column has" if either else ""
        raise column.refusal(fault, f"which is not a date{order}.")
    days = readings[possible[0]]
    if not parts["either_order"].any():
        return days, ()
    year_may_lead = parts["dashed"] * parts["short_year"] * parts["either_order"]
    if dayfirst is None and year_may_lead.any():
        raise _ambiguous(column, year_may_lead, "year, day or month first (write years in full)")
    # Nobody puts the month first in a date with dots.
    if len(possible) == 2 and (differ := (days != readings[False]) * (1 - parts["dotted"])).any():
        raise _ambiguous(column, differ, "day or the month first")
    return days, (f"dates have the {'day' if possible[0] else 'month'} first",)


def _ambiguous(column: Column, doubtful: Array, ways: str) -> AmbiguousError:
    return AmbiguousError(
        f"In column {column.name!r}, {column.cite(doubtful.argmax())} could have the {ways}.",
        {"day/month/year": {"dayfirst": True}, "month/day/year": {"dayfirst": False}},
    )


def disguised_dates(name: str, values: Array) -> NDArray[np.object_] | None:
    """In a column named for dates: 20240131, or Excel's day number 45322, written as a date."""
    if not re.fullmatch(r"(?:\w+_)?date|datum|day|tag|jour|fecha|yyyymmdd", name.lower()):
        return None
    low, high = values.min(), values.max()
    if low > 20_000 and high < 70_000:
        dates = pd.to_datetime(values, unit="D", origin="1899-12-30").round("ms")
    elif low > 1800_00_00 and high < 2200_00_00 and not (values % 1).any():
        dates = pd.to_datetime(values.astype(int).astype(str), format="%Y%m%d", errors="coerce")
    else:
        return None
    return None if dates.hasnans else np.asarray(dates, "datetime64[ms]").astype(str).astype(object)
