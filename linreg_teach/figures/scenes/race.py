"""Three kinds of descent on one cost map, beside how far each still has to fall."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...basics.checks import Array
from ...basics.samples import Samples
from ...basics.wording import counted
from ...drawing import Backdrop, Picture, style
from ...drawing.cost_map import contours, highest_excess, map_panel
from ...drawing.layout import SQUARE, row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Panel
from ...drawing.paths import START, trail
from ...drawing.ranges import log_ticks
from ...drawing.style import Marker, Pen
from ...drawing.text import number
from ...maths.model import Pair
from ...maths.race import ROUNDS, Race, Runner, elongation
from ...maths.units import OWN_UNITS, Units, standard_units
from ..learning_rates import LearningRates

PATHS = (
    style.DESCENT.but(label="plain", width=3.5),
    Pen(style.PURPLE, "momentum", width=2),
    Pen(style.BLUE, "mini-batch", width=1.5),
)
_MARKERS: tuple[Marker, ...] = ("o", "^", "s")
HEADS = tuple(
    Pen(style.PAPER, pen.label, width=1.2, marker=marker, size=size, fill=pen.colour)
    for pen, marker, size in zip(PATHS, _MARKERS, (16, 22, 10), strict=True)
)
# The cost axis spans this ratio. Whatever falls below it is at the minimum.
DEPTH = 1e-10


class Board(NamedTuple):
    """A cost map, and the units of its axes."""

    units: Units
    map: Panel
    backdrop: Backdrop


class Track(NamedTuple):
    """The units in which a race is run, and the board on which it is drawn."""

    units: Units
    rates: LearningRates
    board: Board


class RaceScene:
    """Data whose raw map is unreadable still races raw, but on the standardised board."""

    def __init__(self, data: Samples) -> None:
        space, standard = LineSpace(data), standard_units(data)
        self.race = Race(data)
        square, wide = row(SQUARE, None)
        wide = wide._replace(left=wide.left + 20, width=wide.width - 20)  # for ticks like 0.0001
        first = map_panel(space, square, "Click or drag the start")
        top = 5 * space.units.cost_to_data(highest_excess(first, space.bowl))
        self.floor = DEPTH * top
        depth = self.floor / 3, top
        self.history = Panel(
            "cost", wide, (0, 1.03 * ROUNDS), depth, "round", style.EXCESS,
            "How far each has still to fall", log_y=True, y_ticks=log_ticks(*depth, most=7),
        )  # fmt: skip
        raw_board = round_board = self._board(space.units, first)
        if not space.standardised:
            # Wide enough for every start that the raw map offers.
            corners = standard.from_data(*np.array(np.meshgrid(space.span, space.span)))
            reach = float(np.abs(corners).max())
            panel = replace(
                first, x_range=(-reach, reach), y_range=(-reach, reach),
                x_label=style.SLOPE + style.STANDARDISED,
                y_label=style.INTERCEPT + style.STANDARDISED,
            )  # fmt: skip
            round_board = self._board(standard, panel)
        self.raw = Track(OWN_UNITS, LearningRates(data.bowl), raw_board)
        self.rounded = Track(standard, LearningRates(standard.bowl(data.bowl)), round_board)

    def _board(self, units: Units, panel: Panel) -> Board:
        race, bowl = self.race, units.bowl(self.race.bowl)
        share = f"{race.batches_per_round} steps a round, {counted(race.batch_size, 'sample')} each"
        backdrop = Backdrop(
            "Plain descent, momentum and mini-batches race on the cost map, beside their costs.",
            [panel, self.history],
            [*contours(panel, bowl), panel.mark(style.BEST_POINT, *bowl.best)],
            [START, *HEADS[:2], HEADS[2].but(label=f"mini-batch ({share})"), style.BEST_POINT],
        )
        return Board(units, panel, backdrop)

    def run(self, track: Track, start: Pair, alpha: float, momentum: float) -> list[Runner]:
        """The start is a point of the track's board."""
        first = track.board.units.to(track.units, *start)
        return self.race.run(track.units, first, alpha, momentum)

    def picture(self, track: Track, runners: list[Runner], rounds: int) -> Picture:
        board, bowl, history = track.board, track.units.bowl(self.race.bowl), self.history
        lines, heads, scores = [], [], []
        for runner, pen, head in zip(runners, PATHS, HEADS, strict=True):
            taken = runner.path[: rounds * runner.steps_per_round + 1]
            path = np.column_stack(track.units.to(board.units, *taken.T))
            above = track.units.cost_to_data(bowl.excess(*runner.path[:: runner.steps_per_round].T))
            heights = np.maximum(above[: rounds + 1], self.floor)
            lines += [trail(board.map, pen, path), history.mark(pen, range(len(heights)), heights)]
            heads.append(board.map.mark(head, *path[-1]))
            heads.append(history.mark(head, len(heights) - 1, heights[-1]))
            scores.append(f"{pen.label} {self._score(runner, above, rounds)}")
        start = board.map.mark(START, *path[0])
        standings = f"Round {rounds}, {style.EXCESS}: {', '.join(scores)}."
        caption = f"{standings}\n{self._valley(track)}"
        return Picture(board.backdrop, [*lines, start, *heads], caption)

    def _score(self, runner: Runner, above: Array, rounds: int) -> str:
        # Swinging through the minimum is not arriving: it has to stay there.
        arrival = np.flatnonzero(above >= self.floor).max(initial=-1) + 1
        if arrival <= rounds and arrival < len(above):
            return f"arrived in round {arrival}"
        return "diverges" if runner.diverges else number(above[rounds], 2)

    def _valley(self, track: Track) -> str:
        limit = f"Plain descent needs α below {number(track.rates.limit, 4)}."
        if track is self.rounded:
            return f"Standardised (std), the bowl is round: downhill leads straight in. {limit}"
        stretch = number(elongation(self.race.bowl), 2)
        if track.board.units != OWN_UNITS:
            return (
                f"They race on the raw data, whose valley is {stretch} times as long as wide. "
                "Only the map is standardised (std)."
            )
        return f"The valley is {stretch} times as long as it is wide. {limit}"
