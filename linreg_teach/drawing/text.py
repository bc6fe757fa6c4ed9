"""Numbers and names as pictures show them."""

import math

from ..basics.wording import counted
from ..maths.bowl import Bowl


def number(value: float, digits: int = 3, least_power: int = -4) -> str:
    """At least `digits` significant digits, with an exponent only for very large or small."""
    if not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value, "undefined")
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if least_power <= int(exponent) < max(6, digits):
        return fixed(value, max(digits - 1 - int(exponent), 0))
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def fixed(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")


def stepped(value: float, step: float) -> str:
    """Just the digits that tell apart values which lie `step` apart."""
    place = math.floor(math.log10(step) + 1e-9)
    if place >= -6 and abs(value) < 1e7:
        return fixed(value, max(-place, 0))
    if abs(value) < step / 2:
        return "0"
    return number(value, max(math.floor(math.log10(abs(value))) - place + 1, 1))


def equation(slope: float, intercept: float, bowl: Bowl | None = None) -> str:
    """h(x) = 4.51x + 0.511. Given the data's bowl, it has the digits that a far-off x needs."""
    digits = 3
    if bowl is not None and bowl.sd_x:
        offset = max(abs(bowl.mean_x) / bowl.sd_x, abs(bowl.mean_y) / bowl.y_scale, 1)
        digits = min(digits + int(math.log10(offset)), 15)
    times = "·" if "e" in (shown := number(slope, digits)) else ""
    return (
        f"h(x) = {shown}{times}x {'−' if intercept < 0 else '+'} {number(abs(intercept), digits)}"
    )


def fit_summary(bowl: Bowl, n: int) -> str:
    explained = f", with R² = {fixed(bowl.r_squared, 3)}" if bowl.sd_y else ""
    line = equation(*bowl.best, bowl)
    return f"The best line through {counted(n, 'data point')} is {line}{explained}."


def short_name(name: str, longest: int = 32) -> str:
    """A column's name on one line that fits beside an axis."""
    name = " ".join(name.split())
    return name if len(name) <= longest else name[: longest - 1] + "…"
