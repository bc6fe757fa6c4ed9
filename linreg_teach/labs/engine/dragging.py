"""Controls that are dragged on the picture itself, by mouse, finger or keyboard."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from ... import drawing as draw
from ...basics import checks
from ...basics.checks import Array
from ...basics.samples import Samples
from ...maths.bowl import Bowl, pooled
from ...maths.model import Pair
from .controls import Control, units_of

# In pixels: wide enough for a finger, and for a hand that trembles in a click.
REACH, TREMBLE = 14, 4
MOST_POINTS = 300


class Pointer(NamedTuple):
    """The hand on a panel, at (x, y) in that panel's units."""

    kind: Literal["press", "drag", "release"]
    panel: draw.Panel
    x: float
    y: float

    @property
    def pixels(self) -> Array:
        return np.array(self.panel.to_pixels(self.x, self.y))


class Drag(Control):
    """Passes each press and drag on a panel to a function, which may move other controls."""

    def __init__(self, panel: draw.Panel, move: Callable[[Pointer], object]) -> None:
        super().__init__()
        self.panel, self._move = panel.name, move

    def set(self, value: Any) -> None:
        if value is not None:
            raise ValueError("It only moves other controls. Set those.")

    def follow(self, pointer: Pointer) -> None:
        if pointer.kind != "release":
            self._move(pointer)
            self.changed()


class Point(Drag):
    """One point of a panel, which jumps to the hand. Its value is (x, y)."""

    def __init__(self, panel: draw.Panel, start: Pair) -> None:
        super().__init__(panel, self._jump)
        self.spans, self._value = panel.spans, tuple(map(float, start))
        self._units = units_of(panel.x_label)

    def set(self, value: Any) -> None:
        point = checks.pair(value, "It", "of numbers")
        for part, (low, high) in zip(point, self.spans, strict=True):
            checks.number(part, f"Each part of it{self._units}", least=low, most=high)
        Control.set(self, point)

    def _jump(self, pointer: Pointer) -> None:
        x_span, y_span = self.spans
        self._value = draw.snapped(x_span, pointer.x), draw.snapped(y_span, pointer.y)


class Turn(Drag):
    """The side from which a 3D panel is seen: (degrees round, degrees above the floor)."""

    DEGREES_PER_PIXEL = 0.6

    def __init__(self, panel: draw.Panel, start: Pair) -> None:
        super().__init__(panel, self._swing)
        self._value, self._last = start, np.zeros(2)

    def set(self, value: Any) -> None:
        turn, tilt = checks.pair(value, "It", "(degrees round, degrees up)")
        Control.set(self, (turn, checks.number(tilt, "Its second part", least=0, most=90)))

    def _swing(self, pointer: Pointer) -> None:
        if pointer.kind == "drag":
            right, down = (self.DEGREES_PER_PIXEL * (pointer.pixels - self._last)).tolist()
            turn, tilt = self._value
            self._value = turn - right, min(max(tilt + down, 0), 90)
        self._last = pointer.pixels


class MovablePoints(Drag):
    """The data points that a plot shows, each of which can be dragged. Its value lists them.

    If `editable`, a click adds or removes a point. One bowl stands in for the points that are not
    shown, so a drag takes no longer on large data.
    """

    def __init__(self, plot: draw.DataPlot, editable: bool = False) -> None:
        super().__init__(plot.panel, lambda _: None)
        self.plot, self.editable = plot, editable
        self.x, self.y = plot.x, plot.y
        self.held: int | None = None
        """The point that was last touched."""
        self._hidden = np.delete(plot.data.x, plot.rows), np.delete(plot.data.y, plot.rows)
        self.bowl = plot.data.bowl
        """Of all the points, shown or not, where they now stand."""
        self._click: Pointer | None = None
        """A press on a point that has not yet become a drag."""

    @property
    def value(self) -> list[Pair]:
        return list(zip(self.x.tolist(), self.y.tolist(), strict=True))

    @property
    def n(self) -> int:
        return len(self.x) + len(self._hidden[0])

    def samples(self) -> Samples:
        x, y = self._hidden
        return self.plot.data.with_values(np.append(self.x, x), np.append(self.y, y))

    def set(self, value: Any) -> None:
        pairs = value if np.iterable(value) else [value]
        points = np.array([checks.pair(point, "Each point", "(x, y)") for point in pairs])
        least, most = (2, MOST_POINTS) if self.editable else [len(self.plot.x)] * 2
        checks.count(len(points), "The number of points", least=least, most=most)
        self.held = None
        if not self._place(*points.T):
            raise ValueError("The points must not all have the same x.")

    def put_back(self) -> None:
        self.set(zip(self.plot.x, self.plot.y, strict=True))
        self._say("Every point is back where it began.")

    def follow(self, pointer: Pointer) -> None:
        if pointer.kind == "press":
            self._press(pointer)
        elif self.held is None:
            return
        elif pointer.kind == "release":
            if self._click and self.editable:
                self._remove(self.held)
        elif not self._click or math.dist(self._click.pixels, pointer.pixels) > TREMBLE:
            self._click, x, y = None, self.x.copy(), self.y.copy()
            x[self.held], y[self.held] = pointer.x, pointer.y
            self._place(x, y)

    def _press(self, pointer: Pointer) -> None:
        nearest, distance = pointer.panel.nearest(self.x, self.y, pointer.x, pointer.y)
        self.held = self._click = None
        if distance <= (REACH if self.editable else 2 * REACH):
            self.held, self._click = nearest, pointer
            self.changed()
        elif not self.editable:
            self._say("To move a data point, start the drag on it.")
        elif len(self.x) < MOST_POINTS:
            self.held = len(self.x)
            self._place(np.append(self.x, pointer.x), np.append(self.y, pointer.y))
        else:
            self._say(f"There is room for {MOST_POINTS} points. Remove one first.")

    def _remove(self, index: int) -> None:
        self.held = None
        if len(self.x) <= 2:
            self._say("A line needs two points, so these two stay.")
        elif self._place(np.delete(self.x, index), np.delete(self.y, index)):
            self._say("You removed a point.")

    def _place(self, x: Array, y: Array) -> bool:
        """False, and no change, if x would then not vary."""
        bowl, hidden = Bowl.of(x, y), len(self._hidden[0])
        if hidden:
            bowl = pooled(self._hidden_bowl, bowl, len(x) / (len(x) + hidden))
        if bowl.sd_x:
            self.x, self.y, self.bowl = x, y, bowl
        self._say("" if bowl.sd_x else "Then x would not vary, and no slope would be best.")
        return bool(bowl.sd_x)

    @cached_property
    def _hidden_bowl(self) -> Bowl:
        return Bowl.of(*self._hidden)

    def _say(self, news: str) -> None:
        self.news = news
        self.changed()
