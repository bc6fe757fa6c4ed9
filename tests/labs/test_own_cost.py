"""The labs that take a cost of the reader's own."""

import time

import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import cost_map, style
from linreg_teach.exercises import watch
from linreg_teach.labs.engine import cost_survey
from linreg_teach.maths import losses, model
from tests.cases import AWKWARD, FIVE, awkward
from tests.labs.driving import drag, drawn, drawn_line
from tests.labs.test_every_lab import assert_responds

both_labs = pytest.mark.parametrize("build", [lt.labs.fit_by_hand, lt.labs.landscape])
DATA = lt.make_samples(15)


def absolute(x, y, slope, intercept):
    return np.mean(np.abs(slope * x + intercept - y))


def huber(x, y, slope, intercept):
    return np.mean(losses.huber_loss(slope * x + intercept - y, 0.3))


@both_labs
@pytest.mark.parametrize("year", [0, 2020])
def test_the_best_line_is_that_of_the_cost_in_the_datas_units(build, year):
    x, y = DATA.x + year, np.append(DATA.y[:-1], -5)
    for cost, expected in [
        (model.cost, np.polyfit(x, y, 1)),
        (absolute, losses.absolute_line(x, y)),
        (huber, losses.huber_line(x, y, 0.3)),
    ]:
        lab = build(lt.Samples(x, y), cost=cost, show_best=True)
        assert drawn_line(lab, style.BEST_LINE) == pytest.approx(expected, rel=2e-3)
        yours = cost(x, y, *drawn_line(lab, style.YOUR_LINE))
        assert f"J = {yours:#.3g}" in lab.picture.caption.splitlines()[0]


def test_the_contours_and_the_best_line_follow_a_dragged_point():
    lab = lt.labs.landscape(DATA, cost=absolute, show_best=True)
    drag(lab, "data", (DATA.x[-1], DATA.y[-1]), (0.9, -1))
    x, y = np.transpose(lab.settings["points"])
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx(losses.absolute_line(x, y), abs=2e-3)
    contours = [m for m in lab.picture.marks if getattr(m, "pen", None) == cost_map.CONTOUR]
    assert len(contours) == 8
    for contour in contours:
        costs = [absolute(x, y, *line) for line in zip(contour.x, contour.y, strict=True)]
        assert np.nanmax(costs) < 1.05 * np.nanmin(costs)


def test_the_search_leaves_the_valley_of_the_least_squares_line():
    def capped(x, y, slope, intercept):
        return np.mean(np.minimum((slope * x + intercept - y) ** 2, 0.1))

    x = np.linspace(0, 1, 20)
    lab = lt.labs.fit_by_hand(lt.Samples(x, 5 * x - 8 * (x > 0.7)), cost=capped, show_best=True)
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx((5, 0), abs=1e-3)


@both_labs
@pytest.mark.parametrize("case", AWKWARD)
def test_opens_and_responds_on_awkward_data(build, case):
    assert_responds(build(awkward(case), cost=absolute))


@both_labs
def test_a_cost_without_a_minimum_shows_no_best_line(build):
    lab = build(FIVE, cost=lambda x, y, m, c: np.mean(m * x + c - y), show_best=True)
    assert "still falls" in lab.picture.caption
    assert not drawn(lab, style.BEST_LINE)


@both_labs
@pytest.mark.parametrize("value", [0, -3.5])
def test_a_constant_cost_can_be_shown(build, value):
    assert_responds(build(FIVE, cost=lambda *_: value))


def endless(x, y, slope, intercept):
    while slope < 0:
        slope -= 1
    return 1.0


def slow(*_):
    time.sleep(0.01)
    return 1.0


@both_labs
@pytest.mark.parametrize(
    ("cost", "message"),
    [
        (lambda x, y, slope, intercept: ..., "not written yet"),
        (0.5, "without calling it"),
        (lambda x, y: 1, "must take (x, y, slope, intercept)"),
        (lambda x, y, m, c: abs(m * x + c - y), "Is a sum missing?"),
        (lambda x, y, m, c: np.sqrt(m), "NaN"),
        (lambda x, y, m, c: x[99], "IndexError"),
        (lambda x, y, m, c: {}[m] if abs(m - 0.6) < 0.01 else 1, "KeyError"),
        (lambda x, y, m, c: np.inf if abs(m - 0.6) < 0.01 else 1, "infinite for the line"),
        (endless, "loop was still running"),
        (slow, "too slow"),
    ],
)
def test_an_unusable_cost_is_explained(build, cost, message, monkeypatch):
    monkeypatch.setattr(watch, "LOOP_SECONDS", 0.05)
    if cost is slow:
        monkeypatch.setattr(cost_survey, "MOST_SECONDS", 0.05)
    assert message in build(FIVE, cost=cost, show_best=True).picture.caption


def test_a_cost_that_fails_after_a_drag_says_so_and_the_lab_recovers():
    lab = lt.labs.landscape(FIVE, cost=lambda x, y, m, c: absolute(x, y, m, c) / int(y.min() > 1.5))
    drag(lab, "data", (5, 5), (5, 1))
    assert "infinite" in lab.error
    drag(lab, "data", (5, 1), (5, 4))
    assert not lab.error


def test_a_cost_that_prints_does_not_flood_the_page(capsys):
    lt.labs.landscape(FIVE, cost=lambda *line: print("called") or absolute(*line))
    assert 0 < capsys.readouterr().out.count("called") < 10
