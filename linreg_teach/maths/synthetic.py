"""Samples that are generated from a known line."""

import math

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Recipe, Samples, require_samples, require_varying_x
from .model import predict

# Its sample is typical: the fitted slope and minimum cost are near their long-run averages.
DEFAULT_SEED = 45


def add_noise(values: Array, sd: float, rng: np.random.Generator) -> Array:
    """Move each value by its own draw from a normal distribution with mean 0."""
    return values + sd * rng.standard_normal(values.shape)


def make_samples(
    n: int = 50,
    slope: float = 5,
    intercept: float = 0.2,
    x_range: tuple[float, float] = (0, 1),
    noise_x: float = 0.1,
    noise_y: float = 0.2,
    seed: int | None = DEFAULT_SEED,
) -> Samples:
    """n evenly spaced points of a line, measured with normal noise in x and in y.

    The same seed gives the same sample; `seed=None` gives a new one each time.
    """
    n = checks.count(n, "n", least=1, most=checks.MOST_ROWS)
    truth = checks.number(slope, "slope"), checks.number(intercept, "intercept")
    noise_x = checks.number(noise_x, "noise_x", least=0)
    noise_y = checks.number(noise_y, "noise_y", least=0)
    rng = checks.generator(seed)
    recipe = Recipe(n, *truth, checks.interval(x_range, "x_range"), noise_x, noise_y, seed)
    x, y = exact_points(recipe)
    x, y = add_noise(x, noise_x, rng), add_noise(y, noise_y, rng)
    return Samples(x, y, truth=truth, recipe=recipe)


def exact_points(recipe: Recipe) -> tuple[Array, Array]:
    """Where the data points stood before any noise."""
    x = np.linspace(*recipe.x_range, recipe.n)
    return x, predict(x, recipe.slope, recipe.intercept)


def stand_in(data: Samples) -> Recipe:
    """What lm assumes: the best line is the true line, and all scatter is noise in y.

    Its evenly spaced x has the data's mean and sd, so its fits scatter as lm says they do.
    """
    bowl, n = require_varying_x(data).bowl, len(data)
    reach = bowl.sd_x * math.sqrt(3 * (n - 1) / (n + 1))
    noise = bowl.rms_residual * math.sqrt(n / max(n - 2, 1))
    x_range = bowl.mean_x - reach, bowl.mean_x + reach
    return Recipe(n, *bowl.best, x_range, 0.0, noise, DEFAULT_SEED)


def recipe_for(data: Samples) -> Recipe:
    """How to generate another sample like this one. Measured data has no known true line."""
    return require_samples(data).recipe or stand_in(data)


def has_exact_x(data: Samples) -> bool:
    """Whether the sample was generated in the way that lm assumes, with no noise in x."""
    return data.recipe is not None and not data.recipe.noise_x


def recipe_with_exact_x(data: Samples) -> Recipe:
    """The sample's own recipe if it meets lm's assumptions, and otherwise one that does."""
    return recipe_for(data) if has_exact_x(require_varying_x(data)) else stand_in(data)
