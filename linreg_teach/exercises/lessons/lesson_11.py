"""Your own data: the error on samples that the line has not seen."""

import numpy as np

from ...basics.checks import Array
from ...maths import held_out, model
from ...maths.bowl import Bowl
from ..exercise import Exercise, Mistake
from ..slips import Version

_right = held_out.held_out_error


def held_out_error(x_fit: Array, y_fit: Array, x_test: Array, y_test: Array) -> float:
    slope, intercept = np.polyfit(x_fit, y_fit, 1)
    misses = slope * x_test + intercept - y_test
    return float(np.sqrt(np.mean(misses**2)))


def _of_misses(total: Version) -> Version:
    return lambda x, y, x_test, y_test: total(model.residuals(x_test, y_test, *Bowl.of(x, y).best))


EXERCISES = [
    Exercise(
        "held_out_error",
        reference=_right,
        cases=[
            {
                "x_fit": np.array([1.0, 2.0, 3.0]),
                "y_fit": np.array([3.0, 8.0, 7.0]),
                "x_test": np.array([0.0, 4.0, 5.0]),
                "y_test": np.array([1.0, 15.0, 11.0]),
            },
            {
                "x_fit": np.array([-0.5, 0.7, 1.9, 3.2, 4.1]),
                "y_fit": np.array([3.1, 0.4, -1.2, 0.9, -4.6]),
                "x_test": np.array([0.2, 2.4, 3.0, 5.5]),
                "y_test": np.array([4.0, -2.2, 1.3, -3.1]),
            },
        ],
        returns="one number, the root-mean-square miss on the test samples",
        mistakes=[
            Mistake(
                "You scored the line on the samples that chose it. Which ones has it not seen?",
                lambda x, y, x_test, y_test: _right(x, y, x, y),
            ),
            Mistake(
                "You fitted the line to the test samples, so they are no longer a test.",
                lambda x, y, x_test, y_test: _right(x_test, y_test, x_test, y_test),
            ),
            Mistake(
                "The test samples have leaked into the fit. Keep them out until the line is fixed.",
                lambda x, y, x_test, y_test: _right(
                    np.append(x, x_test), np.append(y, y_test), x_test, y_test
                ),
            ),
            Mistake(
                "The two groups have changed places: you fit on the test samples.",
                lambda x, y, x_test, y_test: _right(x_test, y_test, x, y),
            ),
            Mistake(
                "The slope and the intercept are swapped. np.polyfit gives the slope first.",
                lambda x, y, x_test, y_test: held_out.rms_error(
                    x_test, y_test, *Bowl.of(x, y).best[::-1]
                ),
            ),
            Mistake(
                "That is in squared units. One more step brings it back to the units of y.",
                _of_misses(lambda r: np.mean(r**2)),
            ),
            Mistake(
                "That is the cost J. This error has no ½, and is in the units of y.",
                _of_misses(lambda r: np.mean(r**2) / 2),
            ),
            Mistake(
                "That is √J. The ½ belongs to the cost, and not to a typical miss.",
                _of_misses(lambda r: np.sqrt(np.mean(r**2) / 2)),
            ),
            Mistake(
                "Your error grows with the number of test samples: look for the 1/n.",
                _of_misses(lambda r: np.sqrt(np.sum(r**2))),
            ),
            Mistake(
                "That is the mean absolute miss. Square first, then average, then take the root.",
                _of_misses(lambda r: np.mean(abs(r))),
            ),
            Mistake(
                "That is the spread of the misses about their own mean, which forgives a line "
                "that is always too low. Measure them from 0.",
                _of_misses(np.std),
            ),
        ],
        hints=[
            "Fit first, with x_fit and y_fit alone: slope, intercept = np.polyfit(x, y, 1).",
            "Then find that line's residuals at x_test, against y_test.",
            "Read the name backwards: square, mean, root.",
        ],
        solution=held_out_error,
        may_use=["predict", "residuals", "cost", "lm", "normal_equations"],
    ),
]
