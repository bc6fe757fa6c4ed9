"""Run All of every lesson on a fresh kernel, beside the peers."""

from collections.abc import Iterator
from itertools import product

from linreg_teach.launcher.lesson_files import originals

from ..jupyter_driver import Notebook
from .classroom import classroom, peer_cell
from .hand import Hand, medians


def lessons(kernels: int) -> Iterator[list[str]]:
    """The median of so many fresh kernels each. A lesson with 3D is set against plotly.

    scikit-learn is imported before the clock starts.
    """
    yield ["Notebook", "Run All, s", "× peer", "Kernel, MB"]
    ways = {
        path.name: "plotly" if "lt.figures.surface" in path.read_text("utf-8") else "interact"
        for path in originals()
    }
    with_scikit_learn = [p.name for p in originals() if "from sklearn" in p.read_text("utf-8")]
    with classroom() as room:
        peers = {way: room.write(50, peer_cell(way, "Line")) for way in ("interact", "plotly")}
        runs: dict[str, list[tuple[float, float]]] = {name: [] for name in [*peers.values(), *ways]}
        # All take turns, and the peers most often, because a machine's speed drifts.
        for _, (number, lesson) in product(range(kernels), enumerate(ways)):
            for name in [lesson] if number % 4 else [*peers.values(), lesson]:
                with room.open(name) as notebook:
                    if name in with_scikit_learn:
                        notebook.evaluate("__import__('sklearn.linear_model')")
                    runs[name].append((_run_all_seconds(notebook), notebook.kernel_megabytes()))
    figures = {name: medians(each) for name, each in runs.items()}
    for way, name in peers.items():
        yield [f"peer: {way}", f"{figures[name][0]:.1f}", "", f"{figures[name][1]:.0f}"]
    for name, way in ways.items():
        seconds, megabytes = figures[name]
        ratio = f"{seconds / figures[peers[way]][0]:.1f} ({way})"
        yield [name.removesuffix(".ipynb"), f"{seconds:.1f}", ratio, f"{megabytes:.0f}"]


def _run_all_seconds(notebook: Notebook) -> float:
    """Until the last cell has ended and the last picture is painted."""
    hand = Hand(notebook, notebook.page.locator(".jp-Notebook"), quiet_ms=2500)
    start = notebook.page.evaluate("performance.now()")
    notebook.command("notebook:run-all-cells")
    ended = notebook.page.evaluate("performance.now()")
    return float(max([ended, *hand.rest()[1]]) - start) / 1000
