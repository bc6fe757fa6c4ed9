"""The line from which descent sets out, as a point to drag on a map."""

from ..maths.model import Pair
from .ranges import Span, round_step


def corner(span: Span) -> Pair:
    """A long way from the minimum: (−8, −8) on the course's own map."""
    return snapped(span, 0.8 * span[0], 0.8 * span[0])


def part_way(span: Span, best: Pair) -> Pair:
    """A third of the way from the minimum to that corner."""
    slope, intercept = (w + (far - w) / 3 for w, far in zip(best, corner(span), strict=True))
    return snapped(span, slope, intercept)


def snapped(span: Span, slope: float, intercept: float) -> Pair:
    """The nearest point on the map that has round coordinates."""
    step = round_step(span)
    return within(span, round(slope / step) * step, round(intercept / step) * step)


def within(span: Span, slope: float, intercept: float) -> Pair:
    low, high = span
    return min(max(slope, low), high), min(max(intercept, low), high)
