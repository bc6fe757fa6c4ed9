"""Draw in three dimensions on a flat panel, without perspective."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..basics.checks import Array
from . import style
from .layout import Box
from .panel import Label, Mark, Panel, share_of
from .ranges import Span, round_step, round_steps
from .style import Pen
from .text import stepped

FLOOR = Pen(style.GREY, width=1, fill="#F3F5F7")
EDGE = Pen(style.GREY, width=1)


def panel_3d(box: Box) -> Panel:
    """A panel with equal scales, which holds the scene and its names from any side."""
    half_height = 0.72
    half_width = half_height * box.width / box.height
    ranges = (-half_width, half_width), (-half_height, half_height)
    return Panel("3D", box, *ranges, x_ticks={}, y_ticks={}, frame=False)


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
