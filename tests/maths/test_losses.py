import numpy as np
import pytest
from hypothesis import given, settings
from scipy.special import huber
from sklearn.linear_model import HuberRegressor, LinearRegression, QuantileRegressor

import linreg_teach as lt
from linreg_teach.maths import losses
from linreg_teach.maths.model import residuals
from tests.cases import X, Y, any_samples


def heavy_tailed(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(3, 1, 20 + seed)
    return x, 2 * x - 1 + rng.standard_t(2, len(x))


def mean_absolute(x, y, line):
    return np.abs(residuals(x, y, *line)).mean()


def test_the_three_losses():
    r = np.array([-4, -1.5, 0, 0.5, 3])
    assert losses.squared_loss(r).tolist() == [8, 1.125, 0, 0.125, 4.5]
    assert losses.absolute_loss(r).tolist() == [4, 1.5, 0, 0.5, 3]
    assert losses.huber_loss(r, 1.5) == pytest.approx(huber(1.5, r))


@pytest.mark.parametrize("seed", range(8))
def test_each_line_is_scikit_learns(seed):
    x, y = heavy_tailed(seed)
    weights = np.arange(len(x)) % 4.0
    robust = HuberRegressor(alpha=0, tol=1e-10).fit(x[:, None], y)
    for ours, theirs in [
        (losses.weighted_line(x, y, weights), LinearRegression().fit(x[:, None], y, weights)),
        (losses.absolute_line(x, y), QuantileRegressor(alpha=0).fit(x[:, None], y)),
        (losses.huber_line(x, y, robust.epsilon * robust.scale_), robust),
    ]:
        assert ours == pytest.approx((*theirs.coef_, theirs.intercept_), abs=1e-3)


@pytest.mark.parametrize("seed", range(20))
def test_tied_and_repeated_points_still_give_the_minimum_absolute_cost(seed):
    x, y = np.random.default_rng(seed).integers(0, 4, (2, 9 + seed)).astype(float)
    theirs = QuantileRegressor(alpha=0).fit(x[:, None], y)
    least = mean_absolute(x, y, (*theirs.coef_, theirs.intercept_))
    assert mean_absolute(x, y, losses.absolute_line(x, y)) == pytest.approx(least)


@pytest.mark.parametrize("century", [0, 1900])
def test_the_phones_have_a_range_of_equally_good_absolute_slopes(century):
    phones = lt.load_table("phones")
    x, y = phones.year.to_numpy(float) + century, phones.calls.to_numpy()
    line = losses.absolute_line(x, y)
    assert line.slope == pytest.approx(81 / 70)
    published = 1.53, np.median(y - 1.53 * x)
    assert mean_absolute(x, y, line) == pytest.approx(mean_absolute(x, y, published))


@settings(max_examples=60)
@given(any_samples())
def test_the_lines_do_not_depend_on_the_units(data):
    x, y, bowl = data.x, data.y, data.bowl
    u, v = (x - bowl.mean_x) / bowl.sd_x, (y - bowl.mean_y) / bowl.sd_y
    least = mean_absolute(u, v, losses.absolute_line(u, v))
    assert mean_absolute(x, y, losses.absolute_line(x, y)) / bowl.sd_y == pytest.approx(
        least, abs=1e-5
    )
    delta = losses.usual_delta(x, y)
    pulls = np.clip(residuals(x, y, *losses.huber_line(x, y, delta)) / delta, -1, 1)
    assert [pulls.mean(), (pulls * u).mean()] == pytest.approx([0, 0], abs=1e-3)


def test_the_usual_delta_follows_the_noise_and_not_an_outlier():
    data = lt.make_samples(5000, noise_x=0, noise_y=2)
    assert losses.usual_delta(data.x, np.append(data.y[:-1], 1e9)) == pytest.approx(2.69, rel=0.05)


def test_an_outlier_beside_an_exact_line_hardly_moves_hubers():
    x = np.arange(10.0)
    y = np.append(2 * x[:-1], 500)
    assert losses.huber_line(x, y, losses.usual_delta(x, y)).slope == pytest.approx(2, abs=0.01)


def test_a_large_delta_gives_least_squares():
    assert losses.huber_line(X, Y, 100) == pytest.approx((0.6, 2.2))
