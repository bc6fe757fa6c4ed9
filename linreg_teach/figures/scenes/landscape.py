"""The cost map beside the samples: a point on the one is a line among the other."""

import numpy as np

from ...basics.results import Line
from ...basics.samples import Samples
from ...basics.wording import counted
from ...drawing import Backdrop, Picture, style
from ...drawing.cost_map import contours, highest_excess, map_panel
from ...drawing.data_plot import roomy_plot, your_line
from ...drawing.layout import SQUARE, row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Label, Mark
from ...drawing.ranges import Span, round_up
from ...drawing.text import number
from ...maths.bowl import Bowl
from ...maths.editable import EditableSamples

# Covers a sample of the backdrop, which stays as it is when the sample is dragged away.
OLD_PLACE = style.SAMPLES.but(colour=style.GREY, label="", width=1.2, fill=style.PAPER)
MOVED = style.SAMPLES.but(colour=style.INK, label="moved", width=2, size=12)
FIRST_BOTTOM = style.BEST_POINT.but(colour=style.GREY, label="", width=1.2, size=12, fill=None)


class LandscapeScene:
    def __init__(self, data: Samples) -> None:
        self.space = space = LineSpace(data)
        self._map_box, right = row(SQUARE, None)
        self.plot = roomy_plot(data, right, "Drag a sample")
        self.bowl: Bowl = space.bowl
        """In working units, with the samples where they now stand."""
        self.points = EditableSamples(data, self.plot.rows)
        self.backdrops = {zoomed: self._backdrop(zoomed) for zoomed in (False, True)}

    def spans(self, zoomed: bool) -> tuple[Span, Span]:
        """Of slopes and of intercepts. They are equally long, so the valley keeps its shape."""
        if not zoomed:
            return self.space.span, self.space.span
        bowl = self.space.bowl
        reach = min(round_up(0.4 * bowl.slope_scale), self.space.span[1] / 2)
        slope, intercept = (round(4 * value / reach) * reach / 4 for value in bowl.best)
        return (slope - reach, slope + reach), (intercept - reach, intercept + reach)

    def sample_near(self, x: float, y: float) -> tuple[int, float]:
        """Which of the shown samples is nearest, and how many pixels away it is."""
        return self.plot.panel.nearest(self.points.x, self.points.y, x, y)

    def move(self, sample: int, x: float, y: float) -> bool:
        """False, and no move, if x would then not vary."""
        before = self.points.x[sample], self.points.y[sample]
        self.points.move(sample, x, y)
        if not (bowl := self.points.bowl()).sd_x:
            self.points.move(sample, *before)
            return False
        self.bowl = self.space.units.bowl(bowl)
        return True

    def put_back(self) -> None:
        self.points.reset()
        self.bowl = self.space.bowl

    def picture(self, point: Line, zoomed: bool, show_best: bool, news: str = "") -> Picture:
        space, plot, bowl = self.space, self.plot, self.bowl
        backdrop = self.backdrops[zoomed]
        chart, to_data = backdrop.panels[0], space.units.cost_to_data
        marks: list[Mark | Label] = []
        verdict = news or "Darker bands cost more. Every point on one ring costs the same."
        moved = np.flatnonzero((self.points.x != plot.x) | (self.points.y != plot.y))
        if len(moved):
            old, new = ((points.x[moved], points.y[moved]) for points in (plot, self.points))
            marks += contours(chart, bowl, highest_excess(chart, space.bowl))
            marks += [plot.panel.mark(OLD_PLACE, *old), plot.panel.mark(MOVED, *new)]
            verdict = (
                f"With {len(moved):,} of {counted(len(space.data), 'sample')} moved, "
                f"the least cost goes from {number(to_data(space.bowl.least_cost))} "
                f"to {number(to_data(bowl.least_cost))}."
            )
        if show_best:
            if len(moved):
                marks.append(chart.mark(FIRST_BOTTOM, *space.bowl.best))
            marks.append(chart.mark(style.BEST_POINT, *bowl.best))
            marks.append(plot.line(style.BEST_LINE, *space.line(*bowl.best)))
            verdict = news or (
                f"The bottom of the bowl is the best line, {space.equation(*bowl.best)}, "
                f"with J = {number(to_data(bowl.least_cost))}."
            )
        marks += [chart.mark(style.YOUR_POINT, *point), *your_line(plot, space.line(*point))]
        cost = number(to_data(bowl.cost(*point)))
        caption = f"Your point is the line {space.equation(*point)}, with J = {cost}.{space.note}"
        return Picture(backdrop, marks, f"{caption}\n{verdict}")

    def _backdrop(self, zoomed: bool) -> Backdrop:
        chart = map_panel(self.space, self._map_box, "Drag on the map", *self.spans(zoomed))
        return Backdrop(
            "A contour map of the cost, beside the samples and the line of the chosen point.",
            [chart, self.plot.panel],
            [*contours(chart, self.space.bowl), *self.plot.samples()],
            [
                style.YOUR_POINT.but(label="your point"),
                style.BEST_POINT,
                style.SAMPLES,
                style.YOUR_LINE,
                style.BEST_LINE,
            ],
        )
