"""Checkers for lesson 01."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import normalize

from checkers import counts
from checkers.exercise import Choice, Function, Value, Written
from checkers.labels import MATRIX_TRAITS, matrices, shuffled_rows
from checkers.lessons import mistakes_01 as known
from checkers.mammography import rule_counts
from checkers.mistakes import Args, Array, Mistake

TITLE = "The confusion matrix"

# The negative label, then the positive one.
LABEL_PAIRS: list[tuple[Any, Any]] = [
    (0, 1),
    ("ham", "spam"),
    ("ok", "fraud"),
    (1, 0),
    (-1, 1),
    (1, 2),
    ("spam", "ham"),
]
# Where a row or a column of the matrix is empty.
GAPS = [[[1, 0], [0, 0]], [[0, 0], [0, 1]], [[1, 1], [0, 0]], [[1, 0], [1, 0]]]


def two_by_two(rng: np.random.Generator, top: int) -> Array:
    return rng.choice(np.arange(1, top), (2, 2), replace=False)


def labelled_rows(rng: np.random.Generator) -> Iterator[Args]:
    for top in (5, 7, 12):
        for pair in LABEL_PAIRS:
            yield *shuffled_rows(rng, two_by_two(rng, top), pair), pair[1]
    for pair in LABEL_PAIRS[:4]:
        rows = shuffled_rows(rng, two_by_two(rng, 9), pair)
        yield from ((*rows, positive) for positive in pair)
    for pair in LABEL_PAIRS[:3]:
        for gap in GAPS:
            yield *shuffled_rows(rng, two_by_two(rng, 6) * gap, pair), pair[1]


def payments(rng: np.random.Generator) -> Iterator[Args]:
    for top in (5, 7, 12):
        for gap in [1, 1, *GAPS]:
            yield shuffled_rows(rng, two_by_two(rng, top) * gap, ("ok", "fraud"))


EXERCISES = [
    Value(
        "door_counts",
        "Four outcomes",
        **known.hand_counts(lambda: (3, 1, 2, 6)),
        question="For each night: did the alarm say positive or negative, and was that true?",
        hints=[
            "The second word of a name is what the *alarm* said: ringing is positive.",
            "The first word says whether it was right. Ringing with the door shut is a false "
            "positive.",
            "Nights 1, 2, 3 and 4 are a TN, a TP, an FN and a TN. Your counts must add up to 12.",
        ],
    ),
    Function(
        "confusion_counts",
        "Counting with code",
        oracle=known.confusion_counts,
        parts=counts.CELLS,
        generate=labelled_rows,
        mistakes=known.CONFUSION_COUNTS_MISTAKES,
        traits=known.CONFUSION_COUNTS_TRAITS,
        question="For each row: is the actual label `positive`, and is the predicted one?",
        hints=[
            "Each row answers two questions: is it really positive, and was it predicted positive?",
            "`y_true == positive` is an array of True and False, whatever the labels are. `~` "
            "turns it round, and `&` combines two.",
            "With `actual` and `flagged` as those arrays, `fp` is `np.sum(~actual & flagged)`.",
        ],
    ),
    Function(
        "normalize_rows",
        "Normalising",
        oracle=lambda matrix: normalize(matrix, norm="l1"),
        examples=[(np.array([[6, 2], [1, 4]]),)],
        generate=matrices,
        mistakes=known.NORMALIZE_ROWS_MISTAKES,
        traits=MATRIX_TRAITS,
        question="What does each row of your result add up to?",
        hints=[
            "`matrix.sum(axis=1)` gives one total for each row.",
            "To divide each *row* by its total, the totals must stand in a column.",
            "`keepdims=True` makes `sum` leave them that way.",
        ],
    ),
    Value(
        "fraud_counts",
        "The matrix in scikit-learn",
        **known.hand_counts(lambda: (14, 9, 6, 471)),
        question="Which label comes first in the alphabet, and so has the first row and column?",
        hints=[
            "scikit-learn sorts the labels. It does not know which one you call positive.",
            'Row 0 is the payments that really are "fraud", and column 0 those called "fraud".',
            "So the top right cell is fraud that was called ok. Is that an FP or an FN?",
        ],
    ),
    Function(
        "fraud_matrix",
        "The matrix in scikit-learn",
        oracle=lambda y_true, y_pred: confusion_matrix(y_true, y_pred, labels=["ok", "fraud"]),
        generate=payments,
        by_hand=False,
        mistakes=known.FRAUD_MATRIX_MISTAKES,
        traits=known.FRAUD_MATRIX_TRAITS,
        question="What belongs in the rows, and which label comes first, even when absent?",
        hints=[
            "Work out the example's matrix by hand, and compare. There are two bugs.",
            "One is the order of the arguments. The other is the order of the labels.",
            "`labels=[...]` fixes the order, negative first, and keeps an absent label's row.",
        ],
    ),
    Value(
        "biopsy_counts",
        "A real filter",
        **known.hand_counts(
            lambda: rule_counts("birads == 5"),
            *(
                Mistake(
                    "Another rule",
                    f"These are the counts of the rule `{rule}`.",
                    lambda rule=rule: rule_counts(rule),
                )
                for rule in ("birads >= 4", "birads > 5", "birads < 5")
            ),
        ),
        question="Which column is the truth, and which masses does the rule call positive?",
        hints=[
            "The truth is `masses.malignant`. The prediction is a comparison on `masses.birads`.",
            "`(masses.birads == 5).astype(int)` is 1 where the rule says biopsy.",
            "Give both to your `confusion_counts`, with `positive=1`.",
        ],
    ),
    Choice(
        "row_totals_verdict",
        "Rows and columns",
        answer="b",
        options={
            "a": "A filter decides the columns. The row totals are the true labels, which no "
            "filter can change.",
            "b": "The rows add up to 920 and 80, but the columns to the known 900 and 100. So the "
            "truth is in the columns, and the 30 that look like false alarms are really misses.",
            "c": "That would put the spam row first, and its total would be 100. Neither row adds "
            "up to 100. Does anything else?",
            "d": "The total is right, but add up each row. They must be the 900 ham and 100 spam.",
        },
        hints=[
            "What must the rows of a confusion matrix add up to?",
            "Add up the rows, and then the columns. Where do you find 900 and 100?",
        ],
    ),
    Written(
        "biopsy_errors",
        "Four outcomes",
        hints=[
            "Picture one patient from the FP cell and one from the FN cell. What happens to each?",
            "Which of the two errors is found out, and how soon?",
        ],
    ),
]
