"""What the cells of an assignment call. A test that fails raises an error, which nbgrader marks."""

import hashlib
import math
import re
from collections.abc import Sequence

lazy from ...exercises.catalogue import ADDED
lazy from ...exercises.checker import check

EXAMPLE = "example"
"""The student for whom the model answers are written."""

# Rounding to four significant digits changes a number by half as much as this, at most.
TOLERANCE = 0.001


def seed_of(student: object) -> int:
    """The random seed for a student ID. Capitals, and spaces around the ID, make no difference."""
    if student is ... or not (name := str(student).strip().casefold()):
        raise ValueError('Type your student ID in quotes, as in: student = "ab1234"')
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8])


def check_author(student: object, handed_in_by: str) -> None:
    if seed_of(student) != seed_of(handed_in_by):
        raise AssertionError(
            f'This notebook has the student ID "{student}", but "{handed_in_by}" handed it in.'
        )


def check_function(name: str, answer: object) -> None:
    # With lt.add_exercise, a notebook could otherwise make its own answer the reference.
    ADDED.pop(name, None)
    if not (verdict := check(name, answer)):
        raise AssertionError(verdict.message)
    print(verdict)


def typed_number(name: str, cells: Sequence[str]) -> float:
    """The last `name = number` in the code that has run, which IPython keeps as `In`.

    A formula is refused, because it would give the right number for anyone who copied it.
    """
    values = re.findall(rf"^{name} *=(?!=)([^#\n]*)", "\n".join(cells), re.MULTILINE)
    try:
        return float(values[-1])
    except IndexError, ValueError:
        raise AssertionError(
            f"Type the number itself, and not a formula, as in: {name} = 12.34\n"
            "Then run that cell, and this one again."
        ) from None


def check_number(given: float, right: float) -> None:
    if not math.isclose(given, right, rel_tol=TOLERANCE):
        raise AssertionError(f"For your sample the answer is {right:.4g}, and not {given:g}.")
