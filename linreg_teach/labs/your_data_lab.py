"""Lesson 11: fit a shipped data set, or two columns of a file of your own."""

import os

from ..figures.scenes.your_data import with_best_line
from ..maths.samples import Samples, require_samples
from .data_chooser import DataChooser
from .samples_lab import SamplesLab


def your_data(data: Samples | str | os.PathLike[str] | None = None) -> SamplesLab:
    """Start on some Samples, on a file, or on the cars. What is chosen is the lab's `.samples`."""
    is_path = isinstance(data, str | os.PathLike)
    chooser = DataChooser(None if is_path or data is None else require_samples(data))
    lab = SamplesLab(
        "your own data",
        chooser.controls,
        lambda: with_best_line(chooser.samples()),
        chooser.samples,
    )
    if isinstance(data, str | os.PathLike):
        from ..datasets.reader import load

        name, content = load(data)
        lab.react(lambda: chooser.add_file(name, content))
    return lab
