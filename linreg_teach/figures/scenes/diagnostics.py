"""Three looks at what the best line leaves over."""

import numpy as np

from ...basics.checks import Array
from ...basics.samples import Samples
from ...linear_model.estimates import LinearModel, lm_with_slope
from ...maths.normal_scores import normal_scores
from .. import style
from ..data_plot import shown_rows, subset_note
from ..drawing.backdrop import Backdrop
from ..drawing.layout import row
from ..drawing.panel import Label, Mark, Panel
from ..drawing.picture import Picture
from ..ranges import Span, padded
from ..text import number, short_name

INFLUENTIAL = style.HELD_SAMPLE.but(label="largest Cook's distance")
IDEAL = style.GUIDE.but(label="ideal")


def diagnostics(data: Samples) -> Picture:
    """The residuals against x, against a normal distribution, and against leverage."""
    fit = lm_with_slope(data)
    # A point that the line must pass through has a residual of 0, and no scale for it.
    scaled = np.nan_to_num(fit.standardised_residuals)
    influence = np.where(fit.leverage < 1, np.nan_to_num(fit.cooks_distance), np.inf)
    chief = int(influence.argmax())
    rows = np.union1d(shown_rows(data), [chief, scaled.argmin(), scaled.argmax()])
    ranks = np.empty(len(data), int)
    ranks[np.argsort(scaled)] = np.arange(len(data))
    scores = normal_scores(ranks[rows], len(data))

    left, middle, right = row(None, None, None)
    x, residuals, leverage = data.x[rows], fit.residuals[rows], fit.leverage[rows]
    sds, y_label = _about_zero(np.append(scaled[rows], 2)), "residual, in sds"
    panels = [
        Panel("residuals", left, padded(x), _about_zero(residuals), short_name(data.x_name),
              "residual, y − h(x)", "Any pattern?"),
        Panel("Q–Q", middle, _about_zero(scores), sds, "expected of normal noise",
              y_label, "Normal? (Q–Q)"),
        Panel("leverage", right, (0, 1.1 * leverage.max()), sds, "leverage", y_label,
              "Who pulls the line?"),
    ]  # fmt: skip
    points = [(x, residuals), (scores, scaled[rows]), (leverage, scaled[rows])]
    marks: list[Mark | Label] = [*subset_note(panels[1], len(rows), len(data))]
    ringed = (rows == chief) & (not fit.is_perfect)
    for panel, slope, (across, up) in zip(panels, (0, 1, 0), points, strict=True):
        marks += [
            panel.line(IDEAL, slope, 0),
            panel.mark(style.SAMPLES, across, up),
            panel.mark(INFLUENTIAL, across[ringed], up[ringed]),
        ]
    description = "The residuals against x, against normal noise and against leverage."
    backdrop = Backdrop(description, panels, marks, [style.SAMPLES, IDEAL, INFLUENTIAL])
    return Picture(backdrop, caption=_caption(data, fit, chief))


def _about_zero(values: Array) -> Span:
    reach = float(np.abs(values).max())
    return padded([-reach, reach], 0.06)


def _caption(data: Samples, fit: LinearModel, chief: int) -> str:
    if fit.is_perfect:
        return "The line passes through every sample, so there is nothing left over to examine."
    sample = f"The ringed sample, ({data.x[chief]:.8g}, {data.y[chief]:.6g}),"
    if fit.leverage[chief] >= 1:
        return f"{sample} has leverage 1: it alone sets the slope."
    return (
        f"{sample} has leverage {number(fit.leverage[chief], 2)} and Cook's distance "
        f"{number(fit.cooks_distance[chief], 2)}."
    )
