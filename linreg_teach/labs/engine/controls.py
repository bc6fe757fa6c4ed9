"""The controls of a lab. Each wraps an ipywidget and has a typed value."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, Generic, TypeVar

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike
from traitlets import Int

from ...drawing.text import stepped

T = TypeVar("T")
Action = Callable[[], object]
React = Callable[[Action], None]

GLIDE_MS = 35


class Control:
    """`action` runs when the control changes, before the picture is drawn again."""

    def __init__(self, label: str, widget: Any, action: Action | None = None) -> None:
        self.label, self.widget = label, widget
        self.action: Action = action or (lambda: None)

    def connect(self, react: React) -> None:
        self.widget.observe(lambda _: react(self.action), "value")


class _IndexSlider(widgets.SelectionSlider):  # type: ignore[misc]
    # The echo of each move would cost one more message for every frame.
    index = Int(0).tag(sync=True, echo_update=False)


class Slider(Control):
    """A slider over a list of values, which may be unevenly spaced and of any size.

    ipywidgets' FloatSlider cannot take steps such as 1e-11 from the keyboard.
    """

    def __init__(
        self,
        label: str,
        values: ArrayLike,
        start: float,
        text: Callable[[float], str] | None = None,
        action: Action | None = None,
    ) -> None:
        self.text = text
        self.values = np.asarray(values, float)
        options = self._options()
        widget = _IndexSlider(options=options, index=self._nearest(start), description=label)
        if max(len(readout) for readout, _ in options) > 7:
            widget.add_class("lt-wide-readout")
        super().__init__(label, widget, action)

    @property
    def value(self) -> float:
        return float(self.values[self.widget.index])

    @value.setter
    def value(self, value: float) -> None:
        self.widget.index = self._nearest(value)

    def set_values(self, values: ArrayLike) -> None:
        """Offer other values, and keep as near the present one as they allow."""
        value, length, self.values = self.value, len(self.values), np.asarray(values, float)
        # A browser that gets new options and a new index in one message keeps the old length.
        with self.widget.hold_sync() if len(self.values) == length else nullcontext():
            self.widget.index = 0
            self.widget.options = self._options()
            self.value = value

    def _nearest(self, value: float) -> int:
        within = np.clip(value, self.values.min(), self.values.max())
        return int(np.abs(self.values - within).argmin())

    def _options(self) -> list[tuple[str, int]]:
        step = float(np.abs(np.diff(self.values)).min(initial=np.inf))
        text = self.text or (lambda value: stepped(value, step if step < np.inf else 1))
        return [(text(value), index) for index, value in enumerate(self.values.tolist())]


class FrameSlider(Slider):
    """Counts frames from 1. Under the hand or Play it passes between them, so marks can glide."""

    PARTS = 6

    def __init__(self, label: str, frames: int, start: int) -> None:
        super().__init__(label, self._positions(frames), start, lambda at: str(math.ceil(at)))
        self.widget.add_class(f"lt-glides-{self.PARTS}")

    @property
    def frame(self) -> int:
        """The frame that it is on, or on the way to."""
        return math.ceil(self.value)

    @property
    def lag(self) -> float:
        """The share of the way to that frame that is still to go."""
        return self.frame - self.value

    def set_frames(self, frames: int) -> None:
        self.set_values(self._positions(frames))

    def _positions(self, frames: int) -> ArrayLike:
        return np.arange(self.PARTS, frames * self.PARTS + 1) / self.PARTS


class Switch(Control):
    def __init__(self, label: str, start: bool = False, action: Action | None = None) -> None:
        super().__init__(label, widgets.Checkbox(start, description=label, indent=False), action)

    @property
    def value(self) -> bool:
        return bool(self.widget.value)

    @value.setter
    def value(self, value: bool) -> None:
        self.widget.value = value


class Choice(Control, Generic[T]):
    """A menu that starts on its first option, and is hidden while it has none."""

    def __init__(self, label: str, options: Mapping[str, T], action: Action | None = None) -> None:
        super().__init__(label, widgets.Dropdown(description=label), action)
        self.set_options(options)

    @property
    def value(self) -> T:
        return self.options[self.widget.value]

    @value.setter
    def value(self, value: T) -> None:
        self.widget.index = list(self.options.values()).index(value)

    def set_options(self, options: Mapping[str, T], chosen: T | None = None) -> None:
        self.options = options
        self.widget.layout.display = None if options else "none"
        with self.widget.hold_sync():
            self.widget.options = list(options)
            if options:
                self.value = next(iter(options.values())) if chosen is None else chosen


class Button(Control):
    def __init__(self, label: str, action: Action) -> None:
        super().__init__(label, widgets.Button(description=label), action)

    def connect(self, react: React) -> None:
        self.widget.on_click(lambda _: react(self.action))


class Reseed(Button):
    """Its value is a seed, and each press gives the next."""

    def __init__(self, label: str, first: int) -> None:
        super().__init__(label, self._press)
        self.value = first

    def _press(self) -> None:
        self.value += 1


class Play(Button):
    """Steps a slider to its end. The browser asks for each frame once it has drawn the last."""

    def __init__(
        self, slider: Slider, interval_ms: int = 400, last: Callable[[], float] | None = None
    ) -> None:
        """`last` gives the value at which to stop, where that can be short of the end."""
        super().__init__("Play", self._press)
        self.slider, self.interval_ms = slider, interval_ms
        self._last = last or (lambda: float(slider.values[-1]))
        self.playing = False
        self.widget.icon = "play"

    @property
    def wait_ms(self) -> int:
        """How long the browser shows this picture before it asks for the next; 0 for ever."""
        if not self.playing:
            return 0
        gliding = isinstance(self.slider, FrameSlider) and self.slider.lag
        return GLIDE_MS if gliding else self.interval_ms

    def tick(self) -> None:
        if self.playing and not self._at_end():
            self.slider.widget.index += 1
        if self._at_end():
            self.set_playing(False)

    def set_playing(self, playing: bool) -> None:
        self.playing = playing
        with self.widget.hold_sync():
            self.widget.description = "Pause" if playing else "Play"
            self.widget.icon = self.widget.description.lower()

    def _press(self) -> None:
        """The picture answers at once: with the next step or, from the end, with the first."""
        self.set_playing(not self.playing)
        if self.playing and self._at_end():
            self.slider.widget.index = 0
        elif self.playing:
            self.tick()
        elif isinstance(self.slider, FrameSlider):
            self.slider.value = self.slider.frame  # or it would rest between two frames

    def _at_end(self) -> bool:
        return self.slider.value >= min(self._last(), float(self.slider.values[-1]))


def control_bar(controls: Sequence[Control]) -> Any:
    bar = widgets.Box([control.widget for control in controls])
    bar.add_class("lt-controls")
    if sum(isinstance(control, Slider) for control in controls) > 3:
        bar.add_class("lt-two-rows")
    return bar
