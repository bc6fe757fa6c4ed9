"""Several methods' lines on the samples, and the same lines as points near the bowl's bottom."""

from collections.abc import Iterator, Mapping

from ...basics.samples import Samples
from ...maths.comparison import DESCENT, GENETIC, LM, TRUTH, Entry
from .. import style
from ..cost_map import contours, map_panel
from ..data_plot import DataPlot
from ..drawing.backdrop import Backdrop
from ..drawing.layout import row
from ..drawing.panel import Label, Mark, Panel
from ..drawing.pen import Pen
from ..drawing.picture import Picture
from ..line_space import LineSpace
from ..ranges import padded

# Methods that agree lie on top of each other, so each is thinner or smaller than the one beneath.
LINES = {
    DESCENT: style.DESCENT.but(width=9, opacity=0.45),
    LM: style.BEST_LINE.but(label=LM, width=4),
    GENETIC: style.GENETIC.but(width=1.5),
    TRUTH: style.TRUE_LINE,
}
POINTS = {
    DESCENT: style.YOUR_POINT.but(size=23),
    LM: style.BEST_POINT,
    GENETIC: Pen(style.PAPER, width=0.8, marker="o", size=8, fill=style.INK),
    TRUTH: style.TRUE_POINT.but(size=12),
}
KEY_BOX = Pen(style.PAPER, width=0, fill=style.PAPER, opacity=0.85)


def rivals(data: Samples, entries: Mapping[str, Entry]) -> Picture:
    space = LineSpace(data)
    shown = [name for name in LINES if name in entries and entries[name].status != "diverged"]
    points = {name: space.units.from_data(*entries[name].line) for name in shown}
    bowl = space.bowl
    farthest = max(bowl.excess(*point) for point in points.values())
    rim = max(2 * farthest, bowl.least_cost / 100, 1e-6 * bowl.y_scale**2)

    left, right = row(None, None)
    plot = DataPlot(data, left, "The lines")
    slopes, intercepts = (padded(values, 0.05) for values in bowl.contour(rim))
    panel = map_panel(space, right, "The bottom of the bowl, close up", slopes, intercepts)
    marks = [
        *(plot.line(LINES[name], *entries[name].line) for name in shown),
        *plot.samples(style.SAMPLES.but(size=7)),
        *contours(panel, bowl),
        *(panel.mark(POINTS[name], *points[name]) for name in shown),
        *_key(panel, [name for name in entries if name in shown]),
    ]
    legend = [style.SAMPLES, *(LINES[name] for name in entries if name in shown)]
    description = "Each line is drawn on the samples, and as a point on the cost map."
    notes = [f"The {name} diverged, and is not drawn." for name in entries if name not in shown]
    caption = " ".join([*notes, space.note]).strip()
    return Picture(Backdrop(description, [plot.panel, panel], marks, legend), caption=caption)


def _key(panel: Panel, names: list[str]) -> Iterator[Mark | Label]:
    """Names beside the points would collide where the methods agree, so they stand in a corner."""
    right, top = panel.box.left + panel.box.width - 4, panel.box.top + 4
    corner, opposite = (
        panel.to_data(right, top),
        panel.to_data(right - 184, top + 26 * len(names) + 4),
    )
    yield panel.rectangles(KEY_BOX, *corner, *opposite)
    for k, name in enumerate(names):
        down = top + 15 + 26 * k
        yield panel.mark(POINTS[name], *panel.to_data(right - 168, down))
        yield Label(name, right - 152, down)
