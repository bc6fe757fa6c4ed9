"""Paint pictures with matplotlib.

Nothing here uses pyplot or changes rcParams: a lab's callback may run beside a cell that does.
"""

import io
import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator, ScalarFormatter
from numpy.typing import NDArray
from PIL import Image

from .. import style
from ..colours import cost_shades
from ..text import number
from .backdrop import Backdrop
from .layout import HEIGHT, LEGEND_HEIGHT, WIDTH
from .panel import Field, Label, Mark, Panel
from .pen import Pen

# One matplotlib point is one picture pixel, painted two by two for sharp screens.
DENSITY = 2
_DPI = 72 * DENSITY
FOOTER_LINES = 3
_LINE_HEIGHT = 22
_FOOTER_HEIGHT = FOOTER_LINES * _LINE_HEIGHT + 10
_WIDE_SCRIPT_FONTS = (
    "Noto Sans CJK JP", "Noto Sans CJK SC", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic",
    "Hiragino Sans", "PingFang SC", "Arial Unicode MS", "WenQuanYi Zen Hei",
)  # fmt: skip

_painting = threading.Lock()


def figure_of(backdrop: Backdrop, marks: Sequence[Mark | Label] = ()) -> Figure:
    sheet = _Sheet(backdrop)
    for mark in marks:
        sheet.add(mark)
    return sheet.figure


def svg_of(backdrop: Backdrop) -> str:
    """For a live lab: it is sharp at any size, and quicker to make than a PNG."""
    with _painting:
        canvas: Any = FigureCanvasSVG(_latest_sheet(backdrop).figure)
        canvas.print_svg(file := io.StringIO())
    return file.getvalue()


def png_of(backdrop: Backdrop, marks: Sequence[Mark | Label], footer: Sequence[str]) -> bytes:
    lines = [Label(line, 12, 14 + _LINE_HEIGHT * i) for i, line in enumerate(footer)]
    with _painting:
        pixels = _latest_sheet(backdrop).pixels(marks)
        if lines:
            words = _Sheet(Backdrop("", [])).pixels(lines)
            pixels = np.vstack([pixels, words[: _FOOTER_HEIGHT * DENSITY]])
    Image.fromarray(pixels).convert("RGB").save(file := io.BytesIO(), "png", compress_level=2)
    return file.getvalue()


@lru_cache(1)
def _latest_sheet(backdrop: Backdrop) -> "_Sheet":
    """A lab that opens needs the same axes twice: live, and for its still picture."""
    return _Sheet(backdrop)


@cache
def _renderer() -> Any:
    """One for all pictures: its buffer is 6 MB, and matplotlib caches text sizes by renderer."""
    make: Any = RendererAgg
    return make(WIDTH * DENSITY, HEIGHT * DENSITY, _DPI)


@cache
def _font(size: float) -> FontProperties:
    installed = {font.name for font in fontManager.ttflist}
    families = ["DejaVu Sans", *(name for name in _WIDE_SCRIPT_FONTS if name in installed)]
    return FontProperties(family=families, size=size)


def _text_style(size: float = style.TEXT_SIZE, colour: str = style.INK) -> dict[str, Any]:
    # Names come from users' files, so a dollar sign must not start a formula.
    return {"fontproperties": _font(size), "color": colour, "parse_math": False, "usetex": False}


class _Sheet:
    """A matplotlib figure with a backdrop on it."""

    def __init__(self, backdrop: Backdrop) -> None:
        self.figure = Figure((WIDTH / 72, HEIGHT / 72), dpi=_DPI, facecolor=style.PAPER)
        self.figure.set_layout_engine("none")
        self.axes = {panel: self._add_axes(panel) for panel in backdrop.panels}
        for mark in backdrop.marks:
            if isinstance(mark, Field):
                self._add_field(mark)
            else:
                self.add(mark)
        if backdrop.legend:
            self._add_legend(backdrop.legend)

    def pixels(self, marks: Sequence[Mark | Label]) -> NDArray[np.uint8]:
        """With these marks on top, which do not stay on the sheet."""
        self.figure.set_dpi(_DPI)  # writing an SVG changes it
        with ExitStack() as added:
            for mark in marks:
                added.callback(self.add(mark).remove)
            self.figure.draw(_renderer())
        return np.array(_renderer().buffer_rgba())

    def add(self, mark: Mark | Label) -> Artist:
        if isinstance(mark, Label):
            return self.figure.text(
                mark.across / WIDTH, 1 - mark.down / HEIGHT, mark.text,
                ha=mark.align, va="center_baseline", zorder=3, **_text_style(colour=mark.colour),
                path_effects=[withStroke(linewidth=4, foreground=style.PAPER)],
            )  # fmt: skip
        axes = self.axes[mark.panel]
        if mark.pen.draws_shapes:
            return axes.add_artist(PathPatch(_outlines(mark), **_shape_style(mark.pen)))
        return axes.add_artist(Line2D(mark.x, mark.y, **_line_style(mark.pen)))

    def _add_field(self, field: Field) -> None:
        axes, grid = self.axes[field.panel], (field.x, field.y, field.z)
        shades = cost_shades(len(field.levels) + 1)
        axes.contourf(*grid, field.levels, colors=shades, extend="both", zorder=1)
        axes.contour(*grid, field.levels, colors=style.CONTOUR_COLOUR, linewidths=0.8)

    def _add_axes(self, panel: Panel) -> Axes:
        left, top, width, height = panel.box
        bottom = HEIGHT - top - height
        axes = self.figure.add_axes(
            (left / WIDTH, bottom / HEIGHT, width / WIDTH, height / HEIGHT),
            facecolor=style.PAPER,
            axisbelow=True,
        )
        if panel.log_x:
            axes.set_xscale("log")
        if panel.log_y:
            axes.set_yscale("log")
        axes.set(xlim=panel.x_range, ylim=panel.y_range)
        axes.axison = panel.frame
        axes.spines[:].set_color(style.GREY)
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(color=style.GREY, labelcolor=style.INK, labelsize=style.TEXT_SIZE - 1)
        axes.tick_params(gridOn=panel.grid, grid_color=style.RULE, grid_linewidth=1)
        _set_ticks(axes.xaxis, panel.x_ticks, panel.log_x, room=width / _tick_width(panel))
        _set_ticks(axes.yaxis, panel.y_ticks, panel.log_y, room=height / 45)
        # A given height spares matplotlib from measuring every tick to place the title.
        axes.set_title(panel.title, y=1, pad=8, **_text_style(style.TITLE_SIZE))
        axes.set_xlabel(panel.x_label, **_text_style())
        axes.set_ylabel(panel.y_label, **_text_style())
        axes.xaxis.set_label_coords(0.5, -28 / height)
        return axes

    def _add_legend(self, pens: Iterable[Pen]) -> None:
        handles = [
            Patch(label=pen.label, **_shape_style(pen))
            if pen.draws_shapes
            else Line2D([], [], label=pen.label, **_line_style(pen))
            for pen in pens
        ]
        self.figure.legend(
            handles=handles, ncols=len(handles), loc="center", frameon=False,
            bbox_to_anchor=(0.5, 1 - LEGEND_HEIGHT / 2 / HEIGHT), labelcolor=style.INK,
            prop=_font(style.TEXT_SIZE), handlelength=1.8, handletextpad=0.4, columnspacing=1.2,
        )  # fmt: skip


def _tick_width(panel: Panel) -> float:
    """Generous room for one label of the x axis."""
    low, high = panel.x_range
    size = max(abs(low), abs(high))
    return 85 if size >= 1e4 or high - low < 0.05 or size > 1000 * (high - low) else 62


def _set_ticks(axis: Axis, given: dict[float, str] | None, log: bool, room: float) -> None:
    axis.set_minor_locator(NullLocator())
    if given is not None:
        axis.set_ticks(list(given), list(given.values()), parse_math=False)
    elif log:
        axis.set_major_locator(LogLocator(numticks=max(int(room) + 1, 3)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: number(value, 1)))
    else:
        axis.set_major_locator(MaxNLocator(max(int(room), 2), steps=[1, 2, 5, 10]))
        axis.set_major_formatter(formatter := ScalarFormatter(useMathText=False))
        formatter.set_powerlimits((-3, 5))
        axis.get_offset_text().set(fontsize=style.TEXT_SIZE - 1, color=style.INK)


def _dashes(pen: Pen) -> Any:
    # matplotlib measures dashes in line widths.
    return (0, [length / pen.width for length in pen.dash]) if pen.dash else "solid"


def _line_style(pen: Pen) -> dict[str, Any]:
    shared = {"color": pen.colour, "alpha": pen.opacity, "zorder": 2}
    if not pen.marker:
        return shared | {
            "linewidth": pen.width,
            "linestyle": _dashes(pen),
            "solid_capstyle": "butt",
        }
    return shared | {
        "linestyle": "none",
        "marker": pen.marker,
        "markersize": pen.size,
        "markerfacecolor": pen.fill or "none",
        "markeredgecolor": pen.colour,
        "markeredgewidth": pen.width,
    }


def _shape_style(pen: Pen) -> dict[str, Any]:
    return {
        "facecolor": (pen.fill, pen.opacity),
        "edgecolor": pen.colour,
        "linewidth": pen.width,
        "linestyle": _dashes(pen),
        "zorder": 2,
    }


def _outlines(mark: Mark) -> Path:
    drawn = np.isfinite(mark.x + mark.y)
    continues = np.concatenate([[False], drawn])[:-1]
    codes = np.where(continues, Path.LINETO, Path.MOVETO)
    return Path(np.column_stack([mark.x, mark.y])[drawn], codes[drawn])
