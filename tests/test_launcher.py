import json
import os
import subprocess
from importlib.metadata import version
from pathlib import Path

import nbformat
import pytest

from linreg_teach import launcher, lesson_files
from scripts.jupyter_driver import program

NAMES = [path.name for path in lesson_files.originals()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_lesson_is_copied_without_its_answers(tmp_path):
    launcher.main([str(tmp_path / "new" / "class"), "--copy-only"])
    copies = sorted((tmp_path / "new" / "class").iterdir())
    assert [copy.name for copy in copies] == NAMES
    assert len(copies) == 12
    for copy, original in zip(copies, lesson_files.originals(), strict=True):
        ours, theirs = nbformat.read(copy, 4), nbformat.read(original, 4)
        nbformat.validate(ours)
        assert [cell.source for cell in ours.cells] == [cell.source for cell in theirs.cells]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in ours.cells)


def test_a_newer_release_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    (tmp_path / NAMES[1]).write_text("my work", encoding="utf-8")
    (tmp_path / NAMES[2]).touch()
    written = lesson_files.copy_missing(tmp_path)
    assert len(written) == len(NAMES) - 2
    assert (contents(tmp_path)[NAMES[1]], contents(tmp_path)[NAMES[2]]) == (b"my work", b"")
    assert lesson_files.copy_missing(tmp_path) == []


def test_an_interrupted_copy_leaves_no_half_lesson(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", interrupt)
        lesson_files.copy_missing(tmp_path)
    assert contents(tmp_path) == {}
    assert len(lesson_files.copy_missing(tmp_path)) == len(NAMES)


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_that_appears_during_the_copy_is_kept(tmp_path, monkeypatch, hard_links):
    def no_links(*_):
        raise PermissionError

    if not hard_links:
        monkeypatch.setattr(Path, "hardlink_to", no_links)
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / NAMES[0]).write_bytes(b"my work"))
    lesson_files.copy_missing(tmp_path)
    assert sorted(contents(tmp_path)) == NAMES
    assert contents(tmp_path)[NAMES[0]] == b"my work"
    assert json.loads(contents(tmp_path)[NAMES[1]])["cells"]


def test_a_folder_that_cannot_be_written_is_explained(tmp_path, monkeypatch):
    (file := tmp_path / "notes.txt").touch()
    with pytest.raises(SystemExit, match="it is a file, not a folder"):
        launcher.main([str(file)])

    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(SystemExit, match=r"cannot write to .*class: Permission denied"):
        launcher.main([str(tmp_path / "class")])


def test_options_go_to_jupyterlab_and_its_security_is_left_alone():
    ours, options = launcher.parse(["--port", "8890", "--LabApp.default_url=/lab"])
    assert ours.folder == Path.cwd() / "linreg-lessons"
    arguments = launcher.lab_arguments(ours.folder, options)
    assert [argument.partition("=")[0] for argument in arguments] == [
        "--ServerApp.root_dir",
        "--ServerApp.jpserver_extensions",
        "--port",
        "8890",
        "--LabApp.default_url",
    ]


@pytest.mark.parametrize(
    ("option", "text"), [("--help", "FOLDER"), ("--version", version("linreg-teach"))]
)
def test_help_and_version_write_nothing(tmp_path, option, text):
    result = subprocess.run([program("linreg-teach"), option], cwd=tmp_path, capture_output=True)
    assert text in result.stdout.decode()
    assert (result.returncode, contents(tmp_path)) == (0, {})
