import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.labs.groups_lab import ONE_LINE, UNGROUPED
from tests.cases import awkward_table
from tests.labs.driving import drawn, drawn_line, opened

IRIS = lt.load_table("iris")


@pytest.mark.parametrize(("keyword", "sign"), [("grouped", "+"), ("interaction", "*")])
def test_the_groups_lines_are_lms(keyword, sign):
    uneven = IRIS.iloc[20:135]
    fit = lt.lm(f"Sepal.Width ~ Sepal.Length {sign} Species", uneven)
    marks = lt.labs.groups(uneven, **{keyword: True}).picture.marks
    lines = [mark for mark in marks if not mark.pen.marker and mark.pen != ONE_LINE]
    assert len(lines) == 3
    for line in lines:
        rows = {"Sepal.Length": line.x, "Species": [line.pen.label] * 2}
        assert line.y == pytest.approx(fit.predict(rows))


def test_sliding_the_groups_together_turns_the_line_to_the_slope_within_them():
    lab = lt.labs.groups()
    slopes = []
    for together in 0, 50, 100:
        lab.set(together=together)
        (points,) = drawn(lab, UNGROUPED)
        assert drawn_line(lab, ONE_LINE) == pytest.approx(np.polyfit(points.x, points.y, 1))
        slopes.append(round(drawn_line(lab, ONE_LINE)[0], 4))
    assert slopes[::2] == [-0.0619, 0.3499]


def test_an_interaction_needs_the_groups():
    lab = lt.labs.groups(interaction=True)
    assert lab.settings["grouped"]
    lab.set(grouped=False)
    assert not lab.settings["interaction"]


def test_a_slope_that_the_groups_cannot_tell_is_not_given():
    lab = opened(lt.labs.groups, awkward_table("x constant in groups"), grouped=True)
    assert "the slope is undefined" in lab.picture.caption


def test_too_many_groups_are_refused():
    with pytest.raises(ValueError, match="at most 6 groups"):
        lt.labs.groups(group="Petal.Width")
