"""Find an exercise by its name."""

import difflib
import importlib
import pkgutil
from functools import cache

from . import lessons
from .exercise import Exercise, Question

ADDED: dict[str, Exercise] = {}
"""Lecturers' own exercises."""


@cache
def catalogue() -> dict[str, Exercise | Question]:
    modules = (
        importlib.import_module(f"{lessons.__name__}.{module.name}")
        for module in pkgutil.iter_modules(lessons.__path__)
    )
    return {exercise.name: exercise for module in modules for exercise in module.EXERCISES}


def find(name: str) -> Exercise | Question:
    if not isinstance(name, str):
        raise ValueError('Give the exercise\'s name first, in quotes: lt.check("cost", cost).')
    known = catalogue() | ADDED
    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        advice = f'Did you mean "{close[0]}"?' if close else f"Try one of: {', '.join(known)}."
        raise ValueError(
            f'There is no exercise called "{name}". {advice} '
            "If this notebook adds the exercise, run the cells above first."
        )
    return known[name]
