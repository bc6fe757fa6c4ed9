"""Faster descent: converting a standardised line back, and one step with momentum."""

from ...maths import descent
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


def _stepped(weight: float, velocity: float, derivative: float, alpha: float, beta: float) -> Pair:
    # From rest, the first gradient becomes the velocity.
    gradients = iter([(velocity, 0.0), (derivative, 0.0)])
    rolling = descent.with_momentum(lambda *_: next(gradients), beta)
    rolling(weight, 0)
    direction = rolling(weight, 0)
    return descent.descent_step(lambda *_: direction, weight, 0, alpha)[0], direction[0]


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
                "The standardising is not undone: that line still counts in standard deviations, "
                "so it would miss the real samples.",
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
                "The scaling is undone, but not the centring. Both means have to come back.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, 0, sx, 0, sy),
            ),
            Mistake(
                "Your intercept is the line's height at the mean of x. It must be that at x = 0.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, 0, sx, my, sy),
            ),
            Mistake(
                "A sign is flipped in the intercept. From the mean of x, go back to x = 0.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, -mx, sx, my, sy),
            ),
            Mistake(
                "The mean of y has not been put back.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1, mx, sx, 0, sy),
            ),
            Mistake(
                "You left out the standardised intercept. It is 0 for the best line only.",
                lambda slope, intercept, *units: _undone(slope, 0, *units),
            ),
            Mistake(
                "The standardised intercept counts standard deviations of y, so it needs scaling.",
                lambda w0, w1, mx, sx, my, sy: _undone(w0, w1 / sy, mx, sx, my, sy),
            ),
            Mistake(
                "The slope's factor is upside down. A slope is in units of y for each unit of x.",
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
            "The line says (y − mean_y) / sd_y = slope · (x − mean_x) / sd_x + intercept.",
            "Solve that for y. Whatever multiplies x is the slope in the data's units.",
            "Everything else is the intercept: it is the value of y when x is 0.",
        ],
        solution=undo_standardising,
    ),
    Exercise(
        "momentum_step",
        reference=_stepped,
        cases=[
            dict(zip(_STEP_NAMES, values, strict=True))
            for values in [(3.0, 5.0, 2.0, 0.1, 0.8), (-1.3, 0.7, -2.9, 0.35, 0.55)]
        ],
        returns="two numbers, the next (weight, velocity)",
        mistakes=[
            Mistake(
                "The weight moved by the old velocity. Update the velocity first.",
                lambda w, v, g, a, b: (_stepped(w, 0, v, a, b)[0], _stepped(w, v, g, a, b)[1]),
            ),
            Mistake(
                "The velocity is right, but the weight took a plain step. Move it by the velocity.",
                lambda w, v, g, a, b: (_stepped(w, 0, g, a, b)[0], _stepped(w, v, g, a, b)[1]),
            ),
            Mistake(
                "The old velocity never fades, so the ball could never stop: beta is missing.",
                lambda w, v, g, a, b: _stepped(w, v, g, a, 1),
            ),
            Mistake(
                "The old velocity is forgotten, so this is plain descent.",
                lambda w, v, g, a, b: _stepped(w, 0, g, a, b),
            ),
            Mistake(
                "Beta shrinks your new derivative too. Only the old velocity should fade.",
                lambda w, v, g, a, b: _stepped(w, v, b * g, a, b),
            ),
            Mistake(
                "Some books do multiply the derivative by 1 − β. This lesson's rule adds it whole.",
                lambda w, v, g, a, b: _stepped(w, v, (1 - b) * g, a, b),
            ),
            Mistake(
                "Some books do put α inside the velocity. This lesson's rule keeps it outside.",
                lambda w, v, g, a, b: _stepped(w, v, a * g, 1, b),
            ),
            Mistake(
                "Some books do put −α inside the velocity. This lesson's rule keeps it outside.",
                lambda w, v, g, a, b: _stepped(w, v, -a * g, -1, b),
            ),
            Mistake(
                "The sign is flipped. The velocity adds up gradients, which point uphill.",
                lambda w, v, g, a, b: _stepped(w, v, g, -a, b),
            ),
            Mistake(
                "The two numbers are right, but swapped. Return the weight first.",
                lambda *arguments: _stepped(*arguments)[::-1],
            ),
        ],
        hints=[
            "Update the velocity first: shrink the old one by beta, then add the derivative.",
            "Then take an ordinary step, with the new velocity in place of the derivative.",
        ],
        solution=momentum_step,
    ),
]
