"""The checker's answer, as a student sees it."""

import html
from dataclasses import dataclass
from typing import Literal

from ..drawing import style
from ..drawing.picture import NO_MATHJAX

Outcome = Literal["correct", "wrong", "unattempted"]

# A sign and a word carry the verdict; the colour only repeats it.
_HEADINGS = {
    "correct": ("✓ Correct.", style.GREEN),
    "wrong": ("✗ Not quite.", style.ORANGE),
    "unattempted": ("○", style.GREY),
}


def card(body: str, colour: str) -> str:
    """A box round some HTML."""
    look = f"border-left: 5px solid {colour}; padding: 0.4em 0.8em; white-space: pre-wrap"
    return f'<div class="{NO_MATHJAX}" style="{look}">{body}</div>'


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    message: str

    @property
    def passed(self) -> bool:
        return self.outcome == "correct"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{_HEADINGS[self.outcome][0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.outcome]
        return card(f"<strong>{heading}</strong> {html.escape(self.message)}", colour)
