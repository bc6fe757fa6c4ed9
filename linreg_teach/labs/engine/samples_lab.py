"""A lab that hands its data on to the next cell."""

from collections.abc import Callable, Sequence
from typing import Any

from ...basics.samples import Samples
from ...drawing.picture import Picture
from .controls import Control
from .lab import Lab


class SamplesLab(Lab):
    def __init__(
        self,
        title: str,
        controls: Sequence[Control],
        draw: Callable[[], Picture],
        samples: Callable[[], Samples],
        **options: Any,
    ) -> None:
        super().__init__(title, controls, draw, **options)
        self._samples = samples

    @property
    def samples(self) -> Samples:
        """The data as it now stands in the lab."""
        with self._lock:
            return self._samples()
