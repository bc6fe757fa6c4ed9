"""A picture is a backdrop that stays still, with marks on top that may move."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..publishing import NO_MATHJAX, image_bundle, publish
from .backdrop import Backdrop
from .panel import Label, Mark

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    backdrop: Backdrop
    marks: Sequence[Mark | Label] = ()
    caption: str = ""
    """Plain text of up to two lines, about 115 characters each."""

    def figure(self) -> "Figure":
        """The picture as a matplotlib figure, to change or to save."""
        from .paint import figure_of

        return figure_of(self.backdrop, self.marks)

    def png(self, footer: Sequence[str] = ()) -> bytes:
        """The picture as matplotlib paints it, above any lines of text."""
        from .paint import png_of

        return png_of(self.backdrop, self.marks, footer)

    def __repr__(self) -> str:
        return f"Picture: {self.backdrop.description}"

    def _ipython_display_(self) -> None:
        publish(*image_bundle(self.png(), repr(self), self.backdrop.description))
        # JupyterLab drops an image's alt text, so the words follow as a caption.
        words = f"{self.backdrop.description} {self.caption}".strip()
        markup = f'<p class="{NO_MATHJAX}">{html.escape(words)}</p>'
        publish({"text/html": markup, "text/plain": words})
