"""Overfitting: folds, cross-validation, and standardising without leakage."""

import math
from collections.abc import Callable

import numpy as np

from ...basics.checks import Array
from ...maths.cross_validation import Fold, Rows, fold_errors
from ...maths.polynomials import fit_polynomial
from ...maths.standardised_fit import standardise
from ..exercise import Exercise, Mistake
from ..slips import Version


def fold_range(n: int, k: int, i: int) -> tuple[int, int]:
    return i * n // k, (i + 1) * n // k


def cross_validation_mse(x: Array, y: Array, degree: int, k: int) -> float:
    n, errors = len(x), []
    for i in range(k):
        held = np.arange(i * n // k, (i + 1) * n // k)
        weights = np.polyfit(np.delete(x, held), np.delete(y, held), degree)
        errors.append(np.mean((np.polyval(weights, x[held]) - y[held]) ** 2))
    return float(np.mean(errors))


def standardise_test(x_train: Array, x_test: Array) -> Array:
    mean, sd = np.mean(x_train), np.std(x_train)
    return np.asarray((x_test - mean) / sd)


def _cross_validation(
    total: Callable[[Array], float] = np.mean,
    roles: Callable[[Rows, Rows], Fold] = lambda others, fold: (others, fold),
    bounds: Callable[[int, int, int], tuple[int, int]] = fold_range,
) -> Version:
    """The right method, or the same with one of its parts replaced."""

    def version(x: Array, y: Array, degree: int, k: int) -> float:
        rows = np.arange(len(x))
        held = [rows[slice(*bounds(len(x), k, i))] for i in range(k)]
        folds = [roles(np.delete(rows, fold), fold) for fold in held]
        return total(fold_errors(lambda x, y: fit_polynomial(x, y, degree), x, y, folds))

    return version


def _equal_folds(n: int, k: int, i: int) -> tuple[int, int]:
    return i * (n // k), (i + 1) * (n // k)


def _standardised_like(reference: Array, x: Array) -> Array:
    _, mean, sd = standardise(reference)
    return (x - mean) / sd


EXERCISES = [
    Exercise(
        "fold_range",
        reference=fold_range,
        cases=[
            {"n": n, "k": k, "i": i} for n, k, i in [(11, 3, 2), (11, 3, 0), (23, 5, 3), (7, 4, 1)]
        ],
        returns="two whole numbers, (start, stop)",
        indexes=True,
        mistakes=[
            Mistake(
                "Your folds skip rows. They all have `n // k` rows, so the last rows are in no "
                "fold when k does not divide n. Multiply before you round down.",
                _equal_folds,
            ),
            Mistake(
                "Your folds skip rows. The start is right, but some folds need one row more than "
                "`n // k`. A fold must stop where the next fold starts.",
                lambda n, k, i: (i * n // k, i * n // k + n // k),
            ),
            Mistake(
                "Your folds skip rows. A slice already leaves out the row `stop`, so do not "
                "subtract 1.",
                lambda n, k, i: (i * n // k, (i + 1) * n // k - 1),
            ),
            Mistake(
                "Your folds overlap: the last row of each fold is also the first row of the next.",
                lambda n, k, i: (i * n // k, (i + 1) * n // k + 1),
            ),
            Mistake(
                "Your folds can overlap, because you round the stop up and the next start down.",
                lambda n, k, i: (i * n // k, math.ceil((i + 1) * n / k)),
            ),
            Mistake(
                "A row number must be a whole number. In Python, `//` divides and rounds down.",
                lambda n, k, i: (i * n / k, (i + 1) * n / k),
            ),
            Mistake(
                "You count the folds from 1. Here the first fold has i = 0.",
                lambda n, k, i: fold_range(n, k, i - 1),
            ),
        ],
        hints=[
            "In Python, `a // b` is a divided by b and rounded down.",
            "The stop of fold i is the start of fold i + 1.",
        ],
        solution=fold_range,
    ),
    Exercise(
        "cross_validation_mse",
        reference=_cross_validation(),
        cases=[
            {"x": np.array([1.0, 2, 3, 4]), "y": np.array([1.0, 3, 4, 8]), "degree": 1, "k": 2},
            {
                "x": np.array([2.4, -0.5, 3.2, 0.7, 4.1, 1.9, 5.5, 0.2, 3.0, 1.1, 4.6]),
                "y": np.array([-2.2, 3.1, 0.9, 0.4, -4.6, -1.2, -3.1, 4.0, 1.3, 2.0, -0.7]),
                "degree": 2,
                "k": 3,
            },
        ],
        returns="one number, the mean of the k validation errors",
        mistakes=[
            Mistake(
                "You tested each curve on its own training rows. Test it on the fold that you "
                "held out.",
                _cross_validation(roles=lambda others, fold: (others, others)),
            ),
            Mistake(
                "You fitted each curve to all the rows, so it has already seen the fold on which "
                "you test it. Leave that fold out of the fit.",
                _cross_validation(roles=lambda others, fold: (np.append(others, fold), fold)),
            ),
            Mistake(
                "You fitted each curve to one fold and tested it on the others. Exchange the two.",
                _cross_validation(roles=lambda others, fold: (fold, others)),
            ),
            Mistake(
                "You fitted and tested each curve on the same fold. Fit it to the other folds.",
                _cross_validation(roles=lambda others, fold: (fold, fold)),
            ),
            Mistake(
                "Your folds skip the last rows when k does not divide n. Use the ranges of the "
                "exercise `fold_range`.",
                _cross_validation(bounds=_equal_folds),
            ),
            Mistake(
                "That is the error of the first fold alone. Is `return` inside your loop?",
                _cross_validation(lambda errors: errors[0]),
            ),
            Mistake(
                "That is the error of the last fold alone. Keep the error of every fold.",
                _cross_validation(lambda errors: errors[-1]),
            ),
            Mistake("That is the sum of the k errors. Take their mean.", _cross_validation(np.sum)),
            Mistake(
                "That is half the MSE. The ½ belongs to the cost J only.",
                _cross_validation(lambda errors: errors.mean() / 2),
            ),
        ],
        hints=[
            "Loop over the folds. `held = np.arange(start, stop)` lists the rows of one fold.",
            "`np.delete(x, held)` gives the training values of x, and `x[held]` gives the others.",
            "Find the MSE on the rows in `held`. Keep each MSE in a list, and return their mean.",
        ],
        solution=cross_validation_mse,
        may_use=["polynomial_features", "fit_polynomial", "predict", "mse"],
    ),
    Exercise(
        "standardise_test",
        reference=_standardised_like,
        cases=[
            {"x_train": np.array([1.0, 1, 5, 5]), "x_test": np.array([4.0, 9, 11])},
            {"x_train": np.array([-0.5, 0.7, 1.9, 3.2, 4.1]), "x_test": np.array([0.2, 2.4, 5.5])},
        ],
        returns="an array with one standardised value for each test point",
        mistakes=[
            Mistake(
                "You standardised before the split: your mean and sd include the test points. "
                "That is leakage.",
                lambda train, test: _standardised_like(np.append(train, test), test),
            ),
            Mistake(
                "You used the test set's own mean and sd. The model learned its weights in the "
                "units of the training set, so the same x must give the same value in both sets.",
                lambda train, test: _standardised_like(test, test),
            ),
            Mistake(
                "Your mean is right, but your sd comes from the test set.",
                lambda train, test: (test - train.mean()) / test.std(),
            ),
            Mistake(
                "You divided by the variance. Divide by its square root, the sd.",
                lambda train, test: (test - train.mean()) / train.var(),
            ),
            Mistake(
                "Your sd divides by n − 1. Here we divide by n, as `np.std` and scikit-learn do.",
                lambda train, test: (test - train.mean()) / train.std(ddof=1),
            ),
        ],
        hints=[
            "To standardise, subtract a mean and then divide by a standard deviation.",
            "Which of the two sets do you have at the time when the model is fitted?",
        ],
        solution=standardise_test,
    ),
]
