"""Data reaches the lab by upload, by path or from its menu, and its samples reach the kernel."""

from playwright.sync_api import expect

import linreg_teach as lt
from linreg_teach.drawing.svg_axes import backdrop_layers
from linreg_teach.figures.scenes.your_data import with_best_line

PATIENCE = {"timeout": 60_000}


def upload(lab, path):
    with lab.notebook.page.expect_file_chooser() as chooser:
        lab.root.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def test_upload_too_large_an_upload_and_path(run_cells, server):
    row = f"1,3,{'x' * 95}\n2,5,{'y' * 95}\n"
    (small := server.folder / "small.csv").write_bytes(b"load;length\n1;12,5\n2;14,5\n")
    (largest := server.folder / "largest.csv").write_bytes(row.encode() * 50_000)
    (large := server.folder / "large.csv").write_bytes(row.encode() * 60_000)
    notebook = run_cells("lab = lt.labs.your_data()\nlab")
    lab = notebook.lab()

    upload(lab, small)
    expect(lab.caption).to_contain_text("Read small.csv", **PATIENCE)
    assert notebook.evaluate("lab.samples.y.tolist()") == "[12.5, 14.5]"

    upload(lab, largest)
    expect(lab.caption).to_contain_text("100,000 samples", **PATIENCE)

    upload(lab, large)
    expect(lab.root.locator(".lt-error")).to_contain_text("large.csv is 12.0 MB", **PATIENCE)
    expect(lab.root.locator(".lt-error")).to_contain_text("path box")

    lab.root.get_by_label("or path").fill("large.csv")
    lab.root.get_by_label("or path").press("Enter")
    expect(lab.caption).to_contain_text("Read large.csv", **PATIENCE)
    assert notebook.evaluate("len(lab.samples)") == "120000"
    assert notebook.errors() == []


def test_the_axes_and_the_column_menus_follow_the_data_menu(run_cells):
    notebook = run_cells("lab = lt.labs.your_data()\nlab")
    lab = notebook.lab()
    data, x, y = (lab.root.get_by_label(name, exact=True) for name in ("data", "x", "y"))
    backdrop = lab.root.locator(".lt-backdrop")
    for name in ("trees", "anscombe_1", "anscombe_2", "cars", "trees"):
        data.select_option(name)
        samples = lt.load_dataset(name)
        wanted = with_best_line(samples).backdrop
        expect(backdrop).to_have_attribute("aria-label", wanted.description)
        expect(backdrop.locator("text")).to_have_text(
            [element["text"] for element in backdrop_layers(wanted)[-1]]
        )
        expect(x).to_have_value(samples.x_name)
        expect(y).to_have_value(samples.y_name)
        x.select_option(samples.y_name)
        expect(y).to_have_value(samples.x_name)
    assert notebook.errors() == []


def test_names_on_the_axes_stay_text(run_cells):
    names = ["<script>a()</script> $x^2$", "<b>温度</b> &amp; ]]>"]
    notebook = run_cells(f"lt.labs.your_data(lt.Samples([1, 2, 4], [5, 3, 9], *{names!a}))")
    backdrop = notebook.lab().root.locator(".lt-backdrop")
    assert set(names) <= set(backdrop.locator("text").all_text_contents())
    assert backdrop.locator("text *").count() == 0
    assert notebook.errors() == []
