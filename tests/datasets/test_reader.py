"""Files as spreadsheets, R, pandas, loggers and people save them."""

import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.datasets.column import HEAD_ROWS

LOAD, LENGTH = [1, 2, 3, 4], [12.5, 14.25, 15.5, 17.75]
ROWS = "1,12.5\n2,14.25\n3,15.5\n4,17.75\n"
SPRING = "load,length\n" + ROWS
CONTINENTAL = SPRING.replace(",", ";").replace(".", ",")


def each_row(template):
    return "".join(template.format(*row) + "\n" for row in zip(LOAD, LENGTH, strict=True))


SPRINGS = {
    "plain": SPRING,
    "no last line ending": SPRING.rstrip(),
    "Excel": ("\ufeff" + SPRING.replace("\n", "\r\n")).encode(),
    "old Mac": SPRING.replace("\n", "\r"),
    "Unicode text": SPRING.replace(",", "\t").encode("utf-16"),
    "continental": CONTINENTAL,
    "continental, tabs": CONTINENTAL.replace(";", "\t"),
    "continental, spaces": CONTINENTAL.replace(";", "   "),
    "continental, in quotes": "load,length\n" + each_row('{},"{}"').replace(".", ","),
    "declared separator": "sep=;\n" + CONTINENTAL,
    "padded sheet": "Spring,,,\n,,,\n,load,length,\n" + each_row(",{},{},") + ",,,\n",
    "sums at the side": "load,length,,\n1,12.5,,\n2,14.25,slope,1.7\n3,15.5,,\n4,17.75,,\n",
    "title with a comma": "Spring experiment, run 2\n" + SPRING,
    "wordy title": "A spring, weighed on 2024-01-05, by Ann, Bo and Cy\n\n" + CONTINENTAL,
    "units in a row": "load,length\nN,cm\n" + ROWS,
    "units in names": "load [N],length (cm)\n" + ROWS,
    "units in cells": "load,length\n" + each_row("{} N,{} cm"),
    "units after spaces": "load length\n" + each_row("{} N {} cm"),
    "name on two lines": '"load\n(N)","length\n(cm)"\n' + ROWS,
    "percent": "load,length\n" + each_row("{},{}%"),
    "euros": ("load;length\n" + each_row("{};{} €").replace(".", ",")).encode("cp1252"),
    "spaces after commas": SPRING.replace(",", ", "),
    "aligned": "  load   length\n  ----   ------\n" + each_row("{:6} {:8}"),
    "aligned, with units": "load (N)  length (cm)\n" + each_row("{:8} {:12}"),
    "aligned, with notes": "Our spring, 2nd try\n\nload length\n"
    + each_row("{:4} {:6}")
    + "\nMeasured 3 times by Ann\n",
    "aligned, with places": "town          load  length\nNew York         1   12.5\n"
    "Rome             2   14.25\nSan Luis Obispo  3   15.5\nArea 51          4   17.75\n",
    "aligned by tabs": "load\t\tlength\n1\t\t12.5\n2.0000000\t14.25\n3\t\t15.5\n4\t\t17.75\n",
    "Markdown": "| load | length |\n|---|---:|\n" + each_row("| {} | {} |"),
    "write.csv": '"","load","length"\n' + each_row('"{0}",{0},{1}'),
    "write.csv2": '"";"load";"length"\n' + each_row('"{0}";{0};{1}').replace(".", ","),
    "write.table": '"load" "length"\n' + each_row('"1{0}" {0} {1}'),
    "write.table, commas": '"load","length"\n' + each_row('"{0}",{0},{1}'),
    "write.table, bare": "load\tlength\n" + each_row("1{0}\t{0}\t{1}"),
    "write.table, named rows": '"load" "length"\n' + each_row('"Mazda RX{0}" {0} {1}'),
    "printed by R": "   load length\n" + each_row("1{0} {0:4} {1:6}"),
    "pandas": ",load,length\n" + each_row("1{0},{0},{1}"),
    "savetxt": "# load length\n" + each_row("{:.18e} {:.18e}"),
    "savetxt, commas": "# load,length\n" + each_row("{:.18e},{:.18e}"),
    "numbered rows": "#,load,length\n" + each_row("{0},{0},{1}"),
    "comments": "# logger 7 of 9\n# rate: 1, 2, 3\n" + SPRING.replace("3,", "# paused, 2 s\n3,"),
    "settings above": "Model,TX-2\nInterval,10\nRange,0,100\n\n" + SPRING,
    "header again": SPRING.replace("3,", "load,length\n3,"),
    "header and units again": "load,length\nN,cm\n" + ROWS.replace("3,", "load,length\nN,cm\n3,"),
    "section label": SPRING.replace("3,", "\nAfter lunch\n3,"),
    "total": SPRING + "Total,60\n",
    "total beside": "item,load,length\n" + each_row("a{0},{0},{1}") + "Total,10,60\n",
    "subtotal": SPRING.replace("3,", "Subtotal,26.75\n3,"),
    "notes below": SPRING + "\nSlope,1.7\nSource: book 3, page 12, line 4\n",
    "gaps": SPRING + "5,NA\n,19\n6,n/a\n7,#DIV/0!\n8,-\n9,?\n#N/A,3\n",
    "gap first": "load,length\n0,\n" + ROWS,
    "cut off": SPRING + "5",
    "cut off in quotes": '"load","length"\n' + each_row('"{}","{}"') + '"5',
    "padded with NULs": SPRING + "\0" * 9,
    "a stray NUL": SPRING.replace("3,", "\x003,"),
    "logger with a count": '"#","load","length","event"\n' + each_row("{0},{0},{1},"),
    "write.table, bare commas": "load,length\n" + each_row("1{0},{0},{1}"),
    "statistics below": SPRING + "\nn,4\nR2,0.98\n2024-01-05,checked by Ann\n",
    "a lone comment mark": "# load in newtons\n#\n# load length\n" + each_row("{} {}"),
    "names in the title": "Plot of length against load\nload length\n" + each_row("{} {}"),
    "sideways": "load,1,2,3,4\nlength,12.5,14.25,15.5,17.75\n",
}


@pytest.mark.parametrize("columns", [(), ("load", "length")], ids=["unnamed", "named"])
@pytest.mark.parametrize("kind", SPRINGS)
def test_the_same_table_however_it_was_saved(read, kind, columns):
    data = read(SPRINGS[kind], *columns)
    assert (data.x.tolist(), data.y.tolist()) == (LOAD, LENGTH)
    assert (data.x_name[:4], data.y_name[:6]) == ("load", "length")


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", "    "])
@pytest.mark.parametrize("mark", [".", ","])
@pytest.mark.parametrize("title", ["", "Run 2 of the spring experiment\n\n"])
def test_a_table_without_a_header_keeps_its_first_row(read, separator, mark, title):
    cell = '"{}"' if separator == mark else "{}"
    data = read(title + each_row("{}" + separator + cell).replace(".", mark))
    assert (data.x.tolist(), data.y.tolist()) == (LOAD, LENGTH)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("town,2019,2020\n" + each_row("a,{},{}"), ("2019", "2020")),
        (",0,1\n0,1,12.5\n1,2,14.25\n2,3,15.5\n3,4,17.75\n", ("0", "1")),
        ("dose,2nd trial\n" + ROWS, ("dose", "2nd trial")),
        ("x1,x2\n" + ROWS, ("x1", "x2")),
        ("t,s\n" + ROWS, ("t", "s")),
        (
            "Load in N   Length of spring\n" + each_row("{:9} {:9}"),
            ("Load in N", "Length of spring"),
        ),
        ("cost ($) in $,温度\n" + ROWS, ("cost ($) in $", "温度")),
        (("Größe (µm),T (°C)\n" + ROWS).encode("cp1252"), ("Größe (µm)", "T (°C)")),
        (SPRINGS["units in a row"], ("load (N)", "length (cm)")),
        (SPRINGS["percent"], ("load", "length (%)")),
    ],
)
def test_names(read, text, names):
    data = read(text)
    assert (data.x_name, data.y_name, data.y.tolist()) == (*names, LENGTH)


def test_columns_by_name_in_any_case_or_by_number(read):
    text = "trial,Load,length\n" + each_row("7,{},{}")
    assert read(text, " LOAD", "length").x.tolist() == LOAD
    assert read(text, 3, 2).x.tolist() == LENGTH
    assert read(SPRING, y="load").x.tolist() == LENGTH


def test_an_index_of_dates_has_no_name(read):
    assert read(",a\n2024-01-01,1.5\n2024-01-03,2.5\n", y="a").x.tolist() == [0, 2]
    printed = "              a  b\n2024-01-01  1.5  2\n2024-01-02  2.5  4\n"
    assert read(printed, "a", "b").x.tolist() == [1.5, 2.5]


@pytest.mark.parametrize("last", ["  990 000", "1 350 000"])
def test_spaces_for_thousands_in_aligned_columns(read, last):
    data = read(f"year   people\n1990     950 000\n2000   {last}\n")
    assert data.y.tolist() == [950_000, int(last.replace(" ", ""))]


def test_the_result_says_what_was_read_and_skipped(read):
    text = (
        "Spring\n\nload,length\n1,12.5\n2,NA\n# oops\n3,15.5\nload,length\n4,17.75\nTotal,9\nAnn\n"
    )
    assert repr(read(text)).splitlines()[1:] == [
        "Read data.csv: x is 'load' and y is 'length', from 3 rows (rows 4 to 9).",
        "Skipped 1 row above the table; 1 row of comment (row 6); 1 row of totals or averages "
        "(row 10); 1 row repeating the header (row 8); 1 row of notes (row 11); "
        "1 row with a missing value (row 5).",
    ]


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("x,y\n1,12.5\n2,14.5\n3,15.5\n4,17", [12.5, 14.5, 15.5, 17]),
        ("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n", [2, 4, 6, 8, 20]),
        ("kind,x,y\nmean,1,5\nmean,2,6\nmean,3,8\n", [5, 6, 8]),
        ("rank,x,y\n#1,1,5\n#2,2,6\n#3,3,8\n", [5, 6, 8]),
        ("x,y\n0,1\n1,3\n2,4\n", [1, 3, 4]),
        ("x,y\n0,0\n100,2.1\n200,4.0\n300,6.1\n", [0, 2.1, 4, 6.1]),
        ("x,y\n1,2\n2,3\n3,7\n\n2,4\n", [2, 3, 7, 4]),
        ("x,y\n1,2.5\n2,3.0\n3,4.1\n4,5", [2.5, 3, 4.1, 5]),
        ("x,y,note\n1,5,a\n2,6,b\n3,8,", [5, 6, 8]),
        ("state,x,y\nND,1,2\nSD,2,4\nTX,3,5\n", [2, 4, 5]),
        ("name,x,y\nAnna,1,2\nMax,2,4\nBo,3,5\n", [2, 4, 5]),
        ("x,y,passed\n1,2,N\n2,4,Y\n3,5,N\n", [2, 4, 5]),
        ("2001,1990\n2002,2010\n2003,2500\n", [1990, 2010, 2500]),
        ("x,y,note\n1,5,\n2,6,late\n3,8", [5, 6, 8]),
    ],
)
def test_rows_that_only_resemble_clutter_are_kept(read, text, y):
    assert read(text).y.tolist() == y


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SPRING.replace("15.5", "l5.5"), "'length' holds 'l5.5' in row 4"),
        (SPRING.replace("12.5", "l2.5"), "'l2.5' in row 2"),
        (SPRING.replace("17.75", "broken"), "'broken' in row 5"),
        (SPRING.replace("4,17", "l4,17"), "'l4' in row 5"),
        (SPRING.replace("3,15", "three,15"), "'three' in row 4"),
        (ROWS.replace("12.5", "l2.5"), "'l2.5' in row 1"),
        (SPRING.replace("15.5", "15.5.1"), "'15.5.1' in row 4"),
        (SPRING.replace("15.5", "1O"), "'1O' in row 4, among plain numbers"),
        (SPRING.replace("15.5", "<0.5"), "'<0.5' in row 4"),
        (SPRING.replace("17.75", "l7.75").replace("\n", "\n\n"), "'l7.75' in row 9"),
        ("x,y\n1,1.2k\n2,900\n3,1.5k\n", "among plain numbers"),
        ("x,y\n1,50%\n2,0.6\n3,70%\n", "among plain numbers"),
        (SPRING.replace("15.5", "inf"), "'inf' in row 4"),
        (SPRING.replace("15.5", "15,5"), "Row 4 has more cells"),
        (SPRING.replace(".", ","), "decimal commas"),
        (SPRINGS["units in cells"].replace("15.5 cm", "155 mm"), "one unit"),
        (SPRINGS["units after spaces"].replace("15.5 cm", "155 mm"), "one unit"),
        (CONTINENTAL.replace("15,5", "15.5"), "one decimal mark"),
        (SPRING + "\ntime,speed\n" + ROWS, "Row 7 looks like the header of a second table"),
        ('x,y,note\n1,2,"\n2,3,a\n3,4,"\n4,5,b\n', "quote"),
        ('n,x,y\na,1,2\n",2,3\n",3,4\nb,5,6\n', "quote"),
        ('Title,,,,,,\nx,y,n\n1,2,"\n2,3,a\n3,4,"\n4,5,b\n', "quote"),
        ("x  y\none  2.5\n2    3.5\n3    4.5\n", "'one' in row 2"),
        ('x,y\n1,"2\n3,4\n5,6\n', "quote"),
        ("a,b,c\n1,2,3\n4,5,7\n", "as in x='a', y='b'"),
        ("a\n1\n2\n", "two columns of numbers"),
        ("load,length\n", "no rows"),
        ("", "empty"),
        ("Dear Ann,\nhow are you?\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture, not a table"),
        (b"\xff\xd8\xff\xe0JFIF", "a picture, not a table"),
        (b"%PDF-1.7\n1 0 obj\n2 0 obj\n", "a PDF document, not a table"),
        (bytes(range(256)), "not a table"),
        ("x,y,\n1,2.5,\n2,4,5,\n3,5.5,\n", "Row 3 has more cells"),
        (SPRING.encode("utf-16-le"), "encoding="),
    ],
)
def test_a_fault_is_named(read, text, words):
    with pytest.raises(ValueError, match=r"^data\.csv: ") as refusal:
        read(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"y": "lenght"}, "Did you mean 'length'"),
        ({"x": 0}, "counted from 1"),
        ({"x": ["load"]}, "name or a whole number"),
        ({"decimal": ";"}, "decimal must be"),
        ({"decimal": ","}, "not a number with a decimal comma"),
        ({"dayfirst": "yes"}, "dayfirst must be"),
        ({"encoding": "klingon"}, "encoding='klingon'"),
        ({"header": 0}, "counted from 1"),
        ({"header": 9}, "Row 9 is empty"),
        ({"missing": [None]}, "missing must be"),
        ({"sheet": 1}, "no sheets"),
    ],
)
def test_a_bad_argument_is_named(read, arguments, words):
    with pytest.raises(ValueError, match=words):
        read(SPRING, **arguments)


def test_arguments_settle_encoding_and_separator(read):
    assert read(("вес,длина\n" + ROWS).encode("cp1251"), encoding="cp1251").x_name == "вес"
    assert read("a|b,c\n1|5,2\n2|6,3\n", separator="|").y.tolist() == [5.2, 6.3]


def test_two_columns_of_one_name_are_told_apart_by_number(read):
    with pytest.raises(ValueError, match="Columns 2 and 3"):
        read("x,y,y\n1,2,3\n2,3,5\n", "x", "y")


def test_what_is_no_file_is_refused(tmp_path):
    for path in [tmp_path, tmp_path / "absent.csv", None, SPRING * 99]:
        with pytest.raises(ValueError, match=r"file|cannot be opened"):
            lt.read_samples(path)


def test_limits(read, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(251_000_000)
    with pytest.raises(ValueError, match="251 MB, past the limit of 250 MB"):
        lt.read_samples(tmp_path / "huge.csv")
    with pytest.raises(ValueError, match="columns; the limit is 2,000"):
        read(("1," * 3000 + "\n") * 3)
    with pytest.raises(ValueError, match="cells; the limit is 50,000,000"):
        read(("1," * 999 + "1\n") * 3 + "\n" * 60_000 + "1,2\n", 1, 2)


def test_what_lies_far_below_the_head_still_counts(read):
    rows = "".join(f"{k};{k:,}\n" for k in range(3000)).replace(",", ".")
    data = read(f"x;y\n{rows}Total;1\n", decimal=",")
    np.testing.assert_array_equal(data.y, np.arange(3000))
    with pytest.raises(ValueError, match="decimals or thousands"):
        read(f"x;y\n{rows}")
    with pytest.raises(ValueError, match="'2OO' in row 3,002"):
        read("x,y\n" + "1.5,2.5\n" * 3000 + "3,2OO\n")


@pytest.mark.parametrize(
    "closing",
    [
        *(
            f"Mean,2,3.67\n{label},0.58,0.88"
            for label in [
                "SEM",
                "SE",
                "Standard error",
                "Std Error",
                "Variance",
                "Range",
                "Count",
                "n",
                "Slope",
                "Standardabweichung",
            ]
        ),
        "\nMin,1,2\nMax,3,5\nSD,1,1.53\nn,3,3",
        "Class average,2,3.67",
        "\nSD,1,1.53",
        "Total,2,11",
    ],
)
def test_a_closing_block_of_statistics_is_skipped(read, closing):
    assert read(f"name,x,y\nA,1,2\nB,2,4\nC,3,5\n{closing}\n").y.tolist() == [2, 4, 5]


@pytest.mark.parametrize("name", ["# of rooms", "#of rooms", "% of votes"])
def test_a_name_may_begin_like_a_comment(read, name):
    content = f"{name},price\n1,5\n2,7\n3,8\n"
    assert read(content).x_name == read(content, name, "price").x_name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_names_survive_every_usual_encoding(read, encoding):
    data = read("Länge (µm);prix “€”\n1;5\n2;7\n".encode(encoding))
    assert (data.x_name, data.y_name) == ("Länge (µm)", "prix “€”")


def test_a_column_s_number_counts_from_1_whatever_the_names(read):
    data = read("2,1\n1.5,10.2\n2.5,13.1\n3.5,19.7\n", 1, 2, header=1)
    assert (data.x[0], data.y[0]) == (1.5, 10.2)


@pytest.mark.parametrize("names", [(), ("dose", "response")])
def test_the_first_row_is_held_to_the_same_rules_as_the_others(read, names):
    content = "dose,response\n{}\n2,14.25\n3,15.5\n4,17.75\n".format
    with pytest.raises(ValueError, match=r"'<0\.5' in row 2"):
        read(content("<0.5,<0.1"), *names)
    assert "1 row with a missing value (row 2)" in repr(read(content("n/a,n/a"), *names))
    assert "1 row of comment (row 2)" in repr(read(content("#1st try,9"), *names))


def test_a_short_last_number_is_no_sign_of_a_cut(read):
    assert read("t,v\n1,1.21\n2,2.37\n3,3.18\n4,4.42\n5,5.63\n6,6.71\n7,7.5").y[-1] == 7.5


@pytest.mark.parametrize("header", ["<18,>65", "Census\n<18,>65", "age,>65"])
def test_limits_may_be_names(read, header):
    data = read(f"{header}\n21,9\n19,12\n17,16\n")
    assert (data.y_name, data.y.tolist()) == (">65", [9, 12, 16])


@pytest.mark.parametrize("label", ["plain", '"two\nlines"'])
def test_a_file_of_several_megabytes_keeps_every_row_in_order(tmp_path, label):
    rows = range(150_000)
    path = tmp_path / "long.csv"
    path.write_text("name,x,y\n" + "".join(f"{label},{i},{i}.5\n" for i in rows), encoding="utf-8")
    data = lt.read_samples(path)
    assert data.x.tolist() == list(rows)
    assert data.y.tolist() == [i + 0.5 for i in rows]


@pytest.mark.parametrize("line", ["{} {}.5", "{:>9}{:>9}.5  ", "{}  \t{}.5"])
@pytest.mark.parametrize("odd", ["", "7", "# the sensor was changed here"])
def test_a_long_file_with_spaces_loses_only_a_line_that_lacks_a_cell(read, line, odd):
    rows = range(170_000)
    lines = [line.format(i, i) for i in rows]
    lines.insert(100_000, odd)
    data = read("\n".join([line.replace(".5", "").format("x", "y"), *lines]))
    assert data.x.tolist() == list(rows)
    assert data.y.tolist() == [i + 0.5 for i in rows]
    assert ("row 100,002" in str(data)) == bool(odd)


@pytest.mark.parametrize("before", ["8,9", "", "8"])
@pytest.mark.parametrize("row", range(HEAD_ROWS - 1, HEAD_ROWS + 5))
def test_a_cell_too_many_is_refused_on_either_side_of_where_pandas_takes_over(read, row, before):
    lines = ["x,y", *(f"{i},{i}.5" for i in range(HEAD_ROWS + 20))]
    lines[row - 2 : row] = before, "7,12,5"
    with pytest.raises(ValueError, match=f"Row {row} has more cells"):
        read("\n".join(lines))


def test_a_bare_year_among_dates_is_refused_even_if_another_column_of_dates_has_a_note(read):
    lines = ["sown,height,cut", *(f"2024-03-15,{i},2024-08-20" for i in range(HEAD_ROWS + 20))]
    lines[-5], lines[-3] = "2024,7,2024-08-20", "2024-03-15,8,not yet"
    with pytest.raises(ValueError, match="'2024' in row 517, which is not a date"):
        read("\n".join(lines), "sown", "height")


def test_a_long_lined_up_table_with_labels_keeps_each_value_in_its_column(read):
    rows = range(30_000)
    lines = [f"{'red elm':>30}{i:>30}{i + 0.5:>30}" for i in rows]
    data = read("\n".join([f"{'tree':>30}{'x':>30}{'y':>30}", *lines]))
    assert data.x.tolist() == list(rows)
    assert data.y.tolist() == [i + 0.5 for i in rows]
