"""Find the cells of a table whose columns are parted by spaces, and put tabs between them.

A line with a piece for each column is split by counting. Any other line is split by where its
pieces stand, if the table is lined up. Otherwise it stays whole, so that nothing changes column.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from .cells import CURRENCY, DATE, NUMBER, TIME, is_text, is_unit, is_value, kind_of
from .options import Options, Question


class Piece(NamedTuple):
    text: str
    start: float
    end: float


Split = Callable[[str], list[Piece]]
_PADDING = re.compile(r"^ |  |\t")
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"(?!\S)|\S+(?: [(\[](?!\d)[^()\[\]]*[)\]])?')


def _words(line: str) -> list[Piece]:
    """Text in quotes is one word, and so is a name with its unit in brackets."""
    return [Piece(word[0], *word.span()) for word in _WORD.finditer(line.expandtabs())]


def _joining(belong: Callable[[str, str], object]) -> Split:
    """A way to split, which leaves together those neighbours that belong to each other."""

    def split(line: str) -> list[Piece]:
        pieces: list[Piece] = []
        for word in _words(line.replace("\t", " \t")):
            last = pieces[-1] if pieces else Piece('"', 0, 0)
            bare = '"' not in (last.text[0], word.text[0])
            if bare and word.start == last.end + 1 and belong(last.text, word.text):
                word = Piece(f"{pieces.pop().text} {word.text}", last.start, word.end)
            pieces.append(word)
        return pieces

    return split


def _one_value(left: str, right: str) -> object:
    """As in 12 cm, $ 5, 5 Jan 2024 or 2024-01-05 18:00."""
    kind = kind_of(f"{left} {right}")
    return kind in (DATE, TIME) or (
        kind == NUMBER and (is_unit(right) or re.fullmatch(CURRENCY, left))
    )


_phrases = _joining(lambda left, right: True)
_values = _joining(_one_value)
_labels = _joining(lambda left, right: is_text(left) and is_text(right))


def _count_values(pieces: list[Piece]) -> int:
    return sum(is_value(piece.text.strip('"')) for piece in pieces)


def _bare_values(line: str) -> int:
    """Numbers in quotes may be names."""
    return sum(is_value(word.text) for word in _words(line))


def _is_data(line: str) -> bool:
    """Whether it holds values, and not so many words that it is a sentence."""
    words = _labels(line)
    prose = sum(is_text(w.text) and not is_unit(w.text) for w in words) > _count_values(words) + 3
    return line[:1] != "#" and _count_values(words) > 0 and not prose


class _Grid:
    """One way to split the lines, and the columns that it gives."""

    def __init__(self, split: Split, width: int, lines: list[str], data: list[int]) -> None:
        self.split, self.width = split, width
        full = {i: pieces for i in data if len(pieces := split(lines[i])) == width}
        counts = Counter(map(_count_values, full.values()))
        usual = max(counts, key=lambda count: (counts[count] * count, count))
        first = min(i for i, pieces in full.items() if _count_values(pieces) >= usual)
        # A title may have as many words as a row has cells.
        full = {i: pieces for i, pieces in full.items() if i >= first}
        while first - 1 in data and _bare_values(lines[first - 1]) >= max(usual, 2):
            first -= 1
        self.first = first
        self.texts = sorted(
            {i for row in full.values() for i, p in enumerate(row) if is_text(p.text)}
        )
        self.votes = sum(count * rows for count, rows in counts.items()) / max(usual, 1)
        self.spans = [
            (median(piece.start for piece in column), median(piece.end for piece in column))
            for column in zip(*full.values(), strict=True)
        ]
        in_place = list(map(self._in_place, full.values()))
        self._quoted = all(pieces[0].text[0] == '"' for pieces in full.values())
        self._padded = padded = any(_PADDING.search(lines[i].rstrip()) for i in full)
        self.lined_up = padded and sum(in_place) >= 0.7 * len(full)
        above = [_uncommented(line) for line in lines[max(self.first - 4, 0) : self.first]]
        self.named = any(self._has_names(line) for line in above if line.strip())

    def _under(self, piece: Piece) -> list[int]:
        return [i for i, (a, b) in enumerate(self.spans) if piece.start < b and a < piece.end]

    def _in_place(self, pieces: list[Piece]) -> bool:
        return all(self._under(piece) == [index] for index, piece in enumerate(pieces))

    def _has_names(self, line: str) -> bool:
        """Whether the line has a name for each column, or for each after the row names."""
        if self.split is _phrases and not self._padded:
            return False
        for split in [_phrases] if self.split is _phrases else [_words, _phrases]:
            pieces = split(line)
            row_names = self._starts_late(pieces) or (self._quoted and len(pieces) < self.width)
            if len(pieces) + row_names == self.width and _count_values(pieces) < len(pieces):
                return True
        return False

    def is_padded_header(self, line: str) -> bool:
        units = all(is_unit(word.text) for word in _words(line))
        return (
            bool(_PADDING.search(line)) and self._has_names(line) and not (units or _is_data(line))
        )

    def _starts_late(self, pieces: list[Piece]) -> bool:
        return self.lined_up and bool(pieces) and pieces[0].start >= self.spans[0][1]

    def by_position(self, line: str, loose: bool) -> list[str] | None:
        """Each piece under its column. If `loose`, one between columns goes to the nearest."""
        cells: list[list[str]] = [[] for _ in range(self.width + 1)]
        for phrase in _phrases(line):
            pieces = [phrase]
            if len(self._under(phrase)) > 1:
                pieces = [w for w in _words(line) if phrase.start <= w.start < phrase.end]
            for piece in pieces:
                under = self._under(piece)
                away = [max(a - piece.end, piece.start - b) for a, b in self.spans]
                if not under and piece.start > self.spans[-1][1] and (cells[-2] or not loose):
                    under = [self.width]
                elif not under and loose:
                    under = [away.index(min(away))]
                elif not under and is_text(piece.text):
                    under = [min(self.texts[::-1] or range(self.width), key=away.__getitem__)]
                if len(under) != 1 or (loose and cells[under[0]] and piece.start == phrase.start):
                    return None
                cells[under[0]].append(piece.text)
        return [" ".join(cell) for cell in cells[: self.width + bool(cells[-1])]]

    def names(self, line: str, above: list[list[str]]) -> list[str]:
        """The cells of a line above the data."""
        bare = _uncommented(line)
        words, phrases = _words(bare), _phrases(bare)
        spread = self.lined_up and _PADDING.search(line.rstrip())
        placed = self.by_position(bare, loose=True) if spread else None
        late = placed and self._starts_late(phrases) and 1 < len(phrases) < self.width
        ways = [[piece.text for piece in pieces] for pieces in (words, phrases, _words(line))]
        counted = [cells for cells in ways if len(cells) == self.width and not late]
        # A header may lack the name of the row names. Units with a gap cannot be told apart.
        units = self.width in map(len, above) and all(map(is_unit, ways[0]))
        short = [cells for cells in ways[:2] if len(cells) == self.width - 1 and not units]
        cells = next(filter(None, [*counted, placed, *short]), [bare.strip()])
        return ["#" + cells[0], *cells[1:]] if bare != line and cells[0] != "#" else cells

    def cells(self, line: str) -> list[str]:
        """The cells of a line among the data."""
        pieces = self.split(line)
        cells = [piece.text for piece in pieces]
        # A label of two words can make up for an empty cell.
        doubtful = self.lined_up and any(is_text(a) and is_text(b) for a, b in pairwise(cells))
        if len(cells) == self.width and (not doubtful or self._in_place(pieces)):
            return cells
        placed = self.by_position(line, loose=False) if self.lined_up else None
        if placed and (len(placed) >= len(cells) - 1 or sum(map(is_value, placed)) > 1):
            return placed
        return cells if len(cells) >= self.width and _is_data(line) else [" ".join(cells)]


def _uncommented(line: str) -> str:
    return " " + line[1:] if line.startswith("#") else line


def _best_grid(lines: list[str], options: Options) -> _Grid | None:
    """The way of splitting that agrees with the header, and then with the most rows."""
    data = [i for i, line in enumerate(lines) if i >= (options.header or 0) and _is_data(line)]
    data = data[:40] + data[40:][-40:]
    grids: dict[Split, _Grid] = {}
    for split in (_words, _values, _phrases, _labels) if data else ():
        rows = [split(lines[i]) for i in data]
        widths: defaultdict[int, float] = defaultdict(float)
        for row in rows:
            widths[len(row)] += _count_values(row) ** 2 / len(row)
        usual = _Grid(split, max(widths, key=widths.__getitem__), lines, data)
        # Rows with an empty cell, or with a space in their label, may outnumber the others.
        others = (
            _Grid(split, len(row), lines, data)
            for row in (max(rows, key=_count_values), min(rows, key=len))
        )
        named = (grid for grid in others if grid.named and grid.lined_up)
        grids[split] = usual if usual.named else next(named, usual)
    if not grids:
        return None
    words, values = grids[_words], grids[_values]
    rivals = [words, values]
    if not (words.named and words.lined_up):
        rivals += [grids[_phrases]] if grids[_phrases].named else []
        rivals += [grids[_labels]] if words.votes < grids[_labels].votes else []
    best = max(rivals, key=lambda grid: (grid.named, round(grid.votes)))
    joined = (piece.text.split() for i in data for piece in _values(lines[i]))
    units = {pair[-1] for pair in joined if len(pair) > 1 and is_unit(pair[-1])}
    if best is values and words.width == values.width + 1 and set(map(len, units)) == {1}:
        # 12 m is a value with its unit, unless m is a label and the rows begin with row names.
        if options.row_names or len(units) > 1 or values.votes < words.votes:
            return words
        if options.row_names is None:
            raise Question(
                f"Each row has one cell more than the header. Is {units.pop()!r} a unit, or do "
                "the rows begin with row names?",
                "row_names",
                {"a unit": False, "row names": True},
            )
    return best


def with_tabs(text: str, head: list[str], options: Options) -> str:
    grid = _best_grid(head, options)
    if grid is None:
        return "\n".join("\t".join(w.text for w in _words(line)) for line in text.split("\n"))
    lines = text.split("\n")
    rows: list[list[str]] = []
    for line, following in pairwise(lines[: grid.first + 1]):
        if grid.lined_up and not _PADDING.search(line) and grid.is_padded_header(following):
            rows.append([line])
            continue
        is_row = _bare_values(line) > 1 and _is_data(line)
        rows.append(grid.cells(line) if is_row else grid.names(line, rows[-1:]))
    if (
        grid.split is not _words
        or (grid.lined_up and grid.texts)
        or any(map(text.__contains__, '"(['))
    ):
        below = ["\t".join(grid.cells(line)) for line in lines[grid.first :]]
    else:
        # Plain words need no pattern, which is much quicker.
        width, join = grid.width, "\t".join
        below = [
            join(words if len(words := line.split()) == width else grid.cells(line))
            for line in lines[grid.first :]
        ]
    return "\n".join([*map("\t".join, rows), *below]).replace('"', "")
