"""Make a student's gradient ready for the descent lab, or say kindly why it cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np

from ..exercises.attempt import NotAttemptedError, UnusableError, attempt, describe_error
from ..exercises.exercise import LINE_CASES
from ..figures.scenes.descent import MOST_STEPS, DescentScene, Walk
from ..maths.model import DataGradient, Gradient, Pair
from ..methods.own_gradient import RETURNS, checked, linear_copy

# A gradient that is not linear must read the data at every step of every frame.
ROWS_PER_FRAME = 1_000_000
SLOW_STEPS = (5, 200)


class StudentGradient:
    def __init__(self, gradient: DataGradient, scene: DescentScene) -> None:
        self.gradient, self.scene = gradient, scene
        self.own: tuple[Gradient, int] | str
        """A function to follow and the steps that it can afford, or else what is wrong."""
        try:
            self.own = self._prepare()
        except NotAttemptedError:
            self.own = (
                "Your gradient is not written yet, so descent has nothing to follow.\n"
                "Replace the ... in its cell, run that cell, and then run this one again."
            )
        except UnusableError as reason:
            self.own = str(reason)

    def walk(self, start: Pair, alpha: float) -> Walk | str:
        """Where it leads, or why it leads nowhere."""
        if isinstance(self.own, str):
            return self.own
        try:
            with self._explaining_errors():
                return self.scene.walk(start, alpha, *self.own)
        except UnusableError as reason:
            return str(reason)

    def _prepare(self) -> tuple[Gradient, int]:
        if not callable(self.gradient):
            raise UnusableError("Pass the function itself, without calling it: gradient=gradient.")
        attempt(self.gradient, LINE_CASES[0], (2,), RETURNS)
        space = self.scene.space
        function = partial(checked(self.gradient), space.samples.x, space.samples.y)
        with self._explaining_errors():
            if copy := linear_copy(function, space.span[1]):
                return copy, MOST_STEPS
        return function, int(np.clip(ROWS_PER_FRAME // len(space.data), *SLOW_STEPS))

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"):
                yield
        except (Exception, SystemExit) as error:
            raise UnusableError(describe_error(error, self.gradient)) from None
