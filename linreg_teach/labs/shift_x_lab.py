"""Lesson 8: move x away from zero until each method fails."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from .. import drawing as draw
from ..basics.results import Line
from ..basics.samples import Samples
from ..maths import closed_forms
from ..maths.model import height_at
from ..maths.units import OWN_UNITS, round_up, standard_units
from ..methods.gradient_descent import gradient_descent
from .engine import Lab, Play, Slider, Switch, needs_varying_x

DECADES = 10
STEPS = 1000
# Accuracy beyond this many digits differs from one processor to another.
MOST_DIGITS = 12
# Drawn in this order, each narrower than the last, all three show where they coincide.
PENS = (
    draw.DESCENT.but(width=7, opacity=0.75),
    draw.Pen(draw.BLUE, "inverse", width=4.5, dash=(14, 5)),
    draw.Pen(draw.INK, "pseudoinverse", width=2, dash=(3, 3)),
)
TRAILS = tuple(pen.but(width=max(pen.width * 0.6, 2)) for pen in PENS)
HEADS = (
    draw.Pen(draw.PAPER, width=1, marker="o", size=18, fill=draw.ORANGE),
    draw.Pen(draw.PAPER, width=1, marker="s", size=12, fill=draw.BLUE),
    draw.Pen(draw.PAPER, width=1, marker="D", size=7, fill=draw.INK),
)
NO_ANSWER = ("diverged", "failed", "failed")


class Outcome(NamedTuple):
    line: Line | None
    """Moved back to the unshifted x, or None if the method gave no answer."""
    digits: float
    """How many leading digits of its slope are right."""


@needs_varying_x
def shift_x(data: Samples, **settings: object) -> Lab:
    """Shift x, and fit up to 200 points by three methods. Keywords: shift, standardise."""
    space, rows = draw.LineSpace(data), draw.shown_rows(data)
    # Every shift is a fresh pass over the rows, so this lab fits only those that it shows.
    used = Samples(
        *space.units.point(data.x[rows], data.y[rows]),
        f"{draw.short_name(data.x_name, 14)}{space.suffix} − shift",
        f"{draw.short_name(data.y_name, 24)}{space.suffix}",
    )
    alpha = round_up(space.bowl.alpha_limit / 8)
    first = round(math.log10(space.bowl.sd_x / 5))
    shifts = [float(f"{s:.2g}") for s in np.logspace(first, first + DECADES, 10 * DECADES + 1)]

    left, right = draw.row(360, None)
    plot = draw.DataPlot(used, left, "The line that each method finds")
    chart = draw.Panel(
        "digits", right, (shifts[0] / 2, shifts[-1] * 2), (-0.7, MOST_DIGITS + 0.7),
        f"shift added to every x{space.suffix}", "correct digits of the slope",
        "The accuracy of each method", log_x=True,
        x_ticks={shift: _shift_text(shift) for shift in shifts[::20]},
        y_ticks={d: str(d) for d in range(0, MOST_DIGITS, 3)} | {MOST_DIGITS: f"{MOST_DIGITS}+"},
    )  # fmt: skip
    backdrop = draw.Backdrop(
        "The lines that three methods fit when x is shifted away from zero, beside the number "
        "of correct digits in each slope against the shift.",
        [plot.panel, chart],
        plot.samples(),
        [draw.SAMPLES, *PENS],
    )
    shift = Slider(f"shift{space.suffix}", shifts, shifts[0], _shift_text)
    standardise = Switch("standardise first")
    outcomes_at = cache(lambda shift, standardise: _try_shift(used, shift, alpha, standardise))
    note = f" It fits {len(rows)} of {len(data):,} rows." if len(rows) < len(data) else ""

    def slope_text(slope: float) -> str:
        """In the data's units, whichever units the picture has."""
        return draw.stepped(space.line(slope, 0).slope, data.bowl.slope_scale / 1000)

    def picture() -> draw.Picture:
        so_far = shift.values[shift.values <= shift.value].tolist()
        history = [outcomes_at(each, standardise.value) for each in so_far]
        digits, now = np.array([[o.digits for o in each] for each in history]).T, history[-1]
        marks = [
            *(plot.line(pen, *o.line) for pen, o in zip(PENS, now, strict=True) if o.line),
            *(chart.mark(pen, so_far, d) for pen, d in zip(TRAILS, digits, strict=True)),
            *(chart.mark(pen, shift.value, o.digits) for pen, o in zip(HEADS, now, strict=True)),
        ]
        slopes = "; ".join(
            f"{pen.label} {slope_text(outcome.line.slope) if outcome.line else failure}"
            for pen, outcome, failure in zip(PENS, now, NO_ANSWER, strict=True)
        )
        method = f"Descent takes {STEPS:,} steps with α = {alpha:g}{space.suffix}."
        if standardise.value:
            method = "Each method standardises the shifted data first."
        caption = (
            f"With a shift of {_shift_text(shift.value)}, the slopes are: {slopes}.\n"
            f"The best slope is {slope_text(used.bowl.best_slope)}. {method}{note}{space.note}"
        )
        return draw.Picture(backdrop, marks, caption)

    controls = {"play": Play(shift, 150), "shift": shift, "standardise": standardise}
    return Lab("shift x away from zero", controls, picture, settings)


def _try_shift(data: Samples, shift: float, alpha: float, standardise: bool) -> list[Outcome]:
    """Fit the points at x + shift by descent, by the inverse and by the pseudoinverse."""
    shifted = Samples(data.x + shift, data.y)
    if standardise:
        run, units = gradient_descent(shifted), standard_units(shifted)
    else:
        run, units = gradient_descent(shifted, (1, 1), alpha, STEPS, tolerance=0), OWN_UNITS
    lines = [None if run.status == "diverged" else run.line]
    for solve in (closed_forms.solve_by_inverse, closed_forms.solve_by_pseudoinverse):
        try:
            lines.append(closed_forms.line_by(solve, shifted, units))
        except np.linalg.LinAlgError:
            lines.append(None)
    return [_judge(line, shifted, shift) for line in lines]


def _judge(line: Line | None, shifted: Samples, shift: float) -> Outcome:
    if line is None:
        return Outcome(None, 0.0)
    error = abs(line.slope - shifted.bowl.best_slope) / shifted.bowl.slope_scale
    digits = min(max(-math.log10(error), 0), MOST_DIGITS) if error else MOST_DIGITS
    return Outcome(Line(line.slope, height_at(shift, *line)), digits)


def _shift_text(shift: float) -> str:
    return f"{shift:,g}" if 1e-3 <= shift < 1e6 else draw.number(shift, 2).replace(".0e", "e")
