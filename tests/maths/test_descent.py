import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_teach as lt
from linreg_teach.maths.closed_forms import design_matrix
from linreg_teach.maths.matrix_form import matrix_descent
from linreg_teach.maths.nudging import numerical_gradient
from linreg_teach.maths.units import standard_units
from tests.cases import AWKWARD, CONSTANT_X, FIVE, X, Y, any_samples, awkward

DATA = lt.make_samples()
YEARS = awkward("years")


def students(x, y, slope, intercept):
    error = slope * x + intercept - y
    return np.mean(error * x), np.mean(error)


def flipped(*arguments):
    return -np.array(students(*arguments))


def by_the_book(data, start, alpha, steps, beta=0.0):
    path, velocity = [np.array(start, float)], np.zeros(2)
    for _ in range(steps):
        velocity = beta * velocity + students(data.x, data.y, *path[-1])
        path.append(path[-1] - alpha * velocity)
    return np.array(path)


def assert_is_least_squares(run, data):
    x, y = data.x - data.x[0], data.y - data.y[0]
    slope = np.polyfit((x - x.mean()) / x.std(), y, 1)[0] / x.std()
    assert run.status == "converged"
    assert run.slope == pytest.approx(slope, rel=1e-7, abs=1e-10 * y.std() / x.std())
    terms = abs(slope * data.x.mean()) + abs(data.y.mean()) + y.std()
    assert run.intercept == pytest.approx(
        data.y.mean() - run.slope * data.x.mean(), rel=0, abs=1e-12 * terms
    )


VARIANTS = {
    "plain": {},
    "momentum": {"momentum": 0.5},
    "own gradient": {"gradient": students},
    "one big batch": {"batch_size": 99},
}
every_variant = pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)


@every_variant
def test_follows_the_rule_step_for_step_to_the_least_squares_line(options):
    run = lt.gradient_descent(DATA, start=(-8, -8), alpha=0.2, **options)
    expected = by_the_book(DATA, (-8, -8), 0.2, run.steps, options.get("momentum", 0))
    assert run.path == pytest.approx(expected, rel=0, abs=1e-11)
    misses = expected[:, :1] * DATA.x + expected[:, 1:] - DATA.y
    assert run.costs == pytest.approx((misses**2).mean(axis=1) / 2)
    assert run.line == pytest.approx(np.polyfit(DATA.x, DATA.y, 1), rel=1e-7)
    assert (run.status, run.evaluations) == ("converged", run.steps)


@every_variant
@given(data=any_samples())
def test_needs_no_settings_on_any_data(data, options):
    assert_is_least_squares(lt.gradient_descent(data, **options), data)


@pytest.mark.parametrize("case", AWKWARD)
def test_needs_no_settings_on_awkward_data(case):
    assert_is_least_squares(lt.gradient_descent(awkward(case)), awkward(case))


@given(any_samples(), st.floats(-1e3, 1e3), st.floats(-1e3, 1e3))
def test_a_start_is_in_the_data_s_units_and_the_cost_never_rises(data, slope, intercept):
    run = lt.gradient_descent(data, start=(slope, intercept))
    assert tuple(run.path[0]) == (slope, intercept)
    assert (np.diff(run.costs) <= 0).all()
    assert_is_least_squares(run, data)


@pytest.mark.parametrize("options", [{}, {"gradient": students}])
def test_either_side_of_the_limit(options):
    assert lt.gradient_descent(FIVE, alpha=0.16, **options).line == pytest.approx((0.6, 2.2))
    for steps in (20, 5000):
        run = lt.gradient_descent(FIVE, alpha=0.18, max_steps=steps, **options)
        assert run.status == "diverged"
        assert "below 0.169" in str(run)


def test_momentum_raises_the_limit():
    assert lt.gradient_descent(FIVE, alpha=0.25, momentum=0.5).status == "converged"
    assert "below 0.2536" in str(lt.gradient_descent(FIVE, alpha=0.26, momentum=0.5))


def test_the_message_tells_a_rate_from_a_limit_just_below_it():
    assert "1.6 is too large: on this data it must stay below 1.597" in str(
        lt.gradient_descent(DATA, alpha=1.6)
    )


@pytest.mark.parametrize("options", [*VARIANTS.values(), {"batch_size": 2}])
@pytest.mark.parametrize("alpha", [1, 1e10, 1e100])
@pytest.mark.parametrize("data", [FIVE, YEARS, lt.Samples(X * 1e99, Y * 1e99)])
def test_a_diverging_run_stays_finite(data, alpha, options):
    run = lt.gradient_descent(data, alpha=alpha, **options)
    assert run.status == "diverged"
    assert np.isfinite(run.path).all()
    assert np.isfinite(run.costs).all()


@pytest.mark.parametrize("options", [*VARIANTS.values(), {"batch_size": 2}])
def test_a_stall_is_not_convergence(options):
    assert lt.gradient_descent(YEARS, alpha=1e-7, max_steps=1000, **options).status == "stopped"


@every_variant
def test_x_far_from_zero(options):
    assert lt.gradient_descent(YEARS, **options).line == pytest.approx((0.6, -1209.8))
    assert lt.gradient_descent(awkward("seconds"), **options).slope == pytest.approx(0.6)
    slope = lt.gradient_descent(awkward("nanoseconds"), **options).slope
    assert slope == pytest.approx(6.944e-15, rel=1e-4, abs=0)


@every_variant
def test_columns_integers_and_missing_values(options):
    column = lt.Samples(np.append(X, np.nan), np.append(Y, 1).reshape(-1, 1))
    assert lt.gradient_descent(column, **options).cost == pytest.approx(0.24)
    large = lt.Samples(X, Y.astype(np.int64) * 10**9)
    assert lt.gradient_descent(large, (0, 0), 0.1, **options).costs[0] == pytest.approx(8.6e18)


def test_tolerance_is_a_distance_from_the_best_line():
    run = lt.gradient_descent(DATA, (-8, -8), 0.2, tolerance=0.01)
    best = np.polyval(np.polyfit(DATA.x, DATA.y, 1), DATA.x)
    before, last = (math.dist(np.polyval(line, DATA.x), best) for line in run.path[-2:])
    assert last < 0.01 * DATA.y.std() * math.sqrt(len(DATA)) <= before


def test_tolerance_zero_takes_every_step_and_no_steps_is_allowed():
    run = lt.gradient_descent(DATA, (-8, -8), 0.2, max_steps=3000, tolerance=0)
    assert (run.steps, run.status) == (3000, "converged")
    run = lt.gradient_descent(DATA, (-8, -8), 9, max_steps=0)
    assert (run.line, run.status) == ((-8, -8), "stopped")


def test_each_mini_batch_step_follows_a_handful_of_distinct_samples():
    seen = []

    def spy(x, y, slope, intercept):
        seen.append(lt.Samples(x, y))
        return students(x, y, slope, intercept)

    run = lt.gradient_descent(DATA, (-8, -8), 0.2, 200, batch_size=5, gradient=spy)
    for batch, before, after in zip(seen, run.path[:-1], run.path[1:], strict=True):
        assert len(set(batch.x)) == 5
        assert after == pytest.approx(by_the_book(batch, before, 0.2, 1)[1])
    used = {pair for batch in seen for pair in zip(batch.x, batch.y, strict=True)}
    assert used == set(zip(DATA.x, DATA.y, strict=True))
    assert run.evaluations == 20
    same, other = (
        lt.gradient_descent(DATA, (-8, -8), 0.2, 200, batch_size=5, seed=s) for s in (0, 1)
    )
    assert same.path == pytest.approx(run.path)
    assert other.line != same.line


@pytest.mark.parametrize("options", [{}, {"momentum": 0.5}, {"gradient": students}])
def test_hovering_is_not_divergence(options):
    """Pure noise, begun at its minimum, so that every step is uphill of the start."""
    noise = lt.make_samples(slope=0, noise_y=1)
    for seed in range(30):
        run = lt.gradient_descent(
            noise, noise.bowl.best, 0.7, 100, 0, batch_size=1, seed=seed, **options
        )
        assert run.status == "stopped"


@pytest.mark.parametrize("momentum", [0, 0.9])
@pytest.mark.parametrize("data", [DATA, YEARS, lt.Samples([*range(199), 1e6], np.arange(200) % 7)])
def test_mini_batches_need_no_rate(data, momentum):
    run = lt.gradient_descent(data, max_steps=2000, batch_size=1, momentum=momentum)
    assert run.status == "stopped"
    assert np.median(run.costs[1000:]) < 1.2 * data.bowl.least_cost
    assert run.costs.max() < 3 * run.costs[0]


def test_an_overshoot_of_momentum_is_not_divergence():
    for steps in range(1, 40):
        run = lt.gradient_descent(DATA, (-8, -8), 3.1, steps, momentum=0.95, gradient=students)
        assert run.status == "stopped"


def test_a_wrong_gradient_is_blamed_and_never_converges():
    run = lt.gradient_descent(DATA, alpha=0.2, gradient=flipped)
    assert (run.status, "check the gradient" in run.message) == ("diverged", True)
    assert "The cost rose" in lt.gradient_descent(DATA, None, 0.2, 3, gradient=flipped).message
    settles = lt.gradient_descent(
        DATA, None, 0.2, 500, gradient=lambda x, y, *w: students(x, -y, *w)
    )
    assert settles.status == "stopped"
    assert lt.gradient_descent(DATA, gradient=lambda *_: (np.nan, 0)).status == "diverged"


def test_a_halved_gradient_may_use_a_rate_past_the_limit():
    run = lt.gradient_descent(FIVE, None, 0.3, 50, gradient=lambda *a: np.divide(students(*a), 2))
    assert run.status == "stopped"


def test_a_gradient_may_return_a_column():
    run = lt.gradient_descent(FIVE, gradient=lambda *a: np.reshape(students(*a), (2, 1)))
    assert run.line == pytest.approx((0.6, 2.2))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"alpha": 0}, "greater than 0"),
        ({"alpha": -1}, "greater than 0"),
        ({"alpha": "0.2"}, "must be a number"),
        ({"alpha": math.nan}, "must be a number"),
        ({"alpha": math.inf}, "at most"),
        ({"start": 3}, "pair"),
        ({"start": (1, None)}, "must be a number"),
        ({"max_steps": -1}, "at least 0"),
        ({"max_steps": 2.5}, "whole number"),
        ({"max_steps": 10**9}, "at most 1,000,000"),
        ({"tolerance": -1}, "at least 0"),
        ({"momentum": 1}, "below 1"),
        ({"batch_size": 0}, "at least 1"),
        ({"batch_size": 2, "seed": "a"}, "seed"),
        ({"gradient": (1, 2)}, "must be a function"),
        ({"gradient": lambda *_: ...}, "two numbers"),
        ({"gradient": lambda x, *_: (x, x)}, "two numbers"),
        ({"data": [1, 2]}, "Samples"),
        ({"data": CONSTANT_X}, "does not vary"),
        ({"data": lt.Samples(X * 1e99, Y), "start": (1e99, 0)}, "overflows"),
    ],
)
def test_bad_arguments(options, words):
    with pytest.raises(ValueError, match=words):
        lt.gradient_descent(**{"data": FIVE} | options)


@given(any_samples(), st.floats(-3, 3), st.floats(-3, 3))
def test_nudging_agrees_with_the_formula(data, slope, intercept):
    data = standard_units(data).samples(data)
    expected = students(data.x, data.y, slope, intercept)
    assert numerical_gradient(data, slope, intercept) == pytest.approx(expected, abs=1e-9)


def test_no_step_reads_the_answer():
    blind = replace(DATA.bowl, best_slope=math.nan)
    assert blind.gradient(-8, 3) == pytest.approx(students(DATA.x, DATA.y, -8, 3))
    assert blind.cost(-8, 3) == pytest.approx(lt.cost(DATA, -8, 3))


@pytest.mark.parametrize("seed", range(20))
def test_a_rate_of_two_on_standardised_data_is_at_the_limit_and_not_above_it(seed):
    data = lt.make_samples(seed=seed)
    standardised = standard_units(data).samples(data)
    run = lt.gradient_descent(standardised, (-8, -8), 2, max_steps=100)
    assert run.costs == pytest.approx(run.costs[0])
    assert (run.status, "exactly at the limit" in run.message) == ("stopped", True)
    by_matrices = matrix_descent(design_matrix(standardised.x), standardised.y, alpha=2, steps=5)
    assert by_matrices.status == "stopped"
    assert lt.gradient_descent(standardised, (-8, -8), 2.000001).status == "diverged"
