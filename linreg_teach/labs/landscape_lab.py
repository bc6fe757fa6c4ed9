"""Lesson 4: every point of the map is a line, and the data points shape the map."""

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples
from ..basics.wording import counted
from ..maths.units import round_up
from .engine import Button, Lab, LineControls, MovablePoints, Switch, needs_varying_x

# Covers a point of the backdrop, which stays as it is when that point is dragged away.
OLD_PLACE = draw.SAMPLES.but(colour=draw.GREY, label="", width=1.2, fill=draw.PAPER)
MOVED = draw.SAMPLES.but(colour=draw.INK, label="moved", width=2, size=12)
FIRST_MINIMUM = draw.BEST_POINT.but(colour=draw.GREY, label="", width=1.2, size=12, fill=None)
YOUR_POINT = draw.YOUR_POINT.but(label="your point")


@needs_varying_x
def landscape(data: Samples, **settings: object) -> Lab:
    """Drag on the cost map, or drag a data point.

    Keywords: slope, intercept, zoom, show_best, points.
    """
    space, (square, wide) = draw.LineSpace(data), draw.row(draw.SQUARE, None)
    plot = draw.DataPlot(data, wide, "Drag a data point", y_range=draw.padded(data.y, 0.45))
    maps = {
        False: draw.map_panel(space, square, "Drag on the map"),
        True: draw.map_panel(space, square, "Drag on the map", *_close_up(space)),
    }
    backdrops = {
        zoomed: draw.Backdrop(
            "A contour map of the cost, beside the data points and the line of the chosen point.",
            [chart, plot.panel],
            [*draw.contours(chart, space.bowl), *plot.samples()],
            [YOUR_POINT, draw.BEST_POINT, draw.SAMPLES, draw.YOUR_LINE, draw.BEST_LINE],
        )
        for zoomed, chart in maps.items()
    }
    yours, points = LineControls(space), MovablePoints(plot)
    zoom = Switch("zoom to the valley", action=lambda: yours.offer(*maps[zoom.value].spans))
    show_best = Switch("show the best line")

    def picture() -> draw.Picture:
        chart, bowl = maps[zoom.value], space.units.bowl(points.bowl)
        least = draw.number(points.bowl.least_cost)
        marks: list[draw.Mark | draw.Label] = []
        verdict = "Darker bands have a higher cost. All points on one contour have the same cost."
        moved = np.flatnonzero((points.x != plot.x) | (points.y != plot.y))
        if len(moved):
            marks += draw.contours(chart, bowl, draw.highest_excess(chart, space.bowl))
            marks.append(plot.panel.mark(OLD_PLACE, plot.x[moved], plot.y[moved]))
            marks.append(plot.panel.mark(MOVED, points.x[moved], points.y[moved]))
            verdict = (
                f"With {len(moved):,} of {counted(len(data), 'data point')} moved, "
                f"the minimum cost goes from {draw.number(data.bowl.least_cost)} to {least}."
            )
        if show_best.value:
            marks += [chart.mark(FIRST_MINIMUM, *space.bowl.best)] * bool(len(moved))
            marks.append(chart.mark(draw.BEST_POINT, *bowl.best))
            marks.append(plot.line(draw.BEST_LINE, *points.bowl.best))
            verdict = (
                f"The minimum is the best line, {space.equation(*bowl.best)}, with J = {least}."
            )
        marks += [
            chart.mark(draw.YOUR_POINT, *yours.line),
            *plot.your_line(*space.line(*yours.line)),
        ]
        cost = draw.number(space.units.cost_to_data(bowl.cost(*yours.line)))
        caption = (
            f"Your point is the line {space.equation(*yours.line)}, with J = {cost}.{space.note}"
        )
        return draw.Picture(backdrops[zoom.value], marks, f"{caption}\n{points.news or verdict}")

    controls = {**yours.sliders, "zoom": zoom, "show_best": show_best, "points": points}
    controls |= {"put_back": Button("Put back", points.put_back), "drag": yours.on_map(maps[False])}
    return Lab("explore the cost map", controls, picture, settings)


def _close_up(space: draw.LineSpace) -> tuple[draw.Span, draw.Span]:
    """Of slopes and of intercepts. They are equally long, so the valley keeps its shape."""
    reach = min(round_up(0.4 * space.bowl.slope_scale), space.span[1] / 2)
    slope, intercept = (round(4 * value / reach) * reach / 4 for value in space.bowl.best)
    return (slope - reach, slope + reach), (intercept - reach, intercept + reach)
