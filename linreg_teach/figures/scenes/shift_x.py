"""Three methods' lines as x moves away from zero, and how many digits each still gets right."""

import math
from functools import cache

import numpy as np

from ...basics.samples import Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.data_plot import DataPlot, shown_rows
from ...drawing.layout import row
from ...drawing.line_space import LineSpace
from ...drawing.panel import Label, Mark, Panel
from ...drawing.ranges import round_up
from ...drawing.style import Pen
from ...drawing.text import number, short_name, stepped
from ...maths.shifting import MOST_DIGITS, STEPS, Outcomes, try_shift

DECADES = 10
# Drawn in this order, each narrower than the last, all three show where they coincide.
PENS = (
    style.DESCENT.but(width=7, opacity=0.75),
    Pen(style.BLUE, "inverse", width=4.5, dash=(14, 5)),
    Pen(style.INK, "pseudoinverse", width=2, dash=(3, 3)),
)
TRAILS = tuple(pen.but(width=max(pen.width * 0.6, 2)) for pen in PENS)
HEADS = (
    Pen(style.PAPER, width=1, marker="o", size=18, fill=style.ORANGE),
    Pen(style.PAPER, width=1, marker="s", size=12, fill=style.BLUE),
    Pen(style.PAPER, width=1, marker="D", size=7, fill=style.INK),
)
NO_ANSWER = ("diverged", "singular", "no answer")


def shift_text(shift: float) -> str:
    return f"{shift:,g}" if 1e-3 <= shift < 1e6 else number(shift, 2).replace(".0e", "e")


class ShiftXScene:
    def __init__(self, data: Samples) -> None:
        space, rows = LineSpace(data), shown_rows(data)
        suffix = space.suffix
        # Every shift is a fresh pass over the rows, so this lab fits only those that it shows.
        self.data = Samples(
            *space.units.point(data.x[rows], data.y[rows]),
            f"{short_name(data.x_name, 14)}{suffix} − shift",
            f"{short_name(data.y_name, 24)}{suffix}",
        )
        self.note = space.note
        if len(rows) < len(data):
            self.note = f" Fitted to {len(rows)} of {len(data):,} rows.{space.note}"
        self.alpha = round_up(space.bowl.alpha_limit / 8)
        first = round(math.log10(space.bowl.sd_x / 5))
        spread = np.logspace(first, first + DECADES, 10 * DECADES + 1)
        self.shifts = np.array([float(f"{shift:.2g}") for shift in spread])
        self._outcomes = cache(self._try)

        left, right = row(360, None)
        self.plot = DataPlot(self.data, left, "The line that each method finds")
        self.digits = Panel(
            "digits",
            right,
            (self.shifts[0] / 2, self.shifts[-1] * 2),
            (-0.7, MOST_DIGITS + 0.7),
            f"shift added to every x{suffix}",
            "correct digits of the slope",
            "How much of the answer is right",
            log_x=True,
            x_ticks={shift: shift_text(shift) for shift in self.shifts[::20].tolist()},
            y_ticks={d: f"{d}{'+' * (d == MOST_DIGITS)}" for d in range(0, MOST_DIGITS + 1, 3)},
        )
        self.backdrop = Backdrop(
            "The lines that three methods fit when x is shifted away from zero, beside the number "
            "of correct digits in each slope against the shift.",
            [self.plot.panel, self.digits],
            self.plot.samples(),
            [style.SAMPLES, *PENS],
        )

    def picture(self, shift: float, standardise: bool) -> Picture:
        so_far = self.shifts[self.shifts <= shift]
        history = [self._outcomes(each, standardise) for each in so_far.tolist()]
        digits = np.array([[outcome.digits for outcome in outcomes] for outcomes in history]).T
        now = history[-1]
        marks: list[Mark | Label] = [
            *(self.plot.line(pen, *o.line) for pen, o in zip(PENS, now, strict=True) if o.line),
            *(self.digits.mark(pen, so_far, d) for pen, d in zip(TRAILS, digits, strict=True)),
            *(self.digits.mark(pen, shift, o.digits) for pen, o in zip(HEADS, now, strict=True)),
        ]
        slopes = "; ".join(
            f"{pen.label} {self._slope_text(outcome.line.slope) if outcome.line else failure}"
            for pen, outcome, failure in zip(PENS, now, NO_ANSWER, strict=True)
        )
        right = self._slope_text(self.data.bowl.best_slope)
        method = "Standardised." if standardise else f"Raw, α = {self.alpha:g}, {STEPS:,} steps."
        caption = (
            f"Slopes at shift {shift_text(shift)}: {slopes}.\n"
            f"The best slope is {right}. {method}{self.note}"
        )
        return Picture(self.backdrop, marks, caption)

    def _slope_text(self, slope: float) -> str:
        return stepped(slope, self.data.bowl.slope_scale / 1000)

    def _try(self, shift: float, standardise: bool) -> Outcomes:
        return try_shift(self.data, shift, self.alpha, standardise)
