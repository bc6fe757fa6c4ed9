"""Words that messages share."""

lazy from .results import Status

# The text of every lab's output begins with this, by which a saved notebook's labs are found.
LAB_PREFIX = "Lab: "
AT_THE_LIMIT = "α is exactly at the limit, so descent jumps across the valley and back for ever."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dropped_note(rows: int) -> str:
    """Words to end a line with, if any rows were dropped."""
    return f" ({counted(rows, 'row')} with a missing value dropped)" if rows else ""


def outcome(status: Status, taken: str) -> str:
    """How a search ended, after the steps or generations that it has `taken`."""
    short = ", before reaching the minimum" if status == "stopped" else ""
    return f"{status.capitalize()} after {taken}{short}."


def rate_too_large(alpha: float, limit: float) -> str:
    return f"α = {alpha:.4g} is too large: on this data it must stay below {limit:.4g}."
