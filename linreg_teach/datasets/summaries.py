"""Tell rows of totals and statistics from samples that are called Max, SD or Total."""

import re
from collections.abc import Callable

import numpy as np

from ..basics.checks import Array

_SUMS = r"(?:grand |sub-?|\w+ (?=total))?tota(?:ls?|le|al)(?: \w+)?|sum|summe|somme|suma"
_STANDARD = r"st(?:andar)?d?\.? ?"
_STATISTICS: dict[str, Callable[[Array], list[float]]] = {
    rf"{_SUMS}|(?:ins)?gesamt|zwischensumme|Σ": lambda v: [v.sum()],
    r"mean|average|avg|mittel(?:wert)?|durchschnitt|moyenne": lambda v: [v.mean()],
    r"median": lambda v: [float(np.median(v))],
    r"min(?:imum)?": lambda v: [v.min()],
    r"max(?:imum)?": lambda v: [v.max()],
    r"range|spannweite": lambda v: [np.ptp(v)],
    r"count|n|anzahl": lambda v: [len(v)],
    r"var(?:iance|ianz)?": lambda v: [v.var(), v.var(ddof=1)],
    rf"{_STANDARD}dev(?:iation)?|std|s\.?d|standardabweichung|stabw|écart[- ]type": lambda v: [
        v.std(),
        v.std(ddof=1),
    ],
    rf"{_STANDARD}err(?:or)?(?: of the mean)?|s\.?e(?:\.?m)?|standardfehler": lambda v: [
        v.std(ddof=1) / len(v) ** 0.5
    ],
    r"slope|intercept|steigung|correlation|r\^?[2²]|r[- ]squared|mode|iqr|cv": lambda _: [],
}
_LABEL = re.compile(
    rf"\s*(?:{'|'.join(f'({words})' for words in _STATISTICS)})\.?(?: \(.*\))? ?:?\s*",
    re.IGNORECASE,
)
# People, places, firms and grades are called these too.
_ALSO_A_NAME = re.compile(
    r"total(?: \w+)?|sum|suma|somme|average|mittel|m(?:in|ax)(?:imum)?|range|count|n|var|std|sd"
    r"|sem?|r2|mode|cv",
    re.IGNORECASE,
)


def is_summary_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell))


def summary_rows(labels: dict[int, str], values: Array) -> list[int]:
    """Which of the labelled rows of `values` sum up others, and are not samples themselves."""
    closing = len(values)
    while closing - 1 in labels:
        closing -= 1
    if not closing:
        return []  # Where every row has such a label, they are the data.
    found: list[int] = []
    names: set[str] = set()
    is_sample = np.ones(len(values), bool)
    group = slice(0, 0)
    for row, label in labels.items():
        closes, follows = row >= closing, found[-1:] == [row - 1]
        if label in names and not closes:
            continue
        if not follows:
            group = slice(found[-1] + 1 if found else 0, row)
        plain = label not in names and not _ALSO_A_NAME.fullmatch(label.strip())
        if (
            (closes and follows)
            or (plain and (closes or follows))
            or _bears_out(label, values[row], values[group], closes)
            or (closes and _bears_out(label, values[row], values[:row][is_sample[:row]], closes))
        ):
            found.append(row)
            is_sample[row] = False
        else:
            names.add(label)
    return found


def _bears_out(label: str, row: Array, above: Array, closes: bool) -> bool:
    """Whether the row holds what its label promises. A last total may add up just one column."""
    match = _LABEL.fullmatch(label)
    assert match
    assert match.lastindex
    statistic, is_sum = list(_STATISTICS.values())[match.lastindex - 1], match.lastindex == 1
    fewest = 1 if is_sum and not _ALSO_A_NAME.fullmatch(label.strip()) else 2
    agree = []
    for value, column in zip(row.tolist(), above.T, strict=True):
        if np.isfinite(value) and len(known := column[np.isfinite(column)]) >= fewest:
            # Rounding the terms of a sum adds to the rounding of the sum itself.
            slack = _rounding(value) + abs(value) * (0.005 if is_sum else 1e-9)
            agree.append(any(abs(result - value) <= slack for result in statistic(known)))
    return any(agree) and (all(agree) or (is_sum and closes and len(above) > 2))


def _rounding(value: float) -> float:
    places = len(np.format_float_positional(value).partition(".")[2])
    return min(0.5 * 10.0**-places, 0.05 * abs(value))
