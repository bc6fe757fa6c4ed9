"""Backdrops are painted before a switch or menu brings them, and that changes nothing else."""

from itertools import count

import pytest

import linreg_teach as lt
from linreg_teach.labs import data_chooser
from linreg_teach.labs.engine.stages import MOST_AHEAD, MOST_KEPT, Stages
from tests.cases import FIVE
from tests.labs.driving import send


def reach(lab, label):
    """What the browser is sent while a hand is on its way to a control."""
    (number,) = (
        int(name.removeprefix("lt-previews-"))
        for name in lab.controls[label].widget._dom_classes
        if name.startswith("lt-previews-")
    )
    replies = []
    lab.view.send = replies.append
    for option in count():
        send(lab, kind="ahead", control=number, option=option)
        if not replies[-1]["more"]:
            break
    return [reply["stage"] for reply in replies if reply["stage"]]


def forbid_painting(monkeypatch):
    monkeypatch.delattr("linreg_teach.labs.engine.stages.svg_of")


def lab_on(tmp_path, text):
    (path := tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    return lt.labs.your_data(path)


@pytest.mark.parametrize(
    ("name", "label"), [("landscape", "zoom to the valley"), ("race", "standardise")]
)
def test_a_switch_needs_no_warning(name, label, monkeypatch):
    lab = getattr(lt.labs, name)(lt.make_samples())
    first = lab.view.stage["svg"]
    forbid_painting(monkeypatch)
    lab.controls[label].value = True
    assert lab.error == ""
    assert lab.view.stage["svg"] != first


@pytest.mark.parametrize("frame", [1, 4, 10])
def test_the_sweep_s_menu_is_ready_at_any_frame(frame, monkeypatch):
    lab = lt.labs.sweep(lt.make_samples())
    lab.controls["frame"].value = frame
    (stage,) = reach(lab, "sweep")
    forbid_painting(monkeypatch)
    lab.controls["sweep"].value = True
    assert (lab.error, lab.view.stage) == ("", stage)


def test_every_data_set_is_ready_and_has_a_picture_of_its_own(monkeypatch):
    lab = lt.labs.your_data()
    stages, menu = reach(lab, "data"), lab.controls["data"]
    forbid_painting(monkeypatch)
    assert len({stage["key"] for stage in stages}) == len(menu.options) - 1
    for menu.widget.index, stage in enumerate(stages, 1):
        assert (lab.error, lab.view.stage) == ("", stage)


@pytest.mark.parametrize(
    ("label", "column", "names"),
    [("x", "c", "cb"), ("x", "b", "ba"), ("y", "c", "ac"), ("y", "a", "ba")],
)
def test_a_file_s_columns_are_ready(label, column, names, tmp_path, monkeypatch):
    lab = lab_on(tmp_path, "a,b,c\n1,5,9\n2,7,4\n4,8,3\n")
    reach(lab, label)
    forbid_painting(monkeypatch)
    lab.controls[label].widget.value = column
    assert (lab.error, lab.samples.x_name + lab.samples.y_name) == ("", names)


def test_reaching_a_menu_leaves_the_samples_the_frame_and_a_question_as_they_are(tmp_path):
    lab = lab_on(tmp_path, "when,b,c\n1/2/2024,5,9\n1/3/2024,7,4\n1/4/2024,8,3\n")
    asking = lab.view.frame
    assert "read with" in asking["error"]
    assert [stage["description"][:11] for stage in reach(lab, "x")] == ["b against c"]
    assert lab.view.frame == asking
    lab.controls["read with"].widget.value = "day/month/year"
    samples = lab.samples
    for label in ("data", "y"):
        reach(lab, label)
    assert lab.samples is samples


def test_only_the_nearest_columns_of_a_small_file_are_read_ahead(tmp_path, monkeypatch):
    rows = [[f"c{i}" for i in range(30)], *([i * k + 1 for i in range(30)] for k in (1, 5, 2))]
    lab = lab_on(tmp_path, "".join(",".join(map(str, row)) + "\n" for row in rows))
    lab.controls["y"].widget.value = "c20"
    ready = {int(stage["description"].split()[0][1:]) for stage in reach(lab, "y")}
    assert ready == set(range(20 - MOST_AHEAD // 2, 21 + MOST_AHEAD // 2)) - {20}
    monkeypatch.setattr(data_chooser, "MOST_PREVIEWED_BYTES", 100)
    assert reach(lab, "x") == []


def test_backdrops_that_differ_in_one_value_do_not_share_a_painting():
    nudged = FIVE.with_values(FIVE.x, FIVE.y + 1e-3 * (FIVE.x == FIVE.x[2]))
    first, again, other = (lt.figures.samples(data).backdrop for data in (FIVE, FIVE, nudged))
    assert first.fingerprint == again.fingerprint != other.fingerprint


def test_the_backdrop_that_was_used_longest_ago_is_forgotten(monkeypatch):
    monkeypatch.setattr("linreg_teach.labs.engine.stages.svg_of", lambda _: "")
    stages = Stages([], {})
    used, unused, *later = (
        lt.figures.samples(lt.make_samples(seed=seed)).backdrop for seed in range(MOST_KEPT + 1)
    )
    kept, dropped = stages.of(used), stages.of(unused)
    for backdrop in [used, *later]:
        stages.of(backdrop)
    assert stages.of(used) is kept
    assert stages.of(unused) is not dropped
