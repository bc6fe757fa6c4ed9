"""Where a file leaves doubt, the reader asks, and each answer that it offers works."""

import pytest

from linreg_teach.datasets.options import Options, Question
from linreg_teach.datasets.reader import DataFile

LABELLED = "name,x,y\nAda,1,2\nBo,4,7\n"

# The file, its columns, the argument that answers, and the y that each answer gives.
DOUBTS = {
    "names that are numbers": (
        "cell,450,600\nA,0.5,0.7\nB,0.6,0.8\n",
        (2, 3),
        "header",
        [0.7, 0.8],
        [600, 0.7, 0.8],
    ),
    "numbers under a title": (
        ",Light,\ncell,45,60\nA,51,73\nB,62,81\n",
        (2, 3),
        "header",
        [73, 81],
        [60, 73, 81],
    ),
    "pandas' own names": ("0,1\n1.5,2.5\n2,4.5\n", (), "header", [2.5, 4.5], [1, 2.5, 4.5]),
    "two tables": ("x,y\n1,2\n2,3\n3,5\n\nt,v\n7,8\n9,6\n", (), "header", [2, 3, 5], [8, 6]),
    "settings above": ("a,b\n5,2\n6,3\n\nx,y\n7,8\n9,6\n8,1\n", (), "header", [2, 3], [8, 6, 1]),
    "a rating": ("x,y,mark\n1,2,good\n2,4,poor\n4,5,average\n", (), "summaries", [2, 4], [2, 4, 5]),
    "statistics that may be names": (
        LABELLED + "Min,1,2\nMax,4,7\n",
        (),
        "summaries",
        [2, 7],
        [2, 7, 2, 7],
    ),
    "a runner called Max": (LABELLED + "Max,4,7\n", (), "summaries", [2, 7], [2, 7, 7]),
    "a firm called Total": (LABELLED + "Total,3,15\n", (), "summaries", [2, 7], [2, 7, 15]),
    "a total among the rows": (
        LABELLED + "Total,5,9\nCy,3,4\n",
        (),
        "summaries",
        [2, 7, 4],
        [2, 7, 9, 4],
    ),
    "a declared code": (
        "Missing values are coded 0\nx,y\n1,2\n2,0\n3,4\n",
        (),
        "missing",
        [2, 4],
        [2, 0, 4],
    ),
    "a code in a footnote": (
        "x,y\n1,2\n2,-1\n3,4\n* -1 = not measured\n",
        (),
        "missing",
        [2, 4],
        [2, -1, 4],
    ),
    "a usual code": ("x,y\n1,2\n2,-999\n3,4\n", (), "missing", [2, 4], [2, -999, 4]),
    "a word among numbers": ("x,y\n1,2\n2,MM\n3,4\n", (), "missing", [2, 4]),
    "a name too few": ("x,y\n7,1.5,2\n3,2.5,4\n", ("x", "y"), "row_names", [2, 4], [1.5, 2.5]),
    "a unit or a label": ("t d v\n1 2 m 5\n2 3 m 6\n", ("v", "t"), "row_names", [1, 2], [2, 3]),
    "Excel's day numbers": ("x,date\n1,45322\n2,45324\n", (), "dates", [0, 2], [45322, 45324]),
    "day or month": ("x,y\n1,01/02/2024\n2,01/03/2024\n", (), "dayfirst", [0, 29], [0, 1]),
    "decimals or thousands": ("x;y\n1;1.200\n2;2.350\n", (), "decimal", [1.2, 2.35], [1200, 2350]),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_question_names_its_argument_and_each_answer_works(read, doubt):
    text, columns, argument, *results = DOUBTS[doubt]
    with pytest.raises(Question, match=rf"^data\.csv: .* Give {argument}=") as raised:
        read(text, *columns)
    question = raised.value
    assert question.argument == argument
    assert "=" not in question.question
    answers = [read(text, *columns, **{argument: value}) for value in question.answers.values()]
    assert [data.y.tolist() for data in answers] == results


@pytest.mark.parametrize("code", ["-99", "-99.9", "-999.0"])
@pytest.mark.parametrize("title", ["Missing: {}", "# No data is written as {}."])
def test_a_declared_code_of_nines_is_missing(read, title, code):
    data = read(f"{title.format(code)}\nx,y\n1,2\n2,{code}\n3,4\n")
    assert data.y.tolist() == [2, 4]
    assert "is read as a missing value" in repr(data)


@pytest.mark.parametrize("missing", [-7, "-7", ["lost", -7.0]])
def test_missing_takes_numbers_and_text(read, missing):
    assert read("x,y\n1,2\n2,-7.0\n3,4\n", missing=missing).y.tolist() == [2, 4]


def test_a_fault_in_one_column_leaves_the_others_usable():
    text = b"when,a,b,c\n01/02/2024,1,l5,2\n01/03/2024,2,16,5\n01/04/2024,3,17,7\n"
    file = DataFile("d.csv", text)
    table = file.table()
    assert [table.names[index] for index in table.usable] == ["when", "a", "b", "c"]
    assert table.samples(1, 3).y.tolist() == [2, 5, 7]
    for index, argument in [(0, "dayfirst"), (2, "missing")]:
        with pytest.raises(Question, match=argument):
            table.samples(index, 3)
    assert file.table(options=Options(dayfirst=False)).samples(0, 3).x.tolist() == [0, 1, 2]


@pytest.mark.parametrize("columns", [(), ("when", "sold")])
@pytest.mark.parametrize("cells", [("2024Q1", "2024Q2"), ("Q1 2024", "Q2 2024"), ("Jan", "Feb")])
def test_quarters_and_month_names_are_named_as_the_cause(read, cells, columns):
    with pytest.raises(ValueError, match="'when' holds quarters or month names") as raised:
        read("when,sold\n{},5\n{},7\n".format(*cells), *columns)
    assert "separator" not in str(raised.value)
