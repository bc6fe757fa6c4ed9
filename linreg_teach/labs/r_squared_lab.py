"""Lesson 7: R² compares the squares about a line with the squares about the mean."""

import math
from dataclasses import replace

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples, require_varying_x
from ..maths.bowl import Bowl
from ..maths.model import predict, sum_of_squares
from .engine import Lab, Play, Slider, needs_varying_x

MOST_SQUARES = 9
MOST_POINTS = 100
MEAN = draw.Pen(draw.INK, "mean of y", width=3)
LINE = draw.YOUR_LINE.but(label="line")
ABOUT_MEAN = draw.SQUARES.but(colour=draw.GREY, fill=draw.GREY, label="")
ABOUT_LINE = draw.SQUARES.but(label="left over")
EXPLAINED = draw.SQUARES.but(colour=draw.GREEN, fill=draw.GREEN, label="explained")
OTHER_POINTS = draw.SAMPLES.but(label="", size=7, opacity=0.4)


@needs_varying_x
def r_squared(data: Samples, **settings: object) -> Lab:
    """Turn a level line into the best line, and watch the squares shrink.

    Keywords: turn (in percent of the best slope), scatter (multiplies the best line's residuals).
    """
    rows = draw.shown_rows(data := require_varying_x(data), MOST_POINTS)
    rows = rows[np.argsort(data.x[rows], kind="stable")]
    few = np.linspace(0, len(rows) - 1, min(len(rows), MOST_SQUARES)).round().astype(int)
    x, bowl = data.x[rows], data.bowl
    fitted = predict(x, *bowl.best)
    offsets = data.y[rows] - fitted
    note = ""
    if len(few) < len(data):
        note = f"Squares are drawn for {len(few)} of the {len(data):,} points, and summed for all."

    # A close fit needs more scatter before R² falls.
    most = math.ceil(np.clip(bowl.sd_y / (bowl.rms_residual or math.inf), 2, 3))
    y_range = draw.padded([fitted, fitted + most * offsets], 0.04)
    boxes = draw.row(None, None, 80)
    left = draw.DataPlot(data, boxes[0], "Squares about the mean", y_range=y_range).panel
    right = replace(left, name="line", box=boxes[1], title="Squares about the line")
    shares = {0: "0%", 0.5: "50%", 1: "100%"}
    gauge = draw.Panel("share", boxes[2], (0, 1), (0, 1), x_ticks={}, y_ticks=shares)
    backdrop = draw.Backdrop(
        "Squares about the mean of y, squares about a line, and the share that the line explains.",
        [left, right, gauge],
        legend=[draw.SAMPLES, MEAN, LINE, EXPLAINED, ABOUT_LINE],
    )
    turn = Slider("turn the line", range(101), 100, lambda percent: f"{percent:.0f}%")
    scatter = Slider("scatter", draw.round_steps((0, most), 60), 1, lambda k: f"× {k:.2f}")

    def picture() -> draw.Picture:
        # Multiplying the residuals changes the minimum cost, and leaves the best line as it is.
        now = replace(bowl, least_cost=bowl.least_cost * scatter.value**2)
        y, slope = fitted + scatter.value * offsets, bowl.best_slope * (turn.value / 100)
        marks: list[draw.Mark | draw.Label] = []
        sums = []
        for panel, squares, pen, tilt in [
            (left, ABOUT_MEAN, MEAN, 0.0),
            (right, ABOUT_LINE, LINE, slope),
        ]:
            line = tilt, bowl.best_intercept_at(tilt)
            # Through the point of means, only the slope can add to the minimum cost.
            cost = now.least_cost + (bowl.sd_x * (tilt - bowl.best_slope)) ** 2 / 2
            sums.append(sum_of_squares(cost, len(data)))
            marks += [
                _squares(panel, squares, x[few], y[few], predict(x[few], *line)),
                panel.line(pen, *line),
                panel.mark(OTHER_POINTS, x, y),
                panel.mark(draw.SAMPLES, x[few], y[few]),
                panel.note(f"sum = {draw.number(sums[-1])}", 0.03, 0.95, squares.colour),
            ]
        total, left_over = sums
        verdict = "y does not vary, so there is nothing to explain and R² is not defined."
        if now.sd_y:
            share = 1 - left_over / total
            marks += [
                gauge.rectangles(EXPLAINED, 0.1, 0, 0.9, share),
                gauge.rectangles(ABOUT_LINE, 0.1, share, 0.9, 1),
                gauge.note(f"R² = {draw.fixed(share, 2)}", 0.5, 1.05, align="center"),
            ]
            verdict = (
                f"R² = 1 − {draw.number(left_over)} / {draw.number(total)} = "
                f"{draw.fixed(share, 3)}. {_correlation(now) if turn.value == 100 else ''}"
            )
        caption = f"{_name(turn.value)} {verdict.strip()}\n{note}"
        return draw.Picture(backdrop, marks, caption.strip())

    controls = {"play": Play(turn, 30, resumes_after=[scatter]), "turn": turn, "scatter": scatter}
    return Lab("see R² as squares", controls, picture, settings)


def _squares(panel: draw.Panel, pen: draw.Pen, x: Array, y: Array, on_line: Array) -> draw.Mark:
    """Each square extends towards the middle of the panel, where there is room for it."""
    widths = np.copysign((y - on_line) * panel.x_per_y, sum(panel.x_range) / 2 - x)
    return panel.rectangles(pen, x, y, x + widths, on_line)


def _name(percent: float) -> str:
    if percent == 100:
        return "This is the best line."
    return f"This line has {percent:.0f}% of the best slope."


def _correlation(bowl: Bowl) -> str:
    return f"The correlation is r = {draw.fixed(bowl.covariance / bowl.sd_x / bowl.sd_y, 3)}."
