"""From a table to the numbers that are fitted: the complete rows, and the columns of each term."""

import itertools
import math
import re
import reprlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ..basics import checks
from ..basics.checks import Array
from ..basics.samples import Samples, days_between
from ..basics.wording import counted
from .formula import Column, Formula, Term, Variable, columns_in, parse
from .printing import as_term
from .variables import LOGICAL, Evaluator, Factor, Value, listed, missing_rows, numbers

MOST_PREDICTORS = 1000
MOST_VALUES = 50_000_000
# Text with more levels than this, most of them numbers, is a damaged column of numbers.
MANY_LEVELS = 10
# The keys of columns that have no name of their own.
RESPONSE, WEIGHTS = "the response", "the weights"


def design_of_formula(text: str, data: Any, weights: Any) -> Design:
    if isinstance(data, Samples):
        table = {"x": data.x, "y": data.y, data.x_name: data.x, data.y_name: data.y}
        return Design(parse(text, [data.x_name]), data, table, weights, typed=True)
    if not _is_table(data):
        raise ValueError(
            'Give a DataFrame or a dict of columns after the formula, as in lt.lm("y ~ x", table).'
        )
    return Design(parse(text, list(data)), data, data, weights, typed=True)


def design_of_columns(data: Any, y: Hashable, x: Any, intercept: bool, weights: Any) -> Design:
    if isinstance(y, str) and "~" in y and not (_is_table(data) and y in data):
        raise ValueError(f"The formula comes first: write lt.lm({y!r}, data).")
    names: list[Hashable]
    if isinstance(data, Samples):
        if y is not None or x is not None:
            raise ValueError("Samples have their x and y already: write lt.lm(data).")
        table, names = {data.x_name: data.x, RESPONSE: data.y}, [data.x_name]
        response = Variable(as_term(data.y_name), Column(RESPONSE))
    elif not _is_table(data):
        raise ValueError(
            f"data must be Samples, a dict of columns or a DataFrame, not {type(data).__name__}. "
            "For two lists, write lt.lm(lt.Samples(x, y))."
        )
    elif y is None:
        raise ValueError('Name the column to predict, as in lt.lm("mpg ~ wt", table).')
    else:
        table, names, response = data, _predictor_names(data, y, x), Variable.of_column(y)
    variables = [Variable.of_column(name) for name in names]
    right_side = " + ".join(variable.label for variable in variables) or "1"
    text = f"{response.label} ~ {right_side}{'' if intercept else ' - 1'}"
    formula = Formula(text, response, variables, [(variable,) for variable in variables], intercept)
    return Design(formula, data, table, weights, typed=False)


class Design:
    """`x` is the design matrix without the intercept, turned so that each column is a row."""

    def __init__(self, formula: Formula, data: Any, table: Any, weights: Any, typed: bool) -> None:
        """`typed` says that the user wrote the formula. Otherwise True and False are numbers."""
        if not (formula.terms or formula.intercept):
            raise ValueError("There is nothing to fit. Name a predictor, or keep the intercept.")
        self.formula, self._typed, self._evaluator = formula, typed, Evaluator(typed)
        self._predictors = list(dict.fromkeys(itertools.chain(*formula.terms)))
        self._samples = data if isinstance(data, Samples) else None
        if self._samples:
            x_zero, y_zero = data.day_zeros
            zeros = {"x": x_zero, "y": y_zero, data.y_name: y_zero, data.x_name: x_zero}
            self._evaluator.day_zeros.update(zeros)
        self._headings = list(table)
        variables = [formula.response, *formula.variables]
        given = {name: _lookup(table, name) for name in _sources(variables)}
        self.call = f"lm(formula = {formula.text})"
        if weights is not None:
            is_name = np.isscalar(weights)
            given[WEIGHTS] = _lookup(table, weights) if is_name else weights
            variables.append(Variable("weights", Column(WEIGHTS)))
            shown = as_term(str(weights)) if is_name else "weights"
            self.call = f"lm(formula = {formula.text}, weights = {shown})"

        values, rows = self._values(variables, given)
        values = self._complete_rows(values, rows, data)
        self.y = _plain_numbers(formula.response, values[formula.response])
        self.weights = None if weights is None else _weights(values[variables[-1]])
        self._levels = {
            variable: _levels(variable, value)
            for variable in self._predictors
            if isinstance(value := values[variable], Factor)
        }
        self._codings = self._choose_codings(values)
        self.x = self._matrix(values, len(self.y))

    def _values(
        self, variables: Sequence[Variable], given: Mapping[Hashable, Any]
    ) -> tuple[dict[Variable, Value], int]:
        read = self._evaluator.read
        columns = {name: read(name, values) for name, values in checks.paired(given).items()}
        lengths = {
            name: len(c.codes if isinstance(c, Factor) else c) for name, c in columns.items()
        }
        rows = next(iter(lengths.values()), 0)
        for name, length in lengths.items():
            if length != rows:
                raise ValueError(
                    f"The column {name!r} has {counted(length, 'value')} where another has "
                    f"{rows:,}. All columns must be equally long."
                )
        return {item: self._evaluator.value(item, columns, rows) for item in variables}, rows

    def _complete_rows(
        self, values: dict[Variable, Value], rows: int, data: Any
    ) -> dict[Variable, Value]:
        missing = np.logical_or.reduce([missing_rows(value) for value in values.values()])
        if missing.all():
            raise ValueError("There are no rows with a value in every chosen column.")
        self.dropped = int(np.count_nonzero(missing))
        # What R would call each row: its name, or its place in the table counting from 1.
        self.row_labels: Any = range(1, rows + 1)
        if self._samples:
            self.row_labels, self.notes = data.rows, data.notes
            self.dropped += data.dropped
        else:
            notes = getattr(data, "attrs", {}).get("notes")
            self.notes = tuple(map(str, notes)) if isinstance(notes, list | tuple) else ()
            if hasattr(data, "index") and data.index.inferred_type == "string":
                self.row_labels = data.index
        if not missing.any():
            return values
        kept = np.flatnonzero(~missing)
        self.row_labels = np.asarray(self.row_labels)[kept]
        return {
            variable: Factor(v.codes[kept], v.levels) if isinstance(v, Factor) else v[..., kept]
            for variable, v in values.items()
        }

    def _choose_codings(self, values: dict[Variable, Value]) -> list[dict[Variable, list[str]]]:
        """For each variable of each term, what follows its label in the names of its columns.

        R's rule: a factor loses its first level if an earlier term holds the rest of this term.
        Without an intercept, the first factor keeps all its levels.
        """
        codings: list[dict[Variable, list[str]]] = []
        needs_baseline = not self.formula.intercept
        for term in self.formula.terms:
            coding = {}
            for variable in term:
                if isinstance(value := values[variable], Factor):
                    rest = set(term) - {variable}
                    is_contrast = not rest or any(rest <= set(earlier) for earlier in codings)
                    levels = self._levels[variable]
                    coding[variable] = levels[1:] if is_contrast and not needs_baseline else levels
                    needs_baseline = False
                else:
                    count = len(np.atleast_2d(value))
                    coding[variable] = [str(k + 1) for k in range(count)] if count > 1 else [""]
            codings.append(coding)
        return codings

    def names(self, quoted: bool = False) -> list[str]:
        """Of the coefficients. Backticks are kept where they were typed, or are asked for."""
        names = ["(Intercept)"] if self.formula.intercept else []
        for coding in self._codings:
            parts = [
                [(item.label if quoted or self._typed else str(*columns_in(item.tree))) + ending
                 for ending in endings]
                for item, endings in coding.items()
            ]  # fmt: skip
            names += [":".join(chosen[::-1]) for chosen in itertools.product(*parts[::-1])]
        return names

    @property
    def is_line(self) -> bool:
        """Whether the only predictor is one column of numbers, just as it was given."""
        return len(self.x) == 1 and not self._levels and _is_column(self.formula.terms[0])

    def _matrix(self, values: dict[Variable, Value], rows: int) -> Array:
        count = sum(math.prod(map(len, coding.values())) for coding in self._codings)
        if count > MOST_PREDICTORS or count * rows > MOST_VALUES:
            raise ValueError(
                f"lm takes at most {MOST_PREDICTORS:,} predictors and {MOST_VALUES:,} values of "
                f"them in all, and this model has {count:,} predictors, counting each level of a "
                "factor. Choose fewer columns or rows."
            )
        blocks = [np.empty((0, rows))]
        for coding in self._codings:
            block, *others = (self._block(item, values[item], len(coding[item])) for item in coding)
            for other in others:  # As in R, the first variable's levels change fastest.
                block = (other[:, np.newaxis] * block).reshape(len(other) * len(block), rows)
            blocks.append(block)
        return np.concatenate(blocks)

    def _block(self, variable: Variable, value: Value, count: int) -> Array:
        if not isinstance(value, Factor):
            return np.atleast_2d(value)
        levels = self._levels[variable]
        if unseen := sorted(set(value.used_levels()) - set(levels)):
            raise ValueError(
                f"{variable.label} has the level {unseen[0]!r:.60}, which the fit has not seen. "
                f"Its levels are {listed(levels)}."
            )
        codes = value.recoded(levels).codes
        block: Array = (codes == np.arange(len(levels))[-count:, np.newaxis]).astype(float)
        block[:, codes < 0] = np.nan
        return block

    def new_matrix(self, given: Any) -> Array:
        """`x` for new data: a table, one row of it, or the values of the only predictor."""
        names = _sources(self._predictors)
        if isinstance(given, Samples) and len(names) == 1:
            shift = days_between(self._evaluator.day_zeros.get(names[0]), given.day_zeros[0])
            given = {names[0]: given.x + shift}
        elif not (_is_table(given) or self._is_row(given, names)):
            if len(names) != 1:
                raise ValueError(f"new_x must be a dict or DataFrame with the columns {names}.")
            given = {names[0]: given}
        if not names:
            return np.empty((0, np.size(_lookup(given, next(iter(given.keys()), None)))))
        columns = {name: _lookup(given, self._heading(name, given)) for name in names}
        singles = [name for name in names if not np.ndim(columns[name])]
        rows = next((len(columns[name]) for name in names if name not in singles), 1)
        columns |= {name: [columns[name]] * rows for name in singles}
        return self._matrix(*self._values(self._predictors, columns))

    def _heading(self, name: Hashable, table: Any) -> Hashable:
        """Samples call a column of dates "when (days)", but a new table calls it "when"."""
        return re.sub(r" \(days.*", "", str(name)) if self._samples and name not in table else name

    def _is_row(self, given: Any, names: list[Hashable]) -> bool:
        """A pandas Series may be a row or a column. The labels of a row are names of columns."""
        if not hasattr(given, "iloc"):
            return False
        if given.index.inferred_type != "string":
            return len(names) > 1 or list(given.index) == self._headings
        headings = [self._heading(name, given) for name in names]
        if any(name in given for name in [*headings, *self._headings]):
            return True
        if self._samples and given.name not in headings:
            raise ValueError(
                f"new_x has no label {headings[0]!r}, so it may be a row or a column of a table. "
                "Pick the predictor's value from a row, or add .to_numpy() to a column."
            )
        return False


def _weights(value: Value) -> Array:
    weights = _plain_numbers(Variable("weights", WEIGHTS), value)
    if (weights < 0).any() or not weights.any():
        raise ValueError("weights must be 0 or more, and not all of them may be 0.")
    return weights


def _plain_numbers(variable: Variable, value: Value) -> Array:
    try:
        return numbers(value)
    except ValueError as error:
        raise ValueError(f"{variable.label} must hold only numbers: {error}") from None


def _levels(variable: Variable, value: Factor) -> list[str]:
    levels = LOGICAL if value.levels == LOGICAL else value.used_levels()
    if len(levels) < 2:
        raise ValueError(
            f"{variable.label} is {levels[0]!r:.60} in every row that is used, but a factor needs "
            "at least two levels. Leave it out of the model."
        )
    if len(levels) > 2 and _is_column((variable,)):
        words = [level for level in levels if not re.fullmatch(r"\s*[-+]?[\d.,]+\s*", level)]
        is_damaged = len(levels) > MANY_LEVELS and 0 < len(words) < len(levels) / 2
        if is_damaged or len(levels) == len(value.codes):
            raise ValueError(
                f"{variable.label} is text, such as {(words or levels)[0]!r:.40}, with "
                f"{len(levels):,} different values. If it should be numbers, correct it. If it "
                f"names the rows, leave it out. To fit each value, write factor({variable.label})."
            )
    return levels


def _is_column(term: Term) -> bool:
    return len(term) == 1 and isinstance(term[0].tree, Column)


def _sources(variables: Iterable[Variable]) -> list[Hashable]:
    return list(dict.fromkeys(*columns_in(item.tree) for item in variables))


def _is_table(data: Any) -> bool:
    return hasattr(data, "keys") and getattr(data, "ndim", 2) == 2  # a Series has keys too


def _predictor_names(table: Any, y: Hashable, x: Any) -> list[Hashable]:
    _lookup(table, y)
    if x is None:
        return [name for name in table if name != y]
    names = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    for name in names:
        _lookup(table, name)
    if y in names:
        raise ValueError(f"{y!r} is the column to predict, so it cannot be in x as well.")
    return list(dict.fromkeys(names))


def _lookup(table: Any, name: Hashable) -> Any:
    try:
        if name in table:
            return table[name]
    except TypeError:
        raise ValueError(f"x and y take names of columns, not {reprlib.repr(name)}.") from None
    known = list(table.keys())
    advice = ""
    if odd := [key for key in known if str(name) in str(key) and as_term(str(key)) != key]:
        advice = f" In a formula, write {as_term(str(odd[0]))} with its backticks."
    raise ValueError(f"There is no column {name!r}. The table has: {listed(known)}.{advice}")
