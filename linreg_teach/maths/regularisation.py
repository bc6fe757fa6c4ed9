"""Ridge and lasso: least squares with a penalty on the weights of standardised predictors.

Ridge minimises J + (λ/2) Σw², and lasso minimises J + λ Σ|w|. In the code, λ is `strength`.
"""

from collections.abc import Callable

import numpy as np

from ..basics.checks import Array
from .standardised_fit import FindWeights

Path = Callable[[Array, Array, Array], Array]
"""From C, c and several values of λ, to a column of weights for each λ."""

MOST_ROUNDS = 1000
MOST_STACKED = 1_000_000
TOLERANCE = 1e-11
# C is known to about 16 digits, so a smaller curvature than this leaves too few in the weights.
LEAST_CURVATURE = 1e-11


def covariances(Z: Array, y: Array) -> tuple[Array, Array]:
    """C = ZᵀZ/n and c = Zᵀy/n. For a centred y, the gradient of J is Cw − c."""
    return Z.T @ Z / len(y), Z.T @ y / len(y)


def ridge_weights(C: Array, c: Array, strength: float | Array) -> Array:
    """The formula w = (C + λI)⁻¹c"""
    return np.asarray(np.linalg.solve(C + strength * np.eye(len(c)), c))


def soft_threshold(value: float, strength: float) -> float:
    """Move the value towards 0 by λ, and stop at 0."""
    if value > strength:
        return value - strength
    if value < -strength:
        return value + strength
    return 0.0


def coordinate_round(C: Array, c: Array, strength: float, weights: Array) -> Array:
    """Give each weight in turn its best value, while the others stay fixed."""
    weights = weights.copy()
    for j in range(len(weights)):
        without_penalty = weights[j] - (C[j] @ weights - c[j])
        weights[j] = soft_threshold(without_penalty, strength)
    return weights


def lasso_weights(C: Array, c: Array, strength: float, weights: Array) -> Array:
    """Coordinate descent from the given weights, until a round no longer changes them."""
    for _ in range(MOST_ROUNDS):
        before = jump(C, c, strength, weights)
        weights = coordinate_round(C, c, strength, before)
        if abs(weights - before).sum() <= TOLERANCE * abs(weights).sum():
            return weights
    raise ValueError("Lasso did not converge. Use a larger strength, or fewer predictors.")


def jump(C: Array, c: Array, strength: float, weights: Array) -> Array:
    """While no weight changes its sign, the penalised cost is a bowl. Go to its minimum.

    Rounds alone need thousands of steps along the narrow valley of collinear predictors.
    """
    weights = weights.copy()
    while len(free := weights.nonzero()[0]):
        now = weights[free]
        downhill = (c - C @ weights)[free] - strength * np.sign(now)
        # The tiny ridge penalty keeps the step finite where one predictor repeats others.
        step = ridge_weights(C[free][:, free], downhill, 1e-13)
        shrinkage = -step / now
        first = shrinkage.argmax()
        if shrinkage[first] < 1:
            weights[free] += step
            break
        # One weight would pass through 0. Stop there, and go on without it.
        weights[free] += step / shrinkage[first]
        weights[free[first]] = 0
    return weights


def ridge_path(C: Array, c: Array, strengths: Array) -> Array:
    least = strengths.min()
    if least < LEAST_CURVATURE and np.linalg.eigvalsh(C)[0] + least < LEAST_CURVATURE:
        raise ValueError(
            f"A strength of {least:g} is too small to choose the weights, because a predictor is "
            "constant or is almost a combination of the others. Use at least 1e-10."
        )
    # numpy solves a stack of matrices in one call. The size of each stack limits the memory.
    stacked, size = strengths.reshape(-1, 1, 1), max(MOST_STACKED // C.size, 1)
    stacks = [stacked[first : first + size] for first in range(0, len(stacked), size)]
    return np.concatenate([ridge_weights(C, c, stack) for stack in stacks]).T


def lasso_path(C: Array, c: Array, strengths: Array) -> Array:
    """Each search starts from the weights of the next larger λ, which are usually close."""
    weights, path = np.zeros(len(c)), np.empty((len(c), len(strengths)))
    for i in np.argsort(-strengths):
        path[:, i] = weights = lasso_weights(C, c, float(strengths[i]), weights)
    return path


def penalised(path: Path, strengths: Array) -> FindWeights:
    """What fit_standardised needs to fit one model for each λ."""
    return lambda Z, y: path(*covariances(Z, y), strengths)
