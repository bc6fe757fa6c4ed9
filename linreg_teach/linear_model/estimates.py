"""The least-squares fit with all that R's lm reports about it."""

import math
from functools import cached_property
from typing import Any, Literal

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.results import Line
from ..basics.samples import ConstantXError, Samples, require_samples
from ..basics.wording import counted, dropped_note
from ..maths.distributions import f_p_value, t_multiplier, t_p_values
from .design import Design, design_of_columns
from .least_squares import Basis, count_and_total, solve, weighted


class LinearModel:
    """A fitted model. As in R, the intercept comes first, and a residual is y − fitted.

    NaN marks what the data cannot tell: all about a dependent column, and every test of a
    perfect fit.
    """

    def __init__(self, design: Design) -> None:
        self.design, self.has_intercept = design, design.formula.intercept
        self._basis = Basis.of(design.x, self.has_intercept, design.weights)
        self._solution = solve(self._basis, design.y)
        self.names = design.names()
        self.coefficients = self._in_order(self._solution.intercept, self._solution.slopes)
        self.residuals = _read_only(self._solution.residuals)
        self.dropped = design.dropped
        self.df_model = len(self._basis.kept)
        rows, _ = count_and_total(len(design.y), design.weights)
        self.df_residual = rows - self.df_model - self.has_intercept

    def _in_order(self, for_intercept: float, for_slopes: Array) -> Array:
        values = np.full(len(self.names), np.nan)
        values[: self.has_intercept] = for_intercept
        values[self._basis.kept + self.has_intercept] = for_slopes
        return _read_only(values)

    @property
    def slope(self) -> float:
        if (count := len(self.design.x)) != 1:
            raise ValueError(
                f"This model has {counted(count, 'predictor')}, so it has no one slope. "
                "Use .coefficients."
            )
        return float(self.coefficients[-1])

    @property
    def intercept(self) -> float:
        return self._solution.intercept

    @property
    def line(self) -> Line:
        return Line(self.slope, self.intercept)

    @cached_property
    def fitted(self) -> Array:
        return _read_only(self.design.y - self.residuals)

    @property
    def weighted_residuals(self) -> Array:
        """Each residual times the square root of its weight."""
        return weighted(self.residuals, self.design.weights)

    @property
    def is_perfect(self) -> bool:
        return not self._solution.residual_squares

    @property
    def sigma(self) -> float:
        """The residual standard error."""
        return math.sqrt(self._solution.residual_squares / (self.df_residual or math.nan))

    @property
    def _test_sigma(self) -> float:
        """Without any scatter there is nothing to measure an estimate or a residual against."""
        return self.sigma or math.nan

    @cached_property
    def std_errors(self) -> Array:
        basis = self._basis
        at_zero = basis.unit_errors_at(-basis.centres[np.newaxis])[0]
        of_slopes = basis.unit_errors(np.diag(basis.scales)) / basis.scales
        return self._in_order(self.sigma * at_zero, self.sigma * of_slopes)

    @property
    def t_values(self) -> Array:
        return self.coefficients / (math.nan if self.is_perfect else self.std_errors)

    @property
    def p_values(self) -> Array:
        return t_p_values(self.t_values, self.df_residual)

    @property
    def r_squared(self) -> float:
        """The share of y's variation, about its mean or else about 0, that the fit explains."""
        if not self.df_model:
            return 0.0
        explained = self._solution.explained_squares
        return explained / (explained + self._solution.residual_squares or math.nan)

    @property
    def adj_r_squared(self) -> float:
        if not self.df_model:
            return 0.0
        df_total = self.df_model + self.df_residual
        return 1 - (1 - self.r_squared) * df_total / (self.df_residual or math.nan)

    @property
    def f_statistic(self) -> float:
        explained = self._solution.explained_squares / (self.df_model or math.nan)
        return explained / self._test_sigma**2

    @property
    def f_p_value(self) -> float:
        return f_p_value(self.f_statistic, self.df_model, self.df_residual)

    def confint(self, level: float = 0.95) -> Array:
        """One row (lower, upper) for each coefficient."""
        reach = t_multiplier(level, self.df_residual) * self.std_errors
        return np.column_stack([self.coefficients - reach, self.coefficients + reach])

    def predict(
        self,
        new_x: Any = None,
        interval: Literal["confidence", "prediction"] | None = None,
        level: float = 0.95,
        *,
        weights: Any = None,
    ) -> Array:
        """The fit at each new x or, with an interval, the columns fit, lower and upper.

        `new_x` is numbers for one predictor, a table or one of its rows; by default, the fitted
        rows. A "confidence" interval is for the mean of y. A "prediction" interval is for one new
        y, whose weight is 1 unless `weights` gives it.
        """
        if interval not in (None, "confidence", "prediction"):
            raise ValueError(f'interval must be "confidence" or "prediction", not {interval!r}.')
        x = self.design.x if new_x is None else self.design.new_matrix(new_x)
        offsets = self._basis.offsets(x)
        fit: Array = self._solution.height + offsets @ self._solution.slopes
        if interval is None:
            return fit
        errors = self._basis.unit_errors_at(offsets)
        if interval == "prediction":
            errors = np.hypot(errors, self._unit_noise(weights, new_x is None, len(fit)))
        reach = t_multiplier(level, self.df_residual) * self.sigma * errors
        return np.column_stack([fit, fit - reach, fit + reach])

    def _unit_noise(self, weights: Any, fitted_rows: bool, rows: int) -> Array | float:
        """The standard deviation of each y about its mean, in units of σ."""
        if weights is not None:
            weights = checks.column(weights if np.ndim(weights) else [weights], "weights")
            if len(weights) not in (1, rows) or (weights < 0).any():
                raise ValueError("weights must be one number for each new row, and not negative.")
        elif fitted_rows:
            weights = self.design.weights
        with np.errstate(divide="ignore"):
            return 1.0 if weights is None else np.asarray(weights**-0.5)

    @cached_property
    def leverage(self) -> Array:
        """How far each fitted value moves when its own y moves by 1: R's hatvalues."""
        return _read_only(self._basis.leverage())

    @property
    def _slack(self) -> Array:
        """1 − leverage, or NaN for a point that the fit must pass through."""
        return np.where(self.leverage < 1, 1 - self.leverage, np.nan)

    @property
    def standardised_residuals(self) -> Array:
        """Each residual in units of its own standard deviation: R's rstandard."""
        return self.weighted_residuals / (self._test_sigma * np.sqrt(self._slack))

    @property
    def cooks_distance(self) -> Array:
        """How much the whole fit changes when each point is left out."""
        rank = self.df_model + self.has_intercept or math.nan
        return self.standardised_residuals**2 * self.leverage / (rank * self._slack)

    def __repr__(self) -> str:
        values = ["NA" if math.isnan(value) else f"{value:z.5g}" for value in self.coefficients]
        terms = list(zip(self.names, values, strict=True))
        if self.design.is_line:
            terms = list(zip(["slope", "intercept"], reversed(values), strict=False))
        text = ", ".join(f"{name} {value}" for name, value in terms)
        return "\n".join([text + dropped_note(self.dropped), *self.design.notes])


def _read_only(values: Array) -> Array:
    values.flags.writeable = False
    return values


def lm_with_slope(data: Samples) -> LinearModel:
    """For pictures of a line, which cannot carry on with a slope of NA."""
    fit = LinearModel(design_of_columns(require_samples(data), None, None, True, None))
    if math.isnan(fit.slope):
        raise ConstantXError(data)
    return fit
