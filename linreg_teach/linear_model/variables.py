"""The values of a formula's variables: columns, factors, and R's functions of them."""

import functools
import inspect
import math
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd

from ..basics import checks
from ..basics.checks import Array
from ..basics.dates import DayZero, is_missing
from ..basics.samples import DATES_FOR_NUMBERS
from .formula import Call, Column, Tree, Variable, columns_in
from .printing import alone

MOST_DEGREE = 30
# No model has room for this many, so sorting them would only delay the refusal.
MOST_SORTED_LEVELS = 10_000
LOGICAL = ["FALSE", "TRUE"]
# R sorts these before digits, and digits before letters.
PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"


class Factor(NamedTuple):
    codes: NDArray[np.intp]
    """Each row's place in `levels`, or -1 where its value is missing."""
    levels: list[str]

    def recoded(self, levels: list[str]) -> Factor:
        """The same rows with other levels. A row whose level is not among them becomes missing."""
        places = {level: place for place, level in enumerate(levels)}
        new_codes = [places.get(level, -1) for level in self.levels]
        return Factor(np.array([*new_codes, -1])[self.codes], levels)

    def used_levels(self) -> list[str]:
        counts = np.bincount(self.codes + 1, minlength=len(self.levels) + 1)[1:]
        return [level for level, count in zip(self.levels, counts, strict=True) if count]


# Numbers have one row for each column that they add to the model, which only poly makes several.
Value = Array | Factor


def missing_rows(value: Value) -> NDArray[np.bool_]:
    return value.codes < 0 if isinstance(value, Factor) else np.isnan(np.atleast_2d(value)[0])


def numbers(value: Value | float | str) -> Array:
    if isinstance(value, Factor) and value.levels == LOGICAL:
        return np.where(value.codes < 0, np.nan, value.codes)
    if isinstance(value, Factor | str):
        shown = value if isinstance(value, str) else next(iter(value.levels), "")
        raise ValueError(f"it needs numbers, but is given labels such as {shown!r:.40}.")
    if isinstance(value, tuple):
        raise ValueError("c() is only for the levels of a factor.")
    if np.ndim(value) > 1:
        raise ValueError("poly() gives several columns, so it must stand alone as a predictor.")
    return np.asarray(value, float)


def factor(x: Any) -> Factor:
    """The levels are in a Categorical's own order, or else sorted."""
    if isinstance(x, Factor):
        return x
    values = x if hasattr(x, "dtype") else np.array(x, object)
    codes, found = pd.factorize(values, sort=checks.is_categorical(x))
    items = list(found)
    if len(items) > MOST_SORTED_LEVELS:
        return Factor(codes, list(map(str, items)))
    labels = [_level(item) for item in items]
    if checks.is_categorical(x):
        order = labels
    elif set(labels) <= set(LOGICAL):
        order = LOGICAL
    elif all(isinstance(item, str) for item in items):
        order = sorted(labels, key=_dictionary_order)
    elif (text := next((item for item in items if isinstance(item, str)), None)) is not None:
        raise ValueError(f"it mixes text, such as {text!r:.40}, with other values. Correct it.")
    else:
        order = [_level(item) for item in sorted(items)]
    return Factor(codes, labels).recoded(list(dict.fromkeys(order)))


def _chosen_factor(x: Any, levels: Any = None) -> Factor:
    given = factor(x)
    if levels is None:
        return given
    return given.recoded(list(dict.fromkeys(_level(level) for level in levels)))


def _level(item: object) -> str:
    if isinstance(item, bool | np.bool_):
        return LOGICAL[int(item)]
    if isinstance(item, int | float | np.integer | np.floating):
        # 6 and 6.0 are one level. A long whole number, such as an ID, keeps all its digits.
        value = float(item)
        return str(int(item)) if 1e15 <= abs(value) < math.inf else alone(value, digits=15)
    return str(item)


def _dictionary_order(text: str) -> tuple[list[int], str, str]:
    """Accents and capitals only break ties, as in R: a, A, b, B."""
    lower = unicodedata.normalize("NFD", text.casefold())
    ranks = [
        PUNCTUATION.index(c) - len(PUNCTUATION) if c in PUNCTUATION else ord(c)
        for c in lower
        if not unicodedata.combining(c)
    ]
    return ranks, lower, text.swapcase()


class Evaluator:
    """Computes variables, and treats every later table as it treated the first.

    So new rows get the fitted rows' day zero, mean and polynomials, not their own.
    """

    def __init__(self, logical_is_factor: bool) -> None:
        self._logical_is_factor = logical_is_factor
        self._is_factor: dict[Hashable, bool] = {}
        self._learned: dict[Call, Callable[[Any], Any]] = {}
        self.day_zeros: dict[Hashable, DayZero] = {}

    def read(self, name: Hashable, values: Any) -> Value:
        if name not in self._is_factor:
            self._is_factor[name] = self._holds_labels(values)
        if self._is_factor[name]:
            try:
                return factor(values)
            except (TypeError, ValueError) as error:
                raise ValueError(f"The column {name!r} cannot be a factor: {error}") from None
        column, day_zero = checks.dated_column(
            values, f"The column {name!r}", self.day_zeros.get(name)
        )
        if self.day_zeros.setdefault(name, day_zero) is None and day_zero:
            raise ValueError(DATES_FOR_NUMBERS)
        return column

    def _holds_labels(self, values: Any) -> bool:
        if isinstance(values, str) or not np.iterable(values) or getattr(values, "ndim", 1) != 1:
            return False
        first = next((item for item in values if not is_missing(item)), None)
        is_logical = self._logical_is_factor and isinstance(first, bool | np.bool_)
        return is_logical or isinstance(first, str) or checks.is_categorical(values)

    def value(self, variable: Variable, columns: Mapping[Hashable, Value], rows: int) -> Value:
        if isinstance(variable.tree, Column):
            return columns[variable.tree.name]
        try:
            with np.errstate(all="ignore"):
                value: Value = self._evaluate(variable.tree, columns)
            shape = getattr(value.codes if isinstance(value, Factor) else value, "shape", ())
            if shape[-1:] != (rows,):
                raise ValueError("it must give one value for each row, so use a column in it.")
            sizes = 0 if isinstance(value, Factor) else np.abs(np.atleast_2d(value)).max(axis=0)
            undefined = missing_rows(value) | (sizes > checks.LARGEST)
            for name in columns_in(variable.tree):
                undefined &= ~missing_rows(columns[name])
            if undefined.any():
                raise ValueError(
                    f"it is undefined or too large in row {undefined.argmax() + 1}. "
                    "Remove such rows, or change the formula."
                )
        except ValueError as error:
            raise ValueError(f"{variable.label} cannot be computed: {error}") from None
        return value

    def _evaluate(self, tree: Tree, columns: Mapping[Hashable, Value]) -> Any:
        if not isinstance(tree, Call):
            return columns[tree.name] if isinstance(tree, Column) else tree
        function = FUNCTIONS.get(tree.function) or LEARNERS.get(tree.function)
        if function is None:
            known = ", ".join(name for name in FUNCTIONS | LEARNERS if name[0].isalpha())
            raise ValueError(
                f"there is no function {tree.function}. A formula can use {known}. If this is a "
                "column's name, put it between backticks, as in `mass (kg)`."
            )
        arguments = [self._evaluate(branch, columns) for branch in tree.arguments]
        keywords = {word: self._evaluate(branch, columns) for word, branch in tree.keywords}
        try:
            if tree.function in FUNCTIONS:
                return function(*arguments, **keywords)
            if tree not in self._learned:
                self._learned[tree] = function(*arguments, **keywords)
            return self._learned[tree](arguments[0])
        except TypeError, IndexError:
            words = ", ".join(inspect.signature(function).parameters)
            raise ValueError(f"write it as {tree.function}({words}).") from None


def _of_numbers(function: Callable[..., Any]) -> Callable[..., Array]:
    return lambda *x: np.asarray(function(*map(numbers, x)), float)


def _of_one(function: Callable[[Array], Array]) -> Callable[..., Array]:
    return lambda x: function(numbers(x))


def _test(function: Callable[..., Any]) -> Callable[..., Factor]:
    """A comparison or a logical operator. Its answer is missing where an operand is."""

    def answer(*operands: Any) -> Factor:
        values = list(map(numbers, operands))
        return Factor(np.where(np.isnan(sum(values)), -1, function(*values)), LOGICAL)

    return answer


def _equals(left: Any, right: Any) -> Factor:
    for one, other in (left, right), (right, left):
        if isinstance(one, Factor) and one.levels != LOGICAL and isinstance(other, str | float):
            matches = one.recoded([_level(other)]).codes == 0
            return Factor(np.where(one.codes < 0, -1, matches), LOGICAL)
    return _test(np.equal)(left, right)


def _log(x: Any, base: Any = math.e) -> Array:
    return np.asarray(np.log(numbers(x)) / np.log(numbers(base)))


def _relevel(x: Any, ref: Any) -> Callable[[Any], Factor]:
    levels, first = factor(x).levels, _level(ref)
    if first not in levels:
        raise ValueError(f"ref must be one of the levels {listed(levels)}.")

    def reordered(new: Any) -> Factor:
        given = factor(new)
        return given.recoded(list(dict.fromkeys([first, *given.levels])))

    return reordered


def _known(x: Any) -> Array:
    values = np.atleast_1d(numbers(x))
    if np.isnan(values).all():
        raise ValueError("every value is missing.")
    return values[~np.isnan(values)]


def _summary(function: Callable[[Array], Any]) -> Callable[..., Callable[[Any], float]]:
    def learn(x: Any) -> Callable[[Any], float]:
        learned = float(function(_known(x)))
        return lambda _: learned

    return learn


def _sd(values: Array) -> float:
    return math.sqrt(values @ values / max(len(values) - 1, 1))


def _scale(x: Any, center: bool = True, scale: bool = True) -> Callable[[Any], Array]:
    if not (isinstance(center, bool) and isinstance(scale, bool)):
        raise ValueError("center and scale must be TRUE or FALSE.")
    mean = _known(x).mean() if center else 0.0
    size = _sd(_known(x) - mean) if scale else 1.0
    return lambda new: (numbers(new) - mean) / size


def _poly(x: Any, degree: Any = 1, *, raw: bool = False) -> Callable[[Any], Array]:
    """Polynomials that are orthonormal on the fitted x, each made from the two before it."""
    degree = checks.count(degree, "the degree", least=1, most=MOST_DEGREE)
    if raw:
        return lambda new: numbers(new) ** np.arange(1, degree + 1)[:, np.newaxis]
    known = _known(x)
    if len(np.unique(known[:1000])) <= degree and len(np.unique(known)) <= degree:
        raise ValueError(
            f"the degree must be less than the number of different values, {len(np.unique(known))}."
        )
    mean, steps = known.mean(), list[tuple[float, float]]()

    def polynomials(new: Any) -> Array:
        x = numbers(new) - mean
        rows, size = [np.zeros_like(x), np.full_like(x, len(known) ** -0.5)], 0.0
        for k in range(degree):
            shift = steps[k][0] if k < len(steps) else x @ rows[-1] ** 2
            following = (x - shift) * rows[-1] - size * rows[-2]
            if k == len(steps):
                steps.append((shift, math.sqrt(following @ following)))
            size = steps[k][1]
            rows.append(following / size)
        return np.array(rows[2:])

    polynomials(known)  # The first call finds the steps, and later calls repeat them.
    return polynomials


def listed(items: Sequence[Hashable]) -> str:
    first = ", ".join(f"{item!r:.60}" for item in items[:20])
    return f"{first}, …" if len(items) > 20 else first


_not = _test(np.logical_not)
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "I": lambda x: x,
    "factor": _chosen_factor,
    "c": lambda *items: items,
    "as.factor": factor,
    "as.numeric": lambda x: numbers(x),
    "log": _log,
    **{
        name: _of_one(getattr(np, name))
        for name in ("log10", "log2", "log1p", "exp", "sqrt", "abs", "sin", "cos")
    },
    "pmin": _of_numbers(lambda a, b: np.minimum(a, b)),
    "pmax": _of_numbers(lambda a, b: np.maximum(a, b)),
    "+": _of_numbers(lambda a, b=0: a + b),
    "-": _of_numbers(lambda a, b=None: -a if b is None else a - b),
    "*": _of_numbers(np.multiply),
    "/": _of_numbers(np.divide),
    "^": _of_numbers(np.power),
    "<": _test(np.less),
    "<=": _test(np.less_equal),
    ">": _test(np.greater),
    ">=": _test(np.greater_equal),
    "==": _equals,
    "!=": lambda left, right: _not(_equals(left, right)),
    "!": _not,
    "&": _test(lambda *parts: functools.reduce(np.logical_and, parts)),
    "|": _test(lambda *parts: functools.reduce(np.logical_or, parts)),
}
# Each of these looks at the fitted rows, and returns the function to apply to any rows.
LEARNERS: dict[str, Callable[..., Callable[[Any], Any]]] = {
    "poly": _poly,
    "scale": _scale,
    "relevel": _relevel,
    "mean": _summary(np.mean),
    "median": _summary(np.median),
    "sd": _summary(lambda values: _sd(values - values.mean())),
}
