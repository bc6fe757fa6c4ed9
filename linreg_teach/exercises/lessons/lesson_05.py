"""Gradient descent: the gradient, one step against it, and the whole loop."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...basics.checks import Array
from ...maths import descent, model
from ...maths.model import Pair
from ...methods.own_gradient import RETURNS
from ..exercise import LINE_CASES, SAMPLE_CASES, Exercise, Mistake
from ..slips import Version, added_y, all_pairs, first_only, last_only, scaled, swapped


def gradient(x: Array, y: Array, slope: float, intercept: float) -> Pair:
    residuals = slope * x + intercept - y
    return float(np.mean(residuals * x)), float(np.mean(residuals))


def descent_step(x: Array, y: Array, slope: float, intercept: float, alpha: float) -> Pair:
    residuals = slope * x + intercept - y
    by_slope, by_intercept = np.mean(residuals * x), np.mean(residuals)
    return slope - alpha * by_slope, intercept - alpha * by_intercept


def descent_path(
    x: Array,
    y: Array,
    slope: float,
    intercept: float,
    alpha: float,
    tolerance: float,
    max_steps: int,
) -> list[Pair]:
    path = [(slope, intercept)]
    for _ in range(max_steps):
        residuals = slope * x + intercept - y
        by_slope, by_intercept = np.mean(residuals * x), np.mean(residuals)
        if np.hypot(by_slope, by_intercept) < tolerance:
            break
        slope, intercept = slope - alpha * by_slope, intercept - alpha * by_intercept
        path.append((slope, intercept))
    return path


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
NO_X = "The factor x is missing from the slope's derivative. Multiply each residual by its x."
X_OUTSIDE = (
    "Your x is outside the sum, or every x multiplies every residual. Multiply each residual by "
    "its own x, and only then add up."
)
ONE_SIGN = "One derivative is right, and the other has the wrong sign."
FLIPPED = (
    "The sign is wrong, so descent would go uphill. A residual is the prediction "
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
        "The gradient is exactly n times too large: the 1/n is missing. " + SAME_MINIMUM,
        scaled(model.gradient, lambda n: n),
    ),
    Mistake(
        "That is the gradient of the sum of squares: the ½ and the 1/n are both missing. "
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
    Mistake(f"{FLIPPED} There is also an extra factor 2.", scaled(model.gradient, lambda n: -2)),
    Mistake(f"{FLIPPED} The 1/n is also missing.", scaled(model.gradient, lambda n: -n)),
    Mistake(ONE_SIGN, _rearranged(lambda first, second: (-first, second))),
    Mistake(ONE_SIGN, _rearranged(lambda first, second: (first, -second))),
    added_y(model.gradient),
    Mistake(
        "The two derivatives are swapped. The derivative for the slope, with x, comes first.",
        _rearranged(lambda first, second: (second, first)),
    ),
    Mistake(
        "The intercept's derivative should have no x. In h(x), the intercept multiplies 1.",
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
        "The residuals are still squared. The derivative of a square has no square.",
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


def _path(
    *arguments: Any,
    step: Version = _right_step,
    size: Callable[[float, float], float] = np.hypot,
    extra_steps: int = 0,
) -> list[Pair]:
    """The loop, with another step, another measure of the gradient or another limit."""
    x, y, slope, intercept, alpha, tolerance, max_steps = arguments
    path = [(slope, intercept)]
    while len(path) <= max_steps + extra_steps:
        if size(*model.gradient(x, y, *path[-1])) < tolerance:
            break
        path.append(step(x, y, *path[-1], alpha))
    return path


def _tests_after_the_step(*arguments: Any) -> list[Pair]:
    return _path(*arguments, size=lambda *_: np.inf)[: len(_path(*arguments)) + 1]


def _one_gradient(x: Array, y: Array, slope: float, intercept: float, *rest: Any) -> Any:
    alpha, _, max_steps = rest
    move = alpha * np.array(model.gradient(x, y, slope, intercept))
    return np.array([slope, intercept]) - np.outer(range(max_steps + 1), move)


TOGETHER = "Calculate both derivatives before you change either weight."
MOVE_ALONE = "That is only the change in the weights. Return the new slope and intercept."
LENGTH = "Test the length of the gradient, which is `np.hypot(by_slope, by_intercept)`."
ONE_DERIVATIVE = f"Your loop stops when one derivative is small. {LENGTH}"
OTHER_SIZE = f"Your loop uses both derivatives, but it stops at another step. {LENGTH}"
PATH_RETURNS = "a list of (slope, intercept) pairs, which begins with the start"
_FROM_BELOW = SAMPLE_CASES[1] | {"slope": -3.0, "intercept": -1.0, "alpha": 0.1}
# The first run ends at max_steps. The others end at their tolerance, where each other measure
# of the gradient stops at another step than its length does.
PATH_CASES = [
    LINE_CASES[0] | {"alpha": 0.1, "tolerance": 0.001, "max_steps": 2},
    _FROM_BELOW | {"tolerance": 0.9, "max_steps": 30},
    _FROM_BELOW | {"tolerance": 2.6, "max_steps": 30},
    _FROM_BELOW | {"tolerance": 1.6, "max_steps": 30},
]

EXERCISES = [
    Exercise(
        "gradient",
        reference=model.gradient,
        cases=LINE_CASES,
        returns=RETURNS,
        mistakes=WRONG_GRADIENTS,
        hints=[
            "Start with the residuals, just as for the cost: the prediction at each x, minus y.",
            "The intercept's derivative is their mean. Nothing is squared, and there is no ½.",
            "For the slope, multiply each residual by its own x before you take the mean.",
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
    Exercise(
        "descent_path",
        reference=_path,
        cases=PATH_CASES,
        returns=PATH_RETURNS,
        any_length=True,
        mistakes=[
            Mistake(
                "The steps are right, but the start is missing. Add it before the loop.",
                lambda *arguments: _path(*arguments)[1:],
            ),
            Mistake(
                "The last line is missing from your path. Append each line after you calculate it.",
                lambda *arguments: _path(*arguments)[:-1],
            ),
            Mistake(
                "At the step limit, your path is one line too short. A run of max_steps steps "
                "has max_steps + 1 lines, with the start.",
                partial(_path, extra_steps=-1),
            ),
            Mistake("Your loop takes one step more than max_steps.", partial(_path, extra_steps=1)),
            Mistake(
                "Your loop does not stop at max_steps, so a run that never converges would never "
                "end.",
                partial(_path, extra_steps=10_000),
            ),
            Mistake(
                "That is only the last line. Append every line to a list, and return the list.",
                lambda *arguments: _path(*arguments)[-1:],
            ),
            Mistake(
                "Your path ends after one step. Is your `return` inside the loop?",
                lambda *arguments: _path(*arguments)[:2],
            ),
            Mistake(
                "Every entry of your path is the last line. Append a new pair at each step, and "
                "not one list or array that you keep changing.",
                lambda *arguments: _path(*arguments)[-1:] * len(_path(*arguments)),
            ),
            Mistake(
                "Your loop always takes max_steps steps. Stop when the length of the gradient is "
                "below the tolerance.",
                partial(_path, size=lambda *_: np.inf),
            ),
            Mistake(
                "Your loop takes one more step after the gradient is small enough. Test the "
                "gradient before you step.",
                _tests_after_the_step,
            ),
            Mistake(
                "Your loop stops when the derivatives are negative, even if they are large. "
                "Compare the length of the gradient with the tolerance.",
                partial(_path, size=max),
            ),
            Mistake(ONE_DERIVATIVE, partial(_path, size=lambda first, _: abs(first))),
            Mistake(ONE_DERIVATIVE, partial(_path, size=lambda _, second: abs(second))),
            Mistake(OTHER_SIZE, partial(_path, size=lambda a, b: max(abs(a), abs(b)))),
            Mistake(OTHER_SIZE, partial(_path, size=lambda a, b: abs(a) + abs(b))),
            Mistake(OTHER_SIZE, partial(_path, size=lambda a, b: a * a + b * b)),
            Mistake(
                "Every step uses the gradient at the start. Calculate it again inside the loop.",
                _one_gradient,
            ),
            Mistake(
                f"The intercept's step uses the already updated slope. {TOGETHER}",
                partial(_path, step=_slope_first),
            ),
            Mistake(FLIPPED, partial(_path, step=partial(_step, scaled(gradient, lambda n: -1)))),
        ],
        hints=[
            "Begin with `path = [(slope, intercept)]`, and then loop at most max_steps times.",
            "In the loop, calculate the gradient first. Leave the loop with `break` if "
            "`np.hypot(by_slope, by_intercept)` is below the tolerance.",
            "Otherwise update both weights, and append the new pair. Return after the loop.",
        ],
        solution=descent_path,
        may_use=["predict", "residuals", "gradient", "descent_step"],
    ),
]
