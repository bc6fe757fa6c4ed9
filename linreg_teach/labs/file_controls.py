"""Two ways to hand a lab a file: upload it, or type its path."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Int

from .engine.controls import Control, React

# Jupyter's websocket takes messages of up to 10 MiB.
MOST_UPLOAD_BYTES = 10_000_000

Fetch = Callable[[], tuple[str, bytes]]
"""Gives a file's name and content, or raises the reason why it cannot."""


class _UploadButton(AnyWidget):  # type: ignore[misc]
    _esm = files(__package__).joinpath("upload.js").read_text(encoding="utf-8")
    most_bytes = Int(MOST_UPLOAD_BYTES).tag(sync=True)


class Upload(Control):
    def __init__(self, receive: Callable[[Fetch], object]) -> None:
        super().__init__("upload", _UploadButton())
        self._receive = receive

    def connect(self, react: React) -> None:
        def arrive(_: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
            react(lambda: self._receive(lambda: self._unpack(file, buffers)))

        self.widget.on_msg(arrive)

    @staticmethod
    def _unpack(file: dict[str, Any], buffers: list[memoryview]) -> tuple[str, bytes]:
        name, size = file["name"], file["size"]
        if size > MOST_UPLOAD_BYTES:
            raise ValueError(
                f"{name} is {size / 1e6:,.1f} MB, and this button takes up to "
                f"{MOST_UPLOAD_BYTES / 1e6:g} MB. Drag the file into JupyterLab's file list, "
                "beside this notebook. Then type its name in the path box and press Enter."
            )
        if size and not buffers:
            raise ValueError(f"The browser could not read {name}. Is it open in another program?")
        return name, b"".join(buffers)


class PathBox(Control):
    def __init__(self, receive: Callable[[Fetch], object]) -> None:
        box = widgets.Text(description="or path", placeholder="data.csv ⏎", continuous_update=False)
        box.layout.width = "14em"
        super().__init__("path", box, self._enter)
        self._receive = receive

    def _enter(self) -> None:
        # Windows puts quotes round a path that it copies.
        path = self.widget.value.strip().strip("\"'")
        # An empty box lets the same path be entered again, once the file is corrected.
        self.widget.value = ""
        if path:
            from ..datasets.reader import load

            self._receive(lambda: load(path))
