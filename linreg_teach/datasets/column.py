"""One column of text on its way to becoming numbers."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..basics.checks import Array
from .cells import Rows


@dataclass(frozen=True)
class Column:
    name: str
    cells: NDArray[Any]
    rows: Rows
    """The row of the file, from 1, in which each cell stands."""

    def cite(self, index: int | Any) -> str:
        return f"{str(self.cells[index])!r:.60} in row {self.rows[index]:,}"

    def refusal(self, index: int | Any, fault: str) -> ValueError:
        return ValueError(f"Column {self.name!r} holds {self.cite(index)}, {fault}")


class Reading(NamedTuple):
    """A column's numbers, their unit, and what had to be decided to get them."""

    values: Array
    unit: str = ""
    notes: tuple[str, ...] = ()
