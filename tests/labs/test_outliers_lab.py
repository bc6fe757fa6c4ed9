import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.labs.outliers_lab import ABSOLUTE, HUBER, SQUARED
from tests.labs.driving import act, drag, drawn_line

X = np.arange(10.0)
EXACT = lt.Samples(X + 2000, 2 * X)


def pulls(lab):
    return [mark.text for mark in lab.picture.marks if hasattr(mark, "text")]


def test_a_dragged_point_turns_only_the_least_squares_line():
    lab = lt.labs.outliers(EXACT)
    drag(lab, "data", (2009, 18), (2009, -10))
    moved = np.append(2 * X[:-1], -10)
    expected = np.polyfit(X + 2000, moved, 1)
    assert drawn_line(lab, SQUARED) == pytest.approx(expected)
    assert drawn_line(lab, ABSOLUTE) == pytest.approx((2, -4000))
    assert drawn_line(lab, HUBER)[0] == pytest.approx(2, abs=0.01)
    sizes = abs(np.polyval(expected, X + 2000) - moved)
    assert pulls(lab)[:2] == [f"pull {sizes[-1] / sizes.sum():.0%}", "pull 10%"]
    assert "0.473 by squared loss, 2.00 by absolute loss" in lab.picture.caption
    lab.set(delta=30)
    assert drawn_line(lab, HUBER) == pytest.approx(expected)
    act(lab, "put_back", "click")
    assert drawn_line(lab, SQUARED)[0] == pytest.approx(2)


def test_it_says_when_it_fits_only_some_rows():
    assert "fits 100 of the 5,000" in lt.labs.outliers(lt.make_samples(5000)).picture.caption
