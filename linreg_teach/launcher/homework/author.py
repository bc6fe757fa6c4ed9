"""The one step that the course adds to `nbgrader autograde`, just before a notebook runs."""

from typing import Any

from nbconvert.preprocessors.base import Preprocessor
from nbformat import NotebookNode
from traitlets import Bool

from . import EXAMPLE

AUTHOR_LINE = f'handed_in_by = "{EXAMPLE}"'


class NameTheAuthor(Preprocessor):
    """Write into each test the ID under which nbgrader holds the submission."""

    enabled = Bool(True)

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, Any], index: int
    ) -> tuple[NotebookNode, dict[str, Any]]:
        author = resources["nbgrader"]["student"]
        cell.source = cell.source.replace(AUTHOR_LINE, f"handed_in_by = {author!r}")
        # A test with the tag skip-execution would raise no error, and so get full marks.
        cell.metadata.pop("tags", None)
        return cell, resources
