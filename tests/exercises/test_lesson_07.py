"""Answers as students write them."""

import numpy as np
import pytest

import linreg_teach as lt


def with_a_loop(x, y):
    top = bottom = 0
    for xi, yi in zip(x, y, strict=True):
        top += (xi - sum(x) / len(x)) * (yi - sum(y) / len(y))
        bottom += (xi - sum(x) / len(x)) ** 2
    return top / bottom


@pytest.mark.parametrize(
    "answer",
    [
        with_a_loop,
        lambda x, y: np.cov(x, y)[0, 1] / np.var(x, ddof=1),
        lambda x, y: ((x * y).mean() - x.mean() * y.mean()) / x.var(),
        lambda x, y: np.corrcoef(x, y)[0, 1] * y.std() / x.std(),
    ],
)
def test_right_slopes_pass(answer):
    assert lt.check("best_slope", answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x, y: np.polyfit(y, x, 1)[0], "predicting x from y"),
        (lambda x, y: np.cov(x, y)[0, 1] / np.cov(x, y)[1, 1], "predicting x from y"),
        (lambda x, y: np.cov(x, y, bias=True)[0, 1] / (x.std() * y.std()), "correlation"),
        (lambda x, y: np.cov(x, y)[0, 1] / np.var(x), "n − 1"),
        (lambda x, y: np.sum((x - x.mean()) * (y - y.mean())) / np.var(x), "factor of n"),
        (lambda x, y: np.sum(x * y) / np.sum(x**2), "origin"),
        (lambda x, y: np.sum(x - x.mean()) * np.sum(y - y.mean()) / np.var(x), "add up to 0"),
    ],
)
def test_wrong_slopes_are_named(answer, words):
    verdict = lt.check("best_slope", answer)
    assert not verdict.passed
    assert words in verdict.message


def test_r_squared_from_means_of_squares_passes():
    assert lt.check(
        "r_squared", lambda x, y, a, b: 1 - np.mean((y - a * x - b) ** 2) / y.var()
    ).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x, y, a, b: sum((a * x + b - y) ** 2) / sum((y - y.mean()) ** 2), "left over"),
        (lambda x, y, a, b: 1 - sum((a * x + b - y) ** 2) / np.var(y), "factor of n"),
        (lambda x, y, a, b: 1 - sum((a * x + b - y) ** 2) / sum(y**2), "about 0"),
        (lambda x, y, a, b: np.corrcoef(a * x + b, y)[0, 1] ** 2, "squared correlation"),
    ],
)
def test_wrong_r_squared_is_named(answer, words):
    assert words in lt.check("r_squared", answer).message


@pytest.mark.parametrize("answer", [445, 450, 440.5])
def test_the_count_may_be_rounded(answer):
    assert lt.check("flukes", answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.445, "a share"),
        (44.5, "out of 100"),
        (555, "closer to 0"),
        (222, "one side"),
        (0, "slope's"),
    ],
)
def test_misread_p_values_are_named(answer, words):
    assert words in lt.check("flukes", answer).message
