import tracemalloc

import numpy as np
import pytest
from scipy import stats

import linreg_teach as lt
from linreg_teach.maths import simulation
from tests.cases import AWKWARD, CONSTANT_X, FIVE, awkward

USUAL = lt.make_samples()


@pytest.mark.parametrize("n", [3, 50, 100])
def test_each_fit_is_that_of_a_sample_drawn_and_fitted_on_its_own(n):
    repeats = lt.repeat_sampling(lt.make_samples(n, -2, 7, (3, 8), 0.5, 1.5), 8, seed=5)
    rng, exact = np.random.default_rng(5), np.linspace(3, 8, n)
    for k in range(8):
        x, y = exact + rng.normal(0, 0.5, n), 7 - 2 * exact + rng.normal(0, 1.5, n)
        fit = stats.linregress(x, y)
        lower, upper = stats.t.interval(0.95, n - 2, fit.slope, fit.stderr)
        assert (repeats.slopes[k], repeats.intercepts[k]) == pytest.approx(fit[:2])
        assert repeats.std_errors[k] == pytest.approx(fit.stderr)
        assert repeats.intervals[k] == pytest.approx([lower, upper])
        assert repeats.covered[k] == (lower < -2 < upper)
        assert repeats.deming_slopes[k] == pytest.approx(lt.deming(lt.Samples(x, y), 9).slope)


def test_noise_in_x_flattens_the_slope_and_spoils_the_coverage_as_in_r():
    repeats = lt.repeat_sampling(USUAL, 20_000)
    assert repeats.slopes.mean() == pytest.approx(4.51, abs=0.01)
    assert repeats.slopes.std() == pytest.approx(0.215, abs=0.007)
    assert repeats.coverage == pytest.approx(0.45, abs=0.02)
    assert simulation.expected_slope(USUAL.recipe) == pytest.approx(4.49, abs=0.005)


def test_the_wide_sample_of_lesson_8_is_flattened_too():
    repeats = lt.repeat_sampling(lt.make_samples(100, 5, 2, (-10, 10), 2, 0), 5000)
    assert repeats.slopes.mean() == pytest.approx(4.49, abs=0.015)


@pytest.mark.parametrize("n", [3, 50])
def test_an_exact_x_gives_no_bias_and_95_per_cent_coverage(n):
    repeats = lt.repeat_sampling(lt.make_samples(n, noise_x=0), 20_000)
    assert repeats.slopes.mean() == pytest.approx(5, abs=0.006)
    assert repeats.coverage == pytest.approx(0.95, abs=0.005)


def test_deming_recovers_the_law():
    # With 50 points a bias of about 0.01 remains. It fades as n grows.
    assert lt.repeat_sampling(USUAL, 20_000).deming_slopes.mean() == pytest.approx(5, abs=0.02)
    large = lt.repeat_sampling(lt.make_samples(1000), 2000)
    assert large.deming_slopes.mean() == pytest.approx(5, abs=0.005)


def test_least_squares_predicts_fresh_noisy_data_better_than_deming_or_the_truth():
    fresh = lt.make_samples(10_000, seed=1000)
    samples = [lt.make_samples(seed=seed) for seed in range(300)]
    least_squares = np.mean([lt.cost(fresh, *lt.normal_equations(data)) for data in samples])
    deming = np.mean([lt.cost(fresh, *lt.deming(data, 4)) for data in samples])
    assert least_squares < lt.cost(fresh, *fresh.truth) < deming


def test_the_spread_of_exact_x_is_that_of_the_evenly_spaced_points():
    recipe = lt.make_samples(7, x_range=(2, 11)).recipe
    assert simulation.sd_of_exact_x(recipe) == pytest.approx(np.linspace(2, 11, 7).std(ddof=1))


@pytest.mark.parametrize("case", AWKWARD)
def test_measured_data_is_redrawn_about_its_best_line(case):
    data = awkward(case)
    repeats = lt.repeat_sampling(data, 3)
    slack = 5 * data.bowl.rms_residual / data.bowl.sd_x / len(data) ** 0.5
    assert repeats.slopes == pytest.approx(lt.lm(data).slope, rel=1e-12, abs=slack)
    assert "nan" not in repr(repeats)


def test_without_noise_every_interval_is_the_truth_itself():
    repeats = lt.repeat_sampling(awkward("perfect fit"))
    assert len(repeats) == 1000
    assert (repeats.intervals == 5).all()
    assert repeats.coverage == 1


def test_two_points_give_no_interval():
    repeats = lt.repeat_sampling(lt.make_samples(2))
    assert np.isnan([*repeats.std_errors, repeats.coverage]).all()
    assert repr(repeats).endswith("Two points give no interval.")


def test_the_seed_decides_the_samples():
    first, again, other = (lt.repeat_sampling(FIVE, 5, seed).slopes for seed in (1, 1, 2))
    assert list(first) == list(again) != list(other)


def test_memory_does_not_grow_with_the_points_drawn():
    data = lt.make_samples(simulation.MOST_DRAWN_SINGLY)
    tracemalloc.start()
    lt.repeat_sampling(data, 20_000)  # 32 MB of noise in all
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8e6


@pytest.mark.parametrize("n", [4, 12])
def test_drawing_the_sums_is_as_good_as_drawing_the_points(monkeypatch, n):
    data = lt.make_samples(n)
    by_points = lt.repeat_sampling(data, 50_000, seed=1)
    monkeypatch.setattr(simulation, "MOST_DRAWN_SINGLY", 0)
    by_sums = lt.repeat_sampling(data, 50_000, seed=2)
    for name in ["slopes", "intercepts", "std_errors", "deming_slopes"]:
        assert stats.ks_2samp(getattr(by_points, name), getattr(by_sums, name)).pvalue > 0.001
    assert by_sums.coverage == pytest.approx(by_points.coverage, abs=0.01)


def test_a_million_rows_get_as_many_repeats_as_fifty():
    repeats = lt.repeat_sampling(lt.make_samples(1_000_000, noise_x=0))
    assert len(repeats) == 1000
    assert repeats.coverage == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((FIVE, 1), "at least 2"),
        ((FIVE, 2.5), "whole number"),
        ((FIVE, 10**7), "at most 1,000,000"),
        ((FIVE, 10, -1), "seed"),
        ((CONSTANT_X,), "does not vary"),
        (([1, 2],), "must be Samples"),
    ],
)
def test_bad_arguments_are_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        lt.repeat_sampling(*arguments)


@pytest.mark.parametrize("far", [10, 300])
def test_repeats_of_measured_data_scatter_as_lm_says(far):
    data = lt.Samples([*range(9), far], [3, 1, 4, 1, 5, 9, 2, 6, 5, 30])
    spread = lt.repeat_sampling(data, 20_000).slopes.std()
    assert spread == pytest.approx(lt.lm(data).std_errors[1], rel=0.02)
