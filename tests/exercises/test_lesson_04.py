import numpy as np
import pytest

import linreg_teach as lt


def cost(x, y, slope, intercept):
    return np.mean((slope * x + intercept - y) ** 2) / 2


def nested_lists(x, y, slopes, intercepts):
    return [[cost(x, y, slope, intercept) for slope in slopes] for intercept in intercepts]


def broadcast(x, y, slopes, intercepts):
    return ((slopes[:, None] * x + intercepts[:, None, None] - y) ** 2).mean(axis=2) / 2


def transposed(x, y, slopes, intercepts):
    return [[cost(x, y, slope, intercept) for intercept in intercepts] for slope in slopes]


def filling(make_table):
    def cost_grid(x, y, slopes, intercepts):
        table = make_table(len(intercepts), len(slopes))
        for i, intercept in enumerate(intercepts):
            for j, slope in enumerate(slopes):
                table[i][j] = cost(x, y, slope, intercept)
        return table

    return cost_grid


@pytest.mark.parametrize("answer", [nested_lists, broadcast, filling(lambda *size: np.empty(size))])
def test_right_grids_pass(answer):
    assert lt.check("cost_grid", answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (transposed, "transposed"),
        (filling(lambda rows, columns: [[0] * columns] * rows), "share one list"),
        (filling(lambda *size: np.full(size, 0)), "decimals"),
        (lambda *arguments: 2 * broadcast(*arguments), "½"),
    ],
)
def test_wrong_grids_are_named(answer, words):
    verdict = lt.check("cost_grid", answer)
    assert not verdict.passed
    assert words in verdict.message


def test_the_valley_floor_can_be_read_from_the_heatmap():
    cells = lt.figures.heatmap(lt.make_samples()).data[0]
    for column in np.abs(cells.x + 2).argsort()[:2]:
        assert lt.check("valley_floor", cells.y[cells.z[:, column].argmin()]).passed
    assert "column, not a row" in lt.check("valley_floor", 8.2).message
    assert "best line of all" in lt.check("valley_floor", 0.5).message


def test_a_grid_that_is_right_only_when_square_is_wrong():
    def misshapen(x, y, slopes, intercepts):
        grid = np.zeros((len(slopes), len(intercepts)))
        for row, intercept in enumerate(intercepts):
            for column, slope in enumerate(slopes):
                grid[row, column] = cost(x, y, slope, intercept)
        return grid

    assert "IndexError" in lt.check("cost_grid", misshapen).message
