"""Lesson 1: generate data with more or less noise."""

import math

from .. import drawing as draw
from ..basics.samples import Samples
from ..maths.model import cost
from ..maths.synthetic import exact_points, make_samples
from .engine import Lab, needs_varying_x
from .engine.sample_maker import SampleMaker

MOST_N = 200
SHIFTS = draw.GUIDE.but(label="moved by noise", dash=(), width=1.5)


@needs_varying_x
def noise(data: Samples, **settings: object) -> Lab:
    """Draw a sample like this one, of up to 200 points. Keywords: noise_x, noise_y, n, seed."""
    maker = SampleMaker(data, range(2, MOST_N + 1))
    panel, truth = maker.panel(draw.row(None)[0]), (maker.recipe.slope, maker.recipe.intercept)
    backdrop = draw.Backdrop(
        "Noisy data points, each joined to the point on the true line where it began.",
        [panel],
        [panel.line(draw.TRUE_LINE, *truth)],
        [draw.SAMPLES, draw.TRUE_LINE, SHIFTS],
    )

    def picture() -> draw.Picture:
        drawn = make_samples(*(recipe := maker.recipe))
        marks = [
            panel.segments(SHIFTS, *exact_points(recipe), drawn.x, drawn.y),
            panel.mark(draw.SAMPLES, drawn.x, drawn.y),
        ]
        line = draw.equation(*truth, data.bowl).replace("h(x)", "y")
        if recipe.noise_x or recipe.noise_y:
            distance = math.sqrt(2 * cost(drawn.x, drawn.y, *truth))
            caption = (
                f"Noise has moved {recipe.n} data points away from the true line {line}.\n"
                f"Their typical vertical distance from the line is {draw.number(distance)}."
            )
        else:
            caption = f"There is no noise.\nAll {recipe.n} data points lie on the true line {line}."
        if not data.recipe:
            caption += f" Your data's best line is used as the true line. n is at most {MOST_N}."
        return draw.Picture(backdrop, marks, caption)

    return Lab("generate noisy data", maker.controls, picture, settings)
