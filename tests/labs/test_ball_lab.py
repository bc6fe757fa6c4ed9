import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach import drawing as draw
from linreg_teach.labs.ball_lab import BALL, DROP, SLICES, cost_surface
from tests.cases import FIVE
from tests.labs.driving import drag, drawn, drawn_line


def height_of_ball(lab):
    return np.ptp(drawn(lab, DROP)[0].y)


def test_the_line_follows_the_sliders_and_the_ball_is_as_high_as_its_cost():
    high, low = lt.labs.ball(FIVE, slope=2, intercept=1), lt.labs.ball(FIVE, slope=1, intercept=2)
    assert drawn_line(high, draw.YOUR_LINE) == pytest.approx((2, 1))
    assert height_of_ball(high) / height_of_ball(low) == pytest.approx(6.7 / 0.9)


def test_the_ball_lies_on_the_path_of_each_slider():
    lab = lt.labs.ball(lt.make_samples(), slope=2, intercept=-4)
    (ball,) = drawn(lab, BALL)
    for path in drawn(lab, SLICES):
        assert np.hypot(path.x - ball.x, path.y - ball.y).min() < 1e-9


def test_a_drag_turns_the_surface_and_a_slider_leaves_it_turned():
    lab = lt.labs.ball(FIVE, view=(0, 30))
    drag(lab, "3D", (0, 0), (0.3, -9))
    turn, tilt = lab.settings["view"]
    assert (turn < -30, tilt) == (True, 90)
    assert height_of_ball(lab) == pytest.approx(0, abs=1e-12)
    lab.set(slope=1)
    assert lab.settings["view"] == (turn, tilt)


@pytest.mark.parametrize("turn", [-32, 50, 140])
def test_from_above_the_surface_covers_its_floor_exactly(turn):
    def area(mark):
        return abs(np.nansum(mark.x[:-1] * mark.y[1:] - mark.x[1:] * mark.y[:-1]) / 2)

    space = draw.LineSpace(lt.make_samples())
    panel = draw.panel_3d(draw.Box(0, 0, 400, 400))
    seen = draw.Projection(panel, (space.span, space.span, (0, 200)), turn, 90)
    bands = [mark for mark in cost_surface(seen, space) if mark.pen.fill]
    assert sum(map(area, bands)) == pytest.approx(1, abs=0.02)
