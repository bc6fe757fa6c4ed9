"""Photograph a notebook in real JupyterLab: every screenful, and every lab at its extremes."""

import argparse
import shutil
import tempfile
from pathlib import Path

from .jupyter_driver import PROJECTOR, Notebook, chromium, jupyterlab, new_page, open_notebook

_SCROLL = """pages => {
    const pane = document.querySelector(".jp-Notebook .jp-WindowedPanel-outer");
    const before = pane.scrollTop;
    pane.scrollTop += pages * (pane.clientHeight - 60);
    return pane.scrollTop !== before;
}"""


def photograph_pages(notebook: Notebook, stem: Path) -> None:
    notebook.page.evaluate(_SCROLL, -1000)
    for number in range(100):
        notebook.settle()
        notebook.page.screenshot(path=f"{stem}-page-{number:02}.png")
        if not notebook.page.evaluate(_SCROLL, 1):
            break


def photograph_labs(notebook: Notebook, stem: Path) -> None:
    for number in range(len(notebook.lab_cells())):
        lab = notebook.lab(number)
        notebook.page.screenshot(path=f"{stem}-lab-{number}-rest.png")
        for key, name in [("Home", "low"), ("End", "high"), (None, "switched")]:
            handles = lab.root.locator(".noUi-handle" if key else "[type=checkbox]").all()
            for handle in handles:
                handle.press(key or "Space")
                notebook.settle()
            if handles:
                lab.root.screenshot(path=f"{stem}-lab-{number}-{name}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("notebooks", type=Path, nargs="+")
    parser.add_argument("--size", type=int, nargs=2, default=PROJECTOR, metavar=("W", "H"))
    parser.add_argument("--labs-only", action="store_true")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as work,
        chromium() as browser,
        jupyterlab(Path(work)) as server,
    ):
        for path in options.notebooks:
            shutil.copy(path, work)
            notebook = open_notebook(new_page(browser, options.size), server, path.name)
            notebook.run_all()
            if not options.labs_only:
                photograph_pages(notebook, options.folder / path.stem)
            photograph_labs(notebook, options.folder / path.stem)
            print(f"{path.name}: {notebook.errors() or 'no errors'}")
            notebook.close()


if __name__ == "__main__":
    main()
