"""The pair of sliders that set a line, and the drags that move them."""

from ... import drawing as draw
from ...basics.results import Line
from ...maths.model import Pair, height_at, line_joining, line_through
from .dragging import Drag, Pointer
from .slider import Slider


class LineControls:
    """Its values are in the space's working units."""

    def __init__(self, space: draw.LineSpace, start: Pair | None = None) -> None:
        self.space, self._step = space, draw.round_step(space.span)
        values, (slope, intercept) = draw.round_steps(space.span), start or space.poor_guess
        self.slope = Slider(space.slope_name, values, slope, self._slope_text)
        self.intercept = Slider(space.intercept_name, values, intercept)
        self.sliders = {"slope": self.slope, "intercept": self.intercept}
        self._pivot: Pair | None = None

    @property
    def line(self) -> Line:
        return Line(self.slope.value, self.intercept.value)

    def offer(self, slopes: draw.Span, intercepts: draw.Span) -> None:
        self._step = draw.round_step(slopes)
        self.slope.offer(draw.round_steps(slopes))
        self.intercept.offer(draw.round_steps(intercepts))

    def on_map(self, panel: draw.Panel) -> Drag:
        return Drag(panel, self._drag_point)

    def on_data(self, panel: draw.Panel) -> Drag:
        return Drag(panel, self._drag_line)

    def _drag_point(self, pointer: Pointer) -> None:
        self.slope.move_near(pointer.x)
        self.intercept.move_near(pointer.y)

    def _drag_line(self, pointer: Pointer) -> None:
        """Near an end the line swings about its far handle. Near the middle it slides."""
        units = self.space.units
        left, right = pointer.panel.x_range
        x, y = units.point(pointer.x, pointer.y)
        if pointer.kind == "press":
            share = (pointer.x - left) / (right - left)
            left_handle, right_handle = draw.handle_positions(pointer.panel)
            far, _ = units.point(right_handle if share < 0.5 else left_handle, 0.0)
            self._pivot = (far, height_at(far, *self.line)) if abs(share - 0.5) > 1 / 6 else None
        if self._pivot and x != self._pivot[0]:
            self.slope.move_near(line_joining(*self._pivot, x, y)[0])
        self.intercept.move_near(line_through(*(self._pivot or (x, y)), self.slope.value)[1])

    def _slope_text(self, slope: float) -> str:
        text = draw.stepped(slope, self._step)
        if self.space.standardised:
            text += f" → {draw.number(self.space.line(slope, 0).slope)}"
        return text
