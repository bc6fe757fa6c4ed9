"""What one cell looks like: a number, a date, a time, text or a gap."""

import re
from functools import lru_cache

# The kinds of cell. Those from NUMBER on are values. A TYPO is text with as many digits as letters.
GAP, WORD, TYPO, NUMBER, DATE, TIME = range(6)

CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF|JPY|INR|SEK|NOK|DKK|kr\.?|Rs\.?|Fr\.|zł)"
_MINUS = "[-−–‐‑]"
_GAP = re.compile(
    r"[-−–—=_:+.…?*/ ]*|#+|#[a-z/0]+[!?]|#?n[/.]? ?[avd]\.?|-?na[nt]|<na>|k\.? ?a\.?|\\n"
    r"|null|none|missing|unknown|no data|not (?:measured|available|recorded)|err(?:or)?",
    re.IGNORECASE,
)
NUMBER_PARTS = re.compile(
    rf"""(?P<bracket>\()?(?:(?P<minus>{_MINUS})\ ?|\+)?
    (?:(?P<currency>{CURRENCY})\ ?(?P<inner_minus>{_MINUS}\ ?|\()?)?
    (?P<digits>\d+(?:[.,]\d+|['’\ ]\d{{3}}(?!\d))*[.,]?|[.,]\d+)
    (?P<power>[eED](?:{_MINUS}|\+)?\d+)?
    (?P<last_minus>(?<!,)-(?:(?={CURRENCY})|(?![^\W\d_])))?-?  # 10-year has only a hyphen
    \ ?(?P<unit>(?:[^\W\d_]|[%‰°℃℉$€£¥₹₩₽₺"″′/])
        (?:[^\W\d_]|[%°/·*.^⁻$€£\ ])*(?:(?<=[mstn^])-?\d)?)?\)?
    (?P<footnote>[*\#†‡]+)?
    """,
    re.VERBOSE,
)
TIME_PARTS = re.compile(
    r"(?:(?P<days>-?\d+) days?,? \+?)?(?P<hour>\d{1,4}):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r"(?:[.,](?P<fraction>\d+))? ?(?:(?P<half>[ap])\.?m\.?|uhr|h)?",
    re.IGNORECASE,
)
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
# Groups with one letter are named for strptime's directives. `first` and `middle` are the day and
# the month, in an order that only the whole column can tell.
_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:(?P<Y>\d{4})|(?P<y>\d\d))"
_CLOCK = (
    r"(?:t|,? |_)(?P<H>\d\d?):(?P<M>\d\d)(?::(?P<S>\d\d)(?:[.,](?P<f>\d{1,9}))?)?"
    r"(?: ?(?P<p>[ap]m)| uhr)?(?: ?(?P<utc>utc|gmt))?(?: ?(?P<z>z|[-+]\d\d(?::?\d\d)?))?"
)
_DATES = [
    re.compile(rf"(?:[a-z]{{2,10}}\.?,? )??{day}(?:{_CLOCK})?", re.IGNORECASE)
    for day in [
        r"(?P<Y>\d{4})(?P<mark>[-/.])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d?)",
        r"(?P<Y>\d{4})[-/m](?P<m>\d\d)",
        r"(?P<m>\d\d?)/(?P<Y>\d{4})",
        rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<middle>\d\d?)(?P=mark) ?{_YEAR}",
        rf"{_DAY}\.?[-/ ]?{_MONTH}(?:,?[-/ ]?{_YEAR})?",
        rf"{_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        rf"(?P<Y>\d{{4}})[-/ ]{_MONTH}(?:[-/ ]{_DAY})?",
        rf"{_MONTH}(?:[-/ ](?P<Y>\d{{4}})|[-/](?P<y>\d\d)|[-/ ]{_DAY})",
        r"(?P<d>\d\d?)\. ?(?P<m>\d\d?)\.",
    ]
]
_UNIT = re.compile(
    r"(?:[kMGcdmµμun]?(?:m|g|s|l|L|N|V|A|W|J|K|Pa|Hz|Ω|Wh|mol|bar|cal|B|[Oo]hms?)|[hdtCF%‰°]"
    r"|(?:°|[Dd]eg ?)[CF]?|in|ft|lbs?|oz|mi|mp[hg]|psi|pp[mb]|rpm|rad|lu?x|dB|ha|sq ?ft"
    r"|(?i:(?:sec|min|hr|yr|second|minute|hour|day|week|month|year|volt|amp|newton|gram|metre"
    rf"|meter|degree|dollar|euro|count)s?|percent)|{CURRENCY})(?:\^?[23²³])?"
)
_QUARTER = re.compile(r"(?:\d+\W?)?Q[1-4](?:\W?\d+)?", re.IGNORECASE)
_SHAPES = str.maketrans("123456789\t\xa0\u202f\u2009", "000000000    ")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．－＋％（）", "0123456789.-+%()")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+.,\d]+)'?""")


def tidy(cell: str) -> str:
    """Without padding, or the quotes by which a spreadsheet keeps a number as text."""
    cell = (cell if cell.isascii() else cell.translate(_FULL_WIDTH).strip("\ufeff")).strip()
    if "-" in cell and _ACCOUNTING_ZERO.fullmatch(cell):
        return "".join(cell.split()).replace("-", "0")
    quoted = _KEPT_AS_TEXT.fullmatch(cell)
    return quoted[1] or quoted[2] or "" if quoted else cell


def shape_of(cell: str) -> str:
    """The shape of −12.5 cm is −00.0 cm. A million cells have few shapes to match patterns on."""
    return cell.translate(_SHAPES)


def match_date(shape: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(shape) for pattern in _DATES)), None)


@lru_cache(16_384)
def kind_of(cell: str) -> int:
    return _kind_of_shape(shape_of(cell)) if len(cell) < 400 else WORD


@lru_cache(4096)
def _kind_of_shape(shape: str) -> int:
    if _GAP.fullmatch(shape):
        return GAP
    if "0" not in shape:
        return WORD
    if match_date(shape):
        return DATE
    if TIME_PARTS.fullmatch(shape):
        return TIME
    if NUMBER_PARTS.fullmatch(shape):
        return NUMBER
    return TYPO if shape.count("0") >= sum(map(str.isalpha, shape)) else WORD


def is_value(cell: str) -> bool:
    return kind_of(cell) >= NUMBER


def is_text(cell: str) -> bool:
    return kind_of(cell) in (WORD, TYPO)


def is_bound(cell: str) -> bool:
    """Whether it is a limit in place of a value, such as <0.5."""
    return cell.startswith(("<", ">", "≤", "≥", "~")) and is_value(cell[1:].lstrip("= "))


def is_period(cell: str) -> bool:
    """Whether it is a quarter, or a month's name with no day or year."""
    return bool(_QUARTER.fullmatch(cell)) or cell.lower().rstrip(".") in MONTHS


def unit_of(cell: str) -> str:
    """The currency and the unit that stand beside a number."""
    match = NUMBER_PARTS.fullmatch(cell) if kind_of(cell) == NUMBER else None
    return " ".join(filter(None, match.group("currency", "unit"))) if match else ""


def is_unit(word: str) -> bool:
    """Whether it is a common unit, such as cm or km/h, or anything in brackets."""
    bracketed = re.fullmatch(r"\(.*\)|\[.*\]", word)
    return bool(bracketed or all(map(_UNIT.fullmatch, re.split("[/·*]", word.removeprefix("1/")))))


def names_unit(name: str, unit: str) -> bool:
    return unit in re.split(r"[\s()\[\]_]+", name)
