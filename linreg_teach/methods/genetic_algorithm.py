"""The genetic algorithm on a sample: its arguments, when it stops, and what it reports."""

import math
import reprlib
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.results import Run, Status
from ..basics.samples import Samples, require_varying_x
from ..basics.wording import counted, outcome
from ..maths.bowl import Bowl
from ..maths.descent import TOLERANCE
from ..maths.evolution import Breeding, Cost, Generation, evolve
from ..maths.units import OWN_UNITS, Units, standard_units
from .own_cost import DataCost, cost_on

Bounds = tuple[tuple[float, float], tuple[float, float]]

MOST_POPULATION = 10_000
MOST_GENERATIONS = 10_000
MOST_INDIVIDUALS = 5_000_000
# How long a run may last when no number of generations is given.
PATIENCE = 1000
PATIENCE_WITH_OWN_COST = 100

# In standardised units the best slope is the correlation, and the best intercept is 0.
STANDARD_BOUNDS = ((-2.0, 2.0), (-2.0, 2.0))
# A population can shrink to a point beside the minimum. Nudges of every size set it moving again.
EVERY_NUDGE = tuple(10.0**-power for power in range(1, 17))


@dataclass(frozen=True, eq=False, repr=False)
class GeneticRun(Run):
    """Row k of `path` is the best line found in generations 0 to k, so `costs` never rises."""

    generations: tuple[Generation, ...]


def genetic_algorithm(
    data: Samples,
    bounds: Bounds | None = None,
    generations: int | None = None,
    seed: int | None = 0,
    population: int = Breeding.population,
    crossover: float = Breeding.crossover,
    mutation: float = Breeding.mutation,
    elites: int | None = None,
    *,
    cost: DataCost | None = None,
) -> GeneticRun:
    """Breed a population of lines for low cost, and record every generation.

    With `bounds`, a (low, high) for the slope and one for the intercept, this is the textbook
    method on the raw data. Without, it works in standardised units. `generations` counts the
    random first one; by default the run lasts until it is at the minimum. `crossover` is a chance
    for each pair of parents, and `mutation` for each child. By default the `elites` are a fifth
    of the population, and at most 10. `cost` is a function of your own that takes
    (x, y, slope, intercept).
    """
    require_varying_x(data)
    rules = _checked_rules(population, crossover, mutation, elites)
    if bounds is None:
        units, box = standard_units(data), np.array(STANDARD_BOUNDS)
        rules = replace(rules, nudges=EVERY_NUDGE)
    else:
        units, box = OWN_UNITS, _checked_bounds(bounds)
    patience = PATIENCE if cost is None else PATIENCE_WITH_OWN_COST
    most = _checked_generations(generations, rules.population, patience)

    # Only the bowl has a known minimum. Its J − J_min ranks lines just as J does, and keeps the
    # digits that adding J_min would round away.
    if cost is None:
        bowl = units.bowl(data.bowl)
        score: Cost = bowl.excess
        goal = _goal(bowl)
    else:
        bowl, score, goal = None, _own_cost(cost, data, units), -math.inf
    history, records = [], []
    lowest, record = math.inf, None
    with np.errstate(over="ignore"):
        for generation in islice(evolve(score, box, rules, checks.generator(seed)), most):
            history.append(_in_data_units(generation, units, bowl))
            if record is None or generation.least_cost < lowest:
                lowest = generation.least_cost
                record = *units.to_data(*generation.best), history[-1].least_cost
            records.append(record)
            if generations is None and lowest < goal:
                break

    status: Status = "converged" if lowest < goal else "stopped"
    message = _report(status, len(history), box, bowl)
    evaluations = sum(generation.evaluations for generation in history)
    table = np.array(records)
    return GeneticRun(table[:, :2], table[:, 2], status, message, evaluations, tuple(history))


def _checked_rules(
    population: int, crossover: float, mutation: float, elites: int | None
) -> Breeding:
    population = checks.count(population, "population", least=2, most=MOST_POPULATION)
    if elites is None:
        elites = min(math.ceil(population / 5), Breeding.elites)
    elites = checks.count(elites, "elites", least=0, most=MOST_POPULATION)
    if elites > population:
        raise ValueError(
            f"There cannot be more elites ({elites:,}) than individuals ({population:,}). "
            "Lower elites, or raise population."
        )
    return Breeding(
        population,
        checks.number(crossover, "crossover, which is a chance,", least=0, most=1),
        checks.number(mutation, "mutation, which is a chance,", least=0, most=1),
        elites,
    )


def _checked_bounds(bounds: Any) -> Array:
    spans = list(bounds) if np.iterable(bounds) else []
    if len(spans) != 2 or any(map(np.isscalar, spans)):
        raise ValueError(
            "bounds must be a (low, high) for the slope and one for the intercept, such as "
            f"((-10, 10), (-10, 10)), not {reprlib.repr(bounds)}."
        )
    names = "The slope's bounds", "The intercept's bounds"
    return np.array(list(map(checks.interval, spans, names, strict=True)))


def _checked_generations(generations: int | None, population: int, patience: int) -> int:
    room = MOST_INDIVIDUALS // population
    if generations is None:
        return min(patience, room)
    generations = checks.count(generations, "generations", least=1, most=MOST_GENERATIONS)
    if generations > room:
        raise ValueError(
            f"{generations:,} generations of {population:,} are past the limit of "
            f"{MOST_INDIVIDUALS:,} individuals in all. Lower generations or population."
        )
    return generations


def _own_cost(own: DataCost, data: Samples, units: Units) -> Cost:
    """The user's cost sees only the data's units, whichever units the genes are in."""
    cost_of = cost_on(own, data, units)
    return lambda *genes: np.fromiter(map(cost_of, *genes, strict=True), float)


def _goal(bowl: Bowl) -> float:
    """The J − J_min that counts as the minimum: descent's, or less if the fit is nearly perfect."""
    distance = min(TOLERANCE * bowl.y_scale, 0.01 * bowl.rms_residual)
    finest = 1e-15 * (bowl.y_scale + abs(bowl.mean_y) + abs(bowl.best_slope * bowl.mean_x))
    return max(distance, finest) ** 2 / 2


def _in_data_units(generation: Generation, units: Units, bowl: Bowl | None) -> Generation:
    """Given the bowl, the generation was scored by J − J_min in working units."""
    genes, costs, parents = generation.genes, generation.costs, generation.parents
    if units != OWN_UNITS:
        genes, parents = (np.column_stack(units.to_data(*rows.T)) for rows in (genes, parents))
    if bowl is not None:
        costs = units.cost_to_data(bowl.least_cost + costs)
    return Generation(genes, costs, generation.origins, parents)


def _report(status: Status, generations: int, box: Array, bowl: Bowl | None) -> str:
    taken = counted(generations, "generation")
    if bowl is None:
        return f"Stopped after {taken}."
    inside = all(low <= gene <= high for gene, (low, high) in zip(bowl.best, box, strict=True))
    if status == "stopped" and not inside:
        return f"Stopped after {taken}. The minimum lies outside the bounds: widen them."
    return outcome(status, taken)
