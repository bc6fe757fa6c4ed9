"""Put tabs between the cells of a table whose columns are parted by spaces.

Cells are found by counting words or, in a table that is lined up, by where the words stand.
A line that fits neither way stays whole, so that no value moves to another column.
"""

import re
from bisect import bisect
from collections.abc import Callable
from functools import partial
from itertools import groupby, pairwise
from statistics import median_low, multimode

from .cells import CURRENCY, DATE, NUMBER, TIME, is_text, is_unit, is_value, kind_of
from .column import BLOCK, HEAD_ROWS
from .options import Options, Question

Split = Callable[[str], list[str]]
Span = tuple[int, int]
# Text in quotes is one word, and so is a name with its unit in brackets.
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"(?!\S)|\S+(?: [(\[](?!\d)[^()\[\]]*[)\]])?')
_PADDING = re.compile(r"^ |\S\s\s+\S|\t")
_VISIBLE = bytes(range(ord("!"), ord("~") + 1))
_words: Split = _WORD.findall


def _phrases(line: str) -> list[str]:
    """The parts between tabs or runs of spaces."""
    return re.split(r"\s\s+|\t", line.strip())


def _measures(line: str) -> list[str]:
    """The words, with 12 cm, $ 5 or 2024-01-05 18:00 as one."""
    cells = [""]
    for word in _words(line):
        joined = f"{cells[-1]} {word}"
        has_unit = is_unit(word) or re.fullmatch(CURRENCY, cells[-1])
        if kind_of(joined) in (DATE, TIME) or (kind_of(joined) == NUMBER and has_unit):
            cells[-1] = joined
        else:
            cells.append(word)
    return cells[1:]


def _labels(line: str) -> list[str]:
    """The words, with a label such as New York as one."""
    groups = groupby(_words(line), lambda word: is_text(word) and word[0] != '"')
    return [cell for text, words in groups for cell in ([" ".join(words)] if text else words)]


def _data_lines(lines: list[str]) -> list[int]:
    """The lines with values, but not titles or notes, which have far more labels than the rest."""
    labels = {
        index: sum(map(is_text, _labels(line)))
        for index, line in enumerate(lines)
        if not line.startswith("#") and any(map(is_value, _words(line)))
    }
    most = 2 * median_low(labels.values() or [0])
    data = [index for index, count in labels.items() if count <= most]
    # A title such as "Run 2" looks like a row, but has the header under it.
    while len(data) > 2 and labels[data[0]] and any(map(_has_text, lines[data[0] + 1 : data[1]])):
        del data[0]
    return data


def _has_text(line: str) -> bool:
    return any(map(is_text, _words(line)))


def _line_of_names(above: list[str], first_row: str) -> int:
    """The nearest line with text, or the line of text before it if that is the likelier header."""
    last = max((index for index, line in enumerate(above) if _has_text(line)), default=len(above))
    if not 0 < last < len(above):
        return last
    words, before = _words(above[last]), above[last - 1]
    # Under a header may stand its units, the name of an index, or a row with a typing mistake.
    units = sum(map(is_unit, words)) >= len(words) / 2
    under_header = units or len(words) == 1 or any(map(is_value, words))
    fits = len(words) <= len(_words(before)) and len(_phrases(before)) <= len(_words(first_row))
    title = _PADDING.search(above[last]) and not _PADDING.search(before)
    is_header = fits and not title and all(map(is_text, _words(before)))
    return last - 1 if under_header and is_header else last


def _by_position(spans: list[Span], line: str) -> list[str]:
    """Each word goes to the nearest column. Words past the last column make one more cell."""
    cuts = [(left[1] + right[0]) / 2 for left, right in pairwise(spans)]
    cells, end = [""] * (len(spans) + 1), 0
    for word in _WORD.finditer(line.expandtabs()):
        past = word.start() > max(spans[-1][1], end + 1) and is_text(word[0]) and cells[-2]
        column = -1 if past or cells[-1] else bisect(cuts, sum(word.span()) / 2)
        cells[column], end = f"{cells[column]} {word[0]}".lstrip(), word.end()
    return cells if cells[-1] else cells[:-1]


def _under(span: Span, rows: list[str]) -> list[str]:
    return [row.expandtabs()[slice(*span)].strip() for row in rows]


def _spans(names: str, rows: list[str]) -> list[Span]:
    """The stretches of the line that the rows write in. Blank space runs down between them."""
    words = (word for row in rows for word in _WORD.finditer(row.expandtabs()))
    written = {place for word in words for place in range(*word.span())}
    outline = "".join("x" if place in written else " " for place in range(max(written) + 1))
    spans = [run.span() for run in re.finditer("x+", outline)]
    # The space in "red elm" can run down the whole table too, and leave a part with no name.
    for index in reversed(range(len(spans) if names else 0)):
        (start, end), cells = spans[index], _under(spans[index], rows)
        row_names = start == 0 and all(cells) and len(set(cells)) == len(cells)
        if row_names or _by_position(spans, names)[index]:
            continue
        near = [span for span in spans if span[1] == start - 1 or span[0] == end + 1]
        if any(map(is_text, cells)):
            near = [span for span in near if any(map(is_text, _under(span, rows)))]
            if len(near) == 2:
                raise ValueError(
                    f"{max(cells)!r:.40} could belong to the column on its left or on its right. "
                    "Save the table as a CSV file, or put quotes around labels that hold a space."
                )
        if len(near) == 1:
            spans[spans.index(near[0])] = min(start, near[0][0]), max(end, near[0][1])
            del spans[index]
    return spans


def _is_lined_up(spans: list[Span], names: str, rows: list[str]) -> bool:
    """Whether each name stands over its own column, and no cell holds two values."""
    # Where counting is sure, columns that touch must not be taken for one.
    counts = {len(_words(line)) for line in [names, *rows] if line}
    if len(counts) == 1 and counts != {len(spans)} and not any(map(_has_text, rows)):
        return False
    heads = _by_position(spans, names)
    for index, span in enumerate(spans):
        cells = _under(span, rows)
        if names and index and not heads[index] and any(map(is_value, cells)):
            return False
        several = (cell for cell in cells if " " in cell and not _has_text(cell))
        if not all(map(is_value, several)) or any("  " in cell for cell in cells):
            return False
    return len(spans) > 1 and sum(map(bool, heads)) in (len(_words(names)), len(_phrases(names)))


def _counted(names: str, rows: list[str], options: Options) -> Split:
    """The first way of splitting that gives the rows as many cells as the header has names."""
    counts = {len(_words(names)), len(_phrases(names))} - {0, 1}
    ways = (_words, _measures, _phrases, _labels)
    fitting = (way for way in ways if max(len(way(row)) for row in rows) in counts)
    split = _words if options.row_names else next(fitting, _words if names else _measures)
    letters = [cell[-1] for cell in split(rows[0]) if re.fullmatch(r"[-\d.,]+ [A-Za-z]", cell)]
    if letters and len(_words(rows[0])) - 1 in counts and options.row_names is None:
        raise Question(
            f"Each row has one cell more than the header. Is {letters[0]!r} a unit, or do the "
            "rows begin with row names?",
            "row_names",
            {"a unit": False, "row names": True},
        )
    return split


def _heading(line: str, counts: list[int]) -> list[str]:
    """The line split into one of these numbers of cells, or else whole."""
    ways = (way(line) for count in counts for way in (_words, _phrases) if len(way(line)) == count)
    return next(ways, [line])


def _line_with_tabs(line: str, split: Split, width: int, plain: bool) -> str:
    """In a `plain` table each word is a cell."""
    if plain and len(words := line.split()) == width:
        return "\t".join(words)
    cells = split(line)
    fits = len(cells) == width or (len(cells) > width and sum(map(is_value, cells)) > 1)
    return "\t".join(cells) if fits and not line.startswith("#") else " ".join(line.split())


def _block_with_tabs(block: str, split: Split, width: int, plain: bool) -> str:
    """If each line of a plain table has all its words, the block is changed at once, for speed."""
    if plain:
        packed = block.encode()
        while b"  " in packed:
            packed = packed.replace(b"  ", b" ")
        packed = packed.replace(b"\n ", b"\n").replace(b" \n", b"\n").lstrip(b" ")
        gaps = packed.translate(None, _VISIBLE)
        if gaps == (b" " * (width - 1) + b"\n") * gaps.count(b"\n") and packed.endswith(b"\n"):
            return packed.replace(b" ", b"\t").decode()
    lines = block.removesuffix("\n").split("\n")
    return "".join(_line_with_tabs(line, split, width, plain) + "\n" for line in lines)


def with_tabs(text: str, options: Options) -> str:
    lines, skipped = text.split("\n", HEAD_ROWS), options.header or 0
    data = [skipped + index for index in _data_lines(lines[skipped:HEAD_ROWS])]
    if not data:
        return "\n".join("\t".join(_words(line)) for line in text.split("\n"))
    rows = [lines[index] for index in data]
    above = [re.sub("^#", " ", line) for line in lines[: data[0]]]
    top = _line_of_names(above, rows[0])
    names = above[top] if top < len(above) else ""

    padded = any(map(_PADDING.search, [lines[top], *rows]))
    if padded and _is_lined_up(spans := _spans(names, rows), names, rows):
        split: Split = partial(_by_position, spans)
        width, plain = len(spans), not any(map(_has_text, rows))
        header = [split(line) for line in above[top:]]
    else:
        split = _counted(names, rows, options)
        width, plain = max(multimode(len(split(row)) for row in rows)), split is _words
        # R has no name for its row names. A row of units with a gap stays whole.
        header = [_heading(line, [width, width - 1]) for line in above[top : top + 1]]
        header += [_heading(line, [width]) for line in above[top + 1 :]]

    titles = [[" ".join(line.split())] for line in lines[:top]]
    head = "".join("\t".join(cells) + "\n" for cells in titles + header)
    blocks = BLOCK.findall(text, sum(len(line) + 1 for line in lines[: data[0]]))
    plain = plain and '"' not in text
    body = (_block_with_tabs(block, split, width, plain) for block in blocks)
    return "".join([head, *body]).replace('"', "")
