"""Three plots of the residuals of a fit."""

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from ..linear_model.estimates import LinearModel, lm_with_slope
from ..maths.distributions import normal_scores

INFLUENTIAL = draw.HELD_SAMPLE.but(label="largest Cook's distance")
IDEAL = draw.GUIDE.but(label="ideal pattern")


def diagnostics(data: Samples | LinearModel) -> draw.Picture:
    """The residuals against x, against a normal distribution, and against leverage.

    `data` is Samples, or any fit from lt.lm. Where that is not a straight line in one predictor,
    the fitted values take the place of x.
    """
    fit = data if isinstance(data, LinearModel) else lm_with_slope(data)
    design = fit.design
    x_name = design.names()[-1] if design.is_line else "fitted value"
    # A row with no weight takes no part in the fit.
    used = np.arange(len(design.y)) if design.weights is None else np.flatnonzero(design.weights)
    leftover = Samples(
        (design.x[0] if design.is_line else fit.fitted)[used], fit.weighted_residuals[used]
    )
    # A point that the line must pass through has a residual of 0, and no scale for it.
    scaled = np.nan_to_num(fit.standardised_residuals[used])
    influence = np.where(fit.leverage < 1, np.nan_to_num(fit.cooks_distance), np.inf)[used]
    chief = int(influence.argmax())
    rows = np.union1d(draw.shown_rows(leftover), [chief, scaled.argmin(), scaled.argmax()])
    ranks = np.empty(len(used), int)
    ranks[np.argsort(scaled)] = np.arange(len(used))
    scores = normal_scores(ranks[rows], len(used))

    left, middle, right = draw.row(None, None, None)
    x, residuals, leverage = leftover.x[rows], leftover.y[rows], fit.leverage[used[rows]]
    residual = "residual, y − h(x)" if design.weights is None else "weighted residual"
    sds, y_label = _about_zero(np.append(scaled[rows], 2)), "standardised residual"
    panels = [
        draw.Panel("residuals", left, draw.padded(x), _about_zero(residuals),
              draw.short_name(x_name), residual, "Residual plot"),
        draw.Panel("Q–Q", middle, _about_zero(scores), sds, "expected for normal noise",
              y_label, "Q–Q plot"),
        draw.Panel("leverage", right, (0, 1.1 * leverage.max() or 1), sds, "leverage", y_label,
              "Leverage plot"),
    ]  # fmt: skip
    points = [(x, residuals), (scores, scaled[rows]), (leverage, scaled[rows])]
    marks: list[draw.Mark | draw.Label] = [*draw.subset_note(panels[1], len(rows), len(used))]
    ringed = (rows == chief) & (not fit.is_perfect)
    for panel, slope, (across, up) in zip(panels, (0, 1, 0), points, strict=True):
        marks += [
            panel.line(IDEAL, slope, 0),
            panel.mark(draw.SAMPLES, across, up),
            panel.mark(INFLUENTIAL, across[ringed], up[ringed]),
        ]
    first = "x" if design.is_line else "the fitted values"
    description = f"The residuals against {first}, against normal noise and against leverage."
    backdrop = draw.Backdrop(description, panels, marks, [draw.SAMPLES, IDEAL, INFLUENTIAL])
    return draw.Picture(backdrop, caption=_caption(fit, int(used[chief])))


def _about_zero(values: Array) -> draw.Span:
    reach = float(np.abs(values).max())
    return draw.padded([-reach, reach], 0.06)


def _caption(fit: LinearModel, chief: int) -> str:
    if fit.is_perfect:
        return "The fit passes through every data point, so all the residuals are 0."
    design = fit.design
    which, alone = f"row {draw.short_name(str(design.row_labels[chief]))}", "a coefficient"
    if design.is_line:
        which, alone = f"({design.x[0, chief]:.8g}, {design.y[chief]:.6g})", "the slope"
    point = f"The circled point, {which},"
    if fit.leverage[chief] >= 1:
        return f"{point} has leverage 1: it alone decides {alone}."
    return (
        f"{point} has leverage {draw.number(fit.leverage[chief], 2)} and Cook's distance "
        f"{draw.number(fit.cooks_distance[chief], 2)}."
    )
