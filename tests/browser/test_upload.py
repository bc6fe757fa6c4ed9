"""Data reaches the lab by upload, by path or from its menu, and its samples reach the kernel."""

import time

from playwright.sync_api import expect

import linreg_teach as lt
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


def test_a_menu_is_painted_while_the_hand_is_on_it_and_the_column_menus_follow(run_cells):
    notebook = run_cells("lab = lt.labs.your_data()\nlab")
    lab = notebook.lab()
    data, x, y = (lab.root.get_by_label(name, exact=True) for name in ("data", "x", "y"))
    assert notebook.evaluate("len(lab._stages._kept)") == "1"
    data.hover()
    deadline, sets = time.monotonic() + 60, data.locator("option").count()
    while int(notebook.evaluate("len(lab._stages._kept)")) < sets:
        assert time.monotonic() < deadline
    for name in ("trees", "anscombe_1", "anscombe_2", "cars", "trees"):
        data.select_option(name)
        samples = lt.load_dataset(name)
        image = lab.root.locator(".lt-picture > img")
        expect(image).to_have_attribute("alt", with_best_line(samples).backdrop.description)
        expect(x).to_have_value(samples.x_name)
        expect(y).to_have_value(samples.y_name)
        x.select_option(samples.y_name)
        expect(y).to_have_value(samples.x_name)
    assert notebook.errors() == []
