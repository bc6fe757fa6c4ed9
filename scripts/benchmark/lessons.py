"""Run All of every lesson on a fresh kernel, beside the peers."""

import statistics
from collections.abc import Iterator

from linreg_teach.lesson_files import originals

from ..jupyter_driver import Notebook
from .classroom import classroom
from .hand import Hand


def lessons(kernels: int) -> Iterator[list[str]]:
    """The median of so many fresh kernels each. A lesson with 3D is set against plotly."""
    yield ["Notebook", "Run All, s", "× peer", "Kernel, MB"]
    with classroom() as room:

        def measure(name: str) -> list[float]:
            runs = []
            for _ in range(kernels):
                with room.open(name) as notebook:
                    runs.append((_run_all_seconds(notebook), notebook.kernel_megabytes()))
            return [statistics.median(part) for part in zip(*runs, strict=True)]

        peers = {}
        for way in ("interact", "plotly"):
            peers[way], megabytes = measure(room.write_peer(50, way, "Line"))
            yield [f"peer: {way}", f"{peers[way]:.1f}", "", f"{megabytes:.0f}"]
        for path in originals():
            way = "plotly" if "lt.figures.surface" in path.read_text("utf-8") else "interact"
            seconds, megabytes = measure(path.name)
            ratio = f"{seconds / peers[way]:.1f} ({way})"
            yield [path.stem, f"{seconds:.1f}", ratio, f"{megabytes:.0f}"]


def _run_all_seconds(notebook: Notebook) -> float:
    """Until the last cell has ended and the last picture is painted."""
    hand = Hand(notebook, notebook.page.locator(".jp-Notebook"), quiet_ms=2500)
    start = notebook.page.evaluate("performance.now()")
    notebook.command("notebook:run-all-cells")
    ended = notebook.page.evaluate("performance.now()")
    return float(max([ended, *hand.rest()[1]]) - start) / 1000
