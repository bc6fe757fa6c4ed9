"""A line with its slope and intercept marked."""

from ...basics.results import Line
from ...basics.samples import Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.data_plot import DataPlot, your_line
from ...drawing.layout import row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Label, Mark
from ...drawing.ranges import round_up
from ...drawing.text import number
from ...maths.model import height_at

STEP = style.CURVE.but(label="run and rise")


class WarmUpScene:
    def __init__(self, data: Samples) -> None:
        self.space = LineSpace(data)
        self.plot = DataPlot(data, row(None)[0], "Move a slider, or drag the line")
        self.backdrop = Backdrop(
            "Samples and your line, with a step along the line that shows its slope.",
            [self.plot.panel],
            self.plot.samples(),
            [style.SAMPLES, style.YOUR_LINE, STEP],
        )

    def picture(self, point: Line) -> Picture:
        plot, line = self.plot, self.space.line(*point)
        left, right = plot.panel.x_range
        run = round_up((right - left) / 8)
        start, rise = (left + right - run) / 2, line.slope * run
        low = height_at(start, *line)
        marks: list[Mark | Label] = [
            plot.panel.mark(STEP, [start, start + run, start + run], [low, low, low + rise]),
            *your_line(plot, line),
            plot.handles(*line),
        ]
        change = (
            f"{'rises' if rise > 0 else 'falls'} by {number(abs(rise))}" if rise else "is level"
        )
        caption = (
            f"Your line is {self.space.equation(*point)}. At x = 0 its height is "
            f"{number(line.intercept)}, and over a run of {run:g} it {change}.{self.space.note}"
        )
        return Picture(self.backdrop, marks, caption)
