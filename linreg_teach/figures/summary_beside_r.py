"""Our summary of the course's own sample, beside what real R printed for it."""

import html
from dataclasses import dataclass
from importlib.resources import files

from ..linear_model.fit import lm
from ..maths.synthetic import make_samples

_COLUMN = "flex: 1 1 0; min-width: max-content"
_TEXT = "font-size: 12px; line-height: 1.35; margin: 0.4em 0; white-space: pre"


@dataclass(frozen=True)
class BesideR:
    ours: str
    theirs: str
    r_version: str

    @property
    def verdict(self) -> str:
        if self.ours == self.theirs:
            return f"Our summary and {self.r_version}'s agree in every character."
        return f"Our summary differs from {self.r_version}'s."

    def __repr__(self) -> str:
        return f"{self.theirs}\n\n{self.verdict}"

    def _repr_html_(self) -> str:
        texts = {"lt.lm, just now": self.ours, f"{self.r_version}, recorded": self.theirs}
        columns = "".join(
            f'<div style="{_COLUMN}"><b>{title}</b>'
            f'<pre style="{_TEXT}">{html.escape(text)}</pre></div>'
            for title, text in texts.items()
        )
        return (
            f'<div style="display: flex; flex-wrap: wrap; gap: 1em">{columns}</div>'
            f"<p>{self.verdict}</p>"
        )


def beside_r() -> BesideR:
    """Both summaries of lt.make_samples(). No R is needed."""
    recording = files("linreg_teach.linear_model").joinpath("recorded_from_r.txt")
    version, theirs = recording.read_text(encoding="utf-8").strip().split("\n", 1)
    return BesideR(lm(make_samples()).summary(), theirs, version)
