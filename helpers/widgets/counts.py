"""The counts explorer: every metric as a formula of the four counts."""

import math
from numbers import Integral

from helpers.widgets.card import show_redrawn
from helpers.widgets.controls import Slider
from helpers.widgets.counting import (
    ACCURACY,
    F1,
    FPR,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    Counts,
    divide,
    written,
)
from helpers.widgets.panels import Term, formula_row, matrix_frame, ratio_row
from helpers.widgets.shapes import MUTED, RULE, Line, Shape, Text

ALT = (
    "Counts explorer. Four sliders set TN, FP, FN and TP. Accuracy, precision, recall, specificity, "
    "FPR, NPV, F1, balanced accuracy and MCC follow, each as a formula with its numbers filled in."
)
MEANINGS = {
    "TN": "true negatives: rightly let through",
    "FP": "false positives: false alarms",
    "FN": "false negatives: misses",
    "TP": "true positives: catches",
}
COLUMNS, ROWS = (20, 296, 572), (192, 262, 332, 402)
NARROW, WIDE = 248, 524


def counts_explorer(tp: int = 6, fp: int = 2, fn: int = 4, tn: int = 88) -> None:
    """Move the four counts, and see every metric's formula with the numbers filled in."""
    for name, count in {"tp": tp, "fp": fp, "fn": fn, "tn": tn}.items():
        if not isinstance(count, Integral) or count < 0:
            raise ValueError(f"{name} must be a whole number, 0 or more, not {count!r}.")
    opening = Counts(int(tn), int(fp), int(fn), int(tp))
    backdrop, boxes = matrix_frame(46, 42, 778, 124, ("negative", "positive"))
    sliders = []
    for cell, box in boxes.items():
        most = max(1000 if cell == "TN" else 100, 2 * opening.of(cell))
        backdrop.append(Text(box.x + 12, box.y + 15, MEANINGS[cell]))
        left, right, y = box.x + 52, box.x + box.width - 72, box.y + 39
        values, value = range(most + 1), opening.of(cell)
        sliders.append(Slider(cell, values, value, left=left, right=right, y=y, label_width=26))
    backdrop += [Line(((20, y - 19), (820, y - 19)), RULE) for y in ROWS[1:]]
    widest = max(slider.widget.max for slider in sliders) - 1

    def draw(*values: int) -> list[Shape]:
        return [*backdrop, *_formulas(Counts(*values), widest)]

    show_redrawn(draw, sliders, height=454, alt=ALT)


def _formulas(counts: Counts, widest: int) -> list[Shape]:
    shapes: list[Shape] = []
    for index, ratio in enumerate((PRECISION, RECALL, F1, NPV, SPECIFICITY, FPR, ACCURACY)):
        row, column = divmod(index, 3)
        width = NARROW + 110 * (ratio is ACCURACY)
        shapes += ratio_row(ratio, counts, COLUMNS[column], ROWS[row], width, widest=widest)

    recall, specificity = RECALL.value(counts), SPECIFICITY.value(counts)
    mean = None if recall is None or specificity is None else (recall + specificity) / 2
    halves = [written(recall), "+", written(specificity)]
    name, formula = "Balanced accuracy", "(recall + specificity) / 2"
    shapes += formula_row(name, formula, halves, ["2"], mean, 434, ROWS[2], 386, widest=widest)
    return shapes + _mcc(counts, widest)


def _mcc(counts: Counts, widest: int) -> list[Shape]:
    tn, fp, fn, tp = counts
    value = divide(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    def filled(pattern: str) -> list[Term]:
        return [(f"{counts.of(t):,}", t) if t in MEANINGS else t for t in pattern.split()]

    above = filled("TP × TN − FP × FN")
    below = filled("√[( TP + FP )( TP + FN )( TN + FP )( TN + FN )]")
    formula = "(TP × TN − FP × FN) / √[(TP + FP)(TP + FN)(TN + FP)(TN + FN)]"
    total = Text(820, ROWS[3] + 36, f"{sum(counts):,} rows in all", 11, MUTED, "end")
    return [
        *formula_row("MCC", formula, above, below, value, 20, ROWS[3], WIDE, widest=widest),
        total,
    ]
