"""plotly's figures and the ball lab, in a real JupyterLab."""

import io

import numpy as np
from PIL import Image

RERUNS = 20
SMALL = (640, 700)  # without a graphics card, every pixel of a surface takes time
SCENE = "div[id^=scene] > canvas"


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


def test_every_surface_still_draws_after_many_reruns(run_cells):
    notebook = run_cells(
        "lt.figures.surface(data)", "display(lt.figures.surface(data))", size=SMALL
    )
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
