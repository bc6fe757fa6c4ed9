"""The whole summary of a fit, section by section."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from .estimates import LinearModel
from .printing import (
    DIGITS,
    alone,
    escaped,
    flush_right,
    labelled_values,
    p_alone,
    p_column,
    rounded,
    statistic,
    table,
    together,
)

MOST_DF_TO_LIST = 5
QUARTILES = {"Min": 0, "1Q": 0.25, "Median": 0.5, "3Q": 0.75, "Max": 1}
STARS = {0.001: "***", 0.01: "** ", 0.05: "*  ", 0.1: ".  "}
KEY = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
PERFECT = "The fit is perfect: every residual is 0, so there is no scatter to test against."


class Summary(str):
    """Text that a notebook shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def summarise(fit: LinearModel) -> Summary:
    call = ["Call:", fit.design.call]
    sections = [call, _residuals(fit), _coefficients(fit), _quality(fit), fit.design.notes]
    return Summary("\n\n".join("\n".join(lines) for lines in sections if lines))


def _residuals(fit: LinearModel) -> Iterator[str]:
    residuals, weights = fit.weighted_residuals, fit.design.weights
    yield "Weighted Residuals:" if weights is not None and np.ptp(weights) else "Residuals:"
    if fit.df_residual > MOST_DF_TO_LIST:
        values = np.quantile(residuals, list(QUARTILES.values())).tolist()
        # They are first rounded to about five digits of the largest.
        largest = max(map(abs, values)) or 1
        decimals = max(round(DIGITS + 1 - math.log10(largest)), 0)
        # Rounding noise, which differs between computers, must not decide a tie such as 2.84625.
        values = rounded(values, decimals + 7)
        yield from labelled_values(list(QUARTILES), together(rounded(values, decimals)))
    elif fit.df_residual:
        # One speck of rounding noise would push the whole row into scientific notation.
        is_noise = np.abs(residuals) < 1e-12 * np.abs(residuals).max()
        labels = [escaped(str(label)) for label in fit.design.row_labels]
        yield from labelled_values(labels, together(np.where(is_noise, 0, residuals).tolist()))
    else:
        rank = fit.df_model + fit.has_intercept
        yield f"ALL {rank} residuals are 0: no residual degrees of freedom!"


def _coefficients(fit: LinearModel) -> Iterator[str]:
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
    yield from table(list(map(escaped, fit.design.names(quoted=True))), columns)
    if starred:
        yield from ["---", KEY]


def _estimates_and_errors(values: Sequence[float]) -> list[str]:
    """Both columns share one width, and the decimals that give the smallest four digits."""
    smallest = min((abs(value) for value in values if abs(value) > 0), default=1)
    decimals = max(DIGITS - 1 - math.floor(math.log10(smallest)), 1)
    return flush_right(together(rounded(values, decimals)))


def _quality(fit: LinearModel) -> Iterator[str]:
    sigma = alone(float(f"{fit.sigma:.{DIGITS}g}"))
    yield f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom"
    if fit.dropped:
        rows = "observation" if fit.dropped == 1 else "observations"
        yield f"  ({fit.dropped} {rows} deleted due to missingness)"
    if fit.df_model:
        yield (
            f"Multiple R-squared:  {statistic(fit.r_squared)},\t"
            f"Adjusted R-squared:  {statistic(fit.adj_r_squared)} "
        )
        df = " and ".join(alone(count, digits=7) for count in (fit.df_model, fit.df_residual))
        p = p_alone(fit.f_p_value)
        yield f"F-statistic: {statistic(fit.f_statistic)} on {df} DF,  p-value: {p}"
    if fit.is_perfect and fit.df_residual:
        yield from ["", PERFECT]
