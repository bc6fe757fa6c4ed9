import re
import time

import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.drawing.style import START
from linreg_teach.labs import descent_lab
from linreg_teach.labs.descent_lab import CHOSEN_RATE, LEVEL, LIMIT, NOW, PATH
from tests.cases import FIVE, awkward
from tests.labs.driving import drag, drawn, drawn_line, play_to_end, point

DATA = lt.make_samples()


def points(lab, pen, panel="map"):
    (mark,) = drawn(lab, pen, panel)
    return np.column_stack([mark.x, mark.y])


def students(x, y, slope, intercept):
    return np.mean((slope * x + intercept - y) * x), np.mean(slope * x + intercept - y)


def test_every_panel_shows_the_same_step_of_the_lesson_s_run():
    lab, run = lt.labs.descent(DATA), lt.gradient_descent(DATA, (-8, -8), 0.2)
    assert f"from step 243. Converged after {run.steps:,} steps" in lab.picture.caption
    lab.set(steps=10)
    assert points(lab, PATH)[:11] == pytest.approx(run.path[:11])
    assert points(lab, NOW)[0] == pytest.approx(run.path[10])
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx(run.path[10])
    lab.set(show_cost=True)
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
    assert points(lab, CHOSEN_RATE, "alpha")[0, 0] == lab.controls["alpha"].value == 0.9
    assert points(lab, PATH)[1] == pytest.approx(lt.gradient_descent(DATA, (-3, 6.5), 0.9).path[1])


@pytest.mark.parametrize("data", [DATA, FIVE])
def test_the_marked_limit_is_exact_and_on_the_slider(data):
    design = np.column_stack([data.x, data.x**0])
    limit = 2 / np.linalg.eigvalsh(design.T @ design / len(data))[1]
    lab = lt.labs.descent(data)
    assert points(lab, LIMIT, "alpha")[0, 0] == pytest.approx(limit)
    for share, words in [
        (0.01, "before reaching"),
        (0.9, "Converged"),
        (1.1, "diverges"),
        (1, "for ever"),
    ]:
        lab.controls["alpha"].move_near(share * limit)
        assert words in lab.picture.caption


def test_a_long_zigzag_is_thinned_but_still_zigzags():
    lab = lt.labs.descent(DATA)
    lab.set(alpha=1.597)
    path = points(lab, PATH)
    sides = np.sign(path[:, 0] * DATA.x.mean() + path[:, 1] - DATA.y.mean())
    assert len(path) < 250
    assert np.mean(sides[1:] != sides[:-1]) > 0.95


def test_a_runaway_path_ends_once_it_is_far_off_the_map():
    lab = lt.labs.descent(DATA)
    lab.set(alpha=1.9)
    assert 10 < np.abs(points(lab, PATH)).max() < 100
    assert np.abs(points(lab, NOW)).max() > 1e6


def test_play_stops_where_the_run_ends():
    lab = lt.labs.descent(DATA)
    lab.set(alpha=1.4)
    assert 30 < play_to_end(lab) < 60
    assert lab.controls["steps"].value == 200
    assert points(lab, NOW)[0] == pytest.approx(np.polyfit(DATA.x, DATA.y, 1))


@pytest.mark.parametrize("gradient", [None, students])
def test_years_end_on_the_line_in_the_data_s_units(gradient):
    lab = lt.labs.descent(awkward("years"), gradient)
    assert drawn_line(lab, style.YOUR_LINE) == pytest.approx((0.6, -1209.8))
    assert "Converged" in lab.picture.caption


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (np.negative, "sign wrong"),
        (lambda g: np.multiply(g, 10), "10 times the true one"),
        (lambda g: (g[1], g[1]), "settled on the wrong line"),
        (lambda g: (g[1], g[0] * 0.9), "The cost rose from 12.78 to"),
        (np.sign, "differs from the true one"),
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
    lab.set(show_cost=True)
    assert (np.diff(points(lab, PATH, "cost")[:, 1]) > 0).all()
    assert (np.abs(points(lab, PATH)[:5]) < 10).all()


def test_a_student_s_gradient_is_called_for_every_step_of_every_run():
    visited = set()

    def gradient(x, y, slope, intercept):
        visited.add((slope, intercept))
        return students(x, y, slope, intercept)

    lab = lt.labs.descent(DATA, gradient, start=(-8, -8))
    lab.set(alpha=1)
    assert "Converged" in lab.picture.caption
    for alpha in (0.2, 1):
        run = lt.gradient_descent(DATA, (-8, -8), alpha, gradient=students)
        assert set(map(tuple, run.path[:-1])) <= visited


@pytest.mark.parametrize("nudge", [1e-3, 1e-6])
@pytest.mark.parametrize("back", [0, 1])
def test_a_right_gradient_by_nudging_reaches_the_minimum(nudge, back):
    def gradient(x, y, *line):
        def cost(slope, intercept):
            return np.mean((slope * x + intercept - y) ** 2) / 2

        moves = nudge * np.eye(2)
        return [(cost(*line + m) - cost(*line - back * m)) / (nudge + back * nudge) for m in moves]

    assert "Converged" in lt.gradient_descent(DATA, (0, -2), 0.2, 2000, gradient=gradient).message


def test_a_right_gradient_with_a_small_rate_is_called_right():
    assert "Your gradient is right" in lt.labs.descent(DATA, students, alpha=0.01).picture.caption


def test_a_gradient_that_is_too_slow_to_finish_is_told_so(monkeypatch):
    monkeypatch.setattr(descent_lab, "MOST_SECONDS", 0.02)
    lab = lt.labs.descent(DATA, lambda *arguments: time.sleep(0.005) or students(*arguments))
    assert "Each step takes about" in lab.picture.caption


@pytest.mark.parametrize("alpha", [1.598, 1.6, 1.7])
def test_a_diverging_run_says_truly_when_its_cost_begins_to_rise(alpha):
    caption = lt.labs.descent(DATA, alpha=alpha).picture.caption
    step = int(re.search(r"rises from step (\d+) on", caption)[1])
    changes = np.diff(lt.gradient_descent(DATA, (-8, -8), alpha, 2000).costs)
    assert (changes[:step] < 0).all()
    assert (changes[step:] > 0).all()


def test_on_real_data_the_rate_is_marked_as_standardised_beside_the_raw_limit():
    cars = lt.load_dataset("cars")
    lab = lt.labs.descent(cars)
    assert lab.controls["alpha"].widget.description.endswith("(std)")
    assert "Raw data needs α < 0.0075" in lab.picture.caption
    assert "below 0.0075" in lt.gradient_descent(cars, alpha=0.2).message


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


def test_a_run_that_looks_finished_is_said_to_be_near_the_minimum():
    caption = lt.labs.descent(DATA, alpha=1.59).picture.caption
    assert "4.51x + 0.511" in caption
    assert "within 1% of the minimum" in caption
