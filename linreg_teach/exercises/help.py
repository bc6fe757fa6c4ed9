"""Hints, one step at a time, and solutions."""

import ast
import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..basics import checks
from ..basics.notation import in_notation
from ..drawing import style
from ..figures.source import Source, show_source
from .catalogue import find
from .exercise import Question
from .verdict import as_html, as_plain, card
from .watch import in_package


@dataclass(frozen=True)
class Hint:
    name: str
    steps: Sequence[str]
    shown: int

    def __repr__(self) -> str:
        lines = [self._line(number) for number in range(1, self.shown + 1)]
        if self.shown < len(self.steps):
            lines.append(f'For the next hint: lt.hint("{self.name}", {self.shown + 1})')
        return as_plain("\n".join(lines))

    def _repr_html_(self) -> str:
        folded = ""
        for number in range(len(self.steps), self.shown, -1):
            step = as_html(self._line(number))
            folded = f"<details><summary>Another hint</summary>{step}{folded}</details>"
        opened = "\n".join(self._line(number) for number in range(1, self.shown + 1))
        return card(as_html(opened) + folded, style.BLUE)

    def _line(self, number: int) -> str:
        return f"Hint {number} of {len(self.steps)}: {self.steps[number - 1]}"


def hint(name: str, step: int = 1) -> Hint:
    """The first hint for an exercise, or the first `step` of them. The rest stay folded."""
    steps = find(name).hints
    if not steps:
        raise ValueError(f'The exercise "{name}" has no hints.')
    return Hint(name, steps, checks.count(step, "step", least=1, most=len(steps)))


def solution(name: str) -> Source:
    """One right answer, as code that you can paste into the exercise's cell."""
    exercise = find(name)
    if isinstance(exercise, Question):
        working = "\n".join(f"# {line}" for line in textwrap.wrap(exercise.working, 86))
        return Source(f"{in_notation(working)}\n{name} = {exercise.reference():.3g}")
    source = show_source(exercise.solution)
    if not in_package(inspect.getfile(exercise.solution)):
        return source
    # Students' stubs have no type annotations, and have not imported the names in ours.
    heading, _, body = source.text.partition(":\n")
    function: Any = ast.parse(f"{heading}: ...").body[0]
    for argument in function.args.args:
        argument.annotation = None
    imports = "import numpy as np\n\n\n" if "np." in body else ""
    return Source(f"{imports}def {name}({ast.unparse(function.args)}):\n{body}")
