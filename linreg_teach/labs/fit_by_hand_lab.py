"""Lesson 2: move a line until its cost is as low as you can get it."""

from ..basics.samples import Samples
from ..figures.scenes.fit_by_hand import FitByHandScene
from ..figures.scenes.squares import SquaresScene
from .engine.controls import Switch
from .engine.lab import Lab, needs_varying_x
from .line_controls import LineControls


@needs_varying_x
def fit_by_hand(data: Samples) -> Lab:
    """Fit a line with two sliders or by dragging it, and watch its residuals and cost."""
    return _by_hand("fit a line by hand", FitByHandScene(data))


@needs_varying_x
def squares(data: Samples) -> Lab:
    """Shrink the total area of the squares on a few of the samples."""
    return _by_hand("least squares, with squares", SquaresScene(data))


def _by_hand(title: str, scene: FitByHandScene) -> Lab:
    yours = LineControls(scene.space, scene.space.poor_guess)
    reveal = Switch("show the best line")
    return Lab(
        title,
        [*yours.sliders, reveal],
        lambda: scene.picture(yours.line, reveal.value),
        drags={"data": yours.drag_on_data},
    )
