"""Lesson 0: a first lab, which also shows that widgets work."""

from ..basics.samples import Samples
from ..figures.scenes.warm_up import WarmUpScene
from .engine.lab import Lab, needs_varying_x
from .line_controls import LineControls


@needs_varying_x
def warm_up(data: Samples) -> Lab:
    """See what the slope and the intercept each do to a line."""
    scene = WarmUpScene(data)
    yours = LineControls(scene.space, scene.space.poor_guess)
    return Lab(
        "a line has two numbers",
        yours.sliders,
        lambda: scene.picture(yours.line),
        drags={"data": yours.drag_on_data},
    )
