"""Lesson 11: drag, add and remove points, and watch the best line follow."""

from .. import drawing as draw
from ..basics.samples import Samples, require_varying_x
from ..maths.model import predict
from ..maths.moments import leverage, mean_leverage
from .engine import Button, Lab, MovablePoints, Switch, needs_varying_x

MOST_SHOWN = 100
POINTS = draw.SAMPLES.but(size=12)
FIRST_LINE = draw.GUIDE.but(label="line at the start", dash=(), width=2, opacity=0.6)


@needs_varying_x
def move_points(data: Samples, **settings: object) -> Lab:
    """Edit the data by hand. The lab's `.samples` is the result. Keywords: points, residuals."""
    title = "Drag a point. Click a point to remove it, or an empty place to add one"
    # The wide margins leave room to give a point leverage.
    ranges = draw.padded(require_varying_x(data).x, 0.5), draw.padded(data.y, 0.4)
    plot = draw.DataPlot(data, None, title, *ranges, most=MOST_SHOWN)
    panel = plot.panel
    backdrop = draw.Backdrop(
        "Data points that you can move, add and remove, and the best line through them.",
        [panel],
        [plot.line(FIRST_LINE, *data.bowl.best)],
        [POINTS, draw.BEST_LINE, FIRST_LINE],
    )
    points, residuals = MovablePoints(plot, editable=True), Switch("show the residuals")

    def picture() -> draw.Picture:
        x, y, n, bowl, held = points.x, points.y, points.n, points.bowl, points.held
        marks: list[draw.Mark | draw.Label] = [panel.line(draw.BEST_LINE, *bowl.best)]
        if residuals.value:
            marks.append(panel.segments(draw.RESIDUALS, x, y, x, predict(x, *bowl.best)))
        marks += [panel.mark(POINTS, x, y), *draw.subset_note(panel, len(x), n)]
        verdict = "Which point can turn the line the most?"
        if held is not None:
            marks.append(panel.mark(draw.HELD_SAMPLE, x[held], y[held]))
            verdict = (
                f"The circled point has leverage {draw.number(leverage(x[held], bowl, n), 2)}, and "
                f"the mean leverage is {draw.number(mean_leverage(n), 2)}. "
                f"At the start, the slope was {draw.number(data.bowl.best_slope)}."
            )
        return draw.Picture(
            backdrop, marks, f"{draw.fit_summary(bowl, n)}\n{points.news or verdict}"
        )

    controls = {"residuals": residuals, "again": Button("Put back", points.put_back)}
    return Lab("move the points", controls | {"points": points}, picture, settings, points.samples)
