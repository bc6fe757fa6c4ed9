"""Read a plane's weights, build dummy variables, and read a fit of logarithms."""

import math

import numpy as np

from ...basics.checks import Array
from ...maths.closed_forms import design_matrix
from ..exercise import Exercise, Mistake, Question

# As the lesson prints them: the slopes of mpg ~ wt + hp, of mpg ~ wt, and of log(Girth).
BY_WT, BY_HP, BY_WT_ALONE, POWER = -3.878, -0.0318, -5.344, 1.983
GROUP_CASES = (
    {"x": np.array([5.0, 7, 4, 6, 9]), "group": np.array([0, 1, 2, 1, 0])},
    {"x": np.array([0.5, -1.2, 3.3, 2.1, 0.9, 1.4]), "group": np.array([2, 2, 0, 1, 2, 0])},
)


def design_columns(x: Array, group: Array) -> list[Array]:
    return [x, 1.0 * (group == 1), 1.0 * (group == 2), np.ones(len(x))]


def _with_dummies(x: Array, group: Array, levels: tuple[int, ...] = (1, 2)) -> Array:
    return design_matrix(x, *((group == level).astype(float) for level in levels)).T


EXERCISES = [
    Question(
        "heavier_car",
        reference=lambda: 0.5 * BY_WT + 40 * BY_HP,
        within=0.05,
        mistakes=[
            Mistake(
                "That is the change if the power is held fixed. This car's power changes too.",
                lambda: 0.5 * BY_WT,
            ),
            Mistake(
                "You used the slope of wt from the line with one predictor. That slope already "
                "includes some of the effect of power. Take both slopes from the plane.",
                lambda: 0.5 * BY_WT_ALONE + 40 * BY_HP,
            ),
            Mistake(
                "Check the units: wt is measured in thousands of pounds.",
                lambda: 500 * BY_WT + 40 * BY_HP,
            ),
            Mistake(
                "The size is right. Does the heavier car travel more miles on a gallon, or fewer?",
                lambda: -0.5 * BY_WT - 40 * BY_HP,
            ),
        ],
        hints=[
            "Both cars have the same intercept, so it cancels in the difference.",
            "Multiply the change in each predictor by its slope, and add the two results.",
        ],
        example="For 2,000 lb and 10 horsepower more, the change would be "
        "2 × (−3.88) + 10 × (−0.0318) = −8.08.",
        working="500 lb is 0.5 units of wt, so the change is 0.5 × (−3.88) + 40 × (−0.0318) = "
        "−3.21 miles per gallon.",
    ),
    Exercise(
        "design_columns",
        reference=_with_dummies,
        cases=GROUP_CASES,
        returns="a list of columns: x, the dummy variables, and then the ones",
        mistakes=[
            Mistake(
                "You have a dummy variable for every level, beside the column of ones. Those "
                "dummy variables add up to the ones, so no single set of weights is best. The "
                "baseline needs no column.",
                lambda x, group: _with_dummies(x, group, (0, 1, 2)),
            ),
            Mistake(
                "You use the group's number as an amount, which forces group 2 to be twice as "
                "far from group 0 as group 1 is. A dummy variable holds only 0 and 1.",
                lambda x, group: design_matrix(x, group).T,
            ),
            Mistake(
                "The column of ones is missing, so the baseline's line must pass through the "
                "origin.",
                lambda x, group: _with_dummies(x, group)[:-1],
            ),
            Mistake(
                "That is a valid design, but its baseline is group 2. Make group 0 the baseline.",
                lambda x, group: _with_dummies(x, group, (0, 1)),
            ),
            Mistake(
                "That is a valid design, with one intercept for each group. Here we want a "
                "baseline and a column of ones.",
                lambda x, group: _with_dummies(x, group, (0, 1, 2))[:-1],
            ),
        ],
        hints=[
            "`group == 1` is True in the rows of group 1, and numpy counts True as 1.",
            "Put the columns between square brackets. `np.ones(len(x))` makes the last one.",
            "The rows of the baseline have 0 in every dummy variable.",
        ],
        solution=design_columns,
        any_length=True,
    ),
    Question(
        "thicker_tree",
        reference=lambda: math.pow(1.5, POWER),
        within=0.05,
        mistakes=[
            Mistake(
                "You multiplied by the weight. When the logarithms are undone, the weight "
                "becomes a power.",
                lambda: 1.5 * POWER,
            ),
            Mistake(
                "That is the change in the logarithm of the volume. Undo the logarithm.",
                lambda: POWER * math.log(1.5),
            ),
            Mistake(
                "The rule that 1% more diameter gives about 2% more timber holds only for small "
                "changes. Use the power.",
                lambda: 1 + 0.5 * POWER,
            ),
        ],
        hints=[
            "Write the model for the volume itself: a constant, times a power of the diameter, "
            "times a power of the height.",
            "Divide one tree's volume by the other's. The constant and the height cancel.",
        ],
        example="A tree with twice the height and the same diameter would have 2 ** 1.117 = 2.17 "
        "times as much timber.",
        working="The volume is proportional to the diameter to the power 1.983, and "
        "1.5 ** 1.983 = 2.23.",
    ),
]
