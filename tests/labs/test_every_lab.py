"""What holds for every lab, whatever it teaches."""

import json
import re

import pytest

import linreg_teach as lt
from linreg_teach.labs.engine.controls import Button, Choice, Play, Slider, Switch
from tests.cases import AWKWARD, CONSTANT_X, awkward
from tests.labs.driving import drag, play_to_end

every_lab = pytest.mark.parametrize("name", lt.labs.__all__)


def shown(lab):
    """All that the browser was last sent, once it is known to be fit to show."""
    frame, stage = lab.view.frame, lab.view.stage
    assert frame["error"] == ""
    assert not re.search(r"\b(nan|inf)\b", json.dumps([frame, stage], allow_nan=False))
    assert frame["caption"]
    assert len(frame["layers"]) == len(stage["layout"]["panels"]) + 1
    return frame["layers"], frame["caption"], stage["layers"]


def settings_of(control):
    """Functions that put a control at each of its ends."""
    if isinstance(control, Slider):
        values = [control.values[0], control.values[-1]]
    elif isinstance(control, Switch):
        values = [not control.value, control.value]
    elif isinstance(control, Choice):
        return [lambda v=v: setattr(control.widget, "value", v) for v in control.options]
    elif isinstance(control, Button) and not isinstance(control, Play):
        return [control.widget.click]
    else:
        return []
    return [lambda value=value: setattr(control, "value", value) for value in values]


def drag_across(lab, panel):
    (left, right), (low, high) = panel.x_range, panel.y_range
    drag(lab, panel.name, (left, high), (right, low))
    drag(lab, panel.name, ((left + right) / 2, (low + high) / 2), (right, high))


@every_lab
def test_every_control_changes_what_is_drawn(name):
    for label in getattr(lt.labs, name)(lt.make_samples()).controls:
        lab = getattr(lt.labs, name)(lt.make_samples())
        if "Play" in lab.controls:
            assert play_to_end(lab) > 1
        seen = [shown(lab)]
        for setting in (settings := settings_of(lab.controls[label])):
            setting()
            seen.append(shown(lab))
        assert not settings or any(picture != seen[0] for picture in seen), label
        lab.close()


@every_lab
@pytest.mark.parametrize("case", AWKWARD)
def test_opens_and_responds_on_awkward_data(name, case):
    lab = getattr(lt.labs, name)(awkward(case))
    first, changed = shown(lab), False
    for control in lab.controls.values():
        for setting in settings_of(control):
            setting()
            changed |= shown(lab) != first
    for panel in lab.picture.backdrop.panels:
        if panel.name in lab.drags:
            drag_across(lab, panel)
            changed |= shown(lab) != first
    assert changed
    lab.close()


@every_lab
def test_constant_x_is_explained(name):
    assert "does not vary" in getattr(lt.labs, name)(CONSTANT_X).view.frame["caption"]


@every_lab
def test_anything_but_samples_is_refused(name):
    with pytest.raises(ValueError, match="Samples"):
        getattr(lt.labs, name)([1, 2, 3])


@every_lab
def test_shows_as_a_widget_a_still_and_a_line_of_text(name):
    data, metadata = getattr(lt.labs, name)(lt.make_samples())._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"].startswith("Lab: ")
    assert len(metadata["image/png"]["alt"]) > 20
