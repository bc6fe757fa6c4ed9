"""Read a column of dates or times, as they are written. The order of the rows never changes one."""

import re
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from ..basics.checks import Array
from .cells import MONTHS, TIME_PARTS, match_date
from .column import Column, Reading
from .options import Question

Parts = defaultdict[str, Array]
_DATE_NAME = re.compile(r"(?<![a-z])(?:date|datum|fecha|day|month|monat|mois|yyyymm(?:dd)?)\b")
_MINUTES = re.compile(r"(?<![a-z:])m(?:m|in)?:s(?:s|ec)?\b", re.IGNORECASE)


def _parts_of(column: Column, match_shape: Callable[[str], re.Match[str] | None]) -> Parts:
    """For each text, each named part of the pattern as a number, and 0 if it lacks the part."""
    parts: Parts = defaultdict(lambda: np.zeros(len(column.at)))
    for group in column.groups():
        match, letters = match_shape(group.shape), group.letters()
        assert match
        at = slice(None) if len(group.at) == len(column.at) else column.at.searchsorted(group.at)
        found = {name: text for name, text in match.groupdict().items() if text}
        for name, text in found.items():
            if text.isdigit():
                digits = (letters[:, i] - np.int32(48) for i in range(*match.span(name)))
                parts[name][at] = sum(d * 10**p for p, d in enumerate(list(digits)[::-1]))
        said = {
            "either_order": "first" in found,
            "no_year": "year" not in found,
            "short_year": len(found.get("year", "")) == 2,
            "no_day": not found.keys() & {"day", "first"},
            "named_month": MONTHS.get(found.get("name", "").lower(), 0),
            "mark": ord(found.get("mark", "\0")),
            "is_negative": "minus" in found,
            "is_clock": bool(found.keys() & {"second", "half"}),
            "places": len(found.get("fraction", "")),
            "half": {"a": 1, "p": 2}.get(found.get("half", "").lower(), 0),
            "has_zone": bool(found.keys() & {"zone", "utc"}),
            "zone": {"+": 1, "-": -1}.get(found.get("zone", ""), 0),
        }
        for name in filter(said.get, said):
            parts[name][at] = said[name]
    return parts


def _spread(column: Column, values: Array) -> Array:
    """The column's numbers, with these values in place of its texts."""
    spread = column.numbers.copy()
    spread[column.at] = values
    return spread


def _seconds(column: Column, parts: Parts, most_hours: float) -> Array:
    hour, half = parts["hour"], parts["half"]
    if (wrong := (parts["minute"] > 59) | (parts["second"] > 60) | (hour > most_hours)).any():
        raise column.refusal(column.at[wrong.argmax()], "which is not a time.")
    if half.any():
        hour = np.where(half, hour % 12 + 12 * (half - 1), hour)
    seconds = 3600 * hour + 60 * parts["minute"] + parts["second"]
    if parts["places"].any():
        seconds += parts["fraction"] / 10 ** parts["places"] * np.where(parts["is_clock"], 1, 60)
    return seconds


def read_times(column: Column) -> Reading:
    """Hours, or minutes under a header that says mm:ss."""
    parts = _parts_of(column, TIME_PARTS.fullmatch)
    days = np.where(parts["is_negative"], -parts["days"], parts["days"])
    hours, full = 24 * days + _seconds(column, parts, np.inf) / 3600, parts["is_clock"] > 0
    if _MINUTES.search(column.name):
        if full.all() and parts["hour"].any() and not parts["second"].any():
            fault = "but its name says mm:ss. Correct the name, or write the times as mm:ss."
            raise column.refusal(column.at[parts["hour"].argmax()], fault)
        return Reading(_spread(column, np.where(full, 60 * hours, hours)), "minutes")
    if full.any() and not full.all():
        fault = "which could be h:mm or mm:ss. Write every time as h:mm:ss."
        raise column.refusal(column.at[full.argmin()], fault)
    # Hours and minutes, or minutes and seconds: the number is the same, only its unit is not.
    notes = [] if full.any() else [f"{column.texts[0]} is read as {hours[0]:.6g}"]
    if hours.max() < 24 and (np.diff(hours) < -12).any():
        notes.append("times start again at midnight; to count on, write each with its date")
    return Reading(_spread(column, hours), "hours" * bool(full.any()), tuple(notes))


def _calendar(year: Array, month: Array, day: Array) -> Array:
    """Days since 1970, or NaN for a date that does not exist."""
    months = (12 * (year - 1970) + month - 1).astype(np.int64)
    starts = np.arange(months.min(), months.max() + 2).astype("M8[M]").astype("M8[D]").astype(int)
    index = months - months.min()
    exists = (month >= 1) & (month <= 12) & (day >= 1) & (day <= np.diff(starts)[index])
    return np.where(exists, starts[index] + day - 1, np.nan)


def _dates(seconds: Array, notes: tuple[str, ...], zone: str = "") -> Reading:
    """From seconds since 1970. The unit of dates is their time zone."""
    return Reading(np.round(seconds * 1e6).astype("m8[us]") + np.datetime64(0, "us"), zone, notes)


def read_dates(column: Column, dayfirst: bool | None) -> Reading:
    parts = _parts_of(column, match_date)
    year, month = parts["year"], parts["month"] + parts["named_month"]
    in_digits = parts["no_day"].all() and not parts["named_month"].any()
    if in_digits and np.ptp(year) and (month == (year + 1) % 100).all():
        note = f"{column.texts[0]} is read as the year {year[0]:.0f}"
        return Reading(_spread(column, year), "", (note,))
    notes: tuple[str, ...] = ()
    # Jan-21, Jan-22 may be days, whereas Jan-24, Feb-24 goes by months.
    if (
        (parts["short_year"] * parts["no_day"]).all()
        and len(set(month)) <= len(set(year))
        and year.max() < 32
    ):
        fault = "which could end in a day or a year. Write the years in full."
        raise column.refusal(column.at[0], fault)
    if parts["short_year"].any():
        year = year + parts["short_year"] * np.where(year < 69, 2000, 1900)
        notes += ("two-digit years are read as 1969 to 2068",)
    day = parts["day"] + parts["no_day"]
    if parts["no_year"].any():
        year = _missing_year(column, parts, month, day)
        notes += (f"the dates have no year, and are all put in {year[0]:.0f}",)
    if parts["either_order"].any():
        days, order = _in_one_order(column, parts, (year, month, day), dayfirst)
        notes += (f"dates have the {order} first",)
    elif np.isnan(days := _calendar(year, month, day)).any():
        raise column.refusal(column.at[np.isnan(days).argmax()], "which is not a date.")
    seconds = 86_400 * days + _seconds(column, parts, 24)
    if parts["zone"].any():
        seconds -= parts["zone"] * (3600 * parts["zone_hour"] + 60 * parts["zone_minute"])
    return _dates(_spread(column, seconds), notes, "UTC" * bool(parts["has_zone"].any()))


def _missing_year(column: Column, parts: Parts, month: Array, day: Array) -> Array:
    """Any year will do, unless the days between the dates depend on it."""
    leap = ((month == 2) & (day == 29)).any()
    if not parts["no_year"].all():
        fault = "which lacks a year"
    elif np.ptp(month) > 6 and (np.diff(month) < 0).any():
        fault = "with no year to tell where the year ends"
    elif month.min() <= 2 < month.max() and not leap:
        fault = "with no year to tell whether February has a leap day"
    else:
        return np.full(len(month), 2000.0)
    place = column.at[parts["no_year"].argmax()]
    raise column.refusal(place, f"{fault}. Write the dates with their years.")


def _in_one_order(
    column: Column, parts: Parts, known: tuple[Array, Array, Array], dayfirst: bool | None
) -> tuple[Array, str]:
    (year, month, day), first, middle = known, parts["first"], parts["middle"]
    orders = {"day": (month + middle, day + first), "month": (month + first, day + middle)}
    if dayfirst is not None:
        del orders["month" if dayfirst else "day"]
    readings = {order: _calendar(year, *rest) for order, rest in orders.items()}
    possible = [order for order, days in readings.items() if not np.isnan(days).any()]
    if not possible:
        faults = min(map(np.isnan, readings.values()), key=np.count_nonzero)
        fault = "which is not a date in the order of day and month that the column has."
        raise column.refusal(column.at[faults.argmax()], fault)
    # With dashes and a short year, the year may come first. With dots, the month never does.
    dashed = (parts["mark"] == ord("-")) & (parts["short_year"] * parts["either_order"] > 0)
    differ = (readings[possible[0]] != readings[possible[-1]]) & (parts["mark"] != ord("."))
    if dayfirst is None and (doubtful := dashed | differ).any():
        raise Question(
            f"{column.holds(column.at[doubtful.argmax()])}. Is the day or the month first?"
            + " If the year is first, write it in full." * bool(dashed.any()),
            "dayfirst",
            {"day/month/year": True, "month/day/year": False},
        )
    return readings[possible[0]], possible[0]


def numbers_as_dates(column: Column, values: Array, answer: bool | None) -> Reading | None:
    """20240131, 202401 or 11.2023 under a name such as date. Excel's day numbers need an answer."""
    padded = any(re.fullmatch(r"0\d\.(19|20)\d\d", text) for text in column.texts[:12])
    if answer is False or not (padded or _DATE_NAME.search(column.name.lower())):
        return None
    filled = ~np.isnan(values)
    given = values[filled]
    if not len(given):
        return None
    if given.min() > 25_568 and given.max() < 55_000:
        if not answer:
            question = f"{column.holds(filled.argmax())}. Is that a date from Excel, or a number?"
            raise Question(question, "dates", {"dates": True, "numbers": False})
        return _dates(np.round((values - 25_569) * 86_400, 3), ())
    first = np.ones(len(given))
    for year, month, day in [
        (given // 10_000, given // 100 % 100, given % 100),
        (given // 100, given % 100, first),
        (np.round(given % 1 * 10_000, 6), given // 1, first),
    ]:
        whole = (year > 1700) & (year < 2200) & (year % 1 + month % 1 + day % 1 == 0) & (month < 13)
        if whole.all() and not np.isnan(days := _calendar(year, month, day)).any():
            seconds = values.copy()
            seconds[filled] = 86_400 * days
            return _dates(seconds, (f"{column.cite(filled.argmax())} is read as a date",))
    return None
