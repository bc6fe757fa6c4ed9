"""The checker's answer, as a student sees it."""

import html
import re
from dataclasses import dataclass
from typing import Literal

from ..basics.notation import in_notation
from ..drawing import style
from ..drawing.picture import NO_MATHJAX

Outcome = Literal["correct", "wrong", "unattempted"]

# A sign and a word carry the verdict; the colour only repeats it.
_HEADINGS = {
    "correct": ("✓ Correct.", style.GREEN),
    "wrong": ("✗ Not quite.", style.ORANGE),
    "unattempted": ("○", style.GREY),
}
_CODE = re.compile(r"`([^`\n]+)`")


def as_html(text: str) -> str:
    """Messages and hints put code between backticks, and have no other markup."""
    return _CODE.sub(r"<code>\1</code>", html.escape(in_notation(text)))


def as_plain(text: str) -> str:
    return _CODE.sub(r'"\1"', in_notation(text))


def card(body: str, colour: str) -> str:
    """A box round some HTML."""
    look = f"border-left: 5px solid {colour}; padding: 0.4em 0.8em; white-space: pre-wrap"
    return f'<div class="{NO_MATHJAX}" style="{look}">{body}</div>'


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    marked_up: str

    @property
    def message(self) -> str:
        return as_plain(self.marked_up)

    @property
    def passed(self) -> bool:
        return self.outcome == "correct"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{_HEADINGS[self.outcome][0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.outcome]
        return card(f"<strong>{heading}</strong> {as_html(self.marked_up)}", colour)
