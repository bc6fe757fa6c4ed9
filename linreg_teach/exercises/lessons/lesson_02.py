"""Residuals: the cost."""

import numpy as np

from ...basics.checks import Array
from ...maths import model
from ..exercise import LINE_CASES, Exercise, Mistake
from ..slips import all_pairs, first_only, last_only, of_residuals, scaled, swapped


def cost(x: Array, y: Array, slope: float, intercept: float) -> float:
    residuals = slope * x + intercept - y
    return float(np.sum(residuals**2) / (2 * len(x)))


SAME_MINIMUM = "The minimum is unchanged, so the same line wins, but J is defined with it."
NO_SQUARE = "The residuals are not squared, so misses above and below the line cancel."
ABSOLUTE = "You used absolute values. That is a fair cost, but another one: J squares each miss."
SUM_SQUARED = "You squared the sum. Square each residual first, so that misses cannot cancel."

EXERCISES = [
    Exercise(
        "cost",
        reference=model.cost,
        cases=LINE_CASES,
        returns="one number, the cost J",
        mistakes=[
            Mistake(
                "That is exactly twice the cost: look for the ½. " + SAME_MINIMUM,
                scaled(model.cost, lambda n: 2),
            ),
            Mistake(
                "That is exactly n times the cost: look for the 1/n. " + SAME_MINIMUM,
                scaled(model.cost, lambda n: n),
            ),
            Mistake(
                "That is the plain sum of squares: the ½ and the 1/n are both missing. "
                "The minimum is unchanged, but J is defined with them.",
                scaled(model.cost, lambda n: 2 * n),
            ),
            Mistake(
                "You multiplied by n. Python reads `/ 2 * n` from left to right: add brackets.",
                scaled(model.cost, lambda n: n * n),
            ),
            Mistake(SUM_SQUARED, of_residuals(lambda r: r.sum() ** 2 / (2 * len(r)))),
            Mistake(SUM_SQUARED, of_residuals(lambda r: r.mean() ** 2 / 2)),
            Mistake(SUM_SQUARED, of_residuals(lambda r: (r.mean() / 2) ** 2)),
            Mistake(ABSOLUTE, of_residuals(lambda r: abs(r).mean() / 2)),
            Mistake(ABSOLUTE, of_residuals(lambda r: abs(r).mean())),
            Mistake(NO_SQUARE, of_residuals(lambda r: r.mean() / 2)),
            Mistake(NO_SQUARE, of_residuals(lambda r: -r.mean() / 2)),
            Mistake(NO_SQUARE, of_residuals(lambda r: r.mean())),
            Mistake(
                "Your cost is negative, which no sum of squares can be: a sign is flipped.",
                scaled(model.cost, lambda n: -1),
            ),
            Mistake(
                "You added y to the prediction, so a sign is flipped. A residual is a difference.",
                lambda x, y, slope, intercept: model.cost(x, -y, slope, intercept),
            ),
            Mistake(
                "The intercept is missing from your prediction.",
                lambda x, y, slope, intercept: model.cost(x, y, slope, 0),
            ),
            swapped(model.cost),
            *first_only(model.cost),
            *last_only(model.cost),
            *all_pairs(model.cost),
        ],
        hints=[
            "Start with the residuals: the line's height at each x, minus y.",
            "Square each residual, and only then add them up. np.sum adds up an array.",
            "Divide the total by 2n, where n is len(x). Mind the brackets.",
        ],
        solution=cost,
        may_use=["predict", "residuals"],
    ),
]
