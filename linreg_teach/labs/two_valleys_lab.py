"""Lesson 6: a cost on which descent can stick, and a population usually does not."""

import math

from ..basics.results import Line
from ..basics.samples import Samples
from ..figures.population_marks import FIRST_SEED
from ..figures.scenes.two_valleys import TwoValleysScene
from .engine.controls import Play, Reseed, Slider
from .engine.lab import Lab, Pointer, needs_varying_x


@needs_varying_x
def two_valleys(data: Samples) -> Lab:
    """Spoil some of the samples, cap the residuals, and give both methods the same work."""
    scene = TwoValleysScene(data)
    start, seed = scene.valleys.least_squares, Reseed("New population", FIRST_SEED)
    work = Slider("evaluations", range(int(scene.work[0]), int(scene.work[-1]) + 1, 4), math.inf)

    def move_start(pointer: Pointer) -> None:
        nonlocal start
        start = Line(pointer.x, pointer.y)

    return Lab(
        "two valleys",
        [Play(work, 60), work, seed],
        lambda: scene.picture(start, seed.value, work.value),
        drags={"map": move_start},
    )
