"""How sure a fit is: its bands, and its summary beside R's."""

import html
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from .. import drawing as draw
from ..basics import checks
from ..basics.samples import Samples, require_samples
from ..linear_model import lm
from ..linear_model.estimates import lm_with_slope
from ..maths.synthetic import make_samples

CONFIDENCE = draw.Pen(draw.GREEN, "confidence band", width=0, fill=draw.GREEN, opacity=0.3)
PREDICTION = draw.Pen(draw.GREY, "prediction band", width=1, fill=draw.GREY, opacity=0.12)
UNSEEN = draw.Pen(draw.PAPER, "unseen points", width=0.8, marker="^", size=12, fill=draw.ORANGE)


def bands(data: Samples, unseen: Samples | None = None, level: float = 0.95) -> draw.Picture:
    """The best line with both bands. `unseen` data points are drawn, but are not fitted."""
    fit = lm_with_slope(data)
    level = checks.number(level, "level")
    unseen = None if unseen is None else require_samples(unseen).counted_like(data)
    later = data if unseen is None else unseen
    low, high = data.x.min(), data.x.max()
    x_range = draw.padded([*draw.padded([low, high], 0.25), later.x.min(), later.x.max()], 0.03)
    x = np.linspace(*x_range, 81)
    inner, outer = (fit.predict(x, kind, level) for kind in ("confidence", "prediction"))
    heights = np.concatenate([outer.ravel(), draw.padded(data.y, 0), draw.padded(later.y, 0)])
    plot = draw.DataPlot(data, x_range=x_range, y_range=draw.padded(heights, 0.05))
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
    caption = "The line passes through every data point, so the bands have no width."
    if not fit.is_perfect:
        centre, _, top = fit.predict([data.bowl.mean_x], "confidence", level)[0]
        reach = fit.predict([data.bowl.mean_x], "prediction", level)[0, 2] - centre
        caption = (
            f"At the mean of x, the {100 * level:g}% confidence interval is "
            f"±{draw.number(top - centre)}, and the prediction interval is ±{draw.number(reach)}."
        )
    if unseen is not None:
        rows = draw.shown_rows(unseen)
        marks.append(panel.mark(UNSEEN, unseen.x[rows], unseen.y[rows]))
        legend.append(UNSEEN)
        if len(rows) < len(unseen):
            caption += f" {len(rows)} of the {len(unseen):,} unseen points are shown."
    description = "The best line and its two bands. Vertical dashes mark the fitted range of x."
    return draw.Picture(draw.Backdrop(description, [panel], marks, legend), caption=caption)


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
