"""The heatmap and the surface, in a real JupyterLab."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.jupyter_driver import places_in

HEIGHT = 540


def plot_in(notebook, cell):
    plot = notebook.show_cell(cell).locator(".js-plotly-plot")
    plot.locator(".gtitle").wait_for()
    return plot


def pixels_of(notebook, plot):
    notebook.settle()
    # A screenshot of the plot alone would wait for ever if the plot had no height.
    box = plot.bounding_box()
    assert box["height"] == pytest.approx(HEIGHT, abs=10)
    return np.asarray(
        Image.open(io.BytesIO(notebook.page.screenshot(clip=box))).convert("RGB"), int
    )


def assert_shows(notebook, plot, after=""):
    """The figure has its full height, and the cost's colours stand in the middle of it."""
    coloured = np.ptp(pixels_of(notebook, plot), axis=-1) > 12
    assert coloured.mean() > 0.03, after
    assert np.nonzero(coloured)[1].mean() / coloured.shape[1] == pytest.approx(0.5, abs=0.12), after


def drag(notebook, plot):
    place, mouse = places_in(plot), notebook.page.mouse
    mouse.move(*place(0.5, 0.5))
    mouse.down()
    mouse.move(*place(0.55, 0.6), steps=2)
    mouse.up()


@pytest.mark.parametrize("name", ["heatmap", "surface"])
def test_a_figure_stays_on_show_whatever_is_done_to_it(run_cells, name):
    notebook = run_cells(f"lt.figures.{name}(data)")
    page, plot = notebook.page, plot_in(notebook, 1)
    assert_shows(notebook, plot)
    assert notebook.show_cell(1).bounding_box()["height"] < notebook.visible_height()
    for button in plot.locator(".updatemenu-button").all()[::-1]:
        button.click()
        assert_shows(notebook, plot, button.text_content())

    before = pixels_of(notebook, plot)
    drag(notebook, plot)
    assert_shows(notebook, plot, "a drag")
    assert np.mean(pixels_of(notebook, plot) != before) > 0.03
    page.mouse.dblclick(*places_in(plot)(0.5, 0.5))
    assert_shows(notebook, plot, "a double click")

    tools = plot.locator(".modebar-btn").all()
    assert len(tools) >= 5
    for tool in tools:
        tool.click()
        assert_shows(notebook, plot, tool.get_attribute("data-title"))

    for change in (
        lambda: page.evaluate("jupyterapp.shell.expandLeft()"),
        lambda: page.set_viewport_size({"width": 1100, "height": 768}),
        lambda: page.evaluate("jupyterapp.shell.collapseLeft()"),
    ):
        width = plot.bounding_box()["width"]
        change()
        page.wait_for_function(
            """([plot, old]) => Math.abs(plot.clientWidth - old) > 50
                && Math.abs(plot.querySelector(".main-svg").clientWidth - plot.clientWidth) < 25""",
            arg=[plot.element_handle(), width],
        )
        assert_shows(notebook, plot, "a new width")
    assert notebook.errors() == []


def test_a_heatmap_shows_names_as_text_switches_colour_and_stays_offline(server, run_cells):
    names = "lt.Samples(data.x, data.y, 'cost ($) in $', '<b>x</b>')"
    notebook = run_cells(f"lt.figures.heatmap({names})")
    plot = plot_in(notebook, 1)
    expect(plot.locator(".gtitle")).to_contain_text("<b>x</b> against cost ($) in $")
    expect(plot).to_have_attribute("aria-label", re.compile("^A heatmap of"), timeout=60_000)
    plot.locator(".updatemenu-button", has_text="log colour").click()
    expect(plot.locator(".cbaxis text")).to_have_text(["0.1", "1", "10", "100"])
    assert np.mean(np.ptp(pixels_of(notebook, plot), axis=-1) > 12) > 0.45
    fetched = notebook.page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert [url for url in fetched if not url.startswith((server.url, "blob:", "data:"))] == []
