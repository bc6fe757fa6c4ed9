"""The part of a picture that stays still."""

from collections.abc import Sequence
from dataclasses import dataclass

from .panel import Label, Mark, Panel
from .pen import Pen


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A lab draws it only when it is new, so a scene makes it once and keeps it."""

    description: str
    """What the picture shows, for someone who cannot see it."""
    panels: Sequence[Panel]
    marks: Sequence[Mark | Label] = ()
    legend: Sequence[Pen] = ()
