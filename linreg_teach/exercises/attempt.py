"""Run a student's function safely, and say what went wrong if it gave no usable numbers."""

import copy
import dis
import inspect
import reprlib
import traceback
import warnings
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..basics.checks import Array
from .verdict import as_plain
from .watch import LOOP_SECONDS, EndlessLoop, Watch, is_library

# Each version of Python has its own instructions for doing nothing.
_DOES_NOTHING = {"NOP"} | {
    op.opname for empty in (lambda: None, lambda: ...) for op in dis.get_instructions(empty)
}
CARET = "In Python, `^` is not a power. Write `**` instead, as in `x**2`."
_ARRAY_AS_CONDITION = (
    "`if`, `and`, `or`, `min`, `max` and `a < b < c` compare single numbers, not arrays. Use a "
    "loop, or `np.where(condition, a, b)`, `np.minimum(a, b)` or `(a < b) & (b < c)`."
)


class UnusableError(ValueError):
    """Its message tells the student why their answer cannot be compared."""

    def __str__(self) -> str:
        return as_plain(super().__str__())


class NotAttemptedError(UnusableError):
    pass


def result_of(
    function: Callable[..., Any], case: Mapping[str, Any], returns: str, watch: Watch
) -> Any:
    arguments = copy.deepcopy(dict(case))
    _check_signature(function, arguments)
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            result = watch.run(function, *arguments.values())
    except NotImplementedError:
        raise NotAttemptedError from None
    except EndlessLoop as stop:
        raise UnusableError(
            f"Your function was stopped, because a loop was still running after {LOOP_SECONDS} "
            f"seconds. Does anything make the loop end?{_place_of(stop, function)}"
        ) from None
    except (Exception, SystemExit) as error:
        if isinstance(error, TypeError) and watch.uses_caret():
            raise UnusableError(CARET + _place_of(error, function)) from None
        raise UnusableError(describe_error(error, function)) from None
    if _is_placeholder(result) or (result is None and is_stub(function)):
        raise NotAttemptedError
    for name, before in case.items():
        if _contents(before) != _contents(arguments[name]):
            raise UnusableError(
                f"Your function changed its argument {name}, so the original data would be lost. "
                f"`{name} -= …` and `{name}[i] = …` change the array itself. Use a new variable."
            )
    if result is None:
        raise UnusableError(
            f"Your function returned nothing. In every case it must reach a `return`, followed by "
            f"{returns}. Printing a value does not return it."
        )
    return result


def _contents(value: Any) -> str:
    """An array or a table as text, in which NaN equals NaN. Other arguments are not compared."""
    is_array = isinstance(value, list) or hasattr(value, "shape")
    return repr(np.asarray(value, object).tolist()) if is_array else ""


def _is_placeholder(result: object) -> bool:
    return result is ... or (isinstance(result, tuple) and any(part is ... for part in result))


def is_stub(function: Callable[..., Any]) -> bool:
    """Whether the body is nothing but `...`, `pass` or a docstring."""
    code = getattr(function, "__code__", None)
    return code is not None and all(op.opname in _DOES_NOTHING for op in dis.get_instructions(code))


def as_numbers(result: Any, shape: tuple[int, ...], returns: str) -> Array:
    wanted = f"The answer should be {returns}"
    try:
        items = np.asarray(_unwrapped(result), object)
        if not all(isinstance(item, Real) for item in items.flat):
            raise TypeError
        numbers = items.astype(float)
    except TypeError, ValueError, OverflowError, RecursionError:
        raise UnusableError(f"{wanted}, but yours {_describe_value(result, shape)}") from None
    if shape[:1] == (-1,):  # any number of rows
        shape = (len(numbers) if numbers.ndim == len(shape) else 1, *shape[1:])
    if numbers.squeeze().shape != np.empty(shape).squeeze().shape:
        raise UnusableError(f"{wanted}, but yours {_describe_shape(numbers, shape)}")
    # The labs unpack an answer, as in `by_slope, by_intercept = gradient(...)`.
    if len(shape) == 1 and shape[0] > 1 and len([*result]) != shape[0]:
        raise UnusableError(
            f"{wanted}, but yours is a table of shape {numbers.shape}. "
            "Make it one-dimensional with `np.ravel`."
        )
    if not np.isfinite(numbers).all():
        raise UnusableError(
            "Your answer contains NaN or infinity. Look for a division by zero, or the root or "
            "logarithm of a negative number."
        )
    return numbers.reshape(shape)


def _unwrapped(result: Any) -> Any:
    """Let a pair hold numpy's one-element arrays as well as plain numbers."""
    if isinstance(result, list | tuple):
        return [_unwrapped(item) for item in result]
    return result.item() if isinstance(result, np.ndarray) and result.size == 1 else result


def _describe_value(result: object, shape: tuple[int, ...]) -> str:
    parts = result if isinstance(result, list | tuple) else ()
    if any(isinstance(part, np.ndarray) and part.size > 1 for part in parts):
        if len(shape) > 1:
            return f"has parts of different sizes. Each part needs {shape[-1]} numbers."
        return "has a whole array as one part. Is a sum missing, or is x outside the sum?"
    return f"is {reprlib.repr(result)}."


def _describe_shape(numbers: Array, shape: tuple[int, ...]) -> str:
    if numbers.size == 1:
        return "is a single number."
    found = f"has {numbers.size} numbers, in shape {numbers.shape}."
    if numbers.ndim == 2 and numbers.shape[0] == numbers.shape[1] > 2 and len(shape) < 2:
        return f"{found} From a column (n, 1) and a row (n,), numpy makes an n×n table."
    if numbers.shape == (2, 2) and not shape:
        return f"{found} If it comes from np.cov or np.corrcoef, pick one entry of that table."
    # Every test has more than two data points, so a pair is not a forgotten sum.
    if numbers.ndim > len(shape) and numbers.size > 2:
        return f"{found} Is a sum missing?"
    return f"{found} The right shape is {shape}." if len(shape) > 1 and min(shape) > 1 else found


def _check_signature(function: Callable[..., Any], arguments: Mapping[str, Any]) -> None:
    wanted = f"Your function must take ({', '.join(arguments)})"
    try:
        # Each of the student's names, with the name of the argument that it will get.
        receives = inspect.signature(function).bind(*arguments).arguments
    except TypeError:
        raise UnusableError(f"{wanted}.") from None
    except ValueError:
        return  # some built-in functions have no signature to check
    if any(name in arguments and name != given for name, given in receives.items()):
        raise UnusableError(f"{wanted}, in this order.")


def describe_error(error: BaseException, function: Callable[..., Any]) -> str:
    # numpy's own advice, any() or all(), would give one answer for the whole array.
    is_condition = str(error).startswith("The truth value of an array")
    words = as_plain(_ARRAY_AS_CONDITION) if is_condition else str(error)[:300]
    summary = f"Your code raised {type(error).__name__}: {words}"
    return summary + _place_of(error, function)


def _place_of(error: BaseException, function: Callable[..., Any]) -> str:
    """The last line of the student's own code that the error passed through."""
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == own_file or not is_library(frame.filename)
    ]
    if not own:
        return ""
    return f"\nIt happened in {own[-1].name}, at line {own[-1].lineno}: {own[-1].line}"
