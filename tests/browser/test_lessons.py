"""The lessons, as a class meets them in real JupyterLab."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from linreg_teach.launcher.lesson_files import originals
from scripts import jupyter_driver as driver


def logged(notebook):
    """A widget's callback that fails outside a lab's own care shows only here."""
    notebook.command("logconsole:open")
    notebook.settle()
    text = notebook.page.locator(".jp-LogConsolePanel").text_content()
    notebook.command("logconsole:open")  # a second time closes it
    return text


def test_a_failing_callback_reaches_the_log(server, open_lesson):
    name = server.write_notebook(
        "import ipywidgets\nbutton = ipywidgets.Button(description='Fail')\n"
        "button.on_click(lambda _: 1 / 0)\nbutton"
    )
    # The log is kept for as long as the page, so this page is not shared.
    (notebook := open_lesson(name)).run_all()
    notebook.page.get_by_role("button", name="Fail").click()
    notebook.settle()
    assert "Traceback" in logged(notebook)


@pytest.mark.parametrize("name", [path.name for path in originals()])
def test_a_lesson_runs_with_live_labs_and_asks_only_its_own_server(shared_notebook, server, name):
    notebook, requests = shared_notebook, []
    notebook.switch_to(name)
    notebook.page.on("request", lambda request: requests.append(request.url))
    notebook.run_all()
    for number in range(len(notebook.lab_cells())):
        lab = notebook.lab(number)
        assert lab.root.bounding_box()["height"] <= notebook.visible_height()
        for handle in lab.root.locator(".noUi-handle").all()[-1:]:
            handle.press("Home")
            notebook.settle()
            before = lab.caption.inner_text(), lab.marks()
            handle.press("End")
            notebook.settle()
            assert (lab.caption.inner_text(), lab.marks()) != before
    assert notebook.errors() == []
    assert "Traceback" not in logged(notebook)
    assert [url for url in requests if not url.startswith((server.url, "blob:", "data:"))] == []
    assert notebook.page.get_by_text("Jupyter news").count() == 0
    notebook.save()
    assert (server.folder / name).stat().st_size < 2_000_000


def test_the_server_asks_for_its_token_and_opens_on_the_first_lesson(browser, server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.url}/api/contents")
    page = driver.new_page(browser)
    notebook = driver.Notebook(page, f"{server.url}/?token={server.token}")
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here")
    notebook.close()
    assert not list(server.home.rglob("*.jupyterlab-settings"))


def test_a_saved_lesson_stays_small_and_reopens_on_its_stills(browser, tmp_path):
    name = "02_residuals.ipynb"
    with driver.jupyterlab(tmp_path) as server:
        notebook = driver.open_notebook(driver.new_page(browser), server, name)
        for _ in range(3):
            notebook.run_all()
        notebook.save()
        labs = notebook.lab_cells()
        notebook.close()
    assert (tmp_path / name).stat().st_size < 2_000_000
    with driver.jupyterlab(tmp_path) as server:
        notebook = driver.open_notebook(driver.new_page(browser), server, name)
        assert len(labs) == 3
        for index in labs:
            expect(notebook.show_cell(index).locator(".jp-RenderedImage img")).to_be_visible()
        assert notebook.page.get_by_text("model not found").count() == 0
        notebook.close()
