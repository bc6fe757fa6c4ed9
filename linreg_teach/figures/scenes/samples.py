"""Still pictures of samples, alone or against one line."""

from ...basics import checks
from ...basics.samples import Samples, require_samples, require_varying_x
from ...basics.wording import counted
from ...methods.measures import cost
from .. import style
from ..data_plot import DataPlot
from ..drawing.backdrop import Backdrop
from ..drawing.layout import row
from ..drawing.picture import Picture
from ..ranges import Span
from ..text import equation, number


def samples(data: Samples, true_line: bool = False) -> Picture:
    """The samples as a scatter plot, with the line that made them if you ask for it."""
    plot = DataPlot(data, row(None)[0])
    marks, legend = plot.samples(), [style.SAMPLES]
    description = f"{counted(len(data), 'sample')} of {data.y_name} against {data.x_name}"
    if true_line:
        if data.truth is None:
            raise ValueError("Only made-up samples have a true line. Leave out true_line=True.")
        marks.insert(0, plot.line(style.TRUE_LINE, *data.truth))
        legend.append(style.TRUE_LINE)
        description += ", and the true line"
    return Picture(Backdrop(f"{description}.", [plot.panel], marks, legend))


def residuals(
    data: Samples,
    line: tuple[float, float] | None = None,
    x_range: Span | None = None,
    y_range: Span | None = None,
) -> Picture:
    """A dotted segment from each sample to a (slope, intercept), by default the true line.

    Measured data has no true line, so there it is the best one.
    """
    if line is not None:
        pen, line = style.YOUR_LINE, checks.pair(line, "line")
    elif truth := require_samples(data).truth:
        pen, line = style.TRUE_LINE, truth
    else:
        pen, line = style.BEST_LINE, require_varying_x(data).bowl.best
    x_range = None if x_range is None else checks.interval(x_range, "x_range")
    y_range = None if y_range is None else checks.interval(y_range, "y_range")
    plot = DataPlot(data, row(None)[0], x_range=x_range, y_range=y_range)
    backdrop = Backdrop(
        "A dotted vertical segment joins each sample to the line.",
        [plot.panel],
        [plot.residuals(*line), plot.line(pen, *line), *plot.samples()],
        [style.SAMPLES, pen, style.RESIDUALS],
    )
    return Picture(backdrop, caption=line_and_cost(data, line))


def line_and_cost(data: Samples, line: tuple[float, float]) -> str:
    return f"{equation(*line, data.bowl)} has cost J = {number(cost(data, *line))}."
