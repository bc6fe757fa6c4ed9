"""Every method in one table and one picture."""

import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .. import drawing as draw
from ..basics.notation import with_symbols
from ..basics.results import Line, Run
from ..basics.samples import Samples
from ..basics.wording import counted
from ..linear_model.estimates import lm_with_slope
from ..maths.bowl import Bowl
from ..methods.genetic_algorithm import GeneticRun, genetic_algorithm
from ..methods.gradient_descent import gradient_descent

TRUTH, DESCENT, GENETIC, LM = "true line", "gradient descent", "genetic algorithm", "lm"
HEADINGS = ("method", draw.SLOPE, draw.INTERCEPT, draw.COST, draw.EXCESS, "work", "result")


class Entry(NamedTuple):
    line: Line
    cost: float
    excess: float
    """J − J_min."""
    work: str
    status: str


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    data: Samples
    entries: Mapping[str, Entry]
    """Each method's line, cost and work, by its name in the table."""

    def picture(self) -> draw.Picture:
        return _picture(self.data, self.entries)

    def save(self, path: str | os.PathLike[str], caption: bool = True) -> None:
        self.picture().save(path, caption)

    def _rows(self) -> Iterator[tuple[str, ...]]:
        bowl = self.data.bowl
        # A step in the last digit moves the line by about 0.0001 of the spread of y.
        slope_step = 1e-4 * bowl.slope_scale
        intercept_step = slope_step * max(bowl.sd_x, abs(bowl.mean_x))
        for name, (line, cost, excess, work, status) in self.entries.items():
            weights = (
                draw.stepped(line.slope, slope_step),
                draw.stepped(line.intercept, intercept_step),
            )
            if status == "diverged":
                weights = draw.number(line.slope), draw.number(line.intercept)
            yield name, *weights, draw.number(cost, 4), draw.number(excess, 2), work, status

    def __repr__(self) -> str:
        rows = [tuple(map(with_symbols, HEADINGS)), *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join(map(str.rjust, row, widths, strict=True)).rstrip() for row in rows
        )

    def _html(self) -> str:
        head = "".join(f'<th scope="col">{with_symbols(heading)}</th>' for heading in HEADINGS)
        body = "".join(
            f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(cells)}</td></tr>'
            for name, *cells in self._rows()
        )
        return (
            f'<table style="font-size: {draw.TEXT_SIZE}px">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )

    def _ipython_display_(self) -> None:
        draw.publish({"text/html": self._html(), "text/plain": repr(self)})
        self.picture()._ipython_display_()


def compare(data: Samples, descent: Run | None = None, genetic: Run | None = None) -> Comparison:
    """The true line (if known), gradient descent, the genetic algorithm and lm, side by side.

    The optimisers choose their own settings, unless you pass runs that you made.
    """
    fit, bowl = lm_with_slope(data), data.bowl
    descent = gradient_descent(data) if descent is None else descent
    genetic = genetic_algorithm(data) if genetic is None else genetic
    if not isinstance(descent, Run) or isinstance(descent, GeneticRun):
        raise ValueError("descent must be a run from lt.gradient_descent(data).")
    if not isinstance(genetic, GeneticRun):
        raise ValueError("genetic must be a run from lt.genetic_algorithm(data).")
    found = {} if data.truth is None else {TRUTH: _entry(bowl, data.truth, "", "")}
    for name, run, unit in [(DESCENT, descent, "gradient"), (GENETIC, genetic, "cost")]:
        # A genetic run with the user's own cost always ends "stopped", and its cost is not J.
        if (run is descent or run.status == "converged") and not _is_on(bowl, run):
            raise ValueError(f"The {name} run was made on another sample. Run it on this one.")
        found[name] = _entry(bowl, run.line, counted(run.evaluations, unit), run.status)
    return Comparison(data, found | {LM: _entry(bowl, fit.line, "1 formula", "exact")})


def _is_on(bowl: Bowl, run: Run) -> bool:
    slack = 1e-3 * bowl.y_scale**2
    return math.isclose(run.cost, bowl.cost(*run.line), rel_tol=1e-3, abs_tol=slack)


def _entry(bowl: Bowl, line: Line, work: str, status: str) -> Entry:
    excess = bowl.excess(*line)
    # A smaller gap shows only the tolerance of the run, or rounding error.
    resolution = 1e-8 * bowl.y_scale + 1e-14 * (abs(bowl.best.intercept) + abs(bowl.mean_y))
    if excess <= resolution**2 / 2:
        excess = 0.0
    return Entry(line, bowl.least_cost + excess, excess, work, status)


# Methods that agree lie on top of each other, so each is thinner or smaller than the one beneath.
LINES = {
    DESCENT: draw.DESCENT.but(width=9, opacity=0.45),
    LM: draw.BEST_LINE.but(label=LM),
    GENETIC: draw.GENETIC.but(width=2),
    TRUTH: draw.TRUE_LINE,
}
POINTS = {
    DESCENT: draw.YOUR_POINT.but(size=23),
    LM: draw.BEST_POINT,
    GENETIC: draw.Pen(draw.PAPER, width=0.8, marker="o", size=11, fill=draw.INK),
    TRUTH: draw.TRUE_POINT.but(size=15),
}
KEY_BOX = draw.Pen(draw.PAPER, width=0, fill=draw.PAPER, opacity=0.85)


def _picture(data: Samples, entries: Mapping[str, Entry]) -> draw.Picture:
    space = draw.LineSpace(data)
    shown = [name for name in LINES if name in entries and entries[name].status != "diverged"]
    points = {name: space.units.from_data(*entries[name].line) for name in shown}
    bowl = space.bowl
    farthest = max(bowl.excess(*point) for point in points.values())
    rim = max(2 * farthest, bowl.least_cost / 100, 1e-6 * bowl.y_scale**2)

    left, right = draw.row(None, None)
    plot = draw.DataPlot(data, left, "The lines")
    slopes, intercepts = (draw.padded(values, 0.05) for values in bowl.contour(rim))
    panel = draw.map_panel(space, right, "The cost map near its minimum", slopes, intercepts)
    marks = [
        *(plot.line(LINES[name], *entries[name].line) for name in shown),
        *plot.samples(draw.SAMPLES.but(size=7)),
        *draw.contours(panel, bowl),
        *(panel.mark(POINTS[name], *points[name]) for name in shown),
        *_key(panel, [name for name in entries if name in shown]),
    ]
    legend = [draw.SAMPLES, *(LINES[name] for name in entries if name in shown)]
    description = "Each line is drawn through the data, and as a point on the cost map."
    notes = [f"The {name} diverged, and is not drawn." for name in entries if name not in shown]
    caption = " ".join([*notes, space.note]).strip()
    return draw.Picture(
        draw.Backdrop(description, [plot.panel, panel], marks, legend), caption=caption
    )


def _key(panel: draw.Panel, names: list[str]) -> Iterator[draw.Mark | draw.Label]:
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
        yield draw.Label(name, right - 152, down)
