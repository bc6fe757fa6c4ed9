"""Run the lessons and store their outputs, with a still picture for each lab and plotly figure."""

import argparse
import base64
import io
import json
import os
import re
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

from linreg_teach.drawing.layout import HEIGHT, WIDTH
from linreg_teach.figures.plotly_figure import MIME_TYPE as PLOTLY
from linreg_teach.launcher.lesson_files import originals
from linreg_teach.launcher.saved_outputs import drop_lab_references

from .jupyter_driver import find_chromium

IGNORE_TAG = "nbval-ignore-output"
OPTIONS: dict[str, Any] = {
    "record_timing": False,
    "store_widget_state": False,
    "coalesce_streams": True,
}
SLIDE_HEIGHT = 680
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def plotly_still(figure: dict[str, Any]) -> bytes:
    import plotly.io

    if chromium := find_chromium():
        os.environ.setdefault("BROWSER_PATH", chromium)
    plotly.io.defaults.mathjax = False  # kaleido would fetch it from the web
    height = figure["layout"].get("height", HEIGHT)
    plain = json.loads(json.dumps({key: figure[key] for key in ("data", "layout")}))
    return bytes(plotly.io.to_image(plain, "png", width=WIDTH, height=height, scale=1.5))


def smaller(png: bytes) -> str:
    """A palette makes a picture a third of the size, and these have few colours."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image = image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    image.save(file := io.BytesIO(), "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode("ascii")


def opening_comment(source: str) -> str:
    """What a cell that draws with plain matplotlib or plotly says about its picture."""
    comment = re.search(r"^# (.+)", source, re.MULTILINE)
    return comment[1] if comment else ""


def make_still(cell: Any) -> None:
    cell.metadata.pop("tags", None)
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if PLOTLY in data:
            # Only a lesson's own plotly code comes without a still.
            png = base64.b64decode(data.get("image/png", "")) or plotly_still(data[PLOTLY])
            alt = data.get("text/plain") or opening_comment(cell.source)
            output.data = {"image/png": smaller(png), "text/plain": alt}
            output.metadata = {"image/png": {"width": WIDTH, "alt": alt}}
            cell.metadata.tags = [IGNORE_TAG]
        elif "image/png" in data:
            data["image/png"] = smaller(base64.b64decode(data["image/png"]))
            details = output.metadata.get("image/png", {})
            output.metadata["image/png"] = {"alt": opening_comment(cell.source)} | details


def height_on_a_slide(cell: Any) -> int:
    """A rough figure, in pixels."""
    if cell.cell_type == "markdown":
        lines = cell.source.splitlines()
        return sum(16 + 26 * (len(line) // 95) + 30 * line.startswith("$$") for line in lines) + 30
    height = 20 * len(cell.source.splitlines()) + 30
    for output in cell.outputs:
        data = output.get("data", {})
        text = output.get("text") or data.get("text/plain", "")
        height += 460 if "image/png" in data else 20 * len(text.splitlines())
    return height


def set_slide_types(cells: list[Any]) -> None:
    """Each heading starts a slide, and so does a cell for which there is no more room."""
    used = 0
    for cell in cells:
        height, kind = height_on_a_slide(cell), "-"
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            kind = "slide"
        elif used + height > SLIDE_HEIGHT:
            kind = "subslide"
        used = height + used * (kind == "-")
        cell.metadata.slideshow = {"slide_type": kind}


def refresh(path: Path) -> None:
    formats: Any = nbformat
    notebook = formats.read(path, as_version=4)
    notebook.metadata = formats.from_dict(METADATA)
    NotebookClient(notebook, **OPTIONS).execute(cwd=path.parent)
    notebook.metadata = formats.from_dict(METADATA)
    drop_lab_references(notebook)
    for number, cell in enumerate(notebook.cells):
        # Stable ids keep diffs small.
        cell.id = f"{path.stem[:2]}-{number:02}"
        make_still(cell)
    set_slide_types(notebook.cells)
    formats.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", type=Path, nargs="*", help="by default, all the lessons")
    for path in parser.parse_args().notebooks or originals():
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1024} kB")


if __name__ == "__main__":
    main()
