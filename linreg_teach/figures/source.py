"""Show the package's real source in a lesson."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .. import drawing as draw
from ..basics.notation import in_notation

_BOX = f"background: #F7F8FA; color: {draw.INK}; padding: 0.7em 1em; margin: 0; font-size: 1.1em"


@dataclass(frozen=True)
class Source:
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        coloured = highlight(self.text, PythonLexer(), HtmlFormatter(noclasses=True, nowrap=True))
        return f'<pre style="{_BOX}">{coloured}</pre>'


def show_source(*functions: Callable[..., object]) -> Source:
    """The code of these functions as it stands in the package, highlighted."""
    try:
        texts = [inspect.cleandoc("\n" + inspect.getsource(function)) for function in functions]
    except TypeError, OSError:
        raise ValueError("show_source needs functions that are written in Python.") from None
    return Source(in_notation("\n\n\n".join(texts)))
