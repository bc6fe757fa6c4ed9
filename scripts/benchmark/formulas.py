"""lm with a formula, and its printed summary, beside statsmodels' formula interface."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

import linreg_teach as lt

from .maths import seconds_each, shown

MODELS = [
    ("price ~ area", None),
    ("np.log(price) ~ area + district", None),
    ("price ~ area * district + age", None),
    ("price ~ area + age", "count"),
]
TARGETS = {50: "2×", 1_000_000: "1×"}


def houses(n: int) -> Any:
    rng = np.random.default_rng()
    area = rng.uniform(30, 200, n)
    return pd.DataFrame(
        {
            "price": area * rng.lognormal(8, 0.2, n),
            "area": area,
            "age": rng.uniform(0, 100, n),
            "district": rng.choice(["north", "east", "south", "west"], n),
            "count": rng.integers(1, 9, n),
        }
    )


def ours(formula: str, table: Any, weights: str | None) -> str:
    return str(lt.lm(formula, table, weights=weights).summary())


def theirs(formula: str, table: Any, weights: str | None) -> str:
    model = smf.wls(formula, table, table[weights]) if weights else smf.ols(formula, table)
    return str(model.fit().summary())


def against_statsmodels() -> Iterator[list[str]]:
    yield ["Formula", "Rows", "Ours", "statsmodels", "Speed-up", "Target"]
    for n, target in TARGETS.items():
        table = houses(n)
        for formula, weights in MODELS:
            in_r = formula.replace("np.", "")
            works = partial(ours, in_r, table, weights), partial(theirs, formula, table, weights)
            our_time, their_time = seconds_each(*works)
            name = f"`{in_r}`" + (", weighted" if weights else "")
            speed_up = f"{their_time / our_time:.1f}×"
            yield [name, f"{n:,}", shown(our_time), shown(their_time), speed_up, target]
