"""Numbers as R shows them: a group shares one notation and one count of decimals."""

import math
import sys
from collections.abc import Iterable, Sequence

DIGITS = 4
LEAST_P = sys.float_info.epsilon


def together(values: Sequence[float], digits: int = DIGITS) -> list[str]:
    """The fewest decimals that give every value `digits` significant digits, or all it has.

    The notation is scientific only where that is narrower.
    """
    finite = [value for value in values if math.isfinite(value)]
    if not finite:
        return [_in_style(value, "") for value in values]
    needs = [_significant(value, digits) for value in finite]
    plain = f"z.{max(0, *(count - 1 - power for count, power in needs))}f"
    scientific = f"z.{max(count for count, _ in needs) - 1}e"
    style = min(plain, scientific, key=lambda style: max(len(format(v, style)) for v in finite))
    return [_in_style(value, style) for value in values]


def alone(value: float, digits: int = DIGITS) -> str:
    return together([value], digits)[0]


def _significant(value: float, digits: int) -> tuple[int, int]:
    """How many digits are left after rounding and dropping final zeros, and the power of ten."""
    mantissa, power = f"{abs(value):.{digits - 1}e}".split("e")
    return len(mantissa.replace(".", "").rstrip("0")) or 1, int(power)


def _in_style(value: float, style: str) -> str:
    if math.isfinite(value):
        return format(value, style)
    return {math.inf: "Inf", -math.inf: "-Inf"}.get(value, "NaN")


def rounded(values: Iterable[float], decimals: int) -> list[float]:
    return [round(value, decimals) for value in values]


def statistic(value: float) -> str:
    """R² or F: four significant digits in at least five places."""
    return _in_style(value, f"z.{DIGITS}g").rjust(DIGITS + 1)


def p_column(values: Sequence[float]) -> list[str]:
    """Those from 0.0001 up form one group and smaller ones another; the tiniest get a bound."""
    shown: dict[float, str] = {}
    for low, high in [(1e-4, math.inf), (LEAST_P, 1e-4)]:
        group = [p for p in values if low <= p < high]
        shown.update(zip(group, together(group, DIGITS - 1), strict=True))
    has_room = any(len(text) > len("<2e-16") for text in shown.values())
    bound = "< 2e-16" if has_room else "<2e-16"
    return ["NaN" if math.isnan(p) else shown.get(p, bound) for p in values]


def p_alone(p: float) -> str:
    if math.isnan(p):
        return "NA"
    return "< 2.2e-16" if p < LEAST_P else alone(p)
