"""The slopes and intercepts over which a heatmap or a surface is drawn, and the cost of each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import drawing as draw
from ..basics import checks
from ..basics.checks import Array
from ..basics.notation import with_symbols
from ..basics.samples import Samples
from ..maths.bowl import Number
from ..maths.units import OWN_UNITS, Units

MOST_VALUES = 500


@dataclass(frozen=True, eq=False)
class Grid:
    """Slopes and intercepts are in `units`. Costs are always in the data's own."""

    data: Samples
    units: Units
    slopes: Array
    intercepts: Array

    @property
    def slope_name(self) -> str:
        return with_symbols(draw.SLOPE) + self._suffix

    @property
    def intercept_name(self) -> str:
        return with_symbols(draw.INTERCEPT) + self._suffix

    @property
    def _suffix(self) -> str:
        return "" if self.units == OWN_UNITS else draw.STANDARDISED

    def cost(self, slope: Number, intercept: Number) -> Number:
        return self.units.cost_to_data(self.units.bowl(self.data.bowl).cost(slope, intercept))

    @property
    def costs(self) -> Array:
        """One row for each intercept and one column for each slope, as plotly reads it."""
        return self.cost(self.slopes, self.intercepts[:, np.newaxis])

    @property
    def spans(self) -> tuple[draw.Span, draw.Span]:
        return (self.slopes[0], self.slopes[-1]), (self.intercepts[0], self.intercepts[-1])

    @property
    def title(self) -> str:
        text, names = "The cost of each line", (self.data.y_name, self.data.x_name)
        # Beginners would take a plain x and y for the names of the map's own axes.
        if names != ("y", "x"):
            text += " for " + " against ".join(map(draw.short_name, names))
        if self._suffix:
            text += "\n(std): in standardised units"
        return text

    @property
    def summary(self) -> str:
        """The ranges in words, for a text alternative."""
        slopes, intercepts = (" to ".join(map(draw.number, span)) for span in self.spans)
        return (
            f"{self.slope_name} from {slopes} and {self.intercept_name} from {intercepts}. "
            f"On this grid J runs from {draw.number(self.costs.min())} "
            f"to {draw.number(self.costs.max())}."
        )


def square_grid(space: draw.LineSpace, size: int, span: draw.Span | None = None) -> Grid:
    values = np.linspace(*span or space.span, size)
    return Grid(space.data, space.units, values, values)


def chosen_grid(usual: Grid, slopes: ArrayLike | None, intercepts: ArrayLike | None) -> Grid:
    """The usual grid, unless the user gave values. Those are in the data's own units."""
    if slopes is None and intercepts is None:
        return usual
    corners = usual.units.to_data(*np.meshgrid(*usual.spans))
    across, up = (np.linspace(values.min(), values.max(), len(usual.slopes)) for values in corners)
    return Grid(
        usual.data,
        OWN_UNITS,
        across if slopes is None else _axis(slopes, "slopes"),
        up if intercepts is None else _axis(intercepts, "intercepts"),
    )


def _axis(values: ArrayLike, name: str) -> Array:
    axis = np.unique(checks.column(values, name))
    if np.isnan(axis).any() or not 2 <= len(axis) <= MOST_VALUES:
        raise ValueError(
            f"{name} must hold from 2 to {MOST_VALUES} different numbers and no missing values, "
            "as np.linspace(-10, 10, 100) does."
        )
    return axis
