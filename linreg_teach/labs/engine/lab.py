"""A lab: controls, and a picture that is drawn again whenever one of them changes."""

import functools
import textwrap
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, ParamSpec

import ipywidgets as widgets

from ...basics.samples import ConstantXError
from ...drawing.paint import FOOTER_LINES
from ...drawing.panel import Panel
from ...drawing.picture import Bundle, Picture, image_bundle
from ...drawing.svg_marks import layers
from ...figures.data import samples
from ...launcher.saved_outputs import LAB_PREFIX
from .controls import Action, Control, Play, control_bar
from .lifetime import close_tree, close_with_cell
from .view import View, stage_of

Arguments = ParamSpec("Arguments")
STILL_NOTE = "This is a still picture. Run the cell to work the lab."


class Pointer(NamedTuple):
    """A mouse, finger or keyboard on a panel, at (x, y) in that panel's units."""

    kind: Literal["press", "drag"]
    panel: Panel
    x: float
    y: float


class Lab:
    def __init__(
        self,
        title: str,
        controls: Sequence[Control],
        draw: Callable[[], Picture],
        drags: Mapping[str, Callable[[Pointer], object]] | None = None,
        overlay: Any = None,
        on_release: Action | None = None,
    ) -> None:
        """`draw` reads the controls, and `drags` gives a handler for each panel, by its name.

        `overlay` is a widget, such as a 3D surface, that its own style lays over the picture.
        `on_release` runs when a panel is let go. Without it, the picture stays as it is.
        """
        self.title, self.draw, self.drags = title, draw, drags or {}
        self.controls = {control.label: control for control in controls}
        self.error = ""
        self.picture = draw()
        self._play = next((control for control in controls if isinstance(control, Play)), None)
        self._on_release = on_release
        self._answers = None
        self._reacting = False
        # Callbacks can arrive on another thread than the one that runs cells.
        self._lock = threading.RLock()

        self.view = View(
            stage=stage_of(self.picture.backdrop, self.drags), frame=self._frame(self.picture)
        )
        self.view.on_msg(self._receive)
        self.overlay, shown = overlay, self.view
        if overlay is not None:
            shown = widgets.VBox([self.view, overlay]).add_class("lt-stack")
        self.widget = widgets.VBox([control_bar(controls), shown])
        self.widget.add_class("lt-lab")
        for control in controls:
            control.connect(self.react)
        close_with_cell(self.close)

    def react(self, action: Action) -> None:
        """Run an action, then draw once, however many controls the action changed."""
        with self._lock:
            if self._reacting:
                return
            self._reacting, self.error = True, ""
            try:
                action()
                picture = self.draw()
                stage, frame = self.view.stage, self._frame(picture)
                if picture.backdrop is not self.picture.backdrop:
                    stage = stage_of(picture.backdrop, self.drags)
                self.picture = picture
            except Exception as error:
                # Jupyter would send this to a log that nobody sees.
                self.error = _explain(error)
                if self._play:
                    self._play.set_playing(False)
                stage, frame = self.view.stage, self._frame(self.picture)
            finally:
                self._reacting = False
            with self.view.hold_sync():
                self.view.stage, self.view.frame = stage, frame

    def close(self) -> None:
        """Take the lab off the page and free its memory."""
        close_tree(self.widget)

    def _receive(self, _view: View, event: dict[str, Any], _buffers: object) -> None:
        with self._lock:
            self._answers = event["id"]
            if event["kind"] == "tick" and self._play:
                self.react(self._play.tick)
            elif event["kind"] != "release":
                self.react(lambda: self._point(event))
            elif self._on_release:
                self.react(self._on_release)
            else:
                self.view.frame = self.view.frame | {"answers": self._answers}

    def _point(self, event: dict[str, Any]) -> None:
        for panel in self.picture.backdrop.panels:
            if panel.name == event.get("panel"):
                x, y = panel.to_data(event["across"], event["down"])
                self.drags[panel.name](Pointer(event["kind"], panel, x, y))

    def _frame(self, picture: Picture) -> dict[str, Any]:
        return {
            "layers": layers(picture.backdrop.panels, picture.marks),
            "caption": picture.caption,
            "error": self.error,
            "answers": self._answers,
            "play_ms": self._play.wait_ms if self._play else 0,
        }

    def still(self) -> bytes:
        """The lab as it stands, with its caption or its error, as a PNG."""
        words = self.error or self.picture.caption
        lines = [part for line in words.splitlines() for part in textwrap.wrap(line, 112)]
        return self.picture.png([*lines, STILL_NOTE if self.controls else ""][:FOOTER_LINES])

    def __repr__(self) -> str:
        return f"{LAB_PREFIX}{self.title}. Run this cell to use it."

    def _repr_mimebundle_(self, **options: Any) -> tuple[Bundle, Bundle]:
        data, metadata = image_bundle(self.still(), repr(self), self.picture.backdrop.description)
        live = self.widget._repr_mimebundle_(**options) if self.widget.comm else {}
        return live | data, metadata


def _explain(error: Exception) -> str:
    if isinstance(error, ValueError):
        return str(error)
    return f"That did not work. {type(error).__name__}: {error}"


def needs_varying_x(build: Callable[Arguments, Lab]) -> Callable[Arguments, Lab]:
    """Where x is constant, show the samples and the reason in place of the lab."""

    @functools.wraps(build)
    def build_or_explain(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Lab:
        try:
            return build(*args, **kwargs)
        except ConstantXError as reason:
            explained = Picture(samples(reason.samples).backdrop, caption=str(reason))
            return Lab("x does not vary", [], lambda: explained)

    return build_or_explain
