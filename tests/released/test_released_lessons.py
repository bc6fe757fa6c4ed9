"""Users keep their copies of the released lessons, so that code must run on every later package."""

import ast
import json
import re
from pathlib import Path

import pytest

import linreg_teach as lt
from linreg_teach.labs.engine import Lab

LESSONS = json.loads(Path(__file__).with_name("format_1.json").read_text(encoding="utf-8"))


def numbers(text):
    return re.findall(r"-?\d[\d,]*\.?\d*", text)


def run_cell(code, names):
    """The value of its last line, as a notebook would show it."""
    *body, last = ast.parse(code).body
    exec(compile(ast.Module(body, []), "cell", "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "cell", "eval"), names)
    return exec(compile(ast.Module([last], []), "cell", "exec"), names)


@pytest.mark.parametrize("name", LESSONS)
def test_a_released_lesson_runs_and_prints_the_same_numbers(name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in LESSONS[name]:
        shown = run_cell(cell["code"], names)
        assert numbers(capsys.readouterr().out) == numbers(cell["printed"]), cell["code"]
        assert not isinstance(shown, Lab) or not shown.error
        for exercise in re.findall(r'lt\.check\("(\w+)"', cell["code"]):
            assert lt.solution(exercise)
