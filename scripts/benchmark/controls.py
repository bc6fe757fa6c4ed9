"""Every control of every lab, beside the best peer that does the same work."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playwright.sync_api import Locator

from ..jupyter_driver import Notebook
from .classroom import LOADING_MS, Classroom, classroom
from .hand import Hand, Timing, medians

WAYS = ("interact", "ipympl", "plotly")
PEERS = {"Line": WAYS, "Zoom": WAYS, "Menu": WAYS, "Ball": ("plotly",)}
# The peers' scene for a lab, or for one of its controls. All others are set against "Line".
LIKE_SCENES = {
    "ball": "Ball",
    "plane": "Ball",
    "your_data": "Menu",
    "zoom to the valley": "Zoom",
    "standardise": "Zoom",
    "sweep menu": "Zoom",
}
# For the labs that take a table in place of `data`.
ARGUMENTS = {
    "groups": "dict(y=data.y, x=data.x, g=data.y > 2), 'y', 'x', 'g'",
    "plane": "dict(y=data.y, x=data.x, z=data.x**2), 'y', ['x', 'z']",
}
# Every ratio rests on the peers' figures, so they get more drags.
LAB_DRAGS, PEER_DRAGS = 3, 7
NO_PEER = Timing(math.nan)


class Row(NamedTuple):
    lab: str
    control: str
    timing: Timing
    peer: Timing = NO_PEER

    def cells(self, n: int) -> list[str]:
        (response, fps, release), peer = self.timing, self.peer
        figures = [(response, 0), (response / peer.response_ms, 2), (fps, 1), (fps / peer.fps, 1)]
        texts = [
            "" if math.isnan(v) else f"{v:.{places}f}" for v, places in [*figures, (release, 0)]
        ]
        return [f"{n:,}", self.lab, self.control, *texts]


def controls(labs: Sequence[str], sizes: Sequence[int]) -> Iterator[list[str]]:
    yield ["n", "Lab", "Control", "Response, ms", "× peer", "Frames/s", "× peer", "Release, ms"]
    with classroom() as room:
        for n in sizes:
            yield from (row.cells(n) for row in _rows(room, labs, n))


def _rows(room: Classroom, labs: Sequence[str], n: int) -> Iterator[Row]:
    best = {}
    for scene, ways in PEERS.items():
        timings = []
        for way in ways:
            with room.open(room.write_peer(n, way, scene)) as notebook:
                ((_, timing),) = time_controls(notebook, PEER_DRAGS)
            timings.append(timing)
            yield Row(f"peer: {way}", scene.lower(), timing)
        responses, rates, releases = zip(*timings, strict=True)
        best[scene] = Timing(min(responses), max(rates), min(releases))
    drags = []
    for lab in labs:
        with room.open(room.write(n, f"lt.labs.{lab}({ARGUMENTS.get(lab, 'data')})")) as notebook:
            for label, timing in time_controls(notebook, LAB_DRAGS):
                scene = LIKE_SCENES.get(label) or LIKE_SCENES.get(lab, "Line")
                yield Row(lab, label, timing, best[scene])
                if scene == "Line" and not math.isnan(timing.fps):
                    drags.append(timing)
    if drags:
        yield Row("2D labs", "median of sliders and drags", Timing(*medians(drags)), best["Line"])


def time_controls(notebook: Notebook, drags: int) -> Iterator[tuple[str, Timing]]:
    notebook.run_all()
    cell = notebook.show_cell(1).locator(".jp-OutputArea").first
    cell.locator("svg, img, canvas").first.wait_for(state="attached")
    notebook.page.wait_for_timeout(LOADING_MS)
    hand = Hand(notebook, cell, drags=drags)

    def each(selector: str) -> list[tuple[str, Locator]]:
        found = cell.locator(f"{selector}:visible").all()
        return [((part.inner_text().strip() or "?").splitlines()[0], part) for part in found]

    for label, button in each(".widget-button:has-text('Play')"):
        yield label, hand.play(button)
    for label, slider in each(".widget-hslider"):
        yield label, hand.slide(slider)
    for _, grip in each(".lt-grip"):
        panel = grip.get_attribute("data-panel")
        yield f"drag on the {panel} panel", hand.drag(grip)
        # A click picks up a sample of the landscape, and so changes no picture.
        if not math.isnan((click := hand.click(grip)).response_ms):
            yield f"click on the {panel} panel", click
    buttons = ".widget-button:not(:has-text('Play'), :has-text('Upload'), .jupyter-matplotlib *)"
    for label, button in each(buttons):
        yield label, hand.press(button, *["Enter"] * 5)
    for label, switch in each(".widget-checkbox"):
        yield label, hand.tick(switch.locator("input"))
    for label, menu in each(".widget-dropdown"):
        yield f"{label} menu", hand.choose(menu.locator("select"))


def beside_3d(rounds: int = 4) -> Iterator[list[str]]:
    """The landscape lab's first slider, while two surfaces come and go further down its page."""
    yield ["Surfaces on the page", "Response, ms", "Frames/s", "Release, ms"]
    cells = ["lt.labs.landscape(data)", "lt.figures.surface(data)", "lt.labs.ball(data)"]
    timings: dict[str, list[Timing]] = {"Two": [], "None": []}
    with classroom() as room, room.open(room.write(50, *cells)) as notebook:
        notebook.run_all()
        for surfaces in [*timings] * rounds:
            for index in (2, 3):
                cell = notebook.show_cell(index)
                notebook.run_cell(index)
                cell.locator(".gl-container canvas").first.wait_for()
                if surfaces == "None":
                    notebook.command("notebook:clear-cell-output")
            lab = notebook.lab()
            notebook.page.wait_for_timeout(LOADING_MS)
            hand = Hand(notebook, lab.root, drags=1)
            timings[surfaces] += [hand.slide(lab.slider("slope")) for _ in range(3)]
    for surfaces, runs in timings.items():
        response, fps, release = medians(runs)
        yield [surfaces, f"{response:.0f}", f"{fps:.1f}", f"{release:.0f}"]
