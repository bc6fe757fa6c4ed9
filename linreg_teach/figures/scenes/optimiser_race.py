"""How far descent and the genetic algorithm have come, against the work that each has done."""

from ...basics import checks
from ...basics.checks import Array
from ...basics.samples import Samples
from ...basics.wording import counted
from ...maths.contest import descent_progress, genetic_progress
from ...maths.evolution import (
    EVALUATIONS_PER_GRADIENT,
    GENERATIONS,
)
from .. import style
from ..descent_marks import log_ticks
from ..drawing.backdrop import Backdrop
from ..drawing.layout import Box, row
from ..drawing.panel import Panel
from ..drawing.picture import Picture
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
    start, alpha = corner(space.span), LearningRates(bowl).usual
    bred = genetic_progress(bowl, reach, RUNS, LONG_RUN)
    walked = descent_progress(bowl, start, alpha, bred.evaluations[-1], per_gradient)
    work, descent = bred.evaluations, in_data_units(walked.excess)

    top, (left, right) = 3 * descent[0], row(None, None)
    early = _panel(left, GENERATIONS, work, (1e-8 * top, top), style.EXCESS)
    late = _panel(right, LONG_RUN, work, (1e-22 * top, top))
    marks = []
    for panel in (early, late):
        marks += [panel.mark(ONE_RUN, work, run) for run in in_data_units(bred.excess)]
        marks += [
            panel.mark(MEDIAN_RUN, work, in_data_units(bred.median)),
            panel.mark(style.DESCENT, walked.evaluations, descent),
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
