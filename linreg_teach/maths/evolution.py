"""Selection, crossover and mutation, and the one loop that breeds lines for any cost.

An individual is a row of two genes, (slope, intercept).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import cycle, islice

import numpy as np
from numpy.typing import NDArray

from ..basics.checks import Array, generator
from ..basics.results import Line

Cost = Callable[[Array, Array], Array]
"""Takes many slopes and as many intercepts, and gives the cost of each line."""

GENERATIONS = 10
# Where the two methods are given equal work: each derivative is a sum over the points, as J is.
EVALUATIONS_PER_GRADIENT = 2


def select(genes: Array, fitness: Array, count: int, rng: np.random.Generator) -> Array:
    """Choose `count` parents. Each is the fittest of three individuals drawn at random."""
    candidates = rng.integers(len(genes), size=(count, 3))
    fittest = fitness[candidates].argmax(axis=1)
    winners = candidates[np.arange(count), fittest]
    parents: Array = genes[winners]
    return parents


def crossover(mother: Array, father: Array, shares: Array) -> tuple[Array, Array]:
    """Two children. Each starts at one parent and moves a share of the way to the other."""
    step = shares * (father - mother)
    return mother + step, father - step


def mutate(
    genes: Array, chance: float, sd: Array | float, rng: np.random.Generator
) -> tuple[Array, NDArray[np.bool_]]:
    """With probability `chance`, add noise to an individual. Also return which ones changed."""
    mutants = rng.random(len(genes)) < chance
    noise = sd * rng.standard_normal(genes.shape)
    return np.where(mutants[:, np.newaxis], genes + noise, genes), mutants


class Origin(IntEnum):
    """How an individual came to be in its generation."""

    RANDOM = 0
    ELITE = 1
    CHILD = 2
    MUTANT = 3


@dataclass(frozen=True, eq=False, repr=False)
class Generation:
    """One population. Its arrays have a row for each individual, and never change."""

    genes: Array
    costs: Array
    origins: NDArray[np.int8]
    parents: Array
    """The genes from which each began: those of its first parent, or else its own."""

    def __post_init__(self) -> None:
        for array in (self.genes, self.costs, self.origins, self.parents):
            array.flags.writeable = False

    @property
    def best(self) -> Line:
        return Line(*self.genes[self.costs.argmin()].tolist())

    @property
    def least_cost(self) -> float:
        return float(self.costs.min())

    @property
    def evaluations(self) -> int:
        """The costs that had to be worked out. Elites bring theirs with them."""
        return len(self.costs) - int(np.count_nonzero(self.origins == Origin.ELITE.value))

    def on_the_way(self, share: float) -> Array:
        """For an animation: the parents' genes at share 0, and the individuals' own at share 1."""
        return self.genes + (1 - share) * (self.parents - self.genes)

    def __repr__(self) -> str:
        return f"{len(self.costs):,} lines. The best has {self.best}, cost {self.least_cost:.4g}."


@dataclass(frozen=True)
class Breeding:
    """The rules of a run. The defaults are those of lesson 6."""

    population: int = 50
    crossover: float = 0.9
    """The chance that a pair of parents blend. The children of the rest are plain copies."""
    mutation: float = 0.1
    elites: int = 10
    nudges: tuple[float, ...] = (0.1,)
    """A mutation's sd, as a share of the bounds' width. Generations take these in turn."""


def breed(parents: Array, chance: float, rng: np.random.Generator) -> Array:
    """Pair off an even number of parents, and give each pair two children."""
    mothers, fathers = parents[0::2], parents[1::2]
    # Shares beyond 0 and 1 let children land outside their parents, so a population can travel.
    shares = rng.uniform(-0.5, 1.5, mothers.shape)
    blends = rng.random((len(mothers), 1)) < chance
    return np.concatenate(crossover(mothers, fathers, shares * blends))


def evolve(
    cost: Cost, bounds: Array, rules: Breeding, rng: np.random.Generator
) -> Iterator[Generation]:
    """A random generation, then its descendants for ever. `bounds` has a (low, high) per gene."""
    low, high = bounds.T
    genes = began = rng.uniform(low, high, (rules.population, 2))
    costs = cost(*genes.T)
    origins = np.full(rules.population, Origin.RANDOM, np.int8)
    births = rules.population - rules.elites
    for nudge in cycle(rules.nudges):
        yield Generation(genes, costs, origins, began)
        elites = costs.argsort(kind="stable")[: rules.elites]
        parents = select(genes, -costs, births + births % 2, rng)
        children = breed(parents, rules.crossover, rng)[:births]
        children, mutants = mutate(children, rules.mutation, nudge * (high - low), rng)
        children = children.clip(low, high)
        began = np.concatenate([genes[elites], parents[0::2], parents[1::2]])[: len(genes)]
        genes = np.concatenate([genes[elites], children])
        costs = np.concatenate([costs[elites], cost(*children.T)])
        origins = _origins(rules.elites, mutants)


def first_generations(
    cost: Cost, reach: float, rules: Breeding, seed: int, count: int = GENERATIONS
) -> list[Generation]:
    """A run of fixed length in which both genes stay within ±reach."""
    bounds = np.array([(-reach, reach)] * 2)
    return list(islice(evolve(cost, bounds, rules, generator(seed)), count))


def work_done(generations: list[Generation]) -> Array:
    """The number of costs evaluated by the end of each generation."""
    return np.cumsum([generation.evaluations for generation in generations], dtype=float)


def _origins(elites: int, mutants: NDArray[np.bool_]) -> NDArray[np.int8]:
    origins = np.full(elites + len(mutants), Origin.ELITE.value, np.int8)
    origins[elites:] = np.where(mutants, Origin.MUTANT.value, Origin.CHILD.value)
    return origins
