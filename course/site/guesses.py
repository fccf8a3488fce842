"""Which cells answer a guess, so that the page can fold them until the reader has made it."""

import re

from checkers.engine.notebooks import Cell, source, tags
from course.errors import CourseError

TAG = "guess"  # on the Markdown cell that asks for it
OPENING_PARAGRAPH = re.compile(r"(?![#<]).+?(?=\n\n(?!\$\$)|\Z)", re.DOTALL)  # with its formula


def answers(cells: list[Cell]) -> set[tuple[int, int]]:
    """For each guess, the places of the next result and of the prose that explains it."""
    return {_answer(cells, index) for index, cell in enumerate(cells) if TAG in tags(cell)}


def split_explanation(cell: Cell) -> tuple[str, str]:
    """The paragraph that a cell opens with, if it does, and the rest."""
    text = source(cell)
    found = OPENING_PARAGRAPH.match(text)
    return (found[0], text[found.end() :]) if found else ("", text)


def _answer(cells: list[Cell], guess: int) -> tuple[int, int]:
    results = [index for index in range(guess, len(cells)) if cells[index].get("outputs")]
    prose = [index for index, cell in enumerate(cells) if cell["cell_type"] == "markdown"]
    for last in prose:
        if results and last > results[0] and not _leads_to_a_figure(cells, last):
            return results[0], last
    raise CourseError(
        f"This cell is tagged `{TAG}`, so a result must follow it, and then some prose:\n"
        f"{source(cells[guess])}"
    )


def _leads_to_a_figure(cells: list[Cell], index: int) -> bool:
    """A lone paragraph and then a figure go on with the answer, unless they are a new guess."""
    _, rest = split_explanation(cells[index])
    has_figure = any("output-only" in tags(cell) for cell in cells[index + 1 : index + 2])
    return has_figure and not rest and TAG not in tags(cells[index])
