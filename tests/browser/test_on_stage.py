"""A lesson that is stepped through by hand, with a kernel or a network that may go."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from scripts import jupyter_driver as driver
from scripts.relay import relay
from tests.browser.conftest import SETUP

FIT = "lt.labs.fit_by_hand(data)"


def watch_captions(lab):
    """Returns a function that gives every caption shown since this call."""
    lab.caption.evaluate("""caption => {
        window.captions = [];
        const note = () => captions.push(caption.textContent);
        new MutationObserver(note).observe(caption, {characterData: true, subtree: true});
    }""")
    return lambda: lab.notebook.page.evaluate("captions")


def button(lab, name):
    return lab.root.get_by_role("button", name=name)


def readout(lab, label):
    return lab.slider(label).locator(".widget-readout")


def test_after_shift_enter_the_whole_picture_is_in_view(shared_notebook):
    pictures = {
        "lt.labs.genetic(data)": ".lt-lab",
        "lt.figures.residuals(data)": "img",
        "lt.labs.landscape(data)": ".lt-lab",
        "lt.figures.heatmap(data)": ".jp-RenderedPlotly",
        "import matplotlib.pyplot as plt\nplt.plot(data.x)\nplt.show()\nprint(1)": "img",
    }
    (notebook := shared_notebook).replace_cells(SETUP, *pictures, *["0"] * 15)
    notebook.page.locator(".jp-Cell .cm-content").first.click()
    notebook.shift_enter()
    for index, selector in enumerate(pictures.values(), 1):
        notebook.shift_enter()
        picture = notebook.page.locator(f"[data-windowed-list-index='{index}'] {selector}")
        picture.locator("svg").or_(picture).last.wait_for(state="attached")
        notebook.settle()
        expect(picture).to_be_in_viewport(ratio=0.99)  # a page scrolls by whole pixels


def test_going_on_keeps_what_was_set_until_the_data_changes_or_reset_is_pressed(run_cells):
    notebook = run_cells("lt.labs.landscape(data)", "data = lt.make_samples(seed=1)")
    notebook.run_cell(0)
    lab = notebook.lab()
    opening = lab.caption.inner_text()
    lab.root.get_by_label("zoom to the valley").check()
    lab.drag("map", (0.5, 0.5), (0.3, 0.6))
    lab.drag("data", (0.5, 0.5), (0.8, 0.8))
    fitted = lab.caption.inner_text(), lab.marks(), readout(lab, "slope").inner_text()
    old_lab = lab.root.element_handle()
    notebook.shift_enter()
    assert notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex") == 2
    assert not old_lab.is_visible()
    lab = notebook.lab()
    assert (lab.caption.inner_text(), lab.marks(), readout(lab, "slope").inner_text()) == fitted
    expect(lab.root.get_by_label("zoom to the valley")).to_be_checked()
    button(lab, "Reset").click()
    expect(lab.caption).to_have_text(opening)
    lab.root.get_by_label("zoom to the valley").check()
    notebook.run_cell(2)
    notebook.run_cell(1)
    expect(notebook.lab().root.get_by_label("zoom to the valley")).not_to_be_checked()


def test_a_typed_number_sets_the_slider_and_nonsense_is_put_back(run_cells):
    lab = run_cells(FIT).lab()
    number, keys = readout(lab, "slope"), lab.notebook.page.keyboard
    for typed, end, shown in [
        ("5.00", "Enter", "5.00"),
        ("mdd", "Enter", "5.00"),
        ("4.51", "Tab", "4.51"),
        ("3", "Escape", "4.51"),
        ("-99", "Enter", "−10.00"),
    ]:
        number.click()
        keys.type(typed)
        keys.press(end)
        lab.notebook.settle()
        expect(number).to_have_text(shown)
        expect(lab.caption).to_contain_text(f"h(x) = {shown.replace('10.00', '10.0')}x")


@pytest.mark.usefixtures("new_kernel_afterwards")
def test_after_pause_every_key_steps_whole_frames_and_the_lesson_stays_open(shared_notebook):
    (notebook := shared_notebook).switch_to("03_parameter_sweep.ipynb")
    notebook.run_all()
    lab, keys = notebook.lab(), notebook.page.keyboard
    button(lab, "Play").click()
    expect(lab.caption).to_contain_text(re.compile("Frame [4-6] of"))
    button(lab, "Pause").click()
    notebook.settle()
    frame = int(readout(lab, "frame").inner_text())
    for key, change in [("ArrowLeft", -1), ("ArrowLeft", -1), ("ArrowUp", 1), ("PageUp", 2)]:
        keys.press(key)
        frame += change
        expect(lab.caption).to_contain_text(f"Frame {frame} of 10: h(x) = {frame / 2:.2f}x")
        expect(lab.root).to_be_in_viewport(ratio=1)


def test_the_arrows_move_a_slider_in_jupyter_notebook_7(browser, server):
    page = driver.new_page(browser)
    page.goto(
        f"{server.url}/notebooks/{server.write_notebook(f'{SETUP};{FIT}')}?token={server.token}"
    )
    page.locator(".jp-NotebookKernelLogo img").wait_for()
    page.locator(".jp-Cell .cm-content").first.press("Shift+Enter")
    expect(page.locator(".lt-caption")).to_contain_text("2.00x")
    for _ in range(2):
        page.locator(".noUi-handle").first.press("ArrowRight")
    expect(page.locator(".lt-caption")).to_contain_text("2.10x")
    page.context.close()


def test_play_shows_a_new_run_from_its_start_and_elites_fit_the_population(run_cells):
    notebook = run_cells("lt.labs.descent(data, alpha=1.5, steps=100)", "lt.labs.genetic(data)")
    lab = notebook.lab()
    button(lab, "Play").click()
    expect(lab.caption).to_contain_text("Step 178:")
    expect(button(lab, "Play")).to_be_visible()
    lab.press("learning rate", "PageDown")
    captions = watch_captions(lab)
    button(lab, "Play").click()
    expect(lab.caption).to_contain_text(re.compile(r"Step \d\d:"))
    assert [caption.split(":")[0] for caption in captions()[:3]] == ["Step 0", "Step 1", "Step 2"]
    button(lab, "Pause").click()

    lab = notebook.lab(1)
    lab.press("elites", "End")
    lab.press("population", "Home")
    lab.press("population", "ArrowRight", times=2)
    lab.press("elites", "End")
    expect(readout(lab, "elites")).to_have_text("4")
    expect(lab.caption).to_contain_text("4 elites and 2 children")


@pytest.mark.parametrize("ending", ["shutdown", "restartKernel"])
@pytest.mark.usefixtures("new_kernel_afterwards")
def test_a_lab_says_when_its_kernel_is_gone(run_cells, ending):
    lab = run_cells(FIT).lab()
    expect(lab.root.locator(".lt-trouble")).to_be_hidden()
    lab.notebook.page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{ending}()")
    expect(lab.root.get_by_text("its kernel was shut down or restarted")).to_be_visible()


def test_a_lab_says_when_jupyterlab_has_stopped(browser, tmp_path):
    with driver.jupyterlab(tmp_path) as server:
        page = driver.new_page(browser)
        notebook = driver.open_notebook(page, server, server.write_notebook(SETUP, FIT))
        notebook.run_all()
        lab = notebook.lab()
    expect(lab.root.locator(".lt-trouble")).to_contain_text("from the top")
    page.context.close()


def test_a_lab_says_when_it_waits_for_a_cell_and_then_catches_up(run_cells):
    notebook = run_cells(FIT)
    lab = notebook.lab()
    notebook.page.evaluate(f"void {driver.KERNEL}.requestExecute({{code: 'while True: pass'}})")
    lab.slider("slope").locator(".noUi-handle").press("End")
    expect(lab.root.get_by_text("A cell may be running")).to_be_visible()
    notebook.page.evaluate(f"{driver.KERNEL}.interrupt()")
    expect(lab.caption).to_contain_text("10.0x")
    expect(lab.root.locator(".lt-trouble")).to_be_hidden()


@pytest.mark.parametrize("way", ["drops_up", "drops_down"])
def test_a_lab_recovers_by_itself_from_lost_messages(browser, server, way):
    name = server.write_notebook(SETUP, "lt.labs.descent(data, alpha=1.5)")
    with (
        relay(server) as link,
        closing(driver.open_notebook(driver.new_page(browser), link.server, name)) as notebook,
    ):
        notebook.run_all()
        lab, page = notebook.lab(), notebook.page

        def while_traffic_is_lost(*actions):
            setattr(link, way, True)
            for action in actions:
                action()
            page.wait_for_timeout(2000)
            setattr(link, way, False)

        while_traffic_is_lost(
            lambda: page.mouse.click(*lab.point("map", 0.25, 0.25)),
            lambda: lab.slider("steps").locator(".noUi-handle").press("Home"),
            lab.root.get_by_label("show the cost").check,
        )
        expect(lab.caption).to_contain_text(re.compile(r"Step 0: h\(x\) = −[45]\.\d\dx \+ [45]"))
        expect(lab.root.get_by_text("The cost at each step")).to_be_visible()
        button(lab, "Play").click()
        expect(lab.caption).not_to_contain_text("Step 0")
        while_traffic_is_lost()
        expect(lab.caption).to_contain_text(re.compile("Step [23]\\d:"))
        button(lab, "Pause").click()
        lab.root.get_by_label("show the cost").uncheck()
        expect(lab.root.get_by_text("The line at this step")).to_be_visible()


def test_over_a_slow_link_frames_come_in_order_and_pause_shows_no_later_one(browser, server):
    name = server.write_notebook(SETUP, "lt.labs.race(data)")
    with (
        relay(server, round_trip_ms=200) as link,
        closing(driver.open_notebook(driver.new_page(browser), link.server, name)) as notebook,
    ):
        notebook.run_all()
        captions = watch_captions(lab := notebook.lab())
        button(lab, "Play").click()
        expect(lab.caption).to_contain_text(re.compile(r"in round [1-4]\d:"))
        on_show = button(lab, "Pause").evaluate("pause => (pause.click(), captions.length)")
        notebook.settle()
        rounds = [int(re.search(r"in round (\d+)", caption)[1]) for caption in captions()]
        assert rounds == list(range(on_show))
        expect(readout(lab, "round")).to_have_text(str(rounds[-1]))
