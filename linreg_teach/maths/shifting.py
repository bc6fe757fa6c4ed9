"""What becomes of each method's answer when a constant is added to every x."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..basics.results import Line
from ..basics.samples import Samples
from ..methods.gradient_descent import gradient_descent
from . import closed_forms
from .model import Pair, height_at

STEPS = 1000
START: Pair = (1, 1)
# Beyond these, the digits that are right differ from one processor to another.
MOST_DIGITS = 12


class Outcome(NamedTuple):
    line: Line | None
    """Moved back to the unshifted x, or None if the method gave no answer."""
    digits: float
    """How many leading digits of its slope are right."""


class Outcomes(NamedTuple):
    descent: Outcome
    inverse: Outcome
    pseudoinverse: Outcome


def try_shift(data: Samples, shift: float, alpha: float, standardise: bool) -> Outcomes:
    """Fit the samples at x + shift by each method, raw or as the public functions do."""
    shifted = Samples(data.x + shift, data.y)
    methods: list[Callable[[Samples], Line | None]] = [
        partial(_descend, alpha=alpha),
        partial(_solve, closed_forms.solve_by_inverse),
        partial(_solve, closed_forms.solve_by_pseudoinverse),
    ]
    if standardise:
        methods = [
            lambda samples: gradient_descent(samples).line,
            closed_forms.normal_equations,
            closed_forms.pseudoinverse,
        ]
    return Outcomes(*(_judge(method(shifted), shifted, shift) for method in methods))


def _descend(data: Samples, alpha: float) -> Line | None:
    run = gradient_descent(data, START, alpha, STEPS, tolerance=0)
    return None if run.status == "diverged" else run.line


def _solve(solve: closed_forms.Solver, data: Samples) -> Line | None:
    try:
        return closed_forms.line_by(solve, data)
    except np.linalg.LinAlgError:
        return None


def _judge(line: Line | None, shifted: Samples, shift: float) -> Outcome:
    if line is None:
        return Outcome(None, 0.0)
    error = abs(line.slope - shifted.bowl.best_slope) / shifted.bowl.slope_scale
    digits = min(max(-math.log10(error), 0), MOST_DIGITS) if error else MOST_DIGITS
    return Outcome(Line(line.slope, height_at(shift, *line)), digits)
