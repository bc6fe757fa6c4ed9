"""Numbers, dates and times, each decided for a whole column."""

import csv
import datetime
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st


def table(cells, separator=";", name="y"):
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerows([("x", name), *enumerate(cells)])
    return text.getvalue()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["−1,5", "+2", "– 3"], [-1.5, 2, -3]),
        (["1.200,5", "1.300", "980"], [1200.5, 1300, 980]),
        (["1,200.5", "1,300", ".5"], [1200.5, 1300, 0.5]),
        (["1,200", "1,300,000"], [1200, 1300000]),
        (["0,250", "1,125"], [0.25, 1.125]),
        (["1,250", "1,125"], [1.25, 1.125]),
        (["1 200,5", "12\xa0000", "1\u202f000"], [1200.5, 12000, 1000]),
        (["1'200.50", "3’000"], [1200.5, 3000]),
        (["₹1,20,000", "₹12,00,000"], [120000, 1200000]),
        (["$1,200", "($300)", "-$5", "$ (7)"], [1200, -300, -5, -7]),
        (["1.200,- €", "12,50 €", "3,00- €"], [1200, 12.5, -3]),
        (["CHF 12.50", "CHF 3"], [12.5, 3]),
        (["1,5E+03", "2e−3", "1,0D2"], [1500, 0.002, 100]),
        (["12,5 %", "7 %"], [12.5, 7]),
        (["21.5°C", "-3°C"], [21.5, -3]),
        (["40 m²", "55 m²"], [40, 55]),
        (["9.8 m/s2", "1.6 m/s2"], [9.8, 1.6]),
        (["１２．５", "３"], [12.5, 3]),
        (["1 day", "2 days"], [1, 2]),
        (['="007"', "'12"], [7, 12]),
    ],
)
def test_numbers(read, cells, values):
    assert read(table(cells)).y.tolist() == values


@pytest.mark.parametrize(
    ("cells", "separator"),
    [(["1.200", "2.350"], ";"), (["1,200", "2,350"], "\t"), (["980", "1.200"], "\t")],
)
def test_three_digits_after_a_mark_can_be_ambiguous(read, cells, separator):
    text = table(cells, separator)
    with pytest.raises(ValueError, match=r"decimals or thousands.*decimal='\.'.*decimal=','"):
        read(text)
    low, high = sorted(read(text, decimal=mark).y[1] for mark in ".,")
    assert high == pytest.approx(1000 * low)


def test_another_column_or_the_separator_settles_the_mark(read):
    assert read("x;y\n0,5;1.200\n1,5;2.350\n").y.tolist() == [1200, 2350]
    assert read("x\ty\n0.5\t1,200\n1.5\t2,350\n").y.tolist() == [1200, 2350]
    assert read("x,y\n1,1.200\n2,2.350\n").y.tolist() == [1.2, 2.35]
    quoted = read('x,y\n1,"1,200"\n2,980\n')
    assert quoted.y.tolist() == [1200, 980]
    assert "'1,200' in row 2 is read with a thousands mark" in repr(quoted)


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["2024-02-05", "2024-01-02", "2024-03-04"], [34, 0, 62]),
        (["05/02/2024", "19/02/2024"], [0, 14]),
        (["2/5/2024", "2/19/2024"], [0, 14]),
        (["01.02.2024", "01.03.2024"], [0, 29]),
        (["12/31/99 6:00 PM", "1/1/00 12:00 AM"], [0, 0.25]),
        (["5-Feb-24", "4 March 2024", "Tue, Mar 5th, 2024", "6. März 2024"], [0, 28, 29, 30]),
        (["2024-01", "2024-03"], [0, 60]),
        (["Jan 2024", "Mar 2024"], [0, 60]),
        (["2024-03-31T00:00:00+01:00", "2024-03-31T13:00:00+02:00"], [0, 0.5]),
        (["2024-01-01 00:00:00.25Z", "2024-01-01 00:00:01Z"], [0, 0.75 / 86400]),
        (["1704-01-01", "1705-01-01"], [0, 366]),
        (["20240131", "20240201"], [0, 1]),
        (["202312", "202401"], [0, 31]),
    ],
)
def test_dates_become_days_since_the_earliest(read, cells, days):
    data = read(table(cells, name="date"))
    assert data.y == pytest.approx(days, rel=1e-12)
    assert data.y_name.startswith("date (days since ")


def test_the_order_of_day_and_month(read):
    text = table(["01/02/2024", "01/03/2024"])
    with pytest.raises(ValueError, match=r"'01/02/2024' in row 2.* dayfirst=True"):
        read(text)
    assert (read(text, dayfirst=True).y[1], read(text, dayfirst=False).y[1]) == (29, 1)
    assert read(table(["2024-01-02", "2024-01-03"]), dayfirst=True).y[1] == 1


@pytest.mark.parametrize(
    "cells",
    [["13/01/2024", "01/13/2024"], ["2024-02-28", "2024-02-30"], ["2024-01-01", "2024-01-02", "7"]],
)
def test_an_impossible_date_is_refused(read, cells):
    with pytest.raises(ValueError, match="not a date"):
        read(table(cells))


@pytest.mark.parametrize(
    ("cells", "hours"),
    [
        (["09:00:00", "09:30:00"], [9, 9.5]),
        (["11:45 AM", "12:15 PM", "1:00 PM"], [11.75, 12.25, 13]),
        (["23:30", "00:15", "01:00"], [23.5, 0.25, 1]),
        (["22:30", "00:30", "22:00"], [22.5, 0.5, 22]),
        (["10:30 PM", "12:30 AM", "10:00 PM"], [22.5, 0.5, 22]),
        (["26:30", "1:15"], [26.5, 1.25]),
    ],
)
def test_times(read, cells, hours):
    assert read(table(cells)).y.tolist() == hours


def test_a_timestamp_between_spaces_is_one_cell(read):
    rows = "2024-01-01 18:00:00  3.5\n2024-01-03 06:00:00  4.5\n"
    assert read("when  level\n" + rows).x.tolist() == [0, 1.5]
    assert read("date time level\n" + rows, "time", "level").x.tolist() == [18, 6]


@given(
    values=st.lists(st.floats(-1e90, 1e90).filter(lambda v: not 0 < abs(v) < 1e-9), min_size=2),
    style=st.sampled_from([",.", ";,", ";.", "\t.", "\t,", " .", " ,", "|."]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    # In Windows-1252, "éh" is never valid UTF-8. Some names, such as "ß°", are both.
    name=st.text("abcdeéèüößñµ°²€", min_size=3, max_size=12).map("éh{}".format),
)
def test_any_numbers_and_names_come_back(read, values, style, encoding, name):
    separator, mark = style
    cells = [f"{value:.16e}".replace(".", mark) for value in values]
    data = read(table(cells, separator, name).encode(encoding))
    assert data.y == pytest.approx(values, rel=1e-14, abs=0)
    assert data.y_name == name


@given(
    cents=st.lists(st.integers(-(10**12), 10**12), min_size=2),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    template=st.sampled_from(["{}", "{} €", "£{}", "{} kg"]),
    separator=st.sampled_from(",;\t"),
)
@example(cents=[10**11, 10**11], marks=",.", template="{}", separator=";")
@example(cents=[10**11, 10**8], marks=",.", template="{} kg", separator="\t")
def test_any_grouped_amounts_come_back(read, cents, marks, template, separator):
    texts = [f"{cent / 100:,.2f}".translate(str.maketrans(",.", marks)) for cent in cents]
    data = read(table(map(template.format, texts), separator))
    assert data.y.tolist() == [cent / 100 for cent in cents]


@given(
    dates=st.lists(st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 1, 1)), min_size=2),
    style=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"]),
)
def test_any_dates_come_back_or_are_called_ambiguous(read, dates, style):
    text = table(date.strftime(style) for date in dates)
    try:
        data = read(text)
    except ValueError:
        assert "/" in style
        assert all(date.day <= 12 for date in dates)
        data = read(text, dayfirst=style.startswith("%d"))
    assert data.y.tolist() == [(date - min(dates)).days for date in dates]


@given(st.text('0123456789,,;.\t \n\n"-:/#ae%', max_size=60) | st.binary(max_size=30))
def test_anything_else_is_read_or_refused_in_words(read, content):
    try:
        assert len(read(content))
    except ValueError as refusal:
        assert str(refusal).endswith((".", "?"))


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("y", "1-Jan|2-Jan|3-Jan", [0, 1, 2]),
        ("y", "30-Jan|31-Jan|1-Feb", [0, 1, 2]),
        ("y", "Jan 9|Jan 10|Jan 12", [0, 1, 3]),
        ("y", "Jan 30|Jan 31|Feb 01", [0, 1, 2]),
        ("y", "30.01.|31.01.|01.02.", [0, 1, 2]),
        ("y", "20-Feb|29-Feb|2-Mar", [0, 9, 11]),
        ("y", "Jan-24|Feb-24|Mar-24", [0, 31, 60]),
        ("y", "10-year|20-year", [10, 20]),
        ("y", "11.2023|12.2023|01.2024", [0, 30, 61]),
        ("Monat", "10.2020|11.2020", [0, 31]),
        ("y", "1.1987|1.2013|1.2020", [1.1987, 1.2013, 1.202]),
        ("y", "2009-10|2010-11|2011-12|2012-13", [2009, 2010, 2011, 2012]),
        ("y", "14:15|1:00|2:30", [14.25, 1, 2.5]),
        ("duration", "23:30|00:15|01:00", [23.5, 0.25, 1]),
        ("clock", "22:00|6:00|7:00", [22, 6, 7]),
        ("tag", "20011|20012", [20011, 20012]),
        ("day", "20011|20012", [20011, 20012]),
        ("id", "20240131|20240201", [20240131, 20240201]),
        ("period", "1.2003|1.2019", [1.2003, 1.2019]),
        ("time (mm:ss)", "23:30|00:15|1:00:30", [23.5, 0.25, 60.5]),
        ("time (hh:mm:ss)", "00:30:00|01:00:00", [0.5, 1]),
        ("y", "0 days 12:00:00|1 days 12:00:00|-1 days +23:00:00", [12, 36, -1]),
        ("y", " $1,200.00 | $(300.00)| $-   ", [1200, -300, 0]),
        ("y", "12,50 €| -   € ", [12.5, 0]),
    ],
)
def test_the_whole_column_decides_what_a_cell_means(read, name, cells, values, separator):
    assert read(table(cells.split("|"), separator, name)).y == pytest.approx(values)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("1-Feb|20-Feb|5-Mar", "leap day"),
        ("5-Jan|20-Dec|9-Jan", "where the year ends"),
        ("5-Jan-24|6-Jan", "lacks a year"),
        ("Jan-21|Jan-22|Jan-23", "a day or a year"),
        ("30-Dec|31-Dec|2-Jan", "where the year ends"),
        ("59:10|1:02:03", "h:mm or mm:ss"),
    ],
)
def test_what_the_column_leaves_open_is_refused(read, cells, words):
    with pytest.raises(ValueError, match=words):
        read(table(cells.split("|")))
