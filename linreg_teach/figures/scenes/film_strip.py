"""Ten frames of a sweep, side by side."""

from dataclasses import replace

from ...basics import checks
from ...basics.samples import Samples
from ...maths.sweep import cheapest
from .. import style
from ..data_plot import DataPlot
from ..drawing.backdrop import Backdrop
from ..drawing.layout import tiles
from ..drawing.panel import Label, Mark
from ..drawing.picture import Picture
from ..line_space import LineSpace
from ..ranges import padded
from ..sweep_plan import FIRST_FRAMES, FRAMES, slope_plan
from ..text import number, short_name

ROWS, COLUMNS = 2, FIRST_FRAMES // 2
MOST_SHOWN = 50
LONGEST_Y_NAME = 16
SMALL_SAMPLES = style.SAMPLES.but(size=5.5, width=0.4)
THIN_RESIDUALS = style.RESIDUALS.but(width=0.9, dash=(1.5, 2))


def film_strip(data: Samples, first: int = 1) -> Picture:
    """Ten frames of the sweep of the slope, from frame `first` on. The sweep has twenty."""
    space = LineSpace(data)
    first = checks.count(first, "first", least=1, most=FRAMES - FIRST_FRAMES + 1)
    plan = slope_plan(space)
    trials = plan.trials[first - 1 :][:FIRST_FRAMES]
    plot = DataPlot(data, tiles(1, 1)[0], y_range=padded(data.y, 0.3), most=MOST_SHOWN)
    y_label = short_name(data.y_name, LONGEST_Y_NAME)
    panels = []
    marks: list[Mark | Label] = []
    for place, (box, trial) in enumerate(zip(tiles(ROWS, COLUMNS), trials, strict=True)):
        down, across = divmod(place, COLUMNS)
        panel = replace(
            plot.panel,
            box=box,
            title=f"w₀ = {plan.text(trial.value)}",
            x_label=plot.panel.x_label if (down, across) == (ROWS - 1, COLUMNS // 2) else "",
            y_label="" if across else y_label,
            x_ticks=None if down == ROWS - 1 else {},
            y_ticks={} if across else None,
            grid=False,
        )
        line = space.line(*plan.line_at(trial.value))
        panels.append(panel)
        marks += [
            plot.residuals(*line)._replace(panel=panel, pen=THIN_RESIDUALS),
            panel.mark(SMALL_SAMPLES, plot.x, plot.y),
            panel.line(style.YOUR_LINE, *line),
            panel.note(f"J = {number(trial.cost)}", 0.04, 0.91),
        ]
    best = cheapest(trials)
    caption = (
        f"The lowest cost among them is J = {number(best.cost)}, "
        f"at {plan.name} = {plan.text(best.value)}.{space.note}"
    )
    if len(plot.x) < len(data):
        caption += f" {len(plot.x)} of {len(data):,} samples are shown."
    backdrop = Backdrop(
        f"Frames {first} to {first + FIRST_FRAMES - 1} of a sweep, holding {plan.held}.",
        panels,
        marks,
        [style.SAMPLES, style.FRAME_LINE, style.RESIDUALS],
    )
    return Picture(backdrop, caption=caption)
