"""The learning rates that a lab offers for a bowl, and the ruler that says what they do."""

import numpy as np

from ..drawing import style
from ..drawing.layout import Box
from ..drawing.panel import Label, Mark, Panel
from ..drawing.ranges import padded, round_steps, round_up
from ..drawing.style import Pen
from ..drawing.text import number, stepped
from ..maths.bowl import Bowl

# Each begins at this share of the limit. Past one half, a step overshoots the valley's floor.
HABITS = (
    (0.0, "crawls", "#CFD5DC"),
    (0.2, "glides", "#8FD3BF"),
    (0.5, "zigzags", "#9FC5E3"),
    (1.0, "diverges", "#F2BF99"),
)
REACH = 1.25
LIMIT = Pen(style.INK, width=3)
CHOSEN_RATE = style.YOUR_POINT.but(label="α", marker="D", size=13)


class LearningRates:
    def __init__(self, bowl: Bowl) -> None:
        self.limit = bowl.alpha_limit
        rounded = round_steps((0, REACH * self.limit), 200)[1:]
        self._step = float(rounded[0])
        others = rounded[~np.isclose(rounded, self.limit, rtol=1e-3, atol=0)]
        self.values = np.sort(np.append(others, self.limit))
        self.usual = round_up(self.limit / 12)
        """Safe and unhurried: 0.2 for the course's own sample."""

    def text(self, alpha: float) -> str:
        return number(alpha, 4) if alpha == self.limit else stepped(alpha, self._step)

    def habit(self, alpha: float) -> str:
        return [name for share, name, _ in HABITS if alpha > share * self.limit][-1]


class RateRuler:
    def __init__(self, rates: LearningRates, box: Box) -> None:
        self.limit = limit = rates.limit
        ticks = {0: "0", limit / 2: number(limit / 2), limit: f"limit {rates.text(limit)}"}
        self.panel = Panel(
            "alpha", box, padded([0, REACH * limit], 0.02), (0, 1), "learning rate α",
            x_ticks=ticks, y_ticks={}, grid=False,
        )  # fmt: skip

    def scale(self) -> list[Mark | Label]:
        marks: list[Mark | Label] = []
        edges = self.limit * np.array([*(share for share, _, _ in HABITS), REACH])
        for (_, name, colour), left, right in zip(HABITS, edges, edges[1:], strict=False):
            marks.append(
                self.panel.rectangles(Pen(colour, width=0, fill=colour), left, 0, right, 0.5)
            )
            marks.append(self.panel.label(name, (left + right) / 2, 0.8, align="center"))
        return [*marks, self.panel.mark(LIMIT, [self.limit] * 2, [0, 1])]

    def pointer(self, alpha: float) -> Mark:
        return self.panel.mark(CHOSEN_RATE, alpha, 0.25)
