"""The counts explorer: every metric as a formula of the four counts."""

import math
from numbers import Integral

from helpers.widgets.card import show_redrawn
from helpers.widgets.controls import Slider
from helpers.widgets.counting import (
    ACCURACY,
    F1,
    F2,
    F_HALF,
    FPR,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    Counts,
    divide,
    written,
)
from helpers.widgets.formulas import Formulas
from helpers.widgets.matrix import matrix_frame
from helpers.widgets.shapes import MUTED, RULE, Line, Shape, Text

ALT = (
    "Counts explorer. Four sliders set TN, FP, FN and TP. Accuracy, precision, recall, "
    "specificity, FPR, NPV, F1, F2, F0.5, balanced accuracy and MCC follow, each as a formula "
    "with its numbers filled in."
)
MEANINGS = {
    "TN": "true negatives: rightly let through",
    "FP": "false positives: false alarms",
    "FN": "false negatives: misses",
    "TP": "true positives: catches",
}
RATIOS = ((ACCURACY, PRECISION, RECALL), (SPECIFICITY, FPR, NPV), (F1, F2, F_HALF))
COLUMNS, ROWS = (20, 298, 560), (184, 254, 324, 394)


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
    backdrop += [Line(((20, y - 15.5), (820, y - 15.5)), RULE) for y in ROWS[1:]]
    largest = Counts(*(slider.widget.max for slider in sliders))

    def draw(*values: int) -> list[Shape]:
        formulas = Formulas(Counts(*values), largest)
        total = Text(820, 16, f"{sum(values):,} rows in all", 12, MUTED, "end")
        return [*_ratios(formulas), *_balanced(formulas), *_mcc(formulas), total]

    # These two states differ in every number, so what they share never needs redrawing.
    fixed = set(draw(0, 0, 0, 0)) & set(draw(1, 2, 3, 4))
    backdrop += [shape for shape in draw(*opening) if shape in fixed]

    def changing(*values: int) -> list[Shape]:
        return [shape for shape in draw(*values) if shape not in fixed]

    show_redrawn(backdrop, changing, sliders, height=454, alt=ALT)


def _ratios(formulas: Formulas) -> list[Shape]:
    return [
        shape
        for y, ratios in zip(ROWS, RATIOS, strict=False)
        for x, ratio in zip(COLUMNS, ratios, strict=True)
        for shape in formulas.ratio(ratio, x, y, 268)
    ]


def _balanced(formulas: Formulas) -> list[Shape]:
    recall, specificity = RECALL.value(formulas.counts), SPECIFICITY.value(formulas.counts)
    value = None if recall is None or specificity is None else (recall + specificity) / 2
    fraction = f"{written(recall)} + {written(specificity)}", "2"
    formula = "(recall + specificity) / 2"
    return formulas.row("Balanced accuracy", formula, fraction, value, COLUMNS[2], ROWS[3], 268)


def _mcc(formulas: Formulas) -> list[Shape]:
    tn, fp, fn, tp = formulas.counts
    value = divide(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))
    fraction = "TP × TN − FP × FN", "√[( TP + FP )( TP + FN )( TN + FP )( TN + FN )]"
    formula = "(TP × TN − FP × FN) / √[(TP + FP)(TP + FN)(TN + FP)(TN + FN)]"
    return formulas.row("MCC", formula, fraction, value, COLUMNS[0], ROWS[3], 520)
