"""Draw in three dimensions on a flat panel, without perspective."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..basics.checks import Array
from . import style
from .cost_map import rings
from .layout import Box
from .line_space import LineSpace
from .panel import Label, Mark, Panel, share_of
from .ranges import Span, round_step, round_steps
from .style import Pen
from .text import stepped

FLOOR = Pen(style.GREY, width=1, fill="#F3F5F7")
EDGE = Pen(style.GREY, width=1)
RINGS = 11


def panel_3d(box: Box, title: str = "") -> Panel:
    """A panel with equal scales, which holds the scene and its names from any side."""
    half_height = 0.72
    half_width = half_height * box.width / box.height
    ranges = (-half_width, half_width), (-half_height, half_height)
    return Panel("3D", box, *ranges, title=title, x_ticks={}, y_ticks={}, frame=False)


@dataclass(frozen=True)
class Projection:
    """The ranges of x, y and z, seen from `turn` degrees round and `tilt` degrees above."""

    panel: Panel
    spans: tuple[Span, Span, Span]
    turn: float
    tilt: float
    tallness: float = 0.62
    """The scene stands in a box of this height, on a square floor whose sides have length 1."""

    def place(self, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> tuple[Array, Array]:
        """Where points appear on the panel."""
        x, y, z = (
            share_of(values, span) - 0.5
            for values, span in zip(np.broadcast_arrays(x, y, z), self.spans, strict=True)
        )
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        nearness = x * math.cos(turn) + y * math.sin(turn)
        across = y * math.cos(turn) - x * math.sin(turn)
        return across, self.tallness * z * math.cos(tilt) - nearness * math.sin(tilt)

    def mark(self, pen: Pen, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Mark:
        return self.panel.mark(pen, *self.place(x, y, z))

    def axes(self, names: Sequence[str]) -> list[Mark | Label]:
        """The floor, with x and y named along its two near edges and z on its left corner."""
        (x0, x1), (y0, y1), (floor, top) = self.spans
        xs, ys = np.array([x0, x1, x1, x0, x0]), np.array([y0, y0, y1, y1, y0])
        across, up = self.place(xs[:4], ys[:4], floor)
        near, left = up.argmin(), across.argmin()
        marks: list[Mark | Label] = [
            self.mark(FLOOR, xs, ys, floor),
            self.mark(EDGE, xs[left], ys[left], [floor, top]),
            self._label(names[2], xs[left], ys[left], top + 0.08 * (top - floor)),
        ]
        for axis, (span, edge) in enumerate([((x0, x1), ys[near]), ((y0, y1), xs[near])]):
            outwards = edge - float(np.mean(self.spans[1 - axis]))
            # A tick at a corner would touch one of the other axis.
            ticks = [tick for tick in round_steps(span, 5) if 0.08 < share_of(tick, span) < 0.92]
            words = [(stepped(tick, round_step(span, 5)), tick, 0.16, floor) for tick in ticks]
            # The name stands a little below the floor, clear of the ticks in a low view.
            words.append((names[axis], float(np.mean(span)), 0.62, floor - 0.1 * (top - floor)))
            for text, along, gap, z in words:
                beside = edge + gap * outwards
                x, y = (beside, along) if axis else (along, beside)
                marks.append(self._label(text, x, y, z))
        return marks

    def _label(self, text: str, x: float, y: float, z: float) -> Label:
        across, up = self.place(x, y, z)
        # In a view from high above, a name would otherwise fall off the bottom of the picture.
        height = max(float(up), 0.94 * self.panel.y_range[0])
        return self.panel.label(text, float(across), height, align="center")


def cost_surface(view: Projection, space: LineSpace) -> list[Mark]:
    """The bowl over the map's square, in bands between its contours.

    A bowl is convex, so no depth sorting is needed: its underside can only hide its inside.
    """
    slopes, intercepts = rings(space.bowl, (space.span, space.span), space.bowl.best, RINGS)
    across, up = view.place(slopes, intercepts, space.cost(slopes, intercepts))
    # A cell shows its inside if its corners still run anticlockwise on the screen.
    diagonal_1 = across[1:, 1:] - across[:-1, :-1], up[1:, 1:] - up[:-1, :-1]
    diagonal_2 = across[:-1, 1:] - across[1:, :-1], up[:-1, 1:] - up[1:, :-1]
    area = diagonal_1[0] * diagonal_2[1] - diagonal_1[1] * diagonal_2[0]
    inside, underside = [], []
    for ring, shade in enumerate(style.cost_shades(RINGS)):
        band = np.stack([across[ring : ring + 2], up[ring : ring + 2]], axis=-1)
        fill = Pen(shade, width=0.5, fill=shade)
        inside.append(view.panel.mark(fill, *_strips(band, area[ring] > 0).T))
        see_through = fill.but(width=0, fill=style.COST_COLOURS[-1], opacity=0.35)
        underside.append(view.panel.mark(see_through, *_strips(band, area[ring] < 0).T))
    circles = np.pad([across[1:], up[1:]], ((0, 0), (0, 0), (0, 1)), constant_values=np.nan)
    lines = Pen(style.CONTOUR_COLOUR, width=0.9)
    return [*inside, *underside, view.panel.mark(lines, *circles)]


def _strips(band: Array, chosen: np.typing.NDArray[np.bool_]) -> Array:
    """The outline of each unbroken run of chosen cells between a band's two rings."""
    ends = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).tolist()
    parts = [np.empty((0, 2))]
    for first, last in zip(ends[::2], ends[1::2], strict=True):
        inner, outer = band[:, first : last + 1]
        parts += [outer, inner[::-1], outer[:1], np.full((1, 2), np.nan)]
    return np.concatenate(parts)
