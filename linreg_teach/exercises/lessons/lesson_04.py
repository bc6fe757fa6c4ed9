"""The landscape: reading the map, and filling its grid."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...basics.checks import Array
from ...basics.samples import Samples
from ...maths.bowl import Bowl
from ...maths.sweep import best_slope_at
from ...maths.synthetic import make_samples
from ...methods import measures
from ..exercise import SAMPLE_CASES, Exercise, Mistake, Question
from ..slips import scaled

ASKED_SLOPE = -2.0


def cost_grid(x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
    grid = np.zeros((len(intercepts), len(slopes)))
    for row, intercept in enumerate(intercepts):
        for column, slope in enumerate(slopes):
            grid[row, column] = np.mean((slope * x + intercept - y) ** 2) / 2
    return grid


def _grid(x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
    return measures.cost_grid(Samples(x, y), slopes, intercepts)


def _rearranged(change: Callable[[Array], Any]) -> Callable[..., Any]:
    return lambda *arguments: change(_grid(*arguments))


def _bowl() -> Bowl:
    return make_samples().bowl


SWAPPED = "The slope and the intercept are swapped in your cost. Which one multiplies x?"

EXERCISES = [
    Question(
        "valley_floor",
        reference=lambda: _bowl().best_intercept_at(ASKED_SLOPE),
        within=0.4,
        mistakes=[
            Mistake(
                "That is the best slope for an intercept of −2. The slope is on the horizontal "
                "axis, so search a column, not a row.",
                lambda: best_slope_at(_bowl(), ASKED_SLOPE),
            ),
            Mistake(
                "That is the intercept of the best line of all. The valley is tilted, so another "
                "slope needs another intercept.",
                lambda: _bowl().best.intercept,
            ),
            Mistake(
                "That is the cost at the right point. Read its intercept from the vertical axis.",
                lambda: _bowl().cost(ASKED_SLOPE, _bowl().best_intercept_at(ASKED_SLOPE)),
            ),
            Mistake(
                "That is the answer for a slope of +2. Look on the left half of the map.",
                lambda: _bowl().best_intercept_at(-ASKED_SLOPE),
            ),
        ],
        hints=[
            "Find −2 on the slope axis, then move straight up the map.",
            "With log colour, look for the lightest cell of that column. Point at it to read it.",
        ],
        example="At a slope of 8 the lightest cell of the column has an intercept near −1.2.",
        working="Above a slope of −2 the lightest cell has an intercept near 3.6. That line "
        "passes through the means of x and y, (0.48, 2.68).",
    ),
    Exercise(
        "cost_grid",
        reference=_grid,
        # Square grids first, so that a transposed answer is named as such and not as a wrong shape.
        cases=[
            SAMPLE_CASES[0] | {"slopes": np.array([1.0, 2.0]), "intercepts": np.array([-1.0, 1.0])},
            SAMPLE_CASES[1]
            | {"slopes": np.array([-2, -0.6, 1]), "intercepts": np.array([-1, 0.5, 2.3])},
            SAMPLE_CASES[1]
            | {"slopes": np.array([-2, -0.6, 1]), "intercepts": np.array([-1, 0.5])},
        ],
        returns="a table of costs, with a row for each intercept and a column for each slope",
        mistakes=[
            Mistake(
                "Every cost is right, but your grid is transposed. Along one row, the slope "
                "should change and the intercept should stay the same.",
                _rearranged(np.transpose),
            ),
            Mistake(
                "Your grid is upside down. Row 0 belongs to the first intercept.",
                _rearranged(np.flipud),
            ),
            Mistake(
                "All your rows are the same as the last. Do they share one list? `[row] * n` "
                "repeats a list without copying it.",
                _rearranged(lambda grid: np.broadcast_to(grid[-1], grid.shape)),
            ),
            Mistake(
                "Only your first row is filled. Is your `return` inside the outer loop?",
                _rearranged(lambda grid: np.vstack([grid[:1], 0 * grid[1:]])),
            ),
            Mistake(
                "Your costs have no decimals. Does the table hold whole numbers?",
                _rearranged(np.trunc),
            ),
            Mistake(SWAPPED, lambda x, y, slopes, intercepts: _grid(x, y, intercepts, slopes).T),
            Mistake(SWAPPED, lambda x, y, slopes, intercepts: _grid(x, y, intercepts, slopes)),
            Mistake(
                "Every cost is twice too large: the ½ is missing. The minimum is unchanged.",
                scaled(_grid, lambda n: 2),
            ),
            Mistake(
                "Every cost is n times too large: the 1/n is missing. The minimum is unchanged.",
                scaled(_grid, lambda n: n),
            ),
            Mistake(
                "Those are sums of squared residuals: the ½ and the 1/n are both missing. "
                "The minimum is unchanged.",
                scaled(_grid, lambda n: 2 * n),
            ),
        ],
        hints=[
            "Start with np.zeros((rows, columns)), and fill it in two loops, one inside the other.",
            "grid[row, column] is the cost of the line with intercepts[row] and slopes[column].",
        ],
        solution=cost_grid,
        may_use=["predict", "residuals", "cost"],
    ),
]
