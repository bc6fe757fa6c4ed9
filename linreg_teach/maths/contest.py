"""Descent beside several runs of the genetic algorithm, each charged for the work it does."""

from typing import NamedTuple

import numpy as np

from ..basics.checks import Array
from .bowl import Bowl
from .descent import descend
from .evolution import Breeding, first_generations, work_done
from .model import Pair


class Progress(NamedTuple):
    evaluations: Array
    excess: Array
    """J − J_min after that much work. Several runs have a row each."""

    @property
    def median(self) -> Array:
        return np.asarray(np.median(self.excess, axis=0))


def genetic_progress(bowl: Bowl, reach: float, runs: int, generations: int) -> Progress:
    bred = [
        first_generations(bowl.excess, reach, Breeding(), seed, generations) for seed in range(runs)
    ]
    return Progress(work_done(bred[0]), np.array([[g.least_cost for g in run] for run in bred]))


def descent_progress(
    bowl: Bowl, start: Pair, alpha: float, evaluations: float, per_gradient: int
) -> Progress:
    path, _ = descend(bowl.gradient, bowl, start, alpha, int(evaluations // per_gradient), goal=0)
    return Progress(per_gradient * np.arange(len(path), dtype=float), bowl.excess(*path.T))
