import pytest

import linreg_teach as lt
from tests.cases import FIVE

IN_NO_FONT = "\u0378"  # Unicode has not assigned it
pytestmark = pytest.mark.filterwarnings("error:Glyph")


def figure_with(name):
    picture = lt.figures.samples(lt.Samples(FIVE.x, FIVE.y, name, "y"))
    picture.png()
    assert name in picture.backdrop.description  # the caption, which the browser draws
    return picture.figure()


def test_a_letter_comes_from_any_font_that_has_it():
    figure = figure_with(name := "\u2980 \u2a6d (°C)")
    assert figure.axes[0].get_xlabel() == name
    assert len(figure.axes[0].xaxis.label.get_fontfamily()) > 1
    assert figure.texts == []


def test_a_letter_that_no_font_has_is_a_box_and_the_picture_says_why():
    figure = figure_with(f"{IN_NO_FONT} (°C)")
    assert figure.axes[0].get_xlabel() == "□ (°C)"
    assert ["no font" in text.get_text() for text in figure.texts] == [True]
