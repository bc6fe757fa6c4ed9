"""A real JupyterLab whose notebooks open with a stopwatch in the page."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser

from .. import jupyter_driver as driver

HERE = Path(__file__).parent
# JupyterLab, and a plotly figure, go on loading after they first show.
LOADING_MS = 1500


@dataclass(frozen=True)
class Classroom:
    browser: Browser
    server: driver.Server

    def write(self, n: int, *cells: str) -> str:
        """A notebook whose first cell makes `data`, of n samples that nothing was tuned to."""
        setup = f"import linreg_teach as lt\ndata = lt.make_samples({n}, seed=None)"
        return self.server.write_notebook(setup, *cells)

    def write_peer(self, n: int, way: str, scene: str) -> str:
        return self.write(
            n,
            f"import sys\nsys.path.append({str(HERE.parent.parent)!r})\n"
            "from scripts.benchmark import peer_scenes, peers\n"
            f"peers.{way}(peer_scenes.{scene}(data))",
        )

    @contextmanager
    def open(self, name: str) -> Iterator[driver.Notebook]:
        page = driver.new_page(self.browser)
        page.add_init_script(path=HERE / "stopwatch.js")
        with closing(driver.open_notebook(page, self.server, name)) as notebook:
            page.wait_for_timeout(LOADING_MS)
            yield notebook
            if errors := notebook.errors():
                raise RuntimeError(errors)


@contextmanager
def classroom() -> Iterator[Classroom]:
    with (
        tempfile.TemporaryDirectory() as folder,
        driver.chromium() as browser,
        driver.jupyterlab(Path(folder)) as server,
    ):
        yield Classroom(browser, server)
