"""Residuals: one residual by hand, and the cost."""

import numpy as np

from ...basics.checks import Array
from ...maths import model
from ..exercise import LINE_CASES, Exercise, Mistake, Question
from ..slips import added_y, all_pairs, first_only, last_only, of_residuals, scaled, swapped


def cost(x: Array, y: Array, slope: float, intercept: float) -> float:
    residuals = slope * x + intercept - y
    return float(np.sum(residuals**2) / (2 * len(x)))


SAME_MINIMUM = "The best line would be the same, but this factor is part of the definition of J."
NO_SQUARE = "The residuals are not squared, so positive and negative residuals cancel."
ABSOLUTE = "You used absolute values. That is a different loss: J uses the square of each residual."
SUM_SQUARED = "You squared the sum. Square each residual first, so that residuals cannot cancel."

# One of the cars, and the line that the lesson draws through them.
SPEED, DISTANCE = 20, 64
PREDICTION = model.height_at(SPEED, slope=3, intercept=0)

EXERCISES = [
    Question(
        "car_residual",
        reference=lambda: PREDICTION - DISTANCE,
        within=0.1,
        mistakes=[
            Mistake(
                "The size is right, but not the sign. In this course a residual is the prediction "
                "minus the measured y.",
                lambda: DISTANCE - PREDICTION,
            ),
            Mistake(
                "That is the prediction. Now compare it with the measured distance.",
                lambda: PREDICTION,
            ),
            Mistake(
                "That is the squared loss. The residual is the difference before it is squared.",
                lambda: (PREDICTION - DISTANCE) ** 2,
            ),
        ],
        hints=[
            "First find the prediction: put the car's speed into the equation of the line.",
            "Subtract the measured distance from the prediction, and keep the sign.",
        ],
        example="At x = 5 the line h(x) = 2x + 1 predicts 11. If y is 8, the residual is 3.",
        working="The prediction is 3 × 20 = 60 ft, and the car needed 64 ft. So the residual "
        "is 60 − 64 = −4 ft: the line passes below this data point.",
    ),
    Exercise(
        "cost",
        reference=model.cost,
        cases=LINE_CASES,
        returns="one number, the cost J",
        mistakes=[
            Mistake(
                "That is exactly twice the cost: the ½ is missing. " + SAME_MINIMUM,
                scaled(model.cost, lambda n: 2),
            ),
            Mistake(
                "That is exactly n times the cost: the 1/n is missing. " + SAME_MINIMUM,
                scaled(model.cost, lambda n: n),
            ),
            Mistake(
                "That is the plain sum of squares: the ½ and the 1/n are both missing. "
                "The best line would be the same, but they are part of the definition of J.",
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
                "Your cost is negative, but a sum of squares is never negative. Check your signs.",
                scaled(model.cost, lambda n: -1),
            ),
            added_y(model.cost),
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
            "Start with the residuals: the prediction at each x, minus y.",
            "Square each residual, and only then add them up. np.sum adds up an array.",
            "Divide the total by 2n, where n is len(x). Put 2 * n in brackets.",
        ],
        solution=cost,
        may_use=["predict", "residuals"],
    ),
]
