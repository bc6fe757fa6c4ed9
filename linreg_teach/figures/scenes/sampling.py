"""Hundreds of samples at once: their lines, their slopes and their confidence intervals."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...basics.checks import Array
from ...basics.samples import Recipe, Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.data_plot import subset_note
from ...drawing.layout import row
from ...drawing.panel import Label, Mark, Panel
from ...drawing.style import Pen
from ...drawing.text import number
from ...maths.model import predict
from ...maths.simulation import Draws, Repeats, expected_slope, sd_of_exact_x
from ...maths.synthetic import make_samples
from .noise import NoiseScene

REPEATS = 500
SIZES = (*range(3, 30), *range(30, 100, 5), *range(100, 1001, 50))
LINES_SHOWN = 20
INTERVALS_SHOWN = 25
POINTS_SHOWN = 100
BINS = 70

POINTS = style.SAMPLES.but(label="one sample", size=7)
FITS = Pen(style.GREEN, "fitted lines", width=1.2, opacity=0.5)
SLOPES = Pen(style.GREEN, width=1.5, fill=style.GREEN, opacity=0.35)
DEMING = Pen(style.PURPLE, "Deming slopes", width=2.5)
HOLDS = Pen(style.GREY, "holds the truth", width=1.8)
MISSES = Pen(style.ORANGE, "misses it", width=3.4)


class SamplingScene:
    def __init__(self, data: Samples, deming: bool) -> None:
        one_sample = NoiseScene(data)
        self.deming, self.measured = deming, not data.recipe
        n = min(max(one_sample.recipe.n, SIZES[0]), SIZES[-1])
        self.recipe, self.sizes = one_sample.recipe._replace(n=n), sorted({*SIZES, n})
        self._draws = lru_cache(len(self.sizes))(Draws)

        left, right = row(320, None)
        title = f"The first {LINES_SHOWN} fitted lines"
        self.lines = replace(one_sample.panel, box=left, title=title)
        span = _slope_range(self.recipe, one_sample.most_noise_x, one_sample.most_noise_y)
        self.edges = np.linspace(*span, BINS + 1)
        self.intervals = Panel(
            "intervals",
            right._replace(top=right.top + 160, height=right.height - 160),
            span,
            (INTERVALS_SHOWN, -1),
            style.SLOPE,
            title=f"95% intervals of the first {INTERVALS_SHOWN} least-squares fits",
            y_ticks={},
        )
        self.histogram = Panel(
            "slopes",
            right._replace(height=105),
            span,
            (0, 1.05),
            y_label="how often",
            title=f"All {REPEATS} fitted slopes",
            y_ticks={},
        )
        self.backdrop = Backdrop(
            "The lines fitted to many samples, a histogram of their slopes, and which of their "
            "95% intervals hold the true slope.",
            [self.lines, self.histogram, self.intervals],
            legend=[POINTS, style.TRUE_LINE, FITS, HOLDS, MISSES, *[DEMING] * deming],
        )

    def picture(self, recipe: Recipe) -> Picture:
        fits = self._draws(recipe.n, REPEATS, recipe.seed).fit(recipe)
        marks = [
            *self._draw_lines(fits),
            *self._draw_slopes(fits),
            *self._draw_intervals(fits),
            self.lines.line(style.TRUE_LINE, recipe.slope, recipe.intercept),
            *(
                panel.mark(style.TRUE_LINE, [recipe.slope] * 2, panel.y_range)
                for panel in (self.histogram, self.intervals)
            ),
        ]
        return Picture(self.backdrop, marks, self._caption(fits))

    def _draw_lines(self, fits: Repeats) -> list[Mark | Label]:
        panel, first = self.lines, make_samples(*fits.recipe)
        every = math.ceil(len(first) / POINTS_SHOWN)
        x, y = first.x[::every], first.y[::every]
        ends = np.array(panel.x_range)
        pairs = zip(fits.slopes[:LINES_SHOWN], fits.intercepts, strict=False)
        at_left, at_right = np.transpose([predict(ends, *line) for line in pairs])
        return [
            panel.mark(POINTS, x, y),
            panel.segments(FITS, ends[0], at_left, ends[1], at_right),
            *subset_note(panel, len(x), len(first)),
        ]

    def _draw_slopes(self, fits: Repeats) -> list[Mark | Label]:
        groups = {SLOPES: fits.slopes} | ({DEMING: fits.deming_slopes} if self.deming else {})
        counts = {pen: np.histogram(slopes, self.edges)[0] for pen, slopes in groups.items()}
        tallest = max(1, *(count.max() for count in counts.values()))
        marks: list[Mark | Label] = [
            self.histogram.mark(pen, *_skyline(self.edges, count / tallest))
            for pen, count in counts.items()
        ]
        if beyond := sum(REPEATS - count.sum() for count in counts.values()):
            marks.append(
                self.histogram.note(f"{beyond} off the scale", 1, 1.15, style.GREY, "right")
            )
        return marks

    def _draw_intervals(self, fits: Repeats) -> list[Mark]:
        lower, upper = fits.intervals[:INTERVALS_SHOWN].T
        held, rows = fits.covered[:INTERVALS_SHOWN], np.arange(INTERVALS_SHOWN)
        return [
            self.intervals.segments(pen, lower[chosen], rows[chosen], upper[chosen], rows[chosen])
            for pen, chosen in [(HOLDS, held), (MISSES, ~held)]
        ]

    def _caption(self, fits: Repeats) -> str:
        truth = number(fits.recipe.slope)
        caption = (
            f"The fitted slopes have {_summary(fits.slopes)}; "
            f"{fits.coverage:.0%} of the intervals hold the true slope, {truth}.\n"
        )
        if self.deming:
            caption += f"Deming's slopes have {_summary(fits.deming_slopes)}. "
        else:
            caption += f"The attenuation formula gives {number(expected_slope(fits.recipe))}. "
        if self.measured:
            caption += f"The truth here is your best line; n stops at {SIZES[-1]:,}."
        return caption.strip()


def _summary(slopes: Array) -> str:
    return f"mean {number(slopes.mean())} and sd {number((slopes - slopes[0]).std(ddof=1), 2)}"


def _slope_range(recipe: Recipe, most_noise_x: float, most_noise_y: float) -> tuple[float, float]:
    """Room for the slopes to flatten and to scatter as far as the noise sliders take them."""
    flattest = expected_slope(recipe._replace(noise_x=most_noise_x))
    margin = 2.5 * most_noise_y / (sd_of_exact_x(recipe) * math.sqrt(min(recipe.n, 50)))
    return min(flattest, recipe.slope) - margin, max(flattest, recipe.slope) + margin


def _skyline(edges: Array, heights: Array) -> tuple[Array, Array]:
    """The outline of a histogram's bars, from the first that is not empty to the last."""
    filled = np.flatnonzero(heights)
    first, last = (filled[0], filled[-1] + 1) if len(filled) else (0, 0)
    return edges[first : last + 1].repeat(2), np.concatenate(
        [[0], heights[first:last].repeat(2), [0]]
    )
