"""Lesson 5: choose a start and a learning rate, and watch descent step by step."""

from functools import lru_cache

import numpy as np

from ..basics.samples import Samples
from ..drawing.line_space import corner, part_way, snapped
from ..drawing.picture import Picture
from ..figures.scenes.descent import MOST_STEPS, DescentScene
from ..maths.model import DataGradient
from .engine.controls import Play, Slider
from .engine.lab import Lab, Pointer, needs_varying_x
from .student_gradient import StudentGradient

# The first steps are long and the later ones tiny, so the slider takes ever more at once.
STEPS = np.r_[0:20, 20:50:2, 50:100:5, 100:300:20, 300:1000:50, 1000 : MOST_STEPS + 1 : 100]


@needs_varying_x
def descent(data: Samples, gradient: DataGradient | None = None) -> Lab:
    """Gradient descent on the cost map, by the true gradient or by a function of your own."""
    scene = DescentScene(data)
    rates, span = scene.rates, scene.space.span
    walk = lru_cache(1)(scene.walk if gradient is None else StudentGradient(gradient, scene).walk)
    # From the corner, a gradient that climbs would leave the map in its first step.
    start = corner(span) if gradient is None else part_way(span, scene.space.bowl.best)
    alpha = Slider("learning rate α", rates.values, rates.usual, rates.text)
    steps = Slider("steps", STEPS, MOST_STEPS)

    def draw() -> Picture:
        if isinstance(result := walk(start, alpha.value), str):
            return scene.waiting(start, alpha.value, int(steps.value), result)
        return scene.picture(result, alpha.value, int(steps.value))

    def last_step() -> int:
        return 0 if isinstance(result := walk(start, alpha.value), str) else len(result.path) - 1

    def drag_start(pointer: Pointer) -> None:
        nonlocal start
        start = snapped(span, pointer.x, pointer.y)

    def drag_alpha(pointer: Pointer) -> None:
        alpha.value = pointer.x

    controls = [Play(steps, 150, last_step), steps, alpha]
    return Lab("gradient descent", controls, draw, {"map": drag_start, "alpha": drag_alpha})
