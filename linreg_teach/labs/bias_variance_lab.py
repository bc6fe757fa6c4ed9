"""Lesson 14: fit the same polynomial to many samples, and split its error into three parts."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, require_varying_x
from ..maths.polynomials import fit_polynomial
from .curve_fitting import MOST_DEGREE
from .engine import Lab, Reseed, Slider, needs_varying_x

SAMPLES = 20
SIZES = (15, 20, 25, 30, 40, 50, 70, 100)
DEGREES = np.arange(MOST_DEGREE + 1)
STAND_IN_DEGREE = 3

FITS = draw.Pen(draw.GREEN, "fitted curves", width=1.4, opacity=0.55)
AVERAGE = draw.Pen(draw.INK, "average fit", width=3)
TRUE_CURVE = draw.TRUE_LINE.but(label="true curve", width=5, dash=(5, 6))
PARTS = [
    draw.Pen(draw.PAPER, label, width=0.8, fill=colour)
    for label, colour in [("noise", "#B8C0C8"), ("bias²", draw.PURPLE), ("variance", draw.GREEN)]
]


@needs_varying_x
def bias_variance(
    data: Samples, true_curve: Callable[[Array], Array] | None = None, **settings: object
) -> Lab:
    """Draw samples round `true_curve`, by default the cubic that fits `data`, and fit each.

    Keywords: degree, noise, n, seed.
    """
    data, note = draw.shown_subset(require_varying_x(data), 1000), ""
    if true_curve is None:
        true_curve = fit_polynomial(data.x, data.y, STAND_IN_DEGREE).predict
        note = " A cubic fitted to your data is used as the true curve."
    grid = np.linspace(data.x.min(), data.x.max(), 80)
    truth = _heights(true_curve, grid)
    scatter = float(np.sqrt(np.mean((_heights(true_curve, data.x) - data.y) ** 2)))
    scale = max(float(truth.std()), scatter, 1e-9 * abs(truth).max()) or 1

    @lru_cache(2 * len(SIZES))
    def influences(n: int) -> tuple[Array, Array]:
        """The true y at n values of x, and for each degree the matrix that turns y into the curve.

        A fit is linear in y, so that matrix is the fit to each column of the identity matrix.
        """
        x = np.quantile(data.x, np.linspace(0, 1, n))
        matrices = [fit_polynomial(x, np.eye(n), int(each)).predict(grid) for each in DEGREES]
        return _heights(true_curve, x), np.array(matrices)

    for size in SIZES:  # now, so that the slider never waits
        influences(size)
    left, right = draw.row(None, 290)
    curves = draw.DataPlot(
        data, left, f"The curves fitted to {SAMPLES} samples", draw.padded(grid, 0.02),
        (truth.min() - 1.5 * scale, truth.max() + 1.5 * scale),
    ).panel  # fmt: skip
    bars = draw.Panel(
        "errors", right, (-0.7, MOST_DEGREE + 0.7), (0, 1.5 * scale**2), "degree",
        "expected test MSE", "The three parts of the error",
        x_ticks={d: str(d) for d in DEGREES[::2].tolist()},
    )  # fmt: skip
    if draw.has_y_factor(bars):
        bars = replace(bars, title="Parts of the error")
    backdrop = draw.Backdrop(
        "Polynomials fitted to many samples, beside the noise, bias and variance of each degree.",
        [curves, bars],
        legend=[FITS, AVERAGE, TRUE_CURVE, *PARTS],
    )
    degree, n = Slider("degree", DEGREES, start=1), Slider("points n", SIZES, len(data))
    noise = Slider("noise sd", draw.round_steps((0, 1.5 * scale), 150), scatter or scale / 3)
    seed = Reseed("Draw again", 0)

    def picture() -> draw.Picture:
        now, sd = int(degree.value), noise.value
        true_y, matrices = influences(int(n.value))
        errors = np.random.default_rng(seed.value).normal(0, sd, (SAMPLES, len(true_y)))
        fits = (true_y + errors) @ matrices[now].T
        # These are exact: the averages over all possible samples, and not only over those drawn.
        averages = matrices @ true_y
        squared_bias = np.mean((averages - truth) ** 2, axis=1)
        variance = sd**2 * np.einsum("dij,dij->d", matrices, matrices) / len(grid)
        parts = np.array([np.full(len(DEGREES), sd**2), squared_bias, variance])
        tops = np.minimum(parts.cumsum(axis=0), bars.y_range[1])
        bottoms = np.vstack([np.zeros(len(DEGREES)), tops[:-1]])
        gaps = np.full((SAMPLES, 1), np.nan)
        marks: list[draw.Mark | draw.Label] = [
            curves.mark(FITS, np.tile([*grid, np.nan], SAMPLES), np.hstack([fits, gaps])),
            curves.mark(AVERAGE, grid, averages[now]),
            curves.mark(TRUE_CURVE, grid, truth),
            *(
                bars.rectangles(pen, DEGREES - 0.42, bottom, DEGREES + 0.42, top)
                for pen, bottom, top in zip(PARTS, bottoms, tops, strict=True)
            ),
            bars.rectangles(draw.CURVE.but(width=3), now - 0.45, 0, now + 0.45, tops[-1, now]),
        ]
        totals = parts.sum(axis=0)
        too_tall = DEGREES[totals > bars.y_range[1]]
        marks += [bars.label("↑", each, 1.42 * scale**2, align="center") for each in too_tall]
        *shown, total = (draw.stepped(v, scale**2 / 200) for v in [*parts[:, now], totals[now]])
        # Without noise, only rounding separates the degrees that can follow the true curve.
        best = np.round(totals / scale**2, 12).argmin()
        caption = (
            f"At degree {now}, noise {shown[0]} + bias² {shown[1]} + variance {shown[2]} "
            f"= expected test MSE {total}.\nThe sum is lowest at degree {best}.{note}"
        )
        return draw.Picture(backdrop, marks, caption)

    controls = {"degree": degree, "noise": noise, "n": n, "seed": seed}
    return Lab("bias and variance", controls, picture, settings)


def _heights(curve: Callable[[Array], Array], x: Array) -> Array:
    if callable(curve):
        heights = checks.column(curve(x), "The result of true_curve")
        if len(heights) == len(x) and not np.isnan(heights).any():
            return heights
    raise ValueError(
        "true_curve must be a function that takes an array of x and returns one y for each."
    )
