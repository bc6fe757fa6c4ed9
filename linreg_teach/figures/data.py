"""Data points alone, against one line, and in Anscombe's quartet."""

from dataclasses import replace

from .. import drawing as draw
from ..basics import checks
from ..basics.samples import Samples, require_samples, require_varying_x
from ..basics.wording import counted
from ..datasets.shipped import QUARTET, load_dataset
from ..linear_model.estimates import lm_with_slope
from ..maths import model
from ..methods.measures import cost

MOST_LABELLED = 6
LARGE_POINTS = draw.SAMPLES.but(size=16)
THICK_RESIDUALS = draw.RESIDUALS.but(width=4)


def samples(data: Samples, true_line: bool = False) -> draw.Picture:
    """A scatter plot of the data points, with the true line if you ask for it."""
    plot = draw.DataPlot(data)
    marks, legend = plot.samples(), [draw.SAMPLES]
    description = f"{counted(len(data), 'data point')} of {data.y_name} against {data.x_name}"
    if true_line:
        if data.truth is None:
            raise ValueError("Only generated data has a true line. Leave out true_line=True.")
        marks.insert(0, plot.line(draw.TRUE_LINE, *data.truth))
        legend.append(draw.TRUE_LINE)
        description += ", and the true line"
    return draw.Picture(draw.Backdrop(f"{description}.", [plot.panel], marks, legend))


def residuals(
    data: Samples,
    line: tuple[float, float] | None = None,
    x_range: draw.Span | None = None,
    y_range: draw.Span | None = None,
) -> draw.Picture:
    """A segment from each data point to a (slope, intercept), by default the true line.

    Measured data has no true line, so there it is the best one. With only a few data points,
    each residual is labelled with its value.
    """
    if line is not None:
        pen, line = draw.YOUR_LINE, checks.pair(line, "line")
    elif truth := require_samples(data).truth:
        pen, line = draw.TRUE_LINE, truth
    else:
        pen, line = draw.BEST_LINE, require_varying_x(data).bowl.best
    x_range = None if x_range is None else checks.interval(x_range, "x_range")
    y_range = None if y_range is None else checks.interval(y_range, "y_range")
    plot = draw.DataPlot(data, x_range=x_range, y_range=y_range)
    few = len(data) <= MOST_LABELLED
    points, segments = (LARGE_POINTS, THICK_RESIDUALS) if few else (draw.SAMPLES, draw.RESIDUALS)
    # The residuals are drawn last, so that a marker cannot hide a short one.
    marks = [plot.line(pen, *line), *plot.samples(points)]
    marks.append(replace(plot.residuals(*line), pen=segments))
    if few:
        marks += _residual_labels(plot, line)
    backdrop = draw.Backdrop(
        "A vertical segment joins each data point to the line.",
        [plot.panel],
        marks,
        [points, pen, segments],
    )
    return draw.Picture(backdrop, caption=line_and_cost(data, line))


def _residual_labels(plot: draw.DataPlot, line: tuple[float, float]) -> list[draw.Label]:
    """Each stands beside its data point, on the side that the line is further from."""
    labels = []
    (left, right), (low, high) = plot.panel.spans
    gap = (right - left) / 60
    for x, y, residual in zip(plot.x, plot.y, model.residuals(plot.x, plot.y, *line), strict=True):
        if left <= x <= right and low <= y <= high:
            text = ("+" if residual > 0 else "") + draw.number(residual)
            if (residual > 0) == (line[0] > 0):
                labels.append(plot.panel.label(text, x + gap, y))
            else:
                labels.append(plot.panel.label(text, x - gap, y, align="right"))
    return labels


def line_and_cost(data: Samples, line: tuple[float, float]) -> str:
    return f"{draw.equation(*line, data.bowl)} has cost J = {draw.number(cost(data, *line))}."


def anscombe() -> draw.Picture:
    """Each of the four sets with its best line and its R²."""
    panels: list[draw.Panel] = []
    marks: list[draw.Mark | draw.Label] = []
    for index, (name, box) in enumerate(zip(QUARTET, draw.tiles(1, 4), strict=True)):
        fit = lm_with_slope(data := load_dataset(name))
        y_ticks = {float(y): "" if index else str(y) for y in range(2, 15, 4)}
        y_label = "" if index else "y"
        panel = draw.Panel(name, box, (2, 21), (1, 15), "x", y_label, name, y_ticks=y_ticks)
        panels.append(panel)
        marks += [
            panel.line(draw.BEST_LINE, *fit.line),
            panel.mark(draw.SAMPLES, data.x, data.y),
            panel.note(draw.equation(*fit.line), 0.04, 0.95),
            panel.note(f"R² = {draw.fixed(fit.r_squared, 2)}", 0.96, 0.06, align="right"),
        ]
    description = (
        "Four data sets with the same best line: a loose cloud, an arch, a tight line with one "
        "outlier, and a column with one far point."
    )
    return draw.Picture(draw.Backdrop(description, panels, marks, [draw.SAMPLES, draw.BEST_LINE]))
