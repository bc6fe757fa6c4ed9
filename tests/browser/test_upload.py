"""Data reaches the lab by upload, by path or from its menu, and its samples reach the kernel."""

from playwright.sync_api import expect

import linreg_teach as lt
from linreg_teach.drawing.svg_axes import backdrop_layers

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
    expect(lab.caption).to_contain_text("100,000 data points", **PATIENCE)

    upload(lab, large)
    expect(lab.root.locator(".lt-message")).to_contain_text("It is 12.0 MB", **PATIENCE)
    expect(lab.root.locator(".lt-message")).to_contain_text("path box")

    lab.root.get_by_label("or path").fill("large.csv")
    lab.root.get_by_label("or path").press("Enter")
    expect(lab.caption).to_contain_text("Read large.csv", **PATIENCE)
    assert notebook.evaluate("len(lab.samples)") == "120000"
    assert notebook.errors() == []


def test_a_file_and_its_columns_outlast_shift_enter_and_reach_the_next_cell(run_cells, server):
    (file := server.folder / "three.csv").write_bytes(b"a,b,c\n1,3,10\n2,5,7\n4,9,1\n")
    notebook = run_cells("lab = lt.labs.your_data()\nlab", "print(lab.samples)")
    upload(lab := notebook.lab(), file)
    expect(lab.caption).to_contain_text("Read three.csv")
    lab.root.get_by_label("y", exact=True).select_option("c")
    expect(lab.caption).to_contain_text("−3.00x + 13.0")
    lab.caption.click()
    for _ in range(2):
        notebook.shift_enter()
    expect(notebook.show_cell(2)).to_contain_text("Read three.csv: x is 'a' and y is 'c'")
    expect(notebook.lab().caption).to_contain_text("−3.00x + 13.0")


def test_a_question_stands_beside_the_controls_in_place_of_the_old_plot(run_cells, server):
    (file := server.folder / "doubt.csv").write_bytes(b"<b>t</b>;sold\n1;1.200\n2;2.350\n")
    lab = run_cells("lt.labs.your_data()").lab()
    upload(lab, file)
    expect(lab.root.locator(".lt-controls").get_by_role("alert")).to_contain_text("doubt.csv")
    expect(lab.root.locator(".lt-picture path")).to_have_count(0)
    lab.root.get_by_label("read with").select_option("a decimal comma")
    expect(lab.caption).to_contain_text("1150x + 50.0")
    expect(lab.root.locator(".lt-controls").get_by_role("alert")).to_have_count(0)


def test_the_axes_and_the_column_menus_follow_the_data_menu(run_cells):
    notebook = run_cells("lab = lt.labs.your_data()\nlab")
    lab = notebook.lab()
    data, x, y = (lab.root.get_by_label(name, exact=True) for name in ("data", "x", "y"))
    backdrop = lab.root.locator(".lt-backdrop")
    for name in ("trees", "anscombe_1", "anscombe_2", "cars", "trees"):
        data.select_option(name)
        samples = lt.load_dataset(name)
        wanted = lt.labs.your_data(samples).picture.backdrop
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
