"""Hold lt.lm against real R on 800 data sets: python -m scripts.compare_with_r [SEED]"""

import difflib
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import linreg_teach as lt
from linreg_teach.linear_model.fit import Fit

Case = dict[str, Any]


def read_cases(path: Path) -> list[Case]:
    return list(json.loads(path.read_text(encoding="utf-8")))


def table_of(case: Case) -> Any:
    return pd.DataFrame(case["table"], index=case["rows"], dtype=float)


def fit_of(case: Case) -> Fit:
    table = table_of(case)
    return lt.lm(table, y=table.columns[0], intercept=case["intercept"])


def differing_numbers(case: Case) -> list[str]:
    """The answers that do not agree with R's to 7 digits."""
    fit, new_x = fit_of(case), table_of(case).head(3) * 1.25
    asked = {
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
    return summary[summary.index("Residuals:") :].rstrip("\n").split("\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "survey.json")
        seed = sys.argv[1] if sys.argv[1:] else "1"
        subprocess.run(["Rscript", "scripts/r/survey.R", path, seed], check=True)
        cases = read_cases(path)
    counts: Counter[str] = Counter()
    for case in cases:
        numbers = differing_numbers(case)
        summaries = from_residuals(case["summary"]), from_residuals(fit_of(case).summary())
        lines = list(difflib.unified_diff(*summaries, "R", "ours", lineterm="", n=0))
        counts.update(numbers=not numbers, summaries=not lines)
        if numbers or lines:
            print(f"== {case['name']}", *numbers, *lines, sep="\n")
    print(
        f"Of {len(cases)} data sets, {counts['numbers']:d} agree in every number to 7 digits, "
        f"and {counts['summaries']:d} have identical summaries."
    )


if __name__ == "__main__":
    main()
