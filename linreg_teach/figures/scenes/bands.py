"""How sure the line is, and how sure a prediction is, within the data and beyond it."""

import numpy as np

from ...basics import checks
from ...basics.samples import Samples, require_samples
from ...linear_model.estimates import lm_with_slope
from .. import style
from ..data_plot import DataPlot, shown_rows
from ..drawing.backdrop import Backdrop
from ..drawing.layout import row
from ..drawing.panel import Label, Mark
from ..drawing.pen import Pen
from ..drawing.picture import Picture
from ..ranges import padded
from ..text import number

CONFIDENCE = Pen(style.GREEN, "confidence band", width=0, fill=style.GREEN, opacity=0.3)
PREDICTION = Pen(style.GREY, "prediction band", width=1, fill=style.GREY, opacity=0.12)
UNSEEN = Pen(style.PAPER, "unseen samples", width=0.8, marker="^", size=12, fill=style.ORANGE)


def bands(data: Samples, unseen: Samples | None = None, level: float = 0.95) -> Picture:
    """The best line with both bands. `unseen` samples are drawn, but take no part in the fit."""
    fit = lm_with_slope(data)
    level = checks.number(level, "level")
    unseen = None if unseen is None else require_samples(unseen).counted_like(data)
    later = data if unseen is None else unseen
    low, high = data.x.min(), data.x.max()
    x_range = padded([*padded([low, high], 0.25), later.x.min(), later.x.max()], 0.03)
    x = np.linspace(*x_range, 81)
    inner, outer = (fit.predict(x, kind, level) for kind in ("confidence", "prediction"))
    heights = np.concatenate([outer.ravel(), padded(data.y, 0), padded(later.y, 0)])
    plot = DataPlot(data, row(None)[0], x_range=x_range, y_range=padded(heights, 0.05))
    panel = plot.panel

    marks: list[Mark | Label] = [
        panel.mark(pen, [*x, *x[::-1]], [*band[:, 1], *band[::-1, 2]])
        for pen, band in [(PREDICTION, outer), (CONFIDENCE, inner)]
        if not fit.is_perfect
    ]
    marks += [
        panel.segments(style.GUIDE, [low, high], panel.y_range[0], [low, high], panel.y_range[1]),
        plot.line(style.BEST_LINE, *fit.line),
        *plot.samples(),
    ]
    legend = [style.SAMPLES, style.BEST_LINE, CONFIDENCE, PREDICTION]
    caption = "The line passes through every sample, so there is no scatter to make bands from."
    if not fit.is_perfect:
        centre, _, top = fit.predict([data.bowl.mean_x], "confidence", level)[0]
        reach = fit.predict([data.bowl.mean_x], "prediction", level)[0, 2] - centre
        caption = (
            f"At the mean x, with {100 * level:g}% confidence, the line is good to "
            f"±{number(top - centre)} and a single prediction to ±{number(reach)}."
        )
    if unseen is not None:
        rows = shown_rows(unseen)
        marks.append(panel.mark(UNSEEN, unseen.x[rows], unseen.y[rows]))
        legend.append(UNSEEN)
        if len(rows) < len(unseen):
            caption += f" {len(rows)} of the {len(unseen):,} unseen samples are shown."
    description = "The best line and its two bands. Beyond the upright dashes it is extrapolating."
    return Picture(Backdrop(description, [panel], marks, legend), caption=caption)
