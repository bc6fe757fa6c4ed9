"""Lesson 7: draw one sample after another, and watch their slopes spread by a standard error."""

import math
from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples
from ..figures import repeats
from ..maths.simulation import REPEATS, PointDraws, sd_of_exact_x, standard_deviation
from ..maths.synthetic import exact_points, has_exact_x, recipe_with_exact_x
from ..maths.units import round_up
from .engine import Button, Lab, Play, Slider, needs_varying_x

SIZES = (3, 5, 10, 25, 50, 100, 200)
# Play adds one sample at a time at first, and then more and more at once.
COUNTS = (*range(1, 20), *range(20, 50, 3), *range(50, 200, 15), *range(200, REPEATS + 1, 50))
FULL_BAR = 10
NEWEST_FIT = draw.YOUR_LINE.but(label="newest fit")
NEWEST_SLOPE = draw.Pen(draw.ORANGE, width=2, fill=draw.ORANGE)


@needs_varying_x
def standard_error(data: Samples, **settings: object) -> Lab:
    """Draw samples with new noise in y, and collect their slopes. Keywords: samples, n, noise_y."""
    recipe = recipe_with_exact_x(data)
    recipe = recipe._replace(n=min(max(recipe.n, SIZES[0]), SIZES[-1]))
    usual_noise = recipe.noise_y or data.bowl.y_scale / 2
    usual_error = usual_noise / (sd_of_exact_x(recipe) * math.sqrt(recipe.n - 1))

    (left, right), (x, y) = draw.row(None, None), exact_points(recipe)
    y_range = draw.padded([y - 3 * usual_noise, y + 3 * usual_noise], 0)
    plot = draw.DataPlot(data, left, "The newest sample", draw.padded(x), y_range).panel
    pile = repeats.slope_panel(right, recipe.slope, 5 * usual_error, "The slopes so far")
    backdrop = draw.Backdrop(
        "A sample and its fitted line, beside a histogram of the slopes of all samples so far.",
        [plot, pile],
        legend=[draw.SAMPLES, draw.TRUE_LINE, NEWEST_FIT, repeats.FITS.but(label="earlier fits")],
    )

    samples = Slider("samples", COUNTS, 1)
    n = Slider("points n", sorted({*SIZES, recipe.n}), recipe.n)
    noises = draw.round_steps((0, round_up(2 * usual_noise)), 100)
    noise = Slider("noise in y", noises, recipe.noise_y)
    draws = lru_cache(len(n.values))(lambda size: PointDraws(size, REPEATS, recipe.seed))
    for size in n.values:  # now, so that the slider never waits for its random numbers
        draws(int(size))

    def picture() -> draw.Picture:
        count, chosen = int(samples.value), recipe._replace(n=int(n.value), noise_y=noise.value)
        fits = draws(chosen.n).fit(chosen)
        slopes, error = fits.slopes[:count], fits.std_errors[0]
        histogram = repeats.Histograms(pile, {repeats.SLOPES: slopes}, full=FULL_BAR)
        marks = [
            repeats.fitted_lines(plot, fits, count - 1),
            plot.mark(draw.SAMPLES, *draws(chosen.n).points(chosen, count - 1)),
            plot.line(NEWEST_FIT, slopes[-1], fits.intercepts[count - 1]),
            plot.line(draw.TRUE_LINE, recipe.slope, recipe.intercept),
            *histogram.marks(),
            _top_of_its_bar(histogram, slopes[-1]),
            *repeats.spread_bars(pile, recipe.slope, slopes, error),
        ]
        so_far = "Press Draw again to fit another sample."
        if count > 1:
            spread = draw.number(standard_deviation(slopes), 2)
            so_far = f"The {count:,} slopes so far have a standard deviation of {spread}."
        caption = (
            f"Sample {count:,} has {chosen.n} points and slope {draw.number(slopes[-1])}. "
            f"{so_far}\nFrom sample 1, lm estimates a standard error of "
            f"{draw.number(error, 2)}. {'' if has_exact_x(data) else repeats.STAND_IN_NOTE}"
        )
        return draw.Picture(backdrop, marks, caption.strip())

    again = Button("Draw again", lambda: samples.set(samples.value % REPEATS + 1))
    play = Play(samples, 250, resumes_after=[again])
    controls = {"again": again, "play": play, "samples": samples, "n": n, "noise_y": noise}
    return Lab("see a standard error", controls, picture, settings)


def _top_of_its_bar(histogram: repeats.Histograms, slope: float) -> draw.Mark:
    """The block that this slope has added, or nothing if it is off the scale."""
    lefts, rights = histogram.edges[:-1], histogram.edges[1:]
    bar = np.flatnonzero((lefts <= slope) & (slope < rights))
    top = histogram.heights[repeats.SLOPES][bar]
    return histogram.panel.rectangles(
        NEWEST_SLOPE, lefts[bar], top - histogram.unit, rights[bar], top
    )
