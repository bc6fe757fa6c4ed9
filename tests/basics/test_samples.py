from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import linreg_teach as lt
from linreg_teach.maths.synthetic import recipe_for
from tests.cases import FIVE, X, Y


@pytest.mark.parametrize(
    "y",
    [
        [2, 4, 5, 4, 5],
        (2, 4.0, Fraction(5), Decimal(4), np.int8(5)),
        Y.reshape(5, 1),
        Y.astype(np.float32),
        pd.Series(Y, index=[9, 8, 7, 6, 5], dtype="Int64"),
        pd.DataFrame({"y": Y}),
    ],
)
def test_any_column_gives_the_same_samples(y):
    data = lt.Samples(range(1, 6), y)
    assert data.y.dtype == np.float64
    assert data.y.tolist() == [2, 4, 5, 4, 5]
    assert lt.cost(data, 0.6, 2.2) == pytest.approx(0.24)


def test_integers_do_not_wrap():
    assert lt.cost(lt.Samples(X, Y.astype(np.int64) * 10**9), 0, 0) == pytest.approx(8.6e18)


def test_samples_never_change():
    x = X.copy()
    data = lt.Samples(x, Y)
    x[0] = 99
    assert data.x[0] == 1
    with pytest.raises(ValueError, match="read-only"):
        data.x[0] = 99
    with pytest.raises(AttributeError, match="never change"):
        data.x = x


@pytest.mark.parametrize(
    "y",
    [
        [2, 4, None, 8],
        [2, 4, np.nan, 8],
        [2, 4, pd.NA, 8],
        pd.Series([2, 4, None, 8], dtype="Int64"),
        np.ma.array([2, 4, 6, 8], mask=[0, 0, 1, 0]),
    ],
)
def test_missing_values_are_dropped_in_pairs_and_counted(y):
    data = lt.Samples([np.nan, 2, 3, 4], y)
    assert (data.x.tolist(), data.y.tolist(), data.dropped) == ([2, 4], [4, 8], 2)
    assert "2 rows with a missing value dropped" in repr(data)


def test_a_series_gives_its_name_and_dates_become_days():
    days = pd.Series(pd.to_datetime(["2024-03-01", None, "2024-02-28"]), name="day")
    data = lt.Samples(days, [1, 2, 3])
    assert (data.x_name, data.y_name, data.x.tolist()) == ("day (days)", "y", [2, 0])


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, 2], [1, 2, 3], "x has 2 values and y has 3"),
        ([1, "two"], [1, 2], "holds 'two'"),
        (["1", "2"], [1, 2], "only numbers"),
        ([1, 2j], [1, 2], "only numbers"),
        ("abc", [1, 2, 3], "one column"),
        (5, 6, "one column"),
        ([[1, 2], [3, 4]], [1, 2], r"shape \(2, 2\)"),
        ([[1, 2], [3]], [1, 2], "one column"),
        ([], [], "no rows"),
        ([1, None], [None, 2], "no rows"),
        ([1, 2], [1, -np.inf], "infinity in row 2"),
        ([1, 1e200], [1, 2], "larger units"),
        ([1, 10**400], [1, 2], "larger units"),
        ([0, 1e-200], [1, 2], "smaller units"),
    ],
)
def test_bad_columns_are_refused(x, y, message):
    with pytest.raises(ValueError, match=message):
        lt.Samples(x, y)


def test_without_noise_the_samples_lie_evenly_on_the_line():
    data = lt.make_samples(noise_x=0, noise_y=0)
    assert data.x == pytest.approx(np.arange(50) / 49)
    assert data.y == pytest.approx(5 * data.x + 0.2)
    assert data.truth == (5, 0.2)


def test_the_noises_are_normal_independent_and_of_the_stated_size():
    clean, noisy = lt.make_samples(20_000, noise_x=0, noise_y=0), lt.make_samples(20_000)
    assert stats.kstest((noisy.x - clean.x) / 0.1, "norm").pvalue > 0.01
    assert stats.kstest((noisy.y - clean.y) / 0.2, "norm").pvalue > 0.01
    assert abs(np.corrcoef(noisy.x - clean.x, noisy.y - clean.y)[0, 1]) < 0.03


def test_the_seed_decides_the_sample():
    first, again, other = (lt.make_samples(seed=seed).x.tolist() for seed in (7, 7, 8))
    assert first == again != other


def test_the_default_sample_is_typical():
    bowl = lt.make_samples().bowl
    assert (bowl.best_slope, bowl.alpha_limit) == pytest.approx((4.51, 1.6), abs=0.02)
    assert bowl.least_cost == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize(
    "bad",
    [
        {"n": 0},
        {"n": 2.5},
        {"n": 10**9},
        {"noise_x": -0.1},
        {"noise_y": np.nan},
        {"slope": "5"},
        {"x_range": (1, 0)},
        {"x_range": 3},
        {"seed": -1},
    ],
)
def test_bad_settings_are_refused_by_name(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must"):
        lt.make_samples(**bad)


def test_measured_data_is_imitated_by_its_best_line():
    recipe = recipe_for(FIVE)
    assert (recipe.n, *recipe.x_range, recipe.noise_x) == pytest.approx((5, 1, 5, 0))
    assert (recipe.slope, recipe.intercept, recipe.noise_y) == pytest.approx((0.6, 2.2, 0.8**0.5))


def test_only_a_subset_keeps_the_true_line():
    data = lt.make_samples()
    assert data.with_values(data.x, 10 * data.y).truth is None
    assert data.subset(data.x > 0.5).truth == (5, 0.2)


def test_dates_with_a_time_zone_count_the_hours_that_passed():
    dates = pd.Series(pd.date_range("2024-03-30", periods=3, tz="Europe/Berlin"))
    assert lt.Samples(dates, [1, 2, 4]).x == pytest.approx([0, 1, 47 / 24])
