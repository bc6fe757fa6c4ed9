import subprocess
import sys

import ipywidgets
import pytest

import linreg_teach as lt
from linreg_teach.drawing import Picture, style
from linreg_teach.labs.engine import Button, Drag, FrameSlider, Lab, Slider
from tests.cases import FIVE
from tests.labs.driving import act, drag, drawn, drawn_line, frame, point, send

BACKDROP = lt.figures.samples(FIVE).backdrop


def counting_lab():
    """Shows 12 divided by its slider, which fails at 0."""
    slider, draws = Slider("k", range(4), 1), []

    def picture():
        draws.append(slider.value)
        return Picture(BACKDROP, caption=f"{12 / slider.value:g}")

    controls = {
        "k": slider,
        "fail": Button("fail", lambda: {}["key"]),
        "jump": Button("jump", lambda: [slider.set(k) for k in (3, 1, 2)]),
        "drag": Drag(BACKDROP.panels[0], lambda _: int("<b>")),
    }
    return Lab("test", controls, picture), draws


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda lab: act(lab, "k", "set", 0), "ZeroDivisionError"),
        (lambda lab: act(lab, "fail", "click"), "KeyError"),
        (lambda lab: drag(lab, "data", (3, 3), (4, 4)), "<b>"),
    ],
)
def test_an_error_shows_under_the_last_good_picture_and_then_clears(fault, message):
    lab, _ = counting_lab()
    fault(lab)
    assert message in frame(lab)["error"]
    assert frame(lab)["caption"] == "12"
    act(lab, "k", "set", 2)
    assert (frame(lab)["error"], frame(lab)["caption"]) == ("", "6")


def test_an_action_draws_once_however_many_controls_it_moves():
    lab, draws = counting_lab()
    act(lab, "jump", "click")
    assert draws == [1, 2]


def test_a_message_that_comes_twice_or_late_is_acted_on_once():
    lab = lt.labs.genetic(FIVE, seed=0)
    clicks = [{"number": n, "kind": "click", "control": 2} for n in (1, 2)]
    for number in (1, 2, 2, 1):
        message = {"sender": "a", "number": number, "somethingWasLost": True}
        lab.view.channel._handle_custom_msg(message | {"events": clicks[:number]}, [])
    assert (lab.settings["seed"], frame(lab)["answers"]) == (2, {"a": 2})


def test_new_values_keep_a_slider_near_its_place():
    slider = Slider("k", range(10), 7)
    slider.offer([0, 6.5, 100])
    assert (slider.value, slider.widget.label) == (6.5, "6")


@pytest.mark.parametrize(
    ("keyword", "typed", "value", "readout"),
    [
        ("alpha", "0.50", 0.5, "0.50"),
        ("alpha", " 0,5 ", 0.5, "0.50"),
        ("alpha", "0.123", 0.123, "0.123"),
        ("alpha", "-3", 0.001, "0.001"),
        ("alpha", "0.004", 0.004, "0.004"),
        ("steps", "1,343", 1343, "1343"),
        ("steps", "7.4", 7, "7"),
        *(("alpha", nonsense, 0.2, "0.20") for nonsense in ["", "abc", "nan", "1e999", "<b>"]),
    ],
)
def test_a_typed_number_sets_the_slider_and_nonsense_does_not(keyword, typed, value, readout):
    lab = lt.labs.descent(lt.make_samples())
    act(lab, keyword, "type", typed)
    assert (lab.settings[keyword], lab.controls[keyword].widget.label) == (value, readout)
    assert not lab.error


def test_a_typed_frame_is_a_whole_frame():
    slider = FrameSlider("frame", 10)
    for typed, value in [("4", 4), ("6.2", 6), ("99", 10)]:
        slider.receive({"kind": "type", "value": typed})
        assert slider.value == value


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"alfa": 1}, "no alfa. Its keywords are: steps, alpha, show_cost, start"),
        ({"alpha": 9}, "that alpha. It must be at most 1.99"),
        ({"alpha": "1"}, "must be a number"),
        ({"steps": 2.5}, "whole number"),
        ({"start": (50, 0)}, "at most 10"),
        ({"show_cost": "yes"}, "True or False"),
    ],
)
def test_a_bad_keyword_is_explained(settings, words):
    with pytest.raises(ValueError, match=words):
        lt.labs.descent(lt.make_samples(), **settings)


def test_reset_returns_to_the_keywords_that_the_lab_opened_with():
    lab = lt.labs.descent(lt.make_samples(), alpha=1.234, start=(-5, 6))
    opening = lab.picture.caption
    lab.set(alpha=0.777, steps=3)
    point(lab, "map", 1, 1)
    send(lab, {"kind": "reset"})
    assert (lab.settings["alpha"], lab.picture.caption) == (1.234, opening)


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
    lab.set(noise_x=0.2, noise_y=0)
    (samples,) = drawn(lab, style.SAMPLES)
    assert samples.x - clean.x == pytest.approx(2 * (data.x - clean.x))
    assert samples.y == pytest.approx(clean.y)
    lab.set(n=7)
    assert len(drawn(lab, style.SAMPLES)[0].x) == 7


def test_no_lab_touches_pyplot_or_rcparams():
    script = """
import sys, matplotlib, linreg_teach as lt
from tests.labs.driving import opened
def refuse(*_): raise SystemExit("rcParams changed")
matplotlib.RcParams.__setitem__ = matplotlib.rc_context = refuse
for name in lt.labs.__all__:
    lab = opened(getattr(lt.labs, name), lt.make_samples())
    lab.still()
assert "matplotlib.pyplot" not in sys.modules
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("lab", "settings"),
    [(lt.labs.fit_by_hand, {"slope": 9000}), (lt.labs.descent, {"start": (9000, 0)})],
)
def test_a_refused_keyword_says_when_its_control_is_standardised(lab, settings):
    with pytest.raises(ValueError, match="is in standardised units, and must be at most"):
        lab(lt.load_dataset("cars"), **settings)
    with pytest.raises(ValueError, match=r"t must be at most 10"):
        lab(lt.make_samples(), **settings)
