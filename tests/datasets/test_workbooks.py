import datetime
import io
import zipfile

import openpyxl
import pytest

SPRING = [["load", "length"], [1, 12.5], [2, 1.125], [3, 1e-7]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_table_among_titles_totals_and_notes(read):
    rows = [["Spring, 2024"], [], *([None, *row] for row in SPRING), ["Total", 6, 13.6], ["By Ann"]]
    data = read(workbook(Lab=rows))
    assert (data.x.tolist(), data.y.tolist()) == ([1, 2, 3], [12.5, 1.125, 1e-7])
    assert "sheet 'Lab'" in data.origin
    assert "rows 4 to 6" in data.origin


@pytest.mark.parametrize(
    ("name", "values"), [("month", [0, 31, 62]), ("reading", [12.2019, 1.202, 2.202])]
)
def test_a_month_that_is_stored_as_a_number_is_known_by_its_column(read, name, values):
    rows = [[name, "y"], [12.2019, 5], [1.2020, 7], [2.2020, 8]]
    assert read(workbook(Lab=rows)).x.tolist() == values


def test_stored_numbers_keep_their_value_beside_numbers_typed_as_text(read):
    rows = [["x", "y"], [1, 1.125], [2, "2,5"], [3, "#DIV/0!"], [4, -1.5e-20]]
    assert read(workbook(Lab=rows)).y.tolist() == [1.125, 2.5, -1.5e-20]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([datetime.date(2024, 2, 1), datetime.datetime(2024, 3, 1, 12)], [0, 29.5]),
        ([datetime.time(9), datetime.time(9, 30)], [9, 9.5]),
        ([datetime.timedelta(hours=1), datetime.timedelta(hours=30, minutes=15)], [1, 30.25]),
    ],
)
def test_dates_and_times(read, cells, values):
    assert read(workbook(Lab=[["x", "y"], *zip(cells, [5, 7], strict=True)])).x.tolist() == values


def test_sheets(read):
    book = workbook(Empty=[], About=[["Notes"]], One=SPRING, Two=[["t", "v"], [7, 8], [9, 11]])
    assert "sheet 'One' (one of 4" in read(book).origin
    for choice in [{"x": "t"}, {"sheet": "two"}, {"sheet": 4}]:
        assert read(book, **choice).y.tolist() == [8, 11]
    with pytest.raises(ValueError, match="'Empty', 'About', 'One', 'Two'"):
        read(book, sheet="Three")


def test_a_damaged_workbook_is_refused(read):
    for content in [workbook(Lab=SPRING)[:900], b"\xd0\xcf\x11\xe0" + bytes(600)]:
        with pytest.raises(ValueError, match="cannot be opened as a workbook"):
            read(content)


def test_a_small_workbook_that_is_huge_inside_is_refused(read):
    file = io.BytesIO(workbook(Lab=SPRING))
    archive = zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/padding.xml", "w") as part:
        for _ in range(251):
            part.write(bytes(1_000_000))
    with pytest.raises(ValueError, match="unpacks to 251 MB"):
        read(file.getvalue())

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ALL1000000"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(ValueError, match="1,000,000,000 cells"):
        read(file.getvalue())


def test_a_formatted_empty_cell_far_away_is_no_part_of_the_table(read):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Lab=SPRING)))
    book.active["XFD9000"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert read(file.getvalue()).y.tolist() == [12.5, 1.125, 1e-7]


def test_a_percentage_is_the_fraction_that_the_workbook_stores(read):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Lab=[["x", "y"], [1, 0.12], [2, 0.3]])))
    for cell in book.active["B"]:
        cell.number_format = "0%"
    book.save(file := io.BytesIO())
    assert read(file.getvalue()).y.tolist() == [0.12, 0.3]


def test_working_beside_the_table_is_no_column(read):
    rows = [["x", "y", None, "slope", 1.5], [1, 2, None, "intercept", 0.67], [2, 4], [3, 5]]
    assert read(workbook(Lab=rows)).y.tolist() == [2, 4, 5]
