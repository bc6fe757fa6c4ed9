"""How sure a fit is: its bands, its standard error, and its summary beside R's."""

import html
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from .. import drawing as draw
from ..basics import checks
from ..basics.samples import Samples, require_samples, require_varying_x
from ..linear_model import lm
from ..linear_model.estimates import LinearModel, lm_with_slope
from ..maths.simulation import REPEATS, Draws, Repeats
from ..maths.synthetic import make_samples, recipe_for, stand_in

CONFIDENCE = draw.Pen(draw.GREEN, "confidence band", width=0, fill=draw.GREEN, opacity=0.3)
PREDICTION = draw.Pen(draw.GREY, "prediction band", width=1, fill=draw.GREY, opacity=0.12)
UNSEEN = draw.Pen(draw.PAPER, "unseen samples", width=0.8, marker="^", size=12, fill=draw.ORANGE)


def bands(data: Samples, unseen: Samples | None = None, level: float = 0.95) -> draw.Picture:
    """The best line with both bands. `unseen` samples are drawn, but take no part in the fit."""
    fit = lm_with_slope(data)
    level = checks.number(level, "level")
    unseen = None if unseen is None else require_samples(unseen).counted_like(data)
    later = data if unseen is None else unseen
    low, high = data.x.min(), data.x.max()
    x_range = draw.padded([*draw.padded([low, high], 0.25), later.x.min(), later.x.max()], 0.03)
    x = np.linspace(*x_range, 81)
    inner, outer = (fit.predict(x, kind, level) for kind in ("confidence", "prediction"))
    heights = np.concatenate([outer.ravel(), draw.padded(data.y, 0), draw.padded(later.y, 0)])
    plot = draw.DataPlot(
        data, draw.row(None)[0], x_range=x_range, y_range=draw.padded(heights, 0.05)
    )
    panel = plot.panel

    marks: list[draw.Mark | draw.Label] = [
        panel.mark(pen, [*x, *x[::-1]], [*band[:, 1], *band[::-1, 2]])
        for pen, band in [(PREDICTION, outer), (CONFIDENCE, inner)]
        if not fit.is_perfect
    ]
    marks += [
        panel.segments(draw.GUIDE, [low, high], panel.y_range[0], [low, high], panel.y_range[1]),
        plot.line(draw.BEST_LINE, *fit.line),
        *plot.samples(),
    ]
    legend = [draw.SAMPLES, draw.BEST_LINE, CONFIDENCE, PREDICTION]
    caption = "The line passes through every sample, so there is no scatter to make bands from."
    if not fit.is_perfect:
        centre, _, top = fit.predict([data.bowl.mean_x], "confidence", level)[0]
        reach = fit.predict([data.bowl.mean_x], "prediction", level)[0, 2] - centre
        caption = (
            f"At the mean x, with {100 * level:g}% confidence, the line is good to "
            f"±{draw.number(top - centre)} and a single prediction to ±{draw.number(reach)}."
        )
    if unseen is not None:
        rows = draw.shown_rows(unseen)
        marks.append(panel.mark(UNSEEN, unseen.x[rows], unseen.y[rows]))
        legend.append(UNSEEN)
        if len(rows) < len(unseen):
            caption += f" {len(rows)} of the {len(unseen):,} unseen samples are shown."
    description = "The best line and its two bands. Beyond the upright dashes it is extrapolating."
    return draw.Picture(draw.Backdrop(description, [panel], marks, legend), caption=caption)


def has_exact_x(data: Samples) -> bool:
    """Whether a known law made these samples, in just the way that lm assumes."""
    return data.recipe is not None and not data.recipe.noise_x


def redraw(data: Samples) -> Repeats:
    """Draw from the true law if x is exact. Otherwise the fit itself stands in for the law."""
    law = recipe_for(data) if has_exact_x(require_varying_x(data)) else stand_in(data)
    return Draws(law.n, REPEATS, seed=0).fit(law)


LINES_SHOWN = 40
BARS = 25
REFITS = draw.Pen(draw.GREY, "fits to new samples", width=1.2, opacity=0.45)
COUNTS = draw.Pen(draw.GREY, width=1, fill=draw.GREY, opacity=0.35)
OWN_FIT = draw.BEST_LINE.but(label="this sample's fit")
ERROR_BAR = draw.BEST_LINE.but(label="", dash=())
ESTIMATE = draw.BEST_POINT.but(label="its slope ± 1 standard error", marker="o", size=13)


def redrawn(data: Samples) -> draw.Picture:
    """Draw y again 1,000 times at the same x, and set the slopes' spread beside lm's estimate."""
    repeats, fit = redraw(data), lm_with_slope(data)
    law = repeats.recipe
    left, right = draw.row(None, None)
    plot = draw.DataPlot(data, left, f"The first {LINES_SHOWN} new fits")
    ends = fit.slope + np.array([-1, 1]) * np.nan_to_num(fit.std_errors[1])
    span = draw.padded([repeats.slopes.min(), repeats.slopes.max(), *ends])
    counts, edges = np.histogram(repeats.slopes, BARS, span)
    top = 1.25 * counts.max()
    title = f"All {len(repeats):,} slopes"
    slopes = draw.Panel("slopes", right, span, (0, top), draw.SLOPE, "how often", title)

    lines = zip(repeats.slopes[:LINES_SHOWN], repeats.intercepts[:LINES_SHOWN], strict=True)
    marks = [
        *(plot.line(REFITS, *line) for line in lines),
        plot.line(OWN_FIT, *fit.line),
        *plot.samples(draw.SAMPLES.but(size=7)),
        slopes.rectangles(COUNTS, edges[:-1], 0, edges[1:], counts),
        slopes.mark(ERROR_BAR, ends, [0.9 * top] * 2),
        slopes.mark(ESTIMATE, fit.slope, 0.9 * top),
    ]
    legend = [draw.SAMPLES, REFITS, OWN_FIT, ESTIMATE]
    description = "Lines fitted to new samples, and a histogram of their slopes."
    caption = _comparison(fit, float(repeats.slopes.std(ddof=1)))
    if has_exact_x(data):
        marks.append(plot.line(draw.TRUE_LINE, law.slope, law.intercept))
        marks.append(slopes.segments(draw.TRUE_LINE, law.slope, 0, law.slope, top))
        legend.insert(1, draw.TRUE_LINE)
    else:
        caption += "\nThe new samples take x as exact, and the best line as the truth."
    return draw.Picture(
        draw.Backdrop(description, [plot.panel, slopes], marks, legend), caption=caption
    )


def _comparison(fit: LinearModel, spread: float) -> str:
    if fit.is_perfect:
        return "The line passes through every sample, which leaves lm no scatter to measure."
    return (
        f"The slopes have a standard deviation of {draw.number(spread)}. "
        f"From one sample, lm estimated {draw.number(fit.std_errors[1])}."
    )


_COLUMN = "flex: 1 1 0; min-width: max-content"
_TEXT = "font-size: 12px; line-height: 1.35; margin: 0.4em 0; white-space: pre"


@dataclass(frozen=True)
class BesideR:
    ours: str
    theirs: str
    r_version: str

    @property
    def verdict(self) -> str:
        if self.ours == self.theirs:
            return f"Our summary and {self.r_version}'s agree in every character."
        return f"Our summary differs from {self.r_version}'s."

    def __repr__(self) -> str:
        return f"{self.theirs}\n\n{self.verdict}"

    def _repr_html_(self) -> str:
        texts = {"lt.lm, just now": self.ours, f"{self.r_version}, recorded": self.theirs}
        columns = "".join(
            f'<div style="{_COLUMN}"><b>{title}</b>'
            f'<pre style="{_TEXT}">{html.escape(text)}</pre></div>'
            for title, text in texts.items()
        )
        return (
            f'<div style="display: flex; flex-wrap: wrap; gap: 1em">{columns}</div>'
            f"<p>{self.verdict}</p>"
        )


def beside_r() -> BesideR:
    """Both summaries of lt.make_samples(). No R is needed."""
    recording = files("linreg_teach.linear_model").joinpath("recorded_from_r.txt")
    version, theirs = recording.read_text(encoding="utf-8").strip().split("\n", 1)
    return BesideR(lm(make_samples()).summary(), theirs, version)
