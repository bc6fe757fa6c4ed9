"""Many samples from one true line: their fitted lines, and the histogram of their slopes."""

from collections.abc import Mapping

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from ..linear_model.estimates import lm_with_slope
from ..maths.simulation import REPEATS, Draws, Repeats, standard_deviation
from ..maths.synthetic import has_exact_x, recipe_with_exact_x

LINES_SHOWN = 20
BINS = 41
FITS = draw.Pen(draw.GREEN, "fitted lines", width=1.2, opacity=0.5)
SLOPES = draw.Pen(draw.GREEN, width=1.5, fill=draw.GREEN, opacity=0.35)
SPREAD = draw.Pen(draw.GREEN, width=6)
STANDARD_ERROR = draw.Pen(draw.INK, width=6)
STAND_IN_NOTE = "The best line is used as the true line, with exact x."


def fitted_lines(panel: draw.Panel, fits: Repeats, count: int = LINES_SHOWN) -> draw.Mark:
    """The last LINES_SHOWN lines that were fitted, when `count` samples have been drawn."""
    rows = slice(max(count - LINES_SHOWN, 0), count)
    return panel.lines(FITS, fits.slopes[rows], fits.intercepts[rows])


class Histograms:
    """One histogram for each pen. The tallest bar has height 1, once it holds `full` values."""

    def __init__(
        self, panel: draw.Panel, groups: Mapping[draw.Pen, Array], bins: int = BINS, full: int = 1
    ) -> None:
        self.panel, self.edges = panel, np.linspace(*panel.x_range, bins + 1)
        counts = {pen: np.histogram(values, self.edges)[0] for pen, values in groups.items()}
        self.unit = 1 / max(full, *(int(count.max()) for count in counts.values()))
        """The height that one value adds to its bar."""
        self.heights = {pen: count * self.unit for pen, count in counts.items()}
        self.outside = sum(len(groups[pen]) - count.sum() for pen, count in counts.items())

    def marks(self) -> list[draw.Mark | draw.Label]:
        marks: list[draw.Mark | draw.Label] = [*map(self._outline, self.heights)]
        if self.outside:
            words = f"{self.outside:,} off the scale"
            marks.append(self.panel.note(words, 0.02, 0.6, draw.GREY))
        return marks

    def _outline(self, pen: draw.Pen) -> draw.Mark:
        """Round the bars, from the first that is not empty to the last."""
        filled = np.flatnonzero(heights := self.heights[pen])
        first, last = (filled[0], filled[-1] + 1) if len(filled) else (0, 0)
        x, y = self.edges[first : last + 1].repeat(2), [0, *heights[first:last].repeat(2), 0]
        return self.panel.mark(pen, x, y)


def slope_panel(box: draw.Box, truth: float, reach: float, title: str) -> draw.Panel:
    """For a histogram about the true slope, with room above it for `spread_bars`."""
    span = draw.padded([truth - reach, truth + reach], 0)
    return draw.Panel("slopes", box, span, (0, 1.55), draw.SLOPE, "how often", title, y_ticks={})


def spread_bars(
    panel: draw.Panel, truth: float, slopes: Array, standard_error: float
) -> list[draw.Mark | draw.Label]:
    """The true slope, and two bars to compare: lm's standard error and the sd of the slopes."""
    bars = [(STANDARD_ERROR, "± lm's standard error", standard_error, 1.35)]
    if len(slopes) > 1:
        bars.append((SPREAD, "± sd of the slopes", standard_deviation(slopes), 1.25))
    marks: list[draw.Mark | draw.Label] = [panel.mark(draw.TRUE_LINE, [truth, truth], [0, 1.05])]
    for (pen, name, size, height), words_at in zip(bars, [1.46, 1.14], strict=False):
        marks.append(panel.mark(pen, [truth - size, truth + size], [height, height]))
        words = f"{name}, {draw.number(size, 2)}"
        marks.append(panel.label(words, truth, words_at, pen.colour, "center"))
    return marks


def redraw(data: Samples) -> Repeats:
    recipe = recipe_with_exact_x(data)
    return Draws(recipe.n, REPEATS, seed=0).fit(recipe)


def redrawn(data: Samples) -> draw.Picture:
    """Fit 1,000 samples with new noise in y, and compare the sd of their slopes with lm's."""
    fits, fit = redraw(data), lm_with_slope(data)
    truth, (left, right) = fits.recipe, draw.row(None, None)
    error, spread = float(np.nan_to_num(fit.std_errors[1])), standard_deviation(fits.slopes)
    plot = draw.DataPlot(data, left, f"The first {LINES_SHOWN} fitted lines")
    reach = 4.5 * max(error, spread)
    pile = slope_panel(right, truth.slope, reach, f"All {len(fits):,} fitted slopes")
    marks = [
        fitted_lines(plot.panel, fits),
        plot.line(draw.TRUE_LINE, truth.slope, truth.intercept),
        *plot.samples(),
        *Histograms(pile, {SLOPES: fits.slopes}).marks(),
        *spread_bars(pile, truth.slope, fits.slopes, error),
    ]
    caption = (
        f"The slopes have a standard deviation of {draw.number(spread, 2)}. "
        f"From one sample, lm estimated {draw.number(error, 2)}."
    )
    if fit.is_perfect:
        caption = "The line passes through every data point, so lm finds no noise to measure."
    if not has_exact_x(data):
        caption += f"\n{STAND_IN_NOTE}"
    description = "Lines fitted to new samples, and a histogram of their slopes."
    legend = [draw.SAMPLES, draw.TRUE_LINE, FITS]
    return draw.Picture(
        draw.Backdrop(description, [plot.panel, pile], marks, legend), caption=caption
    )
