"""Data that tests share."""

from functools import cache

import numpy as np
from hypothesis import strategies as st

import linreg_teach as lt

X = np.array([1.0, 2, 3, 4, 5])
Y = np.array([2.0, 4, 5, 4, 5])
# Its best line has slope 0.6, intercept 2.2 and cost 0.24.
FIVE = lt.Samples(X, Y)
CONSTANT_X = lt.Samples([0.1] * 6, [2, 4, 5, 4, 5, 7])

_usual = lt.make_samples()
_AWKWARD = {
    "five points": lambda: FIVE,
    "years": lambda: lt.Samples(X + 2020, Y, "year", "harvest"),
    "seconds": lambda: lt.Samples(1.7e9 + X, Y),
    "nanoseconds": lambda: lt.Samples(1.7e18 + 8.64e13 * X, Y),
    "tiny": lambda: lt.Samples(_usual.x * 1e-9, _usual.y * 1e-9),
    "huge": lambda: lt.Samples(_usual.x * 1e9, _usual.y * 1e9),
    "tiny slope": lambda: lt.Samples(X * 1e9, Y),
    "y far from zero": lambda: lt.Samples(_usual.x, _usual.y + 1e9),
    "negative slope": lambda: lt.Samples(_usual.x, 3 - _usual.y),
    "two points": lambda: lt.Samples([1, 3], [5, 11]),
    "perfect fit": lambda: lt.make_samples(noise_x=0, noise_y=0),
    "constant y": lambda: lt.Samples(X, [0.7] * 5),
    "y all zero": lambda: lt.Samples(X, [0] * 5),
    "wild outlier": lambda: lt.Samples(_usual.x, np.append(_usual.y[:-1], 1e4)),
    "odd names": lambda: lt.Samples(X, Y, "cost ($) in $", "<b>x</b> \\frac{ & 100%"),
    "a million rows": lambda: lt.Samples(*_x_and_y(lt.make_samples(1_000_000))),
}
AWKWARD = list(_AWKWARD)


def _x_and_y(data):
    return data.x, data.y


@cache
def awkward(name):
    return _AWKWARD[name]()


@st.composite
def any_samples(draw, least=3):
    """Noisy lines of every scale, with x near zero or far from it."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    x = rng.normal(size=draw(st.integers(least, 40)))
    y = draw(st.floats(-3, 3)) * x + rng.normal(size=len(x))
    x_scale, y_scale = (10.0 ** draw(st.integers(-9, 9)) for _ in range(2))
    x_shift, y_shift = (draw(st.sampled_from([0, 1, -30, 2e3, 1e6])) for _ in range(2))
    return lt.Samples((x + x_shift) * x_scale, (y + y_shift) * y_scale)
