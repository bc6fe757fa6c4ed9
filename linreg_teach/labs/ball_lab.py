"""Lesson 4: a ball on the cost surface follows the line's sliders."""

from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples
from .engine import Lab, LineControls, Turn, needs_varying_x

# From nearly along the valley, where both of its walls show.
FIRST_VIEW = (-32.0, 27.0)
BALL = draw.YOUR_POINT.but(label="ball", size=24)
SLICES = draw.CURVE.but(label="one weight changes", width=2.5)
DROP = draw.GUIDE.but(colour=draw.ORANGE, width=2, dash=(4, 3))


@needs_varying_x
def ball(data: Samples, **settings: object) -> Lab:
    """Move a line, and watch its ball on the cost surface. Keywords: slope, intercept, view."""
    space, (left, _) = draw.LineSpace(data), draw.row(300, None)
    plot = draw.DataPlot(data, left, "Your line", y_range=draw.padded(data.y, 0.45))
    scene = draw.panel_3d(draw.Box(400, 32, 560, 388))
    top = float(space.cost(*np.meshgrid(space.span, space.span)).max())
    yours, view = LineControls(space, (space.span[0] / 2, 0)), Turn(scene, FIRST_VIEW)
    along = np.linspace(*space.span, 31)
    backdrop = draw.Backdrop(
        "Data points and your line, beside a 3D surface of the cost with a ball on it.",
        [plot.panel, scene],
        plot.samples(),
        [draw.SAMPLES, draw.YOUR_LINE, BALL, SLICES, draw.BEST_POINT],
    )

    @lru_cache(1)
    def surface(seen: draw.Projection) -> list[draw.Mark | draw.Label]:
        return [
            *seen.axes([space.slope_name, space.intercept_name, draw.COST]),
            *draw.cost_surface(seen, space),
            seen.mark(draw.BEST_POINT, *space.bowl.best, data.bowl.least_cost),
        ]

    def picture() -> draw.Picture:
        seen = draw.Projection(scene, (space.span, space.span, (0, top)), *view.value)
        slope, intercept = yours.line
        line, cost = space.line(slope, intercept), space.cost(slope, intercept)
        marks = [
            plot.residuals(*line),
            *surface(seen),
            *plot.your_line(*line),
            seen.mark(SLICES, along, intercept, space.cost(along, np.asarray(intercept))),
            seen.mark(SLICES, slope, along, space.cost(np.asarray(slope), along)),
            seen.mark(DROP, slope, intercept, [0, cost]),
            seen.mark(BALL, slope, intercept, cost),
            scene.note(f"The height of the ball is J = {draw.number(cost)}", 0.3, 0.96),
        ]
        caption = (
            f"The ball is your line, {space.equation(slope, intercept)}. "
            f"Its height is the cost, J = {draw.number(cost)}.\nThe minimum cost is "
            f"J = {draw.number(data.bowl.least_cost)}. Drag the surface to turn it.{space.note}"
        )
        return draw.Picture(backdrop, marks, caption)

    return Lab("a ball on the cost surface", {**yours.sliders, "view": view}, picture, settings)
