import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.labs.plane_lab import ABOVE, BELOW, BEST, NEARBY, SLICE
from tests.cases import awkward_table
from tests.labs.driving import drawn, drawn_line, opened

CARS = lt.load_table("mtcars")


def test_the_cost_and_the_sides_are_those_of_the_residuals():
    lab = lt.labs.plane(first_slope=-2, second_slope=-0.05)
    centred = CARS - CARS.mean()
    above = centred.mpg + 2 * centred.wt + 0.05 * centred.hp
    assert f"J = {np.mean(above**2) / 2:.2f}" in lab.picture.caption
    counts = [len(drawn(lab, pen)[0].x) for pen in (ABOVE, BELOW)]
    assert counts == [sum(above > 0), sum(above < 0)]


def test_holding_another_value_moves_the_slice_and_keeps_its_slope():
    lab = lt.labs.plane(first_slope=-2, second_slope=-0.05, held=100)
    before = drawn_line(lab, SLICE, "slice")
    lab.set(held=330)
    assert drawn_line(lab, SLICE, "slice") == pytest.approx((-2, before[1] - 0.05 * 230))
    assert drawn(lab, NEARBY)[0].x.tolist() == [CARS.wt["Maserati Bora"]]


def test_the_best_plane_is_rs():
    lab = lt.labs.plane(show_best=True, held=100)
    assert drawn_line(lab, BEST, "slice") == pytest.approx((-3.8778, 34.05), abs=1e-4)
    assert "mpg = 37.2 − 3.88 × wt − 0.0318 × hp, with J = 3.05" in lab.picture.caption


def test_collinear_predictors_have_many_best_planes():
    lab = opened(lt.labs.plane, awkward_table("collinear"), show_best=True)
    assert "One of many best planes" in lab.picture.caption


@pytest.mark.parametrize(("x", "reason"), [("wt", "two columns"), (["wt", "wt"], "twice")])
def test_it_needs_two_different_predictors(x, reason):
    with pytest.raises(ValueError, match=reason):
        lt.labs.plane(x=x)
