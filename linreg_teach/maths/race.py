"""Plain descent, momentum and mini-batches from one start, each allowed the same work."""

import math
from itertools import islice
from typing import NamedTuple

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples
from .bowl import Bowl
from .descent import alpha_limit, batches, descend, with_momentum
from .model import Pair
from .units import Units

ROUNDS = 100
BATCHES_PER_ROUND = 10
LARGEST_BATCH = 100


class Runner(NamedTuple):
    path: Array
    steps_per_round: int
    diverges: bool


class Race:
    """In one round a method may use up to n samples: one whole step, or several on batches.

    The batches are drawn once and kept as bowls, so a race costs the same on any amount of data.
    """

    def __init__(self, data: Samples) -> None:
        self.bowl = data.bowl
        self.batch_size = max(min(len(data) // BATCHES_PER_ROUND, LARGEST_BATCH), 1)
        self.batches_per_round = min(len(data), BATCHES_PER_ROUND)
        drawn = batches(data, self.batch_size, checks.generator(0))
        self._drawn = [Bowl.of(x, y) for x, y in islice(drawn, ROUNDS * self.batches_per_round)]
        self._converted: dict[Units, list[Bowl]] = {}

    def run(self, units: Units, start: Pair, alpha: float, momentum: float) -> list[Runner]:
        """Plain, momentum and mini-batch, in that order. The start and paths are in `units`."""
        if units not in self._converted:
            self._converted[units] = [units.bowl(batch) for batch in self._drawn]
        bowl, handfuls = units.bowl(self.bowl), iter(self._converted[units])

        def batch_gradient(slope: float, intercept: float) -> Pair:
            return next(handfuls).gradient(slope, intercept)

        runners = []
        for gradient, steps, limit in [
            (bowl.gradient, 1, bowl.alpha_limit),
            (with_momentum(bowl.gradient, momentum), 1, alpha_limit(bowl, momentum)),
            (batch_gradient, self.batches_per_round, bowl.alpha_limit),
        ]:
            path, status = descend(gradient, bowl, start, alpha, ROUNDS * steps, goal=0)
            runners.append(Runner(path, steps, status == "diverged" or alpha > limit))
        return runners


def elongation(bowl: Bowl) -> float:
    """How many times as long as wide the contours are."""
    along, across = bowl.curvatures
    return math.sqrt(across) / math.sqrt(along)
