"""Find the lessons, and hand out copies of them."""

import json
import os
import re
import secrets
import sys
from pathlib import Path

from ..basics.notation import NOTATIONS, in_notation
from .saved_outputs import Notebook, clear_outputs

# The import of the package, with the imports that follow it and the empty line after them.
_IMPORTS = re.compile(r"import linreg_teach as lt\n(?:from .*\n)*\n?")
# The call that sets the notation, as it stands in a notebook's JSON.
_USE_NOTATION = re.compile(rf'use_notation\(\\"({"|".join(NOTATIONS)})\\"'.encode())


def originals() -> list[Path]:
    """The lessons in order: those inside the installed package, or else the checkout's."""
    package = Path(__file__).parent.parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def read_lesson(original: Path, notation: str) -> Notebook:
    """A lesson without its outputs, in a notation that its first cell passes on to the package."""
    notebook: Notebook = json.loads(original.read_text(encoding="utf-8"))
    clear_outputs(notebook)
    for cell in notebook["cells"]:
        source = in_notation("".join(cell["source"]), notation)
        if notation != "w" and cell["cell_type"] == "code":
            source = _IMPORTS.sub(rf'\g<0>lt.use_notation("{notation}")\n', source, count=1)
        cell["source"] = source.splitlines(keepends=True)
    return notebook


def notation_in(folder: Path) -> str | None:
    """That of the first lesson in the folder, or None if it has no lesson."""
    for copy in (folder / original.name for original in originals()):
        if copy.is_file():
            return notation_set_by(copy) or "w"
    return None


def notation_set_by(notebook: Path) -> str | None:
    found = _USE_NOTATION.search(notebook.read_bytes())
    return found[1].decode() if found else None


def agreed_notation(folder: Path, present: str | None, asked: str | None, elsewhere: str) -> str:
    """Exits if the folder has another notation, and suggests the arguments `elsewhere`."""
    if asked and present not in (None, asked):
        sys.exit(
            f"{folder} already uses the notation {present}, and no file is overwritten.\n"
            f"Name a new folder, as in: linreg-teach {elsewhere} --notation {asked}"
        )
    return asked or present or "w"


def copy_missing(folder: Path, notation: str = "w") -> list[Path]:
    """Write the lessons that the folder lacks, without their answers, and return those."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for original in originals():
        copy = folder / original.name
        if not os.path.lexists(copy):
            notebook = read_lesson(original, notation)
            write_new(copy, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
            written.append(copy)
    return written


def write_new(path: Path, text: str) -> None:
    """Write under another name first, so that an interrupted copy leaves no half lesson."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        if not os.path.lexists(path):
            draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
