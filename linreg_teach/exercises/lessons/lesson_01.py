"""Data: the height of a line, and an estimate of its slope from a plot."""

import numpy as np

from ...basics.checks import Array
from ...basics.samples import Samples
from ...maths import model
from ...maths.bowl import Bowl
from ...maths.synthetic import make_samples
from ..exercise import Exercise, Mistake, Question


def predict(x: Array, slope: float, intercept: float) -> Array:
    return slope * x + intercept


def mystery_samples() -> Samples:
    """What the lesson plots. In a cell, these arguments would give the answer away."""
    return make_samples(slope=-1.5, intercept=20, x_range=(2, 10), noise_y=0.8, seed=3)


def _bowl() -> Bowl:
    return mystery_samples().bowl


EXERCISES = [
    Exercise(
        "predict",
        reference=model.predict,
        cases=[
            {"x": np.array([1.0, 2.0, 4.0]), "slope": 3.0, "intercept": 0.5},
            {"x": np.array([-0.5, 0.7, 1.9, 3.2]), "slope": -0.6, "intercept": 2.3},
        ],
        returns="one height for each x",
        mistakes=[
            Mistake(
                "The slope and the intercept are swapped. Which one multiplies x?",
                lambda x, slope, intercept: model.predict(x, intercept, slope),
            ),
            Mistake(
                "Your line always passes through the origin: the intercept is missing.",
                lambda x, slope, intercept: model.predict(x, slope, 0),
            ),
            Mistake(
                "The slope multiplies your intercept too. Look at the brackets.",
                lambda x, slope, intercept: model.predict(x + intercept, slope, 0),
            ),
            Mistake(
                "Your line is too low by twice the intercept: one of your signs is wrong.",
                lambda x, slope, intercept: model.predict(x, slope, -intercept),
            ),
        ],
        hints=[
            "At x = 0 the height is the intercept. Each time x grows by 1, add the slope.",
            "x is a numpy array, so 2 * x doubles every value at once. No loop is needed.",
        ],
        solution=predict,
    ),
    Question(
        "slope_by_eye",
        reference=lambda: _bowl().best_slope,
        within=0.25,
        mistakes=[
            Mistake(
                "The size is right, but look at the direction: does y rise or fall as x grows?",
                lambda: -_bowl().best_slope,
            ),
            Mistake(
                "You divided the change in x by the change in y. Swap the two.",
                lambda: 1 / _bowl().best_slope,
            ),
            Mistake(
                "That is the whole change in y. Divide it by the change in x.",
                lambda: _bowl().best_slope * float(np.ptp(mystery_samples().x)),
            ),
            Mistake(
                "That is the intercept, the height at x = 0. The slope says how fast y changes.",
                lambda: _bowl().best.intercept,
            ),
        ],
        hints=[
            "Imagine a line through the middle of the points. Read x and y near both its ends.",
            "Divide the change in y by the change in x. Read the axes: x does not start at 0.",
        ],
        example="A line from (1, 2) to (5, 10) has the slope (10 − 2) / (5 − 1) = 2.",
        working="The points run from about (2, 17) to about (10, 5), so the slope is near "
        "(5 − 17) / (10 − 2) = −1.5. The best line's slope is a little closer to 0.",
    ),
]
