"""Numbers that stand for a missing value."""

import re
from collections.abc import Iterable

import numpy as np

from ..basics.checks import Array
from .column import Column
from .options import Options, Question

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
_USUAL = (-999.0, -9999.0, -99999.0, -99.9, -99.99, -999.9, -999.99, -9999.9)


def declared_codes(lines: Iterable[str]) -> set[float]:
    """The numbers that titles, comments or notes name in a sentence about missing values."""
    found = (
        _DECLARED.findall(line.replace("−", "-")) for line in lines if _ABOUT_GAPS.search(line)
    )
    return {float("".join(groups)) for matches in found for groups in matches}


def _numbers(codes: Iterable[str | float]) -> set[float]:
    texts = (str(code).replace(",", ".") for code in codes)
    return {float(text) for text in texts if re.fullmatch(r"-?\d+(\.\d*)?(e[-+]\d+)?", text)}


def without_codes(
    column: Column, values: Array, declared: set[float], options: Options
) -> tuple[Array, tuple[str, ...]]:
    """The values with NaN for each code, and a note for each code that was found."""
    given = _numbers(options.codes)
    sure = given | {code for code in declared if _NINES.fullmatch(f"{code:g}")}
    notes = []
    for code in sorted(sure):
        if (found := values == code).any():
            values = np.where(found, np.nan, values)
            notes.append(f"{code:g} is read as a missing value")
    if given or (options.missing is not None and not options.codes):
        return values, tuple(notes)
    # Among other values of its size, -999 is just a value.
    least = np.fmin.reduce(values)
    lone = least in _USUAL and not ((values > least) & (values < least / 2)).any()
    doubtful = [code for code in sorted(declared | {least} if lone else declared) if code in values]
    if doubtful:
        codes = [int(code) if code.is_integer() else float(code) for code in doubtful]
        raise Question(
            f"{column.holds((values == codes[0]).argmax())}. Does it stand for a missing value?",
            "missing",
            {"a missing value": [*options.codes, *codes], "a number": []},
        )
    return values, tuple(notes)
