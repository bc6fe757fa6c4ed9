"""plotly's figures and the ball lab, in a real JupyterLab."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

RERUNS = 20
SMALL = (640, 700)  # without a graphics card, every pixel of a surface takes time
SCENE = "div[id^=scene] > canvas"
BALL = "plot => ['x', 'y', 'z'].map(axis => plot.data.at(-1)[axis][0])"
# What is on the screen, which the figure's layout need not reflect.
EYE = "plot => Object.values(plot._fullLayout.scene._scene.getCamera().eye)"


def plot_in(notebook, cell):
    plot = notebook.show_cell(cell).locator(".js-plotly-plot")
    plot.locator(SCENE).wait_for(state="attached")
    return plot


def assert_draws(notebook, cell):
    """The canvas itself shows the bowl: a lost context leaves it blank, or a snapshot instead."""
    canvas = plot_in(notebook, cell).locator(SCENE)
    assert not canvas.evaluate("canvas => canvas.getContext('webgl').isContextLost()")
    notebook.settle()
    pixels = np.asarray(Image.open(io.BytesIO(canvas.screenshot())).convert("RGB"), int)
    assert np.mean(pixels[..., 2] - pixels[..., 0] > 25) > 0.01


def test_the_ball_starts_right_follows_the_sliders_and_leaves_the_camera_alone(run_cells):
    notebook = run_cells("lt.labs.ball(data)")
    lab, plot = notebook.lab(), plot_in(notebook, 1)
    assert_draws(notebook, 1)
    cost = float(notebook.evaluate("lt.cost(data, -5, 0)"))
    assert plot.evaluate(BALL) == pytest.approx([-5, 0, cost])
    assert lab.root.bounding_box()["height"] < notebook.visible_height()
    picture = lab.root.locator(".lt-picture").bounding_box()
    box = plot.locator(SCENE).bounding_box()
    assert (box["width"], box["height"]) == pytest.approx(
        (picture["width"] / 2, picture["height"]), abs=3
    )

    first_eye, mouse = plot.evaluate(EYE), notebook.page.mouse
    mouse.move(box["x"] + 200, box["y"] + 200)
    mouse.down()
    mouse.move(box["x"] + 300, box["y"] + 230, steps=4)
    mouse.up()
    notebook.settle()
    turned_eye = plot.evaluate(EYE)
    assert turned_eye != pytest.approx(first_eye, abs=0.1)

    lab.press("slope", "End")
    expect(lab.caption).to_contain_text("10.0x")
    cost = float(notebook.evaluate("lt.cost(data, 10, 0)"))
    assert plot.evaluate(BALL) == pytest.approx([10, 0, cost])
    assert plot.evaluate(EYE) == pytest.approx(turned_eye, abs=0.01)
    assert notebook.errors() == []


def test_a_surface_rests_while_a_2d_lab_is_worked_and_wakes_for_a_pointer_or_a_key(run_cells):
    notebook = run_cells("lt.labs.noise(data)", "lt.labs.ball(data)", size=SMALL)
    plot = plot_in(notebook, 2)
    # Each turn of plotly's loop asks the camera whether it has moved.
    plot.evaluate("""plot => {
        const { camera } = plot._fullLayout.scene._scene.glplot;
        const tick = camera.tick.bind(camera);
        window.turns = 0;
        camera.tick = () => (turns++, tick());
    }""")

    def turns_in_ten_frames():
        notebook.settle()
        return notebook.page.evaluate("""async () => {
            turns = 0;
            for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
            return turns;
        }""")

    for wake in (lambda: notebook.lab(1).press("slope", "End"), plot.hover):
        notebook.lab(0).press("noise in x", "ArrowRight")
        assert turns_in_ten_frames() < 5
        wake()
        assert turns_in_ten_frames() > 5
    assert_draws(notebook, 2)
    assert notebook.errors() == []


def test_labs_that_were_slow_to_load_still_respond(server, open_lesson):
    cells = ["lt.labs.landscape(data)", "lt.labs.noise(data)", "lt.labs.ball(data)"]
    setup = "import linreg_teach as lt\ndata = lt.make_samples()"
    notebook = open_lesson(server.write_notebook(setup, *cells), size=SMALL)
    # As on a slow laptop, every widget misses anywidget's deadline.
    notebook.page.evaluate("void (AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 0))")
    notebook.run_all()
    for number in (0, 2):
        lab = notebook.lab(number)
        lab.press("slope", "End")
        expect(lab.caption).to_contain_text("10.0x")
    assert_draws(notebook, 3)
    assert plot_in(notebook, 3).evaluate(BALL)[0] == 10


@pytest.mark.parametrize("source", ["lt.figures.surface(data)", "lt.labs.ball(data)"])
def test_every_surface_still_draws_after_many_reruns(run_cells, source):
    notebook = run_cells("lt.figures.surface(data)", f"display({source})", size=SMALL)
    assert_draws(notebook, 1)
    usage = []
    for run in range(RERUNS):
        plot_in(notebook, 2)
        notebook.run_cell(2)
        if run in (3, RERUNS - 1):
            notebook.evaluate("__import__('gc').collect()")
            usage.append((notebook.kernel_megabytes(), notebook.living_widgets()))
    assert_draws(notebook, 2)
    assert_draws(notebook, 1)
    (memory_before, widgets_before), (memory_after, widgets_after) = usage
    assert widgets_after == widgets_before
    # Keeping plotly's script for each run would add about 80 MB.
    assert memory_after - memory_before < 25
    assert notebook.errors() == []
