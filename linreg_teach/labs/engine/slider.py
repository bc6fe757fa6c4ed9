"""Sliders. ipywidgets' FloatSlider cannot take steps such as 1e-11, so ours go through a list."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike
from traitlets import Int

from ... import drawing as draw
from ...basics import checks
from .controls import Action, Control, Event, Relayed, units_of


class _IndexSlider(Relayed, widgets.SelectionSlider):  # type: ignore[misc]
    index = Int(0).tag(sync=True, echo_update=False)


class Slider(Control):
    """A slider over rising values. A keyword or a typed number may also lie between them."""

    trait = "index"
    stride = 1
    """How many places one press of an arrow key moves it."""

    def __init__(
        self,
        label: str,
        values: ArrayLike,
        start: float,
        text: Callable[[float], str] | None = None,
        action: Action | None = None,
    ) -> None:
        self.text = text
        self.values = self._usual = np.asarray(values, float)
        if self.values.ndim != 1 or not len(self.values) or not (np.diff(self.values) > 0).all():
            raise ValueError(
                f"The values of the slider {label!r} must be a list of rising numbers."
            )
        options = self._options()
        self.widget = _IndexSlider(
            options=options, index=self._nearest(start), description=label, continuous_update=False
        )
        if max(len(readout) for readout, _ in options) > 7:
            self.widget.add_class("lt-wide-readout")
        super().__init__(action=action)

    @property
    def value(self) -> float:
        return float(self.values[self.widget.index])

    @property
    def counts(self) -> bool:
        """Whether it rests only on whole numbers."""
        return all(value.is_integer() for value in self._usual[:: self.stride].tolist())

    def move_near(self, value: float) -> None:
        self.widget.put("index", self._nearest(value))

    def set(self, value: Any) -> None:
        low, high = self._usual[[0, -1]]
        value = checks.number(value, f"It{units_of(self.widget.description)}", least=low, most=high)
        if self.counts and self.stride == 1 and not value.is_integer():
            raise ValueError(f"It must be a whole number, not {value:g}.")
        if not np.isclose(self.values, value, rtol=1e-12, atol=0).any():
            self._show(np.union1d(self._usual, [value]), value)
        self.move_near(value)

    def offer(self, values: ArrayLike) -> None:
        """Change the values, and keep as near to the present one as they allow."""
        if not np.array_equal(values, self._usual):
            self._usual = np.asarray(values, float)
            self._show(self._usual, self.value)

    def receive(self, event: Event) -> None:
        if event["kind"] == "set":
            self.widget.put("index", min(event["value"], len(self.values) - 1))
        elif (typed := self._read(event["value"])) is not None:
            value = float(np.clip(typed, *self._usual[[0, -1]]))
            self.set(round(value) if self.counts else value)

    def _read(self, text: str) -> float | None:
        """The number in a typed text. For nonsense it is None, and the slider stays."""
        text = text.strip().replace("-", "−")
        for readout, index in self.widget.options[:: self.stride]:
            if text == readout:
                return float(self.values[index])
        # In a count a comma stands between thousands. Elsewhere it is a decimal comma.
        text = text.partition("→")[0].replace("−", "-").replace(",", "" if self.counts else ".")
        try:
            return checks.number(float(text), "It")
        except ValueError:
            return None

    def _show(self, values: checks.Array, value: float) -> None:
        action, self.action, self.values = self.action, None, values
        with self.widget.hold_sync():
            self.widget.index = 0
            self.widget.options = self._options()
            self.widget.index = self._nearest(value)
        self.action = action
        self.changed()

    def _nearest(self, value: float) -> int:
        return int(np.abs(self.values - np.clip(value, *self.values[[0, -1]])).argmin())

    def _options(self) -> list[tuple[str, int]]:
        step = 1 if self.counts or len(self._usual) == 1 else float(np.diff(self._usual).min())
        text, usual = self.text or (lambda v: draw.stepped(v, step)), set(self._usual.tolist())
        return [
            (text(value) if value in usual else f"{value:g}".replace("-", "−"), index)
            for index, value in enumerate(self.values.tolist())
        ]


class FrameSlider(Slider):
    """Counts frames from 1. Under the hand or Play it passes between them, so marks can glide."""

    stride = 6

    def __init__(self, label: str, frames: int, start: int = 1) -> None:
        super().__init__(label, self._places(frames), start, lambda at: str(math.ceil(at)))

    @property
    def frame(self) -> int:
        """The frame that it is on, or on the way to."""
        return math.ceil(self.value)

    @property
    def lag(self) -> float:
        """The share of the way to that frame that is still to go."""
        return self.frame - self.value

    def set(self, value: Any) -> None:
        self.move_near(math.ceil(checks.number(value, "It", least=1, most=self.values[-1])))

    def offer_frames(self, frames: int) -> None:
        self.offer(self._places(frames))

    def _places(self, frames: int) -> ArrayLike:
        return np.arange(self.stride, frames * self.stride + 1) / self.stride
