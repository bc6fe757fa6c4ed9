"""Gradient descent: the gradient, and one step against it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...basics.checks import Array
from ...maths import descent, model
from ...maths.model import Pair
from ...methods.own_gradient import RETURNS
from ..exercise import LINE_CASES, Exercise, Mistake
from ..slips import Version, all_pairs, first_only, last_only, scaled, swapped


def gradient(x: Array, y: Array, slope: float, intercept: float) -> Pair:
    residuals = slope * x + intercept - y
    return float(np.mean(residuals * x)), float(np.mean(residuals))


def descent_step(x: Array, y: Array, slope: float, intercept: float, alpha: float) -> Pair:
    residuals = slope * x + intercept - y
    by_slope, by_intercept = np.mean(residuals * x), np.mean(residuals)
    return slope - alpha * by_slope, intercept - alpha * by_intercept


def _with_slope_part(part: Callable[[Array, Array], Any]) -> Version:
    """A gradient with its first part made from the residuals and x in another way."""

    def version(x: Array, y: Array, *line: float) -> Pair:
        return part(model.residuals(x, y, *line), x), model.gradient(x, y, *line)[1]

    return version


def _rearranged(parts: Callable[[float, float], Pair]) -> Version:
    return lambda *arguments: parts(*model.gradient(*arguments))


def _column_meets_row(x: Array, y: Array, slope: float, intercept: float) -> Pair:
    table = model.residuals(x[:, np.newaxis], y, slope, intercept)
    return float(np.mean(table * x)), float(np.mean(table))


SAME_MINIMUM = "The minimum is unchanged, but every step would have the wrong length."
NO_X = "The slope's derivative has lost its x. Tilting the line moves it more where x is large."
X_OUTSIDE = (
    "Your x is outside the sum, or broadcast against every residual. Multiply each residual by "
    "its own x, and only then add up."
)
ONE_SIGN = "One derivative is right, and the other has its sign flipped."
FLIPPED = (
    "The sign is flipped, so descent would climb the hill. A residual is the line's height "
    "minus y, and a step goes against the gradient."
)
BROADCAST = all_pairs(model.gradient)

WRONG_GRADIENTS = [
    Mistake(
        "The gradient is exactly twice too large: the ½ in J cancels the 2 from the square. "
        + SAME_MINIMUM,
        scaled(model.gradient, lambda n: 2),
    ),
    Mistake(
        "The gradient is exactly half its size: the 2 from the square has already cancelled the ½. "
        + SAME_MINIMUM,
        scaled(model.gradient, lambda n: 1 / 2),
    ),
    Mistake(
        "The gradient is exactly n times too large: look for the 1/n. " + SAME_MINIMUM,
        scaled(model.gradient, lambda n: n),
    ),
    Mistake(
        "That is the gradient of the plain sum of squares: the ½ and the 1/n are both missing. "
        + SAME_MINIMUM,
        scaled(model.gradient, lambda n: 2 * n),
    ),
    Mistake(
        "The gradient is exactly n times too small. A mean has already divided by n.",
        scaled(model.gradient, lambda n: 1 / n),
    ),
    Mistake(NO_X, _with_slope_part(lambda r, x: r.mean())),
    Mistake(X_OUTSIDE, _with_slope_part(lambda r, x: r.mean() * x.mean())),
    Mistake(X_OUTSIDE, _with_slope_part(lambda r, x: r.mean() * x.sum())),
    Mistake(X_OUTSIDE, _with_slope_part(lambda r, x: r.mean() * x[-1])),
    Mistake(FLIPPED, scaled(model.gradient, lambda n: -1)),
    Mistake(f"{FLIPPED} Look for a stray 2 as well.", scaled(model.gradient, lambda n: -2)),
    Mistake(f"{FLIPPED} Look for the 1/n as well.", scaled(model.gradient, lambda n: -n)),
    Mistake(ONE_SIGN, _rearranged(lambda first, second: (-first, second))),
    Mistake(ONE_SIGN, _rearranged(lambda first, second: (first, -second))),
    Mistake(
        "You added y to the prediction, so a sign is flipped. A residual is a difference.",
        lambda x, y, *line: model.gradient(x, -y, *line),
    ),
    Mistake(
        "The two derivatives are swapped. The slope's comes first, and is the one with x in it.",
        _rearranged(lambda first, second: (second, first)),
    ),
    Mistake(
        "The intercept's derivative has an x too many. In h(x), the intercept multiplies 1.",
        _rearranged(lambda first, _: (first, first)),
    ),
    Mistake(
        "The intercept's derivative is 0, so it could never move. In h(x), it multiplies 1.",
        _rearranged(lambda first, _: (first, 0)),
    ),
    Mistake(
        "The intercept is missing from your prediction. With matrices, it needs a column of ones.",
        lambda x, y, slope, intercept: model.gradient(x, y, slope, 0),
    ),
    Mistake(
        "The residuals are still squared. Differentiating takes the square away.",
        lambda x, y, *line: np.mean(model.residuals(x, y, *line) ** 2 * [x, x**0], axis=1),
    ),
    swapped(model.gradient),
    *first_only(model.gradient),
    *last_only(model.gradient),
    *BROADCAST,
    Mistake(BROADCAST[0].message, _column_meets_row),
    Mistake(BROADCAST[0].message, scaled(_column_meets_row, lambda n: n)),
]


def _step(by: Version, x: Array, y: Array, slope: float, intercept: float, alpha: float) -> Pair:
    return descent.descent_step(partial(by, x, y), slope, intercept, alpha)


_right_step = partial(_step, model.gradient)


def _slope_first(x: Array, y: Array, slope: float, intercept: float, alpha: float) -> Pair:
    slope = _right_step(x, y, slope, intercept, alpha)[0]
    return slope, _right_step(x, y, slope, intercept, alpha)[1]


def _intercept_first(x: Array, y: Array, slope: float, intercept: float, alpha: float) -> Pair:
    intercept = _right_step(x, y, slope, intercept, alpha)[1]
    return _right_step(x, y, slope, intercept, alpha)[0], intercept


def _move_alone(sign: int, x: Array, y: Array, slope: float, intercept: float, alpha: float) -> Any:
    return sign * np.subtract(_right_step(x, y, slope, intercept, alpha), (slope, intercept))


TOGETHER = "Take both derivatives at the old line, and only then move."
MOVE_ALONE = "That is only the size of the move. Return the slope and intercept after it."

EXERCISES = [
    Exercise(
        "gradient",
        reference=model.gradient,
        cases=LINE_CASES,
        returns=RETURNS,
        mistakes=WRONG_GRADIENTS,
        hints=[
            "Start with the residuals, just as for the cost: the line's height at each x, minus y.",
            "The intercept's derivative is their average. Nothing is squared, and there is no ½.",
            "For the slope's, multiply each residual by its own x before you take the average.",
        ],
        solution=gradient,
        may_use=["predict", "residuals", "cost"],
    ),
    Exercise(
        "descent_step",
        reference=_right_step,
        cases=[LINE_CASES[0] | {"alpha": 0.1}, LINE_CASES[1] | {"alpha": 0.07}],
        returns="two numbers, the next (slope, intercept)",
        mistakes=[
            Mistake(
                f"The intercept's step uses the already updated slope. {TOGETHER}", _slope_first
            ),
            Mistake(
                f"The slope's step uses the already updated intercept. {TOGETHER}", _intercept_first
            ),
            Mistake(
                "The two numbers are right, but swapped. Return the slope first.",
                lambda *arguments: _right_step(*arguments)[::-1],
            ),
            Mistake(
                "You stepped by the whole gradient: the learning rate alpha is missing.",
                lambda x, y, slope, intercept, alpha: _right_step(x, y, slope, intercept, 1),
            ),
            Mistake(
                "The line has not moved. Return the new slope and intercept, not the old ones.",
                lambda x, y, slope, intercept, alpha: (slope, intercept),
            ),
            Mistake(MOVE_ALONE, partial(_move_alone, 1)),
            Mistake(MOVE_ALONE, partial(_move_alone, -1)),
            *(Mistake(wrong.message, partial(_step, wrong.version)) for wrong in WRONG_GRADIENTS),
        ],
        hints=[
            "Get both derivatives first. You may call your own gradient function.",
            "From each weight, subtract alpha times its derivative. Return the two new values.",
        ],
        solution=descent_step,
        may_use=["predict", "residuals", "gradient"],
    ),
]
