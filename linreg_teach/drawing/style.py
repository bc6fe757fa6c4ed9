"""One colour and one marker or dash for each concept, throughout the course."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, get_args

lazy from matplotlib.colors import LinearSegmentedColormap, to_hex

Marker = Literal["o", "s", "^", "D", "*", "X", "P"]


@dataclass(frozen=True)
class Pen:
    """Sizes are in picture pixels. A pen draws markers, or else a filled shape, or else a line."""

    colour: str
    label: str = ""
    width: float = 2.5
    """Of the line, or of the outline round a marker or a shape."""
    dash: tuple[float, ...] = ()
    marker: Marker | None = None
    size: float = 8
    fill: str | None = None
    """The inside of a marker or shape. A marker without it is hollow."""
    opacity: float = 1

    def __post_init__(self) -> None:
        if not isinstance(self.dash, tuple):
            raise ValueError("dash gives the pixels of a stroke and of a gap, as in dash=(6, 4).")
        if self.marker and self.marker not in get_args(Marker):
            raise ValueError(f"marker must be one of {get_args(Marker)}, not {self.marker!r}.")

    @property
    def draws_shapes(self) -> bool:
        return bool(self.fill and not self.marker)

    def but(self, **changes: Any) -> Pen:
        return replace(self, **changes)


# The first four are Okabe and Ito's: safe for colour-blind readers, with 3:1 contrast on white.
BLUE = "#0072B2"
ORANGE = "#D55E00"
GREEN = "#009E73"
PINK = "#CC79A7"
PURPLE = "#6A3D9A"
INK = "#1F2933"
GREY = "#66707A"
RULE = "#E4E7EB"
PAPER = "#FFFFFF"

# From the bottom of the bowl to its rim. All are pale, so that every pen shows on top.
COST_COLOURS = ("#FFFDF0", "#EAF4E4", "#CFE8E4", "#B4D3E8", "#9FB5DC")
CONTOUR_COLOUR = "#7F93B0"

TICK_SIZE = 15
TEXT_SIZE = 16
TITLE_SIZE = 17
HALO = 4
"""The width of the white stroke that keeps a label clear of the marks under it."""

SLOPE = "slope w₀"
INTERCEPT = "intercept w₁"
COST = "cost J"
EXCESS = "J − minimum J"
STANDARDISED = " (std)"

SAMPLES = Pen(PAPER, "data points", width=0.8, marker="o", size=9, fill=BLUE)
HELD_SAMPLE = Pen(INK, "chosen point", width=2, marker="o", size=17)
TRUE_LINE = Pen(PINK, "true line", width=4, dash=(24, 4))
YOUR_LINE = Pen(ORANGE, "your line", width=4)
FRAME_LINE = YOUR_LINE.but(label="the frame's line")
BEST_LINE = Pen(GREEN, "best line", width=4, dash=(11, 7))
RESIDUALS = Pen(INK, "residuals", width=2)
SQUARES = Pen(ORANGE, "squared residuals", width=1.2, fill=ORANGE, opacity=0.3)
HANDLES = Pen(ORANGE, width=2.5, marker="o", size=14, fill=PAPER)

# The same three lines, as points on a map of slopes and intercepts.
TRUE_POINT = Pen(PAPER, "true line", width=1, marker="D", size=10, fill=PINK)
YOUR_POINT = Pen(PAPER, "your line", width=1.5, marker="o", size=14, fill=ORANGE)
BEST_POINT = Pen(PAPER, "minimum", width=1, marker="P", size=15, fill=GREEN)

AXIS = Pen(GREY, width=0.8)
GRID = Pen(RULE, width=1)
GUIDE = Pen(GREY, width=1.2, dash=(6, 4))
CURVE = Pen(INK, width=2)

# One look for each method, wherever methods are compared.
DESCENT = Pen(ORANGE, "gradient descent")
GENETIC = Pen(INK, "genetic algorithm", dash=(9, 3, 2, 3))

# A search's start, and the lines of a population.
START = Pen(INK, "start", width=2.5, marker="o", size=15, fill=PAPER)
POPULATION = Pen(INK, "population", width=1.2, marker="o", size=8, fill=PAPER)
FITTEST = Pen(INK, "fittest", width=1.2, marker="*", size=24, fill="#FFD21F")


@cache
def cost_shades(count: int) -> list[str]:
    """The bands of a cost map, from the lowest cost to the highest."""
    colour_at = LinearSegmentedColormap.from_list("cost", COST_COLOURS)
    return [to_hex(colour_at(k / max(count - 1, 1))) for k in range(count)]
