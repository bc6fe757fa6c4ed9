import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_teach as lt
from linreg_teach.maths.moved_samples import bowl_after_moves


@given(st.integers(0, 2**32), st.integers(3, 30), st.integers(1, 3))
def test_agrees_with_fitting_the_moved_samples_afresh(seed, n, moved):
    rng = np.random.default_rng(seed)
    old = rng.normal([4, -20], [1, 3], (n, 2))
    new = old.copy()
    new[:moved] += rng.normal(0, 5, (moved, 2))
    bowl = bowl_after_moves(lt.Samples(*old.T).bowl, n, old[:moved], new[:moved])
    x, y = new.T
    assert bowl.best == pytest.approx(np.polyfit(x, y, 1))
    for slope, intercept in [bowl.best, (2, -1)]:
        expected = np.mean((slope * x + intercept - y) ** 2) / 2
        assert bowl.cost(slope, intercept) == pytest.approx(expected, abs=1e-9)


def test_two_points_still_fit_perfectly_until_they_share_an_x():
    bowl, old = lt.Samples([1, 3], [5, 11]).bowl, np.array([[3.0, 11]])
    assert bowl_after_moves(bowl, 2, old, np.array([[2.3, 0.7]])).least_cost == 0
    with pytest.raises(ValueError, match="same x"):
        bowl_after_moves(bowl, 2, old, np.array([[1.0, 7]]))
