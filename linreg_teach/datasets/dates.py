"""Read a column of dates or times, as they are written. The order of the rows never changes one."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..basics.checks import Array
from .cells import GAP, MONTHS, TIME_PARTS, match_date
from .column import Column, Reading
from .options import Question

_DATE_NAME = re.compile(r"(?<![a-z])(?:date|datum|fecha|day|month|monat|mois|yyyymm(?:dd)?)\b")
_MINUTES = re.compile(r"(?<![a-z:])m(?:m|in)?:s(?:s|ec)?\b", re.IGNORECASE)
_ORDERS = {"day": {"first": "d", "middle": "m"}, "month": {"first": "m", "middle": "d"}}


def _hours(text: str) -> tuple[float, bool]:
    """The hours, or NaN for no time at all, and whether seconds, AM or PM show them to be hours."""
    match = TIME_PARTS.fullmatch(" ".join(text.split()))
    assert match
    days, hour, minute, second = (int(part or 0) for part in match.groups()[:4])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] in "pP" else 0)
    fraction = float(f"0.{match['fraction'] or 0}") * (1 if match["second"] else 60)
    hours = 24 * days + (3600 * hour + 60 * minute + second + fraction) / 3600
    return hours if minute < 60 and second <= 60 else np.nan, bool(match["second"] or match["half"])


def read_times(column: Column) -> Reading:
    """Hours, or minutes under a header that says mm:ss."""
    codes, texts = pd.factorize(column.texts)
    hours, full = (np.array(part)[codes] for part in zip(*map(_hours, texts), strict=True))
    if np.isnan(hours).any():
        raise column.refusal(column.at[np.isnan(hours).argmax()], "which is not a time.")
    values = column.numbers.copy()
    if _MINUTES.search(column.name):
        if full.all() and hours.max() >= 1 and np.allclose(60 * hours, np.round(60 * hours)):
            fault = "but its name says mm:ss. Correct the name, or write the times as mm:ss."
            raise column.refusal(column.at[hours.argmax()], fault)
        values[column.at] = np.where(full, 60 * hours, hours)
        return Reading(values, "minutes")
    if full.any() and not full.all():
        fault = "which could be h:mm or mm:ss. Write every time as h:mm:ss."
        raise column.refusal(column.at[full.argmin()], fault)
    values[column.at] = hours
    # Hours and minutes, or minutes and seconds: the number is the same, only its unit is not.
    notes = [] if full.any() else [f"{column.texts[0]} is read as {hours[0]:.6g}"]
    if hours.max() < 24 and (np.diff(hours) < -12).any():
        notes.append("times start again at midnight; to count on, write each with its date")
    return Reading(values, "hours" if full.any() else "", tuple(notes))


def _parts(shape: str) -> dict[str, Any]:
    """Where each named part of the date stands, from the right."""
    match = match_date(shape)
    assert match
    spans = {name: match.span(name) for name, text in match.groupdict().items() if text}
    return dict(sorted(spans.items(), key=lambda item: item[1], reverse=True))


def _to_dates(texts: Any, form: str) -> Any:
    """In UTC, and NaT for a date that does not exist."""
    dates = pd.to_datetime(texts, format=form, errors="coerce", utc=True, cache=False)
    return dates.tz_localize(None).to_numpy("M8[us]")


def _in_order(column: Column, order: str) -> Any:
    """The column's dates. Each shape becomes a format, in which its words stay as they are."""
    dates = np.round(column.numbers * 1e6).astype("M8[us]")
    for shape, at, texts in column.groups():
        form, parts = shape, _parts(shape)
        directives = {name: name for name in "YymdMSfpz"} | _ORDERS[order]
        directives["H"] = "I" if "p" in parts else "H"
        for name, (start, end) in parts.items():
            if name in directives:
                form = f"{form[:start]}%{directives[name]}{form[end:]}"
        if "month" in parts:
            form, texts = f"%m {form}", f"{MONTHS[shape[slice(*parts['month'])].lower()]} " + texts
        if "Y" not in parts and "y" not in parts:
            form, texts = f"%Y {form}", "2000 " + texts
        dates[at] = _to_dates(texts, form)
    return dates


def _in_one_order(column: Column, order_matters: bool, dayfirst: bool | None) -> tuple[Any, str]:
    """The dates, and whether the day or the month is first in those that allow both."""
    undecided = order_matters and dayfirst is None
    orders = list(_ORDERS) if undecided else ["day" if dayfirst else "month"]
    readings = {order: _in_order(column, order) for order in orders}
    faults = {order: np.isnat(dates) & (column.kinds != GAP) for order, dates in readings.items()}
    order = min(orders, key=lambda order: faults[order].sum())
    if faults[order].any():
        how = f" with the {order} first" if order_matters else ""
        raise column.refusal(faults[order].argmax(), f"which is not a date{how}.")
    if undecided:
        # With dashes and a short year, the year may come first. With dots, the month never does.
        doubtful = dashed = column.where(re.compile(r"(?<![0-])00?-00?-00(?!0)").search)
        if not (faults["day"] | faults["month"]).any():
            dotted = column.where(re.compile(r"0\. ?00?\.").search)
            differ = (readings["day"] != readings["month"]) & (column.kinds != GAP)
            doubtful = dashed | (differ & ~dotted)
        if doubtful.any():
            advice = " If the year is first, write it in full." if dashed.any() else ""
            raise Question(
                f"{column.holds(doubtful.argmax())}. Is the day or the month first?{advice}",
                "dayfirst",
                {"day/month/year": True, "month/day/year": False},
            )
    return readings[order], order


def read_dates(column: Column, dayfirst: bool | None) -> Reading:
    shapes = [column.shapes[code] for code in np.flatnonzero(np.bincount(column.codes))]
    parts, first = {part for shape in shapes for part in _parts(shape)}, column.at[0]
    # School years such as 2009-10 look like months.
    if set(shapes) <= {"0000-00", "0000/00"}:
        years, ends = np.array([(int(text[:4]), int(text[5:])) for text in column.texts]).T
        if np.ptp(years) and np.all(ends == (years + 1) % 100):
            values = column.numbers.copy()
            values[column.at] = years
            return Reading(values, "", (f"{column.texts[0]} is read as the year {years[0]}",))

    dates, order = _in_one_order(column, "first" in parts, dayfirst)
    notes = [f"dates have the {order} first"] if "first" in parts else []
    if "y" in parts:
        notes.append("two-digit years are read as 1969 to 2068")
    if parts == {"month", "y"}:
        # Jan-21, Jan-22 may be days, whereas Jan-24, Feb-24 goes by months.
        given = pd.DatetimeIndex(dates[column.at])
        if given.month.nunique() <= given.year.nunique() and (given.year % 100).max() < 32:
            raise column.refusal(first, "which could end in a day or a year. Write years in full.")
    if yearless := [shape for shape in shapes if not _parts(shape).keys() & {"Y", "y"}]:
        _check_one_year(column, pd.DatetimeIndex(dates[column.at]), yearless, shapes)
        notes.append("the dates have no year, and are all put in 2000")
    return Reading(dates, "UTC" if parts & {"z", "utc"} else "", tuple(notes))


def _check_one_year(column: Column, dates: Any, yearless: list[str], shapes: list[str]) -> None:
    """Any year will do, unless the days between the dates depend on it."""
    month = dates.month.to_numpy()
    if yearless != shapes:
        fault = "which lacks a year"
    elif np.ptp(month) > 6 and (np.diff(month) < 0).any():
        fault = "with no year to tell where the year ends"
    elif month.min() <= 2 < month.max() and pd.Timestamp("2000-02-29") not in dates.normalize():
        fault = "with no year to tell whether February has a leap day"
    else:
        return
    place = column.where(yearless.__contains__).argmax()
    raise column.refusal(place, f"{fault}. Write the dates with their years.")


def numbers_as_dates(column: Column, values: Array, answer: bool | None) -> Reading | None:
    """20240131, 202401 or 11.2023 under a name such as date. Excel's day numbers need an answer."""
    padded = any(re.fullmatch(r"0\d\.(19|20)\d\d", text) for text in column.texts[:12])
    if answer is False or not (padded or _DATE_NAME.search(column.name.lower())):
        return None
    if not len(at := np.flatnonzero(~np.isnan(values))):
        return None
    given, dates = values[at], np.full(len(values), "NaT", "M8[us]")
    if given.min() > 25_568 and given.max() < 55_000:
        if not answer:
            question = f"{column.holds(at[0])}. Is that a date from Excel, or a number?"
            raise Question(question, "dates", {"dates": True, "numbers": False})
        dates[at] = np.datetime64("1899-12-30") + np.round(given * 86_400_000).astype("m8[ms]")
        return Reading(dates)
    for least, most, digits, form in [
        (17e6, 22e6, 0, "%Y%m%d"),
        (17e4, 22e4, 0, "%Y%m"),
        (1.17, 12.22, 4, "%m.%Y"),
    ]:
        if least < given.min() and given.max() < most and (given.round(digits) == given).all():
            dates[at] = _to_dates([f"{value:.{digits}f}" for value in given], form)
            if pd.Series(dates[at]).between("1701", "2200").all():
                return Reading(dates, "", (f"{column.cite(at[0])} is read as a date",))
    return None
