"""lm: the slope from a formula, R², and what a p-value counts."""

import numpy as np

from ...basics.checks import Array
from ...linear_model.estimates import LinearModel, lm_with_slope
from ...maths.model import cost
from ...maths.moments import best_line, covariance
from ...maths.synthetic import make_samples
from ..exercise import LINE_CASES, SAMPLE_CASES, Exercise, Mistake, Question
from ..slips import scaled


def best_slope(x: Array, y: Array) -> float:
    dx, dy = x - np.mean(x), y - np.mean(y)
    return float(np.mean(dx * dy) / np.mean(dx**2))


def r_squared(x: Array, y: Array, slope: float, intercept: float) -> float:
    about_line = np.sum((slope * x + intercept - y) ** 2)
    about_mean = np.sum((np.mean(y) - y) ** 2)
    return float(1 - about_line / about_mean)


def _left_over(x: Array, y: Array, slope: float, intercept: float) -> float:
    """The line's cost, as a share of the cost of a horizontal line at the mean of y."""
    return cost(x, y, slope, intercept) / cost(x, y, 0, float(y.mean()))


def _slope(x: Array, y: Array) -> float:
    return best_line(x, y)[0]


def _fit() -> LinearModel:
    """The fit whose summary the lesson prints for this question."""
    return lm_with_slope(make_samples(noise_x=0, noise_y=1))


def _p() -> float:
    return float(_fit().p_values[0])


X_ON_Y = "That is the slope for predicting x from y. Which variance belongs in the denominator?"
DIVISORS = (
    "One part divides by n and the other by n − 1, as np.var and np.cov do. Use the same "
    "divisor in both parts, so that it cancels."
)
SUM_AND_MEAN = "One part is a sum and the other a mean, so the result is wrong by a factor of n."

EXERCISES = [
    Exercise(
        "best_slope",
        reference=_slope,
        cases=SAMPLE_CASES,
        returns="one number, the slope",
        mistakes=[
            Mistake(X_ON_Y, lambda x, y: _slope(y, x)),
            Mistake(
                "That line minimises the horizontal distances to the points, but residuals are "
                "vertical. The formula does not use the variance of y.",
                lambda x, y: 1 / _slope(y, x),
            ),
            Mistake(
                "That is the correlation, which has no units and stays between −1 and 1. A slope "
                "is in units of y for each unit of x. Look at what you divide by.",
                lambda x, y: np.corrcoef(x, y)[0, 1],
            ),
            Mistake(
                "You have swapped the numerator and the denominator.", lambda x, y: 1 / _slope(x, y)
            ),
            Mistake(
                "You divided by the standard deviation of x. The variance is its square.",
                lambda x, y: covariance(x, y) / x.std(),
            ),
            Mistake("That is the covariance. You still need to divide it.", covariance),
            Mistake(DIVISORS, scaled(_slope, lambda n: n / (n - 1))),
            Mistake(DIVISORS, scaled(_slope, lambda n: (n - 1) / n)),
            Mistake(SUM_AND_MEAN, scaled(_slope, lambda n: n)),
            Mistake(SUM_AND_MEAN, scaled(_slope, lambda n: 1 / n)),
            Mistake(
                "The means have not been subtracted, which forces the line through the origin.",
                lambda x, y: (x @ y) / (x @ x),
            ),
            Mistake(
                "The size is right but the sign is wrong. Subtract the mean from the value, "
                "in x and in y alike.",
                scaled(_slope, lambda n: -1),
            ),
            Mistake(
                "You get 0 every time, because deviations from a mean add up to 0. Multiply "
                "them point by point first, and only then take the mean.",
                lambda x, y: 0.0,
            ),
        ],
        hints=[
            "Start with the deviations: x minus its mean, and y minus its mean.",
            "The covariance is the mean of their products. The variance is cov(x, x).",
            "If you use np.cov(x, y), it returns a 2×2 table: the covariance is at [0, 1], and "
            "the variance of x at [0, 0].",
        ],
        solution=best_slope,
        may_use=["covariance"],
    ),
    Exercise(
        "r_squared",
        reference=lambda *arguments: 1 - _left_over(*arguments),
        cases=[LINE_CASES[0] | {"slope": 0.5, "intercept": 4.0}, *LINE_CASES[::-1]],
        returns="one number, R² for the given line",
        mistakes=[
            Mistake(
                "That is the share that is left over. R² is the share that the line explains.",
                _left_over,
            ),
            Mistake(
                "You have swapped the two sums. The squares about the mean are the denominator.",
                lambda *arguments: 1 - 1 / _left_over(*arguments),
            ),
            Mistake(
                "R² is negative for a line that predicts worse than the mean. Do not stop at 0.",
                lambda *arguments: max(1 - _left_over(*arguments), 0),
            ),
            Mistake(SUM_AND_MEAN, lambda x, *rest: 1 - len(x) * _left_over(x, *rest)),
            Mistake(SUM_AND_MEAN, lambda x, *rest: 1 - _left_over(x, *rest) / len(x)),
            Mistake(
                "The cost J is half a mean of squares. Treat the two sums in the same way.",
                lambda *arguments: 1 - _left_over(*arguments) / 2,
            ),
            Mistake(
                "Your denominator adds the squares about 0. Subtract the mean of y first.",
                lambda x, y, *line: 1 - cost(x, y, *line) / cost(x, y, 0, 0),
            ),
            Mistake(
                "The squared correlation equals R² only for the best line. Use the given line.",
                lambda x, y, *line: np.corrcoef(x, y)[0, 1] ** 2,
            ),
            Mistake(
                "You divided the squares of the predictions about the mean. That equals R² only "
                "for the best line, so use the residuals.",
                lambda x, y, slope, intercept: (
                    np.mean((slope * x + intercept - y.mean()) ** 2) / y.var()
                ),
            ),
        ],
        hints=[
            "First add up the squared residuals of the given line.",
            "Then add up the squared differences between y and its mean.",
            "The first sum divided by the second is the share that the line does not explain.",
        ],
        solution=r_squared,
        may_use=["predict", "residuals", "cost"],
    ),
    Question(
        "flukes",
        reference=lambda: 1000 * _p(),
        within=10,
        mistakes=[
            Mistake("That is the p-value, a share. How many of 1,000 samples is that?", _p),
            Mistake("That is the count out of 100 samples, not 1,000.", lambda: 100 * _p()),
            Mistake(
                "That counts the samples whose t is closer to 0. The p-value counts the others.",
                lambda: 1000 * (1 - _p()),
            ),
            Mistake(
                "That counts one side only. |t| is the distance from 0 in either direction.",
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
        example="A p-value of 0.03 would mean about 30 samples in 1,000.",
        working="The intercept's p-value is the share of such samples, so multiply it by 1,000.",
    ),
]
