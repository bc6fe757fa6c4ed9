import pytest

import linreg_teach as lt
from linreg_teach.datasets.shipped import QUARTET


# The rows and coefficients that R's lm gives for its own copies.
@pytest.mark.parametrize(
    ("name", "rows", "line"),
    [
        ("cars", 50, (3.9324, -17.579)),
        ("trees", 31, (5.0659, -36.943)),
        ("faithful", 272, (10.730, 33.474)),
        ("us_population", 19, (1.0787, -1958.2)),
        *((name, 11, (0.5, 3.001)) for name in QUARTET),
    ],
)
def test_a_data_set_has_its_known_line_and_a_credit(name, rows, line):
    data = lt.load_dataset(name)
    assert len(data) == rows
    assert data.bowl.best == pytest.approx(line, rel=1e-3)
    assert "(19" in data.origin


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="cars, trees"):
        lt.load_dataset("car")


# The shapes and the sums of all numbers that R gives for its own copies.
@pytest.mark.parametrize(
    ("name", "shape", "total"),
    [
        ("phones", (24, 2), 2675.8),
        ("iris", (150, 5), 2078.7),
        ("mtcars", (32, 11), 13942.202),
        ("trees", (31, 3), 3702),
        ("mcycle", (133, 2), -48.8),
        ("USJudgeRatings", (43, 12), 3907.9),
    ],
)
def test_a_table_has_its_known_numbers_with_units_and_a_credit(name, shape, total):
    table = lt.load_table(name)
    assert table.shape == shape
    assert table.sum(numeric_only=True).sum() == pytest.approx(total, rel=1e-12)
    assert list(table.attrs["units"]) == list(table)
    assert "(19" in table.attrs["credit"]


def test_the_wrong_loader_names_the_right_one():
    with pytest.raises(ValueError, match=r'load_table\("iris"\)'):
        lt.load_dataset("iris")
    with pytest.raises(ValueError, match=r'load_dataset\("cars"\)'):
        lt.load_table("cars")
