"""Lesson 1: make samples with more or less noise."""

from ..basics.samples import Samples
from ..figures.scenes.noise import MOST_N, NoiseScene
from .engine.lab import Lab, needs_varying_x
from .recipe_controls import RecipeControls


@needs_varying_x
def noise(data: Samples) -> Lab:
    """Draw samples like these, with any n up to 200 and any noise in x and in y."""
    scene = NoiseScene(data)
    maker = RecipeControls(scene.recipe, range(2, MOST_N + 1))
    return Lab("make noisy samples", maker.controls, lambda: scene.picture(maker.recipe))
