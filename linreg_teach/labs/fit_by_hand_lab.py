"""Lesson 2: move a line until its cost is as low as you can get it."""

from collections.abc import Callable, Mapping

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples, require_samples
from ..maths.model import residuals, sum_of_squares
from ..maths.units import round_up
from ..methods.own_cost import DataCost
from .engine import Lab, LineControls, Switch, needs_varying_x
from .engine.cost_survey import NO_MINIMUM, opening_survey, rows_for

MOST_SQUARES = 7
COST_BAR = draw.YOUR_LINE.but(width=0, fill=draw.ORANGE)


@needs_varying_x
def fit_by_hand(data: Samples, cost: DataCost | None = None, **settings: object) -> Lab:
    """Fit a line by hand, and watch its residuals. Keywords: slope, intercept, show_best.

    `cost` is a function of your own that takes (x, y, slope, intercept).
    """
    data, note = rows_for(cost, data)
    title = "fit a line by hand"
    return _by_hand(title, data, draw.RESIDUALS, draw.DataPlot.residuals, settings, note, cost)


@needs_varying_x
def squares(data: Samples, **settings: object) -> Lab:
    """Shrink the squares on a few of the data points. Keywords: slope, intercept, show_best."""
    n = len(require_samples(data))
    ranks = np.linspace(0, n - 1, min(n, MOST_SQUARES)).round().astype(int)
    few = data.subset(np.argsort(data.x, kind="stable")[ranks])
    note = f" This lab uses {len(few)} of the {n:,} data points." if len(few) < n else ""
    return _by_hand("least squares, with squares", few, draw.SQUARES, _squares, settings, note)


def _squares(plot: draw.DataPlot, slope: float, intercept: float) -> draw.Mark:
    sides = residuals(plot.x, plot.y, slope, intercept)
    # Each square lies on the side of its residual that is away from the line.
    widths = sides * plot.panel.x_per_y * (1 if slope >= 0 else -1)
    return plot.panel.rectangles(draw.SQUARES, plot.x, plot.y, plot.x + widths, plot.y + sides)


def _by_hand(
    title: str,
    data: Samples,
    pen: draw.Pen,
    draw_residuals: Callable[[draw.DataPlot, float, float], draw.Mark],
    settings: Mapping[str, object],
    note: str = "",
    own: DataCost | None = None,
) -> Lab:
    space, (wide, narrow) = draw.LineSpace(data), draw.row(None, 90)
    plot = draw.DataPlot(data, wide, "Drag the line by an end, or by its middle")
    survey = opening_survey(space, own)
    cost_of = space.cost_by_points if own is None else survey.cost
    # A reader's own cost may be negative, or 0 everywhere.
    opening, floor = cost_of(*space.poor_guess), min(survey.least, 0)
    top = floor + round_up(1.2 * abs(opening - floor) or 1)
    gauge = draw.Panel("cost", narrow, (0, 1), (floor, top), y_label=draw.COST, x_ticks={})
    reading_height = 1.11 if draw.has_y_factor(gauge) else 1.05
    backdrop = draw.Backdrop(
        f"Data points, your line and its {pen.label}, beside a bar that shows the cost.",
        [plot.panel, gauge],
        plot.samples(),
        [draw.SAMPLES, draw.YOUR_LINE, pen, draw.BEST_LINE],
    )
    yours, show_best = LineControls(space), Switch("show the best line")

    def picture() -> draw.Picture:
        line, cost = space.line(*yours.line), cost_of(*yours.line)
        reading = f"{draw.number(cost)} ↑" if cost > top else draw.number(cost)
        marks = [
            draw_residuals(plot, *line),
            *plot.your_line(*line),
            plot.handles(*line),
            gauge.rectangles(COST_BAR, 0.2, floor, 0.8, min(cost, top)),
            gauge.note(reading, 0.5, reading_height, align="center"),
        ]
        verdict = "How low can you make J?"
        if not survey.has_minimum:
            verdict = NO_MINIMUM
        elif show_best.value:
            least, best = survey.least, space.equation(*survey.best)
            marks.append(plot.line(draw.BEST_LINE, *space.line(*survey.best)))
            marks.append(gauge.mark(draw.BEST_LINE, [0, 1], [least, least]))
            verdict = f"The best line is {best}, with J = {draw.number(least)}."
        working = ""
        if own is None:
            total = draw.number(sum_of_squares(cost, len(data)))
            working = f"sum of squared residuals / 2n = {total} / {2 * len(data):,} = "
        caption = (
            f"Your line {space.equation(*yours.line)} has cost J = {working}{draw.number(cost)}.\n"
            f"{verdict}{space.note}{note}"
        )
        return draw.Picture(backdrop, marks, caption)

    controls = {**yours.sliders, "show_best": show_best, "drag": yours.on_data(plot.panel)}
    return Lab(title, controls, picture, settings)
