import copy
import html
import json

import numpy as np
import plotly.graph_objects as go
import pytest
from PIL import Image

import linreg_teach as lt
from linreg_teach.drawing.cost_map import contours, map_panel
from linreg_teach.drawing.layout import row
from linreg_teach.drawing.line_space import LineSpace
from tests.cases import AWKWARD, CONSTANT_X, FIVE, awkward

DATA = lt.make_samples()
PLOTLY = "application/vnd.plotly.v1+json"
both = pytest.mark.parametrize("draw", [lt.figures.heatmap, lt.figures.surface])


def by_definition(data, slopes, intercepts):
    misses = np.multiply.outer(slopes, data.x) + np.asarray(intercepts)[..., None] - data.y
    return np.mean(misses**2, axis=-1) / 2


@both
def test_a_non_square_grid_is_not_transposed(draw):
    trace = draw(FIVE, slopes=[0, 1, 2, 3], intercepts=[1, 2, 5]).data[0]
    assert (list(trace.x), list(trace.y)) == ([0, 1, 2, 3], [1, 2, 5])
    assert trace.z.shape == (3, 4)
    assert (trace.z[0, 2], trace.z[1, 1]) == pytest.approx((6.7, 0.9))


def test_contours_on_a_non_square_map_are_not_transposed():
    panel = map_panel(LineSpace(FIVE), row(None)[0], slopes=(0, 3), intercepts=(1, 5))
    _rim, *rings = contours(panel, FIVE.bowl)
    for ring in rings:
        costs = by_definition(FIVE, ring.x, ring.y)
        assert costs == pytest.approx(costs[0])
    for point, cost in [((2, 1), 6.7), ((1, 2), 0.9)]:
        slopes, intercepts = FIVE.bowl.contour(cost - 0.24, 20_001)
        assert np.hypot(slopes - point[0], intercepts - point[1]).min() < 0.01


def test_the_usual_heatmap_has_real_axes_and_both_colourings():
    linear, log = lt.figures.heatmap(DATA).data
    assert linear.x == pytest.approx(np.linspace(-10, 10, 100))
    assert linear.z == pytest.approx(by_definition(DATA, *np.meshgrid(linear.x, linear.y)))
    assert 10**log.z == pytest.approx(linear.z)
    assert log.customdata == pytest.approx(linear.z)
    assert (linear.visible, log.visible) == (True, False)
    assert [trace.visible for trace in lt.figures.heatmap(DATA, log=True).data] == [False, True]


def test_log_colour_survives_a_cost_of_zero():
    line = lt.Samples([0, 1, 2], [1, 3, 5])
    log = lt.figures.heatmap(line, log=True, slopes=[1, 2, 3], intercepts=[0, 1]).data[1]
    assert log.customdata[1, 1] == 0
    assert np.isfinite(log.z).all()
    assert log.z[1, 1] == log.z.min()


@both
def test_given_values_are_in_the_datas_units_and_the_other_axis_holds_the_best_line(draw):
    years = awkward("years")
    trace = draw(years, slopes=[0.7, 0.5, 0.6]).data[0]
    assert list(trace.x) == [0.5, 0.6, 0.7]
    assert trace.y[0] < -1209.8 < trace.y[-1]
    assert trace.z == pytest.approx(by_definition(years, *np.meshgrid(trace.x, trace.y)))


@both
@pytest.mark.parametrize("case", AWKWARD)
def test_on_any_data_it_is_a_figure_with_the_bottom_in_view(draw, case):
    figure = draw(awkward(case))
    assert isinstance(figure, go.Figure)
    costs = figure.data[0].z
    assert np.isfinite(costs).all()
    assert costs[1:-1, 1:-1].min() == costs.min()
    bundle = figure._repr_mimebundle_()
    assert set(bundle) == {PLOTLY, "text/plain", "image/png"}
    assert "cost J" in bundle["text/plain"]
    assert len(json.dumps(bundle, allow_nan=False)) < 600_000


@both
def test_names_stay_text(draw):
    title = draw(awkward("odd names")).layout.title.text
    assert not set("<$") & set(title)
    assert "<b>x</b> \\frac{ & 100% against cost ($) in $" in html.unescape(title)


@both
def test_bad_arguments_are_explained(draw):
    for arguments, message in [
        ({"data": [1, 2]}, "Samples"),
        ({"data": CONSTANT_X}, "does not vary"),
        ({"data": FIVE, "slopes": [1, 1]}, "slopes must hold"),
        ({"data": FIVE, "slopes": [1, None]}, "missing"),
        ({"data": FIVE, "intercepts": range(501)}, "2 to 500"),
    ]:
        with pytest.raises(ValueError, match=message):
            draw(**arguments)
    with pytest.raises(ValueError, match=r"(log|path) must be"):
        draw(FIVE, [1, 2])


@pytest.mark.parametrize("alpha", [0.2, 1.59, 1.65, 50])
def test_a_path_lies_on_the_surface_at_true_coordinates(alpha):
    run = lt.gradient_descent(DATA, (-8, -6), alpha)
    bowl, line, steps, start, _ = lt.figures.surface(DATA, run).data
    assert (start.x[0], start.y[0]) == (-8, -6)
    assert np.column_stack([steps.x, steps.y]) == pytest.approx(run.path[steps.customdata])
    assert steps.z == pytest.approx(run.costs[steps.customdata])
    assert line.z == pytest.approx(by_definition(DATA, line.x, line.y), nan_ok=True)
    assert np.isfinite(line.z).sum() > 10
    assert np.nanmax(line.z) <= bowl.z.max() < 1000
    assert np.nanmax(np.abs(np.diff(line.y))) < 1
    if run.status == "diverged":
        assert "leaves at step" in line.name
    else:
        assert steps.customdata[-1] == run.steps


def test_the_surface_grows_to_hold_a_distant_start():
    bowl, *_ = lt.figures.surface(DATA, lt.gradient_descent(DATA, (30, -40), 0.2)).data
    assert bowl.y[0] <= -40
    assert bowl.x[-1] >= 30


@pytest.mark.parametrize("case", AWKWARD)
def test_on_any_data_a_descent_ends_at_the_marked_bottom(case):
    data = awkward(case)
    *_, steps, _, bottom = lt.figures.surface(data, lt.gradient_descent(data)).data
    assert (steps.x[-1], steps.y[-1]) == pytest.approx((bottom.x[0], bottom.y[0]), abs=1e-3)


def test_a_run_that_leaps_off_a_standardised_map_is_drawn():
    years = awkward("years")
    figure = lt.figures.surface(years, lt.gradient_descent(years, (0, 0), 0.2))
    assert np.isfinite(figure.data[0].z).all()
    assert "Diverged" in figure._repr_mimebundle_()["text/plain"]


@pytest.mark.parametrize("data", [DATA, awkward("years")])
def test_a_list_of_pairs_is_drawn_as_its_run_is(data):
    run = lt.gradient_descent(data)
    pairs = [tuple(row) for row in run.path.tolist()]
    assert lt.figures.surface(data, pairs).data == lt.figures.surface(data, run).data


@pytest.mark.parametrize("ending", [[], [(1e300, 0)], [(np.inf, 0), (np.nan, np.nan)]])
def test_a_students_path_that_runs_away_shows_its_first_steps(ending):
    figure = lt.figures.surface(DATA, [(0, 0), (5, 5), (-900, -900), (1e9, 1e9), *ending])
    bowl, line, steps, *_ = figure.data
    assert (list(steps.x), line.name) == ([0, 5], "leaves at step 2")
    assert (bowl.x[0], bowl.x[-1]) == (-20, 20)


@pytest.mark.parametrize("path", [[], "up", [(1, 2, 3)], [(1, 2), (3,)], [(None, 1)], {1: 2}])
def test_a_path_that_is_not_pairs_is_explained(path):
    with pytest.raises(ValueError, match=r"list of \(slope, intercept\) pairs"):
        lt.figures.surface(DATA, path)


@both
def test_saves_in_each_format(draw, tmp_path):
    figure = draw(awkward("odd names"))
    for name, sign in [("a.svg", b"<svg"), ("a.PDF", b"%PDF"), ("a.html", b"Plotly.newPlot")]:
        figure.save(tmp_path / name)
        assert sign in (tmp_path / name).read_bytes()
    assert b'src="http' not in (tmp_path / "a.html").read_bytes()[:2000]
    figure.save(str(tmp_path / "a.png"))
    coloured = np.ptp(np.asarray(Image.open(tmp_path / "a.png").convert("RGB")), axis=-1) > 12
    assert coloured.shape == (1040, 1920)
    assert coloured.mean() > 0.05
    assert np.nonzero(coloured)[1].mean() == pytest.approx(960, abs=120)
    for path, message in [(tmp_path / "a.gif", "ends in"), (tmp_path / "no/a.png", "folder")]:
        with pytest.raises(ValueError, match=message):
            figure.save(path)


@both
def test_a_changed_figure_is_never_shown_or_saved_as_it_was_before(draw, tmp_path):
    figure = draw(DATA).update_layout(title="My own title")
    for changed in (figure, copy.deepcopy(figure)):
        assert "image/png" not in changed._repr_mimebundle_()
        with pytest.raises(ValueError, match="has been changed"):
            changed.save(tmp_path / "a.png")
    assert not (tmp_path / "a.png").exists()
    figure.save(tmp_path / "a.html")
    assert b"My own title" in (tmp_path / "a.html").read_bytes()
