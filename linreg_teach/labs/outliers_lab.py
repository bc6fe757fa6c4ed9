"""Lesson 12: drag a data point away, and watch how the best lines of three losses move."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples, require_varying_x
from ..maths import losses
from ..maths.model import residuals
from .engine import Button, Lab, MovablePoints, Slider, needs_varying_x

Loss = Callable[[Array], Array]

MOST_FITTED = 100
POINTS = draw.SAMPLES.but(size=12)
ON_CURVE = draw.SAMPLES.but(label="", size=7)
SQUARED = draw.BEST_LINE.but(label="squared loss")
ABSOLUTE = draw.Pen(draw.PURPLE, "absolute loss", width=3)
HUBER = draw.Pen(draw.ORANGE, "Huber loss", width=5, dash=(5, 6))
PENS = SQUARED, ABSOLUTE, HUBER


@needs_varying_x
def outliers(data: Samples, **settings: object) -> Lab:
    """Drag a data point, and compare the lines of three losses. Keywords: points, delta."""
    few = draw.shown_subset(require_varying_x(data), MOST_FITTED)
    note = f" This lab fits {len(few)} of the {len(data):,} points." if few is not data else ""
    wide, narrow = draw.row(None, 230)
    plot = draw.DataPlot(few, wide, "Drag a data point", y_range=draw.padded(few.y, 0.6))
    reach = plot.panel.y_range[1] - plot.panel.y_range[0]
    charts = _loss_charts(narrow, reach)
    backdrop = draw.Backdrop(
        "Data points and the best line for each of three losses, beside the curve of each loss.",
        [plot.panel, *charts],
        legend=[POINTS, *PENS],
    )
    usual = float(f"{losses.usual_delta(few.x, few.y):.2g}")
    deltas = np.geomspace(usual / 4, max(reach, 4 * usual), 80)
    delta = Slider(
        "Huber's δ",
        sorted({usual, *(float(f"{value:.2g}") for value in deltas)}),
        usual,
        partial(draw.number, digits=2),
    )
    points = MovablePoints(plot)

    def picture() -> draw.Picture:
        x, y = points.x, points.y
        lines = points.bowl.best, losses.absolute_line(x, y), losses.huber_line(x, y, delta.value)
        huber = partial(losses.huber_loss, delta=delta.value)
        curves: list[Loss] = [losses.squared_loss, losses.absolute_loss, huber]
        sizes = np.abs(residuals(x, y, *lines[1]))
        ringed = int(sizes.argmax()) if points.held is None else points.held
        edges = [-delta.value, delta.value]
        marks: list[draw.Mark | draw.Label] = [charts[2].segments(draw.GUIDE, edges, 0, edges, 0.7)]
        for pen, chart, loss, line in zip(PENS, charts, curves, lines, strict=True):
            marks.append(plot.line(pen, *line))
            marks += _loss_curve(chart, pen, loss, residuals(x, y, *line), ringed)
        marks.append(plot.panel.mark(POINTS, x, y))
        marks.append(plot.panel.mark(draw.HELD_SAMPLE, x[ringed], y[ringed]))
        tiny = 1e-12 * points.bowl.slope_scale
        first, second, third = (
            draw.number(slope if abs(slope) > tiny else 0) for slope, _ in lines
        )
        caption = (
            f"The slope is {first} by squared loss, {second} by absolute loss "
            f"and {third} by Huber loss.\n"
        )
        shares = "The percentages are the circled point's share of the pull on each line."
        return draw.Picture(backdrop, marks, f"{caption}{points.news or shares}{note}")

    controls = {"delta": delta, "points": points, "put_back": Button("Put back", points.put_back)}
    return Lab("three losses and an outlier", controls, picture, settings)


def _loss_charts(box: draw.Box, reach: float) -> list[draw.Panel]:
    """One above another. The losses have different units, so each curve is scaled to fit."""
    height = box.height / 3
    return [
        draw.Panel(
            pen.label, box._replace(top=box.top + k * height + 8, height=height - 8),
            (-reach, reach), (-0.1, 1.1), "residual" if pen is HUBER else "", pen.label.split()[0],
            "The loss of each point" if pen is SQUARED else "",
            x_ticks=None if pen is HUBER else {}, y_ticks={}, grid=False,
        )
        for k, pen in enumerate(PENS)
    ]  # fmt: skip


def _loss_curve(
    chart: draw.Panel, pen: draw.Pen, loss: Loss, r: Array, ringed: int
) -> list[draw.Mark | draw.Label]:
    along = np.linspace(*chart.x_range, 41)
    curve, each = loss(along), loss(r)
    # A point pulls on the line with the steepness of its loss, which a small nudge measures.
    pulls = loss(np.abs(r) + 1e-6 * along[-1]) - each
    return [
        chart.mark(pen.but(dash=(), width=3), along, curve / curve[0]),
        chart.mark(ON_CURVE, r, each / curve[0]),
        chart.mark(draw.HELD_SAMPLE, r[ringed], each[ringed] / curve[0]),
        chart.note(f"pull {pulls[ringed] / pulls.sum():.0%}", 0.5, 0.85, align="center"),
    ]
