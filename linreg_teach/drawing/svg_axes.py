"""Turn a backdrop into SVG elements, laid out as in a still.

matplotlib's own SVG of a pair of axes takes several frames, which shows when a menu brings another.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from . import layout, style
from .fonts import text_width
from .layout import HEIGHT, WIDTH, Box
from .panel import Backdrop, Label, Mark, Panel
from .style import Pen
from .svg_marks import Element, layers, lettering
from .ticks import ticks_of

# The whole picture as a panel, whose units are pixels across and down.
_SHEET = Panel("sheet", Box(0, 0, WIDTH, HEIGHT), (0, WIDTH), (HEIGHT, 0))
# Lettering is placed by its middle, which is this share of its size from its top or its baseline.
_MIDDLE = 0.38

_Part = Mark | Element


def backdrop_layers(backdrop: Backdrop) -> list[list[Element]]:
    """The paths of each panel in turn, those that stand outside panels, then all the text."""
    framed = [*_axes(panel) for panel in backdrop.panels if panel.frame]
    parts = [*framed, *_legend(backdrop.legend)]
    marks = [part for part in parts if isinstance(part, Mark)]
    *paths, labels = layers([*backdrop.panels, _SHEET], [*marks, *backdrop.marks])
    return [*paths, [*(part for part in parts if isinstance(part, dict)), *labels]]


def _axes(panel: Panel) -> Iterator[_Part]:
    left, top, width, height = panel.box
    right, bottom, middle = left + width, top + height, left + width / 2
    x_ticks, y_ticks = ticks_of(panel)
    xs, x_labels, x_offset = x_ticks.within(panel.x_range, panel.log_x)
    ys, y_labels, y_offset = y_ticks.within(panel.y_range, panel.log_y)
    if panel.grid:
        yield panel.segments(style.GRID, xs, panel.y_range[0], xs, panel.y_range[1])
        yield panel.segments(style.GRID, panel.x_range[0], ys, panel.x_range[1], ys)
    acrosses, downs = panel.to_pixels(xs, ys)
    yield _SHEET.mark(style.AXIS, [left, left, right], [top, bottom, bottom])
    yield _SHEET.segments(style.AXIS, acrosses, bottom, acrosses, bottom + layout.TICK_LENGTH)
    yield _SHEET.segments(style.AXIS, left, downs, left - layout.TICK_LENGTH, downs)

    size, clear = style.TICK_SIZE, layout.TICK_LENGTH + layout.TICK_PAD
    below = bottom + clear + _MIDDLE * size
    for text, across in zip(x_labels, acrosses, strict=True):
        yield lettering(Label(text, across, below, align="center"), size)
    for text, down in zip(y_labels, downs, strict=True):
        yield lettering(Label(text, left - clear, down, align="right"), size)
    yield lettering(Label(x_offset, right, below + size + 3, align="right"), size)
    yield lettering(Label(y_offset, left, top - 3 - _MIDDLE * size), size)

    above = top - layout.TITLE_PAD - _MIDDLE * style.TITLE_SIZE
    yield lettering(Label(panel.title, middle, above, align="center"), style.TITLE_SIZE)
    under = bottom + layout.X_LABEL_DROP + _MIDDLE * style.TEXT_SIZE
    yield lettering(Label(panel.x_label, middle, under, align="center"))
    taken = max((clear + text_width(text, size) for text in y_labels), default=0)
    beside = left - taken - layout.Y_LABEL_PAD - (1 - _MIDDLE) * style.TEXT_SIZE
    yield lettering(Label(panel.y_label, beside, top + height / 2, align="center"), turned=True)


def _legend(pens: Sequence[Pen]) -> Iterator[_Part]:
    swatch, pad, gap = np.multiply(layout.LEGEND_SPACING, style.TEXT_SIZE)
    widths = [swatch + pad + text_width(pen.label, style.TEXT_SIZE) + gap for pen in pens]
    left, down = (WIDTH - sum(widths) + gap) / 2, layout.LEGEND_HEIGHT / 2
    for pen, width in zip(pens, widths, strict=True):
        if pen.marker:
            yield _SHEET.mark(pen, left + swatch / 2, down)
        elif pen.draws_shapes:
            half = _MIDDLE * style.TEXT_SIZE
            yield _SHEET.rectangles(pen, left, down - half, left + swatch, down + half)
        else:
            yield _SHEET.segments(pen, left, down, left + swatch, down)
        yield lettering(Label(pen.label, left + swatch + pad, down))
        left += width
