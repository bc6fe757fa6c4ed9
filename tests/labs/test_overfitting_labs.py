"""The labs of lessons 14 and 15 draw what the public calls compute."""

from operator import attrgetter

import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg_teach as lt
from linreg_teach import drawing as draw
from linreg_teach.labs import bias_variance_lab, curve_fitting, folds_lab, penalty_lab
from tests.labs.driving import act, drag, drawn, frame, play_to_end

MTCARS = lt.load_table("mtcars")


def wave(x):
    return np.sin(2 * np.pi * x)


def sample(n, seed):
    x = np.linspace(0, 1, n)
    return lt.Samples(x, wave(x) + np.random.default_rng(seed).normal(0, 0.3, n))


TRAIN, TEST = sample(20, 1), sample(70, 2)


def curve_of(lab):
    (mark,) = drawn(lab, curve_fitting.FITTED_CURVE)
    return mark.x, mark.y


def test_both_errors_build_up_with_the_degree():
    lab, fits = lt.labs.degree(TRAIN, TEST, degree=7), [lt.polynomial(TRAIN, d) for d in range(8)]
    assert_allclose(drawn(lab, curve_fitting.TRAINING_ERROR)[0].y, [fit.mse() for fit in fits])
    assert_allclose(drawn(lab, curve_fitting.TEST_ERROR)[0].y, [fit.mse(TEST) for fit in fits])
    x, y = curve_of(lab)
    assert_allclose(y, fits[7].predict(x))


def test_a_dragged_point_moves_a_high_degree_much_more_than_a_low_one():
    swings = []
    for degree in (3, 12):
        lab = lt.labs.degree(TRAIN, TEST, degree=degree)
        before = curve_of(lab)[1]
        drag(lab, "data", (TRAIN.x[2], TRAIN.y[2]), (TRAIN.x[2], TRAIN.y[2] - 1))
        swings.append(abs(curve_of(lab)[1] - before).max())
    assert swings[1] > 5 * swings[0] > 0


@pytest.mark.parametrize("build", [lt.labs.degree, lt.labs.ridge_curve])
@pytest.mark.parametrize(("n", "sizes"), [(3, (2, 1)), (51, (26, 25)), (5000, (100, 200))])
def test_without_a_test_set_some_points_are_held_out_and_the_caption_says_so(build, n, sizes):
    lab = build(sample(n, 0), show_test=True)
    pens = curve_fitting.TRAINING_POINTS, curve_fitting.TEST_POINTS
    training, test = (set(drawn(lab, pen)[0].x) for pen in pens)
    assert ((len(training), len(test)), training & test) == (sizes, set())
    assert "trains on {} points and tests on {}".format(*sizes) in lab.picture.caption


def test_bias_and_variance_agree_with_fitting_many_samples():
    lab, grid = lt.labs.bias_variance(TRAIN, wave, degree=2, noise=0.3), np.linspace(0, 1, 80)
    fits = np.array([lt.polynomial(sample(20, seed), 2).predict(grid) for seed in range(500)])
    parts = 0.09, np.mean((fits.mean(axis=0) - wave(grid)) ** 2), fits.var(axis=0).mean()
    bars = [drawn(lab, pen)[0].y.reshape(13, -1)[2, :4] for pen in bias_variance_lab.PARTS]
    assert_allclose(np.ptp(bars, axis=1), parts, rtol=0.1)
    with pytest.raises(ValueError, match="true_curve must be a function"):
        lt.labs.bias_variance(TRAIN, 3)


def test_playing_the_folds_holds_out_each_point_once_and_ends_on_the_cross_validation_error():
    lab, held = lt.labs.folds(TRAIN, k=7), []
    for fold in range(1, 8):
        lab.set(fold=fold)
        held += drawn(lab, folds_lab.HELD_OUT)[0].x.tolist()
    assert sorted(held) == TRAIN.x.tolist()
    assert play_to_end(lab) == 6
    error = lt.cross_validate(TRAIN, 3, k=7).errors[0]
    assert lab.picture.caption.endswith(f"the cross-validation MSE, is {draw.number(error)}.")


def test_the_ridge_curve_is_the_penalised_polynomial():
    lab, fit = lt.labs.ridge_curve(TRAIN, TEST, strength=0.0123), lt.polynomial(TRAIN, 12, 0.0123)
    x, y = curve_of(lab)
    assert_allclose(y, fit.predict(x))
    assert f"test MSE is {draw.number(fit.mse(TEST))}" in lab.picture.caption


@pytest.mark.parametrize(("name", "norm"), [("ridge", 2), ("lasso", 1)])
@pytest.mark.parametrize("strength", [0.4, 1.3])
def test_the_contour_touches_the_circle_or_the_diamond_at_the_fitted_weights(name, norm, strength):
    lab = lt.labs.penalty(MTCARS, "mpg", ["wt", "drat"], penalty=name, strength=strength)
    weights = getattr(lt, name)("mpg ~ wt + drat", MTCARS, strength).standardised_weights
    dot, region, contour = (
        np.array(attrgetter("x", "y")(drawn(lab, pen, "map")[0]))
        for pen in (penalty_lab.SOLUTION, penalty_lab.REGION, penalty_lab.TOUCHING)
    )
    assert_allclose(dot[:, 0], weights)
    size = np.linalg.norm(weights, norm)
    assert_allclose(np.linalg.norm(region, norm, axis=0), size)
    assert 0.9999 * size < np.linalg.norm(contour, norm, axis=0).min() < 1.02 * size
    assert ("drat is exactly 0" in lab.picture.caption) == (name == "lasso" and strength == 1.3)


@pytest.mark.parametrize(
    "table",
    [
        MTCARS.assign(wt=MTCARS.wt * 1e9, drat=MTCARS.drat / 1e9),
        MTCARS.assign(drat=MTCARS.wt * 3),
        MTCARS.assign(drat=0.1),
        MTCARS.assign(mpg=0.7),
        MTCARS.assign(mpg=MTCARS.mpg * 1e-9, drat=MTCARS.drat.mask(MTCARS.am == 1)),
        MTCARS[1:3],
    ],
    ids=["scales", "copies", "constant predictor", "constant response", "missing", "two rows"],
)
def test_the_penalty_lab_survives_awkward_tables(table):
    lab = lt.labs.penalty(table, "mpg", ["wt", "drat"])
    for name in ("ridge", "lasso"):
        lab.set(penalty=name)
        for index in (0, 1, len(lab.controls["strength"].values) - 1):
            act(lab, "strength", "set", index)
            assert frame(lab)["error"] == ""
            (dot,) = drawn(lab, penalty_lab.SOLUTION, "map")
            assert draw.inside(dot.panel.spans, np.column_stack([dot.x, dot.y])).all()
    assert "Both weights are 0" in lab.picture.caption


def test_the_penalty_lab_asks_for_two_predictors():
    with pytest.raises(ValueError, match="Name two columns"):
        lt.labs.penalty(MTCARS, "mpg", ["wt"])
