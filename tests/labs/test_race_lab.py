import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing.paths import START
from linreg_teach.figures.scenes.race import HEADS, PATHS
from tests.cases import awkward
from tests.labs.driving import drawn, point

DATA = lt.make_samples()


def place(lab, pen, panel="map"):
    (mark,) = drawn(lab, pen, panel)
    return mark.x[0], mark.y[0]


def test_the_runners_are_ordinary_runs_from_the_clicked_start():
    lab = lt.labs.race(DATA)
    point(lab, "map", -5, 7)
    for label, value in {"round": 12, "rate α": 0.3, "momentum β": 0.5}.items():
        lab.controls[label].value = value
    variants = [(12, {}), (12, {"momentum": 0.5}), (120, {"batch_size": 5})]
    for head, (steps, options) in zip(HEADS, variants, strict=True):
        run = lt.gradient_descent(DATA, (-5, 7), 0.3, steps, **options)
        assert place(lab, head) == pytest.approx(run.line)
        assert place(lab, head, "cost") == pytest.approx((12, run.cost - DATA.bowl.least_cost))


def test_standardising_keeps_the_starting_line_and_straightens_the_path():
    lab = lt.labs.race(DATA)
    cost = drawn(lab, PATHS[0], "cost")[0].y[0]
    lab.controls["standardise"].value = True
    assert drawn(lab, PATHS[0], "cost")[0].y[0] == pytest.approx(cost)
    assert lab.controls["rate α"].value == 0.2
    (path,) = drawn(lab, PATHS[0], "map")
    correlation = np.corrcoef(DATA.x, DATA.y)[0, 1]
    assert path.x - correlation == pytest.approx(path.y * (path.x[0] - correlation) / path.y[0])
    lab.controls["rate α"].value = 1
    assert "plain arrived in round 1," in lab.picture.caption
    lab.controls["standardise"].value = False
    assert place(lab, START) == pytest.approx((-8, -8))


def test_years_stall_until_they_are_standardised():
    lab = lt.labs.race(awkward("years"))
    assert lab.controls["rate α"].value < 1e-6
    assert place(lab, HEADS[0])[0] == pytest.approx(place(lab, START)[0], abs=0.01)
    assert "raw data" in lab.picture.caption
    lab.controls["standardise"].value = True
    assert "plain arrived" in lab.picture.caption
    assert lab.controls["rate α"].widget.label == "0.20"


def test_momentum_outlasts_plain_descent_past_its_limit():
    lab = lt.labs.race(DATA)
    lab.controls["rate α"].value = 1.7
    assert "plain diverges" in lab.picture.caption
    assert place(lab, HEADS[1]) == pytest.approx(DATA.bowl.best, abs=0.01)
    lab.controls["momentum β"].value = 0
    assert "momentum diverges" in lab.picture.caption


def test_swinging_through_the_minimum_is_not_arriving():
    lab, arrived = lt.labs.race(DATA), []
    for lab.controls["round"].value in range(101):
        arrived.append("momentum arrived" in lab.picture.caption)
    assert arrived == sorted(arrived)
    assert arrived[-1]
