"""Which values a sweep tries, so that on any data the cost falls for ten frames, then turns."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..basics.results import Line
from ..maths.sweep import Trial, best_slope_at, sweep
from .line_space import LineSpace
from .ranges import round_up
from .text import stepped

FIRST_FRAMES = 10
FRAMES = 20


@dataclass(frozen=True, eq=False)
class SweepPlan:
    """Values and lines are in the space's working units."""

    space: LineSpace
    name: str
    held: str
    """The other weight and its value, in words."""
    line_at: Callable[[float], Line]
    bottom: float
    step: float

    @cached_property
    def trials(self) -> list[Trial]:
        before_first = math.floor(self.bottom / self.step + 1e-9) - FIRST_FRAMES
        values = [(before_first + frame) * self.step for frame in range(1, FRAMES + 1)]
        return sweep(self.cost_at, values)

    def cost_at(self, value: float) -> float:
        return self.space.cost(*self.line_at(value))

    def text(self, value: float) -> str:
        return stepped(value, self.step)


def slope_plan(space: LineSpace) -> SweepPlan:
    """With the intercept held at 0. For the course's own sample, slope = frame / 2."""
    bowl = space.bowl
    bottom = best_slope_at(bowl, 0)
    natural = bowl.y_scale / math.hypot(bowl.sd_x, bowl.mean_x)
    step = round_up(0.07 * max(abs(bottom), natural))
    held = f"{space.intercept_name} = 0"
    return SweepPlan(space, space.slope_name, held, lambda slope: Line(slope, 0.0), bottom, step)


def intercept_plan(slopes: SweepPlan, slope: float) -> SweepPlan:
    """With the slope held. The intercept 0 is among the values, so the best can only improve."""
    space = slopes.space
    bottom = space.bowl.best_intercept_at(slope)
    step = round_up(max(abs(bottom) / 8, 0.05 * space.bowl.y_scale))
    held = f"{space.slope_name} = {slopes.text(slope)}"
    return SweepPlan(
        space, space.intercept_name, held, lambda height: Line(slope, height), bottom, step
    )
