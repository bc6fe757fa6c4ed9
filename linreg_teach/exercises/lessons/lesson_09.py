"""Faster descent: converting a standardised line back, and one step with momentum."""

from ...maths.model import Pair
from ...maths.units import Units
from ..exercise import Exercise, Mistake


def undo_standardising(
    slope: float, intercept: float, mean_x: float, sd_x: float, mean_y: float, sd_y: float
) -> Pair:
    data_slope = slope * sd_y / sd_x
    return data_slope, mean_y + intercept * sd_y - data_slope * mean_x


def momentum_step(
    weight: float, velocity: float, derivative: float, alpha: float, beta: float
) -> Pair:
    velocity = beta * velocity + derivative
    return weight - alpha * velocity, velocity


def _undone(slope: float, intercept: float, *units: float) -> Pair:
    return Units(*units).to_data(slope, intercept)


_LINE_NAMES = ("slope", "intercept", "mean_x", "sd_x", "mean_y", "sd_y")
_STEP_NAMES = ("weight", "velocity", "derivative", "alpha", "beta")

EXERCISES = [
    Exercise(
        "undo_standardising",
        reference=_undone,
        cases=[
            dict(zip(_LINE_NAMES, values, strict=True))
            for values in [(0.5, 0.25, 10.0, 2.0, 30.0, 8.0), (-0.7, 1.3, -3.1, 0.4, 5.9, 1.7)]
        ],
        returns="two numbers, the (slope, intercept) in the data's units",
        mistakes=[
            Mistake(
                "The standardising is not undone: that line is still in standardised units, "
                "so it does not fit the original data points.",
                lambda slope, intercept, *_: (slope, intercept),
            ),
            Mistake(
                "The standardising is undone for the slope, but not for the intercept.",
                lambda slope, intercept, *units: (_undone(slope, intercept, *units)[0], intercept),
            ),
            Mistake(
                "The standardising is undone for x, but not for y.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, mx, sx, 0, 1),
            ),
            Mistake(
                "The standardising is undone for y, but not for x.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, 0, 1, my, sy),
            ),
            Mistake(
                "The scaling is undone, but not the centring. The intercept needs both means.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, 0, sx, 0, sy),
            ),
            Mistake(
                "You gave the prediction at the mean of x. The intercept is the one at x = 0.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, 0, sx, my, sy),
            ),
            Mistake(
                "One sign in the intercept is wrong. Follow the line from the mean of x to x = 0.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, -mx, sx, my, sy),
            ),
            Mistake(
                "The intercept is missing the mean of y, which standardising subtracted.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, mx, sx, 0, sy),
            ),
            Mistake(
                "You left out the standardised intercept. It is 0 for the best line only.",
                lambda slope, intercept, *units: _undone(slope, 0, *units),
            ),
            Mistake(
                "The standardised intercept is in standard deviations of y. Convert it too.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1 / sy, mx, sx, my, sy),
            ),
            Mistake(
                "The slope's fraction is inverted. A slope is in units of y per unit of x.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0 * (sx / sy) ** 2, w1, mx, sx, my, sy),
            ),
            Mistake(
                "The slope is right. For the intercept, use the slope after it has been converted.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, mx * sx / sy, sx, my, sy),
            ),
            Mistake(
                "The two numbers are right, but swapped. Return the slope first.",
                lambda *arguments: _undone(*arguments)[::-1],
            ),
        ],
        hints=[
            "The standardised line is (y − mean_y) / sd_y = slope · (x − mean_x) / sd_x "
            "+ intercept.",
            "Solve that for y. The factor before x is the slope in the data's units.",
            "Everything else is the intercept: it is the value of y when x is 0.",
        ],
        solution=undo_standardising,
    ),
    Exercise(
        "momentum_step",
        reference=momentum_step,
        cases=[
            dict(zip(_STEP_NAMES, values, strict=True))
            for values in [(3.0, 5.0, 2.0, 0.1, 0.8), (-1.3, 0.7, -2.9, 0.35, 0.55)]
        ],
        returns="two numbers, the next (weight, velocity)",
        mistakes=[
            Mistake(
                "The weight moved by the old velocity. Update the velocity first.",
                lambda w, v, g, a, b: (w - a * v, b * v + g),
            ),
            Mistake(
                "The velocity is right, but the weight took a plain step. Move it by the velocity.",
                lambda w, v, g, a, b: (w - a * g, b * v + g),
            ),
            Mistake(
                "The old velocity never shrinks, because beta is missing. Descent would not stop.",
                lambda w, v, g, a, b: momentum_step(w, v, g, a, 1),
            ),
            Mistake(
                "You did not use the old velocity, so this is plain gradient descent.",
                lambda w, v, g, a, b: momentum_step(w, 0, g, a, b),
            ),
            Mistake(
                "You multiplied the derivative by beta too. Multiply only the old velocity by it.",
                lambda w, v, g, a, b: momentum_step(w, v, b * g, a, b),
            ),
            Mistake(
                "Some books multiply the derivative by 1 − β, but this lesson's rule does not.",
                lambda w, v, g, a, b: momentum_step(w, v, (1 - b) * g, a, b),
            ),
            Mistake(
                "Some books put α inside the velocity. This lesson's rule keeps it outside.",
                lambda w, v, g, a, b: momentum_step(w, v, a * g, 1, b),
            ),
            Mistake(
                "Some books put −α inside the velocity. This lesson's rule keeps it outside.",
                lambda w, v, g, a, b: momentum_step(w, v, -a * g, -1, b),
            ),
            Mistake(
                "The sign is wrong. The velocity adds up gradients, which point uphill.",
                lambda w, v, g, a, b: momentum_step(w, v, g, -a, b),
            ),
            Mistake(
                "The two numbers are right, but swapped. Return the weight first.",
                lambda *arguments: momentum_step(*arguments)[::-1],
            ),
        ],
        hints=[
            "Update the velocity first: multiply the old one by beta, then add the derivative.",
            "Then take an ordinary step, with the new velocity in place of the derivative.",
        ],
        solution=momentum_step,
    ),
]
