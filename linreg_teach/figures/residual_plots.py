"""Three looks at what the best line leaves over."""

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from ..linear_model.estimates import LinearModel, lm_with_slope
from ..maths.distributions import normal_scores

INFLUENTIAL = draw.HELD_SAMPLE.but(label="largest Cook's distance")
IDEAL = draw.GUIDE.but(label="ideal")


def diagnostics(data: Samples) -> draw.Picture:
    """The residuals against x, against a normal distribution, and against leverage."""
    fit = lm_with_slope(data)
    # A point that the line must pass through has a residual of 0, and no scale for it.
    scaled = np.nan_to_num(fit.standardised_residuals)
    influence = np.where(fit.leverage < 1, np.nan_to_num(fit.cooks_distance), np.inf)
    chief = int(influence.argmax())
    rows = np.union1d(draw.shown_rows(data), [chief, scaled.argmin(), scaled.argmax()])
    ranks = np.empty(len(data), int)
    ranks[np.argsort(scaled)] = np.arange(len(data))
    scores = normal_scores(ranks[rows], len(data))

    left, middle, right = draw.row(None, None, None)
    x, residuals, leverage = data.x[rows], fit.residuals[rows], fit.leverage[rows]
    sds, y_label = _about_zero(np.append(scaled[rows], 2)), "residual, in sds"
    panels = [
        draw.Panel("residuals", left, draw.padded(x), _about_zero(residuals),
              draw.short_name(data.x_name), "residual, y − h(x)", "Any pattern?"),
        draw.Panel("Q–Q", middle, _about_zero(scores), sds, "expected of normal noise",
              y_label, "Normal? (Q–Q)"),
        draw.Panel("leverage", right, (0, 1.1 * leverage.max()), sds, "leverage", y_label,
              "Who pulls the line?"),
    ]  # fmt: skip
    points = [(x, residuals), (scores, scaled[rows]), (leverage, scaled[rows])]
    marks: list[draw.Mark | draw.Label] = [*draw.subset_note(panels[1], len(rows), len(data))]
    ringed = (rows == chief) & (not fit.is_perfect)
    for panel, slope, (across, up) in zip(panels, (0, 1, 0), points, strict=True):
        marks += [
            panel.line(IDEAL, slope, 0),
            panel.mark(draw.SAMPLES, across, up),
            panel.mark(INFLUENTIAL, across[ringed], up[ringed]),
        ]
    description = "The residuals against x, against normal noise and against leverage."
    backdrop = draw.Backdrop(description, panels, marks, [draw.SAMPLES, IDEAL, INFLUENTIAL])
    return draw.Picture(backdrop, caption=_caption(data, fit, chief))


def _about_zero(values: Array) -> draw.Span:
    reach = float(np.abs(values).max())
    return draw.padded([-reach, reach], 0.06)


def _caption(data: Samples, fit: LinearModel, chief: int) -> str:
    if fit.is_perfect:
        return "The line passes through every sample, so there is nothing left over to examine."
    sample = f"The ringed sample, ({data.x[chief]:.8g}, {data.y[chief]:.6g}),"
    if fit.leverage[chief] >= 1:
        return f"{sample} has leverage 1: it alone sets the slope."
    return (
        f"{sample} has leverage {draw.number(fit.leverage[chief], 2)} and Cook's distance "
        f"{draw.number(fit.cooks_distance[chief], 2)}."
    )
