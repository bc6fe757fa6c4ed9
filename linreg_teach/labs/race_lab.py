"""Lesson 9: plain descent, momentum and mini-batches race from one start."""

from functools import lru_cache

import numpy as np

from ..basics.samples import Samples
from ..drawing.line_space import corner, snapped, within
from ..drawing.picture import Picture
from ..figures.scenes.race import RaceScene
from ..maths.race import ROUNDS
from .engine.controls import Play, Slider, Switch
from .engine.lab import Lab, Pointer, needs_varying_x


@needs_varying_x
def race(data: Samples) -> Lab:
    """Race three kinds of descent, on the raw data or after standardising it."""
    scene = RaceScene(data)
    track, run = scene.raw, lru_cache(1)(scene.run)
    start = corner(track.board.map.x_range)
    rounds = Slider("round", range(ROUNDS + 1), ROUNDS)
    alpha = Slider("rate α", track.rates.values, track.rates.usual, track.rates.text)
    momentum = Slider("momentum β", np.arange(100) / 100, 0.8)

    def change_track() -> None:
        """Keep the same starting line, and the same rate if it suits the new bowl."""
        nonlocal track, start
        before, rate = track.board, alpha.value
        track = scene.rounded if standardise.value else scene.raw
        start = within(track.board.map.x_range, *before.units.to(track.board.units, *start))
        rates = track.rates
        alpha.text = rates.text
        alpha.set_values(rates.values)
        alpha.value = rate if rates.values[0] <= rate < rates.limit else rates.usual

    def drag_start(pointer: Pointer) -> None:
        nonlocal start
        start = snapped(pointer.panel.x_range, pointer.x, pointer.y)

    def draw() -> Picture:
        runners = run(track, start, alpha.value, momentum.value)
        return scene.picture(track, runners, int(rounds.value))

    standardise = Switch("standardise", action=change_track)
    controls = [Play(rounds, 100), rounds, alpha, momentum, standardise]
    return Lab("a race of three descents", controls, draw, {"map": drag_start})
