"""Ridge and lasso: the penalised cost, ridge's formula, and lasso's step."""

from collections.abc import Callable

import numpy as np

from ...basics.checks import Array
from ...maths import regularisation
from ...maths.matrix_form import matrix_cost
from ..exercise import Exercise, Mistake
from ..slips import Version


def ridge_cost(Z: Array, y: Array, weights: Array, intercept: float, strength: float) -> float:
    residuals = Z @ weights + intercept - y
    return float(np.mean(residuals**2) / 2 + strength / 2 * np.sum(weights**2))


def ridge_formula(Z: Array, y: Array, strength: float) -> Array:
    n, predictors = Z.shape
    C, c = Z.T @ Z / n, Z.T @ (y - np.mean(y)) / n
    return np.asarray(np.linalg.solve(C + strength * np.eye(predictors), c))


def soft_threshold(value: float, strength: float) -> float:
    return float(np.sign(value) * max(abs(value) - strength, 0))


def _cost_with(penalty: Version, times: float = 1) -> Version:
    """`times` J, plus λ times a penalty of the weights and the intercept."""
    return lambda Z, y, weights, intercept, strength: (
        times * matrix_cost(Z, y - intercept, weights) + strength * penalty(weights, intercept)
    )


def _of_covariances(solve: Callable[[Array, Array, float], Array]) -> Version:
    return lambda Z, y, strength: solve(*regularisation.covariances(Z, y - y.mean()), strength)


_ridge = _of_covariances(regularisation.ridge_weights)
# Both are standardised, and their columns are correlated.
_SMALL = {
    "Z": np.array([[1.0, 1], [1, 1], [1, -1], [-1, 1], [-1, -1], [-1, -1]]),
    "y": np.array([9.0, 7, 6, 3, 1, 4]),
}
_LARGER = {
    "Z": np.array([[-3.0, -1, 1], [-1, -3, -3], [1, 3, -1], [3, 1, 3]]) / np.sqrt(5),
    "y": np.array([3.1, 0.4, -1.2, 5.9]),
}

EXERCISES = [
    Exercise(
        "ridge_cost",
        reference=_cost_with(lambda w, _: w @ w / 2),
        cases=[
            _SMALL | {"weights": np.array([2.0, -1]), "intercept": 4.0, "strength": 0.5},
            _LARGER | {"weights": np.array([0.3, -1.4, 2]), "intercept": -0.7, "strength": 3.0},
        ],
        returns="one number, the cost J plus the ridge penalty",
        mistakes=[
            Mistake(
                "You penalised the intercept. That pulls every prediction towards 0. "
                "Penalise only the weights of the predictors.",
                _cost_with(lambda w, intercept: (w @ w + intercept**2) / 2),
            ),
            Mistake("That is J alone. Add the penalty.", _cost_with(lambda w, _: 0)),
            Mistake(
                "Your penalty is twice as large as ours: look for its ½.",
                _cost_with(lambda w, _: w @ w),
            ),
            Mistake(
                "Your penalty is right, but you added it to the MSE. J is half the MSE.",
                _cost_with(lambda w, _: w @ w / 2, times=2),
            ),
            Mistake(
                "That is twice the penalised cost. Both J and the penalty have a ½.",
                _cost_with(lambda w, _: w @ w, times=2),
            ),
            Mistake(
                "You squared the sum of the weights, so weights of opposite sign cancel. Square "
                "each weight first.",
                _cost_with(lambda w, _: w.sum() ** 2 / 2),
            ),
            Mistake(
                "You took the mean of the squared weights. The penalty uses their sum.",
                _cost_with(lambda w, _: w @ w / 2 / len(w)),
            ),
            Mistake(
                "That is the penalty of lasso. Ridge squares the weights.",
                _cost_with(lambda w, _: abs(w).sum()),
            ),
        ],
        hints=[
            "The predictions are `Z @ weights + intercept`, and J is half their MSE.",
            "The penalty contains `strength` and `weights`, and nothing else.",
        ],
        solution=ridge_cost,
    ),
    Exercise(
        "ridge_formula",
        reference=_ridge,
        cases=[_SMALL | {"strength": 1.0}, _LARGER | {"strength": 0.3}],
        returns="an array with one weight for each column of Z",
        mistakes=[
            Mistake(
                "Those are the least-squares weights. Your formula does not use λ.",
                lambda Z, y, strength: _ridge(Z, y, 0),
            ),
            Mistake(
                "Your penalty is n times too weak. Divide ZᵀZ and Zᵀy by n before you add λ.",
                lambda Z, y, strength: _ridge(Z, y, strength / len(y)),
            ),
            Mistake(
                "You added λ to every entry of C. It belongs on the diagonal only: use `np.eye`.",
                _of_covariances(
                    lambda C, c, strength: np.asarray(np.linalg.solve(C + strength, c))
                ),
            ),
            Mistake(
                "Your weights are n times too large. Divide Zᵀy by n as well.",
                lambda Z, y, strength: _ridge(Z, y, strength) * len(y),
            ),
            Mistake(
                "Your penalty is half as strong as ours. Its ½ cancels when you differentiate.",
                lambda Z, y, strength: _ridge(Z, y, strength / 2),
            ),
        ],
        hints=[
            "`Z.T @ Z` is ZᵀZ, and `np.eye(p)` is the identity matrix I for p predictors.",
            "`np.linalg.solve(A, b)` gives A⁻¹b.",
        ],
        solution=ridge_formula,
        may_use=["covariances"],
    ),
    Exercise(
        "soft_threshold",
        reference=regularisation.soft_threshold,
        cases=[
            {"value": value, "strength": strength}
            for value, strength in [(5.0, 2.0), (-3.5, 1.2), (0.4, 1.5), (-0.3, 0.8)]
        ],
        returns="one number, the value after it has moved towards 0",
        mistakes=[
            Mistake(
                "A small value passes through 0 and changes its sign. It must stop at 0.",
                lambda value, strength: value - np.sign(value) * strength,
            ),
            Mistake(
                "You always subtract λ, so a negative value moves away from 0.",
                lambda value, strength: value - strength,
            ),
            Mistake(
                "Every negative value becomes 0. A large negative value must only move up by λ.",
                lambda value, strength: max(value - strength, 0),
            ),
            Mistake(
                "The size is right, but a negative value has lost its sign.",
                lambda value, strength: max(abs(value) - strength, 0),
            ),
            Mistake(
                "Small values become 0, which is right. Large values must also move towards 0.",
                lambda value, strength: value * (abs(value) > strength),
            ),
            Mistake(
                "That is what ridge does: it divides the value, and so never reaches 0.",
                lambda value, strength: value / (1 + strength),
            ),
        ],
        hints=[
            "There are three cases: the value is above λ, below −λ, or between the two.",
            "With λ = 2, the value 5 becomes 3, the value −5 becomes −3, and 1 becomes 0.",
        ],
        solution=soft_threshold,
    ),
]
