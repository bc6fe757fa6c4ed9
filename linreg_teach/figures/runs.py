"""What a search found, how its cost fell, and how two searches compare for the same work."""

from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from .. import drawing as draw
from ..basics import checks
from ..basics.checks import LARGEST, Array
from ..basics.results import Line, Run
from ..basics.samples import Samples
from ..basics.wording import counted
from ..maths.descent import descend, usual_alpha
from ..maths.evolution import (
    EVALUATIONS_PER_GRADIENT,
    GENERATIONS,
    Breeding,
    first_generations,
    work_done,
)
from .data import line_and_cost

FITTED_LINE = draw.YOUR_LINE.but(label="fitted line")
HISTORY = draw.DESCENT.but(label="cost after each step")
FIRST_AND_LAST = draw.YOUR_POINT.but(label="first and last", size=11)
PATH = draw.DESCENT.but(label="path")
STEPS = draw.YOUR_POINT.but(label="steps", size=8, width=0.8)
END = draw.YOUR_POINT.but(label="end")
# A perfect fit has cost 0, which a logarithmic axis cannot reach.
DEEPEST_FALL = 1e-20
MOST_DRAWN = 10_000


class HasLine(Protocol):
    @property
    def slope(self) -> float: ...
    @property
    def intercept(self) -> float: ...


def fitted_line(data: Samples, run: HasLine) -> draw.Picture:
    """The data points with the line that a method found, and the true line if there is one."""
    plot = draw.DataPlot(data)
    if not (hasattr(run, "slope") and hasattr(run, "intercept")):
        raise ValueError(
            "fitted_line needs a result with a slope and an intercept, such as "
            "lt.gradient_descent(data) or lt.Line(slope, intercept)."
        )
    line = run.slope, run.intercept
    if isinstance(run, Run) and run.status == "diverged":
        caption = run.message
    elif isinstance(run, Line) and not all(abs(weight) <= LARGEST for weight in run):
        raise ValueError(
            f"A line with {run} cannot be drawn. If it comes from gradient descent, then descent "
            "has diverged: use a smaller learning rate."
        )
    else:
        line = checks.pair(line, "the fitted line")
        caption = line_and_cost(data, line)
    fitted = plot.line(FITTED_LINE, *line)
    marks, legend = [fitted, *plot.samples()], [draw.SAMPLES, FITTED_LINE]
    if not len(fitted.x):
        caption += " The line lies outside the picture."
    description = "The fitted line among the data points."
    if data.truth:
        marks.insert(0, plot.line(draw.TRUE_LINE, *data.truth))
        legend.append(draw.TRUE_LINE)
        description = "The fitted line and the true line among the data points."
    return draw.Picture(draw.Backdrop(description, [plot.panel], marks, legend), caption=caption)


def cost_history(run: Run) -> draw.Picture:
    """The cost after each step, on ordinary axes and on logarithmic ones."""
    if not isinstance(run, Run):
        raise ValueError("cost_history needs a run, such as lt.gradient_descent(data).")
    evenly = np.arange(0, run.steps, run.steps // MOST_DRAWN + 1)
    steps, last = np.union1d(evenly, draw.spaced_steps(run.steps)), max(run.steps, 1)
    costs, highest = run.costs[steps], float(run.costs.max()) or 1.0
    raised = np.maximum(costs, max(DEEPEST_FALL * highest, 1e-300))
    depth = raised.min() / 2, raised.max() * 2
    left, right = draw.row(None, None)
    whole = {step: f"{step:,.0f}" for step in draw.round_steps((0, last), 5) if step.is_integer()}
    plain = draw.Panel(
        "plain", left, draw.padded([0, last], 0.04), draw.padded([0, highest], 0.05),
        "step", draw.COST, "Ordinary axes", x_ticks=whole,
    )  # fmt: skip
    logarithmic = draw.Panel(
        "log", right, (0.85, 1.2 * (last + 1)), depth, "step", draw.COST, "Logarithmic axes",
        log_x=True, log_y=True, x_ticks=draw.step_axis(last),
        y_ticks=draw.log_ticks(*depth, most=7),
    )  # fmt: skip
    marks = []
    for panel, x, y in [(plain, steps, costs), (logarithmic, steps + 1, raised)]:
        marks += [panel.mark(HISTORY, x, y), panel.mark(FIRST_AND_LAST, x[[0, -1]], y[[0, -1]])]
    backdrop = draw.Backdrop(
        "The cost against the step, drawn twice.",
        [plain, logarithmic],
        marks,
        [HISTORY, FIRST_AND_LAST],
    )
    change = f"from {draw.number(run.costs[0])} to {draw.number(run.cost)}"
    caption = f"J went {change} in {counted(run.steps, 'step')}."
    if (raised != costs).any():
        caption += f" The logarithmic axis draws any lower cost at {draw.number(raised.min(), 1)}."
    return draw.Picture(backdrop, caption=caption)


def read_path(data: Samples, path: Run | ArrayLike) -> tuple[Array, bool]:
    """Its rows of (slope, intercept), and whether it runs away."""
    try:
        points = np.array(path.path if isinstance(path, Run) else path, float)
    except TypeError, ValueError, OverflowError:
        points = np.empty(0)
    if points.shape[1:] != (2,) or not len(points) or not (abs(points[0]) <= LARGEST).all():
        raise ValueError(
            "path must be a run, such as lt.gradient_descent(data) returns, or a list of "
            "(slope, intercept) pairs, such as [(0, 0), (1.5, 0.4)]."
        )
    if isinstance(path, Run):
        return points, path.status == "diverged"
    # A student's loop with too large a learning rate ends in inf and NaN.
    usable = np.logical_and.accumulate((abs(points) <= LARGEST).all(axis=1))
    first, last = data.bowl.cost(*points[usable][[0, -1]].T)
    return points[usable], bool(last > first or not usable.all())


def path_map(data: Samples, path: Run | ArrayLike | None = None) -> draw.Picture:
    """A run, or a list of (slope, intercept) pairs, on the cost map and beside its last line."""
    space, (square, wide) = draw.LineSpace(data), draw.row(draw.SQUARE, None)
    cost_map = draw.map_panel(space, square, "The path")
    plot = draw.DataPlot(data, wide, "The line at its end")
    minimum = cost_map.mark(draw.BEST_POINT, *space.bowl.best)
    backdrop = draw.Backdrop(
        "The cost map, beside the data points.",
        [cost_map, plot.panel],
        [*draw.contours(cost_map, space.bowl), minimum, *plot.samples()],
        [draw.START, PATH, END, draw.BEST_POINT],
    )
    if path is None:
        return draw.Picture(backdrop, caption="There is no path to draw yet.")
    lines, runs_away = read_path(data, path)
    points, steps = np.column_stack(space.units.from_data(*lines.T)), len(lines) - 1
    marks = [
        draw.trail(cost_map, PATH, points),
        cost_map.mark(STEPS, *draw.visible_rows(cost_map, points[draw.spaced_steps(steps)], 9).T),
        cost_map.mark(draw.START, *points[0]),
        cost_map.mark(END, *points[-1]),
        *plot.your_line(*lines[-1].tolist()),
    ]
    first, last = (draw.number(data.bowl.cost(*line)) for line in lines[[0, -1]].tolist())
    caption = f"In {counted(steps, 'step')}, the cost goes from {first} to {last}. "
    if runs_away:
        caption += "The path goes uphill: check the learning rate and the sign of the step."
    else:
        caption += f"The minimum cost is {draw.number(data.bowl.least_cost)}."
    return draw.Picture(backdrop, marks, caption + space.note)


RUNS = 15
LONG_RUN = 75
ONE_RUN = draw.GUIDE.but(label=f"{RUNS} genetic runs", dash=(), width=1, opacity=0.5)
MEDIAN_RUN = draw.GENETIC.but(label="their median", width=3)


def cost_against_work(data: Samples, per_gradient: int = EVALUATIONS_PER_GRADIENT) -> draw.Picture:
    """How far each method is above the minimum cost after a given number of evaluations.

    One gradient counts as `per_gradient` evaluations of the cost.
    """
    space = draw.LineSpace(data)
    per_gradient = checks.count(per_gradient, "per_gradient", least=1, most=100)
    bowl, reach, in_data_units = space.bowl, space.span[1], space.units.cost_to_data
    start, alpha = draw.corner(space.span), usual_alpha(bowl)
    bred = [first_generations(bowl.excess, reach, Breeding(), k, LONG_RUN) for k in range(RUNS)]
    work = work_done(bred[0])
    genetic = in_data_units(np.array([[each.least_cost for each in run] for run in bred]))
    path, _ = descend(bowl.gradient, bowl, start, alpha, int(work[-1] // per_gradient))
    descent = in_data_units(bowl.excess(*path.T))

    top, (left, right) = 3 * descent[0], draw.row(None, None)
    early = _panel(left, GENERATIONS, work, (1e-8 * top, top), draw.EXCESS)
    late = _panel(right, LONG_RUN, work, (1e-22 * top, top))
    marks = []
    for panel in (early, late):
        marks += [panel.mark(ONE_RUN, work, run) for run in genetic]
        marks += [
            panel.mark(MEDIAN_RUN, work, np.median(genetic, axis=0)),
            panel.mark(draw.DESCENT, per_gradient * np.arange(len(path)), descent),
        ]
    backdrop = draw.Backdrop(
        "How far each method is above the minimum cost, against the number of evaluations.",
        [early, late],
        marks,
        [draw.DESCENT, ONE_RUN, MEDIAN_RUN],
    )
    units = " in standardised units" if space.standardised else ""
    caption = (
        f"Descent starts at ({draw.number(start[0], 2)}, {draw.number(start[1], 2)}){units}, with "
        f"α = {draw.number(alpha, 1)}. "
        f"One gradient counts as {counted(per_gradient, 'evaluation')}."
    )
    return draw.Picture(backdrop, caption=caption)


def _panel(
    box: draw.Box, generations: int, work: Array, costs: draw.Span, y_label: str = ""
) -> draw.Panel:
    title = f"The first {generations} generations"
    return draw.Panel(
        title, box, (0, work[generations - 1]), costs, "evaluations", y_label, title,
        log_y=True, y_ticks=draw.log_ticks(*costs, 6),
    )  # fmt: skip
