"""Lesson 4: every point of the map is a line, and the samples shape the map."""

from ..basics.samples import Samples
from ..drawing.picture import Picture
from ..figures.scenes.landscape import LandscapeScene
from .engine.controls import Button, Switch
from .engine.lab import Lab, Pointer, needs_varying_x
from .line_controls import LineControls

REACH_PIXELS = 30


@needs_varying_x
def landscape(data: Samples) -> Lab:
    """Drag on the cost map and the line follows. Drag a sample and the map changes."""
    scene = LandscapeScene(data)
    yours = LineControls(scene.space, scene.space.poor_guess)
    held: int | None = None
    news = ""

    def drag_sample(pointer: Pointer) -> None:
        nonlocal held, news
        if pointer.kind == "press":
            nearest, distance = scene.sample_near(pointer.x, pointer.y)
            held = nearest if distance <= REACH_PIXELS else None
        if held is None:
            news = "Start on a sample to move it. To move the line, drag on the map."
        elif pointer.kind == "drag" and not scene.move(held, pointer.x, pointer.y):
            news = "There x would not vary, and no slope would be best."

    def put_back() -> None:
        nonlocal news
        scene.put_back()
        news = "Every sample is back where it began."

    def draw() -> Picture:
        nonlocal news
        said, news = news, ""
        return scene.picture(yours.line, zoom.value, reveal.value, said)

    zoom = Switch("zoom to the valley", action=lambda: yours.set_spans(*scene.spans(zoom.value)))
    reveal = Switch("show the best line")
    return Lab(
        "explore the cost map",
        [*yours.sliders, zoom, reveal, Button("Put back", put_back)],
        draw,
        drags={"map": yours.drag_on_map, "data": drag_sample},
    )
