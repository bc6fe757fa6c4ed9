"""The panel that shows samples and lines, in the data's own units."""

import numpy as np

from ..basics.checks import Array
from ..basics.samples import Samples, require_samples
from ..maths.model import predict
from . import style
from .layout import Box, row
from .panel import Label, Mark, Panel
from .ranges import Span, padded
from .style import Pen
from .text import short_name

MOST_SHOWN = 200


def shown_rows(data: Samples, most: int = MOST_SHOWN) -> np.typing.NDArray[np.intp]:
    """Every row, or a fixed random choice that keeps the extremes, so that outliers show."""
    if len(data) <= most:
        return np.arange(len(data))
    extremes = [data.x.argmin(), data.x.argmax(), data.y.argmin(), data.y.argmax()]
    chosen = np.random.default_rng(0).choice(len(data), most, replace=False)
    return np.sort(list(dict.fromkeys([*extremes, *chosen]))[:most])


def shown_subset(data: Samples, most: int = MOST_SHOWN) -> Samples:
    """The data itself if it has at most this many rows, or else its `shown_rows`."""
    return data if len(data) <= most else data.subset(shown_rows(data, most))


def subset_note(panel: Panel, shown: int, total: int) -> list[Label]:
    if shown == total:
        return []
    return [panel.note(f"{shown:,} of {total:,} shown", 0.98, 0.05, style.GREY, "right")]


def handle_positions(panel: Panel) -> tuple[float, float]:
    """The x of the two handles by which a line is swung."""
    left, right = panel.x_range
    return left + 0.15 * (right - left), right - 0.15 * (right - left)


class DataPlot:
    def __init__(
        self,
        data: Samples,
        box: Box | None = None,
        title: str = "",
        x_range: Span | None = None,
        y_range: Span | None = None,
        most: int = MOST_SHOWN,
    ) -> None:
        self.data = require_samples(data)
        self.rows = shown_rows(data, most)
        self.x: Array = data.x[self.rows]
        self.y: Array = data.y[self.rows]
        self.panel = Panel(
            "data",
            box or row(None)[0],
            x_range or padded(self.x),
            y_range or padded(self.y, 0.2),
            short_name(data.x_name),
            short_name(data.y_name),
            title,
        )

    def samples(self, pen: Pen = style.SAMPLES) -> list[Mark | Label]:
        """The points, with a note if they are a subset."""
        note = subset_note(self.panel, len(self.x), len(self.data))
        return [self.panel.mark(pen, self.x, self.y), *note]

    def line(self, pen: Pen, slope: float, intercept: float) -> Mark:
        return self.panel.line(pen, slope, intercept)

    def residuals(self, slope: float, intercept: float) -> Mark:
        on_line = np.clip(predict(self.x, slope, intercept), *self.panel.y_range)
        return self.panel.segments(style.RESIDUALS, self.x, self.y, self.x, on_line)

    def handles(self, slope: float, intercept: float) -> Mark:
        x = np.array(handle_positions(self.panel))
        return self.panel.mark(style.HANDLES, x, predict(x, slope, intercept))

    def your_line(self, slope: float, intercept: float) -> list[Mark | Label]:
        """The line, and where it has gone if it is out of sight."""
        panel, mark = self.panel, self.line(style.YOUR_LINE, slope, intercept)
        heights = predict(np.array(panel.x_range), slope, intercept)
        if heights.min() > panel.y_range[1]:
            return [mark, panel.note("↑ the line is above", 0.03, 0.95, style.ORANGE)]
        if heights.max() < panel.y_range[0]:
            return [mark, panel.note("↓ the line is below", 0.98, 0.13, style.ORANGE, "right")]
        return [mark]
