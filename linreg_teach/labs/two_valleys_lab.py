"""Lesson 6: a cost on which descent can stick, and a population usually does not."""

import math

from ..figures.population_marks import FIRST_SEED
from ..figures.scenes.two_valleys import TwoValleysScene
from ..maths.results import Line
from ..maths.samples import Samples
from .engine.controls import Button, Play, Slider
from .engine.lab import Lab, Pointer, needs_varying_x


@needs_varying_x
def two_valleys(data: Samples) -> Lab:
    """Spoil some of the samples, cap the residuals, and give both methods the same work."""
    scene = TwoValleysScene(data)
    start, seed = scene.valleys.least_squares, FIRST_SEED
    work = Slider("evaluations", range(int(scene.work[0]), int(scene.work[-1]) + 1, 4), math.inf)

    def move_start(pointer: Pointer) -> None:
        nonlocal start
        start = Line(pointer.x, pointer.y)

    def next_seed() -> None:
        nonlocal seed
        seed += 1

    return Lab(
        "two valleys",
        [Play(work, 60), work, Button("New population", next_seed)],
        lambda: scene.picture(start, seed, work.value),
        drags={"map": move_start},
    )
