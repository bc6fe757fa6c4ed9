"""How much noise a lab that makes samples offers."""

from ..basics.samples import Recipe
from ..drawing.ranges import round_up


def noise_limits(recipe: Recipe) -> tuple[float, float]:
    """The largest sd in x and in y: enough to blur the line, and no less than the recipe's."""
    run = recipe.x_range[1] - recipe.x_range[0]
    rise = abs(recipe.slope) * run or recipe.noise_y or abs(recipe.intercept) or 1
    return 3 * round_up(max(run / 10, recipe.noise_x / 3)), round_up(max(rise / 5, recipe.noise_y))
