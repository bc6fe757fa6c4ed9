"""What a lab shows of a cost: its values, its minimum and its contours."""

import io
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from itertools import product

import numpy as np

from ... import drawing as draw
from ...basics.results import Line
from ...basics.samples import Samples, require_varying_x
from ...exercises.attempt import describe_error
from ...maths.bowl import Bowl
from ...maths.model import Pair, line_joining
from ...methods.own_cost import DataCost, cost_on, search_from
from .lab import CannotOpenError
from .own_code import MOST_SECONDS, why_unusable

MOST_ROWS = 2000
STARTS = 40
# A cost may have no minimum, so the search stops at this many times the map's half-width.
WALL = 10
# The opening map is drawn once, so it can be finer than one that follows a dragged point.
FINE_RINGS, QUICK_RINGS = 28, 13
NO_MINIMUM = "Your cost still falls far beyond the ends of the sliders, so no best line is shown."


def rows_for(cost: DataCost | None, data: Samples) -> tuple[Samples, str]:
    """The data that a lab with this cost works on, and a sentence to add if that is not all."""
    if len(require_varying_x(data)) <= MOST_ROWS or cost is None:
        return data, ""
    note = f" Your cost gets {MOST_ROWS:,} of the {len(data):,} points."
    return draw.shown_subset(data, MOST_ROWS), note


class BowlSurvey:
    """The course's own cost. Lines are in the space's working units, and costs in the data's."""

    def __init__(self, space: draw.LineSpace, bowl: Bowl) -> None:
        self.space, self.bowl = space, space.units.bowl(bowl)
        self.best, self.least = self.bowl.best, bowl.least_cost
        self.has_minimum = True

    def cost(self, slope: float, intercept: float) -> float:
        return self.space.units.cost_to_data(self.bowl.cost(slope, intercept))

    def contours(self, chart: draw.Panel) -> list[draw.Mark]:
        return draw.contours(chart, self.bowl, draw.highest_excess(chart, self.space.bowl))


class OwnSurvey:
    """The same for a reader's function, which is called for every value."""

    def __init__(self, space: draw.LineSpace, data: Samples, own: DataCost) -> None:
        self.space, self.data, self.bowl = space, data, space.units.bowl(data.bowl)
        self._own, self._deadline = own, math.inf
        self._cost = cost_on(own, data, space.units)
        # A cost may have several valleys. Lines through two data points visit the likely ones.
        x, y = space.units.point(data.x, data.y)
        pairs = np.random.default_rng(0).integers(len(x), size=(STARTS, 2))
        starts = [Line(*line_joining(x[i], y[i], x[j], y[j])) for i, j in pairs if x[i] != x[j]]
        starts = [line for line in starts if self._reach(line) <= 2]
        # One step tilts the line about the mean of x, and the other raises it.
        tilt, lift = self.bowl.slope_scale / 5, self.bowl.y_scale / 5
        steps = np.array([(tilt, -tilt * self.bowl.mean_x), (0, lift)])
        with self._calling():
            start = min([self.bowl.best, *starts], key=lambda line: self._at(*line))
            self.best = search_from(self._at_or_wall, start, steps)
            self.least = self._at(*self.best)
        self.has_minimum = self._reach(self.best) < WALL / 2

    def cost(self, slope: float, intercept: float) -> float:
        with self._calling():
            return self._at(slope, intercept)

    def contours(self, chart: draw.Panel) -> list[draw.Mark]:
        """Traced through rings about the minimum, which need far fewer calls than a grid."""
        count = FINE_RINGS if self.data is self.space.data else QUICK_RINGS
        slopes, intercepts = draw.rings(self.bowl, chart.spans, self.best, count, crowding=2)
        with self._calling():
            # Many rings end on the same points of the map's edge.
            costs = np.vectorize(cache(self._at), [float])(slopes, intercepts)
        levels = np.unique(np.quantile(np.unique(costs), np.arange(1, 9) / 9 - 0.05))
        return draw.traced_contours(chart, slopes, intercepts, costs, levels)

    def _reach(self, line: Pair) -> float:
        """How far a line is from the centre of the map, where the edge counts as 1."""
        return max(map(abs, line)) / self.space.span[1]

    def _at_or_wall(self, slope: float, intercept: float) -> float:
        return self._at(slope, intercept) if self._reach((slope, intercept)) < WALL else math.inf

    def _at(self, slope: float, intercept: float) -> float:
        try:
            cost = self._cost(slope, intercept)
        except (Exception, SystemExit) as error:
            raise CannotOpenError(describe_error(error, self._own), self.data) from None
        if not math.isfinite(cost):
            line = self.space.equation(slope, intercept)
            raise CannotOpenError(f"Your cost is infinite for the line {line}.", self.data)
        if time.monotonic() > self._deadline:
            raise CannotOpenError(
                f"Your cost is too slow: the lab calls it thousands of times, and stopped after "
                f"{MOST_SECONDS} seconds.\nUse numpy in place of a loop, or use fewer data points.",
                self.data,
            )
        return cost

    @contextmanager
    def _calling(self) -> Iterator[None]:
        """A function that prints or warns would otherwise do so a thousand times."""
        self._deadline = time.monotonic() + MOST_SECONDS
        with redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
            yield


Survey = BowlSurvey | OwnSurvey


def opening_survey(space: draw.LineSpace, own: DataCost | None) -> Survey:
    """A lab's first survey. It widens the space if the minimum of `own` lies outside."""
    data = space.data
    if own is None:
        return BowlSurvey(space, data.bowl)
    # A trial on a few lines stops an endless loop. Watching every call would be too slow.
    for line in [space.poor_guess, *product(space.span, repeat=2)]:
        case = {"x": data.x, "y": data.y, **space.line(*line)._asdict()}
        if fault := why_unusable("cost", own, case, (), "one number, the cost of the line"):
            raise CannotOpenError(fault, data)
    survey = OwnSurvey(space, data, own)
    if survey.has_minimum:
        space.widen_to(survey.best)
    return survey
