"""Every figure takes any samples."""

import re

import pytest

import linreg_teach as lt
from linreg_teach.drawing.picture import Picture
from tests.cases import AWKWARD, CONSTANT_X, awkward

FIGURES = {name: getattr(lt.figures, name) for name in dir(lt.figures)} | {
    "cost_history": lambda data: lt.figures.cost_history(lt.gradient_descent(data)),
    "fitted_line": lambda data: lt.figures.fitted_line(data, lt.gradient_descent(data)),
    "path_map": lambda data: lt.figures.path_map(data, lt.gradient_descent(data)),
    "surface": lambda data: lt.figures.surface(data, lt.gradient_descent(data)),
    "compare": lambda data: lt.compare(data).picture(),
}
del FIGURES["anscombe"], FIGURES["beside_r"]  # these take no data


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("name", FIGURES)
def test_draws_awkward_data(name, case):
    figure = FIGURES[name](awkward(case))
    if isinstance(figure, Picture):
        assert figure.png().startswith(b"\x89PNG")
        words = figure.caption + figure.backdrop.description
    else:
        words = figure._repr_mimebundle_()["text/plain"]
    assert len(words) > 20
    assert not re.search(r"\b(nan|inf|undefined)\b", words)


@pytest.mark.parametrize("name", sorted(set(FIGURES) - {"samples"}))
def test_constant_x_is_explained(name):
    with pytest.raises(ValueError, match="does not vary"):
        FIGURES[name](CONSTANT_X)
