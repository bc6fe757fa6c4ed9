"""Every control of every lab, and Run All of every lesson, in real JupyterLab beside the peers."""

import math
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import Locator

import linreg_teach as lt
from linreg_teach.lesson_files import originals

from .. import jupyter_driver as driver
from .hand import Hand, Timing

HERE = Path(__file__).parent
SIZES = (50, 100_000)
FLAT_PEERS = ("interact", "ipympl", "plotly")
MEMORY = "__import__('psutil').Process().memory_info().rss // 10**6"

Opener = Callable[[str], driver.Notebook]


@contextmanager
def classroom() -> Iterator[tuple[driver.Server, Opener]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        driver.chromium() as browser,
        driver.jupyterlab(Path(folder)) as server,
    ):

        def open_timed(name: str) -> driver.Notebook:
            page = driver.new_page(browser)
            page.add_init_script(path=HERE / "stopwatch.js")
            notebook = driver.open_notebook(page, server, name)
            page.wait_for_timeout(1500)  # JupyterLab goes on loading after it first shows
            return notebook

        yield server, open_timed


def scene_notebook(server: driver.Server, call: str, n: int) -> str:
    return server.write_notebook(
        f"import sys\nsys.path.append({str(HERE)!r})\nimport peers, linreg_teach as lt",
        f"{call}(lt.make_samples({n}, seed=None))",
    )


def time_controls(notebook: driver.Notebook) -> Iterator[tuple[str, Timing]]:
    notebook.run_all()
    cell = notebook.show_cell(1).locator(".jp-OutputArea").first
    cell.locator("svg, img, canvas").first.wait_for(state="attached")
    notebook.page.wait_for_timeout(1500)
    hand = Hand(notebook, cell)

    def each(selector: str) -> list[tuple[str, Locator]]:
        found = cell.locator(f"{selector}:visible").all()
        return [((part.inner_text().strip() or "drag").splitlines()[0], part) for part in found]

    for label, button in each(".widget-button:has-text('Play')"):
        yield label, hand.play(button)
    for label, slider in each(".widget-hslider"):
        yield label, hand.slide(slider)
    for _, grip in each(".lt-grip"):
        yield f"drag on the {grip.get_attribute('data-panel')}", hand.drag(grip)
    for label, button in each(".widget-button:not(:has-text('Play'), :has-text('upload'))"):
        yield label, hand.press(button, *["Enter"] * 3)
    for label, switch in each(".lt-controls .widget-checkbox"):
        yield label, hand.press(switch.locator("input"), *["Space"] * 4)
    for label, menu in each(".lt-controls .widget-dropdown"):
        yield label, hand.press(menu.locator("select"), *["ArrowDown", "ArrowUp"] * 2)
    if errors := notebook.errors():
        raise RuntimeError(errors)


def controls(
    labs: Sequence[str] | None = None, sizes: Sequence[int] = SIZES
) -> Iterator[list[str]]:
    """The frame rate is compared with the best 2D peer's, or for the 3D lab with the 3D peer's."""
    yield ["n", "Lab", "Control", "Response, ms", "Frames/s", "× peer", "Release, ms"]
    with classroom() as (server, open_timed):
        for n in sizes:
            peer_fps: dict[str, float] = {}
            for peer in (*FLAT_PEERS, "plotly_3d"):
                with closing(open_timed(scene_notebook(server, f"peers.{peer}", n))) as notebook:
                    ((label, timing),) = time_controls(notebook)
                peer_fps[peer] = timing.fps
                yield _row(n, f"peer: {peer}", label, timing, math.nan)
            best_flat, flat_drags = max(peer_fps[peer] for peer in FLAT_PEERS), []
            for lab in labs or dir(lt.labs):
                rival = peer_fps["plotly_3d"] if lab == "ball" else best_flat
                with closing(open_timed(scene_notebook(server, f"lt.labs.{lab}", n))) as notebook:
                    for label, timing in time_controls(notebook):
                        yield _row(n, lab, label, timing, math.nan if label == "Play" else rival)
                        if lab != "ball" and label != "Play" and not math.isnan(timing.fps):
                            flat_drags.append((timing.response_ms, timing.fps, timing.release_ms))
            if flat_drags:
                medians = (statistics.median(part) for part in zip(*flat_drags, strict=True))
                yield _row(n, "all 2D labs", "median", Timing(*medians), best_flat)


def _row(n: int, lab: str, control: str, timing: Timing, peer_fps: float) -> list[str]:
    figures = [
        (timing.response_ms, 0),
        (timing.fps, 1),
        (timing.fps / peer_fps, 1),
        (timing.release_ms, 0),
    ]
    return [f"{n:,}", lab, control, *("" if math.isnan(v) else f"{v:.{d}f}" for v, d in figures)]


def lessons(kernels: int = 3) -> Iterator[list[str]]:
    """The median of so many fresh kernels each."""
    yield ["Notebook", "Run All, s", "Kernel, MB"]
    with classroom() as (server, open_timed):
        peers = {
            f"peer: {p}": scene_notebook(server, f"peers.{p}", 50) for p in ("interact", "plotly")
        }
        for title, name in (peers | {path.stem: path.name for path in originals()}).items():
            runs = []
            for _ in range(kernels):
                with closing(open_timed(name)) as notebook:
                    runs.append((_run_all_seconds(notebook), int(notebook.evaluate(MEMORY))))
            seconds, megabytes = (statistics.median(part) for part in zip(*runs, strict=True))
            yield [title, f"{seconds:.1f}", f"{megabytes:.0f}"]


def _run_all_seconds(notebook: driver.Notebook) -> float:
    """Until the last cell has ended and the last picture is painted."""
    hand = Hand(notebook, notebook.page.locator(".jp-Notebook"), quiet_ms=2500)
    start = notebook.page.evaluate("performance.now()")
    notebook.command("notebook:run-all-cells")
    ended = notebook.page.evaluate("performance.now()")
    return float(max([ended, *hand.rest()[1]]) - start) / 1000
