import subprocess
import sys

import ipywidgets
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.drawing.picture import Picture
from linreg_teach.labs.engine.controls import Button, Play, Slider
from linreg_teach.labs.engine.lab import Lab
from tests.cases import FIVE
from tests.labs.driving import drawn, drawn_line, play_to_end, point, send

BACKDROP = lt.figures.samples(FIVE).backdrop


def counting_lab(last=None):
    """Shows 12 divided by its slider, which fails at 0."""
    slider, draws = Slider("k", [3, 2, 1, 0][::-1], 1), []

    def draw():
        draws.append(slider.value)
        return Picture(BACKDROP, caption=f"{12 / slider.value:g}")

    def jump_about():
        for slider.value in (3, 1, 2):
            pass

    controls = [slider, Button("fail", lambda: {}["key"]), Button("jump", jump_about)]
    lab = Lab("test", [*controls, Play(slider, last=last)], draw, {"data": lambda _: int("<b>")})
    return lab, slider, draws


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda lab: setattr(lab.controls["k"], "value", 0), "ZeroDivisionError"),
        (lambda lab: lab.controls["fail"].widget.click(), "KeyError"),
        (lambda lab: point(lab, "data", 3, 3), "<b>"),
    ],
)
def test_an_error_shows_under_the_last_good_picture_and_then_clears(fault, message):
    lab, slider, _ = counting_lab()
    fault(lab)
    assert message in lab.view.frame["error"]
    assert lab.view.frame["caption"] == "12"
    slider.value = 2
    assert (lab.view.frame["error"], lab.view.frame["caption"]) == ("", "6")


def test_an_action_draws_once_however_many_controls_it_moves():
    lab, _, draws = counting_lab()
    lab.controls["jump"].widget.click()
    assert draws == [1, 2]


def test_play_shows_every_frame_and_stops_at_the_last():
    lab, _, draws = counting_lab()
    play_to_end(lab)
    assert draws == [1, 2, 3]
    assert lab.view.frame["play_ms"] == 0
    assert lab.controls["Play"].widget.description == "Play"


def test_play_takes_its_first_step_at_once():
    lab, _, _ = counting_lab()
    lab.controls["Play"].widget.click()
    assert lab.view.frame["caption"] == "6"


def test_play_can_stop_short_of_the_slider_s_end():
    lab, slider, _ = counting_lab(last=lambda: 2)
    play_to_end(lab)
    assert slider.value == 2


def test_a_tick_that_arrives_after_pause_does_nothing():
    lab, slider, _ = counting_lab()
    lab.controls["Play"].widget.click()
    assert lab.view.frame["play_ms"] > 0
    lab.controls["Play"].widget.click()
    send(lab, kind="tick")
    assert slider.value == 2


def test_play_at_the_end_rewinds_and_an_error_stops_it():
    lab, slider, _ = counting_lab()
    slider.value = 3
    lab.controls["Play"].widget.click()
    assert slider.value == 0
    assert lab.view.frame["play_ms"] == 0


def test_new_values_keep_a_slider_near_its_place():
    slider = Slider("k", range(10), 7)
    slider.set_values([0, 6.5, 100])
    assert (slider.value, slider.widget.label) == (6.5, "6")


def test_letting_go_of_a_panel_is_answered_and_keeps_the_picture_and_its_error():
    lab, _, draws = counting_lab()
    point(lab, "data", 3, 3)
    held = lab.view.frame
    send(lab, kind="release", id="let go")
    assert lab.view.frame == held | {"answers": "let go"}
    assert held["error"]
    assert draws == [1]


def test_closing_a_lab_leaves_no_widget_behind():
    living = ipywidgets.widgets.widget._instances
    before = set(living)
    lt.labs.fit_by_hand(FIVE).close()
    assert set(living) == before


def test_the_noise_lab_starts_on_the_data_and_stretches_the_same_draws():
    data, clean = lt.make_samples(), lt.make_samples(noise_x=0, noise_y=0)
    lab = lt.labs.noise(data)
    assert drawn(lab, style.SAMPLES)[0].x == pytest.approx(data.x)
    assert drawn_line(lab, style.TRUE_LINE) == pytest.approx((5, 0.2))
    lab.controls["noise in x"].value, lab.controls["noise in y"].value = 0.2, 0
    (samples,) = drawn(lab, style.SAMPLES)
    assert samples.x - clean.x == pytest.approx(2 * (data.x - clean.x))
    assert samples.y == pytest.approx(clean.y)
    lab.controls["points n"].value = 7
    assert len(drawn(lab, style.SAMPLES)[0].x) == 7


def test_no_lab_touches_pyplot_or_rcparams():
    script = """
import sys, matplotlib, linreg_teach as lt
def refuse(*_): raise SystemExit("rcParams changed")
matplotlib.RcParams.__setitem__ = matplotlib.rc_context = refuse
for name in lt.labs.__all__:
    lab = getattr(lt.labs, name)(lt.make_samples())
    lab.react(lambda: None)
assert "matplotlib.pyplot" not in sys.modules
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
