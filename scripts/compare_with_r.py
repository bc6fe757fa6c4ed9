"""Hold lt.lm against real R on 1,200 fits: python -m scripts.compare_with_r [SEED]"""

import difflib
import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import linreg_teach as lt
from linreg_teach.linear_model import Fit

Case = dict[str, Any]


def read_cases(path: Path) -> list[Case]:
    return list(json.loads(path.read_text(encoding="utf-8")))


def table_of(case: Case) -> Any:
    table = pd.DataFrame(case["table"], case["rows"], dtype=None if case["formula"] else float)
    for name, levels in case["levels"].items():
        table[name] = pd.Categorical(table[name], levels)
    return table


def fit_of(case: Case) -> Fit:
    table = table_of(case)
    if case["formula"]:
        return lt.lm(case["formula"], table, weights=case["weights"])
    return lt.lm(table, y=table.columns[0], intercept=case["intercept"])


def differing_numbers(case: Case) -> list[str]:
    """The answers that do not agree with R's to 7 digits."""
    fit, new_x = fit_of(case), table_of(case).iloc[case["new_rows"]]
    if not case["formula"]:
        new_x *= 1.25
    elif fit.names != case["names"]:
        return [f"names: {fit.names}, where R has {case['names']}"]
    # R leaves rows that have no weight out of these three.
    counted = slice(None) if fit.design.weights is None else fit.design.weights > 0
    asked = {
        "leverage": fit.leverage[counted],
        "cooks_distance": fit.cooks_distance[counted],
        "standardised_residuals": fit.standardised_residuals[counted],
        "confint": fit.confint(0.9),
        "confidence": fit.predict(new_x, "confidence"),
        "prediction": fit.predict(new_x, "prediction", level=0.8),
    }
    return [
        name
        for name, theirs in case["answers"].items()
        if not _agree(name, asked[name] if name in asked else getattr(fit, name), theirs)
    ]


def _agree(name: str, ours: Any, theirs: Any) -> bool:
    ours, theirs = np.ravel(ours), np.array(theirs, float)
    # A residual near 0 is a difference of large numbers, and has fewer digits than its neighbours.
    by_row = name in ("residuals", "standardised_residuals", "cooks_distance")
    floor = 1e-7 * np.nan_to_num(np.abs(theirs)).mean() if by_row else 1e-300
    return ours.shape == theirs.shape and np.allclose(ours, theirs, 1e-7, floor, equal_nan=True)


def from_residuals(summary: str) -> list[str]:
    return summary.strip("\n").split("\n\n", 1)[1].split("\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "survey.json")
        seed = sys.argv[1] if sys.argv[1:] else "1"
        subprocess.run(["Rscript", "scripts/r/survey.R", path, seed], check=True)
        cases = read_cases(path)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        numbers = differing_numbers(case)
        summaries = from_residuals(case["summary"]), from_residuals(fit_of(case).summary())
        lines = list(difflib.unified_diff(*summaries, "R", "ours", lineterm="", n=0))
        kind = "with a formula" if case["formula"] else "of plain columns"
        counts[kind].update(fits=1, numbers=not numbers, summaries=not lines)
        if numbers or lines:
            print(f"== {case['name']} {case['formula'] or ''}", *numbers, *lines, sep="\n")
    for kind, count in counts.items():
        print(
            f"Of {count['fits']} fits {kind}, {count['numbers']:d} agree in every number to 7 "
            f"digits, and {count['summaries']:d} have identical summaries."
        )


if __name__ == "__main__":
    main()
