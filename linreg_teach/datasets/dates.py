"""Read a column of dates, in one order of day and month."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..basics.checks import Array
from .ambiguity import AmbiguousError
from .cells import MONTHS, by_shape, match_date
from .column import Column, Reading

Parts = defaultdict[str, Array]
_DAY = 86_400
_DOTTED_MONTH = re.compile(r"(?:0?[1-9]|1[0-2])\.(?:19|20)\d\d")
_NAMED_FOR_MONTHS = re.compile(r"\b(?:month|monat|mois|mes|maand|date|datum)\b", re.IGNORECASE)


def read_dates(column: Column, dayfirst: bool | None) -> Reading:
    """Days since the earliest."""
    parts = parts_of(column, match_date)
    if _are_school_years(parts):
        note = f"{column.cells[0]} is read as the year {parts['year'][0]:.0f}"
        return Reading(parts["year"], "", (note,))
    _settle_day_or_year(column, parts)
    yearless = parts["no_year"].any()
    days, notes = _days_without_year(column, parts) if yearless else _days(column, parts, dayfirst)
    offsets = parts["zone"] * (3600 * parts["zone_hour"] + 60 * parts["zone_minute"])
    seconds = seconds_of(column, parts, most_hours=24)
    elapsed = (days - days.min()) * _DAY + seconds - offsets
    if parts["short_year"].any():
        notes += ("two-digit years are read as 1969 to 2068",)
    first = elapsed.argmin()
    start = np.datetime64(int(days[first]) * _DAY + int(seconds[first]), "s")
    since = str(start).removesuffix("T00:00:00").replace("T", " ")
    if yearless:
        since = str(column.cells[first])
    return Reading((elapsed - elapsed[first]) / _DAY, f"days since {since}", notes)


def _are_school_years(parts: Parts) -> bool:
    """As in 2009-10, 2010-11, where each "month" is the following year."""
    follows = parts["month"] == (parts["year"] + 1) % 100
    in_digits = parts["no_day"].all() and not parts["named"].any()
    return bool(in_digits and follows.all() and np.ptp(parts["year"]))


def _settle_day_or_year(column: Column, parts: Parts) -> None:
    """Jan-24 is a month of 2024 in a column that goes by months, and a day beside Jan-5."""
    number, open_ = parts["day_or_year"], parts["either_part"] > 0
    if not open_.any():
        return
    months, numbers = (np.count_nonzero(np.diff(part)) for part in (parts["month"], number))
    are_days = bool(parts["no_year"][~open_].any())
    if not are_days and open_.all() and 0 < number.min() <= number.max() < 32 and months <= numbers:
        if not parts["spaced"].all():
            raise column.refusal(0, "which could end in a day or a year. Write the years in full.")
        are_days = True
    if are_days:
        parts["day"] += number
        parts["no_day"][open_] = 0
    else:
        parts["year"] += number
        parts["short_year"][open_], parts["no_year"][open_] = 1, 0


def _days_without_year(column: Column, parts: Parts) -> tuple[Array, tuple[str, ...]]:
    """Tries each year of a leap cycle. Where they disagree, even spacing may decide."""
    cure = "Write the dates with their years."
    if not parts["no_year"].all():
        raise column.refusal(parts["no_year"].argmax(), f"which lacks a year. {cure}")

    def starting_in(year: int | Array) -> Array:
        parts["year"][:] = year
        return _calendar(parts, dayfirst=True)

    if np.isnan(days := starting_in(2004)).any():
        raise column.refusal(np.isnan(days).argmax(), "which is not a date.")
    steps, years = np.diff(days, prepend=days[0]), np.zeros(len(days))
    if np.ptp(days) > 183 and (steps < 0).any():
        turns = -np.round(steps / 366)
        steps += 366 * turns
        if steps.min() < 0 < steps.max():
            raise column.refusal(0, f"but the rows do not show where the year ends. {cure}")
        years = np.cumsum(turns)
    readings = [starting_in(year + years) for year in range(2001, 2005)]
    readings = [days for days in readings if not np.isnan(days).any()]
    if len({(days - days[0]).tobytes() for days in readings}) > 1:
        gaps = [np.diff(np.unique(days)) for days in readings]
        readings = [d for d, g in zip(readings, gaps, strict=True) if len(g) > 1 and not np.ptp(g)]
    if len({(days - days[0]).tobytes() for days in readings}) != 1:
        raise column.refusal(0, f"with no year to tell whether February has a leap day. {cure}")
    assumed = "run past the end of a year" if years.any() else "lie in one year"
    return readings[0], (f"the dates have no year, and are taken to {assumed}",)


def parts_of(column: Column, match_shape: Callable[[str], re.Match[str] | None]) -> Parts:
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
        "either_part": "day_or_year" in found,
        "no_year": "year" not in found,
        "named": "name" in found,
        "spaced": found.get("mark") == " ",
        "minus": "minus" in found,
        "has_days": "days" in found,
        "padded": len(found.get("hour", "")) == 2,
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


def seconds_of(column: Column, parts: Parts, most_hours: float) -> Array:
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


def could_be_months(cells: Iterable[str]) -> bool:
    """Whether all are like 11.2023."""
    return all(map(_DOTTED_MONTH.fullmatch, cells))


def dotted_months(column: Column, decimal: str | None) -> NDArray[np.object_] | None:
    """11.2023 written as 11/2023, if a leading zero or the column's name shows it to be a month."""
    named, texts = _NAMED_FOR_MONTHS.search(column.name), column.cells
    if texts.dtype.kind == "f":
        if not named or (texts != texts.round(4)).any():
            return None
        # A workbook stores 11.2020 as 11.202.
        texts = np.char.mod("%.4f", texts)
    if not could_be_months(texts):
        return None
    cells = set(texts)
    if named or any(cell[0] == "0" for cell in cells):
        return np.array([cell.replace(".", "/") for cell in texts], object)
    years = {cell[-4:] for cell in cells}
    # A period may be a month, or the swing of a pendulum.
    doubtful = "period" in column.name.lower() or (len(years) < len(cells) and years != {"2000"})
    if decimal != "." and doubtful:
        raise AmbiguousError(
            f"In column {column.name!r}, {column.cite(0)} could be a month or a number. "
            "For months, call the column 'month'.",
            {"numbers": {"decimal": "."}},
        )
    return None


def disguised_dates(name: str, values: Array) -> NDArray[np.object_] | None:
    """In a column named for dates: 20240131, 202401 or Excel's day number 45322, as a date."""
    if not re.fullmatch(
        r"(?:\w+_)?date|datum|day|tag|jour|fecha|month|monat|yyyymm(?:dd)?", name.lower()
    ):
        return None
    low, high = values.min(), values.max()
    if low > 20_000 and high < 70_000:
        dates = pd.to_datetime(values, unit="D", origin="1899-12-30").round("ms")
    elif low > 1800_00_00 and high < 2200_00_00 and not (values % 1).any():
        dates = pd.to_datetime(values.astype(int).astype(str), format="%Y%m%d", errors="coerce")
    elif low > 1800_00 and high < 2200_00 and not (values % 1).any():
        dates = pd.to_datetime(values.astype(int).astype(str), format="%Y%m", errors="coerce")
    else:
        return None
    return None if dates.hasnans else np.asarray(dates, "datetime64[ms]").astype(str).astype(object)
