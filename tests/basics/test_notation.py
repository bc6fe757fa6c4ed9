import ast
import json
import re

import pytest

import linreg_teach as lt
from linreg_teach import launcher
from linreg_teach.basics.notation import in_notation
from linreg_teach.exercises.catalogue import catalogue
from tests.released.test_released_lessons import run_cell

OLD = {
    "theta": r"w[₀₁ⱼ]|(?<![a-z_])w_|mathbf\{w|\$w\$|Xw\b",
    "beta": r"w[₀₁ⱼ]|(?<![a-z_])w_|mathbf\{w|\$w\$|Xw\b|momentum β",
    "wb": r"w[₀₁]|w_[01]|w_\\text\{int",
}


@pytest.fixture(autouse=True)
def back_to_the_default():
    yield
    lt.use_notation("w")


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (
            "theta",
            r"$\theta_1 x + \theta_0$, $\theta_j$, $X\boldsymbol{\theta}$, $\beta v$; Xθ − θ₁",
        ),
        ("beta", r"$\beta_1 x + \beta_0$, $\beta_j$, $X\boldsymbol{\beta}$, $\gamma v$; Xβ − β₁"),
        ("wb", r"$w x + b$, $w_j$, $X\mathbf{w}$, $\beta v$; Xw − w"),
    ],
)
def test_symbols_change_and_words_do_not(name, wanted):
    assert in_notation(r"$w_0 x + w_1$, $w_j$, $X\mathbf{w}$, $\beta v$; Xw − w₀", name) == wanted
    words = 'We draw_0 a new_1 row, as show_source does: open(f, "w"), np.polyfit(weights).'
    assert in_notation(words, name) == words


def words_of(shown):
    """All that a reader would see of a cell's result."""
    if hasattr(shown, "view"):
        labels = [getattr(control.widget, "description", "") for control in shown.controls.values()]
        return str(
            [labels, json.loads(shown.view.channel.stage), json.loads(shown.view.channel.frame)]
        )
    if hasattr(shown, "backdrop"):
        texts = shown.figure().findobj(lambda artist: hasattr(artist, "get_text"))
        return " ".join([shown.caption, repr(shown), *(text.get_text() for text in texts)])
    if hasattr(shown, "to_plotly_json"):
        return str([shown.layout, *(trace.hovertemplate for trace in shown.data)])
    return repr(shown)


@pytest.mark.parametrize("name", OLD)
def test_no_old_symbol_is_left_in_the_lessons_or_the_exercises(name, tmp_path):
    launcher.main([str(tmp_path), "--copy-only", "--notation", name])
    for path in tmp_path.glob("*.ipynb"):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        sources = {"markdown": [], "code": []}
        for cell in cells:
            sources[cell["cell_type"]].append("".join(cell["source"]))
            assert not re.search(OLD[name], "".join(cell["source"])), path.name
        assert f'lt.use_notation("{name}")' in sources["code"][0]
        assert all(map(ast.parse, sources["code"]))
    lt.use_notation(name)
    for exercise in catalogue():
        assert not re.search(
            OLD[name], lt.hint(exercise)._repr_html_() + repr(lt.solution(exercise))
        )


def test_the_lessons_run_in_another_notation_and_show_no_old_symbol(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    monkeypatch.setattr("plotly.graph_objects.Figure.show", lambda *_, **__: None)
    launcher.main([".", "--copy-only", "--notation", "beta"])
    seen = ""
    for path in sorted(tmp_path.glob("*.ipynb")):
        names = {}
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                words = words_of(run_cell("".join(cell["source"]), names)) + capsys.readouterr().out
                assert not re.search(OLD["beta"], words), cell["source"]
                seen += words
    assert all(symbol in seen for symbol in ["slope β₁", "intercept β₀", "momentum γ"])


def test_a_folder_keeps_one_notation(tmp_path):
    launcher.main([str(tmp_path), "--copy-only", "--notation", "theta"])
    (lesson := tmp_path / "05_gradient_descent.ipynb").unlink()
    with pytest.raises(SystemExit, match="already uses the notation theta"):
        launcher.main([str(tmp_path), "--copy-only", "--notation", "wb"])
    assert not lesson.exists()
    launcher.main([str(tmp_path), "--copy-only"])
    assert r"\\theta_1" in lesson.read_text(encoding="utf-8")


def test_an_unknown_notation_is_refused():
    with pytest.raises(ValueError, match="one of w, theta, beta, wb"):
        lt.use_notation("gamma")
