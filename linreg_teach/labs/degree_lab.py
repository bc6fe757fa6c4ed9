"""Lesson 14: raise the degree of a polynomial, and watch its training and test errors."""

from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples
from ..maths.cross_validation import mse
from ..maths.polynomials import Curve, fit_polynomial
from . import curve_fitting as shared
from .engine import Button, Lab, MovablePoints, Play, Slider, Switch, needs_varying_x

DEGREES = np.arange(shared.MOST_DEGREE + 1.0)


@needs_varying_x
def degree(data: Samples, test: Samples | None = None, **settings: object) -> Lab:
    """Fit a polynomial to `data` and score it on `test`, by default half of `data`.

    Keywords: degree, show_test, points.
    """
    training, test, note = shared.training_and_test(data, test)
    left, right = draw.row(None, 290)
    plot = shared.curve_plot(training, left, "Drag a training point", test)
    grid = np.linspace(*plot.panel.x_range, 240)
    points = MovablePoints(plot)

    @lru_cache(len(DEGREES))
    def fitted(degree: int, places: bytes) -> tuple[Curve, float, float]:
        """`places` only tells the cache that a point has moved."""
        x, y = points.x, points.y
        curve = fit_polynomial(x, y, degree)
        return curve, float(mse(curve, x, y)), float(mse(curve, test.x, test.y))

    def fits(highest: int) -> list[tuple[Curve, float, float]]:
        places = points.x.tobytes() + points.y.tobytes()
        return [fitted(each, places) for each in range(highest + 1)]

    span = shared.error_range(training, test, np.array([fit[1:] for fit in fits(len(DEGREES) - 1)]))
    errors = draw.Panel(
        "errors", right, (-0.5, shared.MOST_DEGREE + 0.5), span, "degree", "MSE (log scale)",
        "Training and test error", log_y=True, x_ticks={d: f"{d:g}" for d in DEGREES[::2]},
    )  # fmt: skip
    backdrop = draw.Backdrop(
        "A fitted polynomial, beside its training and test errors at each degree.",
        [plot.panel, errors],
        legend=[shared.TRAINING_POINTS, shared.TEST_POINTS, shared.FITTED_CURVE],
    )
    slider, show_test = Slider("degree", DEGREES, start=1), Switch("show the test set", True)

    def picture() -> draw.Picture:
        now, panel = int(slider.value), plot.panel
        curves, training_errors, test_errors = zip(*fits(now), strict=True)
        marks = [panel.mark(shared.TEST_POINTS, test.x, test.y)] if show_test.value else []
        marks += [
            panel.mark(shared.FITTED_CURVE, grid, curves[now].predict(grid)),
            panel.mark(shared.TRAINING_POINTS, points.x, points.y),
            *shared.error_marks(
                errors, DEGREES[: now + 1], np.array(training_errors), np.array(test_errors), now
            ),
        ]
        caption = (
            f"At degree {now}, the training MSE is {draw.number(training_errors[now])} and the "
            f"test MSE is {draw.number(test_errors[now])}.\n"
        )
        verdict = f"So far, the test MSE is lowest at degree {np.argmin(test_errors)}."
        if now >= len(set(points.x.tolist())):
            verdict = "There are more weights than values of x, so many curves fit equally well."
        return draw.Picture(backdrop, marks, caption + (points.news or verdict) + note)

    controls = {
        "play": Play(slider, 700),
        "degree": slider,
        "show_test": show_test,
        "again": Button("Put back", points.put_back),
        "points": points,
    }
    return Lab("the degree of a polynomial", controls, picture, settings)
