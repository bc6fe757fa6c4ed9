"""The normal equations, and a colleague's three bugs."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from ...basics.checks import Array
from ...maths import closed_forms
from ...maths.closed_forms import design_matrix, solve_by_inverse, solve_by_pseudoinverse
from ...maths.matrix_form import matrix_cost
from ..exercise import SAMPLE_CASES, Exercise, Mistake

Solve = Callable[[Array, Array], Array]


def normal_equations(x: Array, y: Array) -> tuple[float, float]:
    X = np.column_stack([x, np.ones(len(x))])
    slope, intercept = np.linalg.inv(X.T @ X) @ X.T @ y
    return slope, intercept


def mended_fit(
    exact_x: Array, noise: Array, y: Array, solve: Solve = closed_forms.solve_by_inverse
) -> tuple[float, float, float]:
    X = np.column_stack([exact_x + noise, np.ones(len(y))])  # add nothing to the column of ones
    weights = solve(X, y)
    slope, intercept = weights  # in the order of the columns
    cost = np.sum((X @ weights - y) ** 2) / (2 * len(y))  # square first, then add
    return slope, intercept, cost


def _weights(x: Array, y: Array) -> Array:
    return solve_by_inverse(design_matrix(x), y)


def _gram(x: Array) -> Array:
    return np.asarray(design_matrix(x).T @ design_matrix(x))


def _fit_with_bugs(bugs: tuple[bool, ...], exact_x: Array, noise: Array, y: Array) -> list[float]:
    no_ones, swapped, sum_squared = bugs
    X = design_matrix(noise) + exact_x[:, np.newaxis] if no_ones else design_matrix(exact_x + noise)
    w = solve_by_inverse(X, y)
    cost = np.sum(X @ w - y) ** 2 / (2 * len(y)) if sum_squared else matrix_cost(X, y, w)
    return [*(w[::-1] if swapped else w), cost]


_mended = partial(_fit_with_bugs, (False, False, False))

BUGS_LEFT = {1: "One bug is left.", 2: "Two bugs are left.", 3: "All three bugs are still there."}
CLUES = (
    "Print the first rows of X. What should each of its columns contain?",
    "X is now correct. Which of its columns does the first weight multiply?",
    "The line is now correct, but its cost is 0. Does it pass through every data point?",
)

EXERCISES = [
    Exercise(
        "normal_equations",
        reference=_weights,
        cases=SAMPLE_CASES,
        returns="two numbers, (slope, intercept), one for each column of X",
        mistakes=[
            Mistake(
                "The slope and the intercept are swapped. The weights are in the same order as "
                "the columns of X.",
                lambda x, y: _weights(x, y)[::-1],
            ),
            Mistake(
                "That is the best line through the origin: X is missing its column of ones, so "
                "the intercept has nothing to multiply.",
                lambda x, y: [*solve_by_pseudoinverse(x[:, np.newaxis], y), 0],
            ),
            Mistake(
                "You predicted x from y. Build X from the predictor x, and use y as the response.",
                lambda x, y: _weights(y, x),
            ),
            Mistake(
                "The inverse is missing: you multiplied by XᵀX itself, and not by its inverse.",
                lambda x, y: _gram(x) @ design_matrix(x).T @ y,
            ),
            Mistake(
                "You inverted each entry of XᵀX by itself, as `** -1` and `1 /` do. The inverse of "
                "a matrix is a different calculation.",
                lambda x, y: (1 / _gram(x)) @ design_matrix(x).T @ y,
            ),
        ],
        hints=[
            "First build X, with x in one column and ones in the other: np.column_stack does it.",
            "X.T is the transpose, @ multiplies matrices, and np.linalg.inv inverts one.",
            "Copy the formula from left to right. It gives one weight for each column of X.",
        ],
        solution=normal_equations,
    ),
    Exercise(
        "mended_fit",
        reference=_mended,
        cases=[
            {"exact_x": case["x"], "noise": np.array(noise), "y": case["y"]}
            for case, noise in zip(
                SAMPLE_CASES, [[-1.0, 1.0, -1.0], [0.3, -0.4, 0.1, 0.6, -0.2]], strict=True
            )
        ],
        returns="three numbers, (slope, intercept, cost)",
        mistakes=[
            *(
                Mistake(
                    f"{BUGS_LEFT[sum(bugs)]} {CLUES[bugs.index(True)]}",
                    partial(_fit_with_bugs, bugs),
                )
                for bugs in product([True, False], repeat=3)
                if any(bugs)
            ),
            Mistake(
                "You fitted the exact x, which nobody can measure. X must include the noise.",
                lambda exact_x, noise, y: _mended(exact_x, 0 * noise, y),
            ),
            Mistake(
                "Your X contains only the noise. The measured x is the exact x plus the noise.",
                lambda exact_x, noise, y: _mended(0 * exact_x, noise, y),
            ),
        ],
        hints=[
            "Print X[:3]. Adding a column to a matrix adds it to every column of that matrix.",
            "The first weight multiplies the first column of X. Is it a slope or an intercept?",
            "Compare the last formula with J in lesson 2. What is squared there?",
        ],
        solution=mended_fit,
        may_use=["predict", "residuals", "solve_by_inverse"],
    ),
]
