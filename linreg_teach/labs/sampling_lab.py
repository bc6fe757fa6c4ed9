"""Lesson 10: repeat the experiment hundreds of times."""

from ..basics.samples import Samples
from ..figures.scenes.sampling import SamplingScene
from .engine.lab import Lab, needs_varying_x
from .recipe_controls import RecipeControls


@needs_varying_x
def sampling(data: Samples, deming: bool = False) -> Lab:
    """Fit 500 samples like these, with n up to 1,000. `deming` adds Deming regression's slopes."""
    scene = SamplingScene(data, bool(deming))
    maker = RecipeControls(scene.recipe, scene.sizes)
    return Lab("repeat the experiment", maker.controls, lambda: scene.picture(maker.recipe))
