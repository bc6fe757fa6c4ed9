import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from tests.datasets.test_workbooks import workbook
from tests.labs.driving import act, drawn, drawn_line

THREE = b"a,b,c,note\n1,3,10,x\n2,5,7,y\n3,7,NA,z\n4,9,1,w\n"
DOUBTFUL = b"when;sold\n01/02/2024;1.200\n01/03/2024;2.350\n"


def upload(lab, name, content):
    message = {"name": name, "size": len(content)}
    lab.controls["file"].widget._handle_custom_msg(message, [memoryview(content)])


def choose(lab, keyword, option):
    act(lab, keyword, "set", list(lab.controls[keyword].options).index(option))


def message(lab):
    assert not lab.error
    return lab.controls["message"].text


def test_shipped_data_and_swapped_columns():
    lab = lt.labs.your_data()
    assert "Ezekiel" in lab.picture.caption
    choose(lab, "source", "us_population")
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx((1.078725, -1958.2327))
    choose(lab, "y", "year")
    assert (lab.samples.x_name, lab.samples.y[0]) == ("population (millions)", 1790)


def test_an_upload_offers_its_columns_of_numbers():
    upload(lab := lt.labs.your_data(), "three.csv", THREE)
    assert list(lab.controls["y"].options) == ["a", "b", "c"]
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx((2, 1))
    choose(lab, "y", "c")
    assert drawn_line(lab, style.BEST_LINE) == pytest.approx((-3, 13))
    assert "1 row with a missing value (row 4)" in lab.picture.caption
    assert lab.samples.y.tolist() == [10, 7, 1]


def test_a_path_is_typed_or_given_and_a_mistyped_one_changes_nothing(tmp_path):
    (path := tmp_path / "three.csv").write_bytes(THREE)
    assert lt.labs.your_data(path, x="c", y="a").samples.y.tolist() == [1, 2, 4]
    act(lab := lt.labs.your_data(), "path", "set", f'"{path}"')
    before = lab.samples
    act(lab, "path", "set", "absent.csv")
    assert "There is no file" in message(lab)
    assert (lab.samples, before.y_name) == (before, "b")


def test_two_questions_are_answered_in_turn_and_a_new_lab_can_take_over():
    upload(lab := lt.labs.your_data(), "d.csv", DOUBTFUL)
    assert '"read with" menu' in message(lab)
    with pytest.raises(ValueError, match="not read its file"):
        _ = lab.samples
    choose(lab, "question", "day/month/year")
    assert "thousands" in message(lab)
    choose(lab, "question", "a decimal comma")
    assert (lab.samples.x.tolist(), lab.samples.y.tolist()) == ([0, 29], [1200, 2350])
    choose(lab, "x", "sold")
    assert lt.labs.your_data(**lab.settings).samples.x.tolist() == [1200, 2350]


def test_sheets_are_offered_only_for_a_workbook():
    lab = lt.labs.your_data()
    assert lab.controls["sheet"].widget.layout.display == "none"
    sheets = {"About": [["Notes"]], "A": [[1, 2], [2, 5]], "B": [[1, 7], [2, 9]]}
    upload(lab, "book.xlsx", workbook(**sheets))
    assert lab.samples.y[0] == 2
    assert "sheet 'A'" in lab.picture.caption
    assert "sheet=" not in lab.picture.caption
    choose(lab, "sheet", "B")
    assert lab.samples.y[0] == 7


def test_a_faulty_column_is_explained_and_the_lab_recovers():
    upload(lab := lt.labs.your_data(), "bad.csv", THREE.replace(b"2,5", b"2,S5"))
    assert message(lab).startswith("bad.csv: Column 'b' holds 'S5' in row 3")
    choose(lab, "y", "c")
    assert (message(lab), len(lab.samples)) == ("", 3)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("large.csv", bytes(10_000_001)),
        ("broken.xlsx", b"PK\x03\x04 broken"),
        ("empty.csv", b""),
        ("doubtful.csv", DOUBTFUL),
        ("one column.csv", b"a:b\n1:x\n2:y\n"),
        ("typo.csv", b"a,b\n1,2\n2,oops\n3,4\n4,5\n"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_read_leaves_no_older_plot_or_data_under_its_name(name, content):
    upload(lab := lt.labs.your_data(), name, content)
    assert lab.settings["source"] == f"file {name}"
    assert not drawn(lab, style.SAMPLES)
    assert message(lab).startswith(name)
    assert "=" not in message(lab)
    with pytest.raises(ValueError, match="not read its file"):
        _ = lab.samples
    choose(lab, "source", "cars")
    assert (message(lab), len(lab.samples)) == ("", 50)


@pytest.mark.parametrize("answers", ["header=1", {"heading": 1}])
def test_answers_that_are_no_arguments_of_the_reader_are_explained(answers):
    with pytest.raises(ValueError, match="arguments of read_samples"):
        lt.labs.your_data(answers=answers)
