import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.labs.shift_x_lab import HEADS, PENS, TRAILS
from tests.cases import awkward
from tests.labs.driving import drawn, drawn_line, play_to_end

WIDE = lt.make_samples(100, 5, 2, (-10, 10), noise_x=2, noise_y=0, seed=54)
BEST = np.polyfit(WIDE.x, WIDE.y, 1)
DESCENT, INVERSE, PSEUDOINVERSE = PENS


@pytest.fixture
def lab():
    return lt.labs.shift_x(WIDE)


def digits_at(lab, shift):
    lab.controls["shift"].move_near(shift)
    return [drawn(lab, pen)[0].y[0] for pen in HEADS]


def test_it_opens_where_all_agree_and_no_rounding_shows(lab):
    for pen in PENS:
        assert drawn_line(lab, pen) == pytest.approx(BEST, abs=1e-3)
    assert digits_at(lab, 1)[1:] == [12, 12]
    assert lab.picture.caption.count(f"{BEST[0]:.3f}") == 4
    assert "α = 0.01" in lab.picture.caption


def test_descent_diverges_at_13(lab):
    assert digits_at(lab, 10)[0] > 1
    assert drawn(lab, DESCENT)
    assert digits_at(lab, 13) == [0, 12, 12]
    assert not drawn(lab, DESCENT)
    assert "descent diverged" in lab.picture.caption


def test_the_inverse_decays_and_the_pseudoinverse_drops_near_1e8(lab):
    _, inverse, pseudoinverse = digits_at(lab, 1e6)
    assert 3 < inverse < 9 < pseudoinverse
    assert drawn_line(lab, INVERSE) == pytest.approx(BEST, abs=0.02)
    assert digits_at(lab, 1e8)[2] < 0.1
    assert drawn_line(lab, PSEUDOINVERSE) == pytest.approx((0, WIDE.y.mean()), abs=1e-4)
    assert max(digits_at(lab, 1e10)) < 1


def test_standardising_saves_every_method_at_every_shift(lab):
    backdrop = lab.picture.backdrop
    lab.set(standardise=True)
    assert play_to_end(lab) == 100
    for pen, trail in zip(PENS, TRAILS, strict=True):
        assert drawn_line(lab, pen) == pytest.approx(BEST, abs=1e-4)
        assert drawn(lab, trail, "digits")[0].y == pytest.approx([12] * 101)
    assert lab.picture.backdrop is backdrop


@pytest.mark.parametrize("case", ["nanoseconds", "tiny", "two points", "constant y"])
def test_on_any_data_all_begin_right_and_descent_ends_diverged(case):
    lab = lt.labs.shift_x(awkward(case))
    assert min(digits_at(lab, 0)) > 3
    digits_at(lab, 1e30)
    assert "descent diverged" in lab.picture.caption


def test_it_says_when_it_fits_a_subset():
    assert "200 of 1,000,000 rows" in lt.labs.shift_x(awkward("a million rows")).picture.caption


def test_slopes_are_in_the_data_s_units_and_the_rest_is_marked_as_standardised():
    caption = lt.labs.shift_x(lt.load_dataset("cars")).picture.caption
    assert "The best slope is 3.932." in caption
    assert "α = 0.5 (std)" in caption
