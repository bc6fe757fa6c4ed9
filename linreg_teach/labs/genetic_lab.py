"""Lesson 6: breed a population of lines, one generation at a time."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from ..basics.wording import counted
from ..maths.evolution import (
    GENERATIONS,
    Breeding,
    Generation,
    Origin,
    first_generations,
    work_done,
)
from .engine import FrameSlider, Lab, Play, Reseed, Slider, needs_varying_x

# On the course's own sample, this seed gives a run that is neither lucky nor unlucky.
FIRST_SEED = 3
OTHERS = draw.POPULATION.but(label="others", size=11, width=1.5)
ELITES = OTHERS.but(label="elites", fill=draw.INK)
LINES = draw.Pen(draw.GREY, width=1.2, opacity=0.6)
FITTEST_LINE = draw.GENETIC.but(label="its line", width=3.5)
COST_RANGE = draw.Pen(draw.BLUE, width=9, opacity=0.7)
TO_COME = draw.Pen(draw.GREY, width=9, opacity=0.2)


@needs_varying_x
def genetic(data: Samples, **settings: object) -> Lab:
    """Play ten generations on the cost map.

    Keywords: generation, population, mutation, elites, seed.
    """
    space, usual = draw.LineSpace(data), Breeding()
    backdrop, plot = _backdrop(space)
    cost_map, _, chart = backdrop.panels

    def leave_room_for_two_children() -> None:
        elites.offer(range(min(int(population.value), usual.population) - 1))

    generation = FrameSlider("generation", GENERATIONS, GENERATIONS)
    seed = Reseed("New run", FIRST_SEED)
    population = Slider(
        "population", range(4, 101), usual.population, action=leave_room_for_two_children
    )
    mutation = Slider("mutation", draw.round_steps((0, 1), 100), usual.mutation)
    elites = Slider("elites", range(usual.population - 1), usual.elites)

    @lru_cache(1)
    def evolution(rules: Breeding, seed: int) -> list[Generation]:
        """Its costs are J − J_min, in working units."""
        return first_generations(space.bowl.excess, space.span[1], rules, seed)

    def picture() -> draw.Picture:
        rules = Breeding(int(population.value), usual.crossover, mutation.value, int(elites.value))
        run = evolution(rules, seed.value)
        so_far = run[: generation.frame]
        present = replace(so_far[-1], genes=so_far[-1].on_the_way(1 - generation.lag))
        is_elite = present.origins == Origin.ELITE.value
        marks = [
            cost_map.mark(OTHERS, *present.genes[~is_elite].T),
            cost_map.mark(ELITES, *present.genes[is_elite].T),
            cost_map.mark(draw.FITTEST, *present.best),
            plot.panel.lines(LINES, *space.units.to_data(*present.genes.T)),
            *plot.samples(),
            plot.line(FITTEST_LINE, *space.line(*present.best)),
        ]
        costs = space.units.cost_to_data(np.array([each.costs for each in run]))
        marks += _cost_ranges(chart, np.maximum(costs, chart.y_range[0]), len(so_far))
        return draw.Picture(backdrop, marks, _caption(space, so_far))

    controls = {"play": Play(generation, 700), "generation": generation, "seed": seed}
    controls |= {"mutation": mutation, "elites": elites, "population": population}
    return Lab("a genetic algorithm", controls, picture, settings)


def _backdrop(space: draw.LineSpace) -> tuple[draw.Backdrop, draw.DataPlot]:
    bowl, (left, middle, right) = space.bowl, draw.row(draw.SQUARE, 220, None)
    cost_map = draw.map_panel(space, left, "Each dot is a line")
    plot = draw.DataPlot(space.data, middle._replace(left=middle.left - 14), "The same lines")
    top = space.units.cost_to_data(draw.highest_excess(cost_map, bowl))
    chart = draw.Panel(
        "costs", right, (0.2, GENERATIONS + 0.8), (1e-8 * top, 1.5 * top),
        "generation", draw.EXCESS, "Their costs", log_y=True,
        x_ticks={k: str(k) for k in (1, 4, 7, GENERATIONS)},
    )  # fmt: skip
    backdrop = draw.Backdrop(
        "A population on the cost map, beside its lines among the data points "
        "and a chart of each generation's costs.",
        [cost_map, plot.panel, chart],
        [*draw.contours(cost_map, bowl), cost_map.mark(draw.BEST_POINT, *bowl.best)],
        [draw.FITTEST, FITTEST_LINE, ELITES, OTHERS, draw.BEST_POINT],
    )
    return backdrop, plot


def _cost_ranges(chart: draw.Panel, costs: Array, shown: int) -> list[draw.Mark]:
    """The generations to come are faint, so that a change of rule shows at any generation."""
    numbers, least, most = np.arange(len(costs)) + 1, costs.min(axis=1), costs.max(axis=1)
    bars = np.array([numbers, least, numbers, most])
    return [
        chart.segments(COST_RANGE, *bars[:, :shown]),
        chart.segments(TO_COME, *bars[:, shown:]),
        chart.mark(draw.CURVE, numbers[:shown], least[:shown]),
        chart.mark(draw.FITTEST, shown, least[shown - 1]),
    ]


def _caption(space: draw.LineSpace, so_far: list[Generation]) -> str:
    present = so_far[-1]
    random, elites, children, mutants = np.bincount(present.origins, minlength=len(Origin))
    members = f"{random} random lines"
    if not random:
        members = (
            f"{counted(int(elites), 'elite')} and {children + mutants} children ({mutants} mutated)"
        )
    lost = any(generation.least_cost < present.least_cost for generation in so_far)
    above = draw.number(space.units.cost_to_data(present.least_cost), 2)
    return (
        f"Generation {len(so_far)}: {members}. {work_done(so_far)[-1]:.0f} costs evaluated."
        f"{' A fitter line has been lost.' if lost else ''}\n"
        f"The fittest line is {space.equation(*present.best)}. "
        f"Its cost is {above} above the minimum.{space.note}"
    )
