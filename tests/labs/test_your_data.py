import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from tests.datasets.test_workbooks import workbook
from tests.labs.driving import drawn_line

THREE = b"a,b,c,note\n1,3,10,x\n2,5,7,y\n3,7,NA,z\n4,9,1,w\n"


def upload(lab, name, content):
    message = {"name": name, "size": len(content)}
    lab.controls["upload"].widget._handle_custom_msg(message, [memoryview(content)])


def choose(lab, label, option):
    lab.controls[label].widget.value = option


def test_shipped_data_and_swapped_columns():
    lab = lt.labs.your_data()
    assert "Ezekiel" in lab.picture.caption
    choose(lab, "data", "us_population")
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


def test_a_path_is_typed_or_given(tmp_path):
    (path := tmp_path / "three.csv").write_bytes(THREE)
    assert lt.labs.your_data(path).samples.y_name == "b"
    choose(lab := lt.labs.your_data(), "path", "absent.csv")
    assert "There is no file" in lab.error
    choose(lab, "path", f'"{path}"')
    assert (lab.error, lab.samples.y_name) == ("", "b")


def test_two_doubts_are_settled_in_turn():
    upload(lab := lt.labs.your_data(), "d.csv", b"when;sold\n01/02/2024;1.200\n01/03/2024;2.350\n")
    assert '"read with" menu' in lab.error
    with pytest.raises(ValueError, match="not been read"):
        _ = lab.samples
    choose(lab, "read with", "day/month/year")
    assert "thousands" in lab.error
    choose(lab, "read with", "a decimal comma")
    assert (lab.samples.x.tolist(), lab.samples.y.tolist()) == ([0, 29], [1200, 2350])


def test_sheets_are_offered_only_for_a_workbook():
    lab = lt.labs.your_data()
    assert lab.controls["sheet"].widget.layout.display == "none"
    sheets = {"About": [["Notes"]], "A": [[1, 2], [2, 5]], "B": [[1, 7], [2, 9]]}
    upload(lab, "book.xlsx", workbook(**sheets))
    assert (lab.controls["sheet"].value, lab.samples.y[0]) == ("A", 2)
    choose(lab, "sheet", "B")
    assert lab.samples.y[0] == 7


def test_a_faulty_file_is_explained_and_the_lab_recovers():
    upload(lab := lt.labs.your_data(), "bad.csv", THREE.replace(b"2,5", b"2,S5"))
    assert lab.error.startswith("bad.csv: Column 'b' holds 'S5' in row 3")
    choose(lab, "y", "c")
    assert (lab.error, len(lab.samples)) == ("", 3)
    upload(lab, "empty.csv", b"")
    assert "empty" in lab.error
    choose(lab, "data", "cars")
    assert (lab.error, len(lab.samples)) == ("", 50)


@pytest.mark.parametrize(
    "fail",
    [
        lambda lab: choose(lab, "path", "absent.csv"),
        lambda lab: upload(lab, "large.csv", bytes(10_000_001)),
        lambda lab: upload(lab, "broken.xlsx", b"PK\x03\x04 broken"),
    ],
)
def test_a_file_that_did_not_load_leaves_no_older_samples_to_take_for_it(fail):
    before = (lab := lt.labs.your_data()).still()
    fail(lab)
    with pytest.raises(ValueError, match="not been read"):
        _ = lab.samples
    assert lab.still() != before


def test_numbers_that_look_like_months_are_settled_in_the_menu():
    upload(lab := lt.labs.your_data(), "d.csv", b"x,y\n1,1.2005\n2,2.2005\n3,3.1998\n")
    choose(lab, "read with", "numbers")
    assert lab.samples.y.tolist() == [1.2005, 2.2005, 3.1998]
