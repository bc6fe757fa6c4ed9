"""Samples that can be moved, and the best line that follows them."""

from ...basics.samples import Samples, require_varying_x
from ...drawing import Backdrop, Picture, style
from ...drawing.data_plot import DataPlot, subset_note
from ...drawing.layout import row
from ...drawing.ranges import padded
from ...drawing.text import number
from ...maths.editable import EditableSamples
from ...maths.model import predict
from ...maths.moments import leverage, mean_leverage
from .your_data import fit_summary

MOST_SHOWN = 100
POINTS = style.SAMPLES.but(size=12)
FIRST_LINE = style.GUIDE.but(label="line at the start", dash=(), width=2, opacity=0.6)


class MovePointsScene:
    def __init__(self, data: Samples) -> None:
        require_varying_x(data)
        title = "Drag a point. Click a point to remove it, or an empty spot to add one"
        # The wide margins leave room to give a point leverage.
        ranges = padded(data.x, 0.5), padded(data.y, 0.4)
        plot = DataPlot(data, row(None)[0], title, *ranges, most=MOST_SHOWN)
        self.panel, self.points = plot.panel, EditableSamples(data, plot.rows)
        self.backdrop = Backdrop(
            "Samples that you can move, add and remove, and the best line through them.",
            [self.panel],
            [plot.line(FIRST_LINE, *data.bowl.best)],
            [POINTS, style.BEST_LINE, FIRST_LINE],
        )

    def picture(self, held: int | None, show_residuals: bool, news: str) -> Picture:
        """`held` is the point last touched. With none, the caption ends in `news`."""
        panel, points = self.panel, self.points
        x, y, n, bowl = points.x.copy(), points.y.copy(), len(points), points.bowl()
        chosen = [] if held is None else [held]
        dots = [panel.mark(POINTS, x, y), panel.mark(style.HELD_SAMPLE, x[chosen], y[chosen])]
        note = subset_note(panel, len(x), n)
        if not bowl.sd_x:
            caption = "Now x does not vary, so no slope fits best. Add or move a point."
            return Picture(self.backdrop, [*dots, *note], caption)
        marks = [panel.line(style.BEST_LINE, *bowl.best)]
        if show_residuals:
            marks.append(panel.segments(style.RESIDUALS, x, y, x, predict(x, *bowl.best)))
        if held is not None:
            news = (
                f"The ringed point has leverage {number(leverage(x[held], bowl, n), 2)}, against "
                f"an average of {number(mean_leverage(n), 2)}. "
                f"The slope began at {number(points.original.bowl.best_slope)}."
            )
        return Picture(self.backdrop, [*marks, *dots, *note], f"{fit_summary(bowl, n)}\n{news}")
