"""The part of a picture that stays still."""

import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .panel import Field, Label, Mark, Panel
from .pen import Pen


@dataclass(frozen=True, eq=False)
class Backdrop:
    """Painting one takes as long as several frames, so a scene makes it once and keeps it."""

    description: str
    """What the picture shows, for someone who cannot see it."""
    panels: Sequence[Panel]
    marks: Sequence[Mark | Label | Field] = ()
    legend: Sequence[Pen] = ()

    @cached_property
    def fingerprint(self) -> str:
        """Shared by backdrops that were built alike, so that one painting serves them all."""
        return hashlib.sha256(pickle.dumps(self)).hexdigest()
