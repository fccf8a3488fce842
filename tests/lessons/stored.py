"""Reading the stored notebooks."""

from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
STORED = sorted([*(ROOT / "notebooks").glob("*.ipynb"), *(ROOT / "solutions").glob("*.ipynb")])


def cells(path):
    return nbformat.read(path, as_version=4).cells


def label(path):
    return f"{path.parent.name}/{path.stem}"
