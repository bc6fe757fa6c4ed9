"""The whole summary of a fit, section by section."""

import math
from collections.abc import Iterator

import numpy as np

from .coefficients import coefficient_lines, terms
from .estimates import LinearModel
from .layout import as_term, escaped, labelled_values
from .numbers import DIGITS, alone, p_alone, rounded, statistic, together

MOST_DF_TO_LIST = 5
QUARTILES = {"Min": 0, "1Q": 0.25, "Median": 0.5, "3Q": 0.75, "Max": 1}
PERFECT = "The fit is perfect: every residual is 0, so there is no scatter to test against."


class Summary(str):
    """Text that a notebook shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def summarise(fit: LinearModel) -> Summary:
    sections = [_call(fit), _residuals(fit), coefficient_lines(fit), _quality(fit)]
    if fit.variables.notes:
        sections.append(iter(fit.variables.notes))
    return Summary("\n\n".join("\n".join(lines) for lines in sections))


def _call(fit: LinearModel) -> Iterator[str]:
    predictors = (" + ".join(terms(fit)) or "1") + ("" if fit.has_intercept else " - 1")
    yield "Call:"
    yield f"lm(formula = {as_term(str(fit.variables.y_name))} ~ {predictors})"


def _residuals(fit: LinearModel) -> Iterator[str]:
    yield "Residuals:"
    if fit.df_residual > MOST_DF_TO_LIST:
        values = np.quantile(fit.residuals, list(QUARTILES.values())).tolist()
        # They are first rounded to about five digits of the largest.
        largest = max(map(abs, values)) or 1
        decimals = max(round(DIGITS + 1 - math.log10(largest)), 0)
        yield from labelled_values(list(QUARTILES), together(rounded(values, decimals)))
    elif fit.df_residual:
        # One speck of rounding noise would push the whole row into scientific notation.
        is_noise = np.abs(fit.residuals) < 1e-12 * np.abs(fit.residuals).max()
        labels = [escaped(str(label)) for label in fit.variables.row_labels]
        yield from labelled_values(labels, together(np.where(is_noise, 0, fit.residuals).tolist()))
    else:
        yield f"ALL {len(fit.residuals)} residuals are 0: no residual degrees of freedom!"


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
