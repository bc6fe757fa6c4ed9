"""A picture is a backdrop that stays still, with marks on top that may move."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .layout import WIDTH
from .panel import Field, Label, Mark, Panel
from .pen import Pen

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False)
class Backdrop:
    """Painting one takes about a tenth of a second, so a scene makes it once and keeps it."""

    description: str
    """What the picture shows, for someone who cannot see it."""
    panels: Sequence[Panel]
    marks: Sequence[Mark | Label | Field] = ()
    legend: Sequence[Pen] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    backdrop: Backdrop
    marks: Sequence[Mark | Label] = ()
    caption: str = ""
    """Plain text of up to two lines, about 115 characters each."""

    def figure(self) -> "Figure":
        """The picture as a matplotlib figure, to change or to save."""
        from .paint import figure_of

        return figure_of(self)

    def __repr__(self) -> str:
        return f"Picture: {self.backdrop.description}"

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        from .paint import paint

        publish: Any = publish_display_data
        publish(*image_bundle(paint(self), repr(self), self.backdrop.description))
        # JupyterLab drops an image's alt text, so the words follow as a caption.
        words = f"{self.backdrop.description} {self.caption}".strip()
        # MathJax would take two dollar signs in a column's name for a formula.
        markup = f'<p class="tex2jax_ignore mathjax_ignore">{html.escape(words)}</p>'
        publish({"text/html": markup, "text/plain": words})


def image_bundle(png: bytes, text: str, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and metadata with which Jupyter shows a painted picture."""
    from base64 import b64encode

    data = {"image/png": b64encode(png).decode("ascii"), "text/plain": text}
    return data, {"image/png": {"width": WIDTH, "alt": alt}}
