import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.drawing.paths import START
from linreg_teach.figures.learning_rates import CHOSEN_RATE, LIMIT
from linreg_teach.figures.scenes.descent import ALLOWED, LEVEL, NOW, PATH
from tests.cases import FIVE, awkward
from tests.labs.driving import drag, drawn, drawn_line, play_to_end, point

DATA = lt.make_samples()
ALPHA = "learning rate α"


def points(lab, pen, panel="map"):
    (mark,) = drawn(lab, pen, panel)
    return np.column_stack([mark.x, mark.y])


def students(x, y, slope, intercept):
    return np.mean((slope * x + intercept - y) * x), np.mean(slope * x + intercept - y)


def test_every_panel_shows_the_same_step_of_the_lesson_s_run():
    lab, run = lt.labs.descent(DATA), lt.gradient_descent(DATA, (-8, -8), 0.2)
    assert f"in {run.steps:,} steps" in lab.picture.caption
    lab.controls["steps"].value = 10
    assert points(lab, PATH)[:11] == pytest.approx(run.path[:11])
    assert points(lab, NOW)[0] == pytest.approx(run.path[10])
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx(run.path[10])
    assert points(lab, PATH, "cost")[:, 1] == pytest.approx(run.costs[:11])
    assert [lt.cost(DATA, *line) for line in points(lab, LEVEL)] == pytest.approx(
        [run.costs[10]] * 73
    )


def test_a_step_leaves_its_contour_at_right_angles_on_screen():
    (path,) = drawn(lt.labs.descent(DATA), PATH, "map")
    across, down = path.panel.to_pixels(path.x[:2], path.y[:2])
    by_slope, by_intercept = students(DATA.x, DATA.y, -8, -8)
    assert -np.diff(down) / np.diff(across) == pytest.approx(by_intercept / by_slope)


def test_dragging_sets_the_start_and_the_rate():
    lab = lt.labs.descent(DATA)
    drag(lab, "map", (0, 0), (-3, 6.5))
    point(lab, "alpha", 0.9, 0.5)
    assert points(lab, START)[0] == pytest.approx((-3, 6.5))
    assert points(lab, CHOSEN_RATE, "alpha")[0, 0] == lab.controls[ALPHA].value == 0.9
    assert points(lab, PATH)[1] == pytest.approx(lt.gradient_descent(DATA, (-3, 6.5), 0.9).path[1])


@pytest.mark.parametrize("data", [DATA, FIVE])
def test_the_marked_limit_is_exact_and_on_the_slider(data):
    design = np.column_stack([data.x, data.x**0])
    limit = 2 / np.linalg.eigvalsh(design.T @ design / len(data))[1]
    lab = lt.labs.descent(data)
    assert points(lab, LIMIT, "alpha")[0, 0] == pytest.approx(limit)
    for share, words in [(0.01, "crawls"), (0.9, "reaches"), (1.1, "diverges"), (1, "for ever")]:
        lab.controls[ALPHA].value = share * limit
        assert words in lab.picture.caption


def test_a_long_zigzag_is_thinned_but_still_zigzags():
    lab = lt.labs.descent(DATA)
    lab.controls[ALPHA].value = 1.597
    path = points(lab, PATH)
    sides = np.sign(path[:, 0] * DATA.x.mean() + path[:, 1] - DATA.y.mean())
    assert len(path) < 250
    assert np.mean(sides[1:] != sides[:-1]) > 0.95


def test_a_runaway_path_ends_once_it_is_far_off_the_map():
    lab = lt.labs.descent(DATA)
    lab.controls[ALPHA].value = 1.9
    assert 10 < np.abs(points(lab, PATH)).max() < 100
    assert np.abs(points(lab, NOW)).max() > 1e6


def test_play_stops_where_the_run_ends():
    lab = lt.labs.descent(DATA)
    lab.controls[ALPHA].value = 1.4
    assert 30 < play_to_end(lab) < 60
    assert lab.controls["steps"].value == 200
    assert points(lab, NOW)[0] == pytest.approx(np.polyfit(DATA.x, DATA.y, 1))


@pytest.mark.parametrize("gradient", [None, students])
def test_years_end_on_the_line_in_the_data_s_units(gradient):
    lab = lt.labs.descent(awkward("years"), gradient)
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((0.6, -1209.8))
    assert "reaches the minimum" in lab.picture.caption


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (np.negative, "sign flipped"),
        (lambda g: np.multiply(g, 10), "too large"),
        (lambda g: (g[1], g[1]), "short of the minimum"),
        (np.sign, "after 200 steps"),
    ],
)
def test_a_student_s_gradient_drives_the_path(change, words):
    def gradient(*arguments):
        return change(students(*arguments))

    lab = lt.labs.descent(DATA, gradient)
    run = lt.gradient_descent(DATA, points(lab, START)[0], 0.2, 3, gradient=gradient)
    assert points(lab, PATH)[:4] == pytest.approx(run.path)
    assert words in lab.picture.caption


def test_a_flipped_sign_climbs_for_several_steps_in_view():
    lab = lt.labs.descent(DATA, lambda *arguments: np.negative(students(*arguments)))
    assert (np.diff(points(lab, PATH, "cost")[:, 1]) > 0).all()
    assert (np.abs(points(lab, PATH)[:5]) < 10).all()


def test_a_linear_gradient_is_not_called_again_for_each_frame():
    calls = []
    lab = lt.labs.descent(DATA, lambda *arguments: calls.append(1) or students(*arguments))
    lab.controls[ALPHA].value = 1
    assert len(calls) < 10


def fails_on_the_way(x, y, slope, intercept):
    if 1 < slope < 2 and len(x) > 3:
        raise KeyError("lost")
    return np.sign(students(x, y, slope, intercept))


@pytest.mark.parametrize(
    ("gradient", "words"),
    [
        (lambda x, y, slope, intercept: ..., "not written yet"),
        (lambda x, y, slope, intercept: print(end=""), "returned nothing"),
        (lambda x, y, slope, intercept: x.average(), "x.average()"),
        (lambda x, y, slope, intercept: 1.0, "single number"),
        (lambda x, y, slope, intercept: (np.nan, 0), "NaN"),
        (lambda x, y, slope, intercept: (x @ [1, 2, 3], 0), "raised ValueError"),
        (lambda x, y: (0, 0), "must take"),
        ((1.0, 2.0), "function itself"),
        (fails_on_the_way, "KeyError"),
    ],
)
def test_an_unusable_gradient_gets_a_message_and_the_lab_still_responds(gradient, words):
    lab = lt.labs.descent(DATA, gradient)
    assert words in lab.picture.caption
    assert not drawn(lab, PATH)
    play_to_end(lab)
    point(lab, "map", -5, 5)
    assert points(lab, START)[0] == pytest.approx((-5, 5))
    assert not lab.error


def test_a_run_that_looks_finished_is_not_called_short_of_the_minimum():
    lab = lt.labs.descent(lt.make_samples())
    lab.controls["learning rate α"].value = 1.59
    assert "4.51x + 0.511" in lab.picture.caption
    assert "very near the minimum" in lab.picture.caption


@pytest.mark.parametrize("gradient", [None, lambda x, y, slope, intercept: ...])
def test_the_steps_slider_shows_on_the_chart_even_past_the_end_of_the_run(gradient):
    lab = lt.labs.descent(lt.make_samples(), gradient)
    lab.controls["steps"].value = 1500
    (limit,) = drawn(lab, ALLOWED)
    assert limit.x.tolist() == [1501, 1501]
