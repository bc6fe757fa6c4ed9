"""lt.ridge and lt.lasso: a formula and a table as for lm, and a penalty on the weights."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.wording import dropped_note
from ..maths.cross_validation import fold_errors, k_folds
from ..maths.regularisation import lasso_path, penalised, ridge_path
from ..maths.standardised_fit import fit_standardised, standardise
from .design import Design, design_of_columns, design_of_formula

Penalty = Literal["ridge", "lasso"]
Strength = float | Iterable[float] | None

PATHS = {"ridge": ridge_path, "lasso": lasso_path}
MOST_STRENGTHS = 1000


class PenalisedFit:
    strength: float
    strengths: Array
    """The values of λ that were compared, or only the one that was given."""
    cv_errors: Array | None
    """The cross-validation MSE of each, if there was a choice."""

    def __init__(
        self, penalty: Penalty, formula: Any, data: Any, strength: Strength, k: int, seed: int
    ) -> None:
        self.penalty, self._design = penalty, _checked_design(penalty, formula, data)
        self.names, self.dropped = self._design.names(), self._design.dropped
        X, y, path = self._design.x.T, self._design.y, PATHS[penalty]
        self.strengths = _usual(penalty, X, y) if strength is None else _checked(strength)
        self.cv_errors, best = None, 0
        if len(self.strengths) > 1:
            fit = partial(fit_standardised, find_weights=penalised(path, self.strengths))
            folds = k_folds(len(y), *checks.folds(len(y), k, seed))
            self.cv_errors = fold_errors(fit, X, y, folds).mean(axis=0)
            best = int(self.cv_errors.argmin())
        self.strength = float(self.strengths[best])
        model = fit_standardised(X, y, penalised(path, self.strengths[[best]]))
        self._model = model._replace(weights=model.weights[:, 0])

    @property
    def standardised_weights(self) -> Array:
        """The change in the prediction for one standard deviation of each predictor."""
        return self._model.weights.copy()

    @property
    def coefficients(self) -> Array:
        """In the data's units, with the intercept first."""
        means, sds, mean_y, weights = self._model
        return np.array([mean_y - weights / sds @ means, *weights / sds])

    def predict(self, new_x: Any = None) -> Array:
        """The prediction for each row of a table: by default, for the fitted rows."""
        design = self._design
        return self._model.predict((design.x if new_x is None else design.new_matrix(new_x)).T)

    def __repr__(self) -> str:
        heading = f"{self.penalty.capitalize()} with λ = {self.strength:.4g}"
        if self.cv_errors is not None:
            heading += f", chosen by cross-validation (MSE {self.cv_errors.min():.4g})"
        terms = zip(self.names, self.coefficients, strict=True)
        values = ", ".join(f"{name} {value:z.5g}" for name, value in terms)
        return "\n".join([heading + dropped_note(self.dropped), values, *self._design.notes])


def ridge(
    formula: Any, data: Any, strength: Strength = None, *, k: int = 5, seed: int = 0
) -> PenalisedFit:
    """Minimise J + (λ/2) Σw², where w are the weights of the standardised predictors.

    `strength` is λ. If it is a list or is left out, k-fold cross-validation chooses λ.
    """
    return PenalisedFit("ridge", formula, data, strength, k, seed)


def lasso(
    formula: Any, data: Any, strength: Strength = None, *, k: int = 5, seed: int = 0
) -> PenalisedFit:
    """Minimise J + λ Σ|w|, where w are the weights of the standardised predictors.

    `strength` is λ. If it is a list or is left out, k-fold cross-validation chooses λ.
    """
    return PenalisedFit("lasso", formula, data, strength, k, seed)


def _checked_design(name: str, formula: Any, data: Any) -> Design:
    if isinstance(formula, str):
        design = design_of_formula(formula, data, None)
    elif hasattr(formula, "keys") and isinstance(data, str) and data in formula:
        design = design_of_columns(formula, data, None, True, None)
    else:
        raise ValueError(
            f'Give a formula and a table, as in lt.{name}("mpg ~ wt + hp", table), or a table and '
            f'the name of its response, as in lt.{name}(table, "mpg").'
        )
    if not design.formula.intercept:
        raise ValueError(
            f"lt.{name} always fits an intercept. Remove the 0 or -1 from the formula."
        )
    if not len(design.x):
        raise ValueError('The formula needs at least one predictor, as in "mpg ~ wt".')
    return design


def _usual(penalty: Penalty, X: Array, y: Array) -> Array:
    """From a λ that leaves almost no weight, down to one that is almost least squares."""
    if penalty == "ridge":
        return np.logspace(3, -7, 51)
    all_zero_from = np.abs((y - y.mean()) @ standardise(X)[0]).max() / len(y)
    return np.asarray((all_zero_from or 1) * np.logspace(0, -5, 51))


def _checked(strength: Any) -> Array:
    given = (
        list(strength) if np.iterable(strength) and not isinstance(strength, str) else [strength]
    )
    checks.count(len(given), "The number of strengths", least=1, most=MOST_STRENGTHS)
    return np.array([checks.number(value, "The strength λ", least=0) for value in given])
