import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.labs.sampling_lab import DEMING, FITS, HOLDS, MISSES, POINTS, SLOPES
from tests.cases import awkward
from tests.labs.driving import drawn

USUAL = lt.make_samples()


def centre_of(lab, pen):
    """The mean of a drawn histogram."""
    (outline,) = drawn(lab, pen)
    return np.average(outline.x[1:-1], weights=outline.y[1:-1])


def intervals(lab, pen):
    return drawn(lab, pen)[0].x.reshape(-1, 3)[:, :2]


def test_the_first_sample_and_line_are_the_lesson_s_own():
    lab = lt.labs.sampling(USUAL)
    assert drawn(lab, POINTS)[0].y == pytest.approx(USUAL.y)
    (lines,) = drawn(lab, FITS)
    assert lines.y[:2] == pytest.approx(np.polyval(np.polyfit(USUAL.x, USUAL.y, 1), lines.x[:2]))


def test_the_picture_and_caption_show_the_simulation():
    lab, repeats = lt.labs.sampling(USUAL), lt.repeat_sampling(USUAL, 500, USUAL.recipe.seed)
    assert centre_of(lab, SLOPES) == pytest.approx(repeats.slopes.mean(), abs=0.01)
    assert f"mean {repeats.slopes.mean():.2f}" in lab.picture.caption
    assert f"{repeats.coverage:.0%} of the intervals" in lab.picture.caption
    assert "formula gives a mean of 4.49" in lab.picture.caption
    assert list(drawn(lab, style.TRUE_LINE, "intervals")[0].x) == [5, 5]
    assert {lower < 5 < upper for lower, upper in intervals(lab, HOLDS)} == {True}
    assert {lower < 5 < upper for lower, upper in intervals(lab, MISSES)} == {False}


def test_only_noise_in_x_moves_the_histogram():
    lab = lt.labs.sampling(USUAL)
    backdrop = lab.picture.backdrop
    lab.set(noise_x=0.3)
    assert centre_of(lab, SLOPES) == pytest.approx(2.5, abs=0.1)
    lab.set(noise_x=0)
    lab.set(noise_y=1)
    assert centre_of(lab, SLOPES) == pytest.approx(5, abs=0.06)
    assert len(intervals(lab, MISSES)) < 5
    assert lab.picture.backdrop is backdrop


def test_more_points_close_in_on_the_wrong_slope():
    lab = lt.labs.sampling(USUAL)
    lab.set(n=1000)
    assert centre_of(lab, SLOPES) == pytest.approx(4.47, abs=0.02)
    assert not len(intervals(lab, HOLDS))


def test_deming_is_shown_only_on_request_and_stays_on_the_truth():
    assert not drawn(lt.labs.sampling(USUAL), DEMING)
    lab = lt.labs.sampling(USUAL, deming=True)
    lab.set(n=200)
    for noise in [0, 0.1, 0.3]:
        lab.set(noise_x=noise)
        assert centre_of(lab, DEMING) == pytest.approx(5, abs=0.06)


def test_slopes_off_the_scale_are_counted():
    lab = lt.labs.sampling(USUAL)
    lab.set(n=3, noise_y=1)
    slopes = lt.repeat_sampling(lt.make_samples(3, noise_y=1), 500, USUAL.recipe.seed).slopes
    low, high = drawn(lab, SLOPES)[0].panel.x_range
    note = f"{np.sum((slopes < low) | (slopes > high))} off the scale"
    assert note in [getattr(mark, "text", "") for mark in lab.picture.marks]


def test_measured_data_is_told_what_stands_in_and_where_n_stops():
    caption = lt.labs.sampling(awkward("a million rows")).picture.caption
    assert "best line is used as the true line. n is at most 1,000" in caption
