"""What an exercise declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Mistake(NamedTuple):
    """A known wrong version, called just as the reference is."""

    message: str
    version: Callable[..., Any]


@dataclass(frozen=True)
class Exercise:
    """A function to write."""

    name: str
    reference: Callable[..., Any]
    cases: Sequence[Mapping[str, Any]]
    """Arguments by name, in order. The first is small enough to work by hand."""
    returns: str
    """In words, such as "two numbers, (slope, intercept)"."""
    mistakes: Sequence[Mistake]
    hints: Sequence[str]
    solution: Callable[..., Any]
    """Shown as source, so it has the stub's arguments, and uses only np and `may_use`."""
    may_use: Sequence[str] = ()
    """The names of the package's functions that an answer may call. It may call no other."""
    any_length: bool = False
    """Whether a list with too many or too few rows is still compared with the mistakes."""
    indexes: bool = False
    """Whether the answer must work in a slice, which takes 3 but not 3.0."""


@dataclass(frozen=True)
class Question:
    """A number to estimate or to read off. Its reference and mistakes take no arguments."""

    name: str
    reference: Callable[[], float]
    within: float
    mistakes: Sequence[Mistake]
    hints: Sequence[str]
    example: str
    """A like question, worked with other numbers, for a wrong answer of no known kind."""
    working: str
    """How the answer is found, for lt.solution."""


# Uncentred x, and unequal residuals whose mean is not 0: otherwise wrong formulas would pass.
SAMPLE_CASES = (
    {"x": np.array([1.0, 2.0, 4.0]), "y": np.array([2.0, 7.0, 5.0])},
    {"x": np.array([-0.5, 0.7, 1.9, 3.2, 4.1]), "y": np.array([3.1, 0.4, -1.2, 0.9, -4.6])},
)
LINE_CASES = (
    SAMPLE_CASES[0] | {"slope": 2.0, "intercept": 1.0},
    SAMPLE_CASES[1] | {"slope": -0.6, "intercept": 2.3},
)
