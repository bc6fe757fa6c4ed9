import numpy as np
import pytest

import linreg_teach as lt


def columns(*parts):
    return np.array(parts).T


def by_inverse(X, y):
    return np.linalg.inv(X.T.dot(X)).dot(X.T.dot(y))


@pytest.mark.parametrize(
    "answer",
    [
        lambda x, y: by_inverse(columns(x, x**0), y),
        lambda x, y: tuple(by_inverse(columns(x**0, x), y)[::-1]),
        lambda x, y: by_inverse(np.vander(x, 2), y.reshape(-1, 1)),
        lambda x, y: np.linalg.lstsq(np.c_[x, np.ones_like(x)], y)[0].tolist(),
    ],
)
def test_right_normal_equations_pass(answer):
    assert lt.check("normal_equations", answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x, y: by_inverse(columns(x**0, x), y), "swapped"),
        (lambda x, y: (x @ y / (x @ x), 0), "column of ones"),
        (lambda x, y: np.linalg.pinv(columns(x, 0 * x)) @ y, "column of ones"),
        (lambda x, y: by_inverse(columns(x), y), "one for each column"),
        (lambda x, y: np.polyfit(y, x, 1), "x from y"),
        (lambda x, y: ((X := np.vander(x, 2)).T @ X) ** -1 @ X.T @ y, "each entry"),
    ],
)
def test_wrong_normal_equations_are_named(answer, words):
    verdict = lt.check("normal_equations", answer)
    assert not verdict.passed
    assert words in verdict.message


def colleague(ones=False, order=False, squares=False):
    """The lesson's faulty code, with any of its bugs mended."""

    def fit(exact_x, noise, y, solve=by_inverse):
        X = np.column_stack([noise, np.ones(len(y))])
        X[:, : 1 if ones else 2] += exact_x[:, None]
        w = solve(X, y)
        intercept, slope = w[::-1] if order else w
        total = np.sum((X @ w - y) ** 2) if squares else np.sum(X @ w - y) ** 2
        return slope, intercept, total / (2 * len(y))

    return fit


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (colleague(), "All three bugs are still there. Print the first rows"),
        (colleague(squares=True), "Two bugs are left. Print the first rows"),
        (colleague(order=True, squares=True), "One bug is left. Print the first rows"),
        (colleague(ones=True), "Two bugs are left. X is now correct"),
        (colleague(ones=True, order=True), "One bug is left. The line is now correct"),
        (lambda t, noise, y: colleague(True, True, True)(t, noise * 0, y), "the exact x"),
    ],
)
def test_the_bug_hunt_counts_what_is_left(answer, words):
    verdict = lt.check("mended_fit", answer)
    assert not verdict.passed
    assert words in verdict.message


def test_mending_all_three_bugs_passes():
    assert lt.check("mended_fit", colleague(True, True, True)).passed
