"""Anscombe's quartet: four data sets with one line."""

from ...datasets.shipped import QUARTET, load_dataset
from ...linear_model.estimates import lm_with_slope
from .. import style
from ..drawing.backdrop import Backdrop
from ..drawing.layout import tiles
from ..drawing.panel import Label, Mark, Panel
from ..drawing.picture import Picture
from ..text import equation, fixed


def anscombe() -> Picture:
    """Each of the four sets with its best line and its R²."""
    panels: list[Panel] = []
    marks: list[Mark | Label] = []
    for index, (name, box) in enumerate(zip(QUARTET, tiles(1, 4), strict=True)):
        fit = lm_with_slope(data := load_dataset(name))
        y_ticks = {float(y): "" if index else str(y) for y in range(2, 15, 4)}
        y_label = "" if index else "y"
        panel = Panel(name, box, (2, 21), (1, 15), "x", y_label, name, y_ticks=y_ticks)
        panels.append(panel)
        marks += [
            panel.line(style.BEST_LINE, *fit.line),
            panel.mark(style.SAMPLES, data.x, data.y),
            panel.note(equation(*fit.line), 0.04, 0.95),
            panel.note(f"R² = {fixed(fit.r_squared, 2)}", 0.96, 0.06, align="right"),
        ]
    description = (
        "Four data sets with the same best line: a loose cloud, an arch, a tight line with one "
        "outlier, and a column with one far point."
    )
    return Picture(Backdrop(description, panels, marks, [style.SAMPLES, style.BEST_LINE]))
