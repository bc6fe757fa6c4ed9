"""Noise in x: the coverage of intervals, and the attenuated slope."""

import numpy as np

from ...basics.checks import Array
from ...maths import simulation
from ..exercise import Exercise, Mistake


def coverage(lower: Array, upper: Array, truth: float) -> float:
    holds = (lower <= truth) & (truth <= upper)
    return float(np.mean(holds))


def attenuated_slope(slope: float, sd_t: float, noise_x: float) -> float:
    return slope * sd_t**2 / (sd_t**2 + noise_x**2)


ONE_END = "You test only one end of each interval. The true value can lie beyond either end."

EXERCISES = [
    Exercise(
        "coverage",
        reference=simulation.coverage,
        cases=[
            {
                "lower": np.array([4.0, 3.0, 5.5, 4.5, 2.0]),
                "upper": np.array([6.0, 4.0, 7.0, 5.5, 4.5]),
                "truth": 5.0,
            },
            {
                "lower": np.array([-2.1, -0.9, -1.8, -3.0, -1.6, -1.2, -2.4]),
                "upper": np.array([-1.1, 0.3, -0.2, -1.7, -0.8, 0.1, -1.3]),
                "truth": -1.5,
            },
        ],
        returns="one number, a share between 0 and 1",
        mistakes=[
            Mistake(
                "That is how many intervals contain the true value. Return their share.",
                lambda lower, upper, truth: simulation.holds(lower, upper, truth).sum(),
            ),
            Mistake(
                "That is the right percentage. Return it as a share, between 0 and 1.",
                lambda *arguments: 100 * simulation.coverage(*arguments),
            ),
            Mistake(
                "That is the share of the intervals that do not contain the true value.",
                lambda *arguments: 1 - simulation.coverage(*arguments),
            ),
            Mistake(ONE_END, lambda lower, upper, truth: np.mean(lower <= truth)),
            Mistake(ONE_END, lambda lower, upper, truth: np.mean(truth <= upper)),
            Mistake(
                "Every interval passes your test. Must one condition be true, or both?",
                lambda lower, upper, truth: 1,
            ),
            Mistake(
                "No interval passes your test. Check which way each comparison points.",
                lambda lower, upper, truth: 0,
            ),
        ],
        hints=[
            "An interval contains a value if the value lies between its lower and upper ends.",
            "On arrays, write (a < b) & (b < c), with the brackets: `and` does not work there.",
            "True counts as 1 and False as 0, so the mean of such an array is a share.",
        ],
        solution=coverage,
    ),
    Exercise(
        "attenuated_slope",
        reference=simulation.attenuated_slope,
        cases=[
            {"slope": 5.0, "sd_t": 4.0, "noise_x": 2.0},
            {"slope": -1.5, "sd_t": 0.3, "noise_x": 0.7},
        ],
        returns="one number, the slope that least squares finds on average",
        mistakes=[
            Mistake(
                "You used standard deviations, but the formula adds variances.",
                lambda slope, sd_t, noise_x: simulation.attenuated_slope(
                    slope, sd_t**0.5, noise_x**0.5
                ),
            ),
            Mistake(
                "That is the part of the slope that is lost. Which variance is the numerator?",
                lambda slope, sd_t, noise_x: simulation.attenuated_slope(slope, noise_x, sd_t),
            ),
            Mistake(
                "Your slope is too steep. You have swapped the numerator and the denominator.",
                lambda slope, *sds: slope / simulation.attenuated_slope(1, *sds),
            ),
            Mistake(
                "That is the factor by which the slope shrinks. Now apply it to the slope.",
                lambda slope, *sds: simulation.attenuated_slope(1, *sds),
            ),
            Mistake(
                "You squared the sum of the standard deviations. Square each, then add.",
                lambda slope, sd_t, noise_x: slope * (sd_t / (sd_t + noise_x)) ** 2,
            ),
            Mistake(
                "The noise is added after the division. Put brackets around the denominator.",
                lambda slope, sd_t, noise_x: slope + noise_x**2,
            ),
        ],
        hints=[
            "A variance is the square of a standard deviation.",
            "The variance of the measured x is the sum of the variances of t and of the noise.",
        ],
        solution=attenuated_slope,
    ),
]
