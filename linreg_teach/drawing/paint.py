"""Paint still pictures and films with matplotlib.

Nothing here uses pyplot or changes rcParams: a lab's callback may run beside a cell that does.
"""

import io
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.ticker import NullLocator
from PIL import Image

from ..basics.notation import with_symbols
from . import layout, style
from .files import with_palette
from .fonts import BOX, drawable, font
from .layout import HEIGHT, LEGEND_HEIGHT, WIDTH
from .panel import Backdrop, Label, Mark, Panel
from .style import Pen
from .ticks import ticks_of

# One matplotlib point is one picture pixel, painted two by two for sharp screens.
DENSITY = 2
# A film is painted less finely, or it would be slow to write and large to send.
FILM_DENSITY = 1.25
MOST_FOOTER_LINES = 6
_LINE_HEIGHT = 22
_NO_FONT = f"{BOX} stands for a letter that no font on this computer has."

_painting = threading.Lock()


def figure_of(
    backdrop: Backdrop, marks: Sequence[Mark | Label] = (), footer: Sequence[str] = ()
) -> Figure:
    return _Sheet(backdrop, [*marks, *_labels(footer)], _height(len(footer))).figure


def png_of(backdrop: Backdrop, marks: Sequence[Mark | Label], footer: Sequence[str]) -> bytes:
    with _painting:
        sheet = _Sheet(backdrop, [*marks, *_labels(footer)], _height(MOST_FOOTER_LINES))
        sheet.figure.draw(_renderer())
        pixels = np.asarray(_renderer().buffer_rgba())[: _height(len(footer)) * DENSITY]
        image = Image.fromarray(pixels).convert("RGB")
    with_palette(image).save(file := io.BytesIO(), "png", compress_level=3)
    return file.getvalue()


def film_frames(
    frames: Sequence[tuple[Backdrop, Sequence[Mark | Label], Sequence[str]]],
) -> Iterator[Image.Image]:
    """Paint each backdrop, its marks and its footer. What stays is painted only once."""
    height = _height(max(len(footer) for _, _, footer in frames))
    for backdrop, group in groupby(frames, lambda frame: frame[0]):
        moving = [(marks, _labels(footer)) for _, marks, footer in group]
        steady = [line for line in moving[0][1] if all(line in lines for _, lines in moving)]
        sheet = _Sheet(backdrop, steady, height)
        sheet.figure.set_dpi(72 * FILM_DENSITY)
        canvas: Any = FigureCanvasAgg(sheet.figure)
        canvas.draw()
        background = canvas.copy_from_bbox(sheet.figure.bbox)
        for marks, lines in moving:
            canvas.restore_region(background)
            changing = [line for line in lines if line not in steady]
            artists = [sheet.add(mark) for mark in (*marks, *changing)]
            sheet.fit_fonts_to_words()
            for artist in sorted(artists, key=lambda artist: artist.get_zorder()):
                sheet.figure.draw_artist(artist)
                artist.remove()
            yield Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _labels(footer: Sequence[str]) -> list[Label]:
    return [Label(line, 12, HEIGHT + 14 + _LINE_HEIGHT * i) for i, line in enumerate(footer)]


def _height(footer_lines: int) -> int:
    footer = _LINE_HEIGHT * min(footer_lines, MOST_FOOTER_LINES) + 10
    return HEIGHT + footer if footer_lines else HEIGHT


@cache
def _renderer() -> Any:
    """One for all pictures: its buffer is 8 MB, and matplotlib caches text sizes by renderer."""
    make: Any = RendererAgg
    return make(WIDTH * DENSITY, _height(MOST_FOOTER_LINES) * DENSITY, 72 * DENSITY)


def _text_style(size: float = style.TEXT_SIZE, colour: str = style.INK) -> dict[str, Any]:
    return {"fontproperties": font(size), "color": colour}


class _Sheet:
    """A matplotlib figure with a picture on it."""

    def __init__(self, backdrop: Backdrop, marks: Sequence[Mark | Label], height: int) -> None:
        self.height = height
        self.figure = Figure((WIDTH / 72, height / 72), dpi=72 * DENSITY, facecolor=style.PAPER)
        self.figure.set_layout_engine("none")
        self.axes = {panel: self._add_axes(panel) for panel in backdrop.panels}
        for mark in (*backdrop.marks, *marks):
            self.add(mark)
        if backdrop.legend:
            self._add_legend(backdrop.legend)
        self.fit_fonts_to_words()

    def fit_fonts_to_words(self) -> None:
        """Names come from users' files, so they may be in any script and hold dollar signs."""
        texts = [*self.figure.texts, *(t for key in self.figure.legends for t in key.get_texts())]
        for axes in self.axes.values():
            texts += [axes.title, axes.xaxis.label, axes.yaxis.label]
        if any(drawable(text.get_text()) != text.get_text() for text in texts):
            self.figure.text(1, 0.5, _NO_FONT, ha="right", va="center", rotation=90, size=11)
        for text in texts:
            words = with_symbols(text.get_text())
            text.set(text=drawable(words), parse_math=False, usetex=False)
            text.set_fontproperties(font(float(text.get_fontsize()), words))

    def add(self, mark: Mark | Label) -> Artist:
        if isinstance(mark, Label):
            return self.figure.text(
                mark.across / WIDTH, 1 - mark.down / self.height, mark.text,
                ha=mark.align, va="center_baseline", zorder=3, **_text_style(colour=mark.colour),
                path_effects=[withStroke(linewidth=style.HALO, foreground=style.PAPER)],
            )  # fmt: skip
        axes = self.axes[mark.panel]
        if mark.pen.draws_shapes:
            return axes.add_artist(PathPatch(_outlines(mark), **_shape_style(mark.pen)))
        return axes.add_artist(Line2D(mark.x, mark.y, **_line_style(mark.pen)))

    def _add_axes(self, panel: Panel) -> Axes:
        left, top, width, height = panel.box
        bottom = self.height - top - height
        axes = self.figure.add_axes(
            (left / WIDTH, bottom / self.height, width / WIDTH, height / self.height),
            facecolor=style.PAPER,
            axisbelow=True,
        )
        if panel.log_x:
            axes.set_xscale("log")
        if panel.log_y:
            axes.set_yscale("log")
        axes.set(xlim=panel.x_range, ylim=panel.y_range)
        axes.axison = panel.frame
        axes.spines[:].set(color=style.AXIS.colour, linewidth=style.AXIS.width)
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(
            color=style.AXIS.colour, length=layout.TICK_LENGTH, pad=layout.TICK_PAD,
            labelcolor=style.INK, labelsize=style.TICK_SIZE,
            gridOn=panel.grid, grid_color=style.GRID.colour, grid_linewidth=style.GRID.width,
        )  # fmt: skip
        for axis, ticks in zip((axes.xaxis, axes.yaxis), ticks_of(panel), strict=True):
            axis.set_minor_locator(NullLocator())
            axis.set_major_locator(ticks.locator)
            axis.set_major_formatter(ticks.formatter)
            axis.get_offset_text().set(fontsize=style.TICK_SIZE, color=style.INK)
        # A given height spares matplotlib from measuring every tick to place the title.
        axes.set_title(panel.title, y=1, pad=layout.TITLE_PAD, **_text_style(style.TITLE_SIZE))
        axes.set_xlabel(panel.x_label, **_text_style())
        axes.set_ylabel(panel.y_label, labelpad=layout.Y_LABEL_PAD, **_text_style())
        axes.xaxis.set_label_coords(0.5, -layout.X_LABEL_DROP / height)
        return axes

    def _add_legend(self, pens: Iterable[Pen]) -> None:
        handles = [
            Patch(label=pen.label, **_shape_style(pen))
            if pen.draws_shapes
            else Line2D([], [], label=pen.label, **_line_style(pen))
            for pen in pens
        ]
        swatch, pad, gap = layout.LEGEND_SPACING
        self.figure.legend(
            handles=handles, ncols=len(handles), loc="center", frameon=False,
            bbox_to_anchor=(0.5, 1 - LEGEND_HEIGHT / 2 / self.height), labelcolor=style.INK,
            prop=font(style.TEXT_SIZE), handlelength=swatch, handletextpad=pad, columnspacing=gap,
        )  # fmt: skip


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
