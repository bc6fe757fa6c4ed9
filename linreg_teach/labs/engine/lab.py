"""A lab: controls, and a picture that is drawn again whenever one of them changes."""

import functools
import os
import threading
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ... import drawing as draw
from ...basics.samples import ConstantXError, Samples
from ...basics.wording import LAB_PREFIX
from ...drawing.files import STILL_KINDS, checked_path, gif_of, write
from ...drawing.page import start_script
from ...drawing.paint import MOST_FOOTER_LINES, film_frames
from ...drawing.picture import Bundle, image_bundle, words_as_html
from .controls import Action, Control, Event, Play
from .dragging import Drag, Pointer
from .reruns import Settings, take_over
from .view import View

STILL_NOTE = "This is a still picture. To use the lab, run the cells from the top down to this one."


class Lab:
    def __init__(
        self,
        title: str,
        controls: Mapping[str, Control],
        picture: Callable[[], draw.Picture],
        settings: Mapping[str, Any] | None = None,
        samples: Callable[[], Samples] | None = None,
    ) -> None:
        """`picture` reads the controls. Each control's key is the keyword that sets it.

        `samples` gives the data as it stands, for a lab in which the reader changes it.
        """
        if not isinstance(controls, Mapping):
            raise ValueError('Give each control a keyword, as in {"slope": Slider(...)}.')
        self.title, self.controls, self.error = title, dict(controls), ""
        self._picture, self._samples = picture, samples
        # Callbacks can arrive on another thread than the one that runs cells.
        self._lock = threading.RLock()
        self._is_reacting = self._is_stale = False
        self._set(settings or {})
        self._opening = self.settings
        self.view = View(list(controls.values()), self._apply)
        self._draw()
        self.view.send("")
        for control in controls.values():
            control.react = self._react_to_change
        # A cell that runs again keeps the settings only of a lab that opens just as before.
        likeness = hash((title, self.view.channel.stage, repr(self._opening)))
        if (kept := take_over(likeness, self.close)) and kept != self._opening:
            self._react(lambda: self._set(kept))

    @property
    def settings(self) -> Settings:
        """The value of each control, by its keyword."""
        return {name: c.value for name, c in self.controls.items() if c.value is not None}

    @property
    def samples(self) -> Samples:
        """The data as it now stands in the lab."""
        if self._samples is None:
            raise AttributeError("This lab does not change its data, so it has no .samples.")
        with self._lock:
            return self._samples()

    def set(self, **settings: Any) -> None:
        """Move controls by their keywords, as in `lab.set(alpha=1.5)`."""
        self._react(lambda: self._set(settings), raises=True)

    def close(self) -> Settings:
        """Take the lab off the page, free its memory, and return its last settings."""
        settings = self.settings
        self.view.close()
        return settings

    def _set(self, settings: Mapping[str, Any]) -> None:
        if unknown := [name for name in settings if name not in self.controls]:
            keywords = ", ".join(self.settings)
            raise ValueError(f"This lab has no {unknown[0]}. Its keywords are: {keywords}.")
        names = [name for name in self.controls if name in settings]
        # An action may move other controls or change their range, so those with one go first.
        for name in [*(name for name in names if self.controls[name].action), *names]:
            try:
                self.controls[name].set(settings[name])
            except ValueError as error:
                raise ValueError(f"The lab cannot take that {name}. {error}") from None

    def _apply(self, events: list[Event]) -> None:
        self._react(lambda: self._act_on(events))

    def _act_on(self, events: list[Event]) -> None:
        panels = {panel.name: panel for panel in self.picture.backdrop.panels}
        for event in events:
            if event["kind"] == "reset":
                self._set(self._opening)
            elif not isinstance(control := self.view.controls[event["control"]], Drag):
                control.receive(event)
            elif panel := panels.get(control.panel):
                control.follow(Pointer(event["kind"], panel, *panel.to_data(*event["value"])))

    def _react_to_change(self, action: Action) -> None:
        with self._lock:
            self._is_stale = True
            self._react(action)

    def _react(self, action: Action, raises: bool = False) -> None:
        """Run an action, then draw once, however many controls the action changed."""
        with self._lock:
            if self._is_reacting:
                action()
                return
            self._is_reacting = True
            try:
                action()
                if self._is_stale:
                    self._draw()
            except Exception as error:
                if raises:
                    raise
                # Jupyter would send this to a log that nobody sees.
                self.error = _explain(error)
            finally:
                self._is_reacting = self._is_stale = False
                self.view.send(self.error)

    def _draw(self) -> None:
        if not isinstance(picture := self._picture(), draw.Picture):
            raise ValueError("A lab's function must return draw.Picture(backdrop, marks, caption).")
        self.view.draw(picture)
        self.picture, self.error = picture, ""
        for control in self.controls.values():
            control.news = ""

    def save(self, path: str | os.PathLike[str], caption: bool = True) -> None:
        """Write the lab's Play to a .gif, or its picture as it stands to a .png, .svg or .pdf."""
        file = checked_path(path, [".gif", *STILL_KINDS])
        if file.suffix.lower() in STILL_KINDS:
            self.picture.save(file, caption)
        else:
            write(file, self._film(caption))

    def for_handout(self) -> tuple[Bundle, Bundle]:
        """The picture with its caption as text, and a film if the lab has Play."""
        description = self.picture.backdrop.description
        data, metadata = image_bundle(self.picture.png(), repr(self), description)
        if self.view.play and self.view.play.last_index:
            data["image/gif"] = b64encode(self._film(caption=True, shows_progress=False)).decode()
        return data | {"text/html": words_as_html(self.picture.caption)}, metadata

    def _film(self, caption: bool, shows_progress: bool = True) -> bytes:
        if not (play := self.view.play):
            raise ValueError("This lab has no Play button, so it has no film. Save it as .png.")
        frames = [(p.backdrop, p.marks, p.footer if caption else []) for p in self._played(play)]
        return gif_of(film_frames(frames), play.durations_ms, shows_progress)

    def _played(self, play: Play) -> list[draw.Picture]:
        """Every picture of Play. The browser sees none of them, and the lab stays as it is."""
        with self._lock:
            pictures, before, self._is_reacting = [], play.slider.value, True
            try:
                for value in play.slider.values[: play.last_index + 1]:
                    play.slider.move_near(value)
                    pictures.append(self._picture())
            finally:
                play.slider.move_near(before)
                self._is_reacting = self._is_stale = False
        return pictures

    def still(self) -> bytes:
        """A PNG for places where the lab cannot run, with its caption or its error."""
        lines = replace(self.picture, caption=self.error or self.picture.caption).footer
        note = STILL_NOTE if self.controls else ""
        return self.picture.png([*lines[: MOST_FOOTER_LINES - 1], note])

    def __repr__(self) -> str:
        return f"{LAB_PREFIX}{self.title}.\n{self.error or self.picture.caption}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[Bundle, Bundle]:
        start_script()
        data, metadata = image_bundle(self.still(), repr(self), self.picture.backdrop.description)
        widget = self.view.widget
        return (widget._repr_mimebundle_(**options) if widget.comm else {}) | data, metadata


def _explain(error: Exception) -> str:
    if isinstance(error, ValueError):
        return str(error)
    return f"That did not work. {type(error).__name__}: {error}"


class CannotOpenError(ValueError):
    """A reason that is shown with the data points, in place of a lab and of a traceback."""

    def __init__(self, reason: str, samples: Samples) -> None:
        super().__init__(reason)
        self.samples = samples


def needs_varying_x[**Arguments](build: Callable[Arguments, Lab]) -> Callable[Arguments, Lab]:
    """Where x is constant, or the lab cannot open, show the data points and the reason."""

    @functools.wraps(build)
    def build_or_explain(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Lab:
        try:
            return build(*args, **kwargs)
        except (ConstantXError, CannotOpenError) as reason:
            plot = draw.DataPlot(reason.samples)
            backdrop = draw.Backdrop(
                "The data points, without a lab.", [plot.panel], plot.samples()
            )
            explained = draw.Picture(backdrop, caption=str(reason))
            return Lab("this lab cannot start", {}, lambda: explained)

    return build_or_explain
