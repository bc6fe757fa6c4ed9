"""Standardise x and y, and convert a line and its cost back to the data's units."""

import math
from dataclasses import dataclass

from ..basics.samples import Samples, require_varying_x
from .bowl import Bowl, Number


@dataclass(frozen=True)
class Units:
    """Working units: (x − x_centre) / x_scale, and likewise for y. By default, the data's own."""

    x_centre: float = 0.0
    x_scale: float = 1.0
    y_centre: float = 0.0
    y_scale: float = 1.0

    def to_data(self, slope: Number, intercept: Number) -> tuple[Number, Number]:
        """Convert a line from these units to the units of the data."""
        data_slope = slope * self.y_scale / self.x_scale
        return data_slope, self.y_centre + intercept * self.y_scale - data_slope * self.x_centre

    def from_data(self, slope: Number, intercept: Number) -> tuple[Number, Number]:
        """Convert a line from the units of the data to these units."""
        height = slope * self.x_centre + intercept - self.y_centre
        return slope * self.x_scale / self.y_scale, height / self.y_scale

    def to(self, other: Units, slope: Number, intercept: Number) -> tuple[Number, Number]:
        """Convert a line from these units to the other units."""
        if other == self:
            return slope, intercept
        return other.from_data(*self.to_data(slope, intercept))

    def point(self, x: Number, y: Number) -> tuple[Number, Number]:
        return (x - self.x_centre) / self.x_scale, (y - self.y_centre) / self.y_scale

    def cost_to_data(self, cost: Number) -> Number:
        return cost * self.y_scale**2

    def samples(self, data: Samples) -> Samples:
        if self == OWN_UNITS:
            return data
        return Samples(*self.point(data.x, data.y), data.x_name, data.y_name)

    def bowl(self, bowl: Bowl) -> Bowl:
        """The bowl of the converted sample, without another pass over its data points."""
        return Bowl(
            *self.point(bowl.mean_x, bowl.mean_y),
            bowl.sd_x / self.x_scale,
            bowl.covariance / self.x_scale / self.y_scale,
            bowl.best_slope * self.x_scale / self.y_scale,
            bowl.least_cost / self.y_scale**2,
        )


OWN_UNITS = Units()


def standard_units(data: Samples) -> Units:
    """Units in which x and y have mean 0 and standard deviation 1, and the bowl is round."""
    bowl = require_varying_x(data).bowl
    return Units(bowl.mean_x, bowl.sd_x, bowl.mean_y, bowl.y_scale)


def working_units(data: Samples) -> Units:
    """The units for a lab: the data's own, unless its cost map would be unreadable in them."""
    bowl = require_varying_x(data).bowl
    along, across = bowl.curvatures
    readable = (
        across <= 150 * along  # contours at most about twelve times as long as wide
        and abs(bowl.mean_y) <= 10 * bowl.y_scale
        and 0.01 <= bowl.y_scale <= 1000
    )
    return OWN_UNITS if readable else standard_units(data)


def round_up(value: float) -> float:
    """The first of …, 0.5, 1, 2, 5, 10, … that is at least `value`."""
    exponent = math.floor(math.log10(value))
    candidates = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    return next(nice for nice in candidates if nice >= value * (1 - 1e-9))


def map_reach(bowl: Bowl) -> float:
    """How far from 0 a map or a search must go to hold the minimum: 10 for the course's sample."""
    return round_up(1.5 * max(*map(abs, bowl.best), bowl.slope_scale))
