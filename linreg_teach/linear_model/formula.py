"""Read a formula in R's syntax.

formulaic expands the operators between terms, such as * and /. It would run what stands inside
I() or log() as Python, where ^ and a dotted name mean something else. So it sees only a
placeholder for each variable, and the variables become trees that are never run as code.
"""

import ast
import math
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

lazy from formulaic.errors import FormulaicError
lazy from formulaic.parser import DefaultFormulaParser

from .printing import alone, as_term

MOST_TERMS = 100_000

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    | (?P<name>(?:[^\W\d]|\.)(?:[\w.]|[^\x00-\x7f\s\u2000-\u2bff])*)
    | (?P<quoted>`(?:\\.|[^`\\])*`)
    | (?P<text>"[^"]*"|'[^']*')
    | (?P<sign>\*\*|[<>=!]=|\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_TRUTHS = {"TRUE": True, "FALSE": False, "True": True, "False": False}
# With these spellings, Python's grammar ranks the operators as R's does.
_IN_PYTHON = {"^": "**", "&": "and", "|": "or", "!": "not"}
_SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.UAdd: "+",
    ast.USub: "-", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==",
    ast.NotEq: "!=", ast.And: "&", ast.Or: "|", ast.Not: "!",
}  # fmt: skip


@dataclass(frozen=True)
class Column:
    name: Hashable


@dataclass(frozen=True)
class Call:
    function: str
    """A function's name, or an operator."""
    arguments: tuple[Tree, ...]
    keywords: tuple[tuple[str, Tree], ...] = ()


Tree = Column | Call | float | str


class Variable(NamedTuple):
    """A column, or something computed from columns, under the label that R prints for it."""

    label: str
    tree: Tree

    @classmethod
    def of_column(cls, name: Hashable) -> Variable:
        return cls(as_term(str(name)), Column(name))


Term = tuple[Variable, ...]


class Formula(NamedTuple):
    text: str
    response: Variable
    variables: list[Variable]
    """All on the right side. As in R, one that is subtracted still drops its incomplete rows."""
    terms: list[Term]
    """In R's order: single variables, then interactions of two, and so on."""
    intercept: bool


class Token(NamedTuple):
    kind: str
    text: str
    """As R prints it."""
    value: Any = None


def parse(text: str, columns: Sequence[Hashable]) -> Formula:
    """`columns` are the names in the table, for which a dot stands."""
    tokens = [_token(match, columns) for match in _TOKEN.finditer(text.strip())]
    signs = [token.text for token in tokens]
    if signs.count("~") != 1 or "~" in (signs[0], signs[-1]):
        raise ValueError(
            f"{text!r:.80} is not a formula. Write the response, then ~, then the predictors, "
            'as in "y ~ a + b".'
        )
    if signs.count("(") != signs.count(")"):
        raise ValueError(f"The brackets in {text!r:.80} do not match. Close each ( with a ).")
    left, right = tokens[: signs.index("~")], tokens[signs.index("~") + 1 :]
    response = _variable(left)
    used = set(columns_in(response.tree))
    others = [Variable.of_column(name) for name in columns if name not in used]

    right, intercept = _without_intercept(right)
    places: dict[Variable, int] = {}
    pieces = []
    for piece in _pieces(right):
        if isinstance(piece, str):
            pieces.append(piece)
        elif piece.tree == Column(".") and not others:
            raise ValueError("The dot stands for the other columns, but the table has no others.")
        else:
            group = others if piece.tree == Column(".") else [piece]
            names = " + ".join(f"v{places.setdefault(item, len(places))}" for item in group)
            pieces.append(f"({names})")
    variables, expanded = list(places), _expand(" ".join(pieces), text)
    terms = [tuple(variables[k] for k in term) for term in sorted(expanded, key=len)]
    if (response,) in terms:
        raise ValueError(f"{response.label} is the response, so it cannot be a predictor as well.")
    return Formula(_printed(tokens), response, variables, terms, intercept)


def columns_in(tree: Tree) -> Iterator[Hashable]:
    if isinstance(tree, Column):
        yield tree.name
    elif isinstance(tree, Call):
        for branch in *tree.arguments, *dict(tree.keywords).values():
            yield from columns_in(branch)


def _token(match: re.Match[str], columns: Sequence[Hashable]) -> Token:
    kind = str(match.lastgroup)
    text = match[kind]
    if kind == "sign":
        return Token(kind, "^" if text == "**" else text)
    if kind == "number":
        return Token("value", alone(float(text), digits=15), float(text))
    if kind == "text":
        return Token("value", f'"{text[1:-1]}"', text[1:-1])
    constants = _TRUTHS | {"T": True, "F": False, "pi": math.pi}
    if kind == "name" and text in constants and text not in columns:
        return Token("value", text, constants[text])
    name = re.sub(r"\\([`\\])", r"\1", text[1:-1]) if kind == "quoted" else text
    found = name if name in columns else next((c for c in columns if str(c) == name), name)
    return Token("name", as_term(name), Column(found))


def _without_intercept(tokens: list[Token]) -> tuple[list[Token], bool]:
    """Take out each 0 and 1 that is added or subtracted. As in R, the last one decides."""
    kept, intercept = list[Token](), True
    negated: list[bool | None] = [False]  # for each open bracket; None inside a function
    texts = ["(", *(token.text for token in tokens), ")"]
    for before, token, after in zip(texts, tokens, texts[2:], strict=False):
        minus = None if negated[-1] is None else negated[-1] != (before == "-")
        if token.text == "(":
            negated.append(minus if before in {*"+-*:/("} else None)
        elif token.text == ")" and len(negated) > 1:
            negated.pop()
        if token.text in ("0", "1") and minus is not None and {before, after} <= {*"+-()"}:
            intercept = (token.text == "1") != minus
            while kept and kept[-1].text in ("+", "-"):
                kept.pop()
        else:
            kept.append(token)
    return kept, intercept


def _pieces(tokens: list[Token]) -> Iterator[Variable | str]:
    """The right side's variables, and the operators and numbers between them."""
    start = 0
    while start < len(tokens):
        token, end = tokens[start], start + 1
        if token.kind == "name":
            depth = 0
            while end < len(tokens) and (depth or tokens[end].text == "("):
                depth += (tokens[end].text == "(") - (tokens[end].text == ")")
                end += 1
            yield _variable(tokens[start:end])
        elif token.text in {*"+-*:/^()"} or (
            token.text.isdigit() and tokens[start - 1].text == "^"
        ):
            yield token.text
        else:
            raise ValueError(
                f"The formula cannot have {token.text} between its terms. Join predictors with +, "
                "put arithmetic inside I(), as in I(2 * x), and put a name that has spaces or "
                "signs between backticks, as in `body mass`."
            )
        start = end


def _expand(right_side: str, text: str) -> list[list[int]]:
    """Each term as the places of its variables."""
    parser = DefaultFormulaParser(include_intercept=False)
    try:
        if re.search("[-+] [-+]", right_side):  # formulaic would read a - -b as a + b
            raise ValueError
        if _most_terms(parser.get_ast(right_side)) > MOST_TERMS:
            raise OverflowError
        terms = parser.get_terms(right_side).root
    except OverflowError, RecursionError:
        raise ValueError("The formula has too many terms. Ask for fewer interactions.") from None
    except FormulaicError, TypeError, ValueError, StopIteration:
        raise ValueError(
            f"The formula {text!r:.80} cannot be read. Each of + - * : / needs a term on both "
            'sides, and ^ needs a whole number after it, as in "y ~ (a + b + c)^2 + d". '
            "Put a name that has spaces between backticks, as in `body mass`."
        ) from None
    return [sorted(int(f.expr[1:]) for f in term.factors) for term in terms]


def _most_terms(node: Any) -> float:
    """An upper bound, found without expanding, which could take hours."""
    total = 0.0
    while hasattr(node, "args") and node.operator.symbol in "+-/":
        node, *rest = node.args
        total += sum(map(_most_terms, rest))
    if not hasattr(node, "args"):
        return total + 1
    left, right = node.args
    if node.operator.symbol == "^":
        return total + math.pow(max(_most_terms(left), 2), int(str(right)))
    return total + (_most_terms(left) + 1) * (_most_terms(right) + 1) - 1


def _variable(tokens: list[Token]) -> Variable:
    label = _printed(tokens)
    source = " ".join(
        _IN_PYTHON.get(token.text, token.text) if token.kind == "sign" else f"_{place}"
        for place, token in enumerate(tokens)
    )
    try:
        if any(token.text in ("#", "\\") for token in tokens):
            raise SyntaxError
        return Variable(label, _tree(ast.parse(source, mode="eval").body, tokens))
    except SyntaxError, KeyError, ValueError, RecursionError, MemoryError:
        raise ValueError(
            f"{label:.80} cannot be read. Write a column's name, or arithmetic such as "
            "log(x + 1). Put a name that has spaces or signs between backticks, as in `body mass`."
        ) from None


def _tree(node: ast.expr, tokens: list[Token]) -> Tree:
    def call(function: str, *arguments: ast.expr) -> Call:
        return Call(function, tuple(_tree(argument, tokens) for argument in arguments))

    def token(placeholder: str | None) -> Token:
        return tokens[int(str(placeholder)[1:])]

    match node:
        case ast.Name(place):
            leaf: Tree = token(place).value
            return leaf
        case ast.UnaryOp(operator, operand):
            return call(_SIGNS[type(operator)], operand)
        case ast.BinOp(left, operator, right):
            return call(_SIGNS[type(operator)], left, right)
        case ast.Compare(left, [operator], [right]):
            return call(_SIGNS[type(operator)], left, right)
        case ast.BoolOp(operator, operands):
            return call(_SIGNS[type(operator)], *operands)
        case ast.Call(ast.Name(place), arguments, keywords):
            named = tuple((token(word.arg).text, _tree(word.value, tokens)) for word in keywords)
            return Call(token(place).text, call("", *arguments).arguments, named)
    raise SyntaxError


def _printed(tokens: list[Token]) -> str:
    """Spaced as R prints it, however it was typed."""
    text, after_operand = "", False
    for kind, word, _ in tokens:
        if kind == "sign" and after_operand and word not in "()^/:":
            word = ", " if word == "," else f" {word} "
        elif kind != "sign" and after_operand:
            word = f" {word}"
        text += word
        after_operand = kind != "sign" or word == ")"
    return text
