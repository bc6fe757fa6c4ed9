"""Lesson 8: move x away from zero until each raw method fails."""

from ..basics.samples import Samples
from ..figures.scenes.shift_x import ShiftXScene, shift_text
from .engine.controls import Play, Slider, Switch
from .engine.lab import Lab, needs_varying_x


@needs_varying_x
def shift_x(data: Samples) -> Lab:
    """Add a growing constant to x, and fit up to 200 of the samples by three methods."""
    scene = ShiftXScene(data)
    shift = Slider("shift", scene.shifts, scene.shifts[0], shift_text)
    standardise = Switch("standardise first")
    return Lab(
        "shift x away from zero",
        [Play(shift, interval_ms=150), shift, standardise],
        lambda: scene.picture(shift.value, standardise.value),
    )
