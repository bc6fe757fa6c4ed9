"""Hand finished output to Jupyter."""

from base64 import b64encode
from typing import Any

from .drawing.layout import WIDTH

Bundle = dict[str, Any]

# MathJax would take two dollar signs in a user's text for a formula.
NO_MATHJAX = "tex2jax_ignore mathjax_ignore"


def publish(data: Bundle, metadata: Bundle | None = None) -> None:
    from IPython.display import publish_display_data

    untyped: Any = publish_display_data
    untyped(data, metadata)


def image_bundle(png: bytes, text: str, alt: str) -> tuple[Bundle, Bundle]:
    """The data and metadata with which Jupyter shows a painted picture."""
    data = {"image/png": b64encode(png).decode("ascii"), "text/plain": text}
    return data, {"image/png": {"width": WIDTH, "alt": alt}}
