"""Lesson 9: plain descent, momentum and mini-batches race from one start, with equal work."""

import math
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from .. import drawing as draw
from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, require_samples
from ..basics.wording import counted
from ..maths.bowl import Bowl
from ..maths.descent import alpha_limit, batches, descend, on_batches, with_momentum
from ..maths.model import Pair
from ..maths.units import OWN_UNITS, Units, standard_units
from .engine import Lab, Play, Point, Slider, Switch, needs_varying_x
from .engine.learning_rate import learning_rates

ROUNDS = 100
BATCHES_PER_ROUND = 10
LARGEST_BATCH = 100
# A run has converged once J − J_min is below this share of the top of the cost axis.
DEPTH = 1e-10
PATHS = (
    draw.DESCENT.but(label="plain", width=3.5),
    draw.Pen(draw.PURPLE, "momentum", width=2.5),
    draw.Pen(draw.BLUE, "mini-batch", width=2),
)
HEADS = (
    draw.Pen(draw.PAPER, "plain", width=1.2, marker="o", size=16, fill=draw.ORANGE),
    draw.Pen(draw.PAPER, "momentum", width=1.2, marker="^", size=22, fill=draw.PURPLE),
    draw.Pen(draw.PAPER, "mini-batch", width=1.2, marker="s", size=10, fill=draw.BLUE),
)


class Runner(NamedTuple):
    path: Array
    steps_per_round: int
    diverges: bool


class Track(NamedTuple):
    """Data whose raw map is unreadable still races raw, but on a standardised map."""

    units: Units
    map_units: Units
    backdrop: draw.Backdrop


@needs_varying_x
def race(data: Samples, **settings: object) -> Lab:
    """Race three kinds of descent. Keywords: rounds, alpha, momentum, standardise, start."""
    size = max(min(len(require_samples(data)) // BATCHES_PER_ROUND, LARGEST_BATCH), 1)
    per_round = min(len(data), BATCHES_PER_ROUND)
    tracks = _tracks(data, f"mini-batch ({per_round} steps a round, {counted(size, 'point')} each)")
    # Each batch is kept as its sums, so that a race takes no longer on large data.
    drawn = [
        Bowl.of(x, y)
        for x, y in islice(batches(data, size, checks.generator(0)), ROUNDS * per_round)
    ]
    batches_in = cache(lambda units: [units.bowl(batch).gradient for batch in drawn])

    @lru_cache(1)
    def run(units: Units, start: Pair, alpha: float, momentum: float) -> list[Runner]:
        bowl, runners = units.bowl(data.bowl), []
        for gradient, steps, limit in [
            (bowl.gradient, 1, bowl.alpha_limit),
            (with_momentum(bowl.gradient, momentum), 1, alpha_limit(bowl, momentum)),
            (on_batches(iter(batches_in(units))), per_round, bowl.alpha_limit),
        ]:
            path, status = descend(gradient, bowl, start, alpha, ROUNDS * steps, limit=limit)
            runners.append(Runner(path, steps, status == "diverged"))
        return runners

    def change_track() -> None:
        """Keep the same starting line, and the same rate if it suits the new bowl."""
        before, track, rate = tracks[not standardise.value], tracks[standardise.value], alpha.value
        start.spans = track.backdrop.panels[0].spans
        moved = before.map_units.to(track.map_units, *start.value)
        start.set(np.clip(moved, *start.spans[0]))
        bowl = track.units.bowl(data.bowl)
        values, usual, alpha.text = learning_rates(bowl)
        alpha.offer(values)
        alpha.move_near(rate if values[0] <= rate < bowl.alpha_limit else usual)

    cost_map, chart = tracks[False].backdrop.panels
    start = Point(cost_map, draw.corner(cost_map.x_range))
    rounds = Slider("round", range(ROUNDS + 1), ROUNDS)
    alpha = Slider("learning rate α", *learning_rates(data.bowl))
    momentum = Slider("momentum β", np.arange(100) / 100, 0.8)
    standardise = Switch("standardise", action=change_track)
    floor = 3 * chart.y_range[0]

    def picture() -> draw.Picture:
        units, map_units, backdrop = tracks[standardise.value]
        cost_map, bowl, shown = backdrop.panels[0], units.bowl(data.bowl), int(rounds.value)
        runners = run(units, map_units.to(units, *start.value), alpha.value, momentum.value)
        lines, heads, scores = [], [cost_map.mark(draw.START, *start.value)], []
        for (walked, steps, diverges), pen, head in zip(runners, PATHS, HEADS, strict=True):
            path = np.column_stack(units.to(map_units, *walked[: shown * steps + 1].T))
            above = units.cost_to_data(bowl.excess(*walked[::steps].T))
            heights = np.maximum(above[: shown + 1], floor)
            lines += [
                draw.trail(cost_map, pen, path),
                chart.mark(pen, range(len(heights)), heights),
            ]
            heads += [
                cost_map.mark(head, *path[-1]),
                chart.mark(head, len(heights) - 1, heights[-1]),
            ]
            # Momentum can pass through the minimum. A run has converged only if it stays there.
            arrival = np.flatnonzero(above >= floor).max(initial=-1) + 1
            if arrival <= shown and arrival < len(above):
                scores.append(f"{pen.label} converged in round {arrival}")
            else:
                scores.append(
                    f"{pen.label} {'diverges' if diverges else draw.number(above[shown], 2)}"
                )
        caption = (
            f"Cost above the minimum in round {shown}: {', '.join(scores)}.\n"
            f"{_describe(bowl, units, map_units)}"
        )
        return draw.Picture(backdrop, [*lines, *heads], caption)

    controls = {"play": Play(rounds, 100), "rounds": rounds, "alpha": alpha, "momentum": momentum}
    controls |= {"standardise": standardise, "start": start}
    return Lab("a race of three descents", controls, picture, settings)


def _tracks(data: Samples, batch_words: str) -> dict[bool, Track]:
    """The raw track and the standardised one."""
    space, standard = draw.LineSpace(data), standard_units(data)
    square, wide = draw.row(draw.SQUARE, None)
    wide = wide._replace(left=wide.left + 20, width=wide.width - 20)  # for ticks like 0.0001
    raw_map = round_map = draw.map_panel(space, square, "Click to choose the start")
    top = 5 * space.units.cost_to_data(draw.highest_excess(raw_map, space.bowl))
    chart = draw.Panel(
        "cost", wide, (0, 1.03 * ROUNDS), (DEPTH * top / 3, top), "round", draw.EXCESS,
        "The cost above the minimum", log_y=True,
    )  # fmt: skip
    if not space.standardised:
        # Wide enough for every start that the raw map offers.
        reach = float(np.abs(standard.from_data(*np.meshgrid(space.span, space.span))).max())
        round_map = replace(
            raw_map, x_range=(-reach, reach), y_range=(-reach, reach),
            x_label=draw.SLOPE + draw.STANDARDISED, y_label=draw.INTERCEPT + draw.STANDARDISED,
        )  # fmt: skip

    def backdrop(panel: draw.Panel, bowl: Bowl) -> draw.Backdrop:
        return draw.Backdrop(
            "Plain descent, momentum and mini-batches race on the cost map, beside their costs.",
            [panel, chart],
            [*draw.contours(panel, bowl), panel.mark(draw.BEST_POINT, *bowl.best)],
            [draw.START, *HEADS[:2], HEADS[2].but(label=batch_words), draw.BEST_POINT],
        )

    return {
        False: Track(OWN_UNITS, space.units, backdrop(raw_map, space.bowl)),
        True: Track(standard, standard, backdrop(round_map, standard.bowl(data.bowl))),
    }


def _describe(bowl: Bowl, units: Units, map_units: Units) -> str:
    limit = f"Plain descent needs α below {draw.number(bowl.alpha_limit, 4)}."
    if units != OWN_UNITS:
        return f"α and the map are in standardised units (std), where the bowl is round. {limit}"
    along, across = bowl.curvatures
    stretch = draw.number(math.sqrt(across) / math.sqrt(along), 2)
    if map_units != OWN_UNITS:
        return (
            f"The methods use the raw data, whose valley is {stretch} times as long as it is wide. "
            "Only the map is standardised (std)."
        )
    return f"The valley is {stretch} times as long as it is wide. {limit}"
