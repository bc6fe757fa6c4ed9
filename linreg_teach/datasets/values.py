"""Read a column as the numbers, dates or times that most of its cells are."""

import re
from collections.abc import Iterable

import numpy as np

from ..basics.checks import Array
from .cells import DATE, GAP, NUMBER, TIME, is_period
from .column import Column, Reading
from .dates import numbers_as_dates, read_dates, read_times
from .numbers import Habit, read_numbers
from .options import Options, Question

_KINDS = {NUMBER: "number", DATE: "date", TIME: "time"}
_ABOUT_GAPS = re.compile(
    r"missing|no[ _]?data|not (?:available|measured|recorded)|fill.?value|\bn/?a\b|fehl|manquant",
    re.IGNORECASE,
)
_CODE = r"-?\d+(?:\.\d+)?(?![\w%]|\.\d)"
# A negative number or nines anywhere in the line, or any number that the line defines.
_DECLARED = re.compile(
    rf"(?<![\w.-])((?=-|99){_CODE})|(?:[:=]|\b(?:as|by|is|are|coded?|values?)\b)[\s\"',;]*({_CODE})"
    rf"|(?<![\w.-])({_CODE})\W*(?:=|means|marks|indicates|denotes|represents|is|for)\W"
)
_NINES = re.compile(r"-9[9.]*9|9999+(?:\.9+)?")
_USUAL_CODES = (-999.0, -9999.0, -99999.0, -99.9, -99.99, -999.9, -999.99, -9999.9)


def declared_codes(lines: Iterable[str]) -> set[float]:
    """The numbers that titles, comments or notes name in a sentence about missing values."""
    found = (
        _DECLARED.findall(line.replace("−", "-")) for line in lines if _ABOUT_GAPS.search(line)
    )
    return {float("".join(groups)) for matches in found for groups in matches}


def refuse_periods(column: Column) -> None:
    if len(column.at) and all(map(is_period, column.texts[:12])):
        raise ValueError(
            f"Column {column.name!r} holds quarters or month names, which are not read as dates. "
            "Write them as dates or numbers."
        )


def read_values(column: Column, habit: Habit, declared: set[float], options: Options) -> Reading:
    """`declared` are the numbers by which the file says that it marks a missing value."""
    kind, filled = max(column.kind, NUMBER), column.kinds != GAP
    if filled.any() and not (column.kinds >= NUMBER).any():
        refuse_periods(column)
        raise column.refusal(filled.argmax(), "which is text, not a number.")
    if (strays := filled & (column.kinds != kind)).any():
        raise Question(
            f"{column.holds(strays.argmax())}, which is not a {_KINDS[kind]}. Correct it in the "
            "file, unless it stands for a missing value.",
            "missing",
            {"a missing value": [*options.codes, column.text(strays.argmax())]},
        )
    if kind == DATE:
        return read_dates(column.only(filled), options.dayfirst)
    if kind == TIME:
        return read_times(column.only(filled))
    values, unit, notes = read_numbers(column, habit)
    notes += _blank_codes(column, values, declared, options)
    return numbers_as_dates(column, values, options.dates) or Reading(values, unit, notes)


def _blank_codes(
    column: Column, values: Array, declared: set[float], options: Options
) -> tuple[str, ...]:
    """Put NaN in place of each code for a missing value, and return a note for each."""
    texts = (str(code).replace(",", ".") for code in options.codes)
    given = {float(text) for text in texts if re.fullmatch(r"-?\d+(\.\d*)?(e[-+]\d+)?", text)}
    sure = given | {code for code in declared if _NINES.fullmatch(f"{code:g}")}
    notes: tuple[str, ...] = ()
    for code in sorted(code for code in sure if code in values):
        values[values == code] = np.nan
        notes += (f"{code:g} is read as a missing value",)
    if given or (options.missing is not None and not options.codes):
        return notes
    # Among other values of its size, -999 is just a value.
    least = float(np.fmin.reduce(values, initial=np.inf))
    lone = least in _USUAL_CODES and not ((values > least) & (values < least / 2)).any()
    doubtful = [code for code in sorted(declared | {least} if lone else declared) if code in values]
    if doubtful:
        codes = [int(code) if code.is_integer() else code for code in doubtful]
        raise Question(
            f"{column.holds((values == codes[0]).argmax())}. Does it stand for a missing value?",
            "missing",
            {"a missing value": [*options.codes, *codes], "a number": []},
        )
    return notes
