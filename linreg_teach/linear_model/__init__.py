"""lt.lm: fitting as R does. A package named lm would hide the function of that name.

A formula is read (formula), its variables are computed (variables) and laid out as columns
(design). These are solved (least_squares), tested (estimates) and printed (summary, printing).
"""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from .design import design_of_columns, design_of_formula
from .estimates import LinearModel
from .summary import Summary, summarise


class Fit(LinearModel):
    def summary(self) -> Summary:
        """The report that R's summary() prints."""
        return summarise(self)


def lm(
    formula: Any = None,
    data: Any = None,
    x: Hashable | Sequence[Hashable] = None,
    intercept: bool = True,
    *,
    y: Hashable = None,
    weights: Any = None,
) -> Fit:
    """Fit by least squares, as R's lm does. Rows with a missing value are dropped.

        lm(samples)
        lm("log(price) ~ area + district", table)
        lm(table, y="price", x=["area", "district"])

    A table is a DataFrame or a dict of columns. Without `x`, all its other columns are predictors.
    `weights` is the name of a column, or one number for each row.
    """
    if not isinstance(intercept, bool | np.bool_):
        raise ValueError(f"intercept must be True or False, not {intercept!r}.")
    if isinstance(formula, str):
        if not (x is None and y is None and intercept):
            raise ValueError(
                "A formula names all that is fitted, so leave out x, y and intercept. "
                'Write lt.lm("y ~ x", table, weights="count"), or "y ~ x - 1" for no intercept.'
            )
        return Fit(design_of_formula(formula, data, weights))
    if formula is not None:  # Without a formula, the data comes first and y second.
        data, y = formula, data if y is None else y
    return Fit(design_of_columns(data, y, x, bool(intercept), weights))
