"""Let a lecturer add an exercise from a notebook or a module of their own."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..basics.checks import Array
from .catalogue import ADDED
from .checker import agreements, results
from .exercise import LINE_CASES, Exercise, Mistake


def add_exercise(
    name: str,
    reference: Callable[..., Any],
    *,
    hints: Sequence[str] = (),
    mistakes: Mapping[str, Callable[..., Any]] | None = None,
    cases: Sequence[Mapping[str, Any]] | None = None,
    may_use: Sequence[str] = (),
) -> None:
    """Declare an exercise for lt.check, lt.hint and lt.solution. It replaces any of that name."""
    if not isinstance(name, str) or not callable(reference):
        raise ValueError('Give a name and then a function: lt.add_exercise("loss", right_loss).')
    if not isinstance(mistakes := mistakes or {}, Mapping):
        raise ValueError('mistakes must be a dictionary: {"message": wrong_function}.')
    cases = _cases_for(reference, cases)
    right = _tried(reference, cases, "The reference function")
    if not all(np.isfinite(answer).all() for answer in right):
        raise ValueError("The reference function must return finite numbers on every case.")
    for message, version in mistakes.items():
        if all(agreements(_tried(version, cases, f'The mistake "{message}"'), right)):
            raise ValueError(
                f'The mistake "{message}" gives the right answer on every case, so it would pass. '
                "Add a case on which it goes wrong."
            )
    ADDED[name] = Exercise(
        name,
        reference,
        cases,
        returns=f"an array of shape {right[0].shape}" if right[0].shape else "one number",
        mistakes=[Mistake(*mistake) for mistake in mistakes.items()],
        hints=_texts(hints, "hints"),
        solution=reference,
        may_use=_texts(may_use, "may_use"),
    )


def _cases_for(
    reference: Callable[..., Any], cases: Sequence[Mapping[str, Any]] | None
) -> list[dict[str, Any]]:
    """Each case has the reference's arguments in their order, with lists made into arrays."""
    parameters = inspect.signature(reference).parameters
    if cases is None:
        cases = [{name: case[name] for name in case if name in parameters} for case in LINE_CASES]
    needed = [name for name, known in parameters.items() if known.default is known.empty]
    if not cases or not all(
        isinstance(case, Mapping) and set(needed) <= set(case) == set(list(parameters)[: len(case)])
        for case in cases
    ):
        example = ", ".join(f'"{name}": ...' for name in parameters)
        raise ValueError(f"Give the arguments to test with, as in cases=[{{{example}}}].")
    return [{name: _as_given(case[name]) for name in parameters if name in case} for case in cases]


def _as_given(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    # numpy's integers overflow without a warning, as in year**6.
    return array.astype(float) if (array := np.array(value)).dtype.kind == "i" else array


def _tried(
    version: Callable[..., Any], cases: Sequence[Mapping[str, Any]], subject: str
) -> list[Array]:
    try:
        return results(version, cases)
    except Exception as error:
        raise ValueError(
            f"{subject} must be a function that takes ({', '.join(cases[0])}) and returns numbers, "
            f"but it raised {type(error).__name__}: {error}"
        ) from error


def _texts(texts: Sequence[str], name: str) -> list[str]:
    listed = [texts] if isinstance(texts, str) else texts
    if not isinstance(listed, Sequence) or not all(isinstance(text, str) for text in listed):
        raise ValueError(f"{name} must be a list of strings, each in quotes.")
    return list(listed)
