"""Whole tables, in the styles of statistics programs, weather services and instruments."""

import csv
import random

import numpy as np
import pandas as pd
import pytest

import linreg_teach as lt

STATION = """Hilltop
Location: 310500E 120400N, Lat 52.101 Lon -2.305, 91 metres amsl
A month with more than 2 days missing is shown as ---. An estimate has a * after it.
   yyyy  mm   tmax      af     sun
              degC    days   hours
   1990   1    7.5       4     ---
   1990   2   10.5*     12    61.5#
   1990   3    ---       0   120.5  Provisional
Site closed
"""
N = np.nan
STYLES = {
    "station": (
        STATION,
        {
            "yyyy": [1990] * 3,
            "mm": [1, 2, 3],
            "tmax": [7.5, 10.5, N],
            "af": [4, 12, 0],
            "sun": [N, 61.5, 120.5],
        },
    ),
    "R, one-letter factor": (
        '"x" "y" "g"\n"7" 1 2.5 "B"\n"9" 2 3.5 "A"\n',
        {"x": [1, 2], "y": [2.5, 3.5], "g": ["B", "A"]},
    ),
    "R, no quotes": (
        "x g y\n1 2 m 2.5\n2 3 f 3.5\n",
        {"x": [2, 3], "g": ["m", "f"], "y": [2.5, 3.5]},
    ),
    "R, decimal commas": (
        '"x" "y"\n"1" 1,5 120,25\n"2" 2,5 130,5\n',
        {"x": [1.5, 2.5], "y": [120.25, 130.5]},
    ),
    "R, a matrix": ('"2019" "2020"\n"a" 1.5 2\n"b" 3.5 4\n', {"2019": [1.5, 3.5], "2020": [2, 4]}),
    "R, printed": ("   x   y\n1  5 100\n2  6 200\n", {"x": [5, 6], "y": [100, 200]}),
    "row names with spaces": (
        "           x  y\nOld Oak 4  1 21\nElm        2 22\nAsh 12     3 25\n",
        {"x": [1, 2, 3], "y": [21, 22, 25]},
    ),
    "no name for the row names": (
        "x,y,g\n0,1,2.5,a\n1,2,3.5,b\n",
        {"x": [1, 2], "y": [2.5, 3.5], "g": ["a", "b"]},
    ),
    "lined up, with holes": (
        "t   rain    sun\n1   10.5\n2          200.5\n3   12.5   210.5\n",
        {"t": [1, 2, 3], "rain": [10.5, N, 12.5], "sun": [N, 200.5, 210.5]},
    ),
    "spaces, then a tab": (
        '1.0   350.  70\t"a b 1"\n2.0   ?     71\t"c"\n',
        {
            "column 1": [1, 2],
            "column 2": [350, N],
            "column 3": [70, 71],
            "column 4": ["a b 1", "c"],
        },
    ),
    "names in a comment": (
        "# Gas in the air by year\n#\n# year   mean\n  1960  310.5\n  1961  311.5\n",
        {"year": [1960, 1961], "mean": [310.5, 311.5]},
    ),
    "years as names": (
        '"Source","Bank",\n\n"Updated","2024-06-28",\n\n'
        '"Land","1960","1961",\n"A","","",\n"B, C","1.5","2",\n"D","3","4",\n',
        {"Land": ["A", "B, C", "D"], "1960": [N, 1.5, 3], "1961": [N, 2, 4]},
    ),
    "names begin with digits": (
        "who,100m,200m\nA,11.5,23\nB,12.5,25\n",
        {"who": ["A", "B"], "100m": [11.5, 12.5], "200m": [23, 25]},
    ),
    "a name begins with %": ("% salt,y\n1,2\n3,4\n", {"% salt": [1, 3], "y": [2, 4]}),
    "three header rows": (
        "Price,Low,High\nTicker,Z,Z\nWeek,,\n1,2,3\n2,4,5\n",
        {"Week": [1, 2], "Low": [2, 4], "High": [3, 5]},
    ),
    "groups of names": (
        ",Old,,New,\nid,a,b,a,b\n1,2,3,4,5\n6,7,8,9,0\n",
        {"id": [1, 6], "Old a": [2, 7], "Old b": [3, 8], "New a": [4, 9], "New b": [5, 0]},
    ),
    "a cell on two lines": (
        'at,y\n"1 Hill St\nFlat 3, 2nd floor",2\nB,4\n',
        {"at": ["1 Hill St\nFlat 3, 2nd floor", "B"], "y": [2, 4]},
    ),
    "an instrument": (
        "Model,Z9\nLength,2500\nScale,0.5,0.2\n,\nt,a,b\n0,1,2\n1,2,4\n",
        {"t": [0, 1], "a": [1, 2], "b": [2, 4]},
    ),
    "labels on the right": (
        "x,y,note\n1,2,\n3,4,\n,,\n2,3,mean\n1.4,1.4,sd\n",
        {"x": [1, 3], "y": [2, 4], "note": [None, None]},
    ),
    "names and units in comments": (
        "#YY  MM WSPD\n#yr  mo m/s\n2024 01 5.5\n2024 02 6.5\n",
        {"YY": [2024, 2024], "MM": [1, 2], "WSPD": [5.5, 6.5]},
    ),
    "R, a label of two words after the row names": (
        "        g y\n1 red elm 5\n2 big oak 6\n",
        {"g": ["red elm", "big oak"], "y": [5, 6]},
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_every_value_stands_under_its_own_name(read_table, style):
    text, expected = STYLES[style]
    table = read_table(text).reset_index(drop=True)
    assert list(table) == list(expected)
    for name, values in expected.items():
        assert table[name].isna().tolist() == pd.isna(values).tolist()
        assert table[name].dropna().tolist() == [value for value in values if pd.notna(value)]


def test_a_unit_stands_with_its_own_name_or_with_none(read):
    data = read(STATION, "yyyy", "tmax")
    assert (data.x_name, data.y_name) == ("yyyy", "tmax (degC)")
    data = read("hour heat rain\ndegC mm\n1 2.5 3\n2 3.5 4\n", 1, 2)
    assert (data.x_name, data.y_name) == ("hour", "heat")


def test_types_units_and_notes_reach_the_table_and_lm(read_table):
    rows = "".join(f"2024-01-0{k},0{k},{'AB'[k % 2]},${k * k}\n" for k in range(1, 6))
    table = read_table(f"Shop\nday,zip,kind,sold\n{rows}Total,,,$55\n", text="zip")
    assert [dtype.kind for dtype in table.dtypes] == ["M", "O", "O", "i"]
    assert table.iloc[1].tolist() == [pd.Timestamp("2024-01-02"), "02", "A", 4]
    assert table.attrs == {
        "notes": ["Skipped 1 row above the table; 1 row of totals or averages (row 8)."],
        "units": {"sold": "sold ($)"},
    }
    assert "1 row of totals" in repr(lt.lm("sold ~ kind", table))


def test_a_typing_mistake_never_turns_numbers_into_text(read_table):
    with pytest.raises(ValueError, match=r"^data\.csv: .*'l5' in row 3.*text=\['y'\]"):
        read_table("x,y\n1,14\n2,l5\n3,16\n")


def test_codes_with_letters_are_kept_as_text_on_request(read_table):
    tickets = "t,y\nA/5 21,1\nPC 17,2\n113,4\n373,5\n330,6\n"
    with pytest.raises(ValueError, match=r"'A/5 21' in row 2.*text=\['t'\]"):
        read_table(tickets)
    assert read_table(tickets, text="t")["t"].tolist()[1:3] == ["PC 17", "113"]


def test_a_word_that_could_belong_to_two_labels_is_refused(read_table):
    with pytest.raises(ValueError, match="'red' could belong to the column on its left or"):
        read_table("  y k    tree\n1 5 B red elm\n2 6 C red oak\n")


def test_a_header_with_too_many_words_names_no_column(read):
    with pytest.raises(ValueError, match="No line above the data has one word for each column"):
        read("load in N length\n1 12.5\n2 14.5\n", "load", "length")


def test_a_stray_year_far_below_the_head_is_no_date(read_table):
    rows = "".join(f"{day},1\n" for day in pd.date_range("2020", periods=900, freq="7h"))
    with pytest.raises(ValueError, match="'2024' in row 902, which is not a date"):
        read_table(f"t,y\n{rows}2024,1\n")


def test_a_fit_takes_new_dates_with_another_time_zone(read):
    data = read(
        "t,y\n2024-01-01T00:00+01:00,0\n2024-01-02T00:00+01:00,24\n2024-01-03T00:00+01:00,48\n"
    )
    assert lt.lm(data).predict([pd.Timestamp("2024-01-04T00:00-05:00")]) == pytest.approx([78])


def test_rows_below_the_head_are_read_as_those_in_it(read_table):
    days = pd.date_range("2020", periods=900, freq="7h")
    rows = [f"{day},0.000000000000000012345{k},00{k},{k % 2 == 0}" for k, day in enumerate(days)]
    for closing in ["", "\nTotal,1,,"]:
        table = read_table("\n".join(["t,y,id,ok", *rows]) + closing, text="id")
        assert table["t"].tolist() == days.tolist()
        assert table["y"].tolist() == [float(row.split(",")[1]) for row in rows]
        assert table.iloc[-1].tolist()[2:] == ["00899", "False"]


def random_table(rng):
    count = rng.choice([3, 4, 6, 12, 40, 40, 600])
    numbers = [
        lambda: rng.randint(0, 99),
        lambda: rng.randint(-3000, 3000),
        lambda: round(rng.uniform(0, 9), 1),
        lambda: round(rng.gauss(0, 80), 2),
    ]
    labels = [lambda: rng.choice("ABCmFgs"), lambda: rng.choice(["oak", "red elm", "ash", "fir"])]
    makers = rng.choices(numbers, k=rng.randint(2, 4)) + rng.sample(labels, rng.randint(0, 2))
    rng.shuffle(makers)
    names = rng.sample(
        ["x", "y", "load", "t", "mass", "wire", "g", "year2", "Sepal.Width"], len(makers)
    )
    columns = {
        name: [make() for _ in range(count)] for name, make in zip(names, makers, strict=True)
    }
    table = pd.DataFrame(columns, index=range(1, count + 1))
    if count > 4 and rng.random() < 0.4:
        table = table.mask([[rng.random() < 0.08 for _ in makers] for _ in range(count)])
    return table.dropna(how="all", subset=table.select_dtypes("number").columns)


def as_r_writes(table, separator):
    table = table.rename(index=str)
    rows = table.to_csv(
        sep=separator, quoting=csv.QUOTE_NONNUMERIC, na_rep="NA", lineterminator="\n"
    )
    return rows.replace('"NA"', "NA").removeprefix(f'""{separator}')


WRITERS = {
    "CSV": lambda table: table.to_csv(index=False),
    "CSV with an index": lambda table: table.to_csv(),
    "semicolons": lambda table: table.to_csv(index=False, sep=";", decimal=","),
    "tabs": lambda table: table.to_csv(index=False, sep="\t", na_rep="n/a"),
    "spaces": lambda table: table.to_csv(index=False, sep=" ", na_rep="NA"),
    "write.table": lambda table: as_r_writes(table, " "),
    "write.table, commas": lambda table: as_r_writes(table, ","),
    "lined up": lambda table: table.to_string(index=False, col_space=9),
    "lined up, with holes": lambda table: table.to_string(index=False, col_space=12, na_rep=""),
    "printed": lambda table: table.to_string(),
}


@pytest.mark.parametrize("style", WRITERS)
def test_any_table_in_an_ordinary_style_comes_back(read_table, style):
    for seed in range(20):
        rng = random.Random(f"{style} {seed}")
        table = random_table(rng)
        text = rng.choice(["", "Results of the third field trip to the lake\n\n", "# run 2\n"])
        text += WRITERS[style](table)
        found, expected = (t.reset_index(drop=True) for t in (read_table(text), table))
        pd.testing.assert_frame_equal(found, expected, check_dtype=False, obj=text[:500])
