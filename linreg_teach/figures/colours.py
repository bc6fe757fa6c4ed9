"""Blends of the course's colours."""

from collections.abc import Sequence
from functools import cache

from .style import COST_COLOURS


def blend(stops: Sequence[str], count: int) -> list[str]:
    """`count` colours that pass evenly through the given ones."""
    from matplotlib.colors import LinearSegmentedColormap, to_hex

    colour_at = LinearSegmentedColormap.from_list("blend", list(stops))
    return [to_hex(colour_at(k / max(count - 1, 1))) for k in range(count)]


@cache
def cost_shades(count: int) -> list[str]:
    """The bands of a cost map, from the lowest cost to the highest."""
    return blend(COST_COLOURS, count)
