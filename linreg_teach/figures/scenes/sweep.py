"""One frame of a sweep: its line on the left, and the cost of every frame so far on the right."""

from functools import cache

from ...basics.samples import Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.data_plot import DataPlot
from ...drawing.layout import row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Label, Mark, Panel
from ...drawing.ranges import padded
from ...drawing.text import number
from ...maths.sweep import Trial, cheapest
from ..sweeps import FRAMES, SweepPlan, intercept_plan, slope_plan

TRIED = style.SAMPLES.but(label="tried", fill=style.INK, marker="s", size=8)
TRAIL = style.CURVE.but(width=1.2, colour=style.GREY)
CHEAPEST = style.HELD_SAMPLE.but(label="best so far", size=22)


class SweepScene:
    def __init__(self, data: Samples) -> None:
        self.space = LineSpace(data)
        self.slopes = slope_plan(self.space)
        left, self._cost_box = row(None, None)
        self.plot = DataPlot(data, left, "This frame's line", y_range=padded(data.y, 0.3))
        self._intercepts = cache(lambda slope: intercept_plan(self.slopes, slope))
        self.backdrop = cache(self._make_backdrop)

    def intercepts_after(self, frame: int) -> SweepPlan:
        """A sweep of the intercept, at the best slope of the first so many frames."""
        return self._intercepts(cheapest(self.slopes.trials[:frame]).value)

    def picture(
        self, plan: SweepPlan, frame: int, lag: float, last: int, show_best: bool
    ) -> Picture:
        """`lag` is the share of its step that the line has still to go."""
        space, plot, backdrop = self.space, self.plot, self.backdrop(plan)
        chart, tried = backdrop.panels[1], plan.trials[: frame - (lag > 0)]
        value = plan.trials[frame - 1].value - lag * plan.step
        now, best = Trial(value, plan.cost_at(value)), cheapest(tried)
        line = space.line(*plan.line_at(now.value))
        values, costs = zip(*tried, strict=True)
        marks: list[Mark | Label] = [
            plot.residuals(*line),
            plot.line(style.YOUR_LINE, *line),
            chart.mark(TRAIL, values, costs),
            chart.mark(TRIED, values, costs),
            chart.mark(style.YOUR_POINT, *now),
            chart.mark(CHEAPEST, *best),
        ]
        verdict = _trend(tried, best)
        if show_best:
            bowl = space.data.bowl
            marks.append(plot.line(style.BEST_LINE, *bowl.best))
            marks.append(chart.mark(style.BEST_LINE, chart.x_range, [bowl.least_cost] * 2))
            verdict = f"The best line has J = {number(bowl.least_cost)}."
        caption = (
            f"Frame {frame} of {last}: {space.equation(*plan.line_at(now.value))} "
            f"costs J = {number(now.cost)}.{space.note}\n"
            f"Best so far: {plan.name} = {plan.text(best.value)}, with J = {number(best.cost)}. "
            f"{verdict}"
        )
        return Picture(backdrop, marks, caption)

    def _make_backdrop(self, plan: SweepPlan) -> Backdrop:
        values, costs = zip(*plan.trials, strict=True)
        top = max(costs)
        chart = Panel(
            "cost",
            self._cost_box,
            padded(values, 1 / FRAMES),
            (-0.06 * top, 1.08 * top),
            plan.name,
            style.COST,
            f"Holding {plan.held}",
        )
        return Backdrop(
            "A line and its residuals, beside the cost of each value that has been tried.",
            [self.plot.panel, chart],
            self.plot.samples(),
            [style.SAMPLES, style.FRAME_LINE, style.RESIDUALS, TRIED, CHEAPEST, style.BEST_LINE],
        )


def _trend(tried: list[Trial], best: Trial) -> str:
    if len(tried) == 1:
        return "Press Play to try the others."
    if best is tried[-1]:
        return "The cost has fallen at every frame."
    return "The cost has stopped falling." if best is tried[-2] else "The cost is rising again."
