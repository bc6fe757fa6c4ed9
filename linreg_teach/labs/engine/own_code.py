"""Try a function that the reader wrote, before a lab depends on it."""

from collections.abc import Callable, Mapping
from typing import Any

from ...exercises.attempt import NotAttemptedError, UnusableError, as_numbers, result_of
from ...exercises.watch import Watch

MOST_SECONDS = 2


def why_unusable(
    name: str,
    own: Callable[..., Any],
    case: Mapping[str, Any],
    shape: tuple[int, ...],
    returns: str,
) -> str:
    """What is wrong with the function that was passed as `name`, or nothing if it gives numbers."""
    if not callable(own):
        return f"Pass the function itself, without calling it: {name}={name}."
    try:
        as_numbers(result_of(own, case, returns, Watch()), shape, returns)
    except NotAttemptedError:
        return (
            f"Your {name} is not written yet, so the lab cannot use it.\n"
            "Replace the ... in its cell, run that cell, and then run this one again."
        )
    except UnusableError as reason:
        return str(reason)
    return ""
