"""Where the course's notebooks are, in a checkout or in an installed wheel."""

import json
from pathlib import Path

from checkers.engine import worked
from checkers.engine.notebooks import package_folder, tags
from course.common import ipynb
from course.errors import CourseError

# Each folder is installed inside a package.
PACKAGES = {
    "notebooks": "course.notebooks",
    "exercises": "course.exercises",
    "solutions": worked.PACKAGE,
}
# They mean nothing in Jupyter, and adding one should not tell learners that a lesson has changed.
WEBSITE_TAGS = {"guess", "no-guess"}


def folder(name: str) -> Path:
    """The course's own `notebooks`, `exercises` or `solutions` folder."""
    found = package_folder(PACKAGES[name])
    if found is None:
        raise CourseError(f"This copy of the course has no {name}.")
    return found


def files(name: str) -> list[Path]:
    """What a reader gets from that folder: its notebooks and handouts."""
    return sorted(
        path for path in folder(name).iterdir() if path.suffix in {".ipynb", ".html", ".pdf"}
    )


def without_outputs(path: Path) -> bytes:
    """The file's content, with a notebook's outputs and the website's tags removed."""
    if path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        if kept := [tag for tag in tags(cell) if tag not in WEBSITE_TAGS]:
            cell["metadata"]["tags"] = kept
        else:
            cell["metadata"].pop("tags", None)
    return ipynb.as_file(notebook)
