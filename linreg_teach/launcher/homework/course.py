"""Write an nbgrader course from the files in assignments/ and the lessons' homework questions."""

import os
import re
import sys
import textwrap
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ...basics.notation import in_notation
from ...basics.wording import counted
from ...exercises.help import solution
from ..lesson_files import (
    agreed_notation,
    notation_in,
    notation_set_by,
    originals,
    read_lesson,
    write_new,
)
from . import EXAMPLE
from .author import AUTHOR_LINE

SOURCES = Path(__file__).parent / "assignments"
CONFIG = Path(__file__).parent / "nbgrader_config.txt"
# Only the numbers differ between students, so they carry most of the marks.
NUMBER_POINTS, FUNCTION_POINTS, WRITTEN_POINTS = 4, 1, 1

IMPORTS = """import numpy as np

import linreg_teach as lt
from linreg_teach.launcher import homework
"""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

Table = dict[str, Any]


def prepare_course(folder: Path, notation: str | None) -> None:
    try:
        present = notation_of(folder) or notation_in(folder)
        notation = agreed_notation(folder, present, notation, "course --homework")
        written = write_course(folder, notation)
    except OSError as error:
        sys.exit(f"linreg-teach cannot write to {folder}: {error.strerror}.")
    print(
        f"The course is in {folder} ({len(written)} files newly written).\n"
        "Next, in that folder: nbgrader generate_assignment meeting_1"
    )


def write_course(folder: Path, notation: str) -> list[Path]:
    """Write the files that the folder lacks, and return those."""
    files = {folder / "nbgrader_config.py": CONFIG.read_text(encoding="utf-8")}
    for source in sorted(SOURCES.glob("*.toml")):
        path = folder / "source" / source.stem / f"{source.stem}.ipynb"
        files[path] = nbformat.writes(assignment(source, notation)) + "\n"
    missing = [path for path in files if not os.path.lexists(path)]
    for path in missing:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_new(path, files[path])
    return missing


def notation_of(folder: Path) -> str | None:
    """That of the first assignment in the folder, or None if it has none."""
    for path in sorted(folder.glob("source/meeting_*/*.ipynb")):
        if found := notation_set_by(path):
            return found
    return None


def assignment(source: Path, notation: str = "w") -> NotebookNode:
    """The lecturer's version, with the model answers and the hidden tests."""
    meeting = tomllib.loads(source.read_text(encoding="utf-8"))
    instructions = (SOURCES / "instructions.md").read_text(encoding="utf-8")
    cells = [
        _text(f"# {meeting['title']}\n\n{instructions}"),
        _answer("student", 'student = ""', f'student = "{EXAMPLE}"'),
        _text(meeting["about"]),
        _code(
            f'{IMPORTS}\nlt.use_notation("{notation}")\n'
            f"seed = homework.seed_of(student)\n{meeting['sample']}"
        ),
    ]
    for lesson in meeting["lesson"]:
        cells.append(_text(f"## Lesson {lesson['number']}"))
        for name, task in lesson.get("functions", {}).items():
            cells += _function(name, task)
        for number in lesson.get("numbers", []):
            cells += _number(number, meeting["sample"])
        cells += _written(lesson["number"], lesson["answers"])
    for position, cell in enumerate(cells):
        cell.id, cell.source = f"cell-{position}", in_notation(cell.source.strip(), notation)
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _function(name: str, task: str) -> Iterator[NotebookNode]:
    model = solution(name).text
    signature = next(line for line in model.splitlines() if line.startswith("def "))
    yield _text(f"**Write `{name}`** ({counted(FUNCTION_POINTS, 'point')}). {task}")
    yield _answer(name, f"{signature}\n    return ...", model)
    yield _test(name, FUNCTION_POINTS, f'homework.check_function("{name}", {name})')


def _number(number: Table, sample: str) -> Iterator[NotebookNode]:
    name = number["name"]
    # The test draws the sample again, so that nothing in the notebook can change it.
    body = textwrap.indent(f"{IMPORTS}\n{sample}{number['working'].strip()}", "    ")
    working = f"def right_answer(seed):\n{body}\n\n"
    call = "right_answer(homework.seed_of(handed_in_by))"
    names: Table = {}
    exec(f"{IMPORTS}{AUTHOR_LINE}\n{working}model = {call}", names)
    yield _text(f"**Calculate `{name}`** ({counted(NUMBER_POINTS, 'point')}). {number['task']}")
    yield _code("# Calculate here.")
    yield _answer(name, f"{name} = ...", f"{name} = {names['model']:.4g}")
    typed = f'homework.typed_number("{name}", In)'
    hidden = f"\n{working}homework.check_number({typed}, {call})\n"
    yield _test(name, NUMBER_POINTS, f'print("You answered", {typed})', hidden)


def _written(lesson: int, answers: list[str]) -> Iterator[NotebookNode]:
    questions = questions_of(lesson)
    if len(questions) != len(answers):
        raise ValueError(
            f"Lesson {lesson} has {len(questions)} homework questions, but its assignment in "
            f"{SOURCES} has {len(answers)} model answers."
        )
    for place, (question, answer) in enumerate(zip(questions, answers, strict=True), 1):
        yield _text(
            f"**Question {lesson}.{place}** ({counted(WRITTEN_POINTS, 'point')}). {question}"
        )
        role = _role(f"question_{lesson}_{place}", grade=True, solution=True, points=WRITTEN_POINTS)
        yield nbformat.v4.new_markdown_cell(answer, metadata=role)


def questions_of(lesson: int) -> list[str]:
    """The numbered list under the lesson's heading "Homework"."""
    path = next(path for path in originals() if path.name.startswith(f"{lesson:02}_"))
    text = "\n\n".join("".join(cell["source"]) for cell in read_lesson(path, "w")["cells"])
    section = text.partition("## Homework\n")[2]
    return re.findall(r"^\d+\. (.+(?:\n+ .+)*)", section, re.MULTILINE)


def _text(text: str) -> NotebookNode:
    return nbformat.v4.new_markdown_cell(text)


def _code(code: str, metadata: Table | None = None) -> NotebookNode:
    return nbformat.v4.new_code_cell(code, metadata=metadata or {})


def _answer(name: str, blank: str, model: str) -> NotebookNode:
    code = f"{blank}\n### BEGIN SOLUTION\n{model.strip()}\n### END SOLUTION"
    return _code(code, _role(name, solution=True))


def _test(name: str, points: int, visible: str, hidden: str = "") -> NotebookNode:
    code = (
        f"from linreg_teach.launcher import homework\n\n{visible}\n### BEGIN HIDDEN TESTS\n"
        f"{AUTHOR_LINE}\nhomework.check_author(student, handed_in_by)\n{hidden}### END HIDDEN TESTS"
    )
    return _code(code, _role(f"{name}-test", grade=True, locked=True, points=points))


def _role(name: str, **role: int) -> Table:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    return {"nbgrader": {"schema_version": 3, "grade_id": name} | plain | role}
