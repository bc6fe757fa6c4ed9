"""Lesson 14: play k-fold cross-validation, one fold at a time."""

from functools import lru_cache, partial

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples, require_varying_x
from ..maths.cross_validation import fold_errors, k_folds
from ..maths.polynomials import fit_polynomial
from . import curve_fitting as shared
from .engine import Lab, Play, Reseed, Slider, needs_varying_x

MOST_POINTS = 200
MOST_FOLDS = 10

HELD_OUT = shared.TEST_POINTS.but(label="validation set", size=14, fill=draw.ORANGE)
RESIDUALS = draw.Pen(draw.ORANGE, width=2.5)
BARS = draw.Pen(draw.ORANGE, width=1.5, fill=draw.ORANGE, opacity=0.35)
MEAN = draw.Pen(draw.INK, "mean of the folds", width=3, dash=(8, 5))


@needs_varying_x
def folds(data: Samples, **settings: object) -> Lab:
    """Hold out each fold in turn, and fit the others. Keywords: fold, degree, k, seed."""
    used = draw.shown_subset(require_varying_x(data), MOST_POINTS)
    x, y, n = used.x, used.y, len(used)
    note = f" The lab uses {n} of the {len(data):,} data points." if n < len(data) else ""
    left, right = draw.row(None, 290)
    panel = shared.curve_plot(used, left, "The curve is fitted without the validation set").panel
    grid, most = np.linspace(*panel.x_range, 240), min(MOST_FOLDS, n)
    top = 1.5 * used.bowl.y_scale**2
    bars = draw.Panel(
        "errors", right, (0, 1), (0, top), "fold", "MSE on the validation set",
        "One error for each fold", x_ticks={},
    )  # fmt: skip
    backdrop = draw.Backdrop(
        "A polynomial fitted to all the folds but one, beside the error on each fold so far.",
        [panel, bars],
        legend=[shared.TRAINING_POINTS, HELD_OUT, shared.FITTED_CURVE, MEAN],
    )
    degree = Slider("degree", range(shared.MOST_DEGREE + 1), start=3)
    fold = Slider("fold", range(1, min(5, most) + 1), start=1)
    k = Slider(
        "folds k", range(2, most + 1), 5, action=lambda: fold.offer(range(1, int(k.value) + 1))
    )
    seed, split = Reseed("Shuffle again", 0), lru_cache(MOST_FOLDS)(k_folds)

    @lru_cache(64)
    def errors_of(degree: int, k: int, seed: int) -> Array:
        return fold_errors(partial(fit_polynomial, degree=degree), x, y, split(n, k, seed))

    def picture() -> draw.Picture:
        now, count = int(fold.value), int(k.value)
        training, held = split(n, count, seed.value)[now - 1]
        curve = fit_polynomial(x[training], y[training], int(degree.value))
        errors = errors_of(int(degree.value), count, seed.value)[:now]
        middles, half = (np.arange(now) + 0.5) / count, 0.4 / count
        heights = np.minimum(errors, top)
        marks: list[draw.Mark | draw.Label] = [
            panel.segments(RESIDUALS, x[held], y[held], x[held], curve.predict(x[held])),
            panel.mark(shared.FITTED_CURVE, grid, curve.predict(grid)),
            panel.mark(shared.TRAINING_POINTS, x[training], y[training]),
            panel.mark(HELD_OUT, x[held], y[held]),
            bars.rectangles(BARS, middles - half, 0, middles + half, heights),
            bars.rectangles(
                BARS.but(opacity=1), middles[-1] - half, 0, middles[-1] + half, heights[-1]
            ),
            *(
                bars.note(str(i + 1), (i + 0.5) / count, -0.05, align="center")
                for i in range(count)
            ),
            *(bars.note("↑", middle, 0.95, align="center") for middle in middles[errors > top]),
        ]
        verdict = f"The mean of the folds so far is {draw.number(errors.mean())}."
        if now == count:
            marks.append(bars.line(MEAN, 0, float(errors.mean())))
            verdict = (
                f"The mean of all {count} folds, the cross-validation MSE, is "
                f"{draw.number(errors.mean())}."
            )
        caption = (
            f"Fold {now} of {count}: a curve of degree {degree.value:g} is fitted to "
            f"{len(training)} of the {n} points. Its MSE on the rest is "
            f"{draw.number(errors[-1])}.\n{verdict}{note}"
        )
        return draw.Picture(backdrop, marks, caption)

    controls = {"play": Play(fold, 1200), "fold": fold, "degree": degree, "k": k, "seed": seed}
    return Lab("cross-validation", controls, picture, settings)
