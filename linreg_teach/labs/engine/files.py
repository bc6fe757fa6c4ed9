"""Two ways to hand a lab a file, by upload or by path, and a place to say what went wrong."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Int, Unicode

from .controls import Action, Control, Event, Relayed

# Jupyter's websocket takes messages of up to 10 MiB.
MOST_UPLOAD_BYTES = 10_000_000


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    problem: str = ""
    """Why the content did not arrive, if it did not."""

    def __repr__(self) -> str:
        return f"<the file {self.name}, {hash(self.content):x}>"


class _UploadButton(AnyWidget):  # type: ignore[misc]
    _esm = files(__package__).joinpath("upload.js").read_text(encoding="utf-8")
    most_bytes = Int(MOST_UPLOAD_BYTES).tag(sync=True)


class _Text(Relayed, widgets.Text):  # type: ignore[misc]
    value = Unicode().tag(sync=True, echo_update=False)


class _Html(Relayed, widgets.HTML):  # type: ignore[misc]
    value = Unicode().tag(sync=True, echo_update=False)


class Upload(Control):
    """Its value is the last File that was given."""

    def __init__(self, action: Action) -> None:
        self.widget = _UploadButton()
        self.widget.on_msg(self._arrive)
        super().__init__(action=action)

    def set(self, value: Any) -> None:
        if not isinstance(value, File):
            raise ValueError('Give a file by its path, as in lt.labs.your_data("spring.csv").')
        super().set(value)

    def open(self, file: File) -> None:
        """Act on a file even if it is the same as the last one."""
        self._value = file
        self.changed()

    def _arrive(self, _: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        problem = ""
        if (size := file["size"]) > MOST_UPLOAD_BYTES:
            problem = (
                f"It is {size / 1e6:,.1f} MB, and this button takes up to "
                f"{MOST_UPLOAD_BYTES / 1e6:g} MB. Drag the file into JupyterLab's file list, "
                "beside this notebook. Then type its name in the path box and press Enter."
            )
        elif size and not buffers:
            problem = "The browser could not read it. Is it open in another program?"
        self.open(File(file["name"], b"".join(buffers), problem))


class PathBox(Control):
    """It empties after each path, so that the same path can be entered again."""

    trait = "value"

    def __init__(self, open_path: Callable[[str], object]) -> None:
        self.widget = _Text(
            description="or path", placeholder="data.csv ⏎", continuous_update=False
        )
        self.widget.layout.width = "14em"
        self._open_path = open_path
        super().__init__()

    def set(self, value: Any) -> None:
        # Windows puts quotes round a path that it copies.
        if path := str(value).strip().strip("\"'"):
            self._open_path(path)

    def receive(self, event: Event) -> None:
        self.set(event["value"])


class Message(Control):
    """Words that stand among the controls."""

    trait = "value"

    def __init__(self) -> None:
        self.widget = _Html().add_class("lt-message")
        self.text = ""
        super().__init__()

    def say(self, text: str) -> None:
        self.text = text
        self.widget.put("value", text and f'<p role="alert">{html.escape(text)}</p>')
