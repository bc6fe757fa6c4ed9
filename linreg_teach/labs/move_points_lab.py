"""Lesson 11: drag, add and remove points, and watch the best line follow."""

import math

from ..basics.samples import Samples
from ..figures.scenes.move_points import MovePointsScene
from ..maths.editable import EditableSamples
from .engine.controls import Button, Switch
from .engine.lab import Pointer, needs_varying_x
from .engine.samples_lab import SamplesLab

MOST_POINTS = 300
# In pixels: wide enough for a finger, and for a hand that trembles in a click.
REACH, TREMBLE = 14, 4


@needs_varying_x
def move_points(data: Samples) -> SamplesLab:
    """Edit the samples by hand. The lab's `.samples` are the edited ones."""
    scene = MovePointsScene(data)
    hand = _Hand(scene.points)
    residuals = Switch("show the residuals")
    return SamplesLab(
        "move the points",
        [residuals, Button("Start again", hand.start_again)],
        lambda: scene.picture(hand.held, residuals.value, hand.news),
        scene.points.samples,
        drags={"data": hand.follow},
        on_release=hand.let_go,
    )


class _Hand:
    def __init__(self, points: EditableSamples) -> None:
        self.points = points
        self.held: int | None = None
        self.news = "Which point can turn the line the most?"
        self._click: Pointer | None = None
        """A press on a point that has not yet become a drag."""

    def start_again(self) -> None:
        self.points.reset()
        self.held, self.news = None, "Every point is back where it began."

    def follow(self, pointer: Pointer) -> None:
        if pointer.kind == "press":
            self._press(pointer)
        elif self.held is not None and not self._trembles(pointer):
            self._click = None
            self.points.move(self.held, pointer.x, pointer.y)

    def let_go(self) -> None:
        if self.held is not None and self._click and len(self.points.x) > 2:
            self.points.remove(self.held)
            self.held, self.news = None, "You removed a point."

    def _trembles(self, pointer: Pointer) -> bool:
        return self._click is not None and _pixels_apart(self._click, pointer) <= TREMBLE

    def _press(self, pointer: Pointer) -> None:
        points = self.points
        nearest, distance = pointer.panel.nearest(points.x, points.y, pointer.x, pointer.y)
        self._click = pointer if distance <= REACH else None
        if self._click:
            self.held = nearest
        elif len(points.x) < MOST_POINTS:
            self.held = points.add(pointer.x, pointer.y)
        else:
            self.held, self.news = None, f"There is room for {MOST_POINTS} points. Remove one."


def _pixels_apart(one: Pointer, other: Pointer) -> float:
    return math.dist(*(map(float, at.panel.to_pixels(at.x, at.y)) for at in (one, other)))
