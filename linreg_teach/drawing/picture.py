"""A picture is a backdrop that stays still, with marks on top that may move."""

import html
import io
import os
import textwrap
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

lazy from IPython.display import publish_display_data
lazy from matplotlib.figure import Figure

from ..basics.notation import with_symbols
from .files import STILL_KINDS, checked_path, write
from .layout import WIDTH
from .panel import Backdrop, Label, Mark, checked_marks
lazy from .page import start_script
lazy from .paint import figure_of, png_of

Bundle = dict[str, Any]

# MathJax would take two dollar signs in a user's text for a formula.
NO_MATHJAX = "tex2jax_ignore mathjax_ignore"


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    backdrop: Backdrop
    marks: Sequence[Mark | Label] = ()
    caption: str = ""
    """Plain text of up to two lines, about 115 characters each."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "caption", with_symbols(self.caption))
        object.__setattr__(self, "marks", checked_marks(self.marks, self.backdrop.panels))

    def figure(self) -> Figure:
        """The picture as a matplotlib figure, to change or to save."""
        return figure_of(self.backdrop, self.marks)

    def png(self, footer: Sequence[str] = ()) -> bytes:
        """The picture as matplotlib paints it, above any lines of text."""
        return png_of(self.backdrop, self.marks, footer)

    def save(self, path: str | os.PathLike[str], caption: bool = True) -> None:
        """Write a .png, .svg or .pdf file, by default with the caption under the picture."""
        file, footer = checked_path(path, STILL_KINDS), self.footer if caption else []
        figure = figure_of(self.backdrop, self.marks, footer)
        figure.savefig(content := io.BytesIO(), format=file.suffix[1:].lower(), dpi="figure")
        write(file, content.getvalue())

    @property
    def footer(self) -> list[str]:
        """The caption, in lines that fit under the picture."""
        return [*textwrap.wrap(line, 108) for line in self.caption.splitlines()]

    def __repr__(self) -> str:
        return f"Picture: {self.backdrop.description}"

    def _ipython_display_(self) -> None:
        start_script()
        publish(*image_bundle(self.png(), repr(self), self.backdrop.description))
        # JupyterLab drops an image's alt text, so the words follow as a caption.
        words = f"{self.backdrop.description} {self.caption}".strip()
        publish({"text/html": words_as_html(words), "text/plain": words})


def words_as_html(words: str, kind: str = "") -> str:
    return f'<p class="lt-words {kind} {NO_MATHJAX}">{html.escape(words)}</p>'


def publish(data: Bundle, metadata: Bundle | None = None) -> None:
    publish_display_data(data, metadata)  # type: ignore[no-untyped-call]


def image_bundle(png: bytes, text: str, alt: str) -> tuple[Bundle, Bundle]:
    """The data and metadata with which Jupyter shows a painted picture."""
    data = {"image/png": b64encode(png).decode("ascii"), "text/plain": text}
    return data, {"image/png": {"width": WIDTH, "alt": alt}}
