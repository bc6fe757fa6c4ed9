"""The sweep: keeping the slope with the lowest cost."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ...basics.checks import Array
from ...maths import model
from ...maths.sweep import Trial, cheapest, sweep
from ..exercise import SAMPLE_CASES, Exercise, Mistake
from ..slips import Version, of_residuals


def cheapest_slope(x: Array, y: Array, slopes: Array, intercept: float) -> float:
    costs = [np.mean((slope * x + intercept - y) ** 2) / 2 for slope in slopes]
    return float(slopes[np.argmin(costs)])


def _version(choose: Callable[[list[Trial]], float], cost: Version = model.cost) -> Version:
    return lambda x, y, slopes, intercept: choose(
        sweep(lambda slope: cost(x, y, slope, intercept), slopes)
    )


def _winner(trials: list[Trial]) -> float:
    return cheapest(trials).value


def _last_fall(trials: list[Trial]) -> float:
    return [now for before, now in pairwise(trials) if now.cost < before.cost][-1].value


def _first_dip(trials: list[Trial]) -> float:
    return next(now for now, after in pairwise(trials) if after.cost > now.cost).value


EXERCISES = [
    Exercise(
        "cheapest_slope",
        reference=_version(_winner),
        cases=[
            SAMPLE_CASES[0] | {"slopes": np.array([0.5, 1.5, 2.5, 3.5]), "intercept": 1.0},
            # Out of order, so that only a comparison with the best so far finds the winner.
            SAMPLE_CASES[1] | {"slopes": np.array([1, -1, 2, -1.4, 0.5, -3]), "intercept": 2.3},
            # The winner stands first, then last. Other costs than J would choose its neighbours.
            SAMPLE_CASES[1] | {"slopes": np.array([-0.2, 0.7, 0.2, -0.6]), "intercept": -1.5},
            SAMPLE_CASES[1] | {"slopes": np.array([-1.5, -2, -0.6, -1.1]), "intercept": 1.5},
        ],
        returns="one number, the slope with the lowest cost",
        mistakes=[
            Mistake(
                "That is the lowest cost. Return the slope that has it.",
                _version(lambda trials: cheapest(trials).cost),
            ),
            Mistake(
                "That is the best slope's position in the list. Return the slope at that position.",
                _version(lambda trials: trials.index(cheapest(trials))),
            ),
            Mistake(
                "That slope has the highest cost. Did you swap < and > in a comparison?",
                _version(lambda trials: max(trials, key=lambda trial: trial.cost).value),
            ),
            Mistake(
                "You always return the first slope. Is your `return` inside the loop, or does "
                "your lowest cost start at 0? No cost is lower than 0.",
                _version(lambda trials: trials[0].value),
            ),
            Mistake(
                "You always return the last slope. When you find a lower cost, do you store "
                "both the slope and its cost?",
                _version(lambda trials: trials[-1].value),
            ),
            Mistake(
                "You compare each cost with the one before it. Compare it with the lowest so far.",
                _version(_last_fall),
            ),
            Mistake(
                "You stop as soon as the cost rises. The slopes may be in any order: try them all.",
                _version(_first_dip),
            ),
            Mistake(
                "Your lines all pass through the origin: the intercept is missing.",
                _version(_winner, lambda x, y, slope, intercept: model.cost(x, y, slope, 0)),
            ),
            Mistake(
                "The slope and the intercept are swapped in your cost. Which one multiplies x?",
                _version(_winner, lambda x, y, a, b: model.cost(x, y, slope=b, intercept=a)),
            ),
            Mistake(
                "Your cost squares the sum of the residuals. Square each one first.",
                _version(_winner, of_residuals(lambda residuals: residuals.sum() ** 2)),
            ),
            Mistake(
                "Your cost uses absolute values. J uses the square of each residual.",
                _version(_winner, of_residuals(lambda residuals: abs(residuals).sum())),
            ),
            Mistake(
                "You never try the first slope. Where does your loop start?",
                _version(lambda trials: _winner(trials[1:])),
            ),
            Mistake(
                "You never try the last slope. Where does your loop end?",
                _version(lambda trials: _winner(trials[:-1])),
            ),
            Mistake(
                "Your cost does not square the residuals, so it always chooses the lowest line.",
                _version(_winner, of_residuals(lambda residuals: residuals.sum())),
            ),
        ],
        hints=[
            "Loop over the slopes, and calculate the cost J of each with the given intercept.",
            "Keep two variables in the loop: the lowest cost so far, and the slope that had it. "
            "Start the lowest cost at np.inf.",
            "Return only after the loop has ended. Or list all the costs, and use np.argmin.",
        ],
        solution=cheapest_slope,
        may_use=["predict", "residuals", "cost"],
    ),
]
