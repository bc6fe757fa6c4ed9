"""The look of one kind of mark."""

from dataclasses import dataclass, replace
from typing import Any, Literal

Marker = Literal["o", "s", "^", "D", "*", "X", "P"]


@dataclass(frozen=True)
class Pen:
    """Sizes are in picture pixels. A pen draws markers, or else a filled shape, or else a line."""

    colour: str
    label: str = ""
    width: float = 2.5
    """Of the line, or of the outline round a marker or a shape."""
    dash: tuple[float, ...] = ()
    marker: Marker | None = None
    size: float = 8
    fill: str | None = None
    """The inside of a marker or shape. A marker without it is hollow."""
    opacity: float = 1

    @property
    def draws_shapes(self) -> bool:
        return bool(self.fill and not self.marker)

    def but(self, **changes: Any) -> "Pen":
        return replace(self, **changes)
