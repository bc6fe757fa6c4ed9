"""The controls of a lab that makes samples: how many, how noisy, and a fresh draw."""

import numpy as np
from numpy.typing import ArrayLike

from ..basics.samples import Recipe
from ..drawing.ranges import round_steps
from ..figures.recipe_limits import noise_limits
from .engine.controls import Reseed, Slider


class RecipeControls:
    def __init__(self, recipe: Recipe, sizes: ArrayLike) -> None:
        self._recipe = recipe
        seed = recipe.seed if isinstance(recipe.seed, int | np.integer) else 0
        self._seed = Reseed("Draw again", seed)
        most_x, most_y = noise_limits(recipe)
        self.n = Slider("points n", sizes, recipe.n)
        self.noise_x = Slider("noise in x", round_steps((0, most_x), 200), recipe.noise_x)
        self.noise_y = Slider("noise in y", round_steps((0, most_y), 200), recipe.noise_y)
        self.controls = [self.noise_x, self.noise_y, self.n, self._seed]

    @property
    def recipe(self) -> Recipe:
        """Sliders keep the seed, so the same random draws stretch and shrink under the hand."""
        x, y, n = self.noise_x.value, self.noise_y.value, int(self.n.value)
        return self._recipe._replace(n=n, noise_x=x, noise_y=y, seed=self._seed.value)
