"""The median, the Huber cost and its case weights."""

from collections.abc import Callable

import numpy as np

from ...basics.checks import Array
from ...maths.losses import huber_loss
from ...maths.model import residuals
from ..exercise import LINE_CASES, Exercise, Mistake, Question

MINUTES = np.array([14.0, 9, 95, 12, 21, 10, 17])
# Each case has a residual within δ, and one of each sign beyond it. δ is not 1, which would hide
# a missing factor.
RESIDUAL_CASES = (
    {"r": np.array([1.0, -4.0, 8.0]), "delta": 2.0},
    {"r": np.array([-0.2, 0.0, 1.7, -3.1, 0.45]), "delta": 0.6},
)
COST_CASES = (LINE_CASES[0] | {"delta": 1.5}, LINE_CASES[1] | {"delta": 0.6})


def huber_cost(x: Array, y: Array, slope: float, intercept: float, delta: float = 0.5) -> float:
    size = np.abs(slope * x + intercept - y)
    losses = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
    return float(np.mean(losses))


def huber_weights(r: Array, delta: float) -> Array:
    return delta / np.maximum(np.abs(r), delta)


def _cost_slip(message: str, losses: Callable[[Array, float], Array]) -> Mistake:
    return Mistake(message, _mean_of(losses))


def _mean_of(losses: Callable[[Array, float], Array]) -> Callable[..., float]:
    return lambda x, y, slope, intercept, delta: float(
        np.mean(losses(residuals(x, y, slope, intercept), delta))
    )


def _beyond(r: Array, delta: float, values: Array) -> Array:
    """The right loss within δ, and these values beyond it."""
    return np.where(abs(r) <= delta, r**2 / 2, values)


EXERCISES = [
    Question(
        "typical_journey",
        reference=lambda: float(np.median(MINUTES)),
        within=0.01,
        mistakes=[
            Mistake(
                "That is the mean, which minimises the squared loss. The longest journey has "
                "pulled it above all the others.",
                lambda: float(MINUTES.mean()),
            ),
            Mistake(
                "That value is in the middle of the list as it is written. Sort the times first.",
                lambda: float(MINUTES[3]),
            ),
            Mistake(
                "You left out the longest journey. The absolute loss still counts it, with the "
                "same pull as any other.",
                lambda: float(np.median(MINUTES[MINUTES < 95])),
            ),
        ],
        hints=[
            "With the absolute loss, every value pulls on the prediction equally hard.",
            "The pulls balance when as many values lie above the prediction as below it.",
        ],
        example="For the times 8, 30 and 5, the answer would be 8: one time is above it and one "
        "is below.",
        working="The absolute loss is minimised by the median. In order, the times are 9, 10, 12, "
        "14, 17, 21 and 95, and the middle one is 14.",
    ),
    Exercise(
        "huber_cost",
        reference=_mean_of(huber_loss),
        cases=COST_CASES,
        returns="one number, the mean Huber loss",
        mistakes=[
            _cost_slip(
                "You compare the residual itself with δ, so every negative residual counts as "
                "small. Compare its size.",
                lambda r, delta: np.where(r <= delta, r**2 / 2, huber_loss(r, delta)),
            ),
            _cost_slip(
                "Your two parts do not meet: the loss jumps where the residual reaches δ. Check "
                "what is subtracted in the straight part.",
                lambda r, delta: _beyond(r, delta, delta * abs(r)),
            ),
            _cost_slip(
                "Your straight part has a steepness of 1. It must continue with the steepness "
                "that the curved part has at δ.",
                lambda r, delta: _beyond(r, delta, abs(r) - delta / 2),
            ),
            _cost_slip(
                "Beyond δ you use the plain absolute loss, so the two parts do not meet.",
                lambda r, delta: _beyond(r, delta, abs(r)),
            ),
            _cost_slip(
                "Your straight part is negative for a negative residual. Use the residual's size.",
                lambda r, delta: _beyond(r, delta, delta * (r - delta / 2)),
            ),
            _cost_slip(
                "That is the sum of the losses. The cost is their mean.",
                lambda r, delta: len(r) * huber_loss(r, delta),
            ),
            _cost_slip(
                "That is half of the cost. The ½ is already inside the loss.",
                lambda r, delta: huber_loss(r, delta) / 2,
            ),
        ],
        hints=[
            "Calculate the residuals, and then their sizes with `np.abs`.",
            "`np.where(test, a, b)` takes each value from `a` where the test is true, and from "
            "`b` where it is false.",
            "The test is `size <= delta`. Copy both parts from the table, and take the mean.",
        ],
        solution=huber_cost,
        may_use=["predict", "residuals"],
    ),
    Exercise(
        "huber_weights",
        reference=huber_weights,
        cases=RESIDUAL_CASES,
        returns="an array with one case weight for each residual",
        mistakes=[
            Mistake(
                "A large negative residual keeps its full case weight. Use the residual's size.",
                lambda r, delta: delta / np.maximum(r, delta),
            ),
            Mistake(
                "A negative residual gets a negative case weight. Divide by the residual's size.",
                lambda r, delta: huber_weights(r, delta) * np.where(r < -delta, -1, 1),
            ),
            Mistake(
                "You remove the points beyond δ. The Huber loss keeps them, with a limited pull.",
                lambda r, delta: 1.0 * (abs(r) <= delta),
            ),
            Mistake(
                "Your points beyond δ pull with a strength of 1. They must pull as hard as a "
                "point whose residual is exactly δ.",
                lambda r, delta: huber_weights(r, delta) / np.where(abs(r) > delta, delta, 1),
            ),
            Mistake(
                "Your case weights grow with the residual, so outliers count even more. Is the "
                "fraction inverted?",
                lambda r, delta: 1 / huber_weights(r, delta),
            ),
        ],
        hints=[
            "For a residual up to δ, the pull is already right, so the case weight is 1.",
            "For a residual larger than δ, solve c × |r| = δ for c.",
            "`np.maximum(np.abs(r), delta)` covers both cases, and is never 0.",
        ],
        solution=huber_weights,
    ),
]
