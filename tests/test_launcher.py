import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import nbformat
import pytest

from linreg_teach import launcher
from linreg_teach.launcher import lesson_files
from scripts.jupyter_driver import free_port, program
from scripts.try_installs import ROOT, readme_commands

NAMES = [path.name for path in lesson_files.originals()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_lesson_is_copied_without_its_answers(tmp_path):
    launcher.main([str(tmp_path / "new" / "class"), "--copy-only"])
    copies = sorted((tmp_path / "new" / "class").iterdir())
    assert [copy.name for copy in copies] == NAMES
    assert len(copies) >= 12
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
    def interrupt(path, text, **_):
        path.write_bytes(text[:100].encode())
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_text", interrupt)
        lesson_files.copy_missing(tmp_path)
    assert contents(tmp_path) == {}
    assert len(lesson_files.copy_missing(tmp_path)) == len(NAMES)


def test_a_file_that_appears_during_the_copy_is_kept(tmp_path, monkeypatch):
    def write_while_the_student_saves(path, text, **_):
        path.write_bytes(text.encode())
        (tmp_path / NAMES[0]).write_bytes(b"my work")

    monkeypatch.setattr(Path, "write_text", write_while_the_student_saves)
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


def test_a_read_only_folder_is_refused_although_it_has_every_lesson(tmp_path, monkeypatch):
    tries = []

    def refuse(*arguments):
        tries.append(arguments)
        raise PermissionError(13, "Permission denied")

    lesson_files.copy_missing(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Permission denied"):
        patch.setattr(os, "open", refuse)
        launcher.main([str(tmp_path), "--copy-only"])
    assert len(tries) == 1


@pytest.mark.parametrize(
    ("typed", "for_jupyterlab"),
    [
        ("--no-browser tuesday", "--no-browser"),
        ("--port 8890 tuesday", "--port 8890"),
        ("tuesday --port 8890", "--port 8890"),
        ("--port=8890 tuesday -y", "--port=8890 -y"),
        ("-y --debug tuesday --ip localhost", "-y --debug --ip localhost"),
        ("--ServerApp.base_url tuesday tuesday", "--ServerApp.base_url tuesday"),
        ("--log-level WARN --copy-only tuesday", "--log-level WARN"),
        ("--notebook-dir tuesday --no-browser", "--no-browser"),
        ("--ServerApp.root_dir=tuesday", ""),
    ],
)
def test_the_folder_is_found_wherever_it_stands(typed, for_jupyterlab):
    ours, options = launcher.parse(typed.split())
    assert (ours.folder, options) == (Path.cwd() / "tuesday", for_jupyterlab.split())


@pytest.mark.parametrize(
    ("typed", "question"),
    [("my class", "which is the folder: my or class?"), ("--nobrowser tuesday", "no option")],
)
def test_a_doubtful_folder_is_asked_about(tmp_path, monkeypatch, capsys, typed, question):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        launcher.main(typed.split())
    assert question in capsys.readouterr().err
    assert contents(tmp_path) == {}


@contextmanager
def address_given_to_the_browser(home, snap_commands, **commands):
    """Start the real command, with shell scripts in place of the system's programs."""
    (folder := home / "bin").mkdir()
    for name, line in commands.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n", encoding="utf-8")
        (folder / name).chmod(0o700)
    script = f"""
from linreg_teach.launcher import browser, main
browser.SNAP_COMMANDS = browser.Path({str(snap_commands)!a})
main(["--allow-root", "--port={free_port()}", "--IdentityProvider.token=secret"])
"""
    environment = {"HOME": str(home), "PATH": str(folder), "BROWSER": "firefox"}
    server = subprocess.Popen([sys.executable, "-c", script], cwd=home, env=environment)
    try:
        opened, deadline = home / "opened", time.monotonic() + 90
        while not (opened.exists() and opened.stat().st_size):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        yield opened.read_text(encoding="utf-8").strip()
    finally:
        server.terminate()
        server.wait(60)


RECORD = 'printf %s "$*" > "$HOME/opened"'
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Snaps and WSL are Linux")


@on_linux
def test_a_snap_browser_gets_a_private_file_outside_hidden_folders(tmp_path):
    with address_given_to_the_browser(tmp_path, tmp_path, firefox=RECORD) as address:
        (file,) = tmp_path.glob("*.html")
        assert Path(address.removeprefix("file:")) == file
        assert file.stat().st_mode & 0o077 == 0
        assert f"{NAMES[0]}?token=secret" in file.read_text(encoding="utf-8")
    assert not file.exists()


@on_linux
def test_under_wsl_the_browser_gets_the_windows_path_of_the_file(tmp_path):
    commands = {"wslpath": 'echo "W:$2"', "explorer.exe": RECORD}
    with address_given_to_the_browser(tmp_path, tmp_path / "none", **commands) as address:
        assert address.startswith("W:/")
        assert "token=secret" in Path(address[2:]).read_text(encoding="utf-8")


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


def test_ci_runs_the_test_command_as_the_readme_types_it():
    _, tests = readme_commands(ROOT)
    assert f"\n{tests} || exit\n" in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
