"""Lesson 10: repeat the experiment hundreds of times."""

import math
from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from ..figures.repeats import FITS, LINES_SHOWN, SLOPES, Histograms, fitted_lines
from ..maths.simulation import Draws, Repeats, expected_slope, sd_of_exact_x, standard_deviation
from ..maths.synthetic import make_samples, recipe_for
from .engine import Lab, needs_varying_x
from .engine.sample_maker import SampleMaker

REPEATS = 500
SIZES = (*range(3, 30), *range(30, 100, 5), *range(100, 1001, 50))
INTERVALS_SHOWN = 20
POINTS_SHOWN = 100
BINS = 70

POINTS = draw.SAMPLES.but(label="first sample", size=7)
DEMING = draw.Pen(draw.PURPLE, "Deming", width=2.5)
HOLDS = draw.Pen(draw.GREY, "contains true slope", width=3)
MISSES = draw.Pen(draw.ORANGE, "does not", width=4.5)


@needs_varying_x
def sampling(data: Samples, deming: bool = False, **settings: object) -> Lab:
    """Fit 500 samples like this one. `deming` adds Deming regression's slopes.

    Keywords: noise_x, noise_y, n, seed.
    """
    sizes = sorted({*SIZES, min(max(recipe_for(data).n, SIZES[0]), SIZES[-1])})
    maker, draws = SampleMaker(data, sizes), lru_cache(len(sizes))(Draws)
    truth, span = maker.recipe.slope, _slope_range(maker)
    left, right = draw.row(320, None)
    lines = maker.panel(left, f"The first {LINES_SHOWN} fitted lines")
    histogram = draw.Panel(
        "slopes", right._replace(height=105), span, (0, 1.05), y_label="how often",
        title=f"All {REPEATS} fitted slopes", y_ticks={},
    )  # fmt: skip
    intervals = draw.Panel(
        "intervals", right._replace(top=right.top + 160, height=right.height - 160), span,
        (INTERVALS_SHOWN, -1), draw.SLOPE, y_ticks={},
        title=f"95% confidence intervals of the first {INTERVALS_SHOWN}",
    )  # fmt: skip
    backdrop = draw.Backdrop(
        "The lines fitted to many samples, a histogram of their slopes, and which of their "
        "95% confidence intervals contain the true slope.",
        [lines, histogram, intervals],
        legend=[POINTS, FITS, draw.TRUE_LINE, HOLDS, MISSES] + ([DEMING] if deming else []),
    )

    def picture() -> draw.Picture:
        recipe = maker.recipe
        fits = draws(recipe.n, REPEATS, recipe.seed).fit(recipe)
        groups = {SLOPES: fits.slopes} | ({DEMING: fits.deming_slopes} if deming else {})
        marks = [
            *_draw_lines(lines, fits),
            *Histograms(histogram, groups, BINS).marks(),
            *_draw_intervals(intervals, fits),
            lines.line(draw.TRUE_LINE, truth, recipe.intercept),
            *(p.mark(draw.TRUE_LINE, [truth, truth], p.y_range) for p in (histogram, intervals)),
        ]
        caption = (
            f"The least-squares slopes have {_summary(fits.slopes)}. "
            f"{fits.coverage:.0%} of the intervals contain the true slope, {draw.number(truth)}.\n"
        )
        if deming:
            caption += f"Deming's slopes have {_summary(groups[DEMING])}."
        else:
            expected = draw.number(expected_slope(recipe))
            caption += f"The attenuation formula gives a mean of {expected}."
        if not data.recipe:
            caption += f" Your best line is used as the true line. n is at most {SIZES[-1]:,}."
        return draw.Picture(backdrop, marks, caption)

    return Lab("repeat the experiment", maker.controls, picture, settings)


def _draw_lines(panel: draw.Panel, fits: Repeats) -> list[draw.Mark | draw.Label]:
    first = make_samples(*fits.recipe)
    every = math.ceil(len(first) / POINTS_SHOWN)
    x, y = first.x[::every], first.y[::every]
    return [
        panel.mark(POINTS, x, y),
        fitted_lines(panel, fits),
        *draw.subset_note(panel, len(x), len(first)),
    ]


def _draw_intervals(panel: draw.Panel, fits: Repeats) -> list[draw.Mark]:
    lower, upper = fits.intervals[:INTERVALS_SHOWN].T
    covered, rows = fits.covered[:INTERVALS_SHOWN], np.arange(INTERVALS_SHOWN)
    return [
        panel.segments(pen, lower[chosen], rows[chosen], upper[chosen], rows[chosen])
        for pen, chosen in [(HOLDS, covered), (MISSES, ~covered)]
    ]


def _summary(slopes: Array) -> str:
    return f"mean {draw.number(slopes.mean())} and sd {draw.number(standard_deviation(slopes), 2)}"


def _slope_range(maker: SampleMaker) -> draw.Span:
    """Room for the slopes to flatten and to scatter as far as the noise sliders take them."""
    recipe = maker.recipe
    flattest = expected_slope(recipe._replace(noise_x=maker.most_x))
    margin = 2.5 * maker.most_y / (sd_of_exact_x(recipe) * math.sqrt(min(recipe.n, 50)))
    return min(flattest, recipe.slope) - margin, max(flattest, recipe.slope) + margin
