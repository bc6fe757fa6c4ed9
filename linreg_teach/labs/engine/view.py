"""A lab's widgets, and the messages between them and the browser. link.js is the other end."""

import json
import time
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Dict, Unicode

from ...drawing import Backdrop, Picture
from ...drawing.layout import HEIGHT, WIDTH
from ...drawing.svg_axes import backdrop_layers
from ...drawing.svg_marks import UNITS_PER_PIXEL, layers
from .controls import GLIDE_MS, Control, Event, Play
from .slider import Slider

SCRIPTS = ["svg.js", "link.js", "controls.js", "grip.js", "view.js"]


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


class _Script(AnyWidget):  # type: ignore[misc]
    _esm = "\n".join(map(_asset, SCRIPTS))
    _css = _asset("view.css")
    wiring = Dict().tag(sync=True)


class _Channel(widgets.Widget):  # type: ignore[misc]
    """Carries the pictures. An anywidget that takes over 2 s to load loses all later messages."""

    # As JSON text, which spares ipywidgets a walk through every part of a frame.
    stage = Unicode().tag(sync=True)
    frame = Unicode().tag(sync=True)


class View:
    def __init__(self, controls: Sequence[Control], apply: Callable[[list[Event]], None]) -> None:
        """`apply` acts on the reader's events, and ends by calling `send`."""
        self.controls, self._apply = controls, apply
        self.play = next((control for control in controls if isinstance(control, Play)), None)
        self.channel = _Channel()
        self.channel.on_msg(self._receive)
        self._backdrop: Backdrop | None = None
        self._stage = ""
        self._drawn: dict[str, Any] = {}
        self._frames, self._asked_at = 0, time.perf_counter()
        self._answers: dict[str, int] = {}
        """For each view of this lab in a browser, the number of its last message."""

        shown = [control for control in controls if control.widget is not None]
        for control in shown:
            control.widget.add_class(f"lt-control-{controls.index(control)}")
        bar = widgets.Box([control.widget for control in shown]).add_class("lt-controls")
        if sum(isinstance(control, Slider) for control in controls) > 3:
            bar.add_class("lt-two-rows")
        self.widget = widgets.VBox([bar, _Script(wiring=self._wiring())]).add_class("lt-lab")

    def draw(self, picture: Picture) -> None:
        """Make a picture ready for `send`."""
        backdrop = picture.backdrop
        drawn = {"layers": layers(backdrop.panels, picture.marks), "caption": picture.caption}
        if backdrop is not self._backdrop:
            self._stage, self._backdrop = self._stage_of(backdrop), backdrop
        self._drawn = drawn

    def send(self, error: str) -> None:
        self._frames += 1
        frame = self._drawn | {
            "error": error,
            "values": [getattr(c.widget, c.trait) if c.trait else None for c in self.controls],
            "playUntil": self.play and self.play.last_index,
            "number": self._frames,
            "answers": self._answers,
            "workMs": round(1000 * (time.perf_counter() - self._asked_at)),
        }
        with self.channel.hold_sync():
            self.channel.stage, self.channel.frame = self._stage, _json(frame)

    def close(self) -> None:
        _close_tree(self.widget)
        self.channel.close()

    def _receive(self, _channel: object, message: dict[str, Any], _buffers: object) -> None:
        """A message repeats every event that has had no answer, so some may be done already."""
        self._asked_at = time.perf_counter()
        done = self._answers.get(message["sender"], 0)
        self._answers[message["sender"]] = max(done, message["number"])
        if message["somethingWasLost"]:
            for control in self.controls:
                if control.trait:
                    control.widget.send_state()
                    control.widget.layout.send_state("display")
            self.channel.send_state("stage")
        self._apply([event for event in message["events"] if event["number"] > done])

    def _wiring(self) -> dict[str, Any]:
        place = self.controls.index
        play = self.play and {
            "button": place(self.play),
            "slider": place(self.play.slider),
            "intervalMs": self.play.interval_ms,
            "glideMs": GLIDE_MS,
            "resumesAfter": [place(c) for c in [self.play.slider, *self.play.resumes_after]],
        }
        controls = [
            {
                "id": c.widget and c.widget.model_id,
                "trait": c.trait,
                "stride": getattr(c, "stride", 0),
            }
            for c in self.controls
        ]
        return {"channel": self.channel.model_id, "controls": controls, "play": play}

    def _stage_of(self, backdrop: Backdrop) -> str:
        """All that the browser needs only once for each backdrop."""
        dragged = {control.panel: index for index, control in enumerate(self.controls)}
        panels = [
            {"name": panel.name, "box": panel.box, "control": dragged.get(panel.name)}
            for panel in backdrop.panels
        ]
        layout = {"width": WIDTH, "height": HEIGHT, "units": UNITS_PER_PIXEL, "panels": panels}
        drawn = backdrop_layers(backdrop)
        return _json({"layout": layout, "layers": drawn, "description": backdrop.description})


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _close_tree(widget: Any) -> None:
    """Close a widget with its children, and the layouts and styles that each of them owns."""
    owned = [getattr(widget, "layout", None), getattr(widget, "style", None)]
    parts = [*getattr(widget, "children", ()), *owned]
    widget.close()
    for part in parts:
        if isinstance(part, widgets.Widget):
            _close_tree(part)
