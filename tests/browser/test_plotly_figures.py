"""The heatmap and the surface, in a real JupyterLab."""

import io
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.jupyter_driver import PATIENCE_MS, places_in

HEIGHT = 520
SMALL = (640, 700)  # without a graphics card, every pixel of a surface takes time
SPACER = "print(*range(60), sep=chr(10))"


def plot_in(notebook, cell):
    plot = notebook.show_cell(cell).locator(".js-plotly-plot")
    plot.locator(".gtitle").wait_for()
    plot.evaluate("plot => plot.scrollIntoView({block: 'center'})")
    return plot


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


def pixels_of(notebook, plot):
    notebook.settle()
    # A screenshot of the plot alone would wait for ever if the plot had no height.
    box = plot.bounding_box()
    assert box["height"] == pytest.approx(HEIGHT, abs=10)
    return decoded(notebook.page.screenshot(clip=box))


def assert_shows(notebook, plot, after=""):
    """The figure has its full height, and the cost's colours stand in the middle of it."""
    coloured = np.ptp(pixels_of(notebook, plot), axis=-1) > 12
    assert coloured.mean() > 0.03, after
    assert np.nonzero(coloured)[1].mean() / coloured.shape[1] == pytest.approx(0.5, abs=0.12), after


def drag(notebook, plot, end=(0.55, 0.6)):
    place, mouse = places_in(plot), notebook.page.mouse
    mouse.move(*place(0.5, 0.5))
    mouse.down()
    mouse.move(*place(*end), steps=2)
    mouse.up()


def changed_share(pixels, others):
    return np.mean(abs(pixels - others) > 20)


def wait_until(holds):
    """A surface is drawn some time after it is asked for, and no event says when."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline


def pixels_at_rest(notebook, plot):
    wait_until(lambda: not changed_share(pixels_of(notebook, plot), pixels_of(notebook, plot)))
    return pixels_of(notebook, plot)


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
        lambda: page.set_viewport_size({"width": 1366, "height": 768}),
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
    expect(notebook.show_cell(1).get_by_text("A heatmap of the cost J")).to_be_visible()
    plot.locator(".updatemenu-button", has_text="log colour").click()
    expect(plot.locator(".cbaxis text")).to_have_text(["0.1", "1", "10", "100"])
    assert np.mean(np.ptp(pixels_of(notebook, plot), axis=-1) > 12) > 0.45
    fetched = notebook.page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert [url for url in fetched if not url.startswith((server.url, "blob:", "data:"))] == []


def test_going_on_with_shift_enter_keeps_the_log_colour(run_cells):
    notebook = run_cells("lt.figures.heatmap(data)", "print('next')", "0")
    notebook.show_cell(1).locator(".cm-content").click()
    notebook.shift_enter()
    plot = plot_in(notebook, 1)
    plot.locator(".updatemenu-button", has_text="log colour").click()
    notebook.shift_enter()
    expect(notebook.page.locator(".jp-Cell.jp-mod-active .cm-content")).to_have_text("0")
    expect(plot_in(notebook, 1).locator(".cbaxis text")).to_have_text(["0.1", "1", "10", "100"])


def frames_asked_for(notebook):
    """How many callbacks the page asks to have run in ten frames of the screen."""
    return notebook.page.evaluate("""async () => {
        const first = requestAnimationFrame(() => {});
        for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
        return requestAnimationFrame(() => {}) - first - 11;
    }""")


@pytest.mark.usefixtures("new_kernel_afterwards")
def test_a_surface_is_live_only_in_view_and_keeps_its_turn_without_a_kernel(run_cells):
    notebook = run_cells(SPACER, "lt.figures.surface(data).show()", SPACER, SPACER, size=SMALL)
    page, canvases = notebook.page, notebook.page.locator(".gl-container canvas")
    plot = plot_in(notebook, 2)
    # A pointer that lies where the figure appears wakes it a second time.
    plot.locator("img").dispatch_event("mouseenter")
    first = pixels_at_rest(notebook, plot)
    # Sideways, because a drag down ends straight above the surface, where a turn is undefined.
    drag(notebook, plot, end=(0.6, 0.5))
    page.mouse.move(0, 0)
    wait_until(lambda: changed_share(pixels_of(notebook, plot), first) > 0.03)
    turned = pixels_at_rest(notebook, plot)
    assert frames_asked_for(notebook) >= 10

    notebook.show_cell(4).scroll_into_view_if_needed()
    expect(canvases).to_have_count(0, timeout=60_000)
    notebook.settle()
    assert frames_asked_for(notebook) < 5
    plot_in(notebook, 2)
    wait_until(lambda: changed_share(pixels_of(notebook, plot), turned) < 0.01)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    before = decoded(plot.screenshot())
    drag(notebook, plot, end=(0.4, 0.5))
    page.mouse.move(0, 0)
    wait_until(lambda: changed_share(decoded(plot.screenshot()), before) > 0.03)


def test_reruns_of_a_surface_use_up_no_graphics_contexts_and_no_memory(run_cells):
    """A browser has about 16 WebGL contexts, and blanks the oldest surface when it runs out."""
    changed = "lt.figures.surface(data).update_layout(title='Mine')"
    notebook = run_cells(changed, "lt.figures.surface(data)", size=SMALL)
    for _ in range(2):
        canvas = plot_in(notebook, 2).locator(".gl-container > div > canvas").first
        context = canvas.evaluate_handle("canvas => canvas.getContext('webgl')")
        assert not context.evaluate("context => context.isContextLost()")
        notebook.run_cell(2)
        notebook.page.wait_for_function("context => context.isContextLost()", arg=context)
    for cell in (2, 1):
        assert_shows(notebook, plot_in(notebook, cell))
    expect(plot_in(notebook, 1).locator(".gtitle")).to_have_text("Mine")
    # Each surface that is still live asks for ten, and two are in view at most.
    assert frames_asked_for(notebook) < 30
    assert notebook.errors() == []

    notebook.replace_cells("")
    megabytes, widgets = notebook.kernel_megabytes(), notebook.living_widgets()
    notebook.evaluate("[display(lt.figures.surface(data)) for _ in range(16)]")
    notebook.evaluate("__import__('gc').collect()")
    assert notebook.living_widgets() == widgets
    assert notebook.kernel_megabytes() - megabytes < 25
