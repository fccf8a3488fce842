"""The parts that several widgets share: a confusion matrix, and formulas with their numbers."""

import math
from collections.abc import Sequence

from helpers.style import CELLS, COLOURS, TINTS
from helpers.widgets.counting import F1, PRECISION, RECALL, Counts, Ratio, written
from helpers.widgets.shapes import (
    MUTED,
    Box,
    Dots,
    Line,
    Point,
    Shape,
    Text,
    fitting_size,
    shorten,
    text_width,
)

Term = str | tuple[str, str]  # plain text, or a count as text together with its cell


def matrix_frame(
    x: float, y: float, width: float, height: float, names: Sequence[str]
) -> tuple[list[Shape], dict[str, Box]]:
    """An empty 2 × 2 matrix with headings above and to its left, and the box of each cell."""
    across, down = width / 2, height / 2
    boxes = {
        cell: Box(x + column * across, y + row * down, across - 3, down - 3, TINTS[cell], 5)
        for row, cells in enumerate(CELLS)
        for column, cell in enumerate(cells)
    }
    shapes: list[Shape] = [
        *boxes.values(),
        Text(x + across, y - 25, "predicted", 11, MUTED, "middle"),
        Text(x - 25, y + down, "actual", 11, MUTED, "middle", upright=True),
    ]
    for index, name in enumerate(names):
        centre, middle = x + (index + 0.5) * across, y + (index + 0.5) * down
        shapes.append(Text(centre, y - 10, shorten(name, across - 4), anchor="middle"))
        shapes.append(Text(x - 10, middle, shorten(name, down - 4), anchor="middle", upright=True))
    return shapes, boxes


def matrix(
    counts: Counts,
    x: float,
    y: float,
    width: float,
    height: float,
    names: Sequence[str],
    *,
    dots: int = 0,
) -> list[Shape]:
    """The counts in their cells. With `dots`, the most that a cell can hold, each row is a dot."""
    shapes, boxes = matrix_frame(x, y, width, height, names)
    for cell, box in boxes.items():
        count = f"{counts.of(cell):,}"
        shapes.append(Text(box.x + 7, box.y + 13, cell, 12, bold=True))
        if dots:
            right = box.x + box.width - 7
            shapes.append(Text(right, box.y + 13, count, 17, anchor="end", bold=True, key=cell))
            shapes.append(_tally(counts.of(cell), dots, box, COLOURS[cell]))
        else:
            size = fitting_size(f"{sum(counts):,}", box.width - 8, 22)
            centre, middle = box.x + box.width / 2, box.y + box.height / 2 + 6
            shapes.append(Text(centre, middle, count, size, anchor="middle", bold=True, key=cell))
    return shapes


def _tally(count: int, most: int, box: Box, colour: str) -> Dots:
    width, height = box.width - 12, box.height - 28
    pitch = next((p for p in range(14, 3, -1) if (width // p) * (height // p) >= most), 4)
    points = dot_grid(count, int(width // pitch), box.x + 6, box.y + 25, pitch)
    return Dots(points, colour, 0.4 * pitch)


def dot_grid(count: int, columns: int, x: float, y: float, pitch: float) -> tuple[Point, ...]:
    places = (divmod(index, columns) for index in range(count))
    return tuple((x + (column + 0.5) * pitch, y + (row + 0.5) * pitch) for row, column in places)


def three_metrics(counts: Counts, x: float, y: float, width: float, pitch: float) -> list[Shape]:
    """Precision, recall and F1, one below the other."""
    return [
        shape
        for row, ratio in enumerate((PRECISION, RECALL, F1))
        for shape in ratio_row(ratio, counts, x, y + row * pitch, width, widest=sum(counts))
    ]


def ratio_row(
    ratio: Ratio, counts: Counts, x: float, y: float, width: float, *, widest: int
) -> list[Shape]:
    """The metric's name and formula, the formula with its numbers, and the result.

    Every count has room for `widest`, so that nothing shifts as the counts change.
    """

    def filled(terms: tuple[str, ...]) -> list[Term]:
        row: list[Term] = []
        for term in terms:
            cell = term[-2:]
            row += ["+", *(["2×"] if term != cell else []), (f"{counts.of(cell):,}", cell)]
        return row[1:]

    above, below = filled(ratio.above), filled(ratio.below)
    value = ratio.value(counts)
    return formula_row(ratio.name, ratio.formula, above, below, value, x, y, width, widest=widest)


def formula_row(
    name: str,
    formula: str,
    above: Sequence[Term],
    below: Sequence[Term],
    value: float | None,
    x: float,
    y: float,
    width: float,
    *,
    widest: int,
) -> list[Shape]:
    """A heading line at `y` with the name and the formula, and the worked fraction beneath it."""
    room = width - 100
    natural = max(_width(term, widest, 1) for term in [("", "")]) * 0 + sum(
        _width(term, widest, 1) for term in below
    )
    size = min(
        12, math.floor(10 * room / max(natural, sum(_width(t, widest, 1) for t in above))) / 10
    )
    bar = max(sum(_width(term, widest, size) for term in row) for row in (above, below))
    centre, middle = x + width - room / 2, y + 16
    result = written(value)
    return [
        Text(x, y, name, 13, bold=True),
        Text(x, y + 19, result, fitting_size(result, 92, 21), bold=True, key=name),
        Text(x, y + 36, formula, 10.5, MUTED),
        *_terms(above, centre, middle - 21, widest, size),
        Line(((centre - bar / 2, middle - 10), (centre + bar / 2, middle - 10))),
        *_terms(below, centre, middle + 1, widest, size),
    ]


def _terms(terms: Sequence[Term], centre: float, y: float, widest: int, size: float) -> list[Shape]:
    widths = [_width(term, widest, size) for term in terms]
    x = centre - sum(widths) / 2
    shapes: list[Shape] = []
    for term, width in zip(terms, widths, strict=True):
        if isinstance(term, tuple):
            shapes.append(Box(x, y - 8, width, 16, TINTS[term[1]], 4))
        text = term if isinstance(term, str) else term[0]
        shapes.append(Text(x + width / 2, y, text, size, anchor="middle"))
        x += width
    return shapes


def _width(term: Term, widest: int, size: float) -> float:
    if isinstance(term, str):
        return text_width(term, size) + 0.3 * size
    return text_width(f"{widest:,}", size) + 0.6 * size
