"""The lines of lesson 12 beside their peers. Run alone: python -m scripts.benchmark.losses"""

from collections.abc import Iterator

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import HuberRegressor, LinearRegression, QuantileRegressor

from linreg_teach.basics.checks import Array
from linreg_teach.maths import losses

from .maths import Work, seconds_each, shown

SIZES = 50, 100_000
# Beyond this, one fit by scikit-learn's QuantileRegressor takes longer than all the other rows.
MOST_FOR_QUANTILE_REGRESSOR = 2000


def fits(x: Array, y: Array, weights: Array) -> dict[str, tuple[Work, Work, Work]]:
    """Ours, scikit-learn's and statsmodels'. Each Huber fit also estimates its own δ."""
    column, design = x[:, np.newaxis], sm.add_constant(x)
    return {
        "Weighted least squares": (
            lambda: losses.weighted_line(x, y, weights),
            lambda: LinearRegression().fit(column, y, weights),
            lambda: sm.WLS(y, design, weights).fit(),
        ),
        "Absolute loss": (
            lambda: losses.absolute_line(x, y),
            lambda: QuantileRegressor(alpha=0).fit(column, y),
            lambda: sm.QuantReg(y, design).fit(),
        ),
        "Huber loss": (
            lambda: losses.huber_line(x, y, losses.usual_delta(x, y)),
            lambda: HuberRegressor(alpha=0).fit(column, y),
            lambda: sm.RLM(y, design).fit(),
        ),
    }


def against_peers() -> Iterator[list[str]]:
    yield ["Line", "Rows", "Ours", "scikit-learn", "statsmodels", "Speed-up on the faster"]
    rng = np.random.default_rng()
    for n in SIZES:
        x = rng.uniform(0, 10, n)
        for name, works in fits(x, 2 * x + rng.standard_t(2, n), rng.uniform(1, 5, n)).items():
            skipped = name == "Absolute loss" and n > MOST_FOR_QUANTILE_REGRESSOR
            ours, *peers = seconds_each(*(works[::2] if skipped else works))
            times = [*["not timed"] * skipped, *map(shown, peers)]
            yield [name, f"{n:,}", shown(ours), *times, f"{min(peers) / ours:.1f}×"]
