"""The symbols for the weights. The course is written with w, and is rewritten as it is shown."""

import re
from typing import NamedTuple


class Symbols(NamedTuple):
    slope: str
    intercept: str
    weight: str
    """For any weight, and for the vector of all of them."""


NOTATIONS = {
    "w": Symbols("w₀", "w₁", "w"),
    "theta": Symbols("θ₁", "θ₀", "θ"),
    "beta": Symbols("β₁", "β₀", "β"),
    "wb": Symbols("w", "b", "w"),
}
_IN_LATEX = str.maketrans({"θ": r"\theta", "β": r"\beta", "₀": "_0", "₁": "_1"})
# A w that is no part of a name or a quoted word, or that follows the matrix X.
_LONE_W = re.compile(r"""(?:(?<![\w'"\\.])|(?<=\bX))w(?![A-Za-z0-9_'"])""")

_chosen = "w"


def use_notation(name: str) -> None:
    """Choose the symbols of later labs, figures and messages: "theta", "beta", "wb" or "w"."""
    global _chosen
    if not isinstance(name, str) or name not in NOTATIONS:
        raise ValueError(f"The notation must be one of {', '.join(NOTATIONS)}, not {name!r}.")
    _chosen = name


def with_symbols(text: str, name: str | None = None) -> str:
    """For text that may hold a user's column names, in which a plain w must stay as it is."""
    if (name := name or _chosen) == "w":
        return text
    slope, intercept, weight = NOTATIONS[name]
    if name == "beta":
        text = text.replace("momentum β", "momentum γ")
    return text.replace("w₀", slope).replace("w₁", intercept).replace("wⱼ", f"{weight}ⱼ")


def in_notation(text: str, name: str | None = None) -> str:
    """For the course's own prose, LaTeX and code."""
    if (name := name or _chosen) == "w":
        return text
    if name == "beta":
        # The weights take β, so momentum needs another letter.
        text = re.sub(r"(?<![A-Za-z_\"])beta\b", "gamma", text).replace("β", "γ")
    slope, intercept, weight = (symbol.translate(_IN_LATEX) for symbol in NOTATIONS[name])
    bold = r"\mathbf{w}" if weight == "w" else rf"\boldsymbol{{{weight}}}"
    latex = {"w_0": slope, "w_1": intercept, r"w_\text{int}": intercept, r"\mathbf{w}": bold}
    for old, new in latex.items():
        text = re.sub(rf"(?<![a-z_]){re.escape(old)}(?!\d)", new.replace("\\", r"\\"), text)
    text = re.sub(r"(?<![a-z_])w(?=_(?:[jk]\b|\\text|\{))", lambda _: weight, text)
    return _LONE_W.sub(NOTATIONS[name].weight, with_symbols(text, name))
