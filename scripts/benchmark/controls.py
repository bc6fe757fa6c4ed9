"""Every control of every lab, beside the best peer that does the same work."""

import math
from collections.abc import Iterator, Sequence

from playwright.sync_api import Locator

from ..jupyter_driver import Notebook
from .classroom import LOADING_MS, classroom, peer_cell, setup
from .hand import Hand, Timing, medians

WAYS = ("interact", "ipympl", "plotly")
# The peers' scene for a lab, or for one of its controls. All others are set against "Line".
LIKE_SCENES = {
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
# A frame needs a new value, and a drag passes about as many values a second as the slider has.
ENOUGH_STOPS, FEW_STOPS = 50, " (few stops)"
HEADINGS = [
    "Lab",
    "Control",
    "Response, ms",
    "× peer",
    "Frames/s",
    "× peer",
    "% floor",
    "Release, ms",
]


def controls(
    labs: Sequence[str], n: int, round_trip_ms: int, drags: int, drags_only: bool
) -> Iterator[list[str]]:
    """Every ratio rests on the figures of the peers and the floor, so those get more drags."""
    yield HEADINGS
    with classroom(round_trip_ms) as room, room.open(room.write(n)) as notebook:

        def time_cell(cell: str, drags: int) -> list[tuple[str, Timing]]:
            notebook.replace_cells(setup(n), cell)
            return list(time_controls(notebook, drags, drags_only, round_trip_ms))

        def row(lab: str, control: str, timing: Timing, scene: str = "") -> list[str]:
            (response, fps, release), peer = timing, best.get(scene, Timing(math.nan))
            share = 100 * fps / floor.fps if scene else math.nan
            figures = [response, response / peer.response_ms, fps, fps / peer.fps, share, release]
            texts = (
                f"{v:.{places}f}" for v, places in zip(figures, (0, 2, 1, 1, 0, 0), strict=True)
            )
            return [lab, control, *(text.replace("nan", "") for text in texts)]

        best: dict[str, Timing] = {}
        for scene in ["Line"] if drags_only else ["Line", "Zoom", "Menu"]:
            timings = []
            for way in WAYS:
                # A peer changes pyplot's backend and loads scripts, so it has a page of its own.
                with room.open(room.write(n, peer_cell(way, scene))) as own:
                    ((_, timing),) = time_controls(own, drags + 2, drags_only, round_trip_ms)
                timings.append(timing)
                yield row(f"peer: {way}", scene.lower(), timing)
            responses, rates, releases = zip(*timings, strict=True)
            best[scene] = Timing(min(responses), max(rates), min(releases))
        # The floor takes turns with the labs, because a machine's speed drifts.
        floors, timed = [], []
        for lab in labs:
            floors += [timing for _, timing in time_cell(peer_cell("floor", "Line"), drags)]
            cell = f"lt.labs.{lab}({ARGUMENTS.get(lab, 'data')})"
            timed += [(lab, label, timing) for label, timing in time_cell(cell, drags)]
    floor = Timing(*medians(floors))
    yield row("floor", "a bare round trip", floor)
    for lab, label, timing in timed:
        scene = LIKE_SCENES.get(label) or LIKE_SCENES.get(lab, "Line")
        yield row(lab, label, timing, "" if label == "Play" else scene)
    unpaced = (timing for _, label, timing in timed if not label.endswith(("Play", FEW_STOPS)))
    if dragged := [timing for timing in unpaced if timing.fps > 0]:
        yield row("all labs", "median of sliders and drags", Timing(*medians(dragged)), "Line")
        responses, rates, releases = zip(*dragged, strict=True)
        worst = Timing(max(responses), min(rates), max(releases))
        yield row("all labs", "worst of each figure", worst, "Line")


def time_controls(
    notebook: Notebook, drags: int, drags_only: bool, round_trip_ms: int
) -> Iterator[tuple[str, Timing]]:
    notebook.run_all()
    cell = notebook.show_cell(1).locator(".jp-OutputArea").first
    cell.locator("svg, img, canvas").first.wait_for(state="attached")
    notebook.page.wait_for_timeout(300 if cell.locator(".lt-lab").count() else LOADING_MS)
    hand = Hand(notebook, cell, drags=drags, round_trip_ms=round_trip_ms)

    def each(selector: str) -> list[tuple[str, Locator]]:
        found = cell.locator(f"{selector}:visible").all()
        return [((part.inner_text().strip() or "?").splitlines()[0], part) for part in found]

    for label, button in each(".widget-button:has-text('Play')"):
        yield label, hand.play(button)
    for label, slider in each(".widget-hslider"):
        stops = 1 + float(slider.locator(".noUi-handle").get_attribute("aria-valuemax") or "inf")
        yield label + (FEW_STOPS if stops < ENOUGH_STOPS else ""), hand.slide(slider)
    for _, grip in each(".lt-grip"):
        panel = grip.get_attribute("data-panel")
        yield f"drag on the {panel} panel", hand.drag(grip)
        # A click that only picks a point up changes no picture.
        if not drags_only and not math.isnan((click := hand.click(grip)).response_ms):
            yield f"click on the {panel} panel", click
    if drags_only:
        return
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
    cells = ["lt.labs.landscape(data)", *["lt.figures.surface(data)"] * 2]
    timings: dict[str, list[Timing]] = {"Two": [], "None": []}
    with classroom() as room, room.open(room.write(50, *cells)) as notebook:
        notebook.run_all()
        for surfaces in [*timings] * rounds:
            for index in (2, 3):
                notebook.run_cell(index)
                notebook.show_cell(index).locator(".gl-container canvas").first.wait_for()
                if surfaces == "None":
                    notebook.command("notebook:clear-cell-output")
            lab = notebook.lab()
            notebook.page.wait_for_timeout(LOADING_MS)
            hand = Hand(notebook, lab.root, drags=1)
            timings[surfaces] += [hand.slide(lab.slider("slope")) for _ in range(3)]
    for surfaces, runs in timings.items():
        response, fps, release = medians(runs)
        yield [surfaces, f"{response:.0f}", f"{fps:.1f}", f"{release:.0f}"]
