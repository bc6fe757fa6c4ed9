"""Common mistakes in an average over the data points, each made from the right function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..basics.checks import Array
from ..maths import model
from .exercise import Mistake

Version = Callable[..., Any]


def scaled(right: Version, factor: Callable[[int], float]) -> Version:
    """The right answer times a factor that may depend on the number of data points."""
    return lambda x, *rest: np.multiply(right(x, *rest), factor(len(x)))


def of_residuals(total: Callable[[Array], Any]) -> Version:
    return lambda x, y, slope, intercept: total(model.residuals(x, y, slope, intercept))


def swapped(right: Version) -> Mistake:
    return Mistake(
        "The slope and the intercept are swapped in your prediction. Which one multiplies x?",
        lambda x, y, slope, intercept: right(x, y, intercept, slope),
    )


def added_y(right: Version) -> Mistake:
    return Mistake(
        "You added y to the prediction, so a sign is wrong. A residual is a difference.",
        lambda x, y, *line: right(x, -y, *line),
    )


def first_only(right: Version) -> list[Mistake]:
    message = "Only the first data point is counted. A loop ends early if `return` is inside it."
    return _one_term(right, slice(0, 1), message)


def last_only(right: Version) -> list[Mistake]:
    message = "Only the last data point is counted. Does your loop overwrite its total? Use `+=`."
    return _one_term(right, slice(-1, None), message)


def _one_term(right: Version, row: slice, message: str) -> list[Mistake]:
    def term(x: Array, y: Array, *rest: float) -> Any:
        return right(x[row], y[row], *rest)

    return [Mistake(message, term), Mistake(message, scaled(term, lambda n: 1 / n))]


def all_pairs(right: Version) -> list[Mistake]:
    message = (
        "Every x is combined with every y. From a column of shape (n, 1) and a row of shape (n,), "
        "numpy makes an n×n table. Keep both arrays one-dimensional."
    )

    def crossed(x: Array, y: Array, *rest: float) -> Any:
        return right(np.repeat(x, len(y)), np.tile(y, len(x)), *rest)

    return [Mistake(message, crossed), Mistake(message, scaled(crossed, lambda n: n))]
