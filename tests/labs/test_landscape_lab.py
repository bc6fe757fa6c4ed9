import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.labs.landscape_lab import MOVED
from tests.cases import FIVE, X, Y
from tests.labs.driving import act, drag, drawn, drawn_line


def revealed(data):
    lab = lt.labs.landscape(data)
    assert not drawn(lab, style.BEST_LINE) + drawn(lab, style.BEST_POINT)
    lab.set(show_best=True)
    return lab


def test_the_line_follows_a_drag_on_the_map():
    lab = lt.labs.landscape(FIVE)
    drag(lab, "map", (0, 0), (2, 1))
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((2, 1))
    assert "J = 6.70" in lab.picture.caption
    drag(lab, "map", (0, 0), (-4, -4))
    assert "↓ the line is below" in [getattr(mark, "text", "") for mark in lab.picture.marks]


def test_zooming_closes_in_on_the_bottom_with_equal_scales_and_finer_sliders():
    lab = lt.labs.landscape(lt.make_samples())
    lab.set(zoom=True)
    chart = lab.picture.backdrop.panels[0]
    assert (chart.x_range, chart.y_range, chart.x_per_y) == ((2.5, 6.5), (-1.5, 2.5), 1)
    drag(lab, "map", (3, 0), (4.51, 0.51))
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((4.51, 0.51))


@pytest.mark.parametrize("offset", [0, 2020])
def test_dragging_samples_refits_the_bowl_and_they_can_be_put_back(offset):
    lab = revealed(lt.Samples(X + offset, Y))
    backdrop = lab.picture.backdrop
    drag(lab, "data", (5 + offset, 5), (4.5 + offset, 3))
    drag(lab, "data", (4.5 + offset, 3), (4.5 + offset, 1))
    drag(lab, "data", (1 + offset, 2), (1 + offset, 6))
    expected = np.polyfit(np.array([1, 2, 3, 4, 4.5]) + offset, [6, 4, 5, 4, 1], 1)
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx(expected)
    assert lab.picture.backdrop is backdrop
    act(lab, "put_back", "click")
    assert drawn_line(lab, style.BEST_LINE)[0] == pytest.approx(0.6)
    assert not drawn(lab, MOVED)


def test_the_rings_move_with_a_sample():
    lab = lt.labs.landscape(FIVE)
    drag(lab, "data", (5, 5), (5, 1))
    moved = lt.Samples(X, [2, 4, 5, 4, 1])
    rings = [mark for mark in lab.picture.marks if len(getattr(mark, "x", [])) > 50]
    assert rings
    for ring in rings:
        costs = [lt.cost(moved, *point) for point in zip(ring.x, ring.y, strict=True)]
        assert costs == pytest.approx([costs[0]] * len(costs))


def test_a_drag_from_empty_space_moves_nothing_and_says_why():
    lab = lt.labs.landscape(FIVE)
    drag(lab, "data", (4.5, 1), (3, 3))
    assert not drawn(lab, MOVED)
    assert "start the drag on it" in lab.picture.caption


def test_a_drag_on_large_data_counts_the_points_that_are_not_shown():
    lab = revealed(lt.make_samples(1000))
    (shown,) = drawn(lab, style.SAMPLES)
    drag(lab, "data", (shown.x[0], shown.y[0]), (1, -1))
    moved = lab.controls["points"].samples()
    assert (len(moved), moved.y[0]) == (1000, pytest.approx(-1))
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx(np.polyfit(moved.x, moved.y, 1))


def test_a_drag_that_would_leave_no_slope_is_refused():
    lab = revealed(lt.Samples([1, 3], [5, 11]))
    panel = lab.picture.backdrop.panels[1]
    drag(lab, "data", (1, 5), (panel.x_range[1], 7))
    drag(lab, "data", (3, 11), (panel.x_range[1], 9))
    assert len(drawn(lab, MOVED)[0].x) == 1
    assert "x would not vary" in lab.picture.caption
