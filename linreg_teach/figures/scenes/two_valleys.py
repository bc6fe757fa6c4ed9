"""Descent and the genetic algorithm on a capped cost, with the lines that they arrive at."""

from functools import lru_cache

import numpy as np

from ...basics.results import Line
from ...basics.samples import Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.cost_map import map_panel, traced_contours
from ...drawing.data_plot import DataPlot, shown_rows
from ...drawing.layout import SQUARE, row
from ...drawing.line_space import LineSpace
from ...drawing.paths import START, trail
from ...drawing.style import Pen
from ...drawing.text import number
from ...maths.evolution import EVALUATIONS_PER_GRADIENT, work_done
from ...maths.valleys import TwoValleys
from ..population_marks import FIRST_SEED, FITTEST

BANDS = 11
SPOILED = style.SAMPLES.but(label="spoiled samples", marker="X", size=11)
POPULATION = Pen(style.PAPER, "population", width=0.6, marker="o", size=7, fill=style.INK)
FATES = {
    "lowest": "is in the lowest valley",
    "stuck": "is stuck in a higher valley",
    "flat": "cannot move on the flat plateau",
    "moving": "is still going downhill",
}


class TwoValleysScene:
    def __init__(self, data: Samples) -> None:
        self.space = space = LineSpace(data)
        # The capped cost has no bowl to stand in for the rows, so it is worked on those shown.
        rows = shown_rows(data)
        used = data if len(rows) == len(data) else data.subset(rows)
        self.valleys = valleys = TwoValleys(space.units.samples(used), space.span[1])
        self.evolution = lru_cache(maxsize=1)(valleys.evolution)
        self.descent = lru_cache(maxsize=1)(valleys.descent)
        self.work = work_done(self.evolution(FIRST_SEED))

        square, wide = row(SQUARE, None)
        span = -valleys.reach, valleys.reach
        self.map = map_panel(space, square, "Click to start descent elsewhere", span, span)
        shift, cap = (value * space.units.y_scale for value in (valleys.shift, valleys.cap))
        x, y = used.x, used.y + shift * valleys.spoiled
        title = f"Misses are capped at {number(cap, 2)}"
        if used is not data:
            title = f"{len(used)} of {len(data):,} samples, cap {number(cap, 2)}"
        self.plot = plot = DataPlot(used.with_values(x, y), wide, title)
        axis, costs = valleys.grid
        levels = np.linspace(valleys.least_cost, valleys.plateau, BANDS + 1)[1:-1]
        self.backdrop = Backdrop(
            "A cost map with two valleys, a path of descent and a population, beside the "
            "spoiled samples and the line that each method has found.",
            [self.map, plot.panel],
            [
                *traced_contours(self.map, axis, axis, costs, levels),
                plot.panel.mark(style.SAMPLES, x[~valleys.spoiled], y[~valleys.spoiled]),
                plot.panel.mark(SPOILED, x[valleys.spoiled], y[valleys.spoiled]),
            ],
            [START, style.DESCENT, style.GENETIC, POPULATION, FITTEST, SPOILED],
        )

    def picture(self, start: Line, seed: int, evaluations: float) -> Picture:
        space, valleys = self.space, self.valleys
        done, share = divmod(np.interp(evaluations, self.work, np.arange(len(self.work))), 1)
        generation, *later = self.evolution(seed)[int(done) :]
        genes = later[0].on_the_way(share) if share else generation.genes
        steps = int(evaluations // EVALUATIONS_PER_GRADIENT)
        path = self.descent(start, self.work[-1])[: steps + 1]
        end = Line(*path[-1].tolist())
        marks = [
            self.map.mark(POPULATION, *genes.T),
            self.map.mark(FITTEST, *generation.best),
            self.map.mark(START, *start),
            trail(self.map, style.DESCENT, path),
            self.map.mark(style.YOUR_POINT.but(size=11), *end),
            self.plot.line(style.DESCENT, *space.line(*end)),
            self.plot.line(style.GENETIC, *space.line(*generation.best)),
        ]
        descent_cost, genetic_cost = (
            number(space.units.cost_to_data(cost))
            for cost in (float(valleys.cost(*end)), generation.least_cost)
        )
        origin = "the least-squares line" if start == valleys.least_squares else "your start"
        found = (
            FATES["lowest"]
            if valleys.is_lowest(generation.least_cost)
            else "is not at the bottom yet"
        )
        caption = (
            f"After {steps} steps from {origin}, descent {FATES[valleys.fate(*end)]}: "
            f"cost {descent_cost}.\nWith the same work, the fittest line {found}: "
            f"cost {genetic_cost}.{space.note}"
        )
        return Picture(self.backdrop, marks, caption)
