"""What of a notebook's outputs belongs on disk."""

from typing import Any

from ..basics.wording import LAB_PREFIX

Notebook = dict[str, Any]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_lab_references(notebook: Notebook) -> None:
    """Leave each lab's still picture. Its widget dies with the kernel: "model not found"."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "".join(data.get("text/plain", "")).startswith(LAB_PREFIX):
                data.pop(WIDGET_VIEW, None)


def clear_outputs(notebook: Notebook) -> None:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
