"""A lecturer's own exercise."""

import numpy as np
import pandas as pd
import pytest

import linreg_teach as lt
from linreg_teach.exercises.catalogue import ADDED


@pytest.fixture(autouse=True)
def forget_added_exercises():
    yield
    ADDED.clear()


def shrunk_mean(y, penalty):  # a comment, which lt.solution must keep
    return y.sum() / (len(y) + penalty)


CASES = [{"penalty": 0.5, "y": [2, 7, 5]}, {"y": [1.5, -3], "penalty": 2}]


def test_it_is_judged_with_its_own_hints_mistakes_and_solution():
    mistakes = {"The `penalty` is <missing>.": lambda y, penalty: y.mean()}
    lt.add_exercise("mine", shrunk_mean, cases=CASES, hints="Add up.", mistakes=mistakes)
    assert lt.check("mine", lambda v, p: np.mean(v) / (1 + p / len(v))).passed
    wrong = lt.check("mine", lambda y, penalty: sum(y) / len(y))
    assert "The <code>penalty</code> is &lt;missing&gt;." in wrong._repr_html_()
    assert "y = [2, 7, 5], penalty = 0.5" in lt.check("mine", lambda y, penalty: 1).message
    assert repr(lt.hint("mine")) == "Hint 1 of 1: Add up."
    exec(str(lt.solution("mine")), cell := {})
    assert lt.check("mine", cell["shrunk_mean"]).passed


def test_the_cell_can_run_again_and_needs_no_hints():
    lt.add_exercise("cost", lambda y, x: x)
    lt.add_exercise("cost", lambda y, x: y - x)
    assert lt.check("cost", lambda y, x: -(x - y)).passed
    assert "lt.hint" not in lt.check("cost", ...).message
    with pytest.raises(ValueError, match="no hints"):
        lt.hint("cost")


def test_only_the_named_functions_of_the_package_may_be_called():
    def worst(x, y, slope, intercept):
        return abs(lt.residuals(lt.Samples(x, y), slope, intercept)).max()

    lt.add_exercise("worst", worst)
    assert not lt.check("worst", worst).passed
    lt.add_exercise("worst", worst, may_use=["residuals"])
    assert lt.check("worst", worst).passed


def test_arguments_may_be_of_any_kind():
    def mean_of(table, column, data):
        return table[column].mean() + data.x[0]

    table = pd.DataFrame({"a": [1, np.nan, 4], "b": list("xyz")})
    case = {"table": table, "column": "a", "data": lt.make_samples()}
    lt.add_exercise("mine", mean_of, cases=[case])
    assert lt.check("mine", mean_of).passed
    assert "column = 'a'" in lt.check("mine", lambda *_: 9).message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"cases": None}, 'cases=.{"y": ..., "penalty": ...}.'),
        ({"cases": [([1, 2], 3)]}, "Give the arguments"),
        ({"cases": CASES[0]}, "Give the arguments"),
        ({"cases": [{"y": 1, "penalty": 1}]}, "reference function .* raised AttributeError"),
        ({"reference": lambda y, penalty: None}, "finite numbers"),
        ({"reference": 3}, "a name and then a function"),
        ({"mistakes": {"Same.": shrunk_mean}}, "right answer on every case"),
        ({"mistakes": {"Short.": lambda y: 0}}, r"takes \(y, penalty\)"),
        ({"mistakes": [shrunk_mean]}, "dictionary"),
        ({"may_use": [lt.cost]}, "list of strings"),
    ],
)
def test_a_faulty_declaration_is_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        lt.add_exercise(**{"name": "mine", "reference": shrunk_mean, "cases": CASES} | arguments)
    assert ADDED == {}


@pytest.mark.parametrize("size", [1e-8, 1, 2000, 3e5, 1e12])
@pytest.mark.parametrize("power", [-2, 6])
def test_six_digits_must_agree_however_large_or_small_the_answer(size, power):
    x = [size, 2 * size] if size < 1 else [int(size), 2 * int(size)]
    lt.add_exercise("mine", lambda x: np.mean(x**power), cases=[{"x": x}])
    right = np.mean([float(value) ** power for value in x])
    verdicts = [lt.check("mine", lambda x, k=k: k * right).passed for k in (1 + 1e-8, 1.001, 0)]
    assert verdicts == [True, False, False]


def test_rounding_noise_passes_where_one_case_gives_zero():
    lt.add_exercise("mine", lambda x: x.sum(), cases=[{"x": [1, -1]}, {"x": [1, 2]}])
    assert lt.check("mine", lambda x: x.sum() + 1e-15).passed
