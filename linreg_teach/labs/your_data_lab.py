"""Lesson 11: fit a shipped data set, or two columns of a file of your own."""

import os
from functools import partial
from typing import Any

from ..figures.drawing.backdrop import Backdrop
from ..figures.scenes.your_data import with_best_line
from ..maths.samples import Samples, require_samples
from .data_chooser import DataChooser
from .engine.controls import Choice
from .engine.samples_lab import SamplesLab


def your_data(data: Samples | str | os.PathLike[str] | None = None) -> SamplesLab:
    """Start on some Samples, on a file, or on the cars. What is chosen is the lab's `.samples`."""
    path = data if isinstance(data, str | os.PathLike) else None
    chooser = DataChooser(require_samples(data) if path is None and data is not None else None)

    def backdrop_for(menu: Choice[Any], option: object) -> Backdrop | None:
        samples = chooser.preview(menu, option)
        return None if samples is None else with_best_line(samples).backdrop

    lab = SamplesLab(
        "your own data",
        chooser.controls,
        lambda: with_best_line(chooser.samples()),
        chooser.samples,
        previews={menu: partial(backdrop_for, menu) for menu in chooser.previewed},
    )
    if path is not None:
        from ..datasets.reader import load

        # Outside the lab, so that a wrong path is raised in the cell that gave it.
        file = load(path)
        lab.react(lambda: chooser.add_file(lambda: file))
    return lab
