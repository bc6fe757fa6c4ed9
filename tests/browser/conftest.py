import os
from contextlib import closing

import pytest
from playwright.sync_api import expect

from scripts import jupyter_driver as driver

SETUP = "import linreg_teach as lt\ndata = lt.make_samples()"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not driver.find_chromium():
        reason = "The browser tests need chromium on PATH."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with driver.jupyterlab(tmp_path_factory.mktemp("lessons")) as server:
        yield server


@pytest.fixture
def open_lesson(browser, server):
    """Opens a notebook by name in a page of its own. Options go to the browser's page."""
    opened = []

    def open_lesson(name, **options):
        opened.append(driver.open_notebook(driver.new_page(browser, **options), server, name))
        return opened[-1]

    yield open_lesson
    for notebook in opened:
        notebook.close()


@pytest.fixture(scope="module")
def shared_notebook(browser, server):
    """To load a page and start a kernel takes longer than most tests do."""
    page = driver.new_page(browser)
    with closing(driver.open_notebook(page, server, server.write_notebook(SETUP))) as notebook:
        yield notebook


@pytest.fixture
def run_cells(request, server, open_lesson):
    """Runs these cells after one that makes `data`. With any option, the page is a new one."""

    def run_cells(*cells, **options):
        if options:
            notebook = open_lesson(server.write_notebook(SETUP, *cells), **options)
        else:
            notebook = request.getfixturevalue("shared_notebook")
            notebook.replace_cells(SETUP, *cells)
        notebook.run_all()
        return notebook

    return run_cells
