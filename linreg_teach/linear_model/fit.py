"""lm: a linear model that can also print R's summary of itself."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from .estimates import LinearModel
from .report import Summary, summarise
from .variables import choose_variables


class Fit(LinearModel):
    def summary(self) -> Summary:
        """The report that R's summary() prints."""
        return summarise(self)


def lm(
    data: Any,
    y: Hashable = None,
    x: Hashable | Sequence[Hashable] = None,
    intercept: bool = True,
) -> Fit:
    """Fit Samples, or a table's column `y` on its columns `x` (by default, all the others).

    A table is a dict of columns or a DataFrame. Rows with a missing value are dropped.
    """
    if not isinstance(intercept, bool | np.bool_):
        raise ValueError(f"intercept must be True or False, not {intercept!r}.")
    variables = choose_variables(data, y, x)
    if not (variables.x_names or intercept):
        raise ValueError("There is nothing to fit. Name a column in x, or keep the intercept.")
    return Fit(variables, bool(intercept))
