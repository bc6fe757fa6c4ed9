import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing.style import START
from linreg_teach.labs.race_lab import HEADS, PATHS
from tests.cases import awkward
from tests.labs.driving import drawn, point

DATA = lt.make_samples()


def place(lab, pen, panel="map"):
    (mark,) = drawn(lab, pen, panel)
    return mark.x[0], mark.y[0]


def test_the_runners_are_ordinary_runs_from_the_clicked_start():
    lab = lt.labs.race(DATA)
    point(lab, "map", -5, 7)
    lab.set(rounds=12, alpha=0.3, momentum=0.5)
    variants = [(12, {}), (12, {"momentum": 0.5}), (120, {"batch_size": 5})]
    for head, (steps, options) in zip(HEADS, variants, strict=True):
        run = lt.gradient_descent(DATA, (-5, 7), 0.3, steps, **options)
        assert place(lab, head) == pytest.approx(run.line)
        assert place(lab, head, "cost") == pytest.approx((12, run.cost - DATA.bowl.least_cost))


def test_standardising_keeps_the_starting_line_and_straightens_the_path():
    lab = lt.labs.race(DATA)
    cost = drawn(lab, PATHS[0], "cost")[0].y[0]
    lab.set(standardise=True)
    assert drawn(lab, PATHS[0], "cost")[0].y[0] == pytest.approx(cost)
    assert lab.controls["alpha"].value == 0.2
    (path,) = drawn(lab, PATHS[0], "map")
    correlation = np.corrcoef(DATA.x, DATA.y)[0, 1]
    assert path.x - correlation == pytest.approx(path.y * (path.x[0] - correlation) / path.y[0])
    lab.set(alpha=1)
    assert "plain converged in round 1," in lab.picture.caption
    lab.set(standardise=False)
    assert place(lab, START) == pytest.approx((-8, -8))


def test_years_stall_until_they_are_standardised():
    lab = lt.labs.race(awkward("years"))
    assert lab.controls["alpha"].value < 1e-6
    assert place(lab, HEADS[0])[0] == pytest.approx(place(lab, START)[0], abs=0.01)
    assert "raw data" in lab.picture.caption
    lab.set(standardise=True)
    assert "plain converged" in lab.picture.caption
    assert lab.controls["alpha"].widget.label == "0.20"


def test_momentum_outlasts_plain_descent_past_its_limit():
    lab = lt.labs.race(DATA)
    lab.set(alpha=1.7)
    assert "plain diverges" in lab.picture.caption
    assert place(lab, HEADS[1]) == pytest.approx(DATA.bowl.best, abs=0.01)
    lab.set(momentum=0)
    assert "momentum diverges" in lab.picture.caption


def test_swinging_through_the_minimum_is_not_arriving():
    lab, arrived = lt.labs.race(DATA), []
    for rounds in range(101):
        lab.set(rounds=rounds)
        arrived.append("momentum converged" in lab.picture.caption)
    assert arrived == sorted(arrived)
    assert arrived[-1]


def test_the_valley_s_length_is_the_ratio_of_the_design_s_singular_values():
    stretch = np.linalg.cond(np.column_stack([DATA.x, DATA.x**0]))
    assert f"valley is {stretch:.1f} times as long" in lt.labs.race(DATA).picture.caption
