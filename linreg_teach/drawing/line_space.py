"""The plane of slopes and intercepts in which a lab works."""

import math
from functools import cached_property

from ..basics.results import Line
from ..basics.samples import Samples
from ..maths import model
from ..maths.bowl import Number
from ..maths.model import Pair
from ..maths.units import OWN_UNITS, map_reach, round_up, working_units
from . import style
from .ranges import Span, snapped
from .text import equation


class LineSpace:
    """Sliders and maps are in working units. Lines and costs are reported in the data's."""

    def __init__(self, data: Samples) -> None:
        self.data = data
        self.units = working_units(data)
        self.standardised = self.units != OWN_UNITS
        self.bowl = self.units.bowl(data.bowl)
        reach = map_reach(self.bowl)
        self.span: Span = (-reach, reach)
        """Of slopes and of intercepts alike: ±10 for the course's own sample."""
        self.suffix = style.STANDARDISED if self.standardised else ""
        self.slope_name = style.SLOPE + self.suffix
        self.intercept_name = style.INTERCEPT + self.suffix

    def widen_to(self, line: Pair) -> None:
        """Widen the span until it holds this line, with a margin."""
        reach = round_up(max(self.span[1], *(1.5 * abs(weight) for weight in line)))
        self.span = (-reach, reach)

    @cached_property
    def samples(self) -> Samples:
        """The data in working units, for an optimiser to run on."""
        return self.units.samples(self.data)

    def line(self, slope: float, intercept: float) -> Line:
        """A point of this space, as a line in the data's units."""
        return Line(*self.units.to_data(float(slope), float(intercept)))

    def cost(self, slope: Number, intercept: Number) -> Number:
        """J in the data's units, at a point of this space."""
        return self.units.cost_to_data(self.bowl.cost(slope, intercept))

    def cost_by_points(self, slope: float, intercept: float) -> float:
        """The same J, summed over the data points as lessons 2 and 3 write it."""
        rows = self.samples
        return self.units.cost_to_data(model.cost(rows.x, rows.y, slope, intercept))

    def equation(self, slope: float, intercept: float) -> str:
        return equation(*self.line(slope, intercept), self.data.bowl)

    @property
    def note(self) -> str:
        """A sentence to end a caption with, if the units need explaining."""
        return f"{self.suffix} means in standardised units." if self.standardised else ""

    @property
    def poor_guess(self) -> Line:
        """A start that is plainly wrong, yet crosses the samples."""
        bowl = self.bowl
        slope = bowl.best_slope - math.copysign(0.55 * bowl.slope_scale, bowl.best_slope)
        step = self.span[1] / 20
        guess = slope, bowl.best_intercept_at(slope) + 0.15 * bowl.y_scale
        return Line(*(round(value / step) * step for value in guess))


def corner(span: Span) -> Pair:
    """A long way from the minimum: (−8, −8) on the course's own map."""
    far = snapped(span, 0.8 * span[0])
    return far, far
