"""Time each feature beside its peers, and print the figures as Markdown tables."""

import argparse
import os
import platform
from collections.abc import Iterable, Sequence

import linreg_teach as lt

from . import controls, formulas, lessons, losses, maths, model_selection, reader

PARTS = ("maths", "formulas", "reader", "losses", "selection", "waits", "controls", "3d", "lessons")


def print_table(rows: Iterable[Sequence[str]]) -> None:
    for number, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--labs", nargs="+", default=dir(lt.labs), help="whose controls to time")
    parser.add_argument("--n", type=int, default=50, help="the size of the labs' data")
    parser.add_argument("--round-trip", type=int, default=0, metavar="MS", help="a delay to add")
    parser.add_argument("--drags", type=int, default=3, help="of each slider and picture")
    parser.add_argument("--drags-only", action="store_true", help="time no switch, menu or button")
    parser.add_argument("--kernels", type=int, default=3, help="Run Alls of each lesson")
    options = parser.parse_args()
    # Each is a generator, which does nothing until it is printed.
    tables = {
        "maths": maths.against_peers(),
        "formulas": formulas.against_statsmodels(),
        "reader": reader.against_pandas(),
        "losses": losses.against_peers(),
        "selection": model_selection.against_scikit_learn(),
        "waits": maths.waits(),
        "controls": controls.controls(
            options.labs, options.n, options.round_trip, options.drags, options.drags_only
        ),
        "3d": controls.beside_3d(),
        "lessons": lessons.lessons(options.kernels),
    }
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    for part in options.parts:
        print(f"\n## {part}\n")
        print_table(tables[part])


main()
