"""Checkers for lesson 05."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from checkers import counts
from checkers.exercise import Choice, Function, Value, Written
from checkers.labels import MATRIX_TRAITS, matrices, shuffled_rows
from checkers.lessons import mistakes_05 as known
from checkers.mistakes import Args

TITLE = "The multi-class report"

LABELS: list[list[Any]] = [
    ["cat", "dog", "bird"],
    [0, 1, 2],
    ["bird", "cat", "dog"],
    [2, 0, 1],
    ["spam", "ham"],
    [1, 2, 3, 5],
    ["low", "medium", "high", "critical"],
    [0, 1, 2, 3],
]


def labelled_rows(rng: np.random.Generator) -> Iterator[Args]:
    for gap in ("none", "never predicted", "absent", "never occurs", "none"):
        for labels in LABELS:
            matrix = rng.integers(0, 3, (len(labels),) * 2) + np.eye(len(labels), dtype=int)
            unlucky = rng.integers(len(labels))
            matrix[:, unlucky] *= gap not in ("never predicted", "absent")
            matrix[unlucky] *= gap not in ("never occurs", "absent")
            yield *shuffled_rows(rng, matrix, labels), np.array(labels)


def with_class(rng: np.random.Generator) -> Iterator[Args]:
    return ((matrix, int(rng.integers(len(matrix)))) for (matrix,) in matrices(rng))


EXERCISES = [
    Value(
        "delivery_metrics",
        "One class against the rest",
        oracle=lambda: known.delivery_metrics(*known.one_against_rest(known.TICKETS, 1)),
        parts=("precision", "recall"),
        mistakes=known.DELIVERY_METRICS_MISTAKES,
        question="Which line holds everything sent to delivery, and which everything about it?",
        hints=[
            "Only delivery's row and column matter. They cross at its true positives.",
            "The column is every ticket that the model sent there. The row is every ticket that "
            "belongs there.",
            "Precision is 14 out of the column's total, and recall 14 out of the row's.",
        ],
    ),
    Function(
        "multiclass_matrix",
        "A matrix for three classes",
        oracle=known.multiclass_matrix,
        examples=[
            (
                np.array(["cat", "cat", "cat", "dog", "bird"]),
                np.array(["cat", "cat", "dog", "dog", "cat"]),
                np.array(LABELS[0]),
            )
        ],
        generate=labelled_rows,
        mistakes=known.MULTICLASS_MATRIX_MISTAKES,
        traits=known.MULTICLASS_MATRIX_TRAITS,
        question="For one row of the data, which cell goes up by 1?",
        hints=[
            "Start from `np.zeros((k, k), dtype=int)`, and add 1 to one cell for each row of the "
            "data.",
            "A dict from each label to its position in `labels` tells you where.",
            "Loop over `zip(y_true, y_pred)`. The actual label picks the row, the predicted one "
            "the column.",
        ],
    ),
    Function(
        "macro_f1",
        "Three averages",
        oracle=lambda matrix: known.averaged(matrix, "macro"),
        examples=[(np.array([[4, 0, 2], [0, 1, 2], [0, 0, 1]]),)],
        generate=matrices,
        mistakes=known.wrong_averages(known.PLAIN),
        traits=MATRIX_TRAITS,
        question="Does each class get an F1 of its own, 0 if need be, and then one equal vote?",
        hints=[
            "TP is the diagonal. A column's total is TP + FP, and a row's total is TP + FN.",
            "The form `2 * tp / (2 * tp + fp + fn)` never divides by 0, since every class occurs.",
            "Its denominator is the row total plus the column total. Take the mean over the "
            "classes.",
        ],
    ),
    Function(
        "weighted_f1",
        "Three averages",
        oracle=lambda matrix: known.averaged(matrix, "weighted"),
        examples=[(np.array([[4, 0, 2], [0, 1, 2], [0, 0, 1]]),)],
        generate=matrices,
        mistakes=known.wrong_averages(known.BY_SUPPORT),
        traits=MATRIX_TRAITS,
        question="Does each class's F1 get one vote for every example really of that class?",
        hints=[
            "Each class's F1 is the same as in `macro_f1`. Only the average changes.",
            "Support is how often a class really occurs: its row total.",
            "`np.average` takes `weights=`.",
        ],
    ),
    Function(
        "one_against_rest",
        "One class against the rest",
        oracle=known.one_against_rest,
        parts=counts.CELLS,
        examples=[(known.TICKETS, 1)],
        generate=with_class,
        mistakes=known.ONE_AGAINST_REST_MISTAKES,
        traits=MATRIX_TRAITS,
        question="Which line holds what was called `k`? And do your four counts cover the matrix?",
        hints=[
            "The four counts must add up to the whole matrix. Do the draft's?",
            "A false positive is *called* `k`, so it lies in column `k`. That is one bug.",
            "A true negative is anything outside row `k` and column `k`, on the diagonal or not.",
        ],
    ),
    Value(
        "block_averages",
        "Page blocks",
        oracle=lambda: known.both_averages(known.blocks()),
        parts=("macro F1", "weighted F1"),
        mistakes=known.BLOCK_AVERAGES_MISTAKES,
        question="Is the truth `validation.label`, and is it in the rows?",
        hints=[
            "`confusion_matrix(validation.label, predicted)` is what your two functions take.",
            'Or use `f1_score`, with `average="macro"` and `average="weighted"`.',
        ],
    ),
    Choice(
        "archive_verdict",
        "Three averages",
        answer="b",
        options={
            "a": "Nine blocks in ten are text, so weighted F1 is mostly the F1 of text. It can be "
            "high for a model that finds no picture at all.",
            "b": "Macro F1 gives each kind one vote, so neglecting a rare one is costly. Read the "
            "per-class rows too: a rare class's F1 rests on few examples.",
            "c": "With one label for each block, micro F1 is accuracy. It counts blocks, and "
            "nearly all of them are text.",
            "d": "A model that calls everything text is about 90% accurate here, and finds nothing "
            "that the archive wants.",
        },
        hints=[
            "Imagine a model that calls every block text. Which figure would expose it?",
            "Three of these give each *block* one vote. One gives each *kind* one vote.",
        ],
    ),
    Written(
        "block_summary",
        "The classification report",
        hints=[
            "Compare the support column with the F1 column.",
            "For the weakest class, is precision or recall the trouble? What would a user see?",
        ],
    ),
]
