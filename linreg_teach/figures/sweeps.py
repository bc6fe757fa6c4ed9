"""Ten frames of a sweep side by side, and the values that a sweep tries on any data."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from .. import drawing as draw
from ..basics import checks
from ..basics.results import Line
from ..basics.samples import Samples
from ..maths.sweep import Trial, best_slope_at, cheapest, sweep
from ..maths.units import round_up

FIRST_FRAMES = 10
FRAMES = 20
ROWS, COLUMNS = 2, FIRST_FRAMES // 2
MOST_SHOWN = 50
LONGEST_Y_NAME = 16
SMALL_SAMPLES = draw.SAMPLES.but(size=5.5, width=0.4)
THIN_RESIDUALS = draw.RESIDUALS.but(width=0.8, colour=draw.GREY)


def film_strip(data: Samples, first: int = 1) -> draw.Picture:
    """Ten frames of the sweep of the slope, from frame `first` on. The sweep has twenty."""
    space = draw.LineSpace(data)
    first = checks.count(first, "first", least=1, most=FRAMES - FIRST_FRAMES + 1)
    plan = slope_plan(space)
    trials = plan.trials[first - 1 :][:FIRST_FRAMES]
    plot = draw.DataPlot(data, y_range=draw.padded(data.y, 0.3), most=MOST_SHOWN)
    y_label = draw.short_name(data.y_name, LONGEST_Y_NAME)
    panels = []
    marks: list[draw.Mark | draw.Label] = []
    for place, (box, trial) in enumerate(zip(draw.tiles(ROWS, COLUMNS), trials, strict=True)):
        down, across = divmod(place, COLUMNS)
        panel = replace(
            plot.panel,
            box=box,
            title=f"w₀ = {plan.text(trial.value)}",
            x_label=plot.panel.x_label if (down, across) == (ROWS - 1, COLUMNS // 2) else "",
            y_label="" if across else y_label,
            x_ticks=None if down == ROWS - 1 else {},
            y_ticks={} if across else None,
            grid=False,
        )
        line = space.line(*plan.line_at(trial.value))
        panels.append(panel)
        marks += [
            replace(plot.residuals(*line), panel=panel, pen=THIN_RESIDUALS),
            panel.mark(SMALL_SAMPLES, plot.x, plot.y),
            panel.line(draw.YOUR_LINE, *line),
            panel.note(f"J = {draw.number(trial.cost)}", 0.04, 0.91),
        ]
    best = cheapest(trials)
    caption = (
        f"The lowest cost among them is J = {draw.number(best.cost)}, "
        f"at {plan.name} = {plan.text(best.value)}.{space.note}"
    )
    if len(plot.x) < len(data):
        caption += f" {len(plot.x)} of {len(data):,} data points are shown."
    backdrop = draw.Backdrop(
        f"Frames {first} to {first + FIRST_FRAMES - 1} of a sweep, holding {plan.held}.",
        panels,
        marks,
        [draw.SAMPLES, draw.FRAME_LINE, THIN_RESIDUALS],
    )
    return draw.Picture(backdrop, caption=caption)


@dataclass(frozen=True, eq=False)
class SweepPlan:
    """Values and lines are in the space's working units."""

    space: draw.LineSpace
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
        return self.space.cost_by_points(*self.line_at(value))

    def text(self, value: float) -> str:
        return draw.stepped(value, self.step)


def slope_plan(space: draw.LineSpace) -> SweepPlan:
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
