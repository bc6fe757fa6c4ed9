"""Fit a polynomial to a sample, and choose its degree by cross-validation."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import DATES_FOR_NUMBERS, Samples, require_samples, require_varying_x
from ..basics.wording import counted
from ..maths.cross_validation import fold_errors, k_folds, mse
from ..maths.polynomials import Curve, fit_polynomial
from ..maths.regularisation import covariances, ridge_path
from ..maths.standardised_fit import least_squares

MOST_DEGREE = 20
MOST_VALUES = 50_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Polynomial:
    data: Samples
    degree: int
    curve: Curve

    def predict(self, x: Any) -> Array:
        """The height of the curve at each x."""
        day_zero = self.data.day_zeros[0]
        values, found = checks.dated_column(x if np.ndim(x) else [x], "x", day_zero)
        if found is not None and day_zero is None:
            raise ValueError(DATES_FOR_NUMBERS)
        return self.curve.predict(values)

    def mse(self, data: Samples | None = None) -> float:
        """The mean squared error on a sample: by default, on the training set."""
        data = self.data if data is None else require_samples(data).counted_like(self.data)
        return float(mse(self.curve, data.x, data.y))

    @property
    def coefficients(self) -> Array:
        """Of 1, x, x² and so on, in the data's units."""
        mean_x, sd_x, model = self.curve
        weights = model.weights / model.sds
        in_z = np.polynomial.Polynomial([model.mean_y - weights @ model.means, *weights])
        in_x: Any = in_z(np.polynomial.Polynomial([-mean_x / sd_x, 1 / sd_x]))
        return np.pad(in_x.coef, (0, self.degree + 1 - len(in_x.coef)))

    def __repr__(self) -> str:
        return (
            f"A polynomial of degree {self.degree}, fitted to "
            f"{counted(len(self.data), 'data point')}. Its training MSE is {self.mse():.4g}."
        )


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    degrees: list[int]
    fold_errors: Array
    """A row for each degree, with the MSE on each fold."""

    @property
    def errors(self) -> Array:
        return np.asarray(self.fold_errors.mean(axis=1))

    @property
    def best(self) -> int:
        return self.degrees[self.errors.argmin()]

    def __repr__(self) -> str:
        rows = [
            f"{degree:6}  {error:20.4g}{'  <- lowest' if degree == self.best else ''}"
            for degree, error in zip(self.degrees, self.errors, strict=True)
        ]
        return "\n".join(["degree  cross-validation MSE", *rows])


def polynomial(data: Samples, degree: int, ridge: float = 0) -> Polynomial:
    """The least-squares polynomial. `ridge` is the strength λ of a ridge penalty."""
    degree = _checked_degree(data, degree)
    strength = checks.number(ridge, "ridge", least=0)
    return Polynomial(data, degree, _fit(data.x, data.y, degree, strength))


def cross_validate(
    data: Samples, degrees: int | Iterable[int], k: int = 5, seed: int = 0, *, ridge: float = 0
) -> CrossValidation:
    """The k-fold cross-validation MSE of a polynomial of each degree."""
    given = degrees if isinstance(degrees, Iterable) else [degrees]
    if not (checked := [_checked_degree(data, degree) for degree in given]):
        raise ValueError("Give at least one degree, as in degrees=range(1, 9).")
    folds = k_folds(len(data), *checks.folds(len(data), k, seed))
    strength = checks.number(ridge, "ridge", least=0)
    fits = [partial(_fit, degree=degree, strength=strength) for degree in checked]
    errors = [fold_errors(fit, data.x, data.y, folds) for fit in fits]
    return CrossValidation(checked, np.array(errors))


def _checked_degree(data: Samples, degree: object) -> int:
    n = len(require_varying_x(data))
    return checks.count(degree, "The degree", least=0, most=min(MOST_DEGREE, MOST_VALUES // n))


def _fit(x: Array, y: Array, degree: int, strength: float) -> Curve:
    def find_weights(Z: Array, centred: Array) -> Array:
        if strength and degree:
            return ridge_path(*covariances(Z, centred), np.array([strength]))[:, 0]
        return least_squares(Z, centred, unique=True)

    try:
        return fit_polynomial(x, y, degree, find_weights)
    except np.linalg.LinAlgError:
        different = len(np.unique(x))
        cause = (
            f"it needs {degree + 1} different values of x, and the training set has {different}"
            if different <= degree
            else "most values of x lie too close together, compared with the others"
        )
        raise ValueError(
            f"A polynomial of degree {degree} cannot be fitted, because {cause}. Use a lower "
            "degree, or a penalty such as ridge=0.001."
        ) from None
