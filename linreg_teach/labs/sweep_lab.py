"""Lesson 3: try slopes one by one, then intercepts."""

from ..basics.samples import Samples
from ..figures.scenes.sweep import SweepScene
from ..figures.sweeps import FIRST_FRAMES, FRAMES
from .engine.controls import Choice, FrameSlider, Play, Switch
from .engine.lab import Lab, needs_varying_x


@needs_varying_x
def sweep(data: Samples) -> Lab:
    """Play a sweep of the slope frame by frame, then sweep the intercept at the best slope."""
    scene = SweepScene(data)
    plan, slope_frame = scene.slopes, 1

    def last() -> int:
        return FRAMES if go_on.value else FIRST_FRAMES

    def set_length() -> None:
        frame.set_frames(last())

    def change_weight() -> None:
        nonlocal plan, slope_frame
        if of_intercept.value:
            slope_frame = frame.frame
            plan, go_on.value = scene.intercepts_after(slope_frame), True
        else:
            plan, go_on.value = scene.slopes, go_on.value or slope_frame > FIRST_FRAMES
        set_length()
        frame.value = 1 if of_intercept.value else slope_frame

    frame = FrameSlider("frame", FIRST_FRAMES, 1)
    go_on = Switch(f"go on to {FRAMES}", action=set_length)
    of_intercept = Choice("sweep", {"the slope": False, "the intercept": True}, change_weight)
    reveal = Switch("show the best line")
    return Lab(
        "sweep one weight",
        [Play(frame, interval_ms=400), frame, go_on, of_intercept, reveal],
        lambda: scene.picture(plan, frame.frame, frame.lag, last(), reveal.value),
    )
