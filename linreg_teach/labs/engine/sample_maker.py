"""The controls that generate a sample."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ... import drawing as draw
from ...basics.samples import Recipe, Samples
from ...maths.synthetic import exact_points, recipe_for
from ...maths.units import round_up
from .controls import Control, Reseed
from .slider import Slider


class SampleMaker:
    """How much noise, how many points, which seed."""

    def __init__(self, data: Samples, sizes: ArrayLike) -> None:
        self._data, self._recipe = data, (recipe := recipe_for(data))
        # Enough noise to blur the line, and no less than the data has.
        run = recipe.x_range[1] - recipe.x_range[0]
        rise = abs(recipe.slope) * run or recipe.noise_y or abs(recipe.intercept) or 1
        self.most_x = 3 * round_up(max(run / 10, recipe.noise_x / 3))
        self.most_y = round_up(max(rise / 5, recipe.noise_y))
        first_seed = int(recipe.seed) if isinstance(recipe.seed, int | np.integer) else 0
        self.controls: dict[str, Control] = {
            "noise_x": Slider(
                "noise in x", draw.round_steps((0, self.most_x), 200), recipe.noise_x
            ),
            "noise_y": Slider(
                "noise in y", draw.round_steps((0, self.most_y), 200), recipe.noise_y
            ),
            "n": Slider("points n", sizes, recipe.n),
            "seed": Reseed("Draw again", first_seed),
        }

    @property
    def recipe(self) -> Recipe:
        """Sliders keep the seed, so the same random draws stretch and shrink under the hand."""
        values: dict[str, Any] = {name: control.value for name, control in self.controls.items()}
        values["n"] = int(values["n"])
        return self._recipe._replace(**values)

    def panel(self, box: draw.Box, title: str = "") -> draw.Panel:
        """Axes with room for the most noise that the sliders offer."""
        x, y = exact_points(self._recipe._replace(n=2))
        x_range = draw.padded([x - 1.5 * self.most_x, x + 1.5 * self.most_x], 0.02)
        margin = max(1.5 * self.most_y, 3 * self._recipe.noise_y)
        y_range = draw.padded([y - margin, y + margin], 0.02)
        x_name, y_name = map(draw.short_name, (self._data.x_name, self._data.y_name))
        return draw.Panel("data", box, x_range, y_range, x_name, y_name, title)
