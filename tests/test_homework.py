"""The assignments, without nbgrader. scripts/try_homework.py tries them with it."""

import copy
import itertools
import re
from functools import cache

import nbformat
import pytest

import linreg_teach as lt
from linreg_teach import launcher
from linreg_teach.launcher import homework
from linreg_teach.launcher.homework import course
from linreg_teach.launcher.homework.author import NameTheAuthor
from linreg_teach.launcher.homework.sandbox import SandboxedKernel
from scripts.try_homework import WORKING, cells_of

SOURCES = sorted(course.SOURCES.glob("*.toml"))
every_meeting = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
assignment = cache(course.assignment)


@pytest.fixture(autouse=True)
def default_notation():
    yield
    lt.use_notation("w")


def numbers_for(notebook, student):
    numbers = {}
    for name, cell in cells_of(notebook).items():
        if working := WORKING.search(cell.source):
            exec(working[0], names := {})
            numbers[name.removesuffix("-test")] = names["right_answer"](homework.seed_of(student))
    return numbers


def filled_in(notebook, student, numbers):
    notebook = copy.deepcopy(notebook)
    cells_of(notebook)["student"].source = f"student = {student!r}"
    for name, number in numbers.items():
        cells_of(notebook)[name].source = f"{name} = {number:.4g}"
    return notebook


def failed_tests(notebook, author):
    notebook, _ = NameTheAuthor()(copy.deepcopy(notebook), {"nbgrader": {"student": author}})
    names, failed = {"In": []}, set()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            names["In"].append(cell.source)
            try:
                exec(cell.source, names)
            except AssertionError:
                failed.add(cell.metadata.nbgrader.grade_id.removesuffix("-test"))
    return failed


def points(notebook):
    return {
        name.removesuffix("-test"): cell.metadata.nbgrader.points
        for name, cell in cells_of(notebook).items()
        if cell.metadata.nbgrader.grade
    }


@every_meeting
@pytest.mark.parametrize("notation", ["w", "theta", "beta", "wb"])
def test_the_model_answers_pass_in_each_notation(source, notation):
    notebook = assignment(source, notation)
    nbformat.validate(notebook)
    assert failed_tests(notebook, homework.EXAMPLE) == set()
    text = "\n".join(cell.source for cell in notebook.cells)
    assert notation == "w" or not re.search("w₀|w₁|w_0|w_1", text)


@every_meeting
@pytest.mark.parametrize("student", ["20417", "ab1234", "Zoë O'Neill"])
def test_a_students_own_numbers_pass(source, student):
    notebook = assignment(source)
    own = filled_in(notebook, student.upper(), numbers_for(notebook, student))
    assert failed_tests(own, student) == set()


@every_meeting
def test_a_copy_fails_every_test_and_with_its_id_edited_gets_under_half(source):
    notebook = assignment(source)
    friends, marks = numbers_for(notebook, "20417"), points(notebook)
    tested = {name for name in marks if not name.startswith("question_")}
    assert failed_tests(filled_in(notebook, "20417", friends), "20418") == tested
    assert failed_tests(filled_in(notebook, "20418", friends), "20418") == set(friends)
    assert sum(marks[name] for name in friends) > sum(marks.values()) / 2


@every_meeting
def test_students_seldom_share_a_number(source):
    students = [numbers_for(assignment(source), student) for student in range(20400, 20430)]
    pairs = list(itertools.combinations(students, 2))
    for name in students[0]:
        shared = sum(a[name] == pytest.approx(b[name], rel=homework.TOLERANCE) for a, b in pairs)
        assert shared < 0.02 * len(pairs), name


@pytest.mark.parametrize(
    "cells, number",
    [
        (["cost = -1.5e-3  # mine"], -0.0015),
        (["cost = lt.cost(data, 1, 2)\ncost", "cost = ...", "cost=4\ncost == 5"], 4),
        (["cost = 4", "line_cost = 5\ncost_2 = 6"], 4),
    ],
)
def test_the_last_typed_number_counts(cells, number):
    assert homework.typed_number("cost", cells) == number


@pytest.mark.parametrize("last", ["cost = ...", "cost = 4,53", "cost = round(J, 4)"])
def test_anything_but_a_typed_number_is_refused(last):
    with pytest.raises(AssertionError, match="Type the number itself"):
        homework.typed_number("cost", ["cost = 4", last])


@pytest.mark.parametrize("blank", ["", "  ", ...])
def test_a_missing_id_is_asked_for(blank):
    with pytest.raises(ValueError, match="Type your student ID"):
        homework.seed_of(blank)


def test_a_function_cannot_borrow_its_answer_or_be_its_own_reference():
    from linreg_teach.maths.model import cost

    with pytest.raises(AssertionError, match="Write the calculation out"):
        homework.check_function("cost", lambda *arguments: cost(*arguments))
    lt.add_exercise("cost", mine := lambda x, y, slope, intercept: 1.0)
    with pytest.raises(AssertionError, match="should be"):
        homework.check_function("cost", mine)


def test_a_test_cannot_be_skipped_by_a_tag():
    cell = nbformat.v4.new_code_cell(metadata={"tags": ["skip-execution"]})
    cell, _ = NameTheAuthor().preprocess_cell(cell, {"nbgrader": {"student": "ada"}}, 0)
    assert "tags" not in cell.metadata


def test_without_bubblewrap_no_kernel_starts(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(RuntimeError, match="needs bubblewrap"):
        SandboxedKernel()


def test_a_question_without_a_model_answer_is_refused(tmp_path):
    source = tmp_path / "meeting.toml"
    text = 'title = ""\nabout = ""\nsample = ""\n[[lesson]]\nnumber = 1\nanswers = []'
    source.write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=r"Lesson 1 has \d homework questions"):
        course.assignment(source)


def test_the_command_keeps_files_and_their_notation(tmp_path):
    launcher.main([str(tmp_path), "--homework", "--notation", "theta"])
    first, second, *_ = notebooks = sorted(tmp_path.glob("source/*/*.ipynb"))
    assert [path.stem for path in notebooks] == [source.stem for source in SOURCES]
    config, original = tmp_path / "nbgrader_config.py", second.read_bytes()
    config.write_bytes(b"mine")
    first.write_bytes(edited := first.read_bytes() + b"\n")
    second.unlink()
    launcher.main([str(tmp_path), "--homework"])
    assert [path.read_bytes() for path in (config, first, second)] == [b"mine", edited, original]
    assert b"theta_1" in original
    with pytest.raises(SystemExit, match="already uses the notation theta"):
        launcher.main([str(tmp_path), "--homework", "--notation", "wb"])
    with pytest.raises(SystemExit, match="cannot write"):
        launcher.main([str(config), "--homework"])
