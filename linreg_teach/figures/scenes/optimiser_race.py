"""Descent beside several runs of the genetic algorithm, each charged for the work it does."""

import numpy as np

from ...maths import checks
from ...maths.checks import Array
from ...maths.descent import descend
from ...maths.evolution import (
    EVALUATIONS_PER_GRADIENT,
    GENERATIONS,
    Breeding,
    first_generations,
    work_done,
)
from ...maths.samples import Samples
from ...maths.wording import counted
from .. import style
from ..descent_marks import log_ticks
from ..drawing.layout import Box, row
from ..drawing.panel import Panel
from ..drawing.picture import Backdrop, Picture
from ..learning_rates import LearningRates
from ..line_space import LineSpace
from ..ranges import Span
from ..start_point import corner
from ..text import number

RUNS = 15
LONG_RUN = 75
ONE_RUN = style.GUIDE.but(label=f"{RUNS} genetic runs", dash=(), width=1, opacity=0.5)
MEDIAN_RUN = style.GENETIC.but(label="their median", width=3)


def cost_against_work(data: Samples, per_gradient: int = EVALUATIONS_PER_GRADIENT) -> Picture:
    """How far each method is above the least cost after a given number of evaluations.

    One gradient counts as `per_gradient` evaluations of the cost.
    """
    space = LineSpace(data)
    per_gradient = checks.count(per_gradient, "per_gradient", least=1, most=100)
    bowl, reach, in_data_units = space.bowl, space.span[1], space.units.cost_to_data
    runs = [
        first_generations(bowl.excess, reach, Breeding(), seed, LONG_RUN) for seed in range(RUNS)
    ]
    work = work_done(runs[0])
    genetic = in_data_units(np.array([[each.least_cost for each in run] for run in runs]))
    median = np.median(genetic, axis=0)

    start, alpha = corner(space.span), LearningRates(bowl).usual
    path, _ = descend(bowl.gradient, bowl, start, alpha, int(work[-1] // per_gradient), goal=0)
    descent = in_data_units(bowl.excess(path[:, 0], path[:, 1]))
    descent_work = per_gradient * np.arange(len(path))

    top, (left, right) = 3 * descent[0], row(None, None)
    early = _panel(left, GENERATIONS, work, (1e-8 * top, top), style.EXCESS)
    late = _panel(right, LONG_RUN, work, (1e-22 * top, top))
    marks = []
    for panel in (early, late):
        marks += [panel.mark(ONE_RUN, work, run) for run in genetic]
        marks += [
            panel.mark(MEDIAN_RUN, work, median),
            panel.mark(style.DESCENT, descent_work, descent),
        ]
    backdrop = Backdrop(
        "The distance above the least cost against the work done, on a logarithmic scale.",
        [early, late],
        marks,
        [style.DESCENT, ONE_RUN, MEDIAN_RUN],
    )
    units = " in standardised units" if space.standardised else ""
    caption = (
        f"Descent starts at ({number(start[0], 2)}, {number(start[1], 2)}){units}, with "
        f"α = {number(alpha, 1)}. One gradient counts as {counted(per_gradient, 'evaluation')}."
    )
    return Picture(backdrop, caption=caption)


def _panel(box: Box, generations: int, work: Array, costs: Span, y_label: str = "") -> Panel:
    title = f"The work of {generations} generations"
    return Panel(
        title, box, (0, work[generations - 1]), costs, "evaluations", y_label, title,
        log_y=True, y_ticks=log_ticks(*costs, 6),
    )  # fmt: skip
