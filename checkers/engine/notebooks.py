"""Reading notebooks, as plain JSON: importing nbformat takes longer than any use of these."""

import json
import re
from pathlib import Path
from typing import Any

Cell = dict[str, Any]


def lesson_of(name: str) -> str | None:
    """The lesson's id, "02", from "2", "lesson_02" or "02_metrics_from_four_counts.ipynb"."""
    match = re.fullmatch(r"(?:lesson_)?([0-9]+)(?:_.*)?", name)
    return match[1].zfill(2) if match else None


def read_cells(content: bytes) -> list[Cell]:
    return json.loads(content)["cells"]


def source(cell: Cell) -> str:
    return "".join(cell.get("source") or "")


def tags(cell: Cell) -> list[str]:
    return cell["metadata"].get("tags", [])


def package_folder(package: str) -> Path | None:
    """Where a package of notebooks is, in a checkout or a wheel. A release lacks the solutions."""
    # Not by import, which would lend a release what another copy in its environment has.
    root, (parent, name) = Path(__file__).parents[2], package.split(".")
    places = (root / parent / name, root / name)
    return next((place for place in places if (place / "__init__.py").exists()), None)
