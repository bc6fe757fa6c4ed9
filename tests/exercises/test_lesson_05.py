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
        (from_errors(lambda e, x: (e @ x, e.sum())), "1/n is missing"),
        (from_errors(lambda e, x: (e @ x / (2 * len(x)), e.sum() / (2 * len(x)))), "half"),
        (from_errors(lambda e, x: (e.mean(), e.mean())), "x is missing"),
        (from_errors(lambda e, x: (sum(e) * sum(x) / len(x), e.mean())), "outside the sum"),
        (from_errors(lambda e, x: (e.mean() * x.mean(), e.mean())), "outside the sum"),
        (from_errors(lambda e, x: (e.mean() * x, e.mean())), "outside the sum"),
        (returns_early, "ends early"),
        (overwrites, "overwrite"),
        (from_errors(lambda e, x: (np.mean(-e * x), np.mean(-e))), "go uphill"),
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
        (
            lambda x, y, w, b, a: np.array([w, b]) + a * np.array(looped(x, y, w, b)),
            "sign is wrong",
        ),
        (lambda x, y, w, b, a: np.array([w, b]) - looped(x, y, w, b), "alpha is missing"),
        (lambda x, y, w, b, a: a * np.array(looped(x, y, w, b)), "change in the weights"),
    ],
)
def test_a_wrong_step_is_named(step, words):
    assert words in lt.check("descent_step", step).message


def looping(is_small=lambda dw, db, tolerance: np.hypot(dw, db) < tolerance, sign=1):
    def descent_path(x, y, w, b, alpha, tolerance, max_steps):
        path = [[w, b]]
        while len(path) <= max_steps and not is_small(*looped(x, y, w, b), tolerance):
            w, b = stepping(looped)(x, y, w, b, sign * alpha)
            path.append([w, b])
        return path

    return descent_path


def shares_one_array(x, y, w, b, alpha, tolerance, max_steps):
    path = [weights := np.array([w, b])]
    while len(path) <= max_steps and np.hypot(*looped(x, y, *weights)) >= tolerance:
        weights -= alpha * np.array(looped(x, y, *weights))
        path.append(weights)
    return path


def never_ends(x, y, w, b, alpha, tolerance, max_steps):
    while w < np.inf:
        pass


@pytest.mark.parametrize("loop", [looping(), looping(lambda a, b, t: a * a + b * b < t * t)])
def test_right_loops_pass(loop):
    assert lt.check("descent_path", loop).passed


@pytest.mark.parametrize(
    ("loop", "words"),
    [
        (looping(lambda a, b, t: False), "always takes max_steps"),
        (looping(lambda a, b, t: a < t and b < t), "negative"),
        (looping(lambda a, b, t: abs(b) < t), "one derivative"),
        (looping(lambda a, b, t: a * a + b * b < t), "length of the gradient"),
        (looping(lambda a, b, t: abs(a) < t and abs(b) < t), "length of the gradient"),
        (looping(sign=-1), "uphill"),
        (shares_one_array, "new pair"),
        (lambda *arguments: looping()(*arguments)[1:], "start is missing"),
        (lambda *arguments: looping()(*arguments)[-1], "only the last line"),
        (lambda *arguments: [], "list of (slope, intercept) pairs"),
    ],
)
def test_a_wrong_loop_is_named(loop, words):
    verdict = lt.check("descent_path", loop)
    assert not verdict.passed
    assert words in verdict.message


def test_a_student_s_path_is_what_their_loop_returns_even_if_it_is_wrong():
    data = lt.make_samples()
    run = lt.gradient_descent(data, (-8, -8), 1.1, max_steps=20)
    assert lt.path_of(looping(), data, (-8, -8), 1.1, max_steps=20) == pytest.approx(run.path)
    climbs = lt.path_of(looping(sign=-1), data, (-8, -8), 1.1)
    assert "uphill" in lt.figures.path_map(data, climbs).caption
    assert lt.figures.surface(data, climbs).data[1].name == "leaves at step 1"


@pytest.mark.parametrize(
    ("loop", "words"),
    [
        (lambda *arguments: ..., "not written yet"),
        (lambda *arguments: 1 / 0, "ZeroDivisionError"),
        (lambda *arguments: (4.5, 0.5), "must return a list"),
        (lambda x, y: [], "must take"),
        (never_ends, "was stopped"),
    ],
)
def test_a_loop_that_gives_no_path_is_explained(loop, words, capsys, monkeypatch):
    monkeypatch.setattr("linreg_teach.exercises.watch.LOOP_SECONDS", 0.05)
    data = lt.make_samples()
    path = lt.path_of(loop, data, (-8, -8), 1.1)
    assert words in capsys.readouterr().out
    assert "no path" in lt.figures.path_map(data, path).caption
