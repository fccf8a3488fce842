"""The class explorer: one class of a K × K matrix against the rest."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.style import CELLS, TINTS
from helpers.widgets import panels
from helpers.widgets.card import show_redrawn
from helpers.widgets.controls import Choice
from helpers.widgets.counting import Counts
from helpers.widgets.shapes import MUTED, Box, Shape, Text, fitting_size, shorten, text_width

ALT = (
    "Class explorer. Choosing a class colours each cell of the confusion matrix as TN, FP, FN or "
    "TP, folds them into a 2 × 2 matrix, and works out that class's precision, recall and F1."
)
MOST_CLASSES = 20
LEFT, TOP, SIDE = 250, 104, 290


def class_explorer(matrix: ArrayLike, labels: Sequence[object]) -> None:
    """Choose a class, and see the matrix fold into that class against the rest.

    `matrix` has the actual classes in rows, in the order of `labels`.
    """
    names = [str(label) for label in labels]
    cells = _checked(matrix, len(names))
    choice = Choice("Positive class", names, 0, x=16, y=24, width=130)

    def draw(chosen: int) -> list[Shape]:
        tp = int(cells[chosen, chosen])
        fp, fn = int(cells[:, chosen].sum()) - tp, int(cells[chosen].sum()) - tp
        counts = Counts(int(cells.sum()) - tp - fp - fn, fp, fn, tp)
        title = f"{shorten(names[chosen], 120, 13)} against the rest"
        return [
            *_whole_matrix(cells, names, chosen),
            Text(708, 24, title, 13, anchor="middle", bold=True),
            *panels.matrix(counts, 604, 76, 210, 130, ("the rest", names[chosen])),
            *panels.three_metrics(counts, 574, 236, 252, 58),
        ]

    show_redrawn(draw, [choice], height=max(410, 50 + Choice.SPACING * len(names)), alt=ALT)


def _checked(matrix: ArrayLike, size: int) -> NDArray:
    cells = np.asarray(matrix)
    if cells.shape != (size, size):
        raise ValueError(
            f"matrix must have a row and a column for each of the {size} labels, "
            f"but its shape is {cells.shape}."
        )
    if not 2 <= size <= MOST_CLASSES:
        raise ValueError(f"class_explorer has room for 2 to {MOST_CLASSES} classes, not {size}.")
    if (
        cells.dtype.kind not in "iuf"
        or not (np.isfinite(cells) & (cells == abs(cells).round())).all()
    ):
        raise ValueError("matrix must hold counts: use confusion_matrix without normalize.")
    return cells.astype(int)


def _whole_matrix(cells: NDArray, names: list[str], chosen: int) -> list[Shape]:
    pitch = SIDE / len(names)
    size = fitting_size(f"{cells.max():,}", pitch - 6, min(20, pitch / 2.2))
    label_size = min(12, pitch - 2)
    upright = any(text_width(name, label_size) > pitch - 2 for name in names)
    row_labels = min(76, max(text_width(name, label_size) for name in names))
    shapes: list[Shape] = [
        Text(
            LEFT + SIDE / 2,
            TOP - (row_labels + 16 if upright else 30),
            "predicted",
            11,
            MUTED,
            "middle",
        ),
        Text(LEFT - row_labels - 18, TOP + SIDE / 2, "actual", 11, MUTED, "middle", upright=True),
    ]
    for index, name in enumerate(names):
        label = Text(0, 0, shorten(name, 80, label_size), label_size, bold=index == chosen)
        offset = (index + 0.5) * pitch - 1
        shapes.append(label._replace(x=LEFT - 7, y=TOP + offset, anchor="end"))
        if upright:
            shapes.append(label._replace(x=LEFT + offset, y=TOP - 6, upright=True))
        else:
            shapes.append(label._replace(x=LEFT + offset, y=TOP - 12, anchor="middle"))
    for (row, column), count in np.ndenumerate(cells):
        cell = CELLS[row == chosen][column == chosen]
        x, y, half = LEFT + column * pitch, TOP + row * pitch, pitch / 2 - 1
        shapes.append(Box(x, y, pitch - 2, pitch - 2, TINTS[cell], 3))
        shapes.append(
            Text(x + half, y + half, f"{count:,}", size, anchor="middle", bold=cell != "TN")
        )
        if pitch > 50:
            shapes.append(Text(x + 5, y + 10, cell, 10.5))
    return shapes
