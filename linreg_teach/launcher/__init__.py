"""The linreg-teach command."""

import argparse
import sys
import tempfile
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

lazy from jupyter_server import serverapp
lazy from jupyterlab.labapp import LabApp

from ..basics.notation import NOTATIONS
from .lesson_files import agreed_notation, copy_missing, notation_in, originals
lazy from .handouts import write_handouts
lazy from .homework.course import prepare_course

DEFAULT_FOLDER = "linreg-lessons"


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own arguments, and those for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="linreg-teach",
        usage="%(prog)s [FOLDER] [--copy-only] [--notation NAME] [--handouts] [--homework] "
        "[JupyterLab options]",
        description="Copy the lessons that FOLDER lacks, then open JupyterLab there. "
        "No file is ever overwritten: for a fresh lesson, rename or delete yours and run again.",
        epilog=f"FOLDER is {DEFAULT_FOLDER} by default. "
        "Other options, such as --port 8890 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument(
        "--notation",
        choices=NOTATIONS,
        help="the symbols for the slope and the intercept (default: w)",
    )
    product = parser.add_mutually_exclusive_group()
    product.add_argument(
        "--handouts", action="store_true", help="write the lessons as web pages in FOLDER/handouts"
    )
    product.add_argument(
        "--homework", action="store_true", help="write only a course of assignments for nbgrader"
    )
    # JupyterLab's own ways to name the folder.
    parser.add_argument("--notebook-dir", "--ServerApp.root_dir", help=argparse.SUPPRESS)
    ours, rest = parser.parse_known_args(arguments)
    try:
        folders, options = split_folders(rest)
    except ValueError as doubt:
        parser.error(str(doubt))
    folders += [ours.notebook_dir] if ours.notebook_dir else []
    if len(folders) > 1:
        parser.error(
            f"which is the folder: {' or '.join(folders)}? "
            "Name one folder, in quotes if its name has spaces."
        )
    ours.folder = Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().absolute()
    return ours, options


def split_folders(words: list[str]) -> tuple[list[str], list[str]]:
    """The words that belong to no option of JupyterLab, and the words that do."""
    folders: list[str] = []
    options: list[str] = []
    for before, word in pairwise(["", *words]):
        (options if word.startswith("-") or is_value(word, before) else folders).append(word)
    return folders, options


def is_value(word: str, before: str) -> bool:
    """True for the 8890 of "--port 8890", and false for the tuesday of "--no-browser tuesday"."""
    if not before.startswith("-") or "=" in before:
        return False
    name = before.lstrip("-")
    if name in LabApp.flags:
        return False
    if "." in name or name in LabApp.aliases or name in serverapp.aliases:
        return True
    raise ValueError(
        f"JupyterLab has no option {before}, so it is not clear whether {word} is the folder. "
        "Check the spelling of the option."
    )


def prepare(folder: Path, notation: str | None) -> None:
    try:
        notation = agreed_notation(folder, notation_in(folder), notation, f"lessons-{notation}")
        written = copy_missing(folder, notation)
        # A full set of lessons in a read-only folder would lose the student's work at Save.
        tempfile.NamedTemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file, not a folder" if folder.is_file() else error.strerror
        sys.exit(
            f"linreg-teach cannot write to {folder}: {cause}.\n"
            "Name a folder that you can write to, as in: linreg-teach ~/linreg-lessons"
        )
    print(f"The lessons are in {folder} ({len(written)} newly copied).", flush=True)


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """Settings go on the command line, so they last for this run and no file is changed."""
    settings = [
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.jpserver_extensions=linreg_teach.server=True",
    ]
    # JupyterLab refuses a setting that is given twice.
    if not any(option.startswith("--LabApp.default_url") for option in options):
        settings.append(f"--LabApp.default_url=/lab/tree/{originals()[0].name}")
    return [*settings, *options]


def main(arguments: list[str] | None = None) -> None:
    ours, options = parse(sys.argv[1:] if arguments is None else arguments)
    if ours.homework:
        prepare_course(ours.folder, ours.notation)
        return
    prepare(ours.folder, ours.notation)
    if ours.handouts:
        try:
            print(f"The handouts begin at {write_handouts(ours.folder)}")
        except (ValueError, OSError) as error:
            sys.exit(f"linreg-teach cannot write the handouts. {error}")
    elif not ours.copy_only:
        LabApp.launch_instance(lab_arguments(ours.folder, options))  # type: ignore[no-untyped-call]
