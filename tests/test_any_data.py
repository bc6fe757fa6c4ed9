"""The notebook for a lecturer's own data must be right, whichever data its first cell chooses."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.datasets.shipped import DATASETS
from linreg_teach.labs.engine import Lab
from tests.released.test_released_lessons import run_cell

CELLS = nbformat.read(Path(__file__).parent.parent / "notebooks" / "16_any_data.ipynb", 4).cells
CHOICE, *WALKTHROUGH = (cell.source for cell in CELLS if cell.cell_type == "code")


def walk_through(choice, x, y, capsys):
    names, texts = {}, []
    for code in [choice, *WALKTHROUGH]:
        shown = run_cell(code, names)
        if isinstance(shown, Lab):
            assert not shown.error, code
        texts += [repr(shown), capsys.readouterr().out]
    assert not re.search(r"\b(nan|inf|diverge[sd])\b", "\n".join(texts), re.IGNORECASE)
    best = pytest.approx(np.polyfit(x, y, 1), rel=1e-5)
    for method in ("descent", "genetic", "fit"):
        assert names[method].line == best, method


@pytest.mark.parametrize("name", DATASETS)
def test_every_method_finds_the_line_of_a_shipped_data_set(name, capsys):
    data = lt.load_dataset(name)
    walk_through(CHOICE.replace('"cars"', f'"{name}"'), data.x, data.y, capsys)


def test_the_commented_line_reads_house_prices(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    area = rng.integers(800, 4500, 60)
    price = (70_000 + 135 * area + rng.normal(0, 60_000, 60)).round(-2)
    rows = np.column_stack([area, price])
    np.savetxt("houses.csv", rows, "%d", ",", header="area,price", comments="")
    walk_through(CHOICE.replace("# data =", "data ="), area, price, capsys)


def test_the_prose_quotes_no_number():
    prose = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
    prose = prose.removeprefix("# 16.")
    assert re.findall(r"\d+", re.sub(r"\[[^\]]*\]\(\w+\.ipynb\)", "", prose)) == []
