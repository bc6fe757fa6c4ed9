"""Watch a student's function as it runs: stop an endless loop, and note what the code uses."""

import dis
import inspect
import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

import numpy as np

LOOP_SECONDS = 3
MOST_PRINTED = 5000
_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = (_PACKAGE, Path(inspect.__file__).parent, Path(np.__file__).parent.parent)


class EndlessLoop(BaseException):
    """Not an Exception, so that a student's `except Exception` does not catch it."""


@cache
def is_library(filename: str) -> bool:
    return filename.startswith("<frozen") or any(map(Path(filename).is_relative_to, _LIBRARIES))


@cache
def in_package(filename: str, part: str = "") -> bool:
    return Path(filename).is_relative_to(_PACKAGE / part)


class Watch:
    """It uses Python's tracing, which works on every system and in every thread."""

    def __init__(self) -> None:
        self.package_calls: set[str] = set()
        self._own_code: dict[CodeType, dict[str, Any]] = {}
        """Each function of the student's that ran, with its global variables."""
        self._deadline: float | None = None

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self._deadline, printed, earlier = None, io.StringIO(), sys.gettrace()
        try:
            with redirect_stdout(printed):
                sys.settrace(self._on_call)
                result = function(*arguments)
                return list(result) if isinstance(result, Iterator) else result
        finally:
            sys.settrace(earlier)
            # An endless loop that prints would otherwise flood the page.
            text = printed.getvalue()
            print(text[:MOST_PRINTED], end="...\n" if text[MOST_PRINTED:] else "")

    def uses_caret(self) -> bool:
        steps = (*dis.get_instructions(code) for code in self._own_code)
        return any(step.opname == "BINARY_OP" and step.argrepr in ("^", "^=") for step in steps)

    def notebook_variables(self) -> list[str]:
        """The data, such as data.x, that the code takes from outside its functions."""
        found = set()
        for code, variables in self._own_code.items():
            for step, following in pairwise(dis.get_instructions(code)):
                if step.opname == "LOAD_GLOBAL" and _is_data(step.argval, variables):
                    is_attribute = following.opname == "LOAD_ATTR"
                    found.add(f"{step.argval}.{following.argval}" if is_attribute else step.argval)
        return sorted(found)

    def _on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        if is_library(frame.f_code.co_filename):
            self._note_package_call(frame)
            return None
        if frame.f_trace:  # a generator that continues
            return frame.f_trace
        self._own_code[frame.f_code] = frame.f_globals
        position = -1

        def on_line(frame: FrameType, event: str, _value: object) -> Any:
            nonlocal position
            if event == "line":
                if frame.f_lasti <= position:
                    self._on_repeat()
                position = frame.f_lasti
            return on_line

        return on_line

    def _on_repeat(self) -> None:
        """The clock starts when a loop first repeats, so that a slow import is not blamed."""
        self._deadline = self._deadline or time.monotonic() + LOOP_SECONDS
        if time.monotonic() > self._deadline:
            raise EndlessLoop

    def _note_package_call(self, frame: FrameType) -> None:
        name, is_method, _ = frame.f_code.co_qualname.partition(".")
        # Outside maths/, a method only reads data or a result, as fit.predict does.
        if name[0] in "_<" or not in_package(
            frame.f_code.co_filename, "maths" if is_method else ""
        ):
            return
        stack = (caller.f_code for caller, _ in walk_stack(frame.f_back))
        callers = takewhile(lambda code: code is not Watch.run.__code__, stack)
        if not any(in_package(code.co_filename) for code in callers):
            self.package_calls.add(name)


def _is_data(name: str, variables: dict[str, Any]) -> bool:
    """False for functions, modules and CONSTANTS. The matrix X is not a constant."""
    if name not in variables or name.startswith("_"):
        return False
    value = variables[name]
    is_constant = name.isupper() and np.isscalar(value) and len(name) > 1
    return not (callable(value) or inspect.ismodule(value) or is_constant)
