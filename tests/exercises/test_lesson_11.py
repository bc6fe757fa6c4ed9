import math
import statistics

import numpy as np
import pytest

import linreg_teach as lt


def with_a_loop(x_fit, y_fit, x_test, y_test):
    slope, intercept = statistics.linear_regression(x_fit, y_fit)
    total = 0
    for x, y in zip(x_test, y_test, strict=True):
        total += (y - slope * x - intercept) ** 2
    return math.sqrt(total / len(x_test))


def with_the_package(x_fit, y_fit, x_test, y_test):
    fit = lt.lm(lt.Samples(x_fit, y_fit))
    return (2 * lt.cost(lt.Samples(x_test, y_test), fit.slope, fit.intercept)) ** 0.5


def residuals_of(x, y, x_test, y_test):
    return np.polyval(np.polyfit(x, y, 1), x_test) - y_test


@pytest.mark.parametrize("answer", [with_a_loop, with_the_package])
def test_right_answers_pass(answer):
    assert lt.check("held_out_error", answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda a, b, c, d: with_a_loop(a, b, a, b), "error on the training set"),
        (lambda a, b, c, d: with_a_loop([*a, *c], [*b, *d], c, d), "both sets"),
        (lambda a, b, c, d: (residuals_of(a, b, c, d) ** 2).mean(), "squared units"),
        (lambda a, b, c, d: np.linalg.norm(residuals_of(a, b, c, d)), "not a sum"),
        (lambda a, b, c, d: np.sqrt(residuals_of(a, b, c, d) ** 2).mean(), "absolute"),
    ],
)
def test_wrong_answers_are_named(answer, words):
    verdict = lt.check("held_out_error", answer)
    assert not verdict.passed
    assert words in verdict.message


@pytest.mark.parametrize("fit", [lt.lm, lt.gradient_descent, lt.genetic_algorithm])
def test_any_of_the_lessons_methods_may_fit_the_training_set(fit):
    def held_out_error(x_train, y_train, x_test, y_test):
        slope, intercept = fit(lt.Samples(x_train, y_train)).line
        return np.sqrt(np.mean((slope * x_test + intercept - y_test) ** 2))

    assert lt.check("held_out_error", held_out_error).passed
