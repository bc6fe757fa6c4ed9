"""Lesson 15: the bowl of two weights, with ridge's circle or lasso's diamond."""

from typing import Any, NamedTuple

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples, require_varying_x
from ..linear_model.design import design_of_columns
from ..maths.bowl import centre
from ..maths.polynomials import polynomial_features
from ..maths.regularisation import Path, covariances, lasso_path, ridge_path
from ..maths.standardised_fit import standardise
from .engine import Choice, Lab, Play, Slider, needs_varying_x

BANDS = 7
MOST_RIDGE = 10
# Added to C, so that two predictors which repeat each other still have one minimum to draw.
LEAST_CURVATURE = 1e-10
ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])
DIAMOND = np.array([[1.0, 0, -1, 0, 1], [0, 1, 0, -1, 0]])

REGION = draw.Pen(draw.ORANGE, "equal penalty", width=2.5, fill=draw.ORANGE, opacity=0.22)
TOUCHING = draw.Pen(draw.INK, "equal cost J", width=2.5)
SOLUTION = draw.YOUR_POINT.but(label="penalised weights", size=15)
MINIMUM = draw.BEST_POINT.but(label="least squares", size=18)
WEIGHTS = draw.Pen(draw.BLUE, width=3.5), draw.Pen(draw.PURPLE, width=3.5, dash=(9, 5))


class Penalty(NamedTuple):
    path: Path
    outline: Array
    """Of the weights whose size is 1."""
    norm: int
    """The size of the weights is the sum of |w| for 1, and the root of the sum of w² for 2."""
    strengths: Array


@needs_varying_x
def penalty(data: Any, y: str | None = None, x: Any = None, **settings: object) -> Lab:
    """Penalise two predictors `x` of a table's column `y`. For Samples, they are x and x².

    Keywords: penalty, strength.
    """
    X, response, names = _columns(data, y, x)
    C, c = covariances(standardise(X)[0], centre(response)[1])
    C += LEAST_CURVATURE * np.eye(2)
    best = np.linalg.solve(C, c)
    curvatures, directions = np.linalg.eigh(C)
    unit_contour = directions / np.sqrt(curvatures) @ CIRCLE
    reach = 1.1 * float(abs(best).max()) or 1
    left, right = draw.row(draw.SQUARE, None)
    across, up = ((middle - reach, middle + reach) for middle in best / 4)
    x_label, y_label = (f"weight of {name}" for name in names)
    plane = draw.Panel("map", left, across, up, x_label, y_label, "Cost and penalty", grid=False)

    def contour(pen: draw.Pen, radius: float) -> draw.Mark:
        return plane.mark(pen, *(best[:, np.newaxis] + radius * unit_contour))

    def radius_at(weights: Array) -> float:
        """Of the contour through these weights: √(2(J − minimum J))."""
        return float(np.linalg.norm(np.sqrt(curvatures) * ((weights - best) @ directions)))

    rim, *bands = (
        draw.Pen(draw.CONTOUR_COLOUR, width=0.6, fill=shade)
        for shade in draw.cost_shades(BANDS)[::-1]
    )
    widest = max(radius_at(np.array([a, b])) for a in across for b in up)
    bowl = [
        plane.rectangles(rim, across[0], up[0], across[1], up[1]),
        *(contour(pen, widest * (1 - (i + 1) / BANDS) ** 1.3) for i, pen in enumerate(bands)),
        plane.segments(draw.AXIS, [across[0], 0], [0, up[0]], [across[1], 0], [0, up[1]]),
    ]

    def backdrop_of(name: str, kind: Penalty) -> draw.Backdrop:
        path = kind.path(C, c, kind.strengths)
        panel = draw.Panel(
            "paths", right, draw.padded(kind.strengths, 0.03), draw.padded(np.append(path, 0)),
            "strength λ", "weight (std)", f"The {name} path of each weight",
        )  # fmt: skip
        pens = [pen.but(label=label) for pen, label in zip(WEIGHTS, names, strict=True)]
        lines = [panel.mark(pen, kind.strengths, w) for pen, w in zip(pens, path, strict=True)]
        return draw.Backdrop(
            f"The contours of the cost of two weights with the {name} penalty, beside each weight "
            "as λ grows.",
            [plane, panel],
            [*bowl, plane.mark(draw.GUIDE, *path), panel.line(draw.AXIS, 0, 0), *lines],
            [MINIMUM, SOLUTION, REGION, TOUCHING, *pens],
        )

    all_zero_from = float(abs(c).max()) or 1
    kinds = {
        "ridge": Penalty(ridge_path, CIRCLE, 2, draw.round_steps((0, MOST_RIDGE), 200)),
        "lasso": Penalty(lasso_path, DIAMOND, 1, draw.round_steps((0, 1.15 * all_zero_from), 300)),
    }
    backdrops = {name: backdrop_of(name, kind) for name, kind in kinds.items()}
    strength = Slider("strength λ", kinds["ridge"].strengths, start=0.1)
    menu: Choice[Penalty] = Choice("penalty", kinds, lambda: strength.offer(menu.chosen.strengths))

    def picture() -> draw.Picture:
        kind, backdrop, now = menu.chosen, backdrops[str(menu.value)], strength.value
        weights, paths = kind.path(C, c, np.array([now]))[:, 0], backdrop.panels[1]
        marks = [
            plane.mark(REGION, *(np.linalg.norm(weights, kind.norm) * kind.outline)),
            contour(TOUCHING, radius_at(weights)),
            plane.mark(MINIMUM, *best),
            plane.mark(SOLUTION, *weights),
            paths.mark(draw.GUIDE, [now, now], paths.y_range),
            paths.mark(SOLUTION, [now, now], weights),
        ]
        first, second = (draw.number(weight) if weight else "exactly 0" for weight in weights)
        shape = "circle" if kind.norm == 2 else "diamond"
        if not weights.any():
            verdict = "Both weights are 0, so the model predicts the mean of the response."
        elif not now:
            verdict = "With λ = 0 there is no penalty, so these are the least-squares weights."
        elif kind.norm == 1 and not weights.all():
            verdict = "The contour touches the diamond at a corner, where one weight is 0."
        else:
            verdict = f"This is where a contour of the cost touches the {shape}."
        caption = (
            f"With {menu.value} and λ = {now:g}, the weight of {names[0]} is {first} and the "
            f"weight of {names[1]} is {second}.\n{verdict} The predictors are standardised."
        )
        return draw.Picture(backdrop, marks, caption)

    controls = {"play": Play(strength, 40), "strength": strength, "penalty": menu}
    return Lab("ridge and lasso", controls, picture, settings)


def _columns(data: Any, y: str | None, x: Any) -> tuple[Array, Array, list[str]]:
    """The two predictors, the response, and the names of the predictors."""
    if isinstance(data, Samples) and y is None and x is None:
        z = standardise(require_varying_x(data).x)[0]
        return polynomial_features(z, 2), data.y, ["x", "x²"]
    if y is None or not hasattr(data, "keys"):
        raise ValueError(
            "Give Samples, or a table with a response and two predictors, as in "
            'lt.labs.penalty(table, "mpg", ["wt", "drat"]).'
        )
    design = design_of_columns(data, y, x, True, None)
    if len(design.x) != 2:
        raise ValueError(
            f"The lab draws two weights, but these predictors have {len(design.x)}. Name two "
            'columns of numbers, as in x=["wt", "drat"].'
        )
    return design.x.T, design.y, [draw.short_name(name, 12) for name in design.names()[1:]]
