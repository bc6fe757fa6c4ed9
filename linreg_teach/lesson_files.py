"""Find the lessons, and hand out copies of them."""

import json
import os
import secrets
from pathlib import Path

from .saved_outputs import clear_outputs


def originals() -> list[Path]:
    """The lessons in order: those inside the installed package, or else the checkout's."""
    package = Path(__file__).parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def copy_missing(folder: Path) -> list[Path]:
    """Write the lessons that the folder lacks, without their answers, and return those."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for original in originals():
        copy = folder / original.name
        if not os.path.lexists(copy):
            notebook = json.loads(original.read_text(encoding="utf-8"))
            clear_outputs(notebook)
            _write_new(copy, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
            written.append(copy)
    return written


def _write_new(path: Path, text: str) -> None:
    """The file appears whole or not at all, and never in place of another."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        try:
            path.hardlink_to(draft)  # unlike a rename, this refuses a name that is taken
        except OSError:
            # Memory sticks and some network drives have no hard links.
            if not os.path.lexists(path):
                draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
