"""A real JupyterLab whose notebooks open with a stopwatch in the page."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser

from .. import jupyter_driver as driver
from ..relay import relay

HERE = Path(__file__).parent
# JupyterLab, and a plotly figure, go on loading after they first show.
LOADING_MS = 1500


def setup(n: int) -> str:
    """A cell that makes `data`, of n points that nothing was tuned to."""
    return f"import linreg_teach as lt\ndata = lt.make_samples({n}, seed=None)"


def peer_cell(way: str, scene: str) -> str:
    return (
        f"import sys\nsys.path.append({str(HERE.parent.parent)!r})\n"
        f"from scripts.benchmark import peer_scenes, peers\npeers.{way}(peer_scenes.{scene}(data))"
    )


@dataclass(frozen=True)
class Classroom:
    browser: Browser
    server: driver.Server

    def write(self, n: int, *cells: str) -> str:
        return self.server.write_notebook(setup(n), *cells)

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
def classroom(round_trip_ms: int = 0) -> Iterator[Classroom]:
    with (
        tempfile.TemporaryDirectory() as folder,
        driver.chromium() as browser,
        driver.jupyterlab(Path(folder)) as server,
        relay(server, round_trip_ms) as link,
    ):
        yield Classroom(browser, link.server if round_trip_ms else server)
