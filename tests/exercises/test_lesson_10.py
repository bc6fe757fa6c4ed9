import numpy as np
import pytest

import linreg_teach as lt


def by_loop(lower, upper, truth):
    return sum(a < truth < b for a, b in zip(lower, upper, strict=True)) / len(lower)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("coverage", by_loop),
        ("coverage", lambda a, b, truth: 1 - np.mean((truth < a) | (truth > b))),
        ("attenuated_slope", lambda slope, t, noise: slope / (1 + (noise / t) ** 2)),
        ("attenuated_slope", lambda slope, t, noise: slope * (t / np.hypot(t, noise)) ** 2),
    ],
)
def test_right_answers_pass(name, answer):
    assert lt.check(name, answer).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("coverage", lambda a, b, truth: sum((a < truth) & (b > truth)), "how many"),
        ("coverage", lambda a, b, truth: np.mean((a < truth) | (b > truth)), "or both"),
        ("coverage", lambda a, b, truth: np.mean((a > truth) | (b < truth)), "do not contain"),
        ("coverage", lambda a, b, truth: np.mean(b > truth), "only one end"),
        ("coverage", lambda a, b, truth: by_loop(b, a, truth), "which way"),
        ("attenuated_slope", lambda w, t, noise: w * t / (t + noise), "variances"),
        ("attenuated_slope", lambda w, t, noise: w * (t**2 + noise**2) / t**2, "swapped"),
        ("attenuated_slope", lambda w, t, noise: w * t**2 / t**2 + noise**2, "brackets"),
        ("attenuated_slope", lambda w, t, noise: t**2 / (t**2 + noise**2), "factor"),
    ],
)
def test_wrong_answers_are_named(name, answer, words):
    verdict = lt.check(name, answer)
    assert not verdict.passed
    assert words in verdict.message
