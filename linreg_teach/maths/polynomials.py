"""Curves by linear regression: the powers of x are the predictors."""

from typing import NamedTuple

import numpy as np

from ..basics.checks import Array
from .standardised_fit import FindWeights, Model, fit_standardised, least_squares, standardise


def polynomial_features(x: Array, degree: int) -> Array:
    """The columns x, x², x³ and so on, up to the power `degree`."""
    columns, power = np.empty((degree, len(x))), np.ones(len(x))
    for j in range(degree):
        power *= x
        columns[j] = power
    return columns.T


class Curve(NamedTuple):
    mean_x: Array
    sd_x: Array
    model: Model
    """Its predictors are the powers of the standardised x."""

    def predict(self, x: Array) -> Array:
        z = (x - self.mean_x) / self.sd_x
        return self.model.predict(polynomial_features(z, len(self.model.means)))


def fit_polynomial(
    x: Array, y: Array, degree: int, find_weights: FindWeights = least_squares
) -> Curve:
    """x is standardised first, because the powers of a year such as 1970 are almost collinear."""
    z, mean_x, sd_x = standardise(x)
    X = polynomial_features(z, degree)
    return Curve(mean_x, sd_x, fit_standardised(X, y, find_weights))
