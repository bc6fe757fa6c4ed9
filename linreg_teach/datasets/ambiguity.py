"""The error for a file that can be read in two ways."""

from typing import Any


class AmbiguousError(ValueError):
    """`readings` gives, for each way to read the file, the arguments that choose it."""

    def __init__(self, cause: str, readings: dict[str, dict[str, Any]]) -> None:
        choices = [
            f"{name}={value!r} for {meaning}"
            for meaning, arguments in readings.items()
            for name, value in arguments.items()
        ]
        super().__init__(f"{cause} Give {' or '.join(choices)}.")
        self.cause, self.readings = cause, readings
