"""What all controls share, and the simple ones: switches, menus and buttons."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import Bool, Int

from ...basics import checks
from ...basics.notation import with_symbols
from ...drawing import STANDARDISED

Action = Callable[[], object]
Event = dict[str, Any]

GLIDE_MS = 40


class Control:
    """A value that a lab's picture depends on. A cell that runs again keeps it.

    `action` runs whenever the value changes, before the picture is drawn again.
    """

    widget: Any = None
    trait = ""
    """The trait of the widget that holds the value."""
    panel = ""
    """The name of the panel on which it is dragged, if it is."""
    news = ""
    """Words for the next picture's caption, such as why a drag did nothing."""

    def __init__(self, value: Any = None, action: Action | None = None) -> None:
        self._value, self.action = value, action
        self.react: Callable[[Action], object] = lambda action: action()
        if label := getattr(self.widget, "description", ""):
            self.widget.description = with_symbols(label)
        if self.trait:
            self.widget.observe(lambda _: self.changed(), self.trait)

    @property
    def value(self) -> Any:
        return self._value

    def set(self, value: Any) -> None:
        """Take a value from a keyword, or raise ValueError."""
        if value != self._value:
            self._value = value
            self.changed()

    def receive(self, event: Event) -> None:
        """Take what the reader did in the browser."""
        self.widget.put(self.trait, event["value"])

    def changed(self) -> None:
        self.react(self.action or (lambda: None))


class Relayed:
    """An ipywidget whose value travels in the lab's own messages.

    ipywidgets waits for an answer to each change before it sends the next. That is slow from a
    distant server, and one lost message would stop the widget for ever.
    """

    def set_state(self, sync_data: Mapping[str, Any]) -> None:
        """Ignore the widget's own message. The lab's brings the same change, in the right order."""

    def put(self, trait: str, value: object) -> None:
        """Change a trait without a message. The lab's next frame carries it."""
        widgets.Widget.set_state(self, {trait: value})


class _Checkbox(Relayed, widgets.Checkbox):  # type: ignore[misc]
    value = Bool().tag(sync=True, echo_update=False)


class _Dropdown(Relayed, widgets.Dropdown):  # type: ignore[misc]
    index = Int(None, allow_none=True).tag(sync=True, echo_update=False)


class Switch(Control):
    trait = "value"

    def __init__(self, label: str, start: bool = False, action: Action | None = None) -> None:
        self.widget = _Checkbox(start, description=label, indent=False)
        super().__init__(action=action)

    @property
    def value(self) -> bool:
        return bool(self.widget.value)

    def set(self, value: Any) -> None:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"It must be True or False, not {value!r}.")
        self.widget.put("value", bool(value))


class Choice[T](Control):
    """A menu. Its value is the text of an option, and `chosen` is what that option stands for."""

    trait = "index"

    def __init__(self, label: str, options: Mapping[str, T], action: Action | None = None) -> None:
        self.widget = _Dropdown(description=label)
        super().__init__()
        self.offer(options)
        self.action = action

    @property
    def value(self) -> str | None:
        label: str | None = self.widget.label
        return label

    @property
    def chosen(self) -> T:
        return self.options[self.widget.label]

    def set(self, value: Any) -> None:
        if value != self.value:
            if value not in (labels := list(self.options)):
                raise ValueError(f"It must be one of {labels}, not {value!r}.")
            self.widget.put("index", labels.index(value))

    def offer(self, options: Mapping[str, T], value: str | None = None) -> None:
        """Change the options, without running the action. A menu with none is hidden."""
        action, self.action, self.options = self.action, None, options
        self.widget.layout.display = None if options else "none"
        with self.widget.hold_sync():
            self.widget.options = list(options)
            if options:
                self.widget.index = 0 if value is None else list(options).index(value)
        self.action = action


class Button(Control):
    def __init__(self, label: str, action: Action | None = None) -> None:
        self.widget = widgets.Button(description=label)
        super().__init__(action=action)

    def set(self, value: Any) -> None:
        if value is not None:
            raise ValueError("It is a button, and has no value to set.")

    def receive(self, event: Event) -> None:
        self.changed()


class Reseed(Button):
    """Its value is a seed for random numbers, and each press gives the next."""

    def __init__(self, label: str, first: int) -> None:
        super().__init__(label)
        self._value = first

    def set(self, value: Any) -> None:
        Control.set(self, checks.count(value, "It", least=0, most=2**53))

    def receive(self, event: Event) -> None:
        self.set(self.value + 1)


class Play(Button):
    """Moves a slider to its end. The browser keeps the time, and moves it as a hand would.

    After any other control has changed, Play starts again from the beginning, unless that control
    is among `resumes_after`. `last` gives the value at which to stop, if that is before the end.
    """

    def __init__(
        self,
        slider: Control,
        interval_ms: int = 400,
        last: Callable[[], float] = lambda: np.inf,
        resumes_after: Sequence[Control] = (),
    ) -> None:
        super().__init__("Play")
        self.widget.icon = "play"
        self.slider: Any = slider
        self.interval_ms, self._last, self.resumes_after = interval_ms, last, resumes_after

    @property
    def last_index(self) -> int:
        values = self.slider.values
        return min(int(np.searchsorted(values, self._last())), len(values) - 1)

    @property
    def durations_ms(self) -> list[int]:
        """How long each picture stays. One between two frames passes quickly."""
        places = range(self.last_index + 1)
        return [GLIDE_MS if place % self.slider.stride else self.interval_ms for place in places]


def units_of(label: str) -> str:
    """Words for a refusal, so that nobody goes on trying values in the data's units."""
    return " is in standardised units, and" if label.endswith(STANDARDISED) else ""
