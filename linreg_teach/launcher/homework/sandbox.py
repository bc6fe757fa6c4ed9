"""A kernel for students' code that has no network, and sees none of the lecturer's files."""

import os
import shutil
import sys
import tempfile
import weakref
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager

PACKAGE = Path(__file__).parents[2]
SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"]


class SandboxedKernel(AsyncKernelManager):
    def __init__(self, **settings: Any) -> None:
        if not shutil.which("bwrap"):
            raise RuntimeError(
                "Autograding runs students' code, and its sandbox needs bubblewrap, on Linux. "
                "Install that, or read about SANDBOX in nbgrader_config.py."
            )
        # Without a network, nbgrader talks to the kernel through socket files in this folder.
        self._sockets = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, self._sockets, ignore_errors=True)
        connection = f"{self._sockets}/kernel.json"
        super().__init__(**settings, connection_file=connection, transport="ipc")

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        # The signal that stops an endless cell must not stop the sandbox too.
        command = ["env", "--ignore-signal=INT", "bwrap", "--unshare-all", "--die-with-parent"]
        command += ["--cap-drop", "ALL", "--clearenv", "--setenv", "HOME", "/tmp"]
        command += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
        visible = [*SYSTEM, sys.prefix, os.path.realpath(sys.base_prefix), str(PACKAGE)]
        for folder in visible:
            command += ["--ro-bind-try", folder, folder]
        # An environment's python is a link, which may lead through a folder that is hidden.
        python = Path(sys.executable)
        while python.is_symlink() and any(map(python.is_relative_to, visible)):
            python = python.parent / python.readlink()
        if not any(map(python.is_relative_to, visible)):
            command += ["--symlink", str(python.resolve()), str(python)]
        command += ["--bind", self._sockets, self._sockets]
        command += ["--ro-bind", ".", "/submission", "--chdir", "/submission"]
        return [*command, *super().format_kernel_cmd(extra_arguments)]
