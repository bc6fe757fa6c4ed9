"""Your own data: the error of a line on a test set."""

import numpy as np

from ...basics.checks import Array
from ...maths import held_out, model
from ...maths.bowl import Bowl
from ..exercise import Exercise, Mistake
from ..slips import Version

_right = held_out.held_out_error


def held_out_error(x_train: Array, y_train: Array, x_test: Array, y_test: Array) -> float:
    slope, intercept = np.polyfit(x_train, y_train, 1)
    residuals = slope * x_test + intercept - y_test
    return float(np.sqrt(np.mean(residuals**2)))


def _of_residuals(total: Version) -> Version:
    return lambda x, y, x_test, y_test: total(model.residuals(x_test, y_test, *Bowl.of(x, y).best))


WAYS_TO_FIT = ("lm", "normal_equations", "pseudoinverse", "gradient_descent", "genetic_algorithm")

EXERCISES = [
    Exercise(
        "held_out_error",
        reference=_right,
        cases=[
            {
                "x_train": np.array([1.0, 2.0, 3.0]),
                "y_train": np.array([3.0, 8.0, 7.0]),
                "x_test": np.array([0.0, 4.0, 5.0]),
                "y_test": np.array([1.0, 15.0, 11.0]),
            },
            {
                "x_train": np.array([-0.5, 0.7, 1.9, 3.2, 4.1]),
                "y_train": np.array([3.1, 0.4, -1.2, 0.9, -4.6]),
                "x_test": np.array([0.2, 2.4, 3.0, 5.5]),
                "y_test": np.array([4.0, -2.2, 1.3, -3.1]),
            },
        ],
        returns="one number, the root mean squared error on the test set",
        mistakes=[
            Mistake(
                "That is the error on the training set. Measure the error on the test set.",
                lambda x, y, x_test, y_test: _right(x, y, x, y),
            ),
            Mistake(
                "You fitted the line to the test set. Fit it to the training set only.",
                lambda x, y, x_test, y_test: _right(x_test, y_test, x_test, y_test),
            ),
            Mistake(
                "You fitted the line to both sets. The test set must have no effect on the line.",
                lambda x, y, x_test, y_test: _right(
                    np.append(x, x_test), np.append(y, y_test), x_test, y_test
                ),
            ),
            Mistake(
                "The sets are swapped: you fitted the test set, and tested on the training set.",
                lambda x, y, x_test, y_test: _right(x_test, y_test, x, y),
            ),
            Mistake(
                "The slope and the intercept are swapped. np.polyfit gives the slope first.",
                lambda x, y, x_test, y_test: held_out.rms_error(
                    x_test, y_test, *Bowl.of(x, y).best[::-1]
                ),
            ),
            Mistake(
                "That is the MSE, which is in squared units. The RMSE is in the units of y.",
                _of_residuals(lambda r: np.mean(r**2)),
            ),
            Mistake(
                "That is the cost J. The RMSE has no ½, and is in the units of y.",
                _of_residuals(lambda r: np.mean(r**2) / 2),
            ),
            Mistake(
                "That is √J. The ½ belongs to the cost, and not to the RMSE.",
                _of_residuals(lambda r: np.sqrt(np.mean(r**2) / 2)),
            ),
            Mistake(
                "Your error grows with the size of the test set. You need a mean, and not a sum.",
                _of_residuals(lambda r: np.sqrt(np.sum(r**2))),
            ),
            Mistake(
                "That is the mean absolute error. Take the square root of the mean square.",
                _of_residuals(lambda r: np.mean(abs(r))),
            ),
            Mistake(
                "That is the standard deviation of the residuals, which is small even for a line "
                "that is always too low. Do not subtract their mean.",
                _of_residuals(np.std),
            ),
        ],
        hints=[
            "Fit the training set first. np.polyfit(x, y, 1) returns the slope and the intercept.",
            "Then calculate the residuals of that line on the test set.",
            "Square the residuals, take their mean, and then take the square root.",
        ],
        solution=held_out_error,
        may_use=["predict", "residuals", "cost", *WAYS_TO_FIT],
    ),
]
