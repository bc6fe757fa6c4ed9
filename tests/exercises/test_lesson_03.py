import numpy as np
import pytest

import linreg_teach as lt


def cost(x, y, slope, intercept):
    return sum((slope * a + intercept - b) ** 2 for a, b in zip(x, y, strict=True)) / 2 / len(x)


def looped(start=np.inf, beats=lambda new, old: new < old, remembers=True):
    def cheapest_slope(x, y, slopes, intercept):
        least, winner = start, slopes[0]
        for slope in slopes:
            if beats(now := cost(x, y, slope, intercept), least):
                least, winner = now if remembers else least, slope
        return winner

    return cheapest_slope


def costs(x, y, slopes, intercept):
    return ((np.outer(slopes, x) + intercept - y) ** 2).sum(axis=1)


@pytest.mark.parametrize(
    "answer",
    [
        looped(),
        looped(beats=lambda new, old: new <= old),
        lambda x, y, slopes, b: min(slopes, key=lambda slope: cost(x, y, slope, b)),
        lambda x, y, slopes, b: slopes[costs(x, y, slopes, b).argmin()],
    ],
)
def test_right_answers_pass(answer):
    assert lt.check("cheapest_slope", answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (looped(start=0), "start at 0"),
        (looped(start=0, beats=lambda new, old: new > old), "highest cost"),
        (looped(remembers=False), "last slope"),
        (lambda x, y, slopes, b: looped()(x, y, slopes[1:], b), "never try the first"),
        (lambda x, y, slopes, b: looped()(x, y, slopes[:-1], b), "never try the last"),
        (lambda x, y, slopes, b: min(slopes, key=lambda w: sum(abs(w * x + b - y))), "absolute"),
        (lambda x, y, slopes, b: min(cost(x, y, slope, b) for slope in slopes), "lowest cost"),
        (lambda x, y, slopes, b: costs(x, y, slopes, b).argmin(), "position"),
        (lambda x, y, slopes, b: slopes[costs(x, y, slopes, 0).argmin()], "intercept is missing"),
    ],
)
def test_wrong_answers_are_named(answer, words):
    verdict = lt.check("cheapest_slope", answer)
    assert not verdict.passed
    assert words in verdict.message
