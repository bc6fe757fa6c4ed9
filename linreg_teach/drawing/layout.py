"""Where panels stand. Positions are fixed, so nothing shifts while marks move."""

from typing import NamedTuple

# In picture pixels: about the size on a 1366×768 screen.
WIDTH = 960
HEIGHT = 420
LEGEND_HEIGHT = 32
AXIS_WIDTH = 84

TICK_LENGTH = 3.5
TICK_PAD = 3.5
TITLE_PAD = 8
X_LABEL_DROP = 28
Y_LABEL_PAD = 4
LEGEND_SPACING = 1.8, 0.4, 1.2
"""In text sizes: an entry's swatch, the space before its words, and the space after them."""

_TOP, _BOTTOM, _RIGHT = LEGEND_HEIGHT + 28, 50, 20
SQUARE = HEIGHT - _TOP - _BOTTOM
"""The width that makes a panel square."""


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def row(*widths: float | None) -> list[Box]:
    """Boxes side by side, with room for their axes. Those given as None share what is left."""
    spare = WIDTH - _RIGHT - sum(AXIS_WIDTH + (width or 0) for width in widths)
    flexible = widths.count(None)
    boxes, right = [], 0 if flexible else spare / 2
    for width in widths:
        boxes.append(Box(right + AXIS_WIDTH, _TOP, width or spare // flexible, SQUARE))
        right = boxes[-1].left + boxes[-1].width
    return boxes


def tiles(rows: int, columns: int) -> list[Box]:
    """Small boxes in reading order, with room for a title each and for axes round the outside."""
    gap_across, gap_down = 14, 32
    width = (WIDTH - AXIS_WIDTH - _RIGHT + gap_across) // columns
    height = (SQUARE + gap_down) // rows
    return [
        Box(AXIS_WIDTH + j * width, _TOP + i * height, width - gap_across, height - gap_down)
        for i in range(rows)
        for j in range(columns)
    ]
