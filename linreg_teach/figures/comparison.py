"""Every method in one table and one picture."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..basics.results import Run
from ..basics.samples import Samples
from ..maths.comparison import Entry, entries
from . import style
from .drawing.picture import Picture
from .publishing import publish
from .scenes.rivals import rivals
from .text import number, stepped

HEADINGS = ("method", style.SLOPE, style.INTERCEPT, style.COST, "above the least", "work", "result")


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    data: Samples
    entries: Mapping[str, Entry]
    """Each method's line, cost and work, by its name in the table."""

    def picture(self) -> Picture:
        return rivals(self.data, self.entries)

    def _rows(self) -> Iterator[tuple[str, ...]]:
        bowl = self.data.bowl
        # A step in the last digit moves the line by about 0.0001 of the spread of y.
        slope_step = 1e-4 * bowl.slope_scale
        intercept_step = slope_step * max(bowl.sd_x, abs(bowl.mean_x))
        for name, (line, cost, excess, work, status) in self.entries.items():
            weights = stepped(line.slope, slope_step), stepped(line.intercept, intercept_step)
            if status == "diverged":
                weights = number(line.slope), number(line.intercept)
            yield name, *weights, number(cost, 4), number(excess, 2), work, status

    def __repr__(self) -> str:
        rows = [HEADINGS, *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)

    def _html(self) -> str:
        head = "".join(f'<th scope="col">{heading}</th>' for heading in HEADINGS)
        body = "".join(
            f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(cells)}</td></tr>'
            for name, *cells in self._rows()
        )
        return (
            f'<table style="font-size: {style.TEXT_SIZE}px">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )

    def _ipython_display_(self) -> None:
        publish({"text/html": self._html(), "text/plain": repr(self)})
        self.picture()._ipython_display_()


def compare(data: Samples, descent: Run | None = None, genetic: Run | None = None) -> Comparison:
    """The true line (if known), gradient descent, the genetic algorithm and lm, side by side.

    The optimisers choose their own settings, unless you pass runs that you made.
    """
    return Comparison(data, entries(data, descent, genetic))
