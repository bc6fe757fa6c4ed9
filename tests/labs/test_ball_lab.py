import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.figures.scenes.ball import BALL
from tests.cases import FIVE
from tests.labs.driving import drawn, drawn_line


def place_of(trace):
    return [trace[axis][0] for axis in "xyz"]


@pytest.mark.parametrize(("slope", "intercept", "cost"), [(2, 1, 6.7), (1, 2, 0.9)])
def test_the_ball_and_the_line_follow_the_sliders(slope, intercept, cost):
    lab = lt.labs.ball(FIVE)
    (before,) = drawn(lab, BALL)
    lab.controls["slope w₀"].value, lab.controls["intercept w₁"].value = slope, intercept
    assert place_of(lab.overlay.data[-1]) == pytest.approx([slope, intercept, cost])
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((slope, intercept))
    assert drawn(lab, BALL)[0].x != before.x
    after_a_reload = lab.overlay.get_state()["_widget_data"][-1]
    assert place_of(after_a_reload) == pytest.approx([slope, intercept, cost])


def test_an_error_in_moving_the_ball_shows_in_the_lab(monkeypatch):
    lab = lt.labs.ball(FIVE)
    monkeypatch.setattr(lab.overlay, "move_ball", lambda ball: 1 / 0)
    lab.controls["slope w₀"].value = 1
    assert "ZeroDivisionError" in lab.view.frame["error"]


def test_closing_the_lab_closes_its_surface():
    lab = lt.labs.ball(FIVE)
    lab.close()
    assert lab.overlay.comm is None
