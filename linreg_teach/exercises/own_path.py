"""Run a student's descent loop for a picture, whether it is right, wrong or not written yet."""

from collections.abc import Callable
from typing import Any

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, require_samples
from ..figures.runs import read_path
from ..maths.descent import MOST_STEPS
from ..maths.model import Pair
from .attempt import NotAttemptedError, UnusableError, result_of
from .lessons.lesson_05 import PATH_RETURNS
from .watch import Watch


def path_of(
    loop: Callable[..., Any],
    data: Samples,
    start: Pair,
    alpha: float,
    tolerance: float = 0.001,
    max_steps: int = 1000,
) -> Array | None:
    """The path that `loop` returns. If it gives none, this prints why and returns None.

    `loop` takes (x, y, slope, intercept, alpha, tolerance, max_steps).
    """
    if not callable(loop):
        raise ValueError("Pass the function itself, without calling it: lt.path_of(loop, …).")
    slope, intercept = checks.pair(start, "start")
    arguments = {
        "x": require_samples(data).x,
        "y": data.y,
        "slope": slope,
        "intercept": intercept,
        "alpha": checks.positive(alpha, "The learning rate alpha"),
        "tolerance": checks.number(tolerance, "tolerance", least=0),
        "max_steps": checks.count(max_steps, "max_steps", least=0, most=MOST_STEPS),
    }
    try:
        return read_path(data, result_of(loop, arguments, PATH_RETURNS, Watch()))[0]
    except NotAttemptedError:
        print("Your loop is not written yet. Replace its ..., run its cell, and then run this one.")
    except UnusableError as reason:
        print(reason)
    except ValueError:
        print(f"Your function must return {PATH_RETURNS}.")
    return None
