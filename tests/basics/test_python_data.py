"""Series, dates and categories, as they reach Samples, lm and predict."""

import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_teach as lt
from tests.cases import X, Y

DAYS = pd.date_range("2024-03-01", periods=10, name="day")
GROWTH = 2.0 * np.arange(10)
DATE_TYPES = {
    "index": lambda days: days,
    "Series": pd.Series,
    "numpy days": lambda days: days.to_numpy().astype("datetime64[D]"),
    "numpy nanoseconds": lambda days: list(days.to_numpy().astype("datetime64[ns]")),
    "Timestamp": list,
    "date": lambda days: list(days.date),
    "Series of date": lambda days: pd.Series(days.date),
    "datetime": lambda days: list(days.to_pydatetime()),
    "period": lambda days: pd.Series(days.to_period("D")),
    "zoned": lambda days: pd.Series(days.tz_localize("Asia/Tokyo")),
    "zoned datetime": lambda days: list(days.tz_localize("Asia/Tokyo").to_pydatetime()),
}
WAYS_TO_FIT = [
    lambda x, y: lt.lm(lt.Samples(x, y)),
    lambda x, y: lt.lm({"x": x, "y": y}, y="y"),
]
both_ways = pytest.mark.parametrize("fit_of", WAYS_TO_FIT, ids=["Samples", "table"])


@both_ways
def test_series_are_paired_by_their_labels(fit_of):
    x, y = pd.Series(X), pd.Series(Y)
    assert fit_of(x, y.iloc[::-1]).slope == pytest.approx(0.6)
    assert fit_of(x.iloc[::-1], y).slope == pytest.approx(0.6)
    assert fit_of(x, Y[::-1]).slope == pytest.approx(-0.6)
    assert fit_of(x.set_axis([7] * 5), y.set_axis([7] * 5)).slope == pytest.approx(0.6)


@both_ways
@pytest.mark.parametrize("labels", [[0, 1, 2, 3, 5], [5, 6, 7, 8, 9], [0, 0, 1, 2, 3]])
def test_series_with_different_labels_are_refused(fit_of, labels):
    with pytest.raises(ValueError, match=r"different row labels.*to_numpy"):
        fit_of(pd.Series(X), pd.Series(Y, labels))


@both_ways
@pytest.mark.parametrize("fitted", DATE_TYPES)
def test_new_dates_count_from_the_first_fitted_day(fit_of, fitted):
    fit = fit_of(DATE_TYPES[fitted](DAYS[:7]), GROWTH[:7])
    for form in DATE_TYPES.values():
        assert fit.predict(form(DAYS[7:])) == pytest.approx([14, 16, 18])
        assert fit.predict(lt.Samples(form(DAYS[7:]), [0] * 3)) == pytest.approx([14, 16, 18])
    for one in "2024-03-08", DAYS[7], datetime.date(2024, 3, 8), np.datetime64("2024-03-08"), 7:
        assert fit.predict(one) == pytest.approx([14])
    assert fit.predict([None, DAYS[7], pd.NaT]) == pytest.approx([np.nan, 14, np.nan], nan_ok=True)


def test_the_same_moment_in_another_time_zone_gets_the_same_prediction():
    days = DAYS.tz_localize("Europe/Berlin")
    fit = lt.lm(lt.Samples(days[:7], GROWTH[:7]))
    assert fit.predict(days[7:].tz_convert("America/Lima")) == pytest.approx([14, 16, 18])
    assert fit.predict([days[7].tz_convert("UTC"), days[8]]) == pytest.approx([14, 16])


def test_parts_of_dated_samples_keep_their_day_zero():
    data = lt.Samples(DAYS, GROWTH)
    for part in data.subset(data.x > 3), data.with_values(DAYS[4:], GROWTH[4:]):
        assert lt.lm(part).predict(DAYS[:2]) == pytest.approx([0, 2])


def test_swapped_samples_keep_their_day_zero_and_notes():
    fit = lt.lm(lt.Samples(GROWTH, DAYS, notes=["Skipped 1 row."]).swapped())
    assert fit.predict(DAYS[7]) == pytest.approx([14])
    assert "Skipped 1 row." in repr(fit)


def test_unseen_dates_are_drawn_after_the_fitted_ones():
    past, future = lt.Samples(DAYS[:7], GROWTH[:7]), lt.Samples(DAYS[7:], GROWTH[7:])
    triangles = lt.figures.bands(past, unseen=future).backdrop.marks[-1]
    assert (list(triangles.x), list(triangles.y)) == ([7, 8, 9], [14, 16, 18])


@pytest.mark.parametrize("x", [[DAYS[0], 5], [DAYS[0], DAYS[1].tz_localize("UTC")]])
def test_dates_mixed_with_anything_else_are_refused(x):
    with pytest.raises(ValueError, match="only dates"):
        lt.Samples(x, [1, 2])


@pytest.mark.parametrize("wrap", [lambda groups: groups, pd.Series, pd.DataFrame])
def test_samples_refuse_categories(wrap):
    with pytest.raises(ValueError, match="Categorical"):
        lt.Samples(wrap(pd.Categorical([4, 6, 8, 4, 6])), Y)


def test_one_row_of_a_table_gets_one_prediction():
    table = pd.DataFrame({"y": Y, "a": X, "b": X**2, "name": list("vwxyz")})
    for fit in lt.lm(table, "y", "a"), lt.lm(table, "y", ["a", "b"]):
        assert fit.predict(table.iloc[3]) == pytest.approx(fit.fitted[3:4])
    assert lt.lm(lt.Samples(table.a, table.y)).predict(table.iloc[0]) == pytest.approx([2.8])


def test_a_fit_repeats_the_notes_on_its_data():
    note = "Skipped 1 row labelled 'Total' (row 7)."
    table = pd.DataFrame({"x": X, "y": Y})
    table.attrs["notes"] = [note]
    for fit in lt.lm(lt.Samples(X, Y, notes=[note])), lt.lm(table, y="y"):
        assert repr(fit) == f"slope 0.6, intercept 2.2\n{note}"
        assert fit.summary().endswith(f"\n\n{note}")


@given(st.floats(0.01, 1000), st.sampled_from([0, 0.1, 100, 2020]), st.integers(2, 30))
def test_a_perfect_line_through_the_origin_has_an_intercept_of_exactly_zero(slope, start, n):
    x = start + 1.1 * np.arange(n)
    data = lt.Samples(x, slope * x)
    assert data.bowl.best.intercept == lt.lm(data).intercept == 0
    assert data.bowl.least_cost == 0


def test_dates_from_two_files_count_from_the_same_day(tmp_path):
    table = pd.DataFrame({"day": DAYS, "growth": GROWTH})
    past, future = tmp_path / "past.csv", tmp_path / "future.csv"
    table[:7].to_csv(past, index=False)
    table[7:].to_csv(future, index=False)
    for fit in lt.lm(lt.read_samples(past)), lt.lm("growth ~ day", lt.read_table(past)):
        for new in lt.read_samples(future), lt.read_table(future), DAYS[7:]:
            assert fit.predict(new) == pytest.approx([14, 16, 18])
