"""Read a column of times of day, or of durations."""

import re

import numpy as np

from ..basics.checks import Array
from .cells import TIME
from .column import Column, Reading
from .dates import Parts, parts_of, seconds_of

_MINUTES = re.compile(r"(?<![a-z:])m(?:m|in)?:s(?:s|ec)?\b", re.IGNORECASE)
_DURATION = re.compile(r"duration|elapsed|dauer|durée|duración|pace|taken|spent", re.IGNORECASE)
_CLOCK = re.compile(r"clock|time.of.day|timestamp|uhrzeit", re.IGNORECASE)


def read_times(column: Column) -> Reading:
    """Hours, or minutes under a header that says mm:ss."""
    parts = parts_of(column, TIME.fullmatch)
    days = np.where(parts["minus"], -parts["days"], parts["days"])
    hours = 24 * days + seconds_of(column, parts, most_hours=np.inf) / 3600
    full = parts["is_clock"] > 0
    if _MINUTES.search(column.name):
        if full.all() and parts["hour"].any() and not parts["second"].any():
            raise column.refusal(
                parts["hour"].argmax(),
                "but its name says mm:ss. Correct the name, or write the times as mm:ss.",
            )
        return Reading(np.where(full, 60 * hours, hours), "minutes")
    notes: tuple[str, ...] = ()
    if not (_DURATION.search(column.name) or parts["has_days"].any()):
        hours, notes = _past_midnight(column, parts, hours)
    if not full.any():
        # Hours and minutes, or minutes and seconds: the number is the same, only its unit is not.
        return Reading(hours, "", (*notes, f"{column.cells[0]} is read as {hours[0]:.6g}"))
    if not full.all() and (np.diff(hours) < 0).any():
        raise column.refusal(
            full.argmin(), "which could be h:mm or mm:ss. Write every time as h:mm:ss."
        )
    return Reading(hours, "hours", notes)


def _past_midnight(column: Column, parts: Parts, hours: Array) -> tuple[Array, tuple[str, ...]]:
    """What is plainly a running clock goes on counting."""
    steps = np.diff(hours)
    midnights = steps < -12
    if hours.max() >= 24 or not midnights.any() or not (midnights | (steps >= 0)).all():
        return hours, ()
    steps += 24 * midnights
    if not (_CLOCK.search(column.name) or parts["half"].any()):
        if steps[midnights].max() > 3 * steps[~midnights].max(initial=1 / 3):
            return hours, ("times are read as written; if they pass midnight, call it 'clock'",)
        regular = len(steps) > 1 and np.allclose(steps, steps[0])
        if not (regular or len(steps) >= 8 or parts["padded"].all()):
            raise column.refusal(
                midnights.argmax() + 1,
                "which could be a duration or a time after midnight. "
                "Put 'duration' or 'clock' in the column's name.",
            )
    passed = np.cumsum(np.r_[0, midnights])
    return hours + 24 * passed, ("the clock passes midnight, and counts on from 24",)
