"""Lesson 5: choose a start and a learning rate, and watch gradient descent step by step."""

from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.results import Run
from ..basics.samples import Samples
from ..basics.wording import AT_THE_LIMIT
from ..exercises.attempt import describe_error
from ..exercises.exercise import LINE_CASES
from ..maths.bowl import Bowl
from ..maths.model import DataGradient, Pair
from ..methods.gradient_descent import gradient_descent
from ..methods.own_gradient import RETURNS
from .engine import Drag, Lab, Play, Point, Slider, Switch, needs_varying_x
from .engine.learning_rate import PAST_THE_LIMIT, learning_rates
from .engine.own_code import MOST_SECONDS, why_unusable

MOST_STEPS = 2000
# The first steps are long and the later ones tiny, so the slider takes ever more at once.
STEPS = np.r_[0:20, 20:50:2, 50:100:5, 100:300:20, 300:1000:50, 1000 : MOST_STEPS + 1 : 100]
# The ruler's ranges of α: where each begins, as a share of the limit, its name and its colour.
# Past one half, a step overshoots the valley's floor.
RATE_RANGES = (
    (0.0, "slow", "#CFD5DC"),
    (0.2, "steady", "#8FD3BF"),
    (0.5, "zigzags", "#9FC5E3"),
    (1.0, "diverges", "#F2BF99"),
)

PATH = draw.DESCENT.but(label="path")
EARLIER = draw.YOUR_POINT.but(label="steps", size=7, width=0.8)
NOW = draw.YOUR_POINT.but(label="this step")
LEVEL = draw.CURVE.but(label="contour at this step", width=1.2)
LIMIT = draw.Pen(draw.INK, width=3)
CHOSEN_RATE = draw.YOUR_POINT.but(label="α", marker="D", size=13)


@needs_varying_x
def descent(data: Samples, gradient: DataGradient | None = None, **settings: object) -> Lab:
    """Gradient descent on the cost map, by the true gradient or by a function of your own.

    Keywords: alpha, start, steps, show_cost.
    """
    space, (square, rest) = draw.LineSpace(data), draw.row(draw.SQUARE, None)
    bowl, upper = space.bowl, rest._replace(height=200)
    cost_map = draw.map_panel(space, square, "Click to choose the start")
    plot = draw.DataPlot(data, upper, "The line at this step")
    chart = _cost_chart(space, cost_map, upper)
    ruler, scale = _ruler(space, rest._replace(top=rest.top + draw.SQUARE - 42, height=42))
    minimum = chart.mark(draw.BEST_LINE, chart.x_range, [data.bowl.least_cost] * 2)
    still = [*draw.contours(cost_map, bowl), cost_map.mark(draw.BEST_POINT, *bowl.best), *scale]
    legend = [draw.START, PATH, NOW, LEVEL, draw.BEST_POINT]
    words = "The path of gradient descent on the cost map, beside {} and a ruler of learning rates."
    with_line = draw.Backdrop(
        words.format("its line"), [cost_map, plot.panel, ruler], [*still, *plot.samples()], legend
    )
    with_cost = draw.Backdrop(
        words.format("its cost at each step"), [cost_map, chart, ruler], [*still, minimum], legend
    )

    first = np.array(draw.corner(space.span))
    if gradient is not None:
        # From the corner, a gradient that climbs would leave the map in its first step.
        first = (first + 2 * np.array(bowl.best)) / 3
    start = Point(
        cost_map, (draw.snapped(space.span, first[0]), draw.snapped(space.span, first[1]))
    )
    alpha = Slider(f"learning rate α{space.suffix}", *learning_rates(bowl))
    steps, show_cost = Slider("steps", STEPS, MOST_STEPS), Switch("show the cost")
    fault = (
        "" if gradient is None else why_unusable("gradient", gradient, LINE_CASES[0], (2,), RETURNS)
    )

    @lru_cache(1)
    def run_from(start: Pair, alpha: float) -> Run | str:
        """The run in working units, or the reason why there is none."""
        seconds = None if gradient is None else MOST_SECONDS
        try:
            return fault or gradient_descent(
                space.samples, start, alpha, MOST_STEPS, gradient=gradient, max_seconds=seconds
            )
        except (Exception, SystemExit) as error:
            if gradient is None:
                raise
            return describe_error(error, gradient)

    def last_step() -> int:
        run = run_from(start.value, alpha.value)
        return 0 if isinstance(run, str) else run.steps

    def picture() -> draw.Picture:
        run = run_from(start.value, alpha.value)
        backdrop = with_cost if show_cost.value else with_line
        marks: list[draw.Mark | draw.Label] = [
            cost_map.mark(draw.START, *start.value),
            ruler.mark(CHOSEN_RATE, alpha.value, 0.25),
            cost_map.note(f"{steps.value:,.0f} steps allowed", 0.97, 0.95, align="right"),
        ]
        if isinstance(run, str):
            return draw.Picture(backdrop, marks, run)
        step = min(int(steps.value), run.steps)
        path, point, shown = run.path[: step + 1], run.path[step].tolist(), draw.spaced_steps(step)
        costs = space.units.cost_to_data(run.costs[shown])
        marks[:0] = [
            cost_map.mark(LEVEL, *bowl.contour(bowl.excess(*point), 73)),
            draw.trail(cost_map, PATH, path),
            cost_map.mark(EARLIER, *draw.visible_rows(cost_map, path[shown[1:]], 8).T),
        ]
        marks.append(cost_map.mark(NOW, *point))
        if show_cost.value:
            heights = np.maximum(costs, 2 * chart.y_range[0])
            marks += [chart.mark(PATH, shown + 1, heights), chart.mark(NOW, step + 1, heights[-1])]
        else:
            marks += plot.your_line(*space.line(*point))
        if max(map(abs, point)) > space.span[1]:
            marks.append(cost_map.note("off the map", 0.97, 0.05, align="right"))
        now = f"Step {step:,}: {space.equation(*point)} has cost J = {draw.number(costs[-1])}."
        outcome = _outcome(run, alpha.value, bowl) if gradient is None else run.message
        return draw.Picture(backdrop, marks, f"{now}{_units_note(space)}\n{outcome}")

    controls = {
        "play": Play(steps, 150, last_step, resumes_after=[show_cost]),
        "steps": steps,
        "alpha": alpha,
        "show_cost": show_cost,
        "start": start,
        "ruler": Drag(ruler, lambda pointer: alpha.move_near(pointer.x)),
    }
    return Lab("gradient descent", controls, picture, settings)


def _outcome(run: Run, alpha: float, bowl: Bowl) -> str:
    """What becomes of the whole run, whichever step is shown."""
    if alpha == bowl.alpha_limit and run.status != "converged":
        return AT_THE_LIMIT
    if run.status == "diverged":
        lowest = int(run.costs.argmin())
        when = f"rises from step {lowest:,} on" if lowest < run.steps else "will rise later"
        return f"Descent diverges, because α is above the limit. The cost {when}."
    near = np.flatnonzero(run.costs <= 1.01 * bowl.least_cost)
    if len(near):
        return f"The cost is within 1% of the minimum from step {near[0]:,}. {run.message}"
    return run.message


def _units_note(space: draw.LineSpace) -> str:
    if not space.standardised:
        return ""
    raw_limit = draw.number(space.data.bowl.alpha_limit, 4)
    return f" (std) means standardised. Raw data needs α < {raw_limit}."


def _cost_chart(space: draw.LineSpace, cost_map: draw.Panel, box: draw.Box) -> draw.Panel:
    highest = space.bowl.least_cost + draw.highest_excess(cost_map, space.bowl)
    top = 3 * space.units.cost_to_data(highest)
    costs = max(space.data.bowl.least_cost, 1e-7 * top) / 2, top
    return draw.Panel(
        "cost", box, (0.8, 1.5 * MOST_STEPS), costs, "step", draw.COST, "The cost at each step",
        log_x=True, log_y=True, x_ticks=draw.step_axis(MOST_STEPS),
    )  # fmt: skip


def _ruler(space: draw.LineSpace, box: draw.Box) -> tuple[draw.Panel, list[draw.Mark | draw.Label]]:
    """A strip of learning rates, which says what each range of them does."""
    limit = space.bowl.alpha_limit
    ticks = {0: "0", limit / 2: draw.number(limit / 2), limit: f"limit {draw.number(limit, 4)}"}
    ruler = draw.Panel(
        "alpha", box, draw.padded([0, PAST_THE_LIMIT * limit], 0.02), (0, 1),
        f"learning rate α{space.suffix}", x_ticks=ticks, y_ticks={}, grid=False,
    )  # fmt: skip
    edges = limit * np.array([*(share for share, _, _ in RATE_RANGES), PAST_THE_LIMIT])
    marks: list[draw.Mark | draw.Label] = []
    for (_, name, colour), left, right in zip(RATE_RANGES, edges, edges[1:], strict=False):
        marks.append(ruler.rectangles(draw.Pen(colour, width=0, fill=colour), left, 0, right, 0.5))
        marks.append(ruler.label(name, (left + right) / 2, 0.8, align="center"))
    return ruler, [*marks, ruler.mark(LIMIT, [limit, limit], [0, 1])]
