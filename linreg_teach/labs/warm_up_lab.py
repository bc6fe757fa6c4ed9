"""Lesson 0: a first lab, which also shows that widgets work."""

from .. import drawing as draw
from ..basics.samples import Samples
from ..maths.model import height_at
from ..maths.units import round_up
from .engine import Lab, LineControls, needs_varying_x

STEP = draw.CURVE.but(label="change in x and y")


@needs_varying_x
def warm_up(data: Samples, **settings: object) -> Lab:
    """See what the slope and the intercept each do to a line. Keywords: slope, intercept."""
    space, plot = draw.LineSpace(data), draw.DataPlot(data, title="Move a slider, or drag the line")
    backdrop = draw.Backdrop(
        "Data points and your line, with a step along the line that shows its slope.",
        [plot.panel],
        plot.samples(),
        [draw.SAMPLES, draw.YOUR_LINE, STEP],
    )
    yours = LineControls(space)
    left, right = plot.panel.x_range
    run = round_up((right - left) / 8)
    start = (left + right - run) / 2

    def picture() -> draw.Picture:
        line = space.line(*yours.line)
        low, rise = height_at(start, *line), line.slope * run
        step = plot.panel.mark(STEP, [start, start + run, start + run], [low, low, low + rise])
        change = f"{'rises' if rise > 0 else 'falls'} by {draw.number(abs(rise))}"
        caption = (
            f"Your line is {space.equation(*yours.line)}. At x = 0 its height is "
            f"{draw.number(line.intercept)}.\n"
            f"When x grows by {run:g}, the line {change if rise else 'stays level'}.{space.note}"
        )
        return draw.Picture(backdrop, [step, *plot.your_line(*line), plot.handles(*line)], caption)

    controls = {**yours.sliders, "drag": yours.on_data(plot.panel)}
    return Lab("a line has two numbers", controls, picture, settings)
