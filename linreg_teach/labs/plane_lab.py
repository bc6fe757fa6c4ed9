"""Lesson 13: tilt a plane through data points with two predictors."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples, require_varying_x
from ..datasets.shipped import load_table
from ..linear_model import lm
from ..maths.units import round_up
from .engine import Lab, Slider, Switch, Turn, needs_varying_x
from .engine.columns import axis_name, complete_rows

MOST_SHOWN = 100
FIRST_VIEW = (-58.0, 18.0)
# A point counts as near the held value within this share of its predictor's range.
NEAR = 0.1
ABOVE = draw.SAMPLES.but(label="above the plane", size=11)
BELOW = draw.Pen(draw.BLUE, "below it", width=2, marker="o", size=9, fill=draw.PAPER)
FAR = draw.SAMPLES.but(label="", fill="#C5CCD3")
NEARBY = draw.SAMPLES.but(label="", size=12)
RESIDUALS = draw.RESIDUALS.but(width=1.6)
PLANE = draw.Pen(draw.ORANGE, "your plane", width=1.5, fill=draw.ORANGE, opacity=0.2)
SLICE = draw.YOUR_LINE.but(label="its slice")
BEST = draw.BEST_LINE.but(label="best plane")


@needs_varying_x
def plane(
    table: Any = None, y: Hashable = "mpg", x: Sequence[Hashable] = ("wt", "hp"), **settings: object
) -> Lab:
    """Tilt a plane through the means of the response y and two predictors x, by default in mtcars.

    Keywords: first_slope, second_slope, held, show_best, view.
    """
    if isinstance(x, str) or not np.iterable(x) or len(x) != 2:
        raise ValueError(f'x must name two columns, as in x=["wt", "hp"], not {x!r}.')
    table = load_table("mtcars") if table is None else table
    rows = complete_rows(table, columns := [*x, y])
    names = [draw.short_name(str(column), 16) for column in columns]
    titles = [axis_name(table, column) for column in columns]
    pairs = [require_varying_x(Samples(rows[c], rows[y], str(c), str(y))) for c in x]
    fit, means = lm(rows, y=y, x=list(x)), rows.mean().to_numpy()
    best, least = np.nan_to_num(fit.coefficients[1:]), float(np.mean(fit.residuals**2) / 2)
    covariances = np.cov(rows[list(x)].to_numpy().T, bias=True)
    a, b, response = rows.to_numpy()[draw.shown_rows(pairs[0], MOST_SHOWN)].T
    spans = draw.padded(rows[x[0]]), draw.padded(rows[x[1]]), draw.padded(rows[y], 0.2)

    scene = draw.panel_3d(draw.Box(0, 32, 590, 388))
    box = draw.Box(670, 60, 270, draw.SQUARE)
    side = draw.Panel("slice", box, spans[0], spans[2], titles[0], titles[2])
    backdrop = draw.Backdrop(
        "Data points in 3D, with a plane and its residuals, beside one slice through the plane.",
        [scene, side],
        [side.mark(FAR, a, response), *draw.subset_note(side, len(a), len(rows))],
        [ABOVE, BELOW, RESIDUALS, PLANE, SLICE, BEST],
    )
    first, second = map(_slope_slider, names[:2], pairs, best, strict=True)
    held = Slider(f"hold {names[1]} at", draw.round_steps(spans[1], 100), means[1])
    show_best, view = Switch("show the best plane"), Turn(scene, FIRST_VIEW)
    corners = np.array(spans[0])[[0, 1, 1, 0, 0]], np.array(spans[1])[[0, 0, 1, 1, 0]]

    def height(slopes: Array, a: Any, b: Any) -> Array:
        return np.asarray(means[2] + slopes[0] * (a - means[0]) + slopes[1] * (b - means[1]))

    def equation(slopes: Array) -> str:
        terms = [
            f"{'−' if slope < 0 else '+'} {draw.number(abs(slope))} × {name}"
            for slope, name in zip(slopes, names, strict=False)
        ]
        return f"{names[2]} = {draw.number(float(height(slopes, 0, 0)))} {' '.join(terms)}"

    @lru_cache(1)
    def axes(seen: draw.Projection) -> list[draw.Mark | draw.Label]:
        return seen.axes([*titles[:2], names[2]])

    def picture() -> draw.Picture:
        turn, tilt = view.value
        seen = draw.Projection(scene, spans, turn, tilt, tallness=0.85)
        slopes, ends = np.array([first.value, second.value]), np.array(spans[0])
        predictions, cut = height(slopes, a, b), height(slopes, ends, held.value)
        (across, up), (_, on_plane) = seen.place(a, b, response), seen.place(a, b, predictions)
        above = response >= predictions
        near = abs(b - held.value) <= NEAR * (spans[1][1] - spans[1][0])
        marks = [
            *axes(seen),
            scene.segments(RESIDUALS, across, up, across, on_plane),
            scene.mark(BELOW, across[~above], up[~above]),
            seen.mark(PLANE, *corners, height(slopes, *corners)),
            seen.mark(SLICE, ends, held.value, cut),
            scene.mark(ABOVE, across[above], up[above]),
            side.mark(NEARBY, a[near], response[near]),
            side.mark(SLICE, ends, cut),
            side.note(f"Blue: {names[1]} near {held.widget.label}", 0.5, 1.04, align="center"),
        ]
        verdict = (
            f"With {names[1]} held fixed, one more unit of {names[0]} changes the prediction by "
            f"{draw.number(first.value)}. Drag the 3D picture to turn it."
        )
        if show_best.value:
            marks.append(seen.mark(BEST, *corners, height(best, *corners)))
            marks.append(side.mark(BEST, ends, height(best, ends, held.value)))
            which = "The best plane is" if fit.df_model == 2 else "One of many best planes is"
            verdict = f"{which} {equation(best)}, with J = {draw.number(least)}."
        # With two predictors the cost is still an exact bowl, which their covariances fix.
        cost = least + max((slopes - best) @ covariances @ (slopes - best) / 2, 0)
        caption = f"Your plane {equation(slopes)} has cost J = {draw.number(cost)}."
        return draw.Picture(backdrop, marks, f"{caption}\n{verdict}")

    controls = {"first_slope": first, "second_slope": second, "held": held, "show_best": show_best}
    return Lab("tilt a plane", {**controls, "view": view}, picture, settings)


def _slope_slider(name: str, pair: Samples, best: float) -> Slider:
    reach = round_up(1.2 * max(pair.bowl.slope_scale, abs(best)))
    return Slider(f"slope for {name}", draw.round_steps((-reach, reach)), 0)
