"""What holds for every lab, whatever it teaches."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

import linreg_teach as lt
from linreg_teach.drawing.fonts import text_width
from linreg_teach.labs.engine import Button, Choice, Play, Slider, Switch
from tests.cases import AWKWARD, AWKWARD_TABLES, CONSTANT_X, as_table, awkward, awkward_table
from tests.labs.driving import TABLE_LABS, act, drag, frame, opened, play_to_end, send


def lab_in_the_contributors_guide():
    guide = (Path(__file__).parents[2] / "docs" / "contributing.md").read_text(encoding="utf-8")
    module = {"__package__": "linreg_teach.labs"}
    exec(re.search(r"level_lab.py`:\s+```python(.*?)```", guide, re.DOTALL)[1], module)
    return module["level"]


LABS = [*(getattr(lt.labs, name) for name in lt.labs.__all__), lab_in_the_contributors_guide()]
every_lab = pytest.mark.parametrize("build", LABS)
every_table_lab = pytest.mark.parametrize("build", [b for b in LABS if b.__name__ in TABLE_LABS])


def shown(lab):
    """All that the browser was last sent, once it is known to be fit to show."""
    sent, stage = frame(lab), lab.view.channel.stage
    assert sent["error"] == ""
    assert not re.search(r"\b(nan|inf)\b", lab.view.channel.frame + stage)
    assert sent["caption"]
    return sent["layers"], sent["caption"], stage


def moves_of(lab, keyword):
    """Functions that put a control at each of its ends, as the browser would."""
    control = lab.controls[keyword]
    if isinstance(control, Button) and not isinstance(control, Play):
        return [partial(act, lab, keyword, "click")]
    if control.panel:
        (panel,) = (panel for panel in lab.picture.backdrop.panels if panel.name == control.panel)
        return [partial(drag_across, lab, panel)]
    values = []
    if isinstance(control, Slider):
        values = [0, len(control.values) - 1]
    elif isinstance(control, Switch):
        values = [not control.value, control.value]
    elif isinstance(control, Choice):
        values = range(len(control.options))
    return [partial(act, lab, keyword, "set", value) for value in values]


def drag_across(lab, panel):
    (left, right), (low, high) = panel.x_range, panel.y_range
    drag(lab, panel.name, (left, high), (right, low))
    drag(lab, panel.name, ((left + right) / 2, (low + high) / 2), (right, high))


@every_lab
def test_every_control_changes_what_is_drawn_and_can_be_given_as_a_keyword(build):
    data = lt.make_samples()
    for keyword in opened(build, data).controls:
        lab = opened(build, data)
        opening = lab.settings
        if keyword == "play":
            assert play_to_end(lab) > 1
        seen = [shown(lab)]
        for move in (moves := moves_of(lab, keyword)):
            move()
            seen.append(shown(lab))
            twin = opened(build, data, **lab.settings)
            assert twin.settings == lab.settings
            assert shown(twin)[1].splitlines()[0] == shown(lab)[1].splitlines()[0]
        assert not moves or any(picture != seen[0] for picture in seen), keyword
        send(lab, {"kind": "reset"})
        assert lab.settings == opening


@every_lab
@pytest.mark.parametrize("case", AWKWARD)
def test_opens_and_responds_on_awkward_data(build, case):
    assert_responds(opened(build, awkward(case)))


@every_table_lab
@pytest.mark.parametrize("case", AWKWARD_TABLES)
def test_opens_and_responds_on_awkward_tables(build, case):
    assert_responds(opened(build, awkward_table(case)))


@every_table_lab
def test_a_table_that_cannot_be_used_is_refused_with_the_reason(build):
    table = as_table(lt.make_samples())
    for damaged, reason in [
        (table.assign(y="tall"), "'y' must hold only numbers"),
        (table.assign(y=float("nan")), "no rows"),
        (table.assign(y=float("inf")), "infinity"),
        (table.head(0), "no rows"),
    ]:
        with pytest.raises(ValueError, match=reason):
            opened(build, damaged)
    with pytest.raises(ValueError, match=r"no column.*'other', 'kind'"):
        build(table)


def assert_responds(lab):
    first, changed = shown(lab), False
    for keyword in lab.controls:
        for move in moves_of(lab, keyword):
            move()
            changed |= shown(lab) != first
    assert changed
    lab.close()


def text_box(element):
    """The left, top, right and bottom of upright SVG text."""
    across, down = map(int, re.findall(r"-?\d+", element["transform"])[:2])
    size = element["font-size"]
    width = text_width(element["text"], size)
    left = across - width * {"start": 0, "middle": 0.5, "end": 1}[element["text-anchor"]]
    return left, down - size / 2, left + width, down + size / 2


@every_lab
def test_no_words_cover_the_factor_of_an_axis_on_house_prices(build):
    houses = lt.make_samples(slope=2000, x_range=(40, 250), noise_y=50_000)
    lab = opened(build, houses)
    texts = [*json.loads(lab.view.channel.stage)["layers"][-1], *frame(lab)["layers"][-1]]
    upright = [text for text in texts if text["text"] and "rotate(0)" in text["transform"]]
    for factor in upright:
        if factor["text-anchor"] == "start" and re.fullmatch(r"1e\d+", factor["text"]):
            left, top, right, bottom = text_box(factor)
            for other in upright:
                x1, y1, x2, y2 = text_box(other)
                overlaps = x1 < right and left < x2 and y1 < bottom and top < y2
                assert other is factor or not overlaps, other["text"]


@every_lab
def test_constant_x_is_explained(build):
    assert "does not vary" in opened(build, CONSTANT_X).picture.caption


@every_lab
def test_data_of_the_wrong_kind_is_refused(build):
    with pytest.raises(ValueError, match="table" if build.__name__ in TABLE_LABS else "Samples"):
        build([1, 2, 3])


@every_lab
def test_shows_as_a_widget_a_still_and_a_line_of_text(build):
    lab = opened(build, lt.make_samples())
    data, metadata = lab._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"].startswith("Lab: ")
    assert data["text/plain"].endswith(lab.picture.caption)
    assert len(metadata["image/png"]["alt"]) > 20
