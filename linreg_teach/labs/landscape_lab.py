"""Lesson 4: every point of the map is a line, and the data points shape the map."""

from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples
from ..basics.wording import counted
from ..maths.model import Pair
from ..maths.units import round_up
from ..methods.own_cost import DataCost
from .engine import Button, Lab, LineControls, MovablePoints, Switch, needs_varying_x
from .engine.cost_survey import NO_MINIMUM, BowlSurvey, OwnSurvey, Survey, opening_survey, rows_for

# The backdrop still shows a dragged point where it began, so this hollow marker covers it.
OLD_PLACE = draw.SAMPLES.but(colour=draw.GREY, label="", width=1.2, fill=draw.PAPER)
MOVED = draw.SAMPLES.but(colour=draw.INK, label="moved", width=2, size=12)
FIRST_MINIMUM = draw.BEST_POINT.but(colour=draw.GREY, label="", width=1.2, size=12, fill=None)
YOUR_POINT = draw.YOUR_POINT.but(label="your point")


@needs_varying_x
def landscape(data: Samples, cost: DataCost | None = None, **settings: object) -> Lab:
    """Drag on the cost map, or drag a data point.

    `cost` is a function of your own that takes (x, y, slope, intercept).
    Keywords: slope, intercept, zoom, show_best, points.
    """
    data, note = rows_for(cost, data)
    space, (square, wide) = draw.LineSpace(data), draw.row(draw.SQUARE, None)
    plot = draw.DataPlot(data, wide, "Drag a data point", y_range=draw.padded(data.y, 0.45))
    first = opening_survey(space, cost)
    maps = {
        False: draw.map_panel(space, square, "Drag on the map"),
        True: draw.map_panel(space, square, "Drag on the map", *_close_up(space, first.best)),
    }
    backdrops = {
        zoomed: draw.Backdrop(
            "A contour map of the cost, beside the data points and the line of the chosen point.",
            [chart, plot.panel],
            [*first.contours(chart), *plot.samples()],
            [YOUR_POINT, draw.BEST_POINT, draw.SAMPLES, draw.YOUR_LINE, draw.BEST_LINE],
        )
        for zoomed, chart in maps.items()
    }
    yours, points = LineControls(space), MovablePoints(plot)
    zoom = Switch("zoom to the valley", action=lambda: yours.offer(*maps[zoom.value].spans))
    show_best = Switch("show the best line")

    @lru_cache(1)
    def reshaped(places: bytes, chart: draw.Panel) -> tuple[Survey, list[draw.Mark]]:
        """For the points as they now stand. `places` only tells the cache that one has moved."""
        now: Survey = (
            OwnSurvey(space, points.samples(), cost) if cost else BowlSurvey(space, points.bowl)
        )
        return now, now.contours(chart)

    def picture() -> draw.Picture:
        chart, survey = maps[zoom.value], first
        marks: list[draw.Mark | draw.Label] = []
        verdict = "Darker bands have a higher cost. All points on one contour have the same cost."
        moved = np.flatnonzero((points.x != plot.x) | (points.y != plot.y))
        if len(moved):
            survey, contours = reshaped(np.append(points.x, points.y).tobytes(), chart)
            marks += contours
            marks.append(plot.panel.mark(OLD_PLACE, plot.x[moved], plot.y[moved]))
            marks.append(plot.panel.mark(MOVED, points.x[moved], points.y[moved]))
            verdict = (
                f"With {len(moved):,} of {counted(len(data), 'data point')} moved, "
                f"the minimum cost goes from {draw.number(first.least)} "
                f"to {draw.number(survey.least)}."
            )
        if not survey.has_minimum:
            verdict = NO_MINIMUM
        elif show_best.value:
            if len(moved):
                marks.append(chart.mark(FIRST_MINIMUM, *first.best))
            marks.append(chart.mark(draw.BEST_POINT, *survey.best))
            marks.append(plot.line(draw.BEST_LINE, *space.line(*survey.best)))
            best, least = space.equation(*survey.best), draw.number(survey.least)
            verdict = f"The minimum is the best line, {best}, with J = {least}."
        marks += [
            chart.mark(draw.YOUR_POINT, *yours.line),
            *plot.your_line(*space.line(*yours.line)),
        ]
        line, height = space.equation(*yours.line), draw.number(survey.cost(*yours.line))
        caption = f"Your point is the line {line}, with J = {height}.{space.note}"
        verdict = f"{points.news or verdict}{note}"
        return draw.Picture(backdrops[zoom.value], marks, f"{caption}\n{verdict}")

    controls = {**yours.sliders, "zoom": zoom, "show_best": show_best, "points": points}
    controls |= {"put_back": Button("Put back", points.put_back), "drag": yours.on_map(maps[False])}
    return Lab("explore the cost map", controls, picture, settings)


def _close_up(space: draw.LineSpace, centre: Pair) -> tuple[draw.Span, draw.Span]:
    """Of slopes and of intercepts. They are equally long, so the valley keeps its shape."""
    reach = min(round_up(0.4 * space.bowl.slope_scale), space.span[1] / 2)
    slope, intercept = (round(4 * value / reach) * reach / 4 for value in centre)
    return (slope - reach, slope + reach), (intercept - reach, intercept + reach)
