"""Lesson 13: add the groups to a model, and the slope may change its sign."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .. import drawing as draw
from ..basics.samples import Samples, require_varying_x
from ..datasets.shipped import load_table
from ..linear_model.variables import factor
from ..maths.bowl import Bowl, pooled
from ..maths.model import predict
from .engine import Lab, Play, Slider, Switch, needs_varying_x
from .engine.columns import axis_name, complete_rows

GROUP_PENS = [
    draw.SAMPLES.but(fill=draw.BLUE, size=10),
    draw.SAMPLES.but(fill=draw.ORANGE, marker="s"),
    draw.SAMPLES.but(fill=draw.PURPLE, marker="^", size=11),
    draw.SAMPLES.but(fill=draw.PINK, marker="D"),
    draw.SAMPLES.but(fill=draw.INK, marker="X", size=12),
    draw.SAMPLES.but(fill=draw.GREY, marker="P", size=12),
]
UNGROUPED = draw.SAMPLES.but(size=10)
ONE_LINE = draw.BEST_LINE.but(label="one line for all")


@needs_varying_x
def groups(
    table: Any = None,
    y: Hashable = "Sepal.Width",
    x: Hashable = "Sepal.Length",
    group: Hashable = "Species",
    **settings: object,
) -> Lab:
    """Fit y on x with and without the groups, by default in iris.

    Keywords: grouped, interaction, together.
    """
    table = load_table("iris") if table is None else table
    rows = complete_rows(table, [y, x], [group])
    data = require_varying_x(Samples(rows[x], rows[y], axis_name(table, x), axis_name(table, y)))
    kinds, name = factor(rows[group]), draw.short_name(str(group), 16)
    codes, levels = kinds.recoded(kinds.used_levels())
    if len(levels) > len(GROUP_PENS):
        raise ValueError(
            f"{group!r} has {len(levels):,} different values, and the lab can show at most "
            f"{len(GROUP_PENS)} groups. Choose another column, or join some of the groups."
        )
    bowls = [Bowl.of(data.x[codes == k], data.y[codes == k]) for k in range(len(levels))]
    sizes, whole = np.bincount(codes), data.bowl
    offsets = np.array([(b.mean_x - whole.mean_x, b.mean_y - whole.mean_y) for b in bowls])
    # The slope of y ~ x + group is that of one line through groups whose means coincide.
    within = _joined([replace(bowl, mean_x=0, mean_y=0) for bowl in bowls], sizes)

    plot = draw.DataPlot(data, y_range=draw.padded(data.y))
    panel, shown = plot.panel, codes[plot.rows]
    labels = [f"{name} = {level}" if level[:1].isdigit() else level for level in levels]
    pens = [
        pen.but(label=draw.short_name(label, 60 // len(levels)))
        for pen, label in zip(GROUP_PENS, labels, strict=False)
    ]
    note = draw.subset_note(panel, len(shown), len(data))
    plain = draw.Backdrop("Data points and their best line.", [panel], note, [UNGROUPED, ONE_LINE])
    coloured = draw.Backdrop(
        "Data points in groups, with a line for each group.", [panel], note, [*pens, ONE_LINE]
    )
    grouped: Switch = Switch(
        f"add {name} to the model",
        action=lambda: interaction.set(interaction.value and grouped.value),
    )
    interaction: Switch = Switch(
        "a slope for each group", action=lambda: grouped.set(grouped.value or interaction.value)
    )
    together = Slider("slide together, %", range(101), 0)

    def picture() -> draw.Picture:
        moves = -offsets * together.value / 100
        moved = [
            replace(bowl, mean_x=bowl.mean_x + across, mean_y=bowl.mean_y + up)
            for bowl, (across, up) in zip(bowls, moves.tolist(), strict=True)
        ]
        xs, ys = plot.x + moves[shown, 0], plot.y + moves[shown, 1]
        one = within if together.value == 100 else _joined(moved, sizes)
        marks: list[draw.Mark | draw.Label] = []
        verdict = f"This line ignores {name}."
        if not grouped.value:
            marks.append(panel.mark(UNGROUPED, xs, ys))
        else:
            fits = bowls if interaction.value else [within] * len(bowls)
            marks += [panel.mark(p, xs[shown == k], ys[shown == k]) for k, p in enumerate(pens)]
            marks += [
                _group_line(panel, pen, bowl, fit.best_slope)
                for pen, bowl, fit in zip(pens, moved, fits, strict=True)
                if fit.sd_x
            ]
            verdict = f"With {name} held fixed, the slope is {_slope(within)}."
            if interaction.value:
                slopes = (f"{_slope(b)} ({p.label})" for p, b in zip(pens, bowls, strict=True))
                verdict = f"The groups' own slopes are {', '.join(slopes)}."
        if one.sd_x:
            marks.append(
                panel.line(ONE_LINE, one.best_slope, whole.best_intercept_at(one.best_slope))
            )
        slid = f"With the groups slid {together.value:.0f}% of the way together, one"
        caption = f"{slid if together.value else 'One'} line for all has slope {_slope(one)}."
        return draw.Picture(coloured if grouped.value else plain, marks, f"{caption}\n{verdict}")

    play = Play(together, 30)
    controls = {"grouped": grouped, "interaction": interaction, "play": play, "together": together}
    return Lab("groups and one line", controls, picture, settings)


def _joined(bowls: Sequence[Bowl], sizes: np.typing.NDArray[np.intp]) -> Bowl:
    """The bowl of all the groups together."""
    joined = bowls[0]
    for bowl, share in zip(bowls[1:], (sizes / sizes.cumsum())[1:].tolist(), strict=True):
        joined = pooled(joined, bowl, share)
    return joined


def _group_line(panel: draw.Panel, pen: draw.Pen, bowl: Bowl, slope: float) -> draw.Mark:
    """Through the group's mean, and about as long as the group is wide."""
    ends = bowl.mean_x + 2.5 * bowl.sd_x * np.array([-1.0, 1.0])
    line = draw.Pen(pen.fill or draw.INK, pen.label, width=4)
    return panel.mark(line, ends, predict(ends, slope, bowl.best_intercept_at(slope)))


def _slope(bowl: Bowl) -> str:
    return draw.number(bowl.best_slope) if bowl.sd_x else "undefined"
