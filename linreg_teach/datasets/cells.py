"""What one cell looks like: a number, a date, a time, text or a gap."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Kind = Literal["gap", "number", "date", "time", "text"]
Rows = NDArray[np.intp]
VALUES = ("number", "date", "time")

# A workbook's numbers are written with this mark, so that none can be taken for thousands.
SURE_POINT = "·"
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF|JPY|INR|SEK|NOK|DKK|kr\.?|Rs\.?|Fr\.|zł)"
_MINUS = "[-−–‐‑]"
_GAP = re.compile(
    r"[-−–—=_:+.…?*/ ]*|#+|#[a-z/0]+[!?]|#?n[/.]? ?[avd]\.?|-?na[nt]|<na>|k\.? ?a\.?|\\n"
    r"|null|none|missing|unknown|no data|not (?:measured|available|recorded)|err(?:or)?",
    re.IGNORECASE,
)
NUMBER = re.compile(
    rf"""(?P<bracket>\()?(?:(?P<minus>{_MINUS})\ ?|\+)?
    (?:(?P<currency>{CURRENCY})\ ?(?P<inner_minus>{_MINUS}\ ?|\()?)?
    (?P<digits>\d+(?:[.,]\d+|['’\ ]\d{{3}}(?!\d)|{SURE_POINT}\d+)*[.,]?|[.,]\d+)
    (?P<power>[eED](?:{_MINUS}|\+)?\d+)?
    (?P<last_minus>(?<!,)-(?:(?={CURRENCY})|(?![^\W\d_])))?-?  # 10-year has only a hyphen
    \ ?(?P<unit>(?:[^\W\d_]|[%‰°℃℉$€£¥₹₩₽₺"″′/])
        (?:[^\W\d_]|[%°/·*.^⁻$€£\ ])*(?:(?<=[mstn^])-?\d)?)?\)?
    """,
    re.VERBOSE,
)
_CLOCK = (
    r"(?P<hour>\d{1,4}):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:[.,](?P<fraction>\d{1,9}))?"
    r" ?(?:(?P<half>[ap])\.?m\.?|uhr|h)?"
)
_ZONE = r"(?: ?(?:z|utc|gmt))?(?: ?(?P<zone>[-+])(?P<zone_hour>\d\d):?(?P<zone_minute>\d\d)?)?"
TIME = re.compile(rf"(?:(?P<minus>-)?(?P<days>\d+) days?,? \+?)?{_CLOCK}", re.IGNORECASE)
_ACCOUNTING_ZERO = re.compile(rf"{CURRENCY}\s*-|-\s*{CURRENCY}")

_MONTH_NAMES = [
    "january januar jänner janvier enero gennaio januari",
    "february februar février febrero febbraio februari",
    "march märz mrz mars marzo maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august août agosto augustus",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember décembre diciembre dicembre",
]
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_MONTH = rf"(?P<name>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"(?:[a-z]{{2,10}}\.?,? )??{day}(?:(?:t|,? |_){_CLOCK}{_ZONE})?", re.IGNORECASE)
    for day in [
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>\d{4})[-/m](?P<month>\d\d)",
        r"(?P<month>\d\d?)/(?P<year>\d{4})",
        r"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<middle>\d\d?)(?P=mark) ?(?P<year>\d{4}|\d\d)",
        rf"{_DAY}\.?[-/ ]?{_MONTH},?[-/ ]?(?P<year>\d{{4}}|\d\d)",
        rf"{_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ])(?P<year>\d{{4}}|\d\d)",
        rf"(?P<year>\d{{4}})[-/ ]{_MONTH}(?:[-/ ]{_DAY})?",
        rf"{_MONTH}[-/ ](?P<year>\d{{4}})",
        rf"{_MONTH}(?P<mark>[-/ ])(?P<day_or_year>\d\d)",
        rf"{_MONTH}[-/ ]{_DAY}",
        rf"{_DAY}\.?[-/ ]?{_MONTH}",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\.",
    ]
]
_UNIT = re.compile(
    r"(?:[kMGcdmµμun]?(?:m|g|s|l|L|N|V|A|W|J|K|Pa|Hz|Ω|Wh|mol|bar|cal|B|[Oo]hms?)|[hdtCF%‰°-]"
    r"|(?:°|[Dd]eg ?)[CF]?|in|ft|lbs?|oz|mi|mp[hg]|psi|pp[mb]|rpm|rad|lu?x|dB|ha|TS|RN|sq ?ft"
    r"|(?i:(?:sec|min|hr|yr|second|minute|hour|day|week|month|year|volt|amp|newton|gram|metre"
    rf"|meter|degree|dollar|euro|count)s?|percent)|{CURRENCY})(?:\^?[23²³])?"
)
_SHAPES = str.maketrans("123456789\t\r\xa0\u202f\u2009", "000000000     ")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．－＋％", "0123456789.-+%")
_WRAPPING = " \t\r\n\xa0\u202f\u2009'\ufeff"
_LONGEST_VALUE = 400


def tidy(cell: str) -> str:
    """Without padding, or the quotes by which a spreadsheet keeps a number as text.

    An accountant's $ - becomes $0.
    """
    cell = (cell if cell.isascii() else cell.translate(_FULL_WIDTH)).strip(_WRAPPING)
    if "-" in cell and _ACCOUNTING_ZERO.fullmatch(cell):
        return "".join(cell.split()).replace("-", "0")
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def match_date(shape: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(shape) for pattern in _DATES)), None)


def kind_of(cell: str) -> Kind:
    return _kind_of_shape(cell.translate(_SHAPES)) if len(cell) < _LONGEST_VALUE else "text"


@lru_cache(4096)
def _kind_of_shape(shape: str) -> Kind:
    if _GAP.fullmatch(shape):
        return "gap"
    if "0" not in shape:
        return "text"
    if match_date(shape):
        return "date"
    if TIME.fullmatch(shape):
        return "time"
    return "number" if NUMBER.fullmatch(shape) else "text"


def is_value(cell: str) -> bool:
    return kind_of(cell) in VALUES


def is_unit(word: str) -> bool:
    """Whether it is a common unit, such as cm or km/h, or anything in brackets."""
    bracketed = re.fullmatch(r"\(.*\)|\[.*\]", word)
    return bool(bracketed or all(map(_UNIT.fullmatch, re.split("[/·*]", word.removeprefix("1/")))))


def names_unit(name: str, unit: str) -> bool:
    return unit in re.split(r"[\s()\[\]_]+", name)


def is_bound(cell: str) -> bool:
    """Whether it is a limit in place of a reading, such as <0.5."""
    return cell[:1] in ("<", ">", "≤", "≥", "~") and is_value(cell[1:].lstrip("= "))


def is_mistyped(cell: str) -> bool:
    """Whether text, such as l5.5, was surely meant for a value."""
    digits, letters = sum(map(str.isdigit, cell)), sum(map(str.isalpha, cell))
    return digits >= max(letters, 1)


def by_shape(cells: Sequence[str]) -> Iterator[tuple[str, Rows]]:
    """Each shape and the cells that have it. The shape of −12.5 cm is −00.0 cm.

    A million cells have only a few shapes, so the patterns run once for each shape.
    """
    if not len(cells):
        return
    shapes = "\0".join(cells).translate(_SHAPES).split("\0")
    codes, distinct = pd.factorize(np.array(shapes, object))
    order = np.argsort(codes, kind="stable")
    yield from zip(distinct, np.split(order, np.cumsum(np.bincount(codes))[:-1]), strict=True)
