"""Lesson 2: the squared residuals, as squares."""

from ..figures.scenes.squares import SquaresScene
from ..maths.samples import Samples
from .engine.controls import Switch
from .engine.lab import Lab, needs_varying_x
from .line_controls import LineControls


@needs_varying_x
def squares(data: Samples) -> Lab:
    """Shrink the total area of the squares on a few of the samples."""
    scene = SquaresScene(data)
    yours = LineControls(scene.space, scene.space.poor_guess)
    reveal = Switch("show the best line")
    return Lab(
        "least squares, with squares",
        [*yours.sliders, reveal],
        lambda: scene.picture(yours.line, reveal.value),
        drags={"data": yours.drag_on_data},
    )
