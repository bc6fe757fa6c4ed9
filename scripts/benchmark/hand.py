"""Work one control as a hand would, and time the pictures."""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from playwright.sync_api import Locator

from ..jupyter_driver import Notebook

DRAG_SECONDS = 2


@dataclass(frozen=True)
class Timing:
    response_ms: float
    """From a key press or click to the picture."""
    fps: float = math.nan
    release_ms: float = math.nan
    """From the end of a drag to the last picture."""


def area(locator: Locator) -> tuple[float, float, float, float]:
    box = locator.bounding_box()
    if box is None:
        raise RuntimeError("The control is not on the screen.")
    return box["x"], box["y"], box["width"], box["height"]


class Hand:
    def __init__(self, notebook: Notebook, within: Locator, quiet_ms: int | None = None) -> None:
        self.page, self.mouse = notebook.page, notebook.page.mouse
        # Beside a 3D picture, a quicker 2D one must not be counted in its place.
        three_d = within.locator(".gl-container canvas").count()
        pictures = "canvas" if three_d else "svg, img, canvas, .lt-caption"
        within.evaluate(
            "(within, selector) => void Object.assign(stopwatch, {within, selector})", pictures
        )
        prompt = within.locator(".lt-view").count() and not three_d
        self.quiet_ms = quiet_ms or (200 if prompt else 600)

    def rest(self) -> tuple[list[float], list[float]]:
        """Once nothing moves, the times of the acts and paints since the last rest."""
        self.page.wait_for_function(
            """([quiet, began]) => performance.now() - Math.max(began, ...stopwatch.paints) > quiet
                && jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === "idle"
            """,
            arg=[self.quiet_ms, self.page.evaluate("performance.now()")],
            polling=50,
        )
        acts, paints = self.page.evaluate("[stopwatch.acts.splice(0), stopwatch.paints.splice(0)]")
        return acts, paints

    def response(self, *actions: Callable[[], object]) -> float:
        waits = []
        self.rest()
        for action in actions:
            action()
            acts, paints = self.rest()
            waits += [paints[0] - acts[0]] if paints else []
        return statistics.median(waits) if waits else math.nan

    def sweep(self, position: Callable[[float], tuple[float, float]], response: float) -> Timing:
        """With the button down, go to and fro along a path whose shares run from 0 to 1."""
        self.mouse.down()
        self.rest()
        start = time.perf_counter()
        while (share := (time.perf_counter() - start) / DRAG_SECONDS) < 1:
            self.mouse.move(*position(1 - abs(1 - 2 * share)))
        self.mouse.up()
        (first, *_, last), paints = self.rest()
        fps = 1000 * sum(paint <= last for paint in paints) / (last - first)
        return Timing(response, fps, max([last, *paints]) - last)

    def slide(self, slider: Locator) -> Timing:
        handle = slider.locator(".noUi-handle")
        left, top, width, height = area(slider.locator(".noUi-base"))
        response = self.press(handle, *["ArrowRight", "ArrowLeft"] * 3).response_ms
        handle.hover()
        timing = self.sweep(
            lambda share: (left + width * (0.05 + 0.9 * share), top + height / 2), response
        )
        self.mouse.click(left + 0.4 * width, top + height / 2)
        return timing

    def drag(self, grip: Locator) -> Timing:
        left, top, width, height = area(grip)

        def position(share: float) -> tuple[float, float]:
            return left + width * (0.2 + 0.6 * share), top + height * (0.25 + 0.5 * share)

        # On the other diagonal: a line that lay along the drag would hardly move.
        spots = [
            (position(share)[0], position(1 - share)[1]) for share in (0.1, 0.9, 0.3, 0.7, 0.5)
        ]
        clicks = [partial(self.mouse.click, *spot) for spot in spots]
        response = self.response(*clicks)
        self.mouse.move(*position(0.5))  # where a sample is within reach
        return self.sweep(position, response)

    def press(self, control: Locator, *keys: str) -> Timing:
        control.focus()
        return Timing(self.response(*[partial(self.page.keyboard.press, key) for key in keys]))

    def play(self, button: Locator) -> Timing:
        """Two seconds of Play, which is paced for the eye, then Pause."""
        button.focus()
        self.rest()
        for pause_ms in (DRAG_SECONDS * 1000, 0):
            self.page.keyboard.press("Enter")
            self.page.wait_for_timeout(pause_ms)
        (first, *_, last), paints = self.rest()
        return Timing(math.nan, 1000 * len(paints) / (last - first), max([last, *paints]) - last)
