import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.maths.held_out import held_out_error, hold_out
from tests.cases import FIVE, X, Y


def test_the_error_of_a_case_worked_by_hand():
    # The line 0.6x + 2.2 misses (0, 3.2) by 1 and (10, 1.2) by 7.
    assert held_out_error(X, Y, np.array([0, 10]), np.array([3.2, 1.2])) == pytest.approx(5)


def test_every_sample_lands_in_just_one_group():
    data = lt.make_samples()
    fit, test = hold_out(data, 0.3, seed=1)
    assert (len(fit), len(test)) == (35, 15)
    pairs = [set(zip(group.x, group.y, strict=True)) for group in (fit, test, data)]
    assert pairs[0] | pairs[1] == pairs[2]
    assert set(hold_out(data, 0.3, seed=2)[1].x) != set(test.x)


@pytest.mark.parametrize("share", [0, 0.9, 2, "half"])
def test_a_share_that_leaves_nothing_is_refused(share):
    with pytest.raises(ValueError, match="share"):
        hold_out(FIVE, share)
