"""Help browsers that cannot read Jupyter's redirect file.

Jupyter opens the browser on a private file that holds the token. With use_redirect_file=False the
token would be on the browser's command line, where every user of the computer can read it.
"""

import atexit
import os
import shutil
import subprocess
import tempfile
import webbrowser
from pathlib import Path
from urllib.parse import unquote, urlparse

from jupyter_server.serverapp import ServerApp
from tornado.ioloop import IOLoop

SNAP_COMMANDS = Path("/snap/bin")
SECONDS_TO_OPEN = 120


class WindowsBrowser(webbrowser.BaseBrowser):
    """From WSL, opens a Linux file in the Windows browser, by the path that Windows knows."""

    def open(self, url: str, new: int = 0, autoraise: bool = True) -> bool:
        path = subprocess.check_output(["wslpath", "-w", unquote(urlparse(url).path)])
        subprocess.run(["explorer.exe", path.strip()], check=False)  # it returns 1 on success
        return True


def make_redirect_file_readable(server: ServerApp) -> None:
    if not (server.open_browser and server.use_redirect_file):
        return
    if shutil.which("wslpath") and shutil.which("explorer.exe") and not server.browser:
        webbrowser.register("windows", WindowsBrowser)
        server.browser = "windows"
    elif SNAP_COMMANDS.is_dir():
        # A snap may read the home folder, but not its hidden folders, where Jupyter puts the file.
        # mkstemp makes a file that only its owner can read.
        handle, server.browser_open_file = tempfile.mkstemp(".html", "linreg-teach-", Path.home())
        os.close(handle)
        # Closing the terminal ends the server before it can tidy up, so the file goes early.
        IOLoop.current().call_later(SECONDS_TO_OPEN, server.remove_browser_open_file)
        atexit.register(server.remove_browser_open_file)
