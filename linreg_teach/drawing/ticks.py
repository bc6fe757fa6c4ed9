"""Where a panel's ticks stand and what they say. matplotlib chooses, for both renderers."""

from typing import NamedTuple

import numpy as np
from matplotlib import ticker

from .panel import Panel, share_of
from .ranges import Span, log_ticks


class Ticks(NamedTuple):
    locator: ticker.Locator
    formatter: ticker.Formatter

    def within(self, span: Span, log: bool) -> tuple[list[float], list[str], str]:
        """Their values and their labels, and any factor or offset that the labels leave out."""
        self.formatter.create_dummy_axis()
        assert self.formatter.axis
        self.formatter.axis.set_view_interval(*span)
        values = [float(value) for value in self.locator.tick_values(*span)]
        labels = self.formatter.format_ticks(values)
        # Rounding can put a tick just past the end on which it belongs.
        shown = np.flatnonzero(abs(share_of(values, span, log) - 0.5) < 0.5 + 1e-10)
        return [values[i] for i in shown], [labels[i] for i in shown], self.formatter.get_offset()


def ticks_of(panel: Panel) -> tuple[Ticks, Ticks]:
    """Of the x axis, then of the y axis."""
    across, up = panel.box.width / _label_width(panel.x_range), panel.box.height / 45
    return (
        _ticks(panel.x_ticks, panel.x_range, panel.log_x, room=across),
        _ticks(panel.y_ticks, panel.y_range, panel.log_y, room=up),
    )


def has_y_factor(panel: Panel) -> bool:
    """Whether a factor such as 1e10 stands above the y axis, where a heading could touch it."""
    _, y_ticks = ticks_of(panel)
    _, _, factor = y_ticks.within(panel.y_range, panel.log_y)
    return bool(factor)


def _label_width(span: Span) -> float:
    """Generous room for one label of the x axis."""
    low, high = span
    size = max(abs(low), abs(high))
    return 85 if size >= 1e4 or high - low < 0.05 or size > 1000 * (high - low) else 62


def _ticks(given: dict[float, str] | None, span: Span, log: bool, room: float) -> Ticks:
    if given is None and log:
        given = log_ticks(*span, most=max(int(room) + 1, 3))
    if given is not None:
        return Ticks(ticker.FixedLocator(list(given)), ticker.FixedFormatter(list(given.values())))
    formatter = ticker.ScalarFormatter(useMathText=False)
    formatter.set_powerlimits((-3, 5))
    return Ticks(ticker.MaxNLocator(max(int(room), 2), steps=[1, 2, 5, 10]), formatter)
