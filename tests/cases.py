"""Data that tests share."""

from functools import cache

import numpy as np
import pandas as pd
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


def as_table(data):
    """The columns are the response, the predictor, a second predictor and a group."""
    rows = np.arange(len(data))
    columns = {data.y_name: data.y, data.x_name: data.x, "other": np.cos(rows**2)}
    return pd.DataFrame(columns | {"kind": np.array(["a", "b", "c"])[rows // 2 % 3]})


_table = as_table(_usual)
_AWKWARD_TABLES = {
    "missing values": lambda: _table.mask(np.arange(200).reshape(50, 4) % 11 == 0),
    "nullable types": lambda: _table.mask(np.eye(50, 4, dtype=bool)).convert_dtypes(),
    "collinear": lambda: _table.assign(other=2 * _table.x + 1),
    "nearly collinear": lambda: _table.assign(other=_table.x + 1e-6 * _table.other),
    "scales 1e18 apart": lambda: _table.assign(x=_table.x * 1e9, other=_table.other * 1e-9),
    "dates": lambda: _table.assign(x=pd.date_range("2020-01-01", periods=50)),
    "true and false": lambda: _table.assign(other=_table.other > 0, kind=_table.other > 0),
    "numbered groups": lambda: _table.assign(kind=np.arange(50) % 6),
    "a group of one": lambda: _table.assign(kind=["alone", *["rest"] * 49]),
    "x constant in groups": lambda: _table.assign(x=_table.kind.map({"a": 1, "b": 2, "c": 4})),
    "unused level": lambda: _table.assign(kind=pd.Categorical(_table.kind, list("zcba"))),
    "odd levels": lambda: _table.assign(kind=_table.kind + " $<b>$ \\frac{" * 9),
    "numbered columns": lambda: _table.set_axis(range(4), axis=1),
    "repeated row labels": lambda: _table.set_axis([7] * 50),
    "a dict": lambda: _table.to_dict("list"),
}
AWKWARD_TABLES = list(_AWKWARD_TABLES)


def awkward_table(name):
    return _AWKWARD_TABLES[name]()


@st.composite
def any_samples(draw, least=3):
    """Noisy lines of every scale, with x near zero or far from it."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    x = rng.normal(size=draw(st.integers(least, 40)))
    y = draw(st.floats(-3, 3)) * x + rng.normal(size=len(x))
    x_scale, y_scale = (10.0 ** draw(st.integers(-9, 9)) for _ in range(2))
    x_shift, y_shift = (draw(st.sampled_from([0, 1, -30, 2e3, 1e6])) for _ in range(2))
    return lt.Samples((x + x_shift) * x_scale, (y + y_shift) * y_scale)
