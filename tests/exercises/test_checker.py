"""The checker, on answers to the cost exercise as students write them."""

import functools
import sys
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest

import linreg_teach as lt
from linreg_teach.exercises import watch
from linreg_teach.maths import model


def with_a_loop(xs, ys, m, c):
    total = 0
    for x, y in zip(xs, ys, strict=True):
        total += (m * x + c - y) ** 2
    return total / (2 * len(xs))


def with_columns(x, y, slope, intercept):
    misses = np.c_[x, np.ones(len(x))] @ [[slope], [intercept]] - y[:, None]
    return misses.T @ misses / 2 / len(x)


def with_a_spare_argument(x, y, slope, intercept, half=0.5):
    return half * np.mean(np.square(y - np.polyval([slope, intercept], x)))


@pytest.mark.parametrize(
    "answer",
    [with_a_loop, with_columns, with_a_spare_argument, functools.partial(with_a_loop)],
)
def test_right_answers_pass_in_any_style(answer):
    assert lt.check("cost", answer).passed


def returns_early(x, y, slope, intercept):  # noqa: RET503
    total = 0
    for i in range(len(x)):
        total += (slope * x[i] + intercept - y[i]) ** 2
        return total / (2 * len(x))


def keeps_the_last(x, y, slope, intercept):
    for i in range(len(x)):
        total = (slope * x[i] + intercept - y[i]) ** 2
    return total / (2 * len(x))


def forgets_to_return(x, y, slope, intercept):
    print(with_a_loop(x, y, slope, intercept))


def works_in_place(x, y, slope, intercept):
    y -= slope * x + intercept
    return np.mean(y**2) / 2


def mistypes(x, y, slope, intercept):
    return np.mean(x.sqaure())


def fails_inside_numpy(x, y, slope, intercept):
    return np.linalg.inv(x)


def never_ends(x, y, slope, intercept):
    return never_ends(x, y, slope, intercept)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda x, y, m, c: np.mean((m * x + c - y) ** 2), "twice the cost: the ½ is missing"),
        (
            lambda x, y, m, c: np.sum((m * x + c - y) ** 2) / 2,
            "the 1/n is missing",
        ),
        (lambda x, y, m, c: np.sum((m * x + c - y) ** 2) / 2 * len(x), "add brackets"),
        (lambda x, y, m, c: np.sum(m * x + c - y) ** 2 / (2 * len(x)), "squared the sum"),
        (lambda x, y, m, c: np.sum(abs(m * x + c - y)) / (2 * len(x)), "absolute"),
        (lambda x, y, m, c: np.sum(y - m * x - c) / (2 * len(x)), "not squared"),
        (lambda x, y, m, c: np.mean((c * x + m - y) ** 2) / 2, "swapped"),
        (lambda x, y, m, c: np.mean((m * x[:, None] + c - y) ** 2) / 2, "n×n"),
        (lambda x, y, m, c: np.sum((m * x[:, None] + c - y) ** 2) / (2 * len(x)), "n×n"),
        (lambda x, y, m, c: (m * x[:, None] + c - y) ** 2, "n×n"),
        (lambda x, y, m, c: (m * x + c - y) ** 2 / 2, "Is a sum missing?"),
        (lambda x, y, m, c: np.cov(x, y), "pick one entry"),
        (lambda x, y, m, c: "1.5", "yours is '1.5'"),
        (lambda x, y, m, c: {"J": 1}, "should be one number"),
        (lambda x, y, m, c: np.log(-x).sum(), "NaN"),
        (lambda x, y, m, c: 3, "x = [1, 2, 4], y = [2, 7, 5], slope = 2, intercept = 1"),
        (lambda x, y, m, c: sys.exit(), "SystemExit"),
        (lambda x, y: 0, "must take (x, y, slope, intercept)"),
        (lambda x, y, intercept, slope: 0, "(x, y, slope, intercept), in this order"),
        (3.5, "without calling it"),
        (returns_early, "ends early"),
        (keeps_the_last, "last data point"),
        (forgets_to_return, "returned nothing"),
        (works_in_place, "changed its argument y"),
        (mistypes, "return np.mean(x.sqaure())"),
        (fails_inside_numpy, "return np.linalg.inv(x)"),
        (never_ends, "RecursionError"),
    ],
)
def test_a_wrong_answer_is_named_and_spoils_nothing(answer, words):
    verdict = lt.check("cost", answer)
    assert not verdict.passed
    assert words in verdict.message
    assert lt.check("cost", with_a_loop).passed


def without_the_middle_case(value, strength):
    if abs(value) > strength:
        return value - np.sign(value) * strength
    return None


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("soft_threshold", without_the_middle_case, "The test had value = "),
        ("huber_weights", lambda r, delta: np.minimum(abs(r), delta) / abs(r), "The test had r = "),
        ("coverage", lambda low, high, truth: np.mean(low <= truth <= high), "(a < b) & (b < c)"),
        ("fold_range", lambda n, k, i: np.floor([i * n / k, (i + 1) * n / k]), "Divide with"),
        ("design_columns", lambda x, group: [x, group == 1, group == 2, 1], "Each part needs"),
        ("cost_grid", lambda *_: np.zeros((100, 100)), "The right shape is (2, 2)"),
        ("valley_floor", (-2, 3.6), "should be one number"),
    ],
)
def test_advice_fits_the_exercise(name, answer, words):
    verdict = lt.check(name, answer)
    assert not verdict.passed
    assert words in verdict.message
    assert "sum missing" not in verdict.message


def only_passes(x, y, slope, intercept):
    """To do."""


def not_implemented(x, y, slope, intercept):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [only_passes, not_implemented, lambda *_: (..., ...), None])
def test_every_kind_of_stub_is_not_attempted(stub):
    assert "not attempted yet" in lt.check("cost", stub).message


def test_a_verdict_needs_no_colour_and_keeps_text_as_text():
    def shouts(x, y, slope, intercept):
        raise ValueError("<img src=x> $5 and $6")

    html = lt.check("cost", shouts)._repr_html_()
    assert "✗ Not quite" in html
    assert "<img" not in html
    assert "&lt;img src=x&gt; $5 and $6" in html
    assert repr(lt.check("cost", with_a_loop)).startswith("✓ Correct")


@pytest.mark.parametrize(
    ("estimate", "words"),
    [(-1.4, "✓"), (1.5, "direction"), (-0.7, "Swap the two"), (-12, "Divide"),
     (-3, "too low"), ("steep", "one number"), ([1, 2], "one number")],
)  # fmt: skip
def test_an_estimate_is_judged(estimate, words):
    assert words in repr(lt.check("slope_by_eye", estimate))


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ValueError, match='Did you mean "cost"'):
        lt.check("cots", with_a_loop)


def typed(body, **notebook):
    """A cost function as a student types it into a notebook that has these variables."""
    cell = {"np": np, "lt": lt, "model": model} | notebook
    exec("def cost(x, y, slope, intercept):\n    " + body.replace("\n", "\n    "), cell)
    return cell["cost"]


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "i = 0\nwhile i < len(x):\n    print(x[i])",
        "while True:\n    try:\n        np.sum(x)\n    except:\n        pass",
        "import itertools\nreturn sum(1 for _ in itertools.count())",
        "while True:\n    yield 1",
        "def helper():\n    while True:\n        lt.make_samples()\nreturn helper()",
    ],
)
def test_an_endless_loop_is_stopped(body, monkeypatch, capsys):
    monkeypatch.setattr(watch, "LOOP_SECONDS", 0.05)
    tracer = sys.gettrace()
    assert "a loop was still running" in lt.check("cost", typed(body)).message
    assert len(capsys.readouterr().out) < 6000
    assert sys.gettrace() is tracer


def test_what_a_function_prints_is_shown(capsys):
    lt.check("cost", typed("print('x is', x)"))
    assert capsys.readouterr().out == "x is [1. 2. 4.]\n"


@pytest.mark.parametrize(
    "body",
    [
        "return np.mean((slope * x + intercept - y) ^ 2) / 2",
        "return sum((slope * a + intercept - b) ^ 2 for a, b in zip(x, y)) / 2 / len(x)",
        "return sum(int(r) ^ 2 for r in slope * x + intercept - y) / 2 / len(x)",
    ],
)
def test_a_caret_for_a_power_is_named(body):
    assert "Write <code>**</code> instead" in lt.check("cost", typed(body))._repr_html_()


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("return np.mean((slope * data.x + intercept - data.y) ** 2) / 2", '"data.x" and "data.y"'),
        ("return np.mean((slope * data.x + intercept - y) ** 2) / 2", '"data.x"'),
        ("return np.sum((slope * x + intercept - y) ** 2) / (2 * n)", '"n"'),
        ("return np.mean([(w * a + intercept - b) ** 2 for a, b in zip(x, y)]) / 2", '"w"'),
    ],
)
def test_a_notebook_variable_in_place_of_an_argument_is_named(body, named):
    verdict = lt.check("cost", typed(body, data=lt.make_samples(), n=50, w=4.0))
    assert verdict.message.startswith(f"Your function reads {named} from the notebook.")


def test_a_constant_from_the_notebook_is_no_mistake():
    body = "return half * np.mean((slope * x + intercept - y) ** 2)"
    assert lt.check("cost", typed(body, half=0.5)).passed
    assert "the ½ is missing" in lt.check("cost", typed(body, half=1)).message


@pytest.mark.parametrize(
    "answer",
    [
        model.cost,
        typed("return lt.cost(lt.Samples(x, y), slope, intercept)"),
        typed("J = model.cost(x, y, slope, intercept)\nreturn J + 0"),
    ],
)
def test_an_answer_from_the_package_must_be_written_out(answer):
    verdict = lt.check("cost", answer)
    assert not verdict.passed
    assert 'own "cost". Write the calculation out yourself' in verdict.message


def test_the_named_parts_of_the_package_may_be_used():
    body = "return np.mean(lt.residuals(lt.Samples(x, y), slope, intercept) ** 2) / 2"
    assert lt.check("cost", typed(body)).passed

    def held_out_error(x_fit, y_fit, x_test, y_test):
        fit = lt.lm(lt.Samples(x_fit, y_fit))
        return np.sqrt(np.mean((fit.slope * x_test + fit.intercept - y_test) ** 2))

    assert lt.check("held_out_error", held_out_error).passed
    assert not lt.check("best_slope", lambda x, y: lt.lm(lt.Samples(x, y)).slope).passed


@pytest.mark.parametrize(
    ("form", "is_accepted"),
    [
        (tuple, True),
        (iter, True),
        (pd.Series, True),
        (lambda pair: np.reshape(pair, (2, 1)), True),
        (lambda pair: [np.array([part]) for part in pair], True),
        (lambda pair: np.reshape(pair, (1, 2)), False),
        (lambda pair: [pair], False),
        (pd.DataFrame, False),
    ],
)
def test_the_checker_and_descent_accept_the_same_shapes_of_gradient(form, is_accepted):
    def gradient(x, y, slope, intercept):
        residuals = slope * x + intercept - y
        return form([np.mean(residuals * x), np.mean(residuals)])

    assert lt.check("gradient", gradient).passed == is_accepted
    with nullcontext() if is_accepted else pytest.raises(ValueError, match="two numbers"):
        lt.gradient_descent(lt.make_samples(), gradient=gradient)
