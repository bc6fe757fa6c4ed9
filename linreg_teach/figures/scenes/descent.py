"""Descent's path on the cost map, beside its line, its cost and its learning rate."""

from typing import NamedTuple

import numpy as np

from ...basics.checks import Array
from ...basics.results import Status
from ...basics.samples import Samples
from ...basics.wording import counted
from ...drawing import Backdrop, Picture, style
from ...drawing.cost_map import contours, highest_excess, map_panel
from ...drawing.data_plot import DataPlot, your_line
from ...drawing.layout import AXIS_WIDTH, SQUARE, Box, row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Label, Mark, Panel
from ...drawing.paths import START, spaced_steps, step_axis, trail, visible_rows
from ...drawing.ranges import log_ticks
from ...drawing.text import number
from ...maths.descent import descend, goal_for
from ...maths.model import Gradient, Pair
from ..learning_rates import LearningRates, RateRuler

MOST_STEPS = 2000
PATH = style.DESCENT.but(label="path", width=2)
STEPS = style.YOUR_POINT.but(label="steps", size=7, width=0.8)
NOW = style.YOUR_POINT.but(label="this step")
LEVEL = style.CURVE.but(label="its contour", width=1.2)
LEAST_COST = style.BEST_LINE.but(width=2, dash=(7, 4))
ALLOWED = style.GUIDE.but(label="steps allowed")
SMALL_SAMPLES = style.SAMPLES.but(size=6, width=0.5)


class Walk(NamedTuple):
    path: Array
    costs: Array
    outcome: str


class DescentScene:
    def __init__(self, data: Samples) -> None:
        self.space = space = LineSpace(data)
        self.rates = LearningRates(space.bowl)
        square, rest = row(SQUARE, None)
        width = (rest.width - AXIS_WIDTH) / 2
        self.map = map_panel(space, square, "Click or drag the start")
        self.plot = DataPlot(data, rest._replace(width=width, height=200), "The line")
        top = 3 * space.units.cost_to_data(
            space.bowl.least_cost + highest_excess(self.map, space.bowl)
        )
        self.floor = max(data.bowl.least_cost, 1e-7 * top)
        self.history = Panel(
            "cost", Box(rest.left + rest.width - width, rest.top, width, 200),
            (0.8, 1.5 * MOST_STEPS), (self.floor / 2, top), "step", style.COST, "Its cost",
            log_x=True, log_y=True, y_ticks=log_ticks(self.floor / 2, top, most=5),
            x_ticks={place: text for place, text in step_axis(MOST_STEPS).items() if place != 2},
        )  # fmt: skip
        self.ruler = RateRuler(self.rates, rest._replace(top=rest.top + SQUARE - 42, height=42))
        least = [data.bowl.least_cost] * 2
        self.backdrop = Backdrop(
            "The path of gradient descent on the cost map, beside its line, its cost at each step, "
            "and a ruler of learning rates.",
            [self.map, self.plot.panel, self.history, self.ruler.panel],
            [
                *contours(self.map, space.bowl),
                self.map.mark(style.BEST_POINT, *space.bowl.best),
                *self.plot.samples(SMALL_SAMPLES),
                self.history.mark(LEAST_COST, self.history.x_range, least),
                *self.ruler.scale(),
            ],
            [START, PATH, NOW, LEVEL, style.BEST_POINT, ALLOWED],
        )

    def walk(
        self, start: Pair, alpha: float, own: Gradient | None = None, most_steps: int = MOST_STEPS
    ) -> Walk:
        """Descend in working units, by the true gradient or by a student's own."""
        bowl = self.space.bowl
        path, status = descend(own or bowl.gradient, bowl, start, alpha, most_steps, goal_for(bowl))
        with np.errstate(over="ignore"):
            costs = self.space.cost(path[:, 0], path[:, 1])
        judge = self._judge_gradient if own else self._judge_rate
        return Walk(path, costs, judge(path, status, alpha))

    def picture(self, walk: Walk, alpha: float, allowed: int) -> Picture:
        space = self.space
        step = min(allowed, len(walk.path) - 1)
        path, point = walk.path[: step + 1], walk.path[step].tolist()
        steps = spaced_steps(step)
        costs = np.maximum(walk.costs[steps], self.floor)
        marks: list[Mark | Label] = [
            self.map.mark(LEVEL, *space.bowl.contour(space.bowl.excess(*point), 73)),
            trail(self.map, PATH, path),
            self.map.mark(STEPS, *visible_rows(self.map, path[steps[1:]], 8).T),
            self.map.mark(START, *path[0]),
            self.map.mark(NOW, *point),
            *your_line(self.plot, space.line(*point)),
            self.history.mark(PATH, steps + 1, costs),
            self.history.mark(NOW, step + 1, costs[-1]),
            *self._settings(alpha, allowed),
        ]
        if max(map(abs, point)) > space.span[1]:
            marks.append(self.map.note("off the map", 0.03, 0.95))
        now = f"Step {step:,}: {space.equation(*point)} costs J = {number(walk.costs[step])}."
        return Picture(self.backdrop, marks, f"{now}{space.note}\n{walk.outcome}")

    def waiting(self, start: Pair, alpha: float, allowed: int, reason: str) -> Picture:
        """The start alone, when there is no gradient to follow."""
        marks = [self.map.mark(START, *start), *self._settings(alpha, allowed)]
        return Picture(self.backdrop, marks, reason)

    def _settings(self, alpha: float, allowed: int) -> list[Mark]:
        """Where both sliders stand. A run may end before the steps that it is allowed."""
        limit = self.history.mark(ALLOWED, [allowed + 1] * 2, self.history.y_range)
        return [limit, self.ruler.pointer(alpha)]

    def _judge_rate(self, path: Array, status: Status, alpha: float) -> str:
        rates, steps = self.rates, counted(len(path) - 1, "step")
        subject = f"With α = {rates.text(alpha)} descent"
        if status == "converged":
            return f"{subject} reaches the minimum in {steps}."
        if alpha == rates.limit:
            return f"{subject} is exactly at the limit: it bounces from wall to wall for ever."
        if alpha > rates.limit:
            return f"{subject} diverges: each jump across the valley lands higher than the last."
        # The caption's digits cannot tell such a line from the best.
        close = self.space.equation(*path[-1]) == self.space.equation(*self.space.bowl.best)
        place = "very near the minimum, but not settled," if close else "still short of the minimum"
        return f"{subject} {rates.habit(alpha)}, and is {place} after {steps}."

    def _judge_gradient(self, path: Array, status: Status, alpha: float) -> str:
        steps = counted(len(path) - 1, "step")
        if status == "converged":
            return f"Your gradient reaches the minimum in {steps}."
        if alpha >= self.rates.limit:
            return "Even the true gradient needs an α below the limit. Lower it to test yours."
        if len(path) > 1 and self.space.bowl.is_uphill(path[0], path[1]):
            return "Your gradient sends the first step uphill. Is a sign flipped?"
        if status == "diverged":
            return "Your gradient diverges where the true one would not. Is it too large?"
        return f"Your gradient is still short of the minimum after {steps}."
