"""Every method's line on the same samples, with its cost and the work that it took."""

import math
from typing import NamedTuple

from ..basics.results import Line, Run
from ..basics.samples import Samples
from ..basics.wording import counted
from ..linear_model.estimates import lm_with_slope
from ..methods.genetic_algorithm import GeneticRun, genetic_algorithm
from ..methods.gradient_descent import gradient_descent
from .bowl import Bowl

TRUTH, DESCENT, GENETIC, LM = "true line", "gradient descent", "genetic algorithm", "lm"


class Entry(NamedTuple):
    line: Line
    cost: float
    excess: float
    """J − J_min."""
    work: str
    status: str


def entries(data: Samples, descent: Run | None, genetic: Run | None) -> dict[str, Entry]:
    """A run that is not given is made with its default settings."""
    fit, bowl = lm_with_slope(data), data.bowl
    descent = gradient_descent(data) if descent is None else descent
    genetic = genetic_algorithm(data) if genetic is None else genetic
    if not isinstance(descent, Run) or isinstance(descent, GeneticRun):
        raise ValueError("descent must be a run from lt.gradient_descent(data).")
    if not isinstance(genetic, GeneticRun):
        raise ValueError("genetic must be a run from lt.genetic_algorithm(data).")
    found = {} if data.truth is None else {TRUTH: _entry(bowl, data.truth, "", "")}
    for name, run, unit in [(DESCENT, descent, "gradient"), (GENETIC, genetic, "cost")]:
        # A genetic run that has merely stopped may have had a cost of the user's own.
        if (run is descent or run.status == "converged") and not _is_on(bowl, run):
            raise ValueError(f"The {name} run was made on other samples. Run it on these.")
        found[name] = _entry(bowl, run.line, counted(run.evaluations, unit), run.status)
    return found | {LM: _entry(bowl, fit.line, "1 formula", "exact")}


def _is_on(bowl: Bowl, run: Run) -> bool:
    slack = 1e-3 * bowl.y_scale**2
    return math.isclose(run.cost, bowl.cost(*run.line), rel_tol=1e-3, abs_tol=slack)


def _entry(bowl: Bowl, line: Line, work: str, status: str) -> Entry:
    excess = bowl.excess(*line)
    # Any closer than this, the gap only shows where a run's tolerance or the floats ran out.
    resolution = 1e-8 * bowl.y_scale + 1e-14 * (abs(bowl.best.intercept) + abs(bowl.mean_y))
    if excess <= resolution**2 / 2:
        excess = 0.0
    return Entry(line, bowl.least_cost + excess, excess, work, status)
