"""A plotly surface on which Python can move a ball."""

from importlib.resources import files
from typing import Any

import plotly.graph_objects as go

from ..figures.surfaces.figure import CONFIG
from ..figures.surfaces.upkeep import start_upkeep


class LiveSurface(go.FigureWidget):  # type: ignore[misc]
    """A FigureWidget whose last trace is a ball. plotly offers no public way to do what it adds."""

    _css = files(__package__).joinpath("live_surface.css").read_text(encoding="utf-8")

    def __init__(self, traces: list[dict[str, Any]], layout: dict[str, Any]) -> None:
        start_upkeep()
        super().__init__(traces, layout)
        self._config = CONFIG | {"responsive": True}
        self._last_move: dict[str, Any] | None = None
        self._drawn = False
        self.add_class("lt-surface")
        self.observe(self._catch_up, "_js2py_traceDeltas")

    def move_ball(self, ball: dict[str, Any]) -> None:
        self._last_move = change = {axis: [ball[axis]] for axis in "xyz"}
        self.plotly_restyle(change, len(self.data) - 1)
        # A page that is reloaded draws from this copy, which plotly leaves as it was built.
        self._widget_data[-1].update(ball)

    def _catch_up(self, _change: object) -> None:
        """The browser has drawn for the first time. It ignored any move while its script loaded."""
        first, self._drawn = not self._drawn, True
        if first and self._last_move and self._last_trace_edit_id:
            self._send_restyle_msg(self._last_move, len(self.data) - 1)
