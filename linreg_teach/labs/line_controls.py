"""The pair of sliders that set a line, and the drags that move them."""

from ..basics.results import Line
from ..drawing.data_plot import handle_positions
from ..drawing.line_space import LineSpace
from ..drawing.ranges import Span, round_step, round_steps
from ..drawing.text import number, stepped
from ..maths.model import height_at, line_joining, line_through
from .engine.controls import Slider
from .engine.lab import Pointer


class LineControls:
    """Its values are in the space's working units."""

    def __init__(self, space: LineSpace, start: tuple[float, float]) -> None:
        self.space = space
        values = round_steps(space.span)
        self._step = round_step(space.span)
        self.slope = Slider(space.slope_name, values, start[0], self._slope_text)
        self.intercept = Slider(space.intercept_name, values, start[1])
        self.sliders = [self.slope, self.intercept]
        self._pivot: tuple[float, float] | None = None

    @property
    def line(self) -> Line:
        return Line(self.slope.value, self.intercept.value)

    def set_spans(self, slopes: Span, intercepts: Span) -> None:
        self._step = round_step(slopes)
        self.slope.set_values(round_steps(slopes))
        self.intercept.set_values(round_steps(intercepts))

    def drag_on_map(self, pointer: Pointer) -> None:
        self.slope.value, self.intercept.value = pointer.x, pointer.y

    def drag_on_data(self, pointer: Pointer) -> None:
        """Near an end the line swings about its far handle; near the middle it slides."""
        units = self.space.units
        left, right = pointer.panel.x_range
        x, y = units.point(pointer.x, pointer.y)
        if pointer.kind == "press":
            share = (pointer.x - left) / (right - left)
            far = units.point(handle_positions(pointer.panel)[share < 0.5], 0.0)[0]
            self._pivot = (far, height_at(far, *self.line)) if abs(share - 0.5) > 1 / 6 else None
        if self._pivot and x != self._pivot[0]:
            self.slope.value = line_joining(*self._pivot, x, y)[0]
        self.intercept.value = line_through(*(self._pivot or (x, y)), self.slope.value)[1]

    def _slope_text(self, slope: float) -> str:
        text = stepped(slope, self._step)
        if self.space.standardised:
            text += f" → {number(self.space.line(slope, 0).slope)}"
        return text
