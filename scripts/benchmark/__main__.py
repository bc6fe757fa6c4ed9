"""Time each feature beside its peers, and print the figures as Markdown tables."""

import argparse
import os
import platform
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from . import browser, maths

PARTS: dict[str, Callable[[], Iterable[Sequence[str]]]] = {
    "maths": maths.against_peers,
    "waits": maths.waits,
    "controls": browser.controls,
    "lessons": browser.lessons,
}


def print_table(rows: Iterable[Sequence[str]]) -> None:
    for number, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--labs", nargs="+", help="time the controls of only these labs")
    parser.add_argument("--sizes", nargs="+", type=int, default=browser.SIZES, help="their n")
    parser.add_argument("--kernels", type=int, default=3, help="Run Alls of each lesson")
    options = parser.parse_args()
    parts = PARTS | {
        "controls": partial(browser.controls, options.labs, options.sizes),
        "lessons": partial(browser.lessons, options.kernels),
    }
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    for part in options.parts:
        print(f"\n## {part}\n")
        print_table(parts[part]())


main()
