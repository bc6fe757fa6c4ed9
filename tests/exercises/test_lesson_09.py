import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.exercises.lessons.lesson_09 import momentum_step
from tests.cases import FIVE


def by_two_points(w, b, mx, sx, my, sy):
    z = np.array([0, 1])
    return np.polyfit(mx + sx * z, my + sy * (w * z + b), 1)


def by_algebra(w, b, mx, sx, my, sy):
    return [sy / sx * w, sy * (b - w * mx / sx) + my]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (by_two_points, "Correct"),
        (by_algebra, "Correct"),
        (lambda w, b, mx, sx, my, sy: (w, b), "not undone"),
        (lambda w, b, mx, sx, my, sy: (w * sy / sx, b), "not for the intercept"),
        (lambda w, b, mx, sx, my, sy: (w / sx, b - w * mx / sx), "not for y"),
        (lambda w, b, mx, sx, my, sy: (w * sy / sx, b * sy + my), "at x = 0"),
        (lambda w, b, mx, sx, my, sy: (w * sy / sx, my - w * sy / sx * mx), "left out"),
        (lambda w, b, mx, sx, my, sy: (w * sy / sx, my + b * sy - w * mx), "has been converted"),
        (lambda w, b, mx, sx, my, sy: (w * sx / sy, my + b * sy - w * sx / sy * mx), "inverted"),
    ],
)
def test_undo_standardising(answer, words):
    assert words in str(lt.check("undo_standardising", answer))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda w, v, g, a, b: np.array([w - a * g - a * b * v, g + v * b]), "Correct"),
        (lambda w, v, g, a, b: (w - a * v, b * v + g), "old velocity. Update"),
        (lambda w, v, g, a, b: (w - a * (v + g), v + g), "beta is missing"),
        (lambda w, v, g, a, b: (w + b * v - a * g, b * v - a * g), "Some books"),
        (lambda w, v, g, a, b: (w + a * (b * v + g), b * v + g), "sign is wrong"),
    ],
)
def test_momentum_step(answer, words):
    assert words in str(lt.check("momentum_step", answer))


def test_the_momentum_exercise_has_the_rule_of_gradient_descent():
    line, velocity = np.zeros(2), np.zeros(2)
    for _ in range(3):
        gradient = np.array(lt.gradient(FIVE, *line))
        line, velocity = momentum_step(line, velocity, gradient, 0.05, 0.8)
    assert line == pytest.approx(lt.gradient_descent(FIVE, (0, 0), 0.05, 3, momentum=0.8).line)
