"""Hands on a lab: mouse, keyboard and finger, and all that can go wrong on stage."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts import jupyter_driver as driver
from tests.browser.conftest import SETUP

FIT = "lt.labs.fit_by_hand(data)"
TOY = """
from linreg_teach.drawing import Picture
from linreg_teach.labs.engine import Button, Drag, Lab, Slider
backdrop = lt.figures.samples(data).backdrop
"""


def middle(locator):
    return driver.places_in(locator)(0.5, 0.5)


def pixels(lab):
    """Coarse ones, because a scroll can move the picture by a part of a pixel."""
    image = Image.open(io.BytesIO(lab.root.locator(".lt-picture").screenshot()))
    return np.asarray(image.convert("L").resize((48, 21)), int)


def shake_slider(lab, label, times):
    """Drag a slider to and fro, and let go beyond its right end."""
    mouse, (x, y) = lab.notebook.page.mouse, middle(lab.slider(label).locator(".noUi-handle"))
    mouse.move(x, y)
    mouse.down()
    for _ in range(times):
        mouse.move(x - 70, y, steps=6)
        mouse.move(x + 50, y, steps=6)
    mouse.move(lab.notebook.page.viewport_size["width"] - 1, y)
    mouse.up()


def test_a_slider_and_a_drag_move_the_line_of_their_own_lab_only(run_cells):
    notebook = run_cells(FIT, FIT)
    other = notebook.lab(1)
    untouched = other.marks()
    lab = notebook.lab(0)
    before = lab.marks()
    lab.press("slope", "ArrowRight", times=2)
    expect(lab.caption).to_contain_text("h(x) = 2.10x + 2.00")
    assert lab.marks() != before
    lab.drag("data", (0.5, 0.5), (0.5, 0.25))
    handles = lab.root.locator("[data-layer=data] path[stroke='#D55E00']").last
    assert middle(handles) == pytest.approx(lab.point("data", 0.5, 0.25), abs=3)
    readout = lab.slider("intercept").locator(".widget-readout").inner_text()
    expect(lab.caption).to_contain_text(f"h(x) = 2.10x + {readout}")
    assert other.marks() == untouched


def test_a_drag_never_blanks_or_jumps_and_nothing_replays_after_it(run_cells):
    slow = "time.sleep(0.3) or Picture(backdrop, caption=f'k = {k.value}')"
    notebook = run_cells(
        TOY + "import time\nk = Slider('k', range(200), 100)",
        f"Lab('slow', {{'k': k}}, lambda: {slow})",
    )
    lab = notebook.lab()
    lab.root.evaluate("""lab => {
        window.seen = new Set();
        const look = () => {
            seen.add([lab.offsetHeight, lab.querySelector(".lt-backdrop").innerHTML].join());
            if (lab.isConnected) requestAnimationFrame(look);
        };
        look();
        window.afterRelease = 0;
        const caption = lab.querySelector(".lt-caption");
        const count = new MutationObserver(() => afterRelease++);
        onmouseup = () => count.observe(caption, {characterData: true, subtree: true});
    }""")
    shake_slider(lab, "k", times=3)
    expect(lab.caption).to_have_text("k = 199.0")
    notebook.settle()
    assert 1 <= notebook.page.evaluate("afterRelease") <= 3
    assert notebook.page.evaluate("seen.size") == 1


def test_the_kernel_shows_as_busy_for_a_slow_frame_but_not_for_each_quick_one(run_cells):
    picture = "time.sleep(3 * (k.value == 20)) or Picture(backdrop, caption=f'k = {k.value}')"
    notebook = run_cells(
        TOY + "import time\nk = Slider('k', range(21), 0)",
        f"Lab('slow at the end', {{'k': k}}, lambda: {picture})",
    )
    lab, status = notebook.lab(), notebook.page.locator("#jp-main-statusbar")
    handle = lab.slider("k").locator(".noUi-handle")
    notebook.page.evaluate(
        f"changes = 0, void {driver.KERNEL}.statusChanged.connect(() => changes++)"
    )
    for k in range(1, 11):
        handle.press("ArrowRight")
        expect(lab.caption).to_have_text(f"k = {k}.0")
    assert notebook.page.evaluate("changes") < 10  # "busy" and "idle" for each would make 20
    handle.press("End")
    expect(status).to_contain_text("Busy")
    expect(status).to_contain_text("Idle")


def test_a_planted_error_shows_under_the_picture_as_text(run_cells):
    notebook = run_cells(
        TOY + "k = Slider('k', [0, 1], 1)\nbutton = Button('Fail', lambda: {}['<b>key</b>'])",
        "draw = lambda: Picture(backdrop, caption=str(1 / k.value))\n"
        "drag = Drag(backdrop.panels[0], lambda pointer: pointer.z)\n"
        "Lab('faulty', {'k': k, 'button': button, 'drag': drag}, draw)",
    )
    lab = notebook.lab()
    error = lab.root.locator(".lt-error")
    lab.root.get_by_role("button", name="Fail").click()
    expect(error).to_contain_text("<b>key</b>")
    lab.drag("data", (0.5, 0.5), (0.6, 0.5))
    expect(error).to_contain_text("AttributeError")
    lab.press("k", "Home")
    assert "ZeroDivisionError" in notebook.errors()[0]
    lab.press("k", "End")
    expect(error).to_be_hidden()


def test_play_reaches_the_last_frame_and_pause_acts_at_once(run_cells):
    notebook = run_cells("lab = lt.labs.sweep(data)\nlab")
    lab, play = notebook.lab(), "lab.controls['play']"
    first = lab.caption.inner_text()
    lab.root.get_by_role("button", name="Play").click()
    expect(lab.caption).not_to_have_text(first)
    lab.root.get_by_role("button", name="Pause").click()
    notebook.settle()
    paused_at = notebook.evaluate(f"{play}.slider.value")
    notebook.page.wait_for_timeout(1500)
    assert notebook.evaluate(f"{play}.slider.value") == paused_at
    lab.root.get_by_role("button", name="Play").click()
    expect(lab.root.get_by_role("button", name="Pause")).to_be_visible()
    expect(lab.root.get_by_role("button", name="Play")).to_be_visible()
    assert notebook.evaluate(f"{play}.slider.value") == "10.0" != paused_at
    assert repr(lab.caption.text_content()) == notebook.evaluate("lab.picture.caption")


def test_the_keyboard_alone_reaches_every_control_and_drags(run_cells):
    lab = run_cells(FIT).lab()
    keys = lab.notebook.page.keyboard
    lab.slider("slope").locator(".noUi-handle").focus()
    for key in ["Tab", "Tab", "ArrowRight"]:
        keys.press(key)
    expect(lab.caption).to_contain_text("2.00x + 2.05")
    for key in ["Tab", "Tab", "Space"]:
        keys.press(key)
    expect(lab.caption).to_contain_text("The best line is")
    for key in ["Tab", "Space", *["ArrowUp"] * 5, "Space"]:
        keys.press(key)
    lab.notebook.settle()
    handles = lab.root.locator("[data-layer=data] path[stroke='#D55E00']").last
    assert middle(handles) == pytest.approx(middle(lab.root.locator(".lt-cursor")), abs=3)
    assert "2.05" not in lab.caption.inner_text()


def test_frames_step_by_key_and_a_drag_comes_to_rest_on_one(run_cells):
    notebook = run_cells("lab = lt.labs.sweep(data)\nlab")
    lab, mouse = notebook.lab(), notebook.page.mouse
    lab.press("frame", "ArrowRight", times=2)
    expect(lab.caption).to_contain_text("Frame 3 of 10: h(x) = 1.50x")
    x, y = middle(lab.slider("frame").locator(".noUi-handle"))
    frame_width = lab.slider("frame").locator(".noUi-base").bounding_box()["width"] / 9
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 1.5 * frame_width, y, steps=4)
    expect(lab.caption).to_contain_text("Frame 5 of 10: h(x) = 2.25x")
    mouse.up()
    expect(lab.caption).to_contain_text("Frame 5 of 10: h(x) = 2.50x")
    lab.root.locator("select").press("ArrowDown")
    expect(lab.caption).to_contain_text("intercept w₁ =")


def test_a_slider_that_gets_other_values_runs_from_end_to_end_of_them(run_cells):
    notebook = run_cells("lt.labs.race(data)", "lt.labs.sweep(data)")
    for number, switch, label, readouts in [
        (0, "standardise", "rate α", ["0.20", "2.50", "1.99"]),
        (1, "go on to 20", "frame", ["1", "20", "10"]),
    ]:
        lab = notebook.lab(number)
        kept, end, first_end = readouts
        readout, box = lab.slider(label).locator(".widget-readout"), lab.root.get_by_label(switch)
        box.check()
        notebook.settle()
        expect(readout).to_have_text(kept)
        track = driver.places_in(lab.slider(label).locator(".noUi-base"))
        lab.press(label, "End")
        expect(readout).to_have_text(end)
        assert middle(lab.slider(label).locator(".noUi-handle"))[0] == pytest.approx(
            track(1, 0)[0], abs=3
        )
        box.uncheck()
        notebook.settle()
        lab.press(label, "End")
        expect(readout).to_have_text(first_end)


def test_a_drag_turns_the_surface_and_a_slider_moves_the_ball_on_it(run_cells):
    lab = run_cells("lt.labs.ball(data)").lab()
    surface = lab.root.locator(".lt-marks [data-layer='3D'] path")
    ball, floor = middle(surface.last), surface.first.bounding_box()
    lab.drag("3D", (0.5, 0.5), (0.6, 0.7))
    turned_ball, turned_floor = middle(surface.last), surface.first.bounding_box()
    assert turned_floor["height"] > 1.5 * floor["height"]
    assert turned_ball != pytest.approx(ball, abs=10)
    lab.press("slope", "End")
    expect(lab.caption).to_contain_text("10.0x")
    assert middle(surface.last) != pytest.approx(turned_ball, abs=50)
    assert surface.first.bounding_box() == turned_floor


def test_a_lab_works_on_the_full_screen_and_comes_back(run_cells):
    lab = run_cells(FIT, size=(1920, 1080)).lab()
    picture = lab.root.locator(".lt-picture")
    before = picture.bounding_box()["width"]
    lab.root.get_by_role("button", name="Full screen").click()
    expect(lab.root).to_have_css("position", "fixed")
    expect(lab.caption).to_be_in_viewport(ratio=1)
    assert picture.bounding_box()["width"] > max(before, 0.9 * 1920)
    lab.press("slope", "End")
    expect(lab.caption).to_contain_text("10.0x")
    lab.root.get_by_role("button", name="Full screen").click()
    expect(lab.root).not_to_have_css("position", "fixed")


def test_labs_that_were_slow_to_load_still_respond(server, open_lesson):
    notebook = open_lesson(server.write_notebook(SETUP, FIT))
    # As on a slow laptop, every widget misses anywidget's deadline.
    notebook.page.evaluate("void (AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 0))")
    notebook.run_all()
    lab = notebook.lab()
    lab.press("slope", "End")
    expect(lab.caption).to_contain_text("10.0x")


def test_a_finger_drags_the_line_without_scrolling_the_page(server, open_lesson):
    name = server.write_notebook(SETUP, FIT, "print('\\n' * 99)")
    (notebook := open_lesson(name, has_touch=True, device_scale_factor=2)).run_all()
    lab = notebook.lab()
    page, top = lab.notebook.page, lab.root.bounding_box()["y"]
    screen = page.context.new_cdp_session(page)

    def swipe(*points):
        for kind, at in [("Start", points[:1]), *[("Move", [p]) for p in points[1:]], ("End", [])]:
            touches = [{"x": x, "y": y} for x, y in at]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )
        lab.notebook.settle()

    swipe(*[lab.point("data", 0.5, down) for down in (0.5, 0.4, 0.25)])
    handles = lab.root.locator("[data-layer=data] path[stroke='#D55E00']").last
    assert middle(handles) == pytest.approx(lab.point("data", 0.5, 0.25), abs=3)
    assert lab.root.bounding_box()["y"] == top
    x, y = middle(lab.slider("slope").locator(".noUi-handle"))
    swipe((x, y), (x + 40, y), (x + 300, y))
    expect(lab.caption).to_contain_text("h(x) = 10.0x")


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_a_lab_fits_other_screens_in_the_dark_and_in_presentation_mode(request, run_cells, size):
    notebook = run_cells("lt.labs.descent(data)", size=size)
    notebook.command("application:toggle-presentation-mode")
    request.addfinalizer(lambda: notebook.command("application:toggle-presentation-mode"))
    lab = notebook.lab()
    # The theme's own variable, set here so that no setting is saved for other tests.
    lab.root.evaluate("lab => lab.style.setProperty('--jp-content-font-color1', 'white')")
    expect(lab.caption).to_have_css("color", "rgb(255, 255, 255)")
    expect(lab.root.locator(".lt-picture")).to_have_css("background-color", "rgb(255, 255, 255)")
    box = lab.root.bounding_box()
    assert box["height"] <= notebook.visible_height()
    assert box["x"] + box["width"] <= size[0]
    assert lab.root.locator(".lt-picture").bounding_box()["width"] >= 0.7 * size[0]
    assert all(
        track.bounding_box()["width"] >= 100 for track in lab.root.locator(".noUi-base").all()
    )


def test_a_lab_scrolled_away_and_back_is_whole(run_cells):
    notebook = run_cells(FIT, *["print('\\n' * 30)"] * 12)
    lab = notebook.lab()
    lab.press("slope", "ArrowRight")
    before = pixels(lab)
    notebook.show_cell(13)
    expect(lab.root).not_to_be_in_viewport()
    lab = notebook.lab()
    assert pixels(lab) == pytest.approx(before, abs=6)
    lab.press("slope", "ArrowRight")
    expect(lab.caption).to_contain_text("2.10x")


def test_twenty_reruns_leave_one_lab_and_level_memory(run_cells):
    notebook = run_cells(FIT, "lt.figures.samples(data)")

    def rerun(times):
        for _ in range(times):
            notebook.command("notebook:run-all-cells")
        return notebook.living_widgets(), notebook.kernel_megabytes()

    (widgets, megabytes), (widgets_after, megabytes_after) = rerun(3), rerun(20)
    assert widgets_after == widgets
    assert megabytes_after - megabytes < 20
    lab = notebook.lab()
    lab.press("slope", "ArrowRight")
    expect(lab.caption).to_contain_text("2.05x")


def test_figures_stay_whole_when_a_slider_moves_during_a_run_with_subshells(browser, tmp_path):
    with driver.jupyterlab(tmp_path) as server:
        name = server.write_notebook(
            "import linreg_teach as lt\ndata = lt.make_samples()\n"
            + TOY
            + "k = Slider('k', range(200), 100)\n"
            "Lab('paints at every move', {'k': k}, "
            "lambda: lt.figures.residuals(data, (k.value, 0)))",
            "stills = {lt.figures.samples(data).png() for _ in range(12)}",
        )
        setting = "@jupyterlab/apputils-extension/kernels-settings.jupyterlab-settings"
        file = server.home / "jupyter_config_dir" / "lab" / "user-settings" / setting
        file.parent.mkdir(parents=True)
        file.write_text('{"commsOverSubshells": "perCommTarget"}', encoding="utf-8")
        notebook = driver.open_notebook(driver.new_page(browser), server, name)
        notebook.run_cell(0)
        lab = notebook.lab()
        notebook.start_cell(1)
        lab.slider("k").locator(".noUi-handle").hover()
        shake_slider(lab, "k", times=4)
        assert notebook.evaluate("len(stills)") == "1"
        expect(lab.caption).to_contain_text("199x")
        assert notebook.errors() == []
        notebook.close()
