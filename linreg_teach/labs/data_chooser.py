"""The controls by which a student picks a data set or a file, and two of its columns."""

from typing import TYPE_CHECKING, Any

from ..basics.samples import Samples
from ..datasets.ambiguity import AmbiguousError
from ..datasets.shipped import CREDITS, load_dataset
from .engine.controls import Choice, Control
from .file_controls import Fetch, PathBox, Upload

if TYPE_CHECKING:
    from ..datasets.reader import DataFile
    from ..datasets.table import Table


class DataChooser:
    def __init__(self, given: Samples | None) -> None:
        sources: dict[str, Samples | DataFile] = {} if given is None else {"your samples": given}
        sources |= {name: load_dataset(name) for name in CREDITS}
        self._source = Choice("data", sources, self._open_source)
        self._sheet: Choice[str] = Choice("sheet", {}, lambda: self._open_table(self._sheet.value))
        self._x: Choice[int] = Choice("x", {}, lambda: self._choose(self._x, self._y))
        self._y: Choice[int] = Choice("y", {}, lambda: self._choose(self._y, self._x))
        self._reading: Choice[dict[str, Any]] = Choice("read with", {}, self._settle)
        self.controls: list[Control] = [
            *(self._source, Upload(self.add_file), PathBox(self.add_file)),
            *(self._sheet, self._x, self._y, self._reading),
        ]
        self._table: Table | None = None
        self._samples: Samples | None = None
        self._columns = [0, 1]
        self._settled: dict[str, Any] = {}
        self._open_source()

    def samples(self) -> Samples:
        """Never the data of an earlier choice, which a later cell would take for this one's."""
        if self._samples is None:
            raise ValueError("The file has not been read yet. See the message under the lab.")
        return self._samples

    def add_file(self, fetch: Fetch) -> None:
        # The reader brings pandas, which is slow to load.
        from ..datasets.reader import DataFile

        self._samples = None
        name, content = fetch()
        kept = {label: s for label, s in self._source.options.items() if isinstance(s, Samples)}
        file = DataFile(name, content)
        self._source.set_options(kept | {f"file {name}": file}, file)
        self._open_source()

    def _open_source(self) -> None:
        source = self._source.value
        sheets = [] if isinstance(source, Samples) else source.sheet_names
        self._sheet.set_options({name: name for name in sheets} if len(sheets) > 1 else {})
        self._open_table(None)

    def _open_table(self, sheet: str | None) -> None:
        source, self._table, self._samples = self._source.value, None, None
        if isinstance(source, Samples):
            names, offered, self._columns = [source.x_name, source.y_name], [0, 1], [0, 1]
        else:
            # If no table is found, the menus must not offer the columns of the last one.
            for emptied in (self._x, self._y, self._reading):
                emptied.set_options({})
            with source.named_in_errors():
                self._table = table = source.table(sheet)
                self._columns = table.choose(None, None, first_two=True)
            names, offered = table.names, table.layout.valued
            if self._sheet.options:
                self._sheet.value = table.sheet.name
        labels = {
            names[i] if names.count(names[i]) == 1 else f"{names[i]} [{i + 1}]": i for i in offered
        }
        for menu, column in zip((self._x, self._y), self._columns, strict=True):
            menu.set_options(labels, column)
        self._read_afresh()

    def _choose(self, changed: Choice[int], other: Choice[int]) -> None:
        """Picking the column that the other menu has swaps the two."""
        if changed.value == other.value:
            (other.value,) = set(self._columns) - {changed.value}
        self._columns = [self._x.value, self._y.value]
        self._read_afresh()

    def _read_afresh(self) -> None:
        self._settled = {}
        self._reading.set_options({})
        self._read()

    def _settle(self) -> None:
        self._settled |= self._reading.value
        self._read()

    def _read(self) -> None:
        source, self._samples = self._source.value, None
        if isinstance(source, Samples):
            self._samples = source if self._columns == [0, 1] else _swapped(source)
            return
        assert self._table
        try:
            with source.named_in_errors():
                self._samples = self._table.samples(self._columns, **self._settled)
        except AmbiguousError as doubt:
            (argument,) = next(iter(doubt.readings.values()))
            self._reading.set_options({"choose…": {argument: None}} | doubt.readings)
            raise ValueError(f'{doubt.cause} Say which in the "read with" menu.') from None


def _swapped(data: Samples) -> Samples:
    return Samples(data.y, data.x, data.y_name, data.x_name, origin=data.origin)
