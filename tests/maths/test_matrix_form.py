import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_teach as lt
from linreg_teach.maths import closed_forms
from linreg_teach.maths.closed_forms import design_matrix
from linreg_teach.maths.matrix_form import matrix_cost, matrix_descent, matrix_gradient
from tests.cases import FIVE, X, Y

WIDE = lt.make_samples(100, 5, 2, (-10, 10), noise_x=2, noise_y=0, seed=54)


def test_cost_and_gradient_are_those_of_the_earlier_lessons():
    assert matrix_cost(design_matrix(X), Y, [2, 1]) == pytest.approx(6.7)
    assert matrix_gradient(design_matrix(X), Y, [2, 1]) == pytest.approx(lt.gradient(FIVE, 2, 1))


@given(st.integers(0, 2**32), st.sampled_from([1e-3, 1, -40]))
def test_follows_the_plain_rule_and_reports_the_cost_on_any_two_columns(seed, scale):
    rng = np.random.default_rng(seed)
    matrix, y, w = scale * rng.normal(size=(9, 2)), rng.normal(size=9), np.array([1.0, -2])
    alpha = 9 / np.linalg.norm(matrix, 2) ** 2
    run = matrix_descent(matrix, y, w, alpha, steps=20)
    assert run.steps == 20
    for weights, cost in zip(run.path, run.costs, strict=True):
        assert weights == pytest.approx(w)
        assert cost == pytest.approx(np.mean((matrix @ w - y) ** 2) / 2)
        w = w - alpha * np.mean((matrix @ w - y) * matrix.T, axis=1)


def test_the_status_is_honest():
    assert matrix_descent(design_matrix(X), Y, alpha=0.16, steps=2000).status == "converged"
    assert matrix_descent(design_matrix(X + 2020), Y, alpha=1e-7).status == "stopped"
    for scale, limit in [(1, "0.169"), (10, "0.00169")]:
        run = matrix_descent(scale * design_matrix(X), Y, alpha=0.18 / scale**2)
        assert run.status == "diverged"
        assert f"below {limit}" in run.message
        assert np.isfinite(run.costs).all()


def test_a_column_vector_does_not_broadcast():
    run = matrix_descent(design_matrix(X), Y[:, np.newaxis], alpha=0.1)
    assert run.cost == pytest.approx(0.24)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((X, Y), "must be a table"),
        ((design_matrix(X, X), Y, (1, 1)), "each of the 3 columns"),
        ((design_matrix(X), Y[1:]), "a row for each"),
        ((design_matrix(X), [*Y[1:], None]), "missing values"),
        ((np.column_stack([X, 0 * X]), Y), "all zeros"),
        ((design_matrix(X), Y, (1, 1), 0), "greater than 0"),
        ((design_matrix(X), Y, (1, 1), None), "must be a number"),
    ],
)
def test_bad_arguments_are_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        matrix_descent(*arguments)


def three_answers(matrix):
    solvers = [closed_forms.solve_by_inverse, closed_forms.solve_by_pseudoinverse]
    answers = [matrix_descent(matrix, WIDE.y).line, *(solve(matrix, WIDE.y) for solve in solvers)]
    return {tuple(np.round(answer, 3)) for answer in answers}


def test_the_four_methods_of_lesson_8_agree_to_three_decimals():
    assert three_answers(design_matrix(WIDE.x)) == {tuple(np.round(lt.lm(WIDE).line, 3))}


def test_three_methods_agree_on_the_faulty_matrix_whose_leak_lowers_the_cost():
    faulty = np.column_stack([WIDE.x, np.linspace(-10, 10, 100) + 1])
    (weights,) = three_answers(faulty)
    assert weights == pytest.approx((0.59, 4.34), abs=0.02)
    assert matrix_cost(faulty, WIDE.y, weights) < WIDE.bowl.least_cost / 10


@pytest.mark.parametrize("height", [0.2, 3])
def test_the_stable_limit_is_that_of_the_matrix(height):
    matrix = np.column_stack([FIVE.x, np.full(5, height)])
    limit = 2 / np.linalg.eigvalsh(matrix.T @ matrix / 5).max()
    assert matrix_descent(matrix, FIVE.y, alpha=0.999 * limit).status != "diverged"
    assert f"below {limit:.4g}" in matrix_descent(matrix, FIVE.y, alpha=1.001 * limit).message


@pytest.mark.parametrize("columns", [1, 3, 8])
def test_any_number_of_columns(columns):
    rng = np.random.default_rng(columns)
    matrix, y = rng.normal(size=(40, columns)), rng.normal(size=40)
    run = matrix_descent(matrix, y, alpha=0.3)
    assert run.status == "converged"
    assert run.weights == pytest.approx(np.linalg.lstsq(matrix, y)[0])
    assert repr(run).startswith("weights ")
