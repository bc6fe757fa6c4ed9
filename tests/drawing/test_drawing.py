import io
import re
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from PIL import Image, ImageColor

import linreg_teach as lt
from linreg_teach import drawing as draw
from linreg_teach.drawing import Backdrop, Picture, style
from linreg_teach.drawing.cost_map import traced_contours
from linreg_teach.drawing.layout import HEIGHT, WIDTH, Box, row
from linreg_teach.drawing.paint import DENSITY
from linreg_teach.drawing.panel import Panel
from linreg_teach.drawing.ranges import log_ticks, padded, round_steps
from linreg_teach.drawing.svg_marks import layers
from linreg_teach.drawing.text import equation, number, stepped
from tests.cases import FIVE, awkward
from tests.labs.driving import drawn, drawn_line

PANEL = Panel("data", Box(100, 50, 200, 100), (0, 10), (0, 1))


def path_of(mark):
    return layers([mark.panel], [mark])[0][0]["d"]


@pytest.mark.parametrize("log", [False, True])
def test_a_moving_mark_lands_where_matplotlib_paints_it(log):
    panel = Panel("data", row(None)[0], (1, 1000), (1, 100), log_x=log, log_y=log)
    mark = panel.mark(style.YOUR_POINT, 300, 20)
    still = np.asarray(
        Image.open(io.BytesIO(Picture(Backdrop("", [panel]), [mark]).png())).convert("RGB")
    )
    orange = np.rint(np.multiply(to_rgb(style.ORANGE), 255))
    assert still.shape == (HEIGHT * DENSITY, WIDTH * DENSITY, 3)
    down, across = np.argwhere((still == orange).all(axis=2)).mean(axis=0) / DENSITY
    sent = [int(part) / 10 for part in re.match(r"M(\d+) (\d+)", path_of(mark)).groups()]
    assert sent == pytest.approx([across, down], abs=1)
    assert panel.to_data(*sent) == pytest.approx((300, 20), rel=0.01)


def test_nan_starts_a_new_stroke():
    mark = PANEL.segments(style.CURVE, [0, 10], 0, [0, 10], 1)
    assert path_of(mark) == "M1000 1500L1000 500M3000 1500L3000 500"


def test_a_runaway_line_leaves_in_the_right_direction():
    _, _, across, down = map(
        int, re.findall(r"-?\d+", path_of(PANEL.mark(style.CURVE, [5, 1e30], [0.5, -1e29])))
    )
    assert max(across, down) <= 1_000_000
    assert down / across == pytest.approx(0.5)


def test_infinite_and_empty_marks_draw_nothing():
    assert path_of(PANEL.mark(style.SAMPLES, [np.inf, np.nan], [0, 0])) == ""
    assert path_of(PANEL.line(style.CURVE, 1, 99)) == ""


def test_a_steep_line_crosses_at_the_right_place():
    assert PANEL.line(style.CURVE, 1e12, -3e12).x == pytest.approx([3, 3])


def test_traced_bands_cover_their_own_costs_and_no_others():
    panel, axis = Panel("map", row(None)[0], (-1, 1), (-1, 1)), np.linspace(-1, 1, 41)
    costs = np.hypot(axis - 0.2, axis[:, np.newaxis])
    inner, ring, outer, *lines = traced_contours(panel, axis, axis, costs, np.array([0.3, 0.6, 9]))
    for line, level in zip(lines, (0.3, 0.6), strict=True):
        assert np.hypot(line.x - 0.2, line.y) == pytest.approx(level, abs=0.005)
    still = Image.open(
        io.BytesIO(Picture(Backdrop("", [panel], [inner, ring, outer])).png())
    ).convert("RGB")
    for band, x in ((inner, 0.3), (ring, 0.7), (outer, -0.7)):
        colour = still.getpixel(tuple(int(v * DENSITY) for v in panel.to_pixels(x, 0.1)))
        assert np.divide(colour, 255) == pytest.approx(to_rgb(band.pen.fill), abs=0.02)


def test_names_stay_text():
    data = lt.Samples(FIVE.x, FIVE.y, "cost ($) in $", r"$\nosuch{$ <b>x</b> 温度")
    picture = lt.figures.samples(data)
    (axes,) = picture.figure().axes
    assert axes.get_xlabel() == data.x_name
    assert axes.get_ylabel() in (
        data.y_name,
        data.y_name.replace("温度", "□□"),
    )  # by the fonts here
    with warnings.catch_warnings(action="error"):
        assert picture.png().startswith(b"\x89PNG")


def test_pictures_painted_on_several_threads_are_whole():
    pictures = [lt.figures.samples(FIVE), lt.figures.residuals(FIVE, (1, 1))]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(Picture.png, pictures * 4)) == list(map(Picture.png, pictures)) * 4


def test_the_residual_figure_hides_no_residual_and_labels_a_few():
    three = lt.Samples([0, 1, 2], [2, 1, 6])

    def labels(picture):
        return [mark.text for mark in picture.backdrop.marks if hasattr(mark, "text")]

    assert labels(lt.figures.residuals(three, (2, 1))) == ["−1.00", "+2.00", "−1.00"]
    assert labels(lt.figures.residuals(three, (2, 1), x_range=(0.5, 1.5))) == ["+2.00"]
    many = lt.figures.residuals(lt.make_samples())
    assert labels(many) == []
    assert many.backdrop.marks[-1].pen == style.RESIDUALS


def test_the_residual_figure_shows_the_true_line_on_the_asked_ranges():
    picture = lt.figures.residuals(data := lt.make_samples(), None, np.array([-0.5, 1.5]), (-2, 8))
    assert drawn_line(picture, style.TRUE_LINE) == pytest.approx((5, 0.2))
    assert drawn(picture, style.RESIDUALS)[0].y[1::3] == pytest.approx(5 * data.x + 0.2)
    assert picture.figure().axes[0].axis() == (-0.5, 1.5, -2, 8)


def test_a_subset_keeps_the_outlier():
    data = lt.make_samples(5000)
    spoiled = lt.Samples(data.x, np.where(np.arange(5000) == 1234, 99, data.y))
    assert drawn(lt.figures.samples(spoiled), style.SAMPLES)[0].y.max() == 99


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (0.09899, "0.0990"), (-4.507, "−4.51"), (999.6, "1000"), (6e-10, "6.00e−10"),
     (-1209.8, "−1210"), (8.6e18, "8.60e18"), (np.inf, "∞")],
)  # fmt: skip
def test_numbers_are_short(value, text):
    assert number(value) == text


def test_small_logarithmic_ticks_are_short():
    assert list(log_ticks(1e-5, 0.02, most=7).values()) == ["1e−5", "1e−4", "0.001", "0.01"]


def test_a_far_off_x_gets_the_digits_that_it_needs():
    assert equation(0.6, -1209.8, awkward("years").bowl) == "h(x) = 0.600000x − 1209.80"


@given(st.floats(-1e9, 1e9), st.integers(-12, 12), st.floats(1, 10))
def test_slider_readouts_differ_at_any_scale(centre, exponent, width):
    scale = 10.0**exponent
    values = round_steps((centre * scale, (centre + width) * scale))
    assert 150 <= len(values) <= 401
    assert len({stepped(value, np.diff(values).min()) for value in values}) == len(values)


@given(st.lists(st.floats(-1e100, 1e100).filter(lambda v: not 0 < abs(v) < 1e-100), min_size=1))
def test_a_range_is_never_empty(values):
    low, high = padded(values)
    assert low < min(values) <= max(values) < high


def test_a_still_keeps_its_white_paper_and_every_band_of_a_cost_map():
    still = Image.open(io.BytesIO(lt.labs.landscape(lt.make_samples()).picture.png())).convert(
        "RGB"
    )
    assert still.getpixel((0, 0)) == (255, 255, 255)
    shown = np.array([colour for _, colour in still.getcolors()])
    for shade in style.cost_shades(9):
        assert np.abs(shown - ImageColor.getrgb(shade)).max(axis=1).min() <= 4


def test_marks_may_come_singly_or_in_nested_lists():
    plot = draw.DataPlot(lt.make_samples())
    line, backdrop = plot.line(draw.YOUR_LINE, 1, 1), draw.Backdrop("", [plot.panel])
    assert draw.Picture(backdrop, line).marks == [line]
    assert draw.Picture(backdrop, [(points := plot.samples()), line]).marks == [*points, line]


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        (lambda panel: panel.mark("red", 0, 0), "needs a pen"),
        (lambda panel: panel.mark(draw.Pen("red", dash="--"), 0, 0), "stroke and of a gap"),
        (lambda panel: panel.mark(draw.Pen("red", marker="dot"), 0, 0), "marker must be"),
        (lambda panel: draw.DataPlot(lt.make_samples()).samples(), "Add the panel"),
        (lambda panel: "a caption", "Give marks"),
    ],
)
def test_a_slip_in_a_lecturers_marks_is_explained(mark, words):
    panel = draw.DataPlot(lt.make_samples()).panel
    with pytest.raises(ValueError, match=words):
        draw.Picture(draw.Backdrop("", [panel]), mark(panel))
