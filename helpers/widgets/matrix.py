"""The 2 × 2 confusion matrix, as the widgets draw it."""

from collections.abc import Sequence

from helpers.style import CELLS, COLOURS, TINTS
from helpers.widgets.counting import Counts
from helpers.widgets.shapes import MUTED, Box, Dots, Shape, Text, dot_grid, fitting_size, shorten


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


def filled_matrix(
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
            size = fitting_size(f"{sum(counts):,}", box.width - 14, 22)
            centre, middle = box.x + box.width / 2, box.y + box.height / 2 + 6
            shapes.append(Text(centre, middle, count, size, anchor="middle", bold=True, key=cell))
    return shapes


def _tally(count: int, most: int, box: Box, colour: str) -> Dots:
    width, height = box.width - 12, box.height - 28
    pitch = next((p for p in range(13, 3, -1) if (width // p) * (height // p) >= most), 4)
    points = dot_grid(count, int(width // pitch), box.x + 6, box.y + 25, pitch)
    return Dots(points, colour, 0.4 * pitch)
