"""The experiment that lm's standard errors describe: the same x again, with new noise in y."""

import math

from .linear_model import lm_with_slope
from .samples import Samples
from .simulation import Repeats, repeat_sampling
from .synthetic import make_samples, recipe_for

STAND_IN_SIZE = 50


def has_exact_x(data: Samples) -> bool:
    """Whether a known law made these samples, in just the way that lm assumes."""
    return data.recipe is not None and not data.recipe.noise_x


def redraw(data: Samples) -> Repeats:
    """Draw from the true law if x is exact. Otherwise the fit itself stands in for the law."""
    fit, bowl, law = lm_with_slope(data), data.bowl, recipe_for(data)
    line, noise = (law.slope, law.intercept), law.noise_y
    if not has_exact_x(data):
        line, noise = bowl.best, 0.0 if fit.is_perfect else fit.sigma
    # How the lines scatter depends only on x̄, the sd of x and noise/√n. A small, evenly spaced
    # sample that shares those three scatters in the same way, however many rows the data has.
    size = STAND_IN_SIZE
    reach = bowl.sd_x * math.sqrt(3 * (size - 1) / (size + 1))
    x_range = bowl.mean_x - reach, bowl.mean_x + reach
    noise *= math.sqrt(size / len(data))
    return repeat_sampling(make_samples(size, *line, x_range, noise_x=0, noise_y=noise))
