"""Still pictures of what a method found, and of how its cost fell."""

from typing import Protocol

import numpy as np

from ...basics import checks
from ...basics.results import Run
from ...basics.samples import Samples
from ...basics.wording import counted
from .. import style
from ..data_plot import DataPlot
from ..descent_marks import log_ticks, spaced_steps, step_axis
from ..drawing.backdrop import Backdrop
from ..drawing.layout import row
from ..drawing.panel import Panel
from ..drawing.picture import Picture
from ..ranges import padded, round_steps
from ..text import number
from .samples import line_and_cost

FITTED_LINE = style.YOUR_LINE.but(label="fitted line")
HISTORY = style.DESCENT.but(label="cost after each step")
FIRST_AND_LAST = style.YOUR_POINT.but(label="first and last", size=11)
# A perfect fit costs 0, which a logarithmic axis cannot reach.
DEEPEST_FALL = 1e-20
MOST_DRAWN = 10_000


class HasLine(Protocol):
    @property
    def slope(self) -> float: ...
    @property
    def intercept(self) -> float: ...


def fitted_line(data: Samples, run: HasLine) -> Picture:
    """The samples with the line that a method found, and the true line if they have one."""
    plot = DataPlot(data, row(None)[0])
    if not (hasattr(run, "slope") and hasattr(run, "intercept")):
        raise ValueError(
            "fitted_line needs a result with a slope and an intercept, such as "
            "lt.gradient_descent(data) or lt.Line(slope, intercept)."
        )
    line = run.slope, run.intercept
    if isinstance(run, Run) and run.status == "diverged":
        caption = run.message
    else:
        line = checks.pair(line, "the fitted line")
        caption = line_and_cost(data, line)
    fitted = plot.line(FITTED_LINE, *line)
    marks, legend = [fitted, *plot.samples()], [style.SAMPLES, FITTED_LINE]
    if not len(fitted.x):
        caption += " The line lies outside the picture."
    description = "The fitted line among the samples."
    if data.truth:
        marks.insert(0, plot.line(style.TRUE_LINE, *data.truth))
        legend.append(style.TRUE_LINE)
        description = "The fitted line and the true line among the samples."
    return Picture(Backdrop(description, [plot.panel], marks, legend), caption=caption)


def cost_history(run: Run) -> Picture:
    """The cost after each step, on ordinary axes and on logarithmic ones."""
    if not isinstance(run, Run):
        raise ValueError("cost_history needs a run, such as lt.gradient_descent(data).")
    evenly = np.arange(0, run.steps, run.steps // MOST_DRAWN + 1)
    steps, last = np.union1d(evenly, spaced_steps(run.steps)), max(run.steps, 1)
    costs, highest = run.costs[steps], float(run.costs.max()) or 1.0
    raised = np.maximum(costs, max(DEEPEST_FALL * highest, 1e-300))
    depth = raised.min() / 2, raised.max() * 2
    left, right = row(None, None)
    whole = {step: f"{step:,.0f}" for step in round_steps((0, last), 5) if step.is_integer()}
    plain = Panel(
        "plain", left, padded([0, last], 0.04), padded([0, highest], 0.05),
        "step", style.COST, "Ordinary axes", x_ticks=whole,
    )  # fmt: skip
    logarithmic = Panel(
        "log", right, (0.85, 1.2 * (last + 1)), depth, "step", style.COST, "Logarithmic axes",
        log_x=True, log_y=True, x_ticks=step_axis(last), y_ticks=log_ticks(*depth, most=7),
    )  # fmt: skip
    marks = []
    for panel, x, y in [(plain, steps, costs), (logarithmic, steps + 1, raised)]:
        marks += [panel.mark(HISTORY, x, y), panel.mark(FIRST_AND_LAST, x[[0, -1]], y[[0, -1]])]
    backdrop = Backdrop(
        "The cost against the step, drawn twice.",
        [plain, logarithmic],
        marks,
        [HISTORY, FIRST_AND_LAST],
    )
    change = f"from {number(run.costs[0])} to {number(run.cost)}"
    caption = f"J went {change} in {counted(run.steps, 'step')}."
    if (raised != costs).any():
        caption += f" The logarithmic axis draws any lower cost at {number(raised.min(), 1)}."
    return Picture(backdrop, caption=caption)
