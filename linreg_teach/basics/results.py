"""What the methods return."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .checks import Array

Status = Literal["converged", "diverged", "stopped"]


class Line(NamedTuple):
    slope: float
    intercept: float

    def __repr__(self) -> str:
        return f"slope {self.slope + 0:.5g}, intercept {self.intercept + 0:.5g}"


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The recorded history of an optimiser: row k of `path` is a (slope, intercept)."""

    path: Array
    costs: Array
    status: Status
    message: str
    evaluations: int
    """How many costs or gradients of the whole data it asked for."""

    def __post_init__(self) -> None:
        self.path.flags.writeable = self.costs.flags.writeable = False

    @property
    def weights(self) -> Array:
        """Where it ended. A run on a design matrix has one weight for each column."""
        return self.path[-1, :]

    @property
    def line(self) -> Line:
        if len(self.weights) != 2:
            raise ValueError(f"This run has {len(self.weights)} weights, not a line. Use .weights.")
        return Line(*self.weights.tolist())

    @property
    def slope(self) -> float:
        return self.line.slope

    @property
    def intercept(self) -> float:
        return self.line.intercept

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def __repr__(self) -> str:
        if self.status == "diverged":
            return self.message
        listed = ", ".join(f"{weight:.5g}" for weight in self.weights)
        found = self.line if len(self.weights) == 2 else f"weights {listed}"
        return f"{found}, cost {self.cost:.4g}. {self.message}"
