"""The linreg-teach command."""

import argparse
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from . import lesson_files

DEFAULT_FOLDER = "linreg-lessons"


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own arguments, and those for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="linreg-teach",
        usage="%(prog)s [FOLDER] [--copy-only] [JupyterLab options]",
        description="Copy the lessons that FOLDER lacks, then open JupyterLab there. "
        "No file is ever overwritten: for a fresh lesson, rename or delete yours and run again.",
        epilog=f"FOLDER comes first, and is {DEFAULT_FOLDER} by default. "
        "Other options, such as --port 8890 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    ours, rest = parser.parse_known_args(arguments)
    # argparse would take the 8890 of "--port 8890" for the folder.
    named = bool(rest) and not rest[0].startswith("-")
    ours.folder = Path(rest.pop(0) if named else DEFAULT_FOLDER).expanduser().absolute()
    return ours, rest


def prepare(folder: Path) -> None:
    try:
        written = lesson_files.copy_missing(folder)
        # A full set of lessons in a read-only folder would lose the student's work at Save.
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file, not a folder" if folder.is_file() else error.strerror
        sys.exit(
            f"linreg-teach cannot write to {folder}: {cause}.\n"
            "Name a folder that you can write to, as in: linreg-teach ~/linreg-lessons"
        )
    print(f"The lessons are in {folder} ({len(written)} newly copied).", flush=True)


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """Settings go on the command line, so they last for this run and no file is changed."""
    defaults = {
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{lesson_files.originals()[0].name}",
    }
    # JupyterLab refuses a setting that is given twice.
    given = {option.partition("=")[0] for option in options}
    settings = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    return [*settings, "--ServerApp.jpserver_extensions=linreg_teach.server=True", *options]


def main(arguments: list[str] | None = None) -> None:
    ours, options = parse(sys.argv[1:] if arguments is None else arguments)
    prepare(ours.folder)
    if not ours.copy_only:
        from jupyterlab.labapp import LabApp

        launch: Any = LabApp.launch_instance
        launch(lab_arguments(ours.folder, options))
