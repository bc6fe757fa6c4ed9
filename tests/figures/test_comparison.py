"""The table and picture of all methods, the redrawn samples, and R's recording."""

import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.figures import repeats as redrawn
from linreg_teach.figures.comparison import POINTS
from linreg_teach.figures.intervals import BesideR, beside_r
from linreg_teach.figures.repeats import redraw
from tests.cases import AWKWARD, CONSTANT_X, FIVE, X, Y, awkward

DATA = lt.make_samples()


def marks_of(picture, pen):
    return [mark for mark in picture.backdrop.marks if getattr(mark, "pen", None) == pen]


def test_the_table_and_the_map_report_the_runs_that_were_given():
    descent = lt.gradient_descent(DATA, (-8, -8), 0.2, max_steps=30)
    genetic = lt.genetic_algorithm(DATA, ((-10, 10), (-10, 10)), 10)
    comparison = lt.compare(DATA, descent, genetic)
    lines = [(5, 0.2), descent.line, genetic.line, np.polyfit(DATA.x, DATA.y, 1)]
    rows, picture = repr(comparison).splitlines()[1:], comparison.picture()
    for (name, entry), line, row in zip(comparison.entries.items(), lines, rows, strict=True):
        assert entry.cost == pytest.approx(lt.cost(DATA, *line))
        assert f"{line[0]:.4f}" in row
        point = marks_of(picture, POINTS[name])[0]
        assert (*point.x, *point.y) == pytest.approx(tuple(line))
        assert point.panel.x_range[0] < line[0] < point.panel.x_range[1]
    assert rows[1].split()[-3:] == ["30", "gradients", "stopped"]
    assert f"{genetic.evaluations} costs" in rows[2]


@pytest.mark.parametrize("name", AWKWARD)
def test_by_default_the_methods_agree_on_any_data(name):
    comparison = lt.compare(data := awkward(name))
    assert ("true line" in comparison.entries) == (data.truth is not None)
    assert len({tuple(row.split()[-7:-3]) for row in repr(comparison).splitlines()[-3:]}) == 1
    for picture in comparison.picture(), lt.figures.redrawn(data):
        for panel in picture.backdrop.panels:
            assert 0 < np.ptp(panel.x_range) * np.ptp(panel.y_range) < np.inf
        assert "undefined" not in picture.caption


def test_a_diverged_run_is_listed_but_not_drawn():
    comparison = lt.compare(FIVE, lt.gradient_descent(FIVE, alpha=1))
    picture = comparison.picture()
    assert "diverged" in repr(comparison)
    assert "diverged" in picture.caption
    assert not marks_of(picture, POINTS["gradient descent"])


@pytest.mark.parametrize("show", [lt.compare, lt.figures.redrawn])
@pytest.mark.parametrize("data", [CONSTANT_X, lt.Samples([0.3, 0.1 + 0.2, 0.3], [1, 2, 4])])
def test_constant_x_is_explained(show, data):
    with pytest.raises(ValueError, match="does not vary"):
        show(data)


def test_a_run_in_the_wrong_place_is_refused():
    with pytest.raises(ValueError, match="descent must be"):
        lt.compare(FIVE, lt.genetic_algorithm(FIVE))
    with pytest.raises(ValueError, match="genetic must be"):
        lt.compare(FIVE, genetic=(1, 2))


@pytest.mark.parametrize("data", [lt.Samples(X**4, Y), DATA, lt.make_samples(5000, noise_x=0)])
def test_redrawn_lines_scatter_as_the_standard_errors_say(data):
    repeats, fit = redraw(data), lt.lm(data)
    assert [repeats.intercepts.std(), repeats.slopes.std()] == pytest.approx(fit.std_errors, 0.07)


def test_the_redrawn_figure_sets_the_standard_error_beside_the_spread_of_the_slopes():
    exact_x = lt.make_samples(noise_x=0, noise_y=1)
    picture, slopes = lt.figures.redrawn(exact_x), redraw(exact_x).slopes
    sizes = {
        redrawn.STANDARD_ERROR: lt.lm(exact_x).std_errors[1],
        redrawn.SPREAD: slopes.std(ddof=1),
    }
    for pen, size in sizes.items():
        assert marks_of(picture, pen)[0].x == pytest.approx([5 - size, 5 + size])
    assert marks_of(picture, style.TRUE_LINE)[1].x[0] == 5
    assert slopes.mean() == pytest.approx(5, abs=0.05)
    assert "used as the true line" not in picture.caption
    assert "used as the true line" in lt.figures.redrawn(DATA).caption


def test_our_summary_of_the_lessons_sample_is_the_one_recorded_from_r():
    both = beside_r()
    assert both.ours == both.theirs
    assert "agree in every character" in both._repr_html_()
    assert "differs" in repr(BesideR("1", "2", "R"))


def test_a_run_on_another_sample_is_refused():
    elsewhere = lt.make_samples(slope=-2)
    for runs in [(lt.gradient_descent(elsewhere), None), (None, lt.genetic_algorithm(elsewhere))]:
        with pytest.raises(ValueError, match="another sample"):
            lt.compare(lt.make_samples(), *runs)
