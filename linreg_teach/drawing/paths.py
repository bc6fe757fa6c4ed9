"""What the pictures of descent share: paths that are cheap to draw, and axes for their costs."""

import numpy as np

from ..basics.checks import Array
from .panel import Mark, Panel
from .style import Pen

EVERY_STEP = 80


def spaced_steps(last: int) -> np.typing.NDArray[np.intp]:
    """Every early step, then ever fewer. Neighbours come in pairs, so a zigzag still shows."""
    if last <= EVERY_STEP:
        return np.arange(last + 1)
    evens = np.geomspace(EVERY_STEP / 2, last / 2, 60).astype(int) * 2
    steps = np.concatenate([np.arange(EVERY_STEP), evens, evens + 1, [last]])
    return np.unique(steps[steps <= last])


def visible_rows(panel: Panel, path: Array, pixels: float) -> Array:
    """Of steps that follow each other within one cell of this size, only the first."""
    cells = np.column_stack(panel.to_pixels(*path.T)) // pixels
    return np.asarray(path[np.diff(cells, axis=0, prepend=np.nan).any(axis=1)])


def trail(panel: Panel, pen: Pen, path: Array) -> Mark:
    """A path across a map, without the steps that nobody could see."""
    lost = np.abs(path).max(axis=1) > 4 * panel.x_range[1]
    if lost[-1]:  # ever longer jumps would only scribble over the first ones
        path = path[: lost.argmax() + 1]
    shown = visible_rows(panel, path[spaced_steps(len(path) - 1)], 1)
    return panel.mark(pen, *np.vstack([shown, path[-1]]).T)


def step_axis(last: int) -> dict[float, str]:
    """Ticks for a logarithmic axis on which step k stands at k + 1, so that step 0 has a place."""
    powers = (10**k for k in range(len(str(last))))
    return {step + 1: f"{step:,}" for step in (0, *powers) if step <= last}
