"""A lab's painted backdrops. It paints those that a control can bring before they are chosen."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from ...figures.drawing.backdrop import Backdrop
from ...figures.drawing.layout import HEIGHT, WIDTH
from ...figures.drawing.paint import svg_of
from ...figures.drawing.vector import UNITS_PER_PIXEL
from .controls import Choice, Switch

Stage = dict[str, Any]
"""All that the browser needs once for each backdrop."""

Previews = Mapping[Switch | Choice[Any], Callable[[Any], Backdrop | None]]
"""For a switch or menu: the backdrop that a value of it would bring, if that is quick to tell."""

MOST_AHEAD = 12
MOST_KEPT = 2 * MOST_AHEAD


class Stages:
    def __init__(self, draggable: Collection[str], previews: Previews) -> None:
        self._draggable, self._previews = draggable, list(previews.items())
        self._kept: dict[str, Stage] = {}
        for number, control in enumerate(previews):
            control.widget.add_class(f"lt-previews-{number}")
            # A finger works a switch with no warning, whereas a menu has first to be opened.
            if isinstance(control, Switch):
                self.ahead(number, 0)

    def of(self, backdrop: Backdrop) -> Stage:
        key = backdrop.fingerprint
        self._kept[key] = stage = self._kept.pop(key, None) or self._paint(backdrop)
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return stage

    def ahead(self, number: int, option: int) -> dict[str, Any]:
        """Paint just one of a control's other options, so that a choice never waits for long."""
        control, backdrop_for = self._previews[number]
        others, backdrop = control.others[:MOST_AHEAD], None
        if option < len(others):
            # The message shows if that option is really chosen.
            with suppress(ValueError):
                backdrop = backdrop_for(others[option])
        return {"stage": backdrop and self.of(backdrop), "more": option + 1 < len(others)}

    def clear(self) -> None:
        self._kept.clear()

    def _paint(self, backdrop: Backdrop) -> Stage:
        return {
            "key": backdrop.fingerprint,
            "svg": svg_of(backdrop),
            "description": backdrop.description,
            "width": WIDTH,
            "height": HEIGHT,
            "units": UNITS_PER_PIXEL,
            "panels": [
                {"name": p.name, "box": list(p.box), "draggable": p.name in self._draggable}
                for p in backdrop.panels
            ],
        }
