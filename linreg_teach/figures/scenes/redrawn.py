"""What a standard error means: the lines and slopes of the same experiment, run again."""

import numpy as np

from ...basics.samples import Samples
from ...linear_model.estimates import LinearModel, lm_with_slope
from ...maths.redrawing import has_exact_x, redraw
from .. import style
from ..data_plot import DataPlot
from ..drawing.backdrop import Backdrop
from ..drawing.layout import row
from ..drawing.panel import Panel
from ..drawing.pen import Pen
from ..drawing.picture import Picture
from ..ranges import padded
from ..text import number

LINES_SHOWN = 40
BARS = 25
REFITS = Pen(style.GREY, "fits to new samples", width=1.2, opacity=0.45)
COUNTS = Pen(style.GREY, width=1, fill=style.GREY, opacity=0.35)
OWN_FIT = style.BEST_LINE.but(label="this sample's fit")
ERROR_BAR = style.BEST_LINE.but(label="", dash=())
ESTIMATE = style.BEST_POINT.but(label="its slope ± 1 standard error", marker="o", size=13)


def redrawn(data: Samples) -> Picture:
    """Draw y again 1,000 times at the same x, and set the slopes' spread beside lm's estimate."""
    repeats, fit = redraw(data), lm_with_slope(data)
    law = repeats.recipe
    left, right = row(None, None)
    plot = DataPlot(data, left, f"The first {LINES_SHOWN} new fits")
    ends = fit.slope + np.array([-1, 1]) * np.nan_to_num(fit.std_errors[1])
    span = padded([repeats.slopes.min(), repeats.slopes.max(), *ends])
    counts, edges = np.histogram(repeats.slopes, BARS, span)
    top = 1.25 * counts.max()
    title = f"All {len(repeats):,} slopes"
    slopes = Panel("slopes", right, span, (0, top), style.SLOPE, "how often", title)

    lines = zip(repeats.slopes[:LINES_SHOWN], repeats.intercepts[:LINES_SHOWN], strict=True)
    marks = [
        *(plot.line(REFITS, *line) for line in lines),
        plot.line(OWN_FIT, *fit.line),
        *plot.samples(style.SAMPLES.but(size=7)),
        slopes.rectangles(COUNTS, edges[:-1], 0, edges[1:], counts),
        slopes.mark(ERROR_BAR, ends, [0.9 * top] * 2),
        slopes.mark(ESTIMATE, fit.slope, 0.9 * top),
    ]
    legend = [style.SAMPLES, REFITS, OWN_FIT, ESTIMATE]
    description = "Lines fitted to new samples, and a histogram of their slopes."
    caption = _comparison(fit, float(repeats.slopes.std(ddof=1)))
    if has_exact_x(data):
        marks.append(plot.line(style.TRUE_LINE, law.slope, law.intercept))
        marks.append(slopes.segments(style.TRUE_LINE, law.slope, 0, law.slope, top))
        legend.insert(1, style.TRUE_LINE)
    else:
        caption += "\nThe new samples take x as exact, and the best line as the truth."
    return Picture(Backdrop(description, [plot.panel, slopes], marks, legend), caption=caption)


def _comparison(fit: LinearModel, spread: float) -> str:
    if fit.is_perfect:
        return "The line passes through every sample, which leaves lm no scatter to measure."
    return (
        f"The slopes have a standard deviation of {number(spread)}. "
        f"From one sample, lm estimated {number(fit.std_errors[1])}."
    )
