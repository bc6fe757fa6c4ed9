"""Lesson 11: fit a shipped data set, or two columns of a file of your own."""

import os

from ..basics.samples import Samples, require_samples
from ..figures.scenes.your_data import with_best_line
from .data_chooser import DataChooser
from .engine.samples_lab import SamplesLab


def your_data(data: Samples | str | os.PathLike[str] | None = None) -> SamplesLab:
    """Start on some Samples, on a file, or on the cars. What is chosen is the lab's `.samples`."""
    path = data if isinstance(data, str | os.PathLike) else None
    chooser = DataChooser(require_samples(data) if path is None and data is not None else None)
    lab = SamplesLab(
        "your own data",
        chooser.controls,
        lambda: with_best_line(chooser.samples()),
        chooser.samples,
    )
    if path is not None:
        from ..datasets.reader import load

        # Outside the lab, so that a wrong path is raised in the cell that gave it.
        file = load(path)
        lab.react(lambda: chooser.add_file(lambda: file))
    return lab
