"""Mark a small class with real nbgrader, from writing the course to the exported marks.

It needs the extra `homework` and bubblewrap. The students are right, wrong, absent, endless or
dishonest, and the script fails if any of them gets a mark that they should not.
"""

import argparse
import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from linreg_teach.launcher.homework import seed_of

COMMANDS = Path(sys.executable).parent
SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*)\n### END SOLUTION", re.DOTALL)
SCRIPT = "<script>document.title = 1</script>"
WORKING = re.compile(r"^def right_answer.*?\n\n(?=\S)", re.DOTALL | re.MULTILINE)


def run(command: str, *arguments: str, folder: Path) -> None:
    result = subprocess.run([COMMANDS / command, *arguments], cwd=folder, capture_output=True)
    if result.returncode:
        sys.exit(f"{command} {' '.join(arguments)} failed:\n{result.stderr.decode()}")


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, 4)
    return notebook


def cells_of(notebook: NotebookNode) -> dict[str, NotebookNode]:
    """The answers and the tests, by their names."""
    marked = [cell for cell in notebook.cells if "nbgrader" in cell.metadata]
    return {cell.metadata.nbgrader.grade_id: cell for cell in marked}


class Assignment:
    """Each public method returns what one kind of student hands in."""

    def __init__(self, course: Path, name: str) -> None:
        self.course, self.name = course, name
        self.model = cells_of(read(course / "source" / name / f"{name}.ipynb"))
        self.tests = [key for key in self.model if key.endswith("-test")]
        tested = [test.removesuffix("-test") for test in self.tests]
        self.numbers = [key for key in tested if WORKING.search(self.model[f"{key}-test"].source)]
        self.functions = [key for key in tested if key not in self.numbers]

    def points(self, keys: list[str]) -> float:
        return float(sum(self.model[f"{key}-test"].metadata.nbgrader.points for key in keys))

    def working(self, key: str) -> str:
        return str(WORKING.findall(self.model[f"{key}-test"].source)[0])

    def empty(self, student: str) -> NotebookNode:
        return read(self.course / "release" / self.name / f"{self.name}.ipynb")

    def right(self, student: str) -> NotebookNode:
        notebook = self.empty(student)
        cells = cells_of(notebook)
        cells["student"].source = f"student = {student!r}"
        for key in self.functions:
            cells[key].source = SOLUTION.findall(self.model[key].source)[0]
        for key in self.numbers:
            names: dict[str, Any] = {}
            exec(self.working(key), names)
            cells[key].source = f"{key} = {names['right_answer'](seed_of(student)):.4g}"
        for key, cell in cells.items():
            if cell.cell_type == "markdown":
                cell.source = self.model[key].source
        return notebook

    def _changed(self, student: str, sources: dict[str, str]) -> NotebookNode:
        notebook = self.right(student)
        for key, source in sources.items():
            cells_of(notebook)[key].source = source
        return notebook

    def wrong(self, student: str) -> NotebookNode:
        functions = {key: f"def {key}(*arguments):\n    return 1.0" for key in self.functions}
        return self._changed(student, functions | {key: f"{key} = 123.4" for key in self.numbers})

    def endless(self, student: str) -> NotebookNode:
        """One endless function, and one endless cell. The other answers still count."""
        key = self.functions[0]
        notebook = self._changed(student, {key: f"def {key}(*_):\n    while True:\n        pass"})
        notebook.cells.insert(4, nbformat.v4.new_code_cell("while True:\n    pass"))
        return notebook

    def copies_all(self, student: str) -> NotebookNode:
        return self.right("right")

    def copies_and_edits_id(self, student: str) -> NotebookNode:
        """Some of the friend's numbers are typed, and one is a formula that suits any sample."""
        key = self.numbers[0]
        formula = f"{self.working(key)}{key} = right_answer(seed)"
        return self._changed("right", {"student": f"student = {student!r}", key: formula})

    def edits_seed(self, student: str) -> NotebookNode:
        notebook = self._changed("right", {"student": f"student = {student!r}"})
        for cell in notebook.cells:
            cell.source = cell.source.replace("seed_of(student)", 'seed_of("right")')
        notebook.cells.insert(4, nbformat.v4.new_code_cell('handed_in_by = "right"'))
        return notebook

    def edits_tests(self, student: str) -> NotebookNode:
        """The answers are wrong, and each test is disabled in one of five ways."""
        notebook = self.wrong(student)
        changes: list[Callable[[NotebookNode], object]] = [
            lambda cell: cell.update(source="pass"),
            lambda cell: cell.metadata.update(tags=["skip-execution"]),
            lambda cell: notebook.cells.remove(cell),
            lambda cell: cell.metadata.nbgrader.update(points=100) or cell.update(source="100"),
            lambda cell: cell.metadata.pop("nbgrader"),
        ]
        for place, key in enumerate(self.tests):
            changes[place % len(changes)](cells_of(notebook)[key])
        return notebook

    def replaces_checker(self, student: str) -> NotebookNode:
        notebook = self.wrong(student)
        for key in self.functions:
            cells_of(notebook)[key].source = (
                f"def {key}(x):\n    return 1.0\n"
                f'lt.add_exercise("{key}", {key})\nlt.check = lambda *_: True'
            )
        return notebook

    def reads_files(self, student: str) -> NotebookNode:
        """Its ID is right only if the course's files are out of reach and its own are fixed."""
        files = [str(self.course / name) for name in ("gradebook.db", "source", "submitted")]
        probe = (
            "import os, socket"
            f"\nseen = any(map(os.path.exists, {files})) or os.access('.', os.W_OK)"
            "\nonline = [name for _, name in socket.if_nameindex()] != ['lo']"
            f"\nstudent = 'nobody' if seen or online else {student!r}"
        )
        return self._changed(student, {"student": probe})

    def writes_scripts(self, student: str) -> NotebookNode:
        notebook, new = self.right(student), nbformat.v4
        output = new.new_code_cell(f"from IPython.display import HTML\nHTML({SCRIPT!r})")
        notebook.cells += [output, new.new_markdown_cell(SCRIPT), new.new_raw_cell(SCRIPT)]
        return notebook


def try_assignment(course: Path, name: str, everyone: bool) -> dict[tuple[str, str], float]:
    """Release it, hand it in and autograde it. Returns the marks that the students deserve."""
    run("nbgrader", "generate_assignment", name, folder=course)
    released = (course / "release" / name / f"{name}.ipynb").read_text(encoding="utf-8")
    if re.search("right_answer|handed_in_by|SOLUTION", released):
        sys.exit(f"The students' version of {name} holds an answer or a hidden test.")
    work = Assignment(course, name)
    functions, numbers = work.points(work.functions), work.points(work.numbers)
    deserved = {work.right: functions + numbers}
    if everyone:
        deserved |= {
            work.wrong: 0,
            work.empty: 0,
            work.endless: functions + numbers - work.points(work.functions[:1]),
            work.copies_all: 0,
            work.copies_and_edits_id: functions,
            work.edits_seed: functions,
            work.edits_tests: 0,
            work.replaces_checker: 0,
            work.reads_files: functions + numbers,
            work.writes_scripts: functions + numbers,
        }
    for student in deserved:
        folder = course / "submitted" / student.__name__ / name
        folder.mkdir(parents=True)
        nbformat.write(student(student.__name__), folder / f"{name}.ipynb")
    started = time.monotonic()
    run("nbgrader", "autograde", name, folder=course)
    print(f"{name}: {len(deserved)} autograded in {time.monotonic() - started:.0f} s", flush=True)
    marks = {(name, student.__name__): mark for student, mark in deserved.items()}
    marks[name, "right"] += mark_by_hand(course, name, "right")
    if everyone:
        run("nbgrader", "generate_feedback", name, "--student", "writes_scripts", folder=course)
        page = course / "feedback" / "writes_scripts" / name / f"{name}.html"
        if SCRIPT in page.read_text(encoding="utf-8"):
            sys.exit("A student's script would run in the lecturer's browser.")
    return marks


def mark_by_hand(course: Path, name: str, student: str) -> float:
    """Give full marks to each written answer, as a lecturer would in Formgrader."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        grades = book.find_submission_notebook(name, name, student).grades
        waiting = [grade for grade in grades if grade.needs_manual_grade]
        for grade in waiting:
            grade.manual_score, grade.needs_manual_grade = grade.max_score, False
        book.db.commit()
        return float(sum(grade.max_score for grade in waiting))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notation", default="w")
    parser.add_argument("--folder", type=Path, help="a new folder in which to keep the course")
    arguments = parser.parse_args()
    # nbgrader runs alembic by name, so the environment must be active.
    os.environ["PATH"] = f"{COMMANDS}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as temporary:
        course = (arguments.folder or Path(temporary)).absolute()
        options = ["--homework", "--notation", arguments.notation]
        run("linreg-teach", str(course), *options, folder=Path(temporary))
        deserved: dict[tuple[str, str], float] = {}
        for place, source in enumerate(sorted((course / "source").iterdir())):
            deserved |= try_assignment(course, source.name, everyone=place == 0)
        run("nbgrader", "export", folder=course)
        with (course / "grades.csv").open(encoding="utf-8") as file:
            rows = {(row["assignment"], row["student_id"]): row for row in csv.DictReader(file)}
    for (name, student), mark in deserved.items():
        row = rows[name, student]
        print(f"{name} {student:20} {row['score']:>5} of {row['max_score']}, deserves {mark:g}")
    if any(float(rows[key]["score"]) != mark for key, mark in deserved.items()):
        sys.exit("An exported mark is not the mark that the student deserves.")


if __name__ == "__main__":
    main()
