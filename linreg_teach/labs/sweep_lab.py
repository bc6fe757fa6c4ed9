"""Lesson 3: try slopes one by one, then intercepts."""

from functools import cache
from typing import Any

from .. import drawing as draw
from ..basics import checks
from ..basics.samples import Samples
from ..figures.sweeps import FIRST_FRAMES, FRAMES, SweepPlan, intercept_plan, slope_plan
from ..maths.sweep import Trial, cheapest
from .engine import Choice, Control, FrameSlider, Lab, Play, Switch, needs_varying_x

TRIED = draw.SAMPLES.but(label="tried", fill=draw.INK, marker="s", size=8)
TRAIL = draw.CURVE.but(width=1.2, colour=draw.GREY)
CHEAPEST = draw.HELD_SAMPLE.but(label="best so far", size=22)


class SlopesTried(Control):
    """The intercept is swept at the best of this many slopes."""

    def set(self, value: Any) -> None:
        super().set(checks.count(value, "It", least=1, most=FRAMES))


@needs_varying_x
def sweep(data: Samples, **settings: object) -> Lab:
    """Sweep the slope, then the intercept.

    Keywords: frame, go_on, weight, show_best, slopes_tried.
    """
    space, (left, right) = draw.LineSpace(data), draw.row(None, None)
    plot = draw.DataPlot(data, left, "This frame's line", y_range=draw.padded(data.y, 0.3))
    slopes = slope_plan(space)

    def change_weight() -> None:
        if weight.chosen:
            slopes_tried.set(frame.frame)
            go_on.set(True)
            frame.set(1)
        else:
            go_on.set(go_on.value or slopes_tried.value > FIRST_FRAMES)
            frame.set(slopes_tried.value)

    def last() -> int:
        return FRAMES if go_on.value else FIRST_FRAMES

    frame = FrameSlider("frame", FIRST_FRAMES)
    go_on = Switch(f"go on to {FRAMES}", action=lambda: frame.offer_frames(last()))
    weight = Choice("sweep", {"the slope": False, "the intercept": True}, change_weight)
    show_best = Switch("show the best line")
    slopes_tried = SlopesTried(FIRST_FRAMES)

    @cache
    def stage(held_slope: float | None) -> tuple[SweepPlan, draw.Backdrop]:
        plan = slopes if held_slope is None else intercept_plan(slopes, held_slope)
        values, costs = zip(*plan.trials, strict=True)
        ranges = draw.padded(values, 1 / FRAMES), (-0.06 * max(costs), 1.08 * max(costs))
        return plan, draw.Backdrop(
            "A line and its residuals, beside the cost of each value that has been tried.",
            [
                plot.panel,
                draw.Panel("cost", right, *ranges, plan.name, draw.COST, f"With {plan.held}"),
            ],
            plot.samples(),
            [draw.SAMPLES, draw.FRAME_LINE, draw.RESIDUALS, TRIED, CHEAPEST, draw.BEST_LINE],
        )

    def picture() -> draw.Picture:
        held = cheapest(slopes.trials[: slopes_tried.value]).value if weight.chosen else None
        plan, backdrop = stage(held)
        chart, tried = backdrop.panels[1], plan.trials[: int(frame.value)]
        value = plan.trials[frame.frame - 1].value - frame.lag * plan.step
        now, best = Trial(value, plan.cost_at(value)), cheapest(tried)
        line, (values, costs) = space.line(*plan.line_at(value)), zip(*tried, strict=True)
        marks = [
            plot.residuals(*line),
            plot.line(draw.YOUR_LINE, *line),
            chart.mark(TRAIL, values, costs),
            chart.mark(TRIED, values, costs),
            chart.mark(draw.YOUR_POINT, *now),
            chart.mark(CHEAPEST, *best),
        ]
        verdict = _trend(tried, best)
        if show_best.value:
            marks.append(plot.line(draw.BEST_LINE, *data.bowl.best))
            marks.append(chart.mark(draw.BEST_LINE, chart.x_range, [data.bowl.least_cost] * 2))
            verdict = f"The best line has J = {draw.number(data.bowl.least_cost)}."
        caption = (
            f"Frame {frame.frame} of {last()}: {space.equation(*plan.line_at(value))} "
            f"has cost J = {draw.number(now.cost)}.{space.note}\n"
            f"Best so far: {plan.name} = {plan.text(best.value)}, "
            f"with J = {draw.number(best.cost)}. {verdict}"
        )
        return draw.Picture(backdrop, marks, caption)

    play = Play(frame, resumes_after=[go_on, show_best])
    controls = {"play": play, "frame": frame, "go_on": go_on, "weight": weight}
    controls |= {"show_best": show_best, "slopes_tried": slopes_tried}
    return Lab("sweep one weight", controls, picture, settings)


def _trend(tried: list[Trial], best: Trial) -> str:
    if len(tried) == 1:
        return "Press Play to try the others."
    if best is tried[-1]:
        return "The cost has fallen at every frame."
    return "The cost has stopped falling." if best is tried[-2] else "The cost is rising again."
