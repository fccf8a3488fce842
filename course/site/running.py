"""Runs cells, for what notebooks do not store: live widgets, and an exercise's given outputs."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import Any
from unittest.mock import patch

import ipywidgets
import matplotlib
import matplotlib.pyplot as plt
from IPython.display import display
from IPython.utils.capture import capture_output

from checkers.engine.notebooks import Cell, source
from course.common.shell import shell_without_history
from course.errors import CourseError
from course.site.pages import Lesson
from helpers.widgets.drawing.shapes import NARROWEST, Text
from helpers.widgets.explorer import Explorer
from helpers.widgets.parts.controls import Slider
from helpers.widgets.parts.panel import Frame, Panel

WIDGET_CALL = re.compile(r"(_explorer|\binteract)\(")


def outputs(cells: list[Cell], notebook: str) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Run code cells in turn, and give each one's id and its outputs, as a notebook has them."""
    # One process for every notebook loads the libraries once, where kernels would take a minute.
    matplotlib.use("agg")
    shell = shell_without_history()
    shell.display_trap.hook = lambda value: value is None or display(value)  # not as `Out[1]: …`
    shell.user_ns.clear()
    shell.init_user_ns()
    for cell in cells:
        with capture_output() as captured:
            result = shell.run_cell(source(cell), store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            if isinstance(error, KeyboardInterrupt):
                raise error
            raise CourseError(f"In {notebook}, this cell failed with {error!r}:\n{source(cell)}")
        printed = [{"text": captured.stdout}] if captured.stdout else []
        shown = [{"data": each.data, "metadata": each.metadata} for each in captured.outputs]
        yield cell["id"], printed + shown


def explorers(lesson: Lesson) -> dict[str, list[Explorer]]:
    """The explorers that each cell shows, by the cell's id."""
    cells = [cell for cell in lesson.cells if cell["cell_type"] == "code"]
    while cells and not WIDGET_CALL.search(source(cells[-1])):
        cells.pop()
    by_cell: dict[str, list[Explorer]] = {}
    shown: list[Explorer] = []

    def show(explorer: Explorer) -> Explorer:
        if explorer not in shown:  # as a cell's last line, it is asked twice
            shown.append(explorer)
        return explorer

    def interact(function: Callable[..., None], **ranges: Any) -> None:
        show(_as_explorer(function, ranges))

    with (
        patch.object(Explorer, "show", show),
        patch.object(ipywidgets, "interact", interact),
        patch("helpers.show", lambda alt: plt.close()),  # the lesson has stored its figures
    ):
        for cell, _ in outputs(cells, f"notebooks/{lesson.name}.ipynb"):
            if shown:
                by_cell[cell], shown = shown, []
    return by_cell


def _as_explorer(function: Callable[..., None], ranges: dict[str, Any]) -> Explorer:
    """What `interact` gives for a function that prints a line, and one slider."""
    (slider,) = ipywidgets.interactive(function, **ranges).kwargs_widgets
    steps = range(round((slider.max - slider.min) / slider.step) + 1)
    values = [round(slider.min + step * slider.step, 9) for step in steps]

    def draw(value: float) -> Frame:
        with redirect_stdout(io.StringIO()) as printed:
            function(**{slider.description: value})
        return dict.fromkeys(("line", "spoken"), printed.getvalue().strip())

    readings = [format(value, slider.readout_format) for value in values]
    name, opening = slider.description, values.index(slider.value)
    frames = {value: draw(value) for value in values}  # now, as later cells may reuse its names
    return Explorer(
        [Slider(name, name, values, readings, opening)],
        [Panel("printed", NARROWEST, 28, [Text(0, 14, "", 15, key="line")])],
        frames.__getitem__,
        alt=f"A slider for {name}. What {function.__name__} prints follows it.",
    )
