"""Lesson 4: a ball on the cost surface follows the line's sliders."""

from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from .engine import Lab, LineControls, Turn, needs_varying_x

# From nearly along the valley, where both of its walls show.
FIRST_VIEW = (-32.0, 27.0)
RINGS = 11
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
            *cost_surface(seen, space),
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


def cost_surface(view: draw.Projection, space: draw.LineSpace) -> list[draw.Mark]:
    """The bowl over the map's square, in bands between its contours.

    A bowl is convex, so no depth sorting is needed: its underside can only hide its inside.
    """
    slopes, intercepts = draw.rings(space.bowl, (space.span, space.span), space.bowl.best, RINGS)
    across, up = view.place(slopes, intercepts, space.cost(slopes, intercepts))
    # A cell shows its inside if its corners still run anticlockwise on the screen.
    diagonal_1 = across[1:, 1:] - across[:-1, :-1], up[1:, 1:] - up[:-1, :-1]
    diagonal_2 = across[:-1, 1:] - across[1:, :-1], up[:-1, 1:] - up[1:, :-1]
    area = diagonal_1[0] * diagonal_2[1] - diagonal_1[1] * diagonal_2[0]
    inside, underside = [], []
    for ring, shade in enumerate(draw.cost_shades(RINGS)):
        band = np.stack([across[ring : ring + 2], up[ring : ring + 2]], axis=-1)
        fill = draw.Pen(shade, width=0.5, fill=shade)
        inside.append(view.panel.mark(fill, *_strips(band, area[ring] > 0).T))
        see_through = fill.but(width=0, fill=draw.COST_COLOURS[-1], opacity=0.35)
        underside.append(view.panel.mark(see_through, *_strips(band, area[ring] < 0).T))
    circles = np.pad([across[1:], up[1:]], ((0, 0), (0, 0), (0, 1)), constant_values=np.nan)
    lines = draw.Pen(draw.CONTOUR_COLOUR, width=0.9)
    return [*inside, *underside, view.panel.mark(lines, *circles)]


def _strips(band: Array, chosen: np.typing.NDArray[np.bool_]) -> Array:
    """The outline of each unbroken run of chosen cells between a band's two rings."""
    ends = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).tolist()
    parts = [np.empty((0, 2))]
    for first, last in zip(ends[::2], ends[1::2], strict=True):
        inner, outer = band[:, first : last + 1]
        parts += [outer, inner[::-1], outer[:1], np.full((1, 2), np.nan)]
    return np.concatenate(parts)
