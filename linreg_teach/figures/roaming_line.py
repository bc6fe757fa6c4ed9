"""A line that can be any point of the cost map, and so can miss the samples' panel altogether."""

from ..basics.results import Line
from ..basics.samples import Samples
from ..maths.model import height_at
from . import style
from .data_plot import DataPlot
from .drawing.layout import Box
from .drawing.panel import Label, Mark
from .ranges import padded


def roomy_plot(data: Samples, box: Box, title: str) -> DataPlot:
    return DataPlot(data, box, title, y_range=padded(data.y, 0.45))


def your_line(plot: DataPlot, line: Line) -> list[Mark | Label]:
    """The line, and where it has gone if it is out of sight."""
    panel, mark = plot.panel, plot.line(style.YOUR_LINE, *line)
    heights = [height_at(x, *line) for x in panel.x_range]
    if min(heights) > panel.y_range[1]:
        return [mark, panel.note("↑ the line is above", 0.03, 0.95, style.ORANGE)]
    if max(heights) < panel.y_range[0]:
        return [mark, panel.note("↓ the line is below", 0.98, 0.13, style.ORANGE, "right")]
    return [mark]
