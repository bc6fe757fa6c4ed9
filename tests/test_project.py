"""The shape of the package, the committed lessons and the examples in the docs."""

import ast
import doctest
import os
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import nbformat
import pytest
from nbconvert import SlidesExporter

import linreg_teach as lt
from linreg_teach.exercises.catalogue import catalogue

ROOT = Path(__file__).parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
WITH_ALL_PARTS = [path for path in LESSONS if path.stem not in ("00_start_here", "16_any_data")]
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)

FOUNDATION = {"basics", "maths", "methods", "linear_model"}
MAY_IMPORT = {
    "basics": {"maths"},
    "maths": {"basics"},
    "methods": {"basics", "maths"},
    "linear_model": {"basics", "maths"},
    "datasets": {"basics", "maths"},
    "drawing": {"basics", "maths"},
    "figures": FOUNDATION | {"datasets", "drawing"},
    "exercises": FOUNDATION | {"drawing", "figures"},
    "labs": FOUNDATION | {"datasets", "drawing", "figures", "exercises"},
}


def read(path):
    return path.read_text(encoding="utf-8")


def python(script, **environment):
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, capture_output=True, env=os.environ | environment)
    assert result.returncode == 0, result.stderr
    return result.stdout.decode().strip()


def imports():
    """For each module, the package's modules that it imports, even inside a function."""
    found = {}
    for path in (ROOT / "linreg_teach").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        named = found[module.removesuffix(".__init__")] = set()
        for node in ast.walk(ast.parse(read(path))):
            if isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                relative = "." * node.level + (node.module or "")
                source = resolve_name(relative, module.rpartition(".")[0])
                named |= {source, *(f"{source}.{alias.name}" for alias in node.names)}
        # "from . import sibling" names the module's own package, which is no dependency.
        named -= {"linreg_teach", module.rpartition(".")[0]}
    return {module: named & set(found) for module, named in found.items()}


def test_imports_run_one_way():
    graph = imports()
    assert "linreg_teach.drawing.paint" in graph["linreg_teach.drawing.picture"]
    TopologicalSorter(graph).prepare()  # raises, and names the modules, if there is a cycle
    for module, targets in graph.items():
        if (part := f"{module}.".split(".")[1]) in MAY_IMPORT:
            assert {name.split(".")[1] for name in targets} <= MAY_IMPORT[part] | {part}, module


def test_no_lab_imports_another():
    labs = {module: targets for module, targets in imports().items() if module.endswith("_lab")}
    assert len(labs) > 20
    assert [module for module, targets in labs.items() if labs.keys() & targets] == []


def test_fitting_a_line_loads_nothing_slow():
    script = """
import sys, linreg_teach as lt
lt.lm(lt.make_samples()).slope, lt.gradient_descent(lt.make_samples())
print([name for name in ("matplotlib", "pandas", "plotly", "scipy") if name in sys.modules])
"""
    assert python(script) == "[]"


def test_nothing_depends_on_the_system_code_page(tmp_path):
    script = f"""
import linreg_teach as lt
from linreg_teach import launcher
launcher.main([{str(tmp_path)!a}, "--copy-only"])
lab = lt.labs.fit_by_hand(lt.load_dataset("cars"))
print(ascii(lt.solution("cost")), lt.show_source(lt.gradient).text.count("\\u2202"))
"""
    assert python(script, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").endswith(" 4")
    assert "▸" in read(tmp_path / "00_start_here.ipynb")


def test_every_install_route_asks_for_the_same_python():
    version = read(ROOT / ".python-version").strip()
    project = tomllib.loads(read(ROOT / "pyproject.toml"))["project"]
    assert project["requires-python"] == f">={version}"
    assert f"- python={version}\n" in read(ROOT / "environment.yml")


@every_lesson
def test_a_committed_lesson_is_run_in_order_and_holds_only_stills(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not re.search("vnd.jupyter.widget|vnd.plotly|<script", read(path))
    for cell in cells:
        assert not any(output.get("name") == "stderr" for output in cell.outputs)
        stills = [out for out in cell.outputs if "image/png" in out.get("data", {})]
        if re.search(r"lt\.(labs|figures)\.(?!beside_r)|\.show\(\)", cell.source):
            assert stills, cell.source
        for still in stills:
            assert still.metadata["image/png"]["alt"], f"Describe it in a comment:\n{cell.source}"
        if cell.metadata.get("tags"):
            assert re.search(r"lt\.figures\.(heatmap|surface)|(?<!plt)\.show\(\)", cell.source)


@every_lesson
def test_a_lesson_makes_a_deck_of_many_slides_that_holds_every_picture(path):
    html, _ = SlidesExporter().from_filename(path)
    pictures = len(re.findall(r'"image/png": "', read(path)))
    assert len(re.findall(r'<img [^>]*src="data:image/png', html)) == pictures > 0
    assert html.count("<section") > pictures + 3


@pytest.mark.parametrize("path", WITH_ALL_PARTS, ids=lambda path: path.stem)
def test_a_lesson_has_all_its_parts(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    for part in ["Predict", "<details>", "Going further", "Break it", "Recap", "Homework"]:
        assert part in text
    assert 1 <= len(set(re.findall(r'lt\.check\("(\w+)"', text))) <= 3
    assert all((path.parent / name).exists() for name in re.findall(r"\((\w+\.ipynb)\)", text))


def test_the_lessons_use_every_exercise():
    text = "\n".join(cell.source for path in LESSONS for cell in nbformat.read(path, 4).cells)
    assert set(re.findall(r'lt\.check\("(\w+)"', text)) == set(catalogue())


def test_a_solution_has_the_arguments_of_its_stub_so_that_later_cells_can_call_it():
    cells = [cell.source for path in LESSONS for cell in nbformat.read(path, 4).cells]
    stubs = re.findall(r"^(def (\w+)\(.*\):)\n    return \.\.\.", "\n".join(cells), re.MULTILINE)
    assert len(stubs) > 20
    assert [name for heading, name in stubs if heading not in str(lt.solution(name))] == []


def test_the_reference_names_everything_public():
    text = read(ROOT / "docs" / "reference.md")
    for prefix, module in [("lt", lt), ("lt.labs", lt.labs), ("lt.figures", lt.figures)]:
        assert [
            name for name in module.__all__ if not re.search(rf"{prefix}\.{name}\b", text)
        ] == []


@pytest.mark.parametrize(
    "path",
    [path for path in sorted((ROOT / "docs").glob("*.md")) if ">>>" in read(path)],
    ids=lambda path: path.name,
)
def test_the_examples_in_the_docs_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = read(path).replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {"lt": lt}, path.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0
