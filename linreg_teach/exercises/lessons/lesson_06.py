"""The genetic algorithm: crossover, and counting its work."""

import numpy as np

from ...basics.checks import Array
from ...maths import evolution
from ...maths.synthetic import make_samples
from ...methods.genetic_algorithm import genetic_algorithm
from ..exercise import Exercise, Mistake, Question


def crossover(mother: Array, father: Array, shares: Array) -> tuple[Array, Array]:
    first = mother + shares * (father - mother)
    second = father + shares * (mother - father)
    return first, second


def _first_child(mother: Array, father: Array, shares: Array) -> Array:
    return evolution.crossover(mother, father, shares)[0]


def _from_changed_mother(mother: Array, father: Array, shares: Array) -> tuple[Array, Array]:
    first = _first_child(mother, father, shares)
    return first, _first_child(father, first, shares)


def _evaluations(generations: int = 20, elites: int = 5) -> float:
    return genetic_algorithm(make_samples(), None, generations, 0, 30, elites=elites).evaluations


EXERCISES = [
    Exercise(
        "crossover",
        reference=evolution.crossover,
        cases=[
            {
                "mother": np.array([2.0, 1.0]),
                "father": np.array([6.0, -4.0]),
                "shares": np.array([0.25, 0.6]),
            },
            {
                "mother": np.array([-1.3, 4.2]),
                "father": np.array([0.7, 2.9]),
                "shares": np.array([1.4, -0.3]),
            },
        ],
        returns="two children, each a (slope, intercept)",
        mistakes=[
            Mistake(
                "The children are right, but in the other order. With shares of 0, the first "
                "child should be a copy of the mother.",
                lambda mother, father, shares: evolution.crossover(father, mother, shares),
            ),
            Mistake(
                "Your children move away from the other parent: a sign is wrong. With shares "
                "of 1, each should arrive at the other parent.",
                lambda mother, father, shares: evolution.crossover(mother, father, -shares),
            ),
            Mistake(
                "The first child is right, but the second moves the same way as the first. It "
                "starts at the father, so which way is the mother?",
                lambda mother, father, shares: (
                    _first_child(mother, father, shares),
                    _first_child(father, mother, -shares),
                ),
            ),
            Mistake(
                "Your two children are identical. The second should start from the father.",
                lambda mother, father, shares: [_first_child(mother, father, shares)] * 2,
            ),
            Mistake(
                "The second child was calculated from the first child. Did you overwrite `mother`?",
                _from_changed_mother,
            ),
            Mistake(
                "Both children are halfway between their parents: the shares are not used.",
                lambda mother, father, shares: evolution.crossover(mother, father, np.full(2, 0.5)),
            ),
            Mistake(
                "One share is used for both genes. Each gene has its own share.",
                lambda mother, father, shares: evolution.crossover(mother, father, shares[:1]),
            ),
            Mistake(
                "You kept the shares between 0 and 1. Use them unchanged: a child may lie "
                "beyond its parents.",
                lambda mother, father, shares: evolution.crossover(
                    mother, father, shares.clip(0, 1)
                ),
            ),
            Mistake(
                "You added a share of the other parent. Add a share of their difference.",
                lambda mother, father, shares: (mother + shares * father, father + shares * mother),
            ),
            Mistake(
                "Those are the steps that the children take. Add each to the parent it starts at.",
                lambda mother, father, shares: np.subtract(
                    evolution.crossover(mother, father, shares), (mother, father)
                ),
            ),
        ],
        hints=[
            "Take one gene. From 2 towards 6, a share of 0.25 gives 3. How is that calculated?",
            "The whole way from the mother to the father is father - mother. Arrays let you "
            "treat both genes at once.",
            "The second child is the first with the parents' roles exchanged. Return both.",
        ],
        solution=crossover,
    ),
    Question(
        "evaluations",
        reference=_evaluations,
        within=0.4,
        mistakes=[
            Mistake(
                "That evaluates every line of every generation. Which costs are already known?",
                lambda: _evaluations(elites=0),
            ),
            Mistake(
                "The first generation has no elites, so all of its lines must be evaluated.",
                lambda: _evaluations(21) - _evaluations(1),
            ),
            Mistake(
                "That is one generation too many: the random first one counts among the 20.",
                lambda: _evaluations(21),
            ),
            Mistake(
                "That counts the later generations, but leaves out the first.",
                lambda: _evaluations() - _evaluations(1),
            ),
        ],
        hints=[
            "Count the first generation separately from the others.",
            "An elite is copied unchanged, so its cost does not need to be calculated again.",
        ],
        example="A population of 8 with 2 elites, over 3 generations, takes 8 + 6 + 6 = 20.",
        working="All 30 lines of the first generation are evaluated. Each of the other 19 "
        "generations has 30 − 5 new lines. That makes 30 + 19 × 25.",
    ),
]
