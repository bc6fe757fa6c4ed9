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
def run_cells(shared_notebook):
    """Runs these cells after one that makes `data`, in a window of this size."""

    def resize(size):
        shared_notebook.page.set_viewport_size({"width": size[0], "height": size[1]})

    def run_cells(*cells, size=driver.PROJECTOR):
        resize(size)
        shared_notebook.replace_cells(SETUP, *cells)
        shared_notebook.run_all()
        return shared_notebook

    yield run_cells
    resize(driver.PROJECTOR)


@pytest.fixture
def new_kernel_afterwards(shared_notebook, server):
    """For a test that ends the shared kernel, or opens another notebook."""
    yield
    shared_notebook.switch_to(server.write_notebook(SETUP))
