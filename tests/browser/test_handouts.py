"""The site that --handouts writes, on a phone and on paper."""

import nbformat
import pytest
from playwright.sync_api import expect

from linreg_teach import launcher
from linreg_teach.launcher.handouts import write_handouts
from scripts import jupyter_driver as driver

LESSON = [
    nbformat.v4.new_markdown_cell(
        "# 1. Mine\n\n[Next](02_next.ipynb)\n\n"
        "<details><summary>Why</summary>\n\nBecause.\n\n</details>"
    ),
    nbformat.v4.new_code_cell(
        "import linreg_teach as lt\ndata = lt.Samples([-1, 1, 1], [0, 1, 2])"
    ),
    nbformat.v4.new_code_cell("lt.labs.descent(data, alpha=0.8)"),
    nbformat.v4.new_code_cell("print('<b>text</b>')\nlt.labs.warm_up(data)"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    nbformat.write(nbformat.v4.new_notebook(cells=LESSON), folder / "01_mine.ipynb")
    next_lesson = [nbformat.v4.new_markdown_cell("# 2. Next")]
    nbformat.write(nbformat.v4.new_notebook(cells=next_lesson), folder / "02_next.ipynb")
    return write_handouts(folder).parent


@pytest.fixture
def phone(browser, site):
    page = driver.new_page(browser, (390, 800))
    page.route("https://**", lambda route: route.abort())
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="1. Mine").click()
    yield page
    page.context.close()


def test_links_work_and_labs_are_readable_films_or_stills_on_a_phone(phone):
    film, still = phone.locator("img").all()
    assert [image.evaluate("i => i.currentSrc.slice(-3)") for image in (film, still)] == [
        "gif",
        "png",
    ]
    assert min(image.bounding_box()["width"] for image in (film, still)) > 700
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    expect(phone.get_by_text("Converged after")).to_be_visible()
    expect(phone.locator(".output")).to_have_text("<b>text</b>")
    phone.get_by_role("link", name="Next", exact=True).click()
    expect(phone.locator("h1")).to_contain_text("2. Next")


def test_paper_gets_the_folded_text_and_the_stills(phone):
    expect(phone.get_by_text("Because.")).to_be_hidden()
    phone.emulate_media(media="print")
    phone.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(phone.get_by_text("Because.")).to_be_visible()
    phone.wait_for_function("document.querySelector('img').currentSrc.endsWith('png')")


def test_somebody_else_s_folder_of_that_name_is_left_alone(tmp_path):
    (tmp_path / "handouts").mkdir()
    (mine := tmp_path / "handouts" / "index.html").write_text("mine", encoding="utf-8")
    with pytest.raises(SystemExit, match="did not write"):
        launcher.main([str(tmp_path), "--handouts"])
    assert mine.read_text(encoding="utf-8") == "mine"
