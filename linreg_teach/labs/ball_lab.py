"""Lesson 4: a ball on the 3D surface follows the line's sliders."""

from ..basics.samples import Samples
from ..drawing.picture import Picture
from ..figures.scenes.ball import BallScene
from .engine.lab import Lab, needs_varying_x
from .line_controls import LineControls
from .live_surface import LiveSurface


@needs_varying_x
def ball(data: Samples) -> Lab:
    """Move a line with two sliders, and watch its ball on the cost surface, which you can turn."""
    scene = BallScene(data)
    up_the_wall = scene.space.span[0] / 2, 0
    yours = LineControls(scene.space, up_the_wall)
    surface = LiveSurface(*scene.figure_parts(yours.line))

    def draw() -> Picture:
        surface.move_ball(scene.ball_trace(yours.line))
        return scene.picture(yours.line)

    return Lab("roll a ball on the cost surface", yours.sliders, draw, overlay=surface)
