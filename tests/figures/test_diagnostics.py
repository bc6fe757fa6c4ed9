"""The diagnostics, the bands and Anscombe's quartet."""

import numpy as np
import pytest
from scipy import stats

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.figures.intervals import CONFIDENCE, PREDICTION, UNSEEN
from linreg_teach.figures.residual_plots import INFLUENTIAL
from linreg_teach.maths.distributions import normal_scores
from tests.cases import AWKWARD, CONSTANT_X, FIVE, X, Y, awkward
from tests.labs.driving import drawn, drawn_line


def test_the_three_panels_of_a_case_worked_by_hand():
    picture = lt.figures.diagnostics(FIVE)
    residuals, quantiles, leverage = drawn(picture, style.SAMPLES)
    assert residuals.y == pytest.approx([-0.8, 0.6, 1, -0.6, -0.2])
    assert leverage.x == pytest.approx([0.6, 0.3, 0.2, 0.3, 0.6])
    assert leverage.y == pytest.approx(residuals.y / np.sqrt(0.8 * (1 - leverage.x)))
    # R: qnorm(ppoints(5))
    assert quantiles.x == pytest.approx([-1.17976, 0.49720, 1.17976, -0.49720, 0], abs=1e-5)
    assert drawn(picture, INFLUENTIAL, "residuals")[0].x == [1]
    assert "Cook's distance 1.5" in picture.caption


def test_a_fit_of_several_predictors_is_drawn_against_its_fitted_values():
    fit = lt.lm("mpg ~ wt + hp", lt.load_table("mtcars"))
    picture = lt.figures.diagnostics(fit)
    residuals, _, leverage = drawn(picture, style.SAMPLES)
    assert (residuals.x, residuals.y) == (pytest.approx(fit.fitted), pytest.approx(fit.residuals))
    assert leverage.x.sum() == pytest.approx(3)
    # R: max(cooks.distance(fit)) is 0.4236
    assert "row Chrysler Imperial, has leverage 0.19 and Cook's distance 0.42" in picture.caption


def test_weighted_residuals_are_drawn_for_the_rows_that_have_weight():
    fit = lt.lm(FIVE, weights=[0, 4, 1, 1, 1])
    residuals = drawn(lt.figures.diagnostics(fit), style.SAMPLES)[0]
    assert residuals.x.tolist() == [2, 3, 4, 5]
    assert residuals.y == pytest.approx(fit.residuals[1:] * [2, 1, 1, 1])


@pytest.mark.parametrize("formula", ["y ~ 1", "y ~ factor(x)", "y ~ I(x > 4)", "y ~ 0 + I(0 * x)"])
def test_a_fit_with_little_to_show_is_still_drawn(formula):
    assert lt.figures.diagnostics(lt.lm(formula, FIVE)).png().startswith(b"\x89PNG")


def test_normal_scores_of_a_larger_sample():
    assert normal_scores([0, 49], 50) == pytest.approx(stats.norm.ppf([0.01, 0.99]))


def test_a_point_that_alone_sets_the_slope_is_ringed():
    picture = lt.figures.diagnostics(lt.load_dataset("anscombe_4"))
    assert "(19, 12.5), has leverage 1" in picture.caption


@pytest.mark.parametrize(("pen", "own_noise"), [(CONFIDENCE, 0), (PREDICTION, 1)])
def test_bands_follow_the_textbook_formula(pen, own_noise):
    (band,) = drawn(lt.figures.bands(FIVE, level=0.9), pen)
    reach = stats.t.ppf(0.95, 3) * np.sqrt(0.8 * (own_noise + 1 / 5 + (band.x - 3) ** 2 / 10))
    assert np.abs(band.y - (0.6 * band.x + 2.2)) == pytest.approx(reach)
    assert band.x.min() < 1 < 5 < band.x.max()


def test_unseen_samples_are_in_view_but_not_in_the_fit():
    picture = lt.figures.bands(FIVE, unseen=lt.Samples(X + 20, Y * 100))
    assert drawn_line(picture, style.BEST_LINE) == pytest.approx((0.6, 2.2))
    (mark,) = drawn(picture, UNSEEN)
    assert mark.panel.x_range[1] > 25
    assert mark.panel.y_range[1] > 500


def test_the_quartet_has_four_shapes_and_one_line():
    picture = lt.figures.anscombe()
    assert len({tuple(mark.y) for mark in drawn(picture, style.SAMPLES)}) == 4
    for panel in picture.backdrop.panels:
        assert drawn_line(picture, style.BEST_LINE, panel.name) == pytest.approx((0.5, 3), rel=1e-3)


@pytest.mark.parametrize("figure", [lt.figures.diagnostics, lt.figures.bands])
class TestAnyData:
    @pytest.mark.parametrize("case", AWKWARD)
    def test_every_sample_drawn_is_in_view(self, figure, case):
        picture = figure(awkward(case))
        for mark in drawn(picture, style.SAMPLES):
            panel, x, y = mark.panel, mark.x, mark.y
            assert panel.x_range[0] < x.min() <= x.max() < panel.x_range[1]
            assert panel.y_range[0] < y.min() <= y.max() < panel.y_range[1]
        assert "undefined" not in picture.caption
        if case in ("two points", "odd names"):
            assert picture.png()

    def test_constant_x_is_explained(self, figure):
        with pytest.raises(ValueError, match="does not vary"):
            figure(CONSTANT_X)


def test_bands_say_when_they_show_only_some_unseen_samples():
    picture = lt.figures.bands(lt.make_samples(), lt.make_samples(900))
    assert "200 of the 900 unseen" in picture.caption
