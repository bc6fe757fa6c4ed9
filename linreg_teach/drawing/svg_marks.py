"""Turn marks into the attributes of SVG elements.

For a frame, matplotlib's own SVG would cost several times as much to make and to draw.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.markers import MarkerStyle

from ..basics.notation import with_symbols
from . import style
from .panel import Label, Mark, Panel
from .style import Marker, Pen

Element = dict[str, Any]

# Coordinates travel as whole tenths of a pixel, which are quicker to write than decimals.
UNITS_PER_PIXEL = 10
# Browsers misdraw coordinates much beyond this many pixels.
FARTHEST = 100_000
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def layers(panels: Sequence[Panel], marks: Sequence[Mark | Label]) -> list[list[Element]]:
    """The paths of each panel in turn, then all the text."""
    paths: dict[Panel, list[Element]] = {panel: [] for panel in panels}
    texts = []
    for mark in marks:
        if isinstance(mark, Label):
            texts.append(lettering(mark, halo=style.HALO))
        else:
            paths[mark.panel].append({**_strokes(mark.pen), "d": _path(mark)})
    return [*paths.values(), texts]


def lettering(
    label: Label, size: float = style.TEXT_SIZE, halo: float = 0, turned: bool = False
) -> Element:
    """Text that is `turned` reads upwards."""
    across, down = round(label.across * UNITS_PER_PIXEL), round(label.down * UNITS_PER_PIXEL)
    return {
        "text": with_symbols(label.text),
        "transform": f"translate({across} {down}) rotate({-90 if turned else 0})",
        "fill": label.colour,
        "stroke-width": halo * UNITS_PER_PIXEL,
        "text-anchor": _ANCHORS[label.align],
        "font-size": size * UNITS_PER_PIXEL,
    }


@cache
def _strokes(pen: Pen) -> Element:
    return {
        "stroke": pen.colour,
        "stroke-width": pen.width * UNITS_PER_PIXEL,
        "stroke-opacity": 1 if pen.draws_shapes else pen.opacity,
        "stroke-dasharray": " ".join(f"{part * UNITS_PER_PIXEL:g}" for part in pen.dash) or "none",
        "fill": pen.fill or "none",
        "fill-opacity": pen.opacity,
    }


@lru_cache(64)  # A 3D surface stays the same for many frames.
def _path(mark: Mark) -> str:
    points = np.empty((len(mark.x), 2))
    with np.errstate(all="ignore"):
        points[:, 0], points[:, 1] = mark.panel.to_pixels(mark.x, mark.y)
    distances = np.abs(points).max(axis=1, initial=0)
    if mark.pen.marker:
        points = points[distances < FARTHEST]
        template = f"M%d %d{_marker(mark.pen.marker, mark.pen.size)}" * len(points)
    else:
        drawn = np.isfinite(distances)
        continues = np.concatenate([[False], drawn])[:-1][drawn]
        template = "".join(["L%d %d" if joined else "M%d %d" for joined in continues.tolist()])
        # Pulling a far point straight in keeps the direction in which the line leaves.
        points = points[drawn] / np.maximum(distances[drawn, np.newaxis] / FARTHEST, 1)
    return template % tuple(np.rint(points * UNITS_PER_PIXEL).astype(int).ravel().tolist())


@cache
def _marker(marker: Marker, size: float) -> str:
    """A marker's outline, relative to its centre."""
    size *= UNITS_PER_PIXEL
    if marker == "o":
        half_turn = f"a{size / 2:g} {size / 2:g} 0 1 0"
        return f"m{-size / 2:g} 0{half_turn} {size:g} 0{half_turn} {-size:g} 0"
    shape = MarkerStyle(marker)
    corners = np.asarray(shape.get_path().transformed(shape.get_transform()).vertices)[:-1]
    moves = np.diff(np.rint(corners * [size, -size]), axis=0, prepend=[[0, 0]])
    return "m" + " ".join(f"{value:g}" for value in moves.ravel()) + "z"
