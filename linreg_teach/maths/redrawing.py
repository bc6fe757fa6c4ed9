"""The experiment that lm's standard errors describe: the same x again, with new noise in y."""

from ..basics.samples import Samples, require_varying_x
from .simulation import REPEATS, Draws, Repeats
from .synthetic import recipe_for, stand_in


def has_exact_x(data: Samples) -> bool:
    """Whether a known law made these samples, in just the way that lm assumes."""
    return data.recipe is not None and not data.recipe.noise_x


def redraw(data: Samples) -> Repeats:
    """Draw from the true law if x is exact. Otherwise the fit itself stands in for the law."""
    law = recipe_for(data) if has_exact_x(require_varying_x(data)) else stand_in(data)
    return Draws(law.n, REPEATS, seed=0).fit(law)
