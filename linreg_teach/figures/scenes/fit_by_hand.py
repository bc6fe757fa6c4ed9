"""A line among the samples, its residuals, and a bar as tall as its cost."""

from ...basics.results import Line
from ...basics.samples import Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.data_plot import DataPlot, your_line
from ...drawing.layout import row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Label, Mark, Panel
from ...drawing.ranges import round_up
from ...drawing.text import number
from ...maths.model import sum_of_squares

COST_BAR = style.YOUR_LINE.but(width=0, fill=style.ORANGE)


class FitByHandScene:
    description = "Samples, your line and its residuals, beside a bar that shows the cost."
    misses = style.RESIDUALS

    def __init__(self, data: Samples) -> None:
        self.space = space = LineSpace(data)
        wide, narrow = row(None, 90)
        self.plot = DataPlot(data, wide, "Drag the line by an end, or by its middle")
        top = round_up(1.2 * space.cost(*space.poor_guess))
        self.gauge = Panel("cost", narrow, (0, 1), (0, top), y_label=style.COST, x_ticks={})
        self.backdrop = Backdrop(
            self.description,
            [self.plot.panel, self.gauge],
            self.plot.samples(),
            [style.SAMPLES, style.YOUR_LINE, self.misses, style.BEST_LINE],
        )

    def picture(self, point: Line, show_best: bool) -> Picture:
        space, plot, gauge = self.space, self.plot, self.gauge
        line, cost, bowl = space.line(*point), space.cost(*point), space.data.bowl
        top = gauge.y_range[1]
        marks: list[Mark | Label] = [
            self.draw_misses(line),
            *your_line(plot, line),
            plot.handles(*line),
            gauge.rectangles(COST_BAR, 0.2, 0, 0.8, min(cost, top)),
            gauge.note(f"{number(cost)}{' ↑' if cost > top else ''}", 0.5, 1.05, align="center"),
        ]
        verdict = "How low can you get J?"
        if show_best:
            marks.append(plot.line(style.BEST_LINE, *bowl.best))
            marks.append(gauge.mark(style.BEST_LINE, [0, 1], [bowl.least_cost] * 2))
            best = space.equation(*space.bowl.best)
            verdict = f"The best line is {best}, with J = {number(bowl.least_cost)}."
        n = len(space.data)
        formula = f"{number(sum_of_squares(cost, n))} / {2 * n:,} = {number(cost)}"
        caption = (
            f"Your line {space.equation(*point)} costs J = sum of squared residuals / 2n = "
            f"{formula}.\n{verdict}{space.note}"
        )
        return Picture(self.backdrop, marks, caption)

    def draw_misses(self, line: Line) -> Mark:
        return self.plot.residuals(*line)
