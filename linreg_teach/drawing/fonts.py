"""The pictures' font, and the room that it takes."""

from functools import cache, lru_cache
from pathlib import Path

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.textpath import text_to_path

FAMILY = "DejaVu Sans"
BOX = "□"


@cache
def _family_with(letter: str) -> str | None:
    """The pictures' own font if it has this letter, or else any installed font that has."""
    if letter.isascii() or get_font(findfont(FAMILY)).get_char_index(ord(letter)):
        return FAMILY
    for entry in sorted(fontManager.ttflist, key=lambda e: ("Sans" not in e.name, e.name)):
        # A "last resort" font claims every letter, but holds only placeholders.
        if "Resort" in entry.name or not Path(entry.fname).is_file():
            continue
        if get_font(entry.fname).get_char_index(ord(letter)):
            return entry.name
    return None


def drawable(text: str) -> str:
    """The text with a box for each letter that no font has. matplotlib would warn about each."""
    return "".join(letter if _family_with(letter) else BOX for letter in text)


def font(size: float, text: str = "") -> FontProperties:
    """A list of fonts that together have the letters of this text."""
    families = dict.fromkeys([FAMILY, *filter(None, map(_family_with, text))])
    return FontProperties(family=list(families), size=size)


@lru_cache(1000)
def text_width(text: str, size: float) -> float:
    """A browser that lacks DejaVu Sans is given Verdana, which is about as wide."""
    measure = text_to_path.get_text_width_height_descent
    return float(measure(drawable(text), font(size, text), ismath=False)[0])
