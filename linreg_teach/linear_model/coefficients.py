"""The table of coefficients."""

import math
from collections.abc import Iterator, Sequence

from .estimates import LinearModel
from .layout import as_term, escaped, flush_right, table
from .numbers import DIGITS, p_column, rounded, together

STARS = {0.001: "***", 0.01: "** ", 0.05: "*  ", 0.1: ".  "}
KEY = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"


def terms(fit: LinearModel) -> list[str]:
    return [as_term(name) for name in fit.names[fit.has_intercept :]]


def coefficient_lines(fit: LinearModel) -> Iterator[str]:
    estimates, p_values = fit.coefficients.tolist(), fit.p_values.tolist()
    dependent = [math.isnan(estimate) for estimate in estimates]
    note = f" ({sum(dependent)} not defined because of singularities)" if any(dependent) else ""
    yield f"Coefficients:{note}"

    sizes = _estimates_and_errors(estimates + fit.std_errors.tolist())
    numbers = {
        "Estimate": sizes[: len(estimates)],
        "Std. Error": sizes[len(estimates) :],
        "t value": together(rounded(fit.t_values.tolist(), DIGITS - 1)),
        "Pr(>|t|)": p_column(p_values),
    }
    columns = [
        [heading, *("NA" if gone else cell for cell, gone in zip(cells, dependent, strict=True))]
        for heading, cells in numbers.items()
    ]
    if starred := any(p < max(STARS) for p in p_values):
        stars = [next((STARS[limit] for limit in STARS if p <= limit), "") for p in p_values]
        longest = max(len(mark.rstrip()) for mark in stars)
        columns.append(["", *(mark[:longest] for mark in stars)])
    yield from table(fit.names[: fit.has_intercept] + list(map(escaped, terms(fit))), columns)
    if starred:
        yield from ["---", KEY]


def _estimates_and_errors(values: Sequence[float]) -> list[str]:
    """Both columns share one width, and the decimals that give the smallest four digits."""
    smallest = min((abs(value) for value in values if abs(value) > 0), default=1)
    decimals = max(DIGITS - 1 - math.floor(math.log10(smallest)), 1)
    return flush_right(together(rounded(values, decimals)))
