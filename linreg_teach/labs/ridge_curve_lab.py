"""Lesson 15: a ridge penalty smooths a polynomial that overfits."""

from functools import lru_cache

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples
from ..maths.cross_validation import mse
from ..maths.polynomials import fit_polynomial
from ..maths.regularisation import penalised, ridge_path
from . import curve_fitting as shared
from .engine import Lab, Play, Slider, Switch, needs_varying_x

STRENGTHS = np.array([float(f"{value:.2g}") for value in np.logspace(-10, 2, 97)])
NO_PENALTY = draw.GUIDE.but(label="without a penalty", width=2)


@needs_varying_x
def ridge_curve(data: Samples, test: Samples | None = None, **settings: object) -> Lab:
    """Fit a penalised polynomial to `data` and score it on `test`, by default half of `data`.

    Keywords: strength, degree, show_test.
    """
    training, test, note = shared.training_and_test(data, test)
    x, y = training.x, training.y
    left, right = draw.row(None, 290)
    panel = shared.curve_plot(training, left, "A polynomial with a ridge penalty", test).panel
    grid = np.linspace(*panel.x_range, 240)

    def fits(degree: int, strengths: Array) -> tuple[Array, Array, Array]:
        """For each λ: the heights of the curve, its training error and its test error."""
        curve = fit_polynomial(x, y, degree, penalised(ridge_path, strengths))
        return curve.predict(grid), mse(curve, x, y), mse(curve, test.x, test.y)

    @lru_cache(shared.MOST_DEGREE)
    def for_degree(degree: int) -> tuple[Array, Array, Array]:
        """The curve without a penalty, and both errors at every λ."""
        return fit_polynomial(x, y, degree).predict(grid), *fits(degree, STRENGTHS)[1:]

    degrees = range(1, shared.MOST_DEGREE + 1)
    span = shared.error_range(training, test, np.array([for_degree(d)[1:] for d in degrees]))
    errors = draw.Panel(
        "errors", right, (STRENGTHS[0] / 3, STRENGTHS[-1] * 3), span, "strength λ (log scale)",
        "MSE (log scale)", "Training and test error", log_x=True, log_y=True,
    )  # fmt: skip
    backdrop = draw.Backdrop(
        "A polynomial with a ridge penalty, beside its training and test errors at each strength.",
        [panel, errors],
        legend=[shared.TRAINING_POINTS, shared.TEST_POINTS, shared.FITTED_CURVE, NO_PENALTY],
    )
    strength = Slider("strength λ", STRENGTHS, STRENGTHS[0], lambda value: draw.number(value, 2))
    degree, show_test = Slider("degree", degrees, degrees[-1]), Switch("show the test set")

    def picture() -> draw.Picture:
        free, training_errors, test_errors = for_degree(int(degree.value))
        heights, training_now, test_now = fits(int(degree.value), np.array([strength.value]))
        now = int(np.searchsorted(STRENGTHS, strength.value))
        marks = [panel.mark(shared.TEST_POINTS, test.x, test.y)] if show_test.value else []
        marks += [
            panel.mark(NO_PENALTY, grid, free),
            panel.mark(shared.FITTED_CURVE, grid, heights),
            panel.mark(shared.TRAINING_POINTS, x, y),
            *shared.error_marks(
                errors,
                np.insert(STRENGTHS, now, strength.value),
                np.insert(training_errors, now, training_now),
                np.insert(test_errors, now, test_now),
                now,
            ),
        ]
        caption = (
            f"With degree {degree.value:g} and λ = {draw.number(strength.value, 2)}, the training "
            f"MSE is {draw.number(training_now[0])} and the test MSE is "
            f"{draw.number(test_now[0])}.\nThe test MSE is lowest at "
            f"λ = {draw.number(STRENGTHS[test_errors.argmin()], 2)}.{note}"
        )
        return draw.Picture(backdrop, marks, caption)

    controls = {"strength": strength, "degree": degree, "show_test": show_test}
    return Lab("ridge smooths a curve", {"play": Play(strength, 90)} | controls, picture, settings)
