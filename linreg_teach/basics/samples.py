"""The data that every method, figure and lab takes."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from ..maths.bowl import Bowl
from . import checks
from .checks import Array
from .dates import DayZero
from .results import Line
from .wording import counted, dropped_note

DATES_FOR_NUMBERS = "The new values are dates, but the fitted ones are numbers. Give numbers."


class ConstantXError(ValueError):
    """No slope can be found, because every data point has the same x."""

    def __init__(self, samples: Samples) -> None:
        super().__init__(
            f"{samples.x_name} does not vary: every data point has x = {samples.x[0]:g}, so no "
            "slope fits better than any other. A line needs at least two different values of x."
        )
        self.samples = samples


class Recipe(NamedTuple):
    """How a sample is generated: the arguments of make_samples."""

    n: int
    slope: float
    intercept: float
    x_range: tuple[float, float]
    noise_x: float
    noise_y: float
    seed: int | None


class Samples:
    """Paired x and y that never change. A row that lacks either is dropped, and counted."""

    x: Array
    y: Array
    x_name: str
    y_name: str
    truth: Line | None
    dropped: int
    rows: range | np.typing.NDArray[np.intp]
    """Where each data point stood among the rows that were given, counting from 1."""
    origin: str
    """Where the data came from, in words. It is printed with the sample."""
    notes: tuple[str, ...]
    """What was skipped or decided in reading a file. A fit of the sample repeats them."""
    day_zeros: tuple[DayZero, DayZero]
    """The dates that x = 0 and y = 0 stand for, or None for a column that is not dates."""
    recipe: Recipe | None

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x_name: str | None = None,
        y_name: str | None = None,
        truth: tuple[float, float] | None = None,
        *,
        origin: str = "",
        notes: Iterable[str] = (),
        day_zeros: tuple[DayZero, DayZero] = (None, None),
        recipe: Recipe | None = None,
    ) -> None:
        x, y = checks.paired({"x": x, "y": y}).values()
        xs, x_zero = checks.dated_column(x, "x", day_zeros[0])
        ys, y_zero = checks.dated_column(y, "y", day_zeros[1])
        if len(xs) != len(ys):
            raise ValueError(f"x has {len(xs)} values and y has {len(ys)}; each x needs one y.")
        missing = np.isnan(xs) | np.isnan(ys)
        dropped = int(np.count_nonzero(missing))
        if dropped:
            xs, ys = xs[~missing], ys[~missing]
        if not len(xs):
            raise ValueError("There are no rows with both an x and a y.")
        xs.flags.writeable = ys.flags.writeable = False
        vars(self).update(
            x=xs,
            y=ys,
            x_name=_name(x_name, x, "x", x_zero),
            y_name=_name(y_name, y, "y", y_zero),
            truth=None if truth is None else Line(*checks.pair(truth, "truth")),
            dropped=dropped,
            rows=np.flatnonzero(~missing) + 1 if dropped else range(1, len(xs) + 1),
            origin=origin,
            notes=tuple(notes),
            day_zeros=(x_zero, y_zero),
            recipe=recipe,
        )

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Samples never change. Make new ones with lt.Samples(x, y).")

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def bowl(self) -> Bowl:
        return Bowl.of(self.x, self.y)

    def with_values(self, x: ArrayLike, y: ArrayLike) -> Samples:
        """Other values under the same names."""
        return Samples(x, y, self.x_name, self.y_name, day_zeros=self.day_zeros)

    def subset(self, rows: np.typing.NDArray[Any]) -> Samples:
        """Some of the rows, for which the true line still holds."""
        x, y = self.x[rows], self.y[rows]
        return Samples(x, y, self.x_name, self.y_name, self.truth, day_zeros=self.day_zeros)

    def swapped(self) -> Samples:
        """The same data with x and y exchanged."""
        columns, zeros = (self.y, self.x, self.y_name, self.x_name), self.day_zeros[::-1]
        return Samples(*columns, origin=self.origin, notes=self.notes, day_zeros=zeros)

    def counted_like(self, fitted: Samples) -> Samples:
        """This sample, with its dates counted from the same days as those of `fitted`."""
        x_shift, y_shift = map(days_between, fitted.day_zeros, self.day_zeros, strict=True)
        return fitted.with_values(self.x + x_shift, self.y + y_shift)

    def __repr__(self) -> str:
        spans = [
            f"{name} from {values.min():.4g} to {values.max():.4g}"
            for name, values in [(self.x_name, self.x), (self.y_name, self.y)]
        ]
        text = f"{counted(len(self), 'data point')}: {', '.join(spans)}{dropped_note(self.dropped)}"
        return "\n".join(filter(None, [text, self.origin, *self.notes]))


def days_between(fitted: DayZero, new: DayZero) -> float:
    """What to add to days that count from `new`, so that they count from `fitted`."""
    if new is None:
        return 0.0
    if fitted is None:
        raise ValueError(DATES_FOR_NUMBERS)
    return float(checks.dated_column([new], "The new date", fitted)[0][0])


def _name(given: str | None, values: Any, default: str, day_zero: DayZero) -> str:
    if given is not None:
        return str(given)
    name = getattr(values, "name", None)
    in_days = bool(day_zero) or getattr(getattr(values, "dtype", None), "kind", None) == "m"
    return f"{default if name is None else name}{' (days)' if in_days else ''}"


def require_samples(data: object) -> Samples:
    if not isinstance(data, Samples):
        raise ValueError(
            f"data must be Samples, not {type(data).__name__}. Make some with lt.Samples(x, y)."
        )
    return data


def require_varying_x(data: object) -> Samples:
    samples = require_samples(data)
    if not samples.bowl.sd_x:
        raise ConstantXError(samples)
    return samples
