"""The one checker that runs every exercise."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..basics.checks import Array
from .attempt import NotAttemptedError, UnusableError, as_numbers, attempt
from .catalogue import find
from .exercise import Exercise, Question
from .verdict import Verdict


def check(name: str, answer: object) -> Verdict:
    """Judge a function or a number. No fault in the answer raises an error."""
    exercise = find(name)
    try:
        if answer is None or answer is ...:
            raise NotAttemptedError
        if isinstance(exercise, Question):
            return _check_number(exercise, answer)
        return _check_function(exercise, answer)
    except NotAttemptedError:
        advice = f'Replace the ... and run the cell again, or ask for lt.hint("{name}").'
        return Verdict("unattempted", f"This exercise is not attempted yet. {advice}")
    except UnusableError as reason:
        return Verdict("wrong", str(reason))


def _check_number(question: Question, answer: object) -> Verdict:
    given, right = float(as_numbers(answer, (), "one number")), question.reference()
    if abs(given - right) <= question.within:
        return Verdict("correct", f"The exact answer is {right:.3g}.")
    for mistake in sorted(question.mistakes, key=lambda known: abs(given - known.version())):
        wrong = mistake.version()
        # A wrong method is allowed the same relative slack as the right one.
        if abs(given - wrong) <= question.within * abs(wrong / right if right and wrong else 1):
            return Verdict("wrong", mistake.message)
    return Verdict("wrong", f"That is too {'high' if given > right else 'low'}. {question.example}")


def _check_function(exercise: Exercise, answer: object) -> Verdict:
    if not callable(answer):
        raise UnusableError(
            f'Pass the function itself, without calling it: lt.check("{exercise.name}", '
            f"{exercise.name})."
        )
    expected = _results(exercise.reference, exercise)
    given: list[Array] = []
    for case, right in zip(exercise.cases, expected, strict=True):
        try:
            given.append(attempt(answer, case, right.shape, exercise.returns))
        except UnusableError:
            if all(map(_agree, given, expected)):
                raise
            break  # An earlier case was already wrong, and may show which mistake it is.
    agreements = list(map(_agree, given, expected))
    if all(agreements):
        return Verdict("correct", "Your function gives the right answer on every test.")
    for mistake in exercise.mistakes:
        if all(map(_agree, given, _results(mistake.version, exercise))):
            return Verdict("wrong", mistake.message)
    first = agreements.index(False)
    return Verdict("wrong", _worked_example(exercise.cases[first], expected[first], given[first]))


def _results(version: Callable[..., Any], exercise: Exercise) -> list[Array]:
    return [np.asarray(version(*copy.deepcopy([*case.values()])), float) for case in exercise.cases]


def _agree(given: Array, expected: Array) -> bool:
    return given.shape == expected.shape and np.allclose(given, expected, rtol=1e-6, atol=1e-9)


def _worked_example(case: Mapping[str, Any], expected: Array, given: Array) -> str:
    arguments = ", ".join(f"{name} = {_shown(value)}" for name, value in case.items())
    return (
        f"Work this small case by hand, and compare each step with your code.\n{arguments}\n"
        f"The answer should be {_shown(expected)}, but yours is {_shown(given)}."
    )


def _shown(value: Any) -> str:
    if np.ndim(value):
        return f"[{', '.join(map(_shown, value))}]"
    return f"{float(value):.7g}"
