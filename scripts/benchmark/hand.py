"""Work one control as a hand would, and time the pictures."""

import math
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Locator

from ..jupyter_driver import Notebook, places_in

DRAG_SECONDS = 2
# No picture comes later than this after the one before it, even with a new background.
PATIENT_MS = 600


class Timing(NamedTuple):
    response_ms: float
    """From a key press or click to the picture."""
    fps: float = math.nan
    release_ms: float = math.nan
    """From the end of a drag to the last picture."""


def _median(waits: list[float]) -> float:
    return statistics.median(waits) if waits else math.nan


def medians(runs: Iterable[Sequence[float]]) -> list[float]:
    """Of each figure, over runs that give the same figures."""
    return [statistics.median(figures) for figures in zip(*runs, strict=True)]


class Hand:
    def __init__(
        self,
        notebook: Notebook,
        within: Locator,
        quiet_ms: int | None = None,
        drags: int = 3,
        round_trip_ms: int = 0,
    ) -> None:
        self.page, self.mouse, self.drags = notebook.page, notebook.page.mouse, drags
        within.evaluate("within => void (stopwatch.within = within)")
        prompt = within.locator(".lt-view, .floor").count()
        self.quiet_ms = (quiet_ms or (120 if prompt else PATIENT_MS)) + round_trip_ms

    def rest(self, quiet_ms: int = 0) -> tuple[list[float], list[float]]:
        """Once nothing moves, the times of the acts and paints since the last rest."""
        self.page.wait_for_function(
            """([quiet, began]) => performance.now() - Math.max(began, ...stopwatch.paints) > quiet
                && jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === "idle"
            """,
            arg=[max(self.quiet_ms, quiet_ms), self.page.evaluate("performance.now()")],
            polling=50,
        )
        acts, paints = self.page.evaluate("[stopwatch.acts.splice(0), stopwatch.paints.splice(0)]")
        return acts, paints

    def waits(self, *actions: Callable[[], object], quiet_ms: int = 0) -> list[float]:
        """From each action that changes the picture to that picture, in ms."""
        waits = []
        self.rest(quiet_ms)
        for action in actions:
            action()
            acts, paints = self.rest(quiet_ms)
            waits += [paints[0] - acts[0]] if paints else []
        return waits

    def _keys(self, control: Locator, *keys: str) -> list[Callable[[], object]]:
        control.focus()
        return [partial(self.page.keyboard.press, key) for key in keys]

    def press(self, control: Locator, *keys: str) -> Timing:
        return Timing(_median(self.waits(*self._keys(control, *keys))))

    def tick(self, switch: Locator) -> Timing:
        return self._to_and_fro(*self._keys(switch, "Space", "Space"))

    def choose(self, menu: Locator) -> Timing:
        here = menu.evaluate("menu => menu.selectedIndex")
        return self._to_and_fro(*(partial(menu.select_option, index=i) for i in (1 - here, here)))

    def _to_and_fro(self, *actions: Callable[[], object]) -> Timing:
        """The median, unless the first use is slower: a class may see only that one."""
        waits = self.waits(*actions * 2, quiet_ms=2 * self.quiet_ms)
        return Timing(max(waits[0], _median(waits)))

    def _sweep(self, position: Callable[[float], tuple[float, float]]) -> tuple[float, float]:
        """The frame rate and release of a drag to and fro, on a path with shares from 0 to 1."""
        self.mouse.down()
        self.rest()
        start = time.perf_counter()
        while (share := (time.perf_counter() - start) / DRAG_SECONDS) < 1:
            self.mouse.move(*position(1 - abs(1 - 2 * share)))
        self.mouse.up()
        (first, *_, last), paints = self.rest()
        fps = 1000 * sum(paint <= last for paint in paints) / (last - first)
        return fps, max([last, *paints]) - last

    def slide(self, slider: Locator) -> Timing:
        handle, track = slider.locator(".noUi-handle"), places_in(slider.locator(".noUi-base"))
        response = self.press(handle, *["ArrowRight", "ArrowLeft"] * 2)
        sweeps = []
        for _ in range(self.drags):
            handle.hover()
            sweeps.append(self._sweep(lambda share: track(0.05 + 0.9 * share, 0.5)))
        self.mouse.click(*track(0.4, 0.5))
        return Timing(response.response_ms, *medians(sweeps))

    def drag(self, grip: Locator) -> Timing:
        """It starts at the middle of the panel, where a sample is within reach."""
        place = places_in(grip)
        grip.press("Space")
        response = self.press(grip, *["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"])
        grip.press("Space")
        self.mouse.move(*place(0.5, 0.5))
        # Each drag begins where the last let go, and so holds the same sample.
        sweeps = [
            self._sweep(lambda share: place(0.2 + 0.6 * share, 0.25 + 0.5 * share))
            for _ in range(self.drags)
        ]
        return Timing(response.response_ms, *medians(sweeps))

    def click(self, grip: Locator) -> Timing:
        place = places_in(grip)
        spots = [place(share, 1 - share) for share in (0.25, 0.75, 0.4, 0.6, 0.3)]
        return Timing(_median(self.waits(*(partial(self.mouse.click, *spot) for spot in spots))))

    def play(self, button: Locator) -> Timing:
        """From Play to the first new picture, and from Pause to the last.

        Play is paced for the eye, so its frames are counted only to compare two links.
        """
        (press,) = self._keys(button, "Enter")
        self.rest()
        press()
        self.page.wait_for_timeout(DRAG_SECONDS * 1000)
        press()
        (first, *_, last), paints = self.rest()
        pace = 1000 * (len(paints) - 1) / (paints[-1] - paints[0])
        return Timing(paints[0] - first, pace, max([last, *paints]) - last)
