"""Find the lessons, and hand out copies of them."""

import json
import os
import secrets
from pathlib import Path

from .saved_outputs import clear_outputs


def originals() -> list[Path]:
    """The lessons in order: those inside the installed package, or else the checkout's."""
    package = Path(__file__).parent.parent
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


def check_writable(folder: Path) -> None:
    """Raise OSError if not. On Windows, tempfile would try new names almost for ever instead."""
    probe = _draft_in(folder)
    probe.touch()
    probe.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.part"


def _write_new(path: Path, text: str) -> None:
    """Write under another name first, so that an interrupted copy leaves no half lesson."""
    draft = _draft_in(path.parent)
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        if not os.path.lexists(path):
            draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
