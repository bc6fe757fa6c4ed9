import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import linreg_teach as lt
from linreg_teach.maths.evolution import Origin, breed, crossover, mutate, select
from tests.cases import AWKWARD, CONSTANT_X, FIVE, any_samples, awkward

DATA = lt.make_samples()
BOUNDS = ((-10, 10), (-10, 10))


def costs_by_definition(data, genes):
    return np.array([np.mean((np.polyval(line, data.x) - data.y) ** 2) / 2 for line in genes])


def test_a_tournament_of_three_favours_the_fit_even_when_fitness_is_negative():
    genes = np.arange(8.0).reshape(4, 2)
    parents = select(genes, np.array([-9.0, -1, -30, -4]), 40_000, np.random.default_rng(0))
    shares = [np.mean(parents[:, 0] == slope) for slope in genes[:, 0]]
    ranks = np.array([2, 4, 1, 3])
    assert shares == pytest.approx((ranks**3 - (ranks - 1) ** 3) / 4**3, abs=0.01)


def test_crossover_goes_each_gene_s_share_of_the_way():
    first, second = crossover(np.array([2.0, 0]), np.array([6.0, 10]), np.array([0.25, 1.5]))
    assert (first.tolist(), second.tolist()) == ([3, 15], [5, -5])


def test_the_chance_of_crossover_is_for_each_pair():
    parents = np.tile([[0.0, 0.0], [1.0, 1.0]], (10_000, 1))
    first, second = np.split(breed(parents, 0.9, np.random.default_rng(0)), 2)
    assert np.mean((first == 0).all(axis=1)) == pytest.approx(0.1, abs=0.01)
    assert first + second == pytest.approx(np.ones_like(first))
    assert (first.min(), first.max()) == pytest.approx((-0.5, 1.5), abs=0.01)


def test_the_chance_of_mutation_is_for_each_individual():
    genes = np.zeros((50_000, 2))
    nudged, mutants = mutate(genes, 0.1, np.array([1.0, 3.0]), np.random.default_rng(0))
    assert mutants.mean() == pytest.approx(0.1, abs=0.005)
    assert nudged[mutants].std(axis=0) == pytest.approx([1, 3], rel=0.03)
    assert not nudged[~mutants].any()
    assert not genes.any()


def test_ten_generations_beat_r_s_ga_package():
    """With these settings, on a like sample, it ends 0.0011 (median) and 0.0093 (90%) too high."""
    least = costs_by_definition(DATA, [np.polyfit(DATA.x, DATA.y, 1)])[0]
    gaps = np.array([lt.genetic_algorithm(DATA, BOUNDS, 10, s).cost - least for s in range(300)])
    assert np.median(gaps) <= 0.0011 / 2
    assert np.quantile(gaps, 0.9) <= 0.0093
    assert np.mean(gaps < 0.01 * least) == pytest.approx(3 / 4, abs=0.05)  # as lesson 6 says


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(2, 30), st.floats(0, 1), st.floats(0, 1), st.floats(0, 1), st.integers(0, 99))
def test_the_record_is_true_whatever_the_rules(population, crossover, mutation, share, seed):
    elites, bounds = round(share * population), ((-1, 2), (0, 5))
    run = lt.genetic_algorithm(FIVE, bounds, 6, seed, population, crossover, mutation, elites)
    assert run.path.shape == (6, 2)
    assert run.costs == pytest.approx(costs_by_definition(FIVE, run.path))
    bests = [generation.least_cost for generation in run.generations]
    assert run.costs.tolist() == np.minimum.accumulate(bests).tolist()
    assert (run.generations[0].origins == Origin.RANDOM).all()
    for old, new in zip(run.generations, run.generations[1:], strict=False):
        assert new.genes.shape == (population, 2)
        assert ((new.genes >= (-1, 0)) & (new.genes <= (2, 5))).all()
        assert new.costs == pytest.approx(costs_by_definition(FIVE, new.genes))
        assert new.costs[new.origins == Origin.ELITE].tolist() == sorted(old.costs)[:elites]


def test_without_crossover_only_those_marked_as_mutants_are_new():
    old, new = lt.genetic_algorithm(DATA, BOUNDS, 2, crossover=0, mutation=0.5).generations
    is_new = [line not in old.genes.tolist() for line in new.genes.tolist()]
    assert any(is_new)
    assert is_new == (new.origins == Origin.MUTANT).tolist()


def test_stored_generations_never_change():
    short, long = (lt.genetic_algorithm(DATA, BOUNDS, count) for count in (3, 30))
    for before, after in zip(short.generations, long.generations, strict=False):
        assert np.array_equal(before.genes, after.genes)
        for array in (after.genes, after.costs, after.origins):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0
    assert not np.array_equal(short.path, lt.genetic_algorithm(DATA, BOUNDS, 3, seed=1).path)


@pytest.mark.parametrize("case", AWKWARD)
def test_the_defaults_reach_the_minimum_of_awkward_data(case):
    data = awkward(case)
    run, bowl = lt.genetic_algorithm(data), data.bowl
    assert run.status == "converged"
    assert lt.cost(data, *run.line) <= 1.01 * bowl.least_cost + (1e-14 * bowl.y_scale) ** 2


@settings(max_examples=30, derandomize=True, deadline=None)
@given(any_samples(), st.integers(0, 99))
def test_the_defaults_find_numpy_s_slope_on_any_data(data, seed):
    run = lt.genetic_algorithm(data, seed=seed)
    slope = np.polyfit(data.x - data.x.mean(), data.y - data.y.mean(), 1)[0]
    assert run.status == "converged"
    assert abs(run.slope - slope) < 1e-7 * data.y.std() / data.x.std()


@pytest.mark.parametrize("noise", [1e-4, 1e-8, 1e-12])
def test_a_nearly_perfect_fit_ends_within_one_per_cent(noise):
    data = lt.make_samples(noise_x=0, noise_y=noise)
    least = costs_by_definition(data, [np.polyfit(data.x, data.y, 1)])[0]
    for seed in range(10):
        assert lt.cost(data, *lt.genetic_algorithm(data, seed=seed).line) <= 1.01 * least


def test_a_population_that_has_stalled_has_not_converged():
    run = lt.genetic_algorithm(DATA, BOUNDS, 50, crossover=0, mutation=0)
    assert np.ptp(run.generations[-1].genes, axis=0).tolist() == [0, 0]
    assert run.status == "stopped"
    assert "before reaching the minimum" in repr(run)


def test_bounds_that_shut_out_the_minimum_are_named():
    run = lt.genetic_algorithm(DATA, ((-3, 3), (-3, 3)), 30)
    assert run.line == pytest.approx((3, np.mean(DATA.y - 3 * DATA.x)), abs=0.01)
    assert "outside the bounds" in run.message


def test_any_cost_will_do_and_each_call_is_counted():
    x, calls = np.arange(2000.0, 2011), []
    data = lt.Samples(x, np.where(x == 2010, 0, 3 * x - 5990))

    def mean_miss(x, y, slope, intercept):
        calls.append(slope)
        return np.mean(abs(slope * x + intercept - y))

    run = lt.genetic_algorithm(data, cost=mean_miss)
    assert run.evaluations == len(calls)
    assert run.line == pytest.approx((3, -5990), rel=0.01)
    assert run.cost == pytest.approx(mean_miss(data.x, data.y, *run.line))
    assert run.status == "stopped"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"population": 5, "elites": 10}, r"more elites \(10\) than individuals \(5\)"),
        ({"population": 1, "elites": 0}, "population must be at least 2"),
        ({"population": 10**9}, "population must be at most 10,000"),
        ({"population": 20.5}, "whole number"),
        ({"elites": -1}, "elites must be at least 0"),
        ({"generations": 0}, "generations must be at least 1"),
        ({"generations": 10**9}, "generations must be at most 10,000"),
        ({"generations": 10_000, "population": 10_000}, "limit of 5,000,000"),
        ({"mutation": 10}, "mutation, which is a chance, must be at most 1"),
        ({"crossover": "often"}, "must be a number"),
        ({"bounds": (-10, 10)}, "one for the intercept"),
        ({"bounds": 10}, "one for the intercept"),
        ({"bounds": np.array(10)}, "one for the intercept"),
        ({"bounds": ((0, 1), (3, 2))}, "intercept's bounds must run from low to high"),
        ({"bounds": ((0, np.inf), (0, 1))}, "at most"),
        ({"seed": -1}, "seed"),
        ({"cost": 3}, "must be a function"),
        ({"cost": lambda *_: np.nan}, "What your cost returns must be a number"),
        ({"cost": lambda *_: None}, "What your cost returns must be a number"),
        ({"data": CONSTANT_X}, "does not vary"),
        ({"data": [1, 2]}, "Samples"),
    ],
)
def test_bad_arguments_are_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        lt.genetic_algorithm(**{"data": DATA} | arguments)


@pytest.mark.parametrize("population", [10, 11, 20])
def test_a_small_population_still_breeds(population):
    data = lt.make_samples()
    run = lt.genetic_algorithm(data, population=population)
    assert run.line == pytest.approx(data.bowl.best, abs=0.01)
