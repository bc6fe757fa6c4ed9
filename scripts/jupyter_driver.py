"""Start a real JupyterLab on loopback, and work a notebook in a real Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sysconfig
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from linreg_teach.basics.wording import LAB_PREFIX

PROJECTOR = (1366, 768)
PATIENCE_MS = 90_000
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--enable-unsafe-swiftshader",  # WebGL without a graphics card
    "--no-first-run",
]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


def program(name: str) -> str:
    """A command that is installed beside this Python."""
    return str(Path(sysconfig.get_path("scripts")) / name)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for_server(url: str, process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(url, timeout=5):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text(encoding='utf-8')}")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    folder: Path
    home: Path
    """Holds this server's settings, in place of the user's."""

    def write_notebook(self, *cells: str) -> str:
        """Save a new notebook of these code cells, and return its name."""
        formats: Any = nbformat
        notebook = formats.v4.new_notebook(cells=[formats.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        formats.write(notebook, self.folder / (name := f"scratch-{secrets.token_hex(3)}.ipynb"))
        return name


@contextmanager
def jupyterlab(folder: Path, command: Sequence[str] = ()) -> Iterator[Server]:
    """Run `command FOLDER OPTIONS`, by default with this environment's linreg-teach."""
    port, token = free_port(), secrets.token_hex(16)
    options = [f"--port={port}", f"--IdentityProvider.token={token}", "--ip=127.0.0.1"]
    options += ["--no-browser", "--allow-root", "--expose-app-in-browser"]
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        log = home / "server.log"
        private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*(command or [program("linreg-teach")]), str(folder), *options],
                env=os.environ | {name: str(home / name.lower()) for name in private},
                cwd=home,
                stdout=output,
                stderr=output,
            )
        try:
            wait_for_server(f"http://127.0.0.1:{port}/api", process, log)
            yield Server(f"http://127.0.0.1:{port}", token, folder, home)
        finally:
            process.terminate()
            process.wait(60)


def places_in(part: Locator) -> Callable[[float, float], tuple[float, float]]:
    """Turns shares of a part's width and height, from its top left, into a point of the page."""
    box = part.bounding_box()
    if box is None:
        raise RuntimeError(f"{part} is not on the screen.")
    return lambda across, down: (box["x"] + across * box["width"], box["y"] + down * box["height"])


class Notebook:
    """A notebook that is open in the browser."""

    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        self._wait_for_kernel()
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def _wait_for_kernel(self) -> None:
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'")

    def switch_to(self, name: str) -> None:
        """Open another notebook in place of this one, which is quicker than loading a new page."""
        self._await("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
        self.command("docmanager:open", {"path": name})
        self._wait_for_kernel()

    def replace_cells(self, *cells: str) -> None:
        """Put these code cells in place of all others, and keep the kernel."""
        self.page.evaluate(
            """sources => {
                const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
                const before = notebook.cells.length;
                const cell = (source) => ({cell_type: "code", source, metadata: {trusted: true}});
                notebook.insertCells(before, sources.map(cell));
                notebook.deleteCellRange(0, before);
            }""",
            cells,
        )

    def command(self, name: str, arguments: dict[str, object] | None = None) -> None:
        """Run one of JupyterLab's commands, and wait for it to end."""
        run = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => 0)"
        self._await(run, [name, arguments or {}])

    def _await(self, function: str, argument: object = None) -> Any:
        """Playwright itself would wait for ever on a promise that is never kept."""
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE_MS}, new Error('No answer.')))"
        return self.page.evaluate(f"a => Promise.race([({function})(a), {late}])", argument)

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.settle()

    def run_cell(self, index: int) -> None:
        self.start_cell(index)
        self.settle()

    def shift_enter(self) -> None:
        """Run the selected cell and go on, as a lecturer does."""
        self.page.keyboard.press("Shift+Enter")
        self.settle()

    def start_cell(self, index: int) -> None:
        """Run a cell without waiting for it."""
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def visible_height(self) -> float:
        return float(self.page.evaluate("jupyterapp.shell.currentWidget.content.node.clientHeight"))

    def evaluate(self, expression: str) -> str:
        """The repr of a Python expression, worked out by the notebook's kernel."""
        reply = self._await(
            f"""value => {KERNEL}.requestExecute(
                {{code: "", silent: true, user_expressions: {{value}}}}
            ).done.then(reply => reply.content.user_expressions.value)""",
            expression,
        )
        if reply["status"] != "ok":
            raise RuntimeError(f"{expression}: {reply['evalue']}")
        return str(reply["data"]["text/plain"])

    def kernel_megabytes(self) -> float:
        return int(self.evaluate("__import__('psutil').Process().memory_info().rss")) / 1e6

    def living_widgets(self) -> int:
        return int(self.evaluate("len(__import__('ipywidgets').widgets.widget._instances)"))

    def settle(self) -> None:
        """Wait until the kernel has answered all that was sent, and the page has drawn it."""
        for _ in range(3):
            self.evaluate("0")
            self.page.evaluate(
                "new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))"
            )

    def save(self) -> None:
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def errors(self) -> list[str]:
        """Tracebacks and warnings in any cell, in view or not, and errors shown by labs."""
        printed: list[str] = self.page.evaluate(
            """jupyterapp.shell.currentWidget.model.toJSON().cells
                .flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error" || output.name === "stderr")
                .map(output => output.evalue ?? [output.text].flat().join(""))"""
        )
        return printed + self.page.locator(".lt-error:not([hidden])").all_text_contents()

    def show_cell(self, index: int) -> Locator:
        scroll = "i => jupyterapp.shell.currentWidget.content.scrollToItem(i, 'start')"
        self.page.evaluate(scroll, index)
        return self.page.locator(f".jp-Notebook .jp-Cell[data-windowed-list-index='{index}']")

    def lab_cells(self) -> list[int]:
        indexes: list[int] = self.page.evaluate(
            """prefix => jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap((cell, i) =>
                cell.outputs?.some(o => `${o.data?.["text/plain"]}`.startsWith(prefix)) ? [i] : [])
            """,
            LAB_PREFIX,
        )
        return indexes

    def lab(self, number: int = 0) -> LiveLab:
        """Scroll to one of the notebook's labs, and wait for its picture."""
        root = self.show_cell(self.lab_cells()[number]).locator(".lt-lab").first
        root.locator(".lt-marks").wait_for()
        root.evaluate("lab => lab.scrollIntoView({block: 'center'})")
        self.settle()
        return LiveLab(self, root)

    def close(self) -> None:
        self._await("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.context.close()


@dataclass(frozen=True)
class LiveLab:
    notebook: Notebook
    root: Locator

    @property
    def caption(self) -> Locator:
        return self.root.locator(".lt-caption")

    def marks(self) -> str:
        return self.root.locator(".lt-marks").inner_html()

    def slider(self, label: str) -> Locator:
        return self.root.locator(".widget-hslider", has_text=label)

    def press(self, label: str, key: str, times: int = 1) -> None:
        """Press a key, such as ArrowRight or End, on a slider."""
        for _ in range(times):
            self.slider(label).locator(".noUi-handle").press(key)
        self.notebook.settle()

    def point(self, panel: str, across: float, down: float) -> tuple[float, float]:
        """Where on the page a point is, given as shares of a draggable panel from its top left."""
        return places_in(self.root.locator(f".lt-grip[data-panel='{panel}']"))(across, down)

    def drag(self, panel: str, start: tuple[float, float], end: tuple[float, float]) -> None:
        mouse = self.notebook.page.mouse
        mouse.move(*self.point(panel, *start))
        mouse.down()
        mouse.move(*self.point(panel, *end), steps=8)
        mouse.up()
        self.notebook.settle()


def new_page(browser: Browser, size: tuple[int, int] = PROJECTOR, **options: Any) -> Page:
    return browser.new_context(viewport={"width": size[0], "height": size[1]}, **options).new_page()


def open_notebook(page: Page, server: Server, name: str) -> Notebook:
    workspace = f"w{secrets.token_hex(4)}"  # so that no earlier tab opens again
    return Notebook(
        page, f"{server.url}/lab/workspaces/{workspace}/tree/{name}?token={server.token}"
    )
