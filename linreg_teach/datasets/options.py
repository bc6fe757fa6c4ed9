"""The questions that a file can raise, and the arguments that answer them."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

SEPARATORS = "\t;|, "
MARKS = {".": "a decimal point", ",": "a decimal comma"}
Missing = str | float | Iterable[str | float] | None


class Question(ValueError):
    """A file can be read in several ways, and the argument named `argument` says which.

    `question` is in plain words. `answers` maps each answer, in words, to the argument's value.
    """

    def __init__(self, question: str, argument: str, answers: dict[str, Any]) -> None:
        choices = [f"{argument}={value!r} for {meaning}" for meaning, value in answers.items()]
        super().__init__(f"{question} Give {', or '.join(choices)}.")
        self.question, self.argument, self.answers = question, argument, answers


@dataclass(frozen=True)
class Options:
    """The answers given so far. None leaves the matter to the file."""

    header: int | None = None
    missing: Missing = None
    decimal: str | None = None
    dayfirst: bool | None = None
    dates: bool | None = None
    row_names: bool | None = None
    summaries: bool | None = None
    encoding: str | None = None
    separator: str | None = None
    text: tuple[str | int, ...] = ()
    """The columns to keep as they are written."""

    def __post_init__(self) -> None:
        choices = dict.fromkeys(["dayfirst", "dates", "row_names", "summaries"], (True, False))
        for name, allowed in {**choices, "decimal": (*MARKS,), "separator": (*SEPARATORS,)}.items():
            if (value := getattr(self, name)) not in (None, *allowed):
                raise ValueError(
                    f"{name} must be {' or '.join(map(repr, allowed))}, not {value!r}."
                )
        header = self.header
        if not (header is None or header is False or (isinstance(header, int) and header > 0)):
            raise ValueError(
                "header must be the number of the row that holds the names, counted from 1, "
                f"or False if there is none, not {header!r:.40}."
            )
        if not all(isinstance(code, str | Real) for code in self.codes):
            raise ValueError(
                f"missing must be a number, a text or a list of them, not {self.missing!r:.40}."
            )

    @property
    def codes(self) -> list[str | float]:
        """What `missing` names, as a list."""
        if isinstance(self.missing, Iterable) and not isinstance(self.missing, str):
            return list(self.missing)
        return [] if self.missing is None else [self.missing]
