"""Run a folder's lessons, and write them as a small web site."""

import base64
import html
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from nbconvert.filters import markdown2html
from tqdm import tqdm
lazy import plotly.io

from ..figures.source import Source

STYLE = "linreg-teach.css"
SECONDS_FOR_A_CELL = 300
MOST_KERNELS = 4
# Runs before each lesson, so that its labs show as pictures and films and not as widgets.
PRELUDE = """
from linreg_teach.labs.engine import Lab as _Lab
_ = get_ipython().display_formatter.mimebundle_formatter.for_type(_Lab, _Lab.for_handout)
"""


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def write_handouts(folder: Path) -> Path:
    """One page for each numbered notebook of the folder, as it now stands. Returns the index."""
    site, lessons = folder / "handouts", sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    if site.is_dir() and any(site.iterdir()) and not (site / STYLE).exists():
        raise ValueError(f"{site} holds files that linreg-teach did not write. Rename that folder.")
    (site / "pictures").mkdir(parents=True, exist_ok=True)
    (site / STYLE).write_text(_asset("handout.css"), encoding="utf-8")
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS)) as pool:
        running = pool.map(_run, lessons)
        notebooks = list(tqdm(running, "Running the lessons", len(lessons), file=sys.stdout))
    titles = [_title(notebook, path) for notebook, path in zip(notebooks, lessons, strict=True)]
    links = [
        f'<a href="{html.escape(path.stem)}.html">{title}</a>'
        for path, title in zip(lessons, titles, strict=True)
    ]
    for number, (path, notebook) in enumerate(zip(lessons, notebooks, strict=True)):
        body = "\n".join(_cells(notebook, site, path.stem))
        around = [*links[max(number - 1, 0) : number], *links[number + 1 : number + 2]]
        _write_page(site / f"{path.stem}.html", titles[number], body, around)
    listed = "".join(f"<li>{link}</li>" for link in links)
    contents = f'<h1>Linear regression</h1><ul class="contents">{listed}</ul>'
    _write_page(site / "index.html", "Linear regression", contents, [])
    return site / "index.html"


def _run(path: Path) -> Any:
    try:
        notebook = nbformat.read(path, as_version=4)
    except ValueError as error:
        raise ValueError(f"{path.name} cannot be read as a notebook: {error}") from None
    notebook.cells.insert(0, nbformat.v4.new_code_cell(PRELUDE))
    client = NotebookClient(
        notebook, timeout=SECONDS_FOR_A_CELL, interrupt_on_timeout=True, allow_errors=True
    )
    client.execute(cwd=path.parent, stderr=subprocess.DEVNULL)
    for output in (*cell.get("outputs", []) for cell in notebook.cells):
        if output.output_type == "error":
            print(f"\n{path.name}: a cell raised {output.ename}. Its page shows that error.")
    del notebook.cells[0]
    return notebook


def _title(notebook: Any, path: Path) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return html.escape(heading[1].replace("`", "") if heading else path.stem)


def _cells(notebook: Any, site: Path, stem: str) -> Iterator[str]:
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            yield re.sub(r'(href="\d\d_[^"/]*)\.ipynb', r"\1.html", markdown2html(cell.source))
        elif cell.cell_type == "code" and cell.source.strip():
            yield Source(cell.source)._repr_html_()
            for place, output in enumerate(cell.outputs):
                yield _output(output, site, f"pictures/{stem}-{number}-{place}")


def _output(output: Any, site: Path, name: str) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        kinds = [kind for kind in ("png", "gif") if f"image/{kind}" in data]
        for kind in kinds:
            (site / f"{name}.{kind}").write_bytes(base64.b64decode(data[f"image/{kind}"]))
        alt = html.escape(output.metadata.get("image/png", {}).get("alt", ""))
        # Paper, and readers who have asked for less motion, get the still in place of the film.
        still = f'<source media="print, (prefers-reduced-motion)" srcset="{html.escape(name)}.png">'
        image = f'<img src="{html.escape(name)}.{kinds[-1]}" alt="{alt}">'
        picture = f'<div class="wide"><picture>{still}{image}</picture></div>'
        return picture + str(data.get("text/html", ""))
    if figure := data.get("application/vnd.plotly.v1+json"):
        plot = plotly.io.to_html(figure, include_plotlyjs="cdn", full_html=False, validate=False)
        return f'<div class="wide">{plot}</div>'
    if "text/html" in data:
        return f'<div class="wide">{data["text/html"]}</div>'
    text = (
        output.get("text")
        or data.get("text/plain")
        or f"{output.get('ename')}: {output.get('evalue')}"
    )
    return f'<pre class="output">{html.escape(text)}</pre>'


def _write_page(file: Path, title: str, body: str, neighbours: list[str]) -> None:
    menu = "".join(['<a href="index.html">Contents</a>', *neighbours])
    parts = {"title": title, "style": STYLE, "menu": menu, "body": body}
    page = Template(_asset("handout.html")).substitute(
        parts, mathjax=str(HTMLExporter.mathjax_url.default())
    )
    file.write_text(page, encoding="utf-8")
