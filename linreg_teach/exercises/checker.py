"""The one checker that runs every exercise."""

import copy
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..basics.checks import Array
from .attempt import CARET, NotAttemptedError, UnusableError, as_numbers, result_of
from .catalogue import find
from .exercise import Exercise, Question
from .verdict import Verdict
from .watch import Watch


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
        advice = "Replace the ... and run the cell again"
        advice += f', or ask for lt.hint("{name}").' if exercise.hints else "."
        return Verdict("unattempted", f"This exercise is not attempted yet. {advice}")
    except UnusableError as reason:
        return Verdict("wrong", reason.args[0])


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
    expected, watch = results(exercise.reference, exercise.cases), Watch()
    given: list[Array] = []
    for case, right in zip(exercise.cases, expected, strict=True):
        shape = (-1, *right.shape[1:]) if exercise.any_length else right.shape
        try:
            result = result_of(answer, case, exercise.returns, watch)
            given.append(as_numbers(result, shape, exercise.returns))
            if exercise.indexes and not all(isinstance(part, Integral) for part in result):
                raise UnusableError(
                    "A slice needs integers, such as 3, but yours are floats, such as 3.0. Divide "
                    "with `//`, or use `int`."
                )
        except NotAttemptedError:
            raise
        except UnusableError as reason:
            if all(agreements(given, expected)):
                tried = f"{reason.args[0]}\nThe test had {_arguments(case)}."
                return Verdict("wrong", _outside_data(exercise, watch) + tried)
            break  # An earlier case was already wrong, and may show which mistake it is.
    if all(is_right := agreements(given, expected)):
        return _judge_right_answer(exercise, watch)
    for mistake in exercise.mistakes:
        if all(agreements(given, results(mistake.version, exercise.cases))):
            return Verdict("wrong", mistake.message)
    first = is_right.index(False)
    example = _worked_example(exercise.cases[first], expected[first], given[first])
    caret = f"{CARET}\n" if watch.uses_caret() else ""
    return Verdict("wrong", caret + _outside_data(exercise, watch) + example)


def _judge_right_answer(exercise: Exercise, watch: Watch) -> Verdict:
    if borrowed := sorted(watch.package_calls - set(exercise.may_use)):
        allowed = f" You may use {_listed(exercise.may_use)}." if exercise.may_use else ""
        return Verdict(
            "wrong",
            f"The result is right, but it comes from the package's own {_listed(borrowed)}. "
            f"Write the calculation out yourself.{allowed}",
        )
    return Verdict("correct", "Your function gives the right answer on every test.")


def _outside_data(exercise: Exercise, watch: Watch) -> str:
    if not (names := watch.notebook_variables()):
        return ""
    return (
        f"Your function reads {_listed(names)} from the notebook. The check calls it with other "
        f"data, so use its arguments instead: {_listed(exercise.cases[0])}.\n"
    )


def _listed(names: Iterable[str]) -> str:
    *most, last = (f"`{name}`" for name in names)
    return f"{', '.join(most)} and {last}" if most else last


def results(version: Callable[..., Any], cases: Sequence[Mapping[str, Any]]) -> list[Array]:
    return [np.asarray(version(*copy.deepcopy([*case.values()])), float) for case in cases]


def agreements(given: Sequence[Array], expected: Sequence[Array]) -> list[bool]:
    """Whether each result that is given agrees with the expected one, to about six digits."""
    # A 0 has no digits, so it is measured against the results of the other cases.
    size = min(1, max(np.abs(result).max(initial=0) for result in expected) or 1)
    return [
        mine.shape == right.shape and np.allclose(mine, right, rtol=1e-6, atol=1e-9 * size)
        for mine, right in zip(given, expected, strict=False)
    ]


def _worked_example(case: Mapping[str, Any], expected: Array, given: Array) -> str:
    return (
        f"Calculate this small case by hand, and compare with your code.\n{_arguments(case)}\n"
        f"The answer should be {_shown(expected)}, but yours is {_shown(given)}."
    )


def _arguments(case: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {_shown(value)}" for name, value in case.items())


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value[:20]))}{', …' if value[20:] else ''}]"
    return f"{float(value):.7g}" if isinstance(value, Real) else reprlib.repr(value)
