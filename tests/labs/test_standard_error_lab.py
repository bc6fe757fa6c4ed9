import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.figures.repeats import SLOPES, SPREAD, STANDARD_ERROR
from linreg_teach.labs.standard_error_lab import NEWEST_FIT, NEWEST_SLOPE
from tests.labs.driving import act, drawn, drawn_line, play_to_end

EXACT_X = lt.make_samples(noise_x=0, noise_y=1)


def reach(lab, pen):
    return np.ptp(drawn(lab, pen)[0].x) / 2


def sample_on_show(lab):
    (points,) = drawn(lab, style.SAMPLES)
    return lt.Samples(points.x, points.y)


def test_it_opens_on_the_given_sample_and_its_standard_error():
    lab = lt.labs.standard_error(EXACT_X)
    assert sample_on_show(lab).y == pytest.approx(EXACT_X.y)
    assert reach(lab, STANDARD_ERROR) == pytest.approx(lt.lm(EXACT_X).std_errors[1])
    assert not drawn(lab, SPREAD)


@pytest.mark.parametrize("n", [3, 50, 137, 200])
def test_each_press_fits_the_new_points_and_adds_their_slope(n):
    lab, slopes = lt.labs.standard_error(EXACT_X, n=n, noise_y=0.2), []
    for _ in range(25):
        fit = lt.lm(sample := sample_on_show(lab))
        slopes.append(fit.slope)
        assert len(sample) == n
        assert drawn_line(lab, NEWEST_FIT) == pytest.approx(tuple(fit.line))
        (block,) = drawn(lab, NEWEST_SLOPE)
        assert np.nanmin(block.x) <= fit.slope <= np.nanmax(block.x)
        act(lab, "again", "click")
    lab.set(samples=25)
    assert len(set(slopes)) == 25
    assert reach(lab, SPREAD) == pytest.approx(np.std(slopes, ddof=1))


def test_the_histogram_grows_by_one_block_for_each_sample():
    lab = lt.labs.standard_error(EXACT_X)
    for count in [1, 2, 15, 1000]:
        lab.set(samples=count)
        (outline,), (block,) = drawn(lab, SLOPES), drawn(lab, NEWEST_SLOPE)
        area = np.trapezoid(outline.y, outline.x)
        assert area == pytest.approx(count * np.ptp(block.x[:4]) * np.ptp(block.y[:4]))


def test_the_spread_meets_the_standard_error_and_follows_n_and_the_noise():
    lab = lt.labs.standard_error(EXACT_X)
    play_to_end(lab)
    spread = reach(lab, SPREAD)
    assert spread == pytest.approx(reach(lab, STANDARD_ERROR), rel=0.1)
    lab.set(n=200)
    assert reach(lab, SPREAD) == pytest.approx(spread / 2, rel=0.1)
    lab.set(n=50, noise_y=2)
    assert reach(lab, SPREAD) == pytest.approx(spread * 2)


def test_after_the_last_sample_it_starts_again():
    lab = lt.labs.standard_error(EXACT_X, samples=1000)
    act(lab, "again", "click")
    assert lab.settings["samples"] == 1


def test_measured_data_spreads_by_its_own_standard_error():
    lab = lt.labs.standard_error(cars := lt.load_dataset("cars"), samples=1000)
    assert reach(lab, SPREAD) == pytest.approx(lt.lm(cars).std_errors[1], rel=0.05)
    assert "best line is used as the true line" in lab.picture.caption
