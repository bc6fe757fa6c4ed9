import numpy as np
import pytest

import linreg_teach as lt


def looped(x, y, w, b):
    dw = db = 0
    for xi, yi in zip(x, y, strict=True):
        dw += (w * xi + b - yi) * xi
        db += w * xi + b - yi
    return [dw / len(x), db / len(x)]


def with_matrices(x, y, w, b):
    design = np.column_stack([x, np.ones(len(x))])
    return design.T @ (design @ [[w], [b]] - y[:, None]) / len(x)


def from_the_other_side(x, y, w, b):
    error = y - (w * x + b)
    return -(error @ x) / x.size, -sum(error) / x.size


def returns_early(x, y, w, b):
    for xi, yi in zip(x, y, strict=True):
        return (w * xi + b - yi) * xi / len(x), (w * xi + b - yi) / len(x)
    return None


def overwrites(x, y, w, b):
    for xi, yi in zip(x, y, strict=True):
        dw, db = (w * xi + b - yi) * xi, w * xi + b - yi
    return dw / len(x), db / len(x)


def from_errors(parts):
    return lambda x, y, w, b: parts(w * x + b - y, x)


def broadcast(shape_x, shape_y):
    def gradient(x, y, w, b):
        error = w * x.reshape(shape_x) + b - y.reshape(shape_y)
        return np.sum(error * x) / len(x), np.sum(error) / len(x)

    return gradient


def stepping(gradient):
    def step(x, y, w, b, alpha):
        dw, db = gradient(x, y, w, b)
        return w - alpha * dw, b - alpha * db

    return step


@pytest.mark.parametrize("gradient", [looped, with_matrices, from_the_other_side])
def test_right_answers_pass(gradient):
    assert lt.check("gradient", gradient).passed
    assert lt.check("descent_step", stepping(gradient)).passed


@pytest.mark.parametrize(
    ("gradient", "words"),
    [
        (from_errors(lambda e, x: (2 * np.mean(e * x), 2 * np.mean(e))), "minimum is unchanged"),
        (from_errors(lambda e, x: (e @ x, e.sum())), "look for the 1/n"),
        (from_errors(lambda e, x: (e @ x / (2 * len(x)), e.sum() / (2 * len(x)))), "half"),
        (from_errors(lambda e, x: (e.mean(), e.mean())), "lost its x"),
        (from_errors(lambda e, x: (sum(e) * sum(x) / len(x), e.mean())), "outside the sum"),
        (from_errors(lambda e, x: (e.mean() * x.mean(), e.mean())), "outside the sum"),
        (from_errors(lambda e, x: (e.mean() * x, e.mean())), "outside the sum"),
        (returns_early, "ends early"),
        (overwrites, "overwrite"),
        (from_errors(lambda e, x: (np.mean(-e * x), np.mean(-e))), "climb the hill"),
        (broadcast((-1, 1), -1), "n×n"),
        (broadcast(-1, (-1, 1)), "n×n"),
        (from_errors(lambda e, x: (e.mean(), np.mean(e * x))), "swapped"),
        (lambda x, y, w, b: looped(x, y, b, w), "swapped"),
        (lambda x, y, w, b: (np.mean((w * x - y) * x), np.mean(w * x - y)), "column of ones"),
    ],
)
def test_a_wrong_gradient_is_named_in_both_exercises(gradient, words):
    assert words in lt.check("gradient", gradient).message
    assert words in lt.check("descent_step", stepping(gradient)).message


def one_after_the_other(x, y, w, b, alpha):
    w -= alpha * np.mean((w * x + b - y) * x)
    b -= alpha * np.mean(w * x + b - y)
    return w, b


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (one_after_the_other, "already updated slope"),
        (lambda x, y, w, b, a: np.array([w, b]) + a * np.array(looped(x, y, w, b)), "flipped"),
        (lambda x, y, w, b, a: np.array([w, b]) - looped(x, y, w, b), "alpha is missing"),
        (lambda x, y, w, b, a: a * np.array(looped(x, y, w, b)), "size of the move"),
    ],
)
def test_a_wrong_step_is_named(step, words):
    assert words in lt.check("descent_step", step).message
