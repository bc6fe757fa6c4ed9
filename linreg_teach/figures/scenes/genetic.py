"""Generations on the cost map and in a close-up, beside the range of each one's costs."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...basics.samples import Samples
from ...basics.wording import counted
from ...drawing import Backdrop, Picture, style
from ...drawing.cost_map import contours, highest_excess, map_panel
from ...drawing.layout import row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Mark, Panel
from ...drawing.ranges import inside, log_ticks
from ...drawing.style import Pen, blend
from ...drawing.text import number
from ...maths.evolution import (
    GENERATIONS,
    Breeding,
    Generation,
    Origin,
    first_generations,
    work_done,
)
from ..population_marks import CHILDREN, ELITES, FITTEST, MUTANTS, population

ZOOM = 10
SIDE = 262
AGES = blend(["#D98A00", "#C8406F", "#4B1D91"], GENERATIONS)
ANCESTORS = [Pen(colour, width=0, marker="o", size=5.5, fill=colour) for colour in AGES]
COST_RANGES = [Pen(colour, width=9) for colour in AGES]
TO_COME = Pen(style.GREY, width=9, opacity=0.2)
LEAST_COSTS = style.CURVE


def most_elites(size: int) -> int:
    """Each generation has at least one pair of children, however small the population."""
    return size - 2


class GeneticScene:
    def __init__(self, data: Samples) -> None:
        self.space = space = LineSpace(data)
        bowl, reach = space.bowl, space.span[1]
        whole, near, narrow = (
            box._replace(top=box.top + 24, height=SIDE) for box in row(SIDE, SIDE, None)
        )
        self.map = map_panel(space, whole, "Every mark is a line")
        slopes, intercepts = ((gene - reach / ZOOM, gene + reach / ZOOM) for gene in bowl.best)
        # The close-up shares the map's label, and gives that room to the chart's long ticks.
        near, title = near._replace(left=near.left - 22), f"The bottom, {ZOOM} times closer"
        self.close_up = replace(map_panel(space, near, title, slopes, intercepts), y_label="")
        top = space.units.cost_to_data(highest_excess(self.map, bowl))
        self.chart = Panel(
            "costs", narrow, (0.2, GENERATIONS + 0.8), (1e-8 * top, 1.5 * top),
            "generation", style.EXCESS, "Best to worst", log_y=True,
            x_ticks={k: str(k) for k in (1, 4, 7, GENERATIONS)},
            y_ticks=log_ticks(1e-8 * top, 1.5 * top, 5),
        )  # fmt: skip
        box = np.array(slopes)[[0, 1, 1, 0, 0]], np.array(intercepts)[[0, 0, 1, 1, 0]]
        self.backdrop = Backdrop(
            "A population of lines gathers at the bottom of the cost map, beside a close-up "
            "and a chart of each generation's costs.",
            [self.map, self.close_up, self.chart],
            [
                *contours(self.map, bowl),
                self.map.mark(style.CURVE.but(width=1.2), *box),
                *contours(self.close_up, bowl),
                self.close_up.mark(style.BEST_POINT, *bowl.best),
            ],
            [
                ELITES, CHILDREN, MUTANTS, FITTEST, style.BEST_POINT,
                ANCESTORS[0].but(label="early", size=8), ANCESTORS[-2].but(label="late", size=8),
            ],
        )  # fmt: skip
        self.evolution = lru_cache(maxsize=1)(self._evolution)

    def _evolution(self, rules: Breeding, seed: int) -> list[Generation]:
        """Its costs are J − J_min, in working units."""
        return first_generations(self.space.bowl.excess, self.space.span[1], rules, seed)

    def picture(self, rules: Breeding, seed: int, generation: int, lag: float) -> Picture:
        """`lag` is the share of the way from its parent that each child has still to go."""
        run = self.evolution(rules, seed)
        *past, present = so_far = run[:generation]
        present = replace(present, genes=present.on_the_way(1 - lag))
        marks = [
            *self._ancestors(past),
            *population(self.map, present),
            *population(self.close_up, present),
            *self._costs(run, generation),
        ]
        return Picture(self.backdrop, marks, self._caption(so_far))

    def _ancestors(self, past: list[Generation]) -> list[Mark]:
        """Each stands on one map only: in the small box they would be buried."""
        marks = []
        for pen, generation in zip(ANCESTORS, past, strict=False):
            born = generation.genes[generation.origins != Origin.ELITE.value]
            near = inside(self.close_up.spans, born)
            for panel, genes in [(self.map, born[~near]), (self.close_up, born[near])]:
                if len(genes):
                    marks.append(panel.mark(pen, *genes.T))
        return marks

    def _costs(self, run: list[Generation], shown: int) -> list[Mark]:
        """The generations to come are faint, so that a change of rule shows at any generation."""
        chart, numbers = self.chart, np.arange(len(run)) + 1
        costs = self.space.units.cost_to_data(np.array([generation.costs for generation in run]))
        costs = np.maximum(costs, chart.y_range[0])
        least, most = costs.min(axis=1), costs.max(axis=1)
        pens = COST_RANGES[:shown] + [TO_COME] * (len(run) - shown)
        ranges = [
            chart.mark(pen, [k, k], span)
            for pen, k, *span in zip(pens, numbers, least, most, strict=True)
        ]
        line = chart.mark(LEAST_COSTS, numbers[:shown], least[:shown])
        return [*ranges, line, chart.mark(FITTEST, shown, least[shown - 1])]

    def _caption(self, so_far: list[Generation]) -> str:
        space, present = self.space, so_far[-1]
        random, elites, children, mutants = np.bincount(present.origins, minlength=len(Origin))
        members = f"{random} random lines"
        if not random:
            kept = counted(elites, "elite")
            if elites == most_elites(len(present.costs)):
                kept += " (the most)"
            members = f"{kept} and {children + mutants} children, {mutants} of them mutated"
        lost = any(generation.least_cost < present.least_cost for generation in so_far)
        above = number(space.units.cost_to_data(present.least_cost), 2)
        return (
            f"Generation {len(so_far)}: {members}. {work_done(so_far)[-1]:.0f} costs evaluated."
            f"{' A fitter line has been lost.' if lost else ''}\n"
            f"The fittest, {space.equation(*present.best)}, is {above} above the least cost."
            f"{space.note}"
        )
