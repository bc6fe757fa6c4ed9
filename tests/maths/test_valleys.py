import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

import linreg_teach as lt
from linreg_teach.maths.valleys import TwoValleys, capped_cost, capped_gradient
from tests.cases import X, Y, awkward

DATA = lt.make_samples()
VALLEYS = TwoValleys(DATA)


def test_the_cap_limits_each_miss():
    # The misses of y = 2x + 1 are 1, 1, 2, 5 and 6, and those of y = 4 are 2, 0, −1, 0 and −1.
    assert capped_cost(X, Y, [2, 0], [1, 4], cap=3) == pytest.approx([24 / 10, 6 / 10])


@pytest.mark.parametrize("line", [(2, 1), (0.3, 0.2), (-1, 5.5), (9, 9)])
def test_the_gradient_is_that_of_the_capped_cost(line):
    numerical = approx_fprime(line, lambda w: capped_cost(X, Y, *w, cap=2.2))
    assert capped_gradient(X, Y, *line, cap=2.2) == pytest.approx(numerical, abs=1e-5)


def test_the_course_s_sample_loses_6_from_its_last_12_and_is_capped_at_2():
    assert VALLEYS.samples.y - DATA.y == pytest.approx([0] * 38 + [-6] * 12)
    assert VALLEYS.cap == 2


def test_other_data_is_spoiled_at_its_largest_x_against_its_trend():
    data = lt.Samples([3, 9, 1, 4], [-3000, -9000, -1000, -4000])
    valleys = TwoValleys(data, reach=10)
    assert valleys.cap == pytest.approx(4 / 3 * data.y.std(), rel=0.02)
    assert valleys.samples.y - data.y == pytest.approx([0, 3 * valleys.cap, 0, 0])


def test_descent_from_least_squares_sticks_in_a_real_second_valley():
    end = VALLEYS.descent(VALLEYS.least_squares, 410)[-1]
    angles = np.linspace(0, 2 * np.pi, 60)
    around = VALLEYS.cost(end[0] + 0.02 * np.cos(angles), end[1] + 0.02 * np.sin(angles))
    assert (around > VALLEYS.cost(*end)).all()
    assert 1.5 * VALLEYS.least_cost < VALLEYS.cost(*end) < VALLEYS.plateau / 2
    assert VALLEYS.fate(*end) == "stuck"


def test_the_least_cost_is_scipy_s_from_the_true_line():
    found = minimize(lambda w: VALLEYS.cost(*w), DATA.truth, method="Nelder-Mead")
    assert VALLEYS.least_cost == pytest.approx(found.fun, rel=1e-3)


def test_the_success_rates_are_those_of_the_lesson():
    genetic, descent = VALLEYS.success_rates(tries=300, seed=5)
    assert genetic > 0.96
    assert descent == pytest.approx(0.2, abs=0.06)


def test_too_many_rows_are_refused():
    with pytest.raises(ValueError, match="at most 1,000"):
        TwoValleys(awkward("a million rows"))
