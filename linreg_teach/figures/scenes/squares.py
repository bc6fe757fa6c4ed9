"""Each residual as the side of a square, on few enough samples that the squares stand apart."""

from dataclasses import replace

import numpy as np

from ...basics.results import Line
from ...basics.samples import Samples, require_samples
from ...drawing import style
from ...drawing.panel import Mark
from ...drawing.picture import Picture
from ...maths.model import residuals
from .fit_by_hand import FitByHandScene

MOST_SQUARES = 7


class SquaresScene(FitByHandScene):
    description = "A few samples, each with a square whose side is its residual, and the cost."
    misses = style.SQUARES

    def __init__(self, data: Samples) -> None:
        self.total = len(require_samples(data))
        ranks = np.linspace(0, self.total - 1, min(self.total, MOST_SQUARES)).round().astype(int)
        rows = np.argsort(data.x, kind="stable")[ranks]
        super().__init__(data.subset(rows))

    def picture(self, point: Line, show_best: bool) -> Picture:
        picture = super().picture(point, show_best)
        if (used := len(self.plot.x)) == self.total:
            return picture
        return replace(
            picture,
            caption=f"{picture.caption} This lab uses {used} of the {self.total:,} samples.",
        )

    def draw_misses(self, line: Line) -> Mark:
        x, y, panel = self.plot.x, self.plot.y, self.plot.panel
        sides = residuals(x, y, *line)
        # Each square lies on the side of its residual that is away from the line.
        widths = sides * panel.x_per_y * (1 if line.slope >= 0 else -1)
        return panel.rectangles(style.SQUARES, x, y, x + widths, y + sides)
