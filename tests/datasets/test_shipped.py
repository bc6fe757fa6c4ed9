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
