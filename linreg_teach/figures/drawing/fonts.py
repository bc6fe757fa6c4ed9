"""The pictures' font, and the room that it takes."""

from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

_WIDE_SCRIPT_FONTS = (
    "Noto Sans CJK JP", "Noto Sans CJK SC", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic",
    "Hiragino Sans", "PingFang SC", "Arial Unicode MS", "WenQuanYi Zen Hei",
)  # fmt: skip


@cache
def font(size: float) -> FontProperties:
    installed = {entry.name for entry in fontManager.ttflist}
    families = ["DejaVu Sans", *(name for name in _WIDE_SCRIPT_FONTS if name in installed)]
    return FontProperties(family=families, size=size)


@lru_cache(1000)
def text_width(text: str, size: float) -> float:
    """A browser that lacks DejaVu Sans is given Verdana, which is about as wide."""
    return float(text_to_path.get_text_width_height_descent(text, font(size), ismath=False)[0])
