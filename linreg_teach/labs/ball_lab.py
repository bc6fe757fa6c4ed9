"""Lesson 4: a ball on the 3D surface follows the line's sliders."""

from importlib.resources import files
from typing import Any

import ipywidgets as widgets
import plotly.graph_objects as go

from ..figures.drawing.picture import Picture
from ..figures.scenes.ball import BallScene
from ..figures.surfaces.figure import CONFIG
from ..figures.surfaces.upkeep import start_upkeep
from ..maths.samples import Samples
from .engine.lab import Lab, needs_varying_x
from .line_controls import LineControls


class _Surface(go.FigureWidget):  # type: ignore[misc]
    """A FigureWidget whose last trace is a ball. plotly offers no public way to do what it adds."""

    _css = files(__package__).joinpath("ball_lab.css").read_text(encoding="utf-8")

    def __init__(self, traces: list[dict[str, Any]], layout: dict[str, Any]) -> None:
        super().__init__(traces, layout)
        self._config = CONFIG
        self._last_move: dict[str, Any] | None = None
        self.add_class("lt-surface")
        self.observe(self._catch_up, "_js2py_traceDeltas")

    def move_ball(self, ball: dict[str, Any]) -> None:
        self._last_move = change = {axis: [ball[axis]] for axis in "xyz"}
        self.plotly_restyle(change, len(self.data) - 1)
        # A page that is reloaded draws from this copy, which plotly leaves as it was built.
        self._widget_data[-1].update(ball)

    def _catch_up(self, _change: object) -> None:
        """The browser has drawn for the first time. It ignored any move while its script loaded."""
        self.unobserve(self._catch_up, "_js2py_traceDeltas")
        if self._last_move and self._last_trace_edit_id:
            self._send_restyle_msg(self._last_move, len(self.data) - 1)


class BallLab(Lab):
    """A lab with a live plotly surface laid over half of its picture."""

    def __init__(self, scene: BallScene) -> None:
        up_the_wall = scene.space.span[0] / 2, 0
        self._scene, self._yours = scene, LineControls(scene.space, up_the_wall)
        start_upkeep()
        self.surface = _Surface(*scene.figure_parts(self._yours.line))
        super().__init__("roll a ball on the cost surface", self._yours.sliders, self._draw)
        stack = widgets.VBox([self.view, self.surface])
        stack.add_class("lt-with-surface")
        self.widget.children = [self.widget.children[0], stack]

    def _draw(self) -> Picture:
        self.surface.move_ball(self._scene.ball_trace(self._yours.line))
        return self._scene.picture(self._yours.line)


@needs_varying_x
def ball(data: Samples) -> Lab:
    """Move a line with two sliders, and watch its ball on the cost surface, which you can turn."""
    return BallLab(BallScene(data))
