"""Lesson 6: a cost on which descent can get stuck, and a population usually does not."""

import math
from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples, require_samples
from ..basics.wording import counted
from ..maths.evolution import EVALUATIONS_PER_GRADIENT, work_done
from ..maths.valleys import TwoValleys
from .engine import Lab, Play, Point, Reseed, Slider, needs_varying_x

FIRST_SEED = 3
BANDS = 11
SPOILED = draw.SAMPLES.but(label="outliers", marker="X", size=15)
FATES = {
    "lowest": "is in the valley of the global minimum",
    "stuck": "is stuck at a local minimum",
    "flat": "cannot move, because the cost is flat there",
    "moving": "is still going downhill",
}


@needs_varying_x
def two_valleys(data: Samples, **settings: object) -> Lab:
    """Make some outliers, cap the residuals, and give both searches the same work.

    Keywords: evaluations, start, seed.
    """
    # The capped cost must be summed over the rows, so the lab uses only those that it shows.
    used = draw.shown_subset(require_samples(data))
    space, valleys = draw.LineSpace(used), TwoValleys(used)
    evolution, descent = lru_cache(1)(valleys.evolution), lru_cache(1)(valleys.descent)
    work = work_done(evolution(FIRST_SEED))

    (square, wide), span = draw.row(draw.SQUARE, None), (-valleys.reach, valleys.reach)
    cost_map = draw.map_panel(space, square, "Click to start descent elsewhere", span, span)
    shift, cap = (value * space.units.y_scale for value in (valleys.shift, valleys.cap))
    x, y, spoiled = used.x, used.y + shift * valleys.spoiled, valleys.spoiled
    moved, cap_text = int(spoiled.sum()), draw.number(cap, 2)
    title = f"{counted(moved, 'point')} moved, residuals capped at {cap_text}"
    if used is not data:
        title = f"{len(used)} of {len(data):,} used, {moved} moved, cap {cap_text}"
    plot = draw.DataPlot(used.with_values(x, y), wide, title)
    axis, costs = valleys.grid
    levels = np.linspace(valleys.least_cost, valleys.plateau, BANDS + 1)[1:-1]
    backdrop = draw.Backdrop(
        "A map of the capped cost, with a path of descent and a population, beside the data "
        "points and the line that each search has found.",
        [cost_map, plot.panel],
        [
            *draw.traced_contours(cost_map, axis, axis, costs, levels),
            plot.panel.mark(draw.SAMPLES, x[~spoiled], y[~spoiled]),
            plot.panel.mark(SPOILED, x[spoiled], y[spoiled]),
        ],
        [draw.START, draw.DESCENT, draw.GENETIC, draw.POPULATION, draw.FITTEST, SPOILED],
    )
    note = space.note
    if not valleys.has_trap:
        note += "\nOn this sample, descent from the least-squares line finds the global minimum."
    start, seed = Point(cost_map, valleys.least_squares), Reseed("New population", FIRST_SEED)
    evaluations = Slider("evaluations", range(int(work[0]), int(work[-1]) + 1, 4), math.inf)

    def picture() -> draw.Picture:
        done, share = divmod(np.interp(evaluations.value, work, np.arange(len(work))), 1)
        generation, *later = evolution(seed.value)[int(done) :]
        genes = later[0].on_the_way(share) if share else generation.genes
        steps = int(evaluations.value // EVALUATIONS_PER_GRADIENT)
        path = descent(start.value, work[-1])[: steps + 1]
        end = path[-1].tolist()
        marks = [
            cost_map.mark(draw.POPULATION, *genes.T),
            cost_map.mark(draw.FITTEST, *generation.best),
            cost_map.mark(draw.START, *start.value),
            draw.trail(cost_map, draw.DESCENT, path),
            cost_map.mark(draw.YOUR_POINT.but(size=11), *end),
            plot.line(draw.DESCENT, *space.line(*end)),
            plot.line(draw.GENETIC, *space.line(*generation.best)),
        ]
        descent_cost, genetic_cost = (
            draw.number(space.units.cost_to_data(cost))
            for cost in (float(valleys.cost(*end)), generation.least_cost)
        )
        origin = "the least-squares line" if start.value == valleys.least_squares else "your start"
        is_lowest = valleys.is_lowest(generation.least_cost)
        caption = (
            f"After {steps} steps from {origin}, descent {FATES[valleys.fate(*end)]}: "
            f"cost {descent_cost}.\nWith the same work, the fittest line "
            f"{FATES['lowest'] if is_lowest else 'has not reached the global minimum'}: "
            f"cost {genetic_cost}.{note}"
        )
        return draw.Picture(backdrop, marks, caption)

    controls = {"play": Play(evaluations, 60), "evaluations": evaluations}
    return Lab("two valleys", controls | {"seed": seed, "start": start}, picture, settings)
