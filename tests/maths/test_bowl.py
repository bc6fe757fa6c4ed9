from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_teach as lt
from linreg_teach.basics.samples import ConstantXError
from linreg_teach.maths.units import OWN_UNITS, standard_units, working_units
from tests.cases import CONSTANT_X, FIVE, X, any_samples, awkward

offsets = st.floats(-5, 5)


def exact_cost_and_gradient(data, slope, intercept):
    rows = [(Fraction(x), Fraction(y)) for x, y in zip(data.x, data.y, strict=True)]
    misses = [(Fraction(slope) * x + Fraction(intercept) - y, x) for x, y in rows]
    sums = [sum(terms) for terms in zip(*[(r * r / 2, r * x, r) for r, x in misses], strict=True)]
    return [float(total / len(rows)) for total in sums]


@given(any_samples(), offsets, offsets)
def test_the_bowl_and_the_formulas_are_the_definition(data, slope, intercept):
    line = standard_units(data).to_data(slope, intercept)
    cost, by_slope, by_intercept = exact_cost_and_gradient(data, *line)
    slack = 1e-7 * data.bowl.sd_y
    for ours in [
        (data.bowl.cost(*line), *data.bowl.gradient(*line)),
        (lt.cost(data, *line), *lt.gradient(data, *line)),
    ]:
        assert ours[0] == pytest.approx(cost, rel=1e-6, abs=0)
        assert ours[1] == pytest.approx(by_slope, rel=1e-6, abs=slack * abs(data.x).max())
        assert ours[2] == pytest.approx(by_intercept, rel=1e-6, abs=slack)


@given(any_samples())
def test_the_best_slope_is_exact(data):
    x, y = (np.array([Fraction(value) for value in column]) for column in (data.x, data.y))
    x, y = x - x.sum() / len(x), y - y.sum() / len(y)
    assert data.bowl.best_slope == pytest.approx(float(x @ y / (x @ x)), rel=1e-9, abs=0)


def test_the_five_points():
    assert (*FIVE.bowl.best, FIVE.bowl.least_cost) == pytest.approx((0.6, 2.2, 0.24))
    assert lt.residuals(FIVE, 0.6, 2.2) == pytest.approx([0.8, -0.6, -1, 0.6, 0.2])
    assert FIVE.bowl.curvatures == pytest.approx(np.linalg.eigvalsh([[11, 3], [3, 1]]))
    assert FIVE.bowl.alpha_limit == pytest.approx(0.169, abs=5e-4)


def test_the_gentle_curvature_survives_a_far_off_x():
    assert awkward("seconds").bowl.curvatures[0] == pytest.approx(2 / 1.7e9**2, rel=1e-6, abs=0)


def test_a_contour_is_level():
    assert FIVE.bowl.cost(*FIVE.bowl.contour(3)) == pytest.approx(3.24)


@pytest.mark.parametrize("name", ["perfect fit", "two points", "constant y"])
def test_a_perfect_fit_costs_exactly_nothing(name):
    assert awkward(name).bowl.least_cost == 0


def test_small_or_far_off_residuals_are_not_taken_for_rounding():
    assert lt.make_samples(noise_x=0, noise_y=1e-12).bowl.least_cost > 0
    assert lt.Samples(1.7e15 + X, FIVE.y).bowl.least_cost == pytest.approx(0.24)


def test_the_grid_has_a_row_for_each_intercept():
    grid = lt.cost_grid(FIVE, slopes=[0, 1, 2], intercepts=[1, 2])
    assert grid.shape == (2, 3)
    assert (grid[0, 2], grid[1, 1]) == pytest.approx((6.7, 0.9))


def test_cost_and_grid_need_no_spread_in_x():
    assert lt.cost_grid(CONSTANT_X, [2], [1])[0, 0] == pytest.approx(lt.cost(CONSTANT_X, 2, 1))
    with pytest.raises(ConstantXError, match="x does not vary"):
        standard_units(CONSTANT_X)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lt.cost([1, 2], 1, 1), "must be Samples"),
        (lambda: lt.cost(FIVE, "1", 1), "slope must be a number"),
        (lambda: lt.gradient(FIVE, 1, np.inf), "intercept must be at most"),
        (lambda: lt.cost_grid(FIVE, [], [1]), "at least one"),
        (lambda: lt.cost_grid(FIVE, [1], [np.nan]), "no missing"),
        (lambda: lt.cost_grid(FIVE, np.ones(10_000), np.ones(10_000)), "limit of 25,000,000"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(any_samples(), offsets, offsets)
def test_standard_units_convert_there_and_back(data, slope, intercept):
    units = standard_units(data)
    standard, line = units.samples(data), units.to_data(slope, intercept)
    assert (standard.x.mean(), standard.x.std(), standard.y.std()) == pytest.approx(
        (0, 1, 1), abs=1e-7
    )
    assert units.from_data(*line) == pytest.approx((slope, intercept), abs=1e-7)
    cost = lt.cost(standard, slope, intercept)
    assert units.bowl(data.bowl).cost(slope, intercept) == pytest.approx(cost, rel=1e-6)
    assert units.cost_to_data(cost) == pytest.approx(lt.cost(data, *line), rel=1e-6, abs=0)


def test_labs_standardise_only_where_the_map_would_be_unreadable():
    assert working_units(lt.make_samples()) == working_units(FIVE) == OWN_UNITS
    for name in ["years", "tiny", "huge", "y far from zero"]:
        assert working_units(awkward(name)) == standard_units(awkward(name))
