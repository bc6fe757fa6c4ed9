"""Lesson 11: fit a shipped data set, or two columns of a file of your own."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

from .. import drawing as draw
from ..basics.samples import ConstantXError, Samples, require_samples
from ..datasets.options import Options, Question
from ..datasets.shipped import DATASETS, load_dataset
from .engine import Choice, Control, Lab
from .engine.files import File, Message, PathBox, Upload
lazy from ..datasets.reader import DataFile, load
lazy from ..datasets.table import Table

_OPTIONS = {field.name for field in fields(Options)}
# The reader's messages name arguments, which nobody can type into a lab.
_ARGUMENT = rf"\b(?:{'|'.join(['sheet', *_OPTIONS])})="
_PYTHON_ADVICE = re.compile(rf" \([^()]*{_ARGUMENT}[^()]*\)|(?<=[.?]) [^.?]*{_ARGUMENT}.*")


def your_data(data: Samples | str | os.PathLike[str] | None = None, **settings: object) -> Lab:
    """Start on some Samples, on a file, or on the cars. The lab's `.samples` is what is chosen.

    Keywords: source, sheet, x, y, path.
    """
    if isinstance(data, str | os.PathLike):
        chooser = Chooser(None)
        chooser.upload.open(File(*load(data)))
    else:
        chooser = Chooser(None if data is None else require_samples(data))

    def picture() -> draw.Picture:
        if (chosen := chooser.chosen) is None:
            empty = draw.Backdrop("No data.", [])
            return draw.Picture(
                empty, caption="There is no plot, because the file has not been read yet."
            )
        plot = draw.DataPlot(chosen)
        marks, legend, verdict = plot.samples(), [draw.SAMPLES], str(ConstantXError(chosen))
        if chosen.bowl.sd_x:
            marks.insert(0, plot.line(draw.BEST_LINE, *chosen.bowl.best))
            legend.append(draw.BEST_LINE)
            verdict = draw.fit_summary(chosen.bowl, len(chosen))
        description = f"{chosen.y_name} against {chosen.x_name}, with the best line."
        origin = _PYTHON_ADVICE.sub("", " ".join([chosen.origin, *chosen.notes]))
        backdrop = draw.Backdrop(description, [plot.panel], marks, legend)
        return draw.Picture(backdrop, caption=f"{verdict}\n{origin}".rstrip())

    return Lab("your own data", chooser.controls, picture, settings, chooser.samples)


class Chooser:
    """Each menu fills the ones after it: the source, then its sheet, then its columns."""

    def __init__(self, given: Samples | None) -> None:
        self._sets: dict[str, Samples | File] = {} if given is None else {"your data": given}
        self._sets |= {name: load_dataset(name) for name in DATASETS}
        self.upload, self._message = Upload(self._add_file), Message()
        self._source = Choice("data", self._sets, self._open_source)
        self._sheet: Choice[str] = Choice("sheet", {}, self._open_sheet)
        self._x: Choice[int] = Choice("x", {}, lambda: self._choose(self._x, self._y))
        self._y: Choice[int] = Choice("y", {}, lambda: self._choose(self._y, self._x))
        self._question: Choice[dict[str, Any]] = Choice("read with", {}, self._answer)
        self._answers = Control({}, self._open_table)
        self.controls: dict[str, Control] = {
            "file": self.upload, "path": PathBox(self._open_path), "source": self._source,
            "sheet": self._sheet, "answers": self._answers, "x": self._x, "y": self._y,
            "question": self._question, "message": self._message,
        }  # fmt: skip
        self._file: DataFile | None = None
        self._table: Table | None = None
        self._columns: list[int] = []
        self.chosen: Samples | None = None
        self._open_source()

    def samples(self) -> Samples:
        """Never the data of an earlier choice, which a later cell would take for this one's."""
        if self.chosen is None:
            raise ValueError(f"The lab has not read its file yet. {self._message.text}")
        return self.chosen

    def _open_path(self, path: str) -> None:
        try:
            self.upload.open(File(*load(path)))
        except ValueError as error:
            self._message.say(str(error))

    def _add_file(self) -> None:
        label = f"file {self.upload.value.name}"
        self._source.offer(self._sets | {label: self.upload.value}, label)
        self._open_source()

    def _open_source(self) -> None:
        source, self._file = self._source.chosen, None
        self._sheet.offer({})
        if isinstance(source, Samples):
            self._offer_columns([source.x_name, source.y_name], [0, 1], [0, 1])
            self._read()
            return
        self._offer_columns([], [], [])
        with self._explaining():
            if source.problem:
                raise ValueError(f"{source.name}: {source.problem}")
            self._file = DataFile(source.name, source.content)
            if len(sheets := self._file.sheet_names) > 1:
                self._sheet.offer({"first table": "", **{name: name for name in sheets}})
        if self._file:
            self._open_sheet()

    def _open_sheet(self) -> None:
        self._columns = []
        if self._answers.value:
            self._answers.set({})
        else:
            self._open_table()

    def _open_table(self) -> None:
        if not isinstance(answers := self._answers.value, dict) or set(answers) - _OPTIONS:
            raise ValueError("It must hold arguments of read_samples, as in {'header': 1}.")
        if self._file is None:
            return
        columns, self._table = self._columns, None
        self._offer_columns([], [], [])
        with self._explaining():
            sheet = self._sheet.chosen if self._sheet.options else ""
            table = self._file.table(sheet or None, Options(**answers))
            if not (columns and set(columns) <= set(table.usable)):
                columns = table.first_two()
            self._offer_columns(table.names, table.usable, columns)
            self._table = table
        if self._table:
            self._read()

    def _offer_columns(self, names: list[str], usable: list[int], columns: list[int]) -> None:
        labels = {
            i: names[i] if names.count(names[i]) == 1 else f"{names[i]} [{i + 1}]" for i in usable
        }
        options = {label: index for index, label in labels.items()}
        for place, menu in enumerate([self._x, self._y]):
            menu.offer(options, labels[columns[place]] if columns else None)
        self._columns = columns

    def _choose(self, changed: Choice[int], other: Choice[int]) -> None:
        """If both menus would now have the same column, the two swap columns."""
        if changed.chosen == other.chosen:
            (freed,) = set(self._columns) - {changed.chosen}
            other.set(next(label for label, index in other.options.items() if index == freed))
        self._columns = [self._x.chosen, self._y.chosen]
        self._read()

    def _answer(self) -> None:
        self._answers.set(self._answers.value | self._question.chosen)

    def _read(self) -> None:
        source = self._source.chosen
        with self._explaining():
            if isinstance(source, File):
                self.chosen = self._table.samples(*self._columns) if self._table else None
            elif self._columns == [0, 1]:
                self.chosen = source
            else:
                self.chosen = source.swapped()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Take the old data away, and put any problem or question beside the controls."""
        self.chosen, problem, answers = None, "", {}
        try:
            yield
        except Question as doubt:
            answers = {words: {doubt.argument: value} for words, value in doubt.answers.items()}
            problem = f'{self.upload.value.name}: {doubt.question} Answer in the "read with" menu.'
        except ValueError as error:
            problem = _PYTHON_ADVICE.sub("", str(error))
        self._question.offer({"choose…": {}} | answers if answers else {})
        self._message.say(problem)
