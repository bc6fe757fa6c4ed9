"""lm: the slope from a formula, and what a p-value counts."""

import numpy as np

from ...basics.checks import Array
from ...linear_model.estimates import LinearModel, lm_with_slope
from ...maths.moments import best_line, covariance
from ...maths.synthetic import make_samples
from ..exercise import SAMPLE_CASES, Exercise, Mistake, Question
from ..slips import scaled


def best_slope(x: Array, y: Array) -> float:
    dx, dy = x - np.mean(x), y - np.mean(y)
    return float(np.mean(dx * dy) / np.mean(dx**2))


def _slope(x: Array, y: Array) -> float:
    return best_line(x, y)[0]


def _fit() -> LinearModel:
    """The fit whose summary the lesson prints for this question."""
    return lm_with_slope(make_samples(noise_x=0, noise_y=1))


def _p() -> float:
    return float(_fit().p_values[0])


X_ON_Y = "That regresses x on y. We predict y from x, so which variance belongs underneath?"
DIVISORS = (
    "One part divides by n and the other by n − 1, as np.var and np.cov do. Either will serve "
    "if both parts use it, because then it cancels."
)
SUM_AND_MEAN = "One part is a sum and the other a mean, so you are out by a factor of n."

EXERCISES = [
    Exercise(
        "best_slope",
        reference=_slope,
        cases=SAMPLE_CASES,
        returns="one number, the slope",
        mistakes=[
            Mistake(X_ON_Y, lambda x, y: _slope(y, x)),
            Mistake(
                "That is x regressed on y, turned back over. It makes the sideways misses small, "
                "and we want the vertical ones small. The variance of y plays no part.",
                lambda x, y: 1 / _slope(y, x),
            ),
            Mistake(
                "That is the correlation, which has no units and stays between −1 and 1. A slope "
                "is in units of y for each unit of x. Look at what you divide by.",
                lambda x, y: np.corrcoef(x, y)[0, 1],
            ),
            Mistake("Your fraction is upside down.", lambda x, y: 1 / _slope(x, y)),
            Mistake(
                "You divided by the standard deviation of x. The variance is its square.",
                lambda x, y: covariance(x, y) / x.std(),
            ),
            Mistake("That is the covariance alone. It still needs dividing.", covariance),
            Mistake(DIVISORS, scaled(_slope, lambda n: n / (n - 1))),
            Mistake(DIVISORS, scaled(_slope, lambda n: (n - 1) / n)),
            Mistake(SUM_AND_MEAN, scaled(_slope, lambda n: n)),
            Mistake(SUM_AND_MEAN, scaled(_slope, lambda n: 1 / n)),
            Mistake(
                "The means have not been subtracted, which forces the line through the origin.",
                lambda x, y: (x @ y) / (x @ x),
            ),
            Mistake(
                "The size is right but the sign is flipped. Subtract the mean from the value, "
                "in x and in y alike.",
                scaled(_slope, lambda n: -1),
            ),
            Mistake(
                "You get 0 every time, because deviations from a mean add up to 0. Multiply "
                "them sample by sample first, and only then take the mean.",
                lambda x, y: 0.0,
            ),
        ],
        hints=[
            "Start with the deviations: x minus its mean, and y minus its mean.",
            "The covariance is the mean of their products. For the variance, use x's twice.",
            "If you use np.cov(x, y), it returns a 2×2 table: the covariance is at [0, 1], and "
            "the variance of x at [0, 0].",
        ],
        solution=best_slope,
        may_use=["covariance"],
    ),
    Question(
        "flukes",
        reference=lambda: 1000 * _p(),
        within=10,
        mistakes=[
            Mistake("That is the p-value itself, a share. How many is that of 1000?", _p),
            Mistake("That is how many of 100. The question has 1000 samples.", lambda: 100 * _p()),
            Mistake(
                "That counts the samples whose t is closer to 0. The p-value counts the others.",
                lambda: 1000 * (1 - _p()),
            ),
            Mistake(
                "That counts one side only. The bars in Pr(>|t|) mean far from 0 either way.",
                lambda: 500 * _p(),
            ),
            Mistake(
                "That comes from the slope's row. The question is about the intercept.",
                lambda: round(1000 * _fit().p_values[1]),
            ),
        ],
        hints=[
            "Find the row (Intercept) and the column Pr(>|t|).",
            "That number is the share of such samples with a t at least this far from 0.",
        ],
        example="A p-value of 0.03 would mean about 30 samples in 1000.",
        working="The intercept's p-value is the share of such samples, so multiply it by 1000.",
    ),
]
