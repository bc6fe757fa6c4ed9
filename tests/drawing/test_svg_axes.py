"""A live backdrop says what matplotlib's still says, in the same places."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg

import linreg_teach as lt
from linreg_teach.drawing import Backdrop, style
from linreg_teach.drawing.layout import HEIGHT, Box, row
from linreg_teach.drawing.paint import DENSITY, figure_of
from linreg_teach.drawing.panel import Panel
from linreg_teach.drawing.svg_axes import backdrop_layers
from linreg_teach.drawing.svg_marks import UNITS_PER_PIXEL
from tests.cases import awkward
from tests.labs.driving import opened


def painted_words(backdrop):
    """Each text that matplotlib really draws, with its box in picture pixels."""
    canvas, words = FigureCanvasAgg(figure_of(backdrop)), []
    renderer = canvas.get_renderer()

    def note(*_, mtext, **__):
        left, low, right, high = mtext.get_window_extent(renderer).extents / DENSITY
        words.append(
            (mtext.get_text(), mtext.get_rotation(), left, HEIGHT - high, right, HEIGHT - low)
        )

    renderer.draw_text = note
    canvas.figure.draw(renderer)
    return words


def assert_same_words(backdrop):
    # Labels with a halo are painted as outlines, and have a place of their own in any case.
    live = [e for e in backdrop_layers(backdrop)[-1] if e["text"] and not e["stroke-width"]]
    painted = painted_words(backdrop)
    assert sorted(e["text"] for e in live) == sorted(text for text, *_ in painted)
    for element in live:
        *place, angle = map(int, re.findall(r"-?\d+", element["transform"]))
        share = {"start": 0, "middle": 0.5, "end": 1}[element["text-anchor"]]
        anchors = [
            (left + share * (right - left), (top + bottom) / 2)
            for text, turn, left, top, right, bottom in painted
            if (text, turn) == (element["text"], -angle)
        ]
        misses = np.abs(np.array(anchors) - np.divide(place, UNITS_PER_PIXEL)).max(axis=1)
        assert misses.min() < 4, element


@pytest.mark.parametrize("case", [None, "years"])
@pytest.mark.parametrize("name", lt.labs.__all__)
def test_every_lab_has_the_words_of_its_still(name, case):
    lab = opened(getattr(lt.labs, name), awkward(case) if case else lt.make_samples())
    assert_same_words(lab.picture.backdrop)


@settings(max_examples=40)
@given(st.floats(-1e9, 1e9), st.floats(1, 10), st.integers(-12, 12))
def test_ticks_and_offsets_agree_at_any_scale(start, width, exponent):
    span = start * 10.0**exponent, (start + width) * 10.0**exponent
    assert_same_words(Backdrop("", [Panel("data", row(None)[0], span, span, "across", "upwards")]))


@pytest.mark.parametrize("span", [(1, 1000), (1e-9, 1e12), (0.02, 30)])
def test_logarithmic_ticks_agree(span):
    panel = Panel("data", row(None)[0], span, span, log_x=True, log_y=True)
    assert_same_words(Backdrop("", [panel]))


def test_grid_and_ticks_stand_at_their_values_and_the_samples_lie_over_the_grid():
    panel = Panel("data", Box(100, 50, 200, 100), (0, 10), (0, 1), x_ticks={2.5: "a", 11: "out"})
    inside, outside, words = backdrop_layers(
        Backdrop("", [panel], [panel.mark(style.SAMPLES, 5, 0.5)])
    )
    upright, level, sample = (element["d"] for element in inside)
    assert upright == "M1500 1500L1500 500"
    assert level == "M1000 1500L3000 1500M1000 1000L3000 1000M1000 500L3000 500"
    assert sample.startswith("M2000 1000m")
    assert outside[1]["d"] == "M1500 1500L1500 1535"
    assert "out" not in [element["text"] for element in words]


def test_each_legend_entry_has_a_swatch_in_its_own_pen():
    pens = [style.SAMPLES, style.BEST_LINE, style.SQUARES]
    swatches, words = backdrop_layers(Backdrop("", [], legend=pens))
    assert [(e["stroke"], e["fill"]) for e in swatches] == [
        (pen.colour, pen.fill or "none") for pen in pens
    ]
    starts = [
        int(re.search(r"\d+", text)[0])
        for swatch, word in zip(swatches, words, strict=True)
        for text in (swatch["d"], word["transform"])
    ]
    assert starts == sorted(starts)
