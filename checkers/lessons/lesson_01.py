"""Checkers for lesson 01."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import normalize

from checkers import counts
from checkers.exercise import Choice, Function, Value, Written
from checkers.labels import MATRIX_TRAITS, matrices, shuffled_rows
from checkers.mammography import rule_counts
from checkers.mistakes import Args, Array, Case, Mistake, Search, Trait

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


def confusion_counts(y_true: Array, y_pred: Array, positive: Any) -> Array:
    matrix = confusion_matrix(y_true == positive, y_pred == positive, labels=[True, False])
    return matrix.T.ravel()


def counted_with(
    is_positive: Callable[..., Any], is_negative: Callable[..., Any]
) -> Callable[..., Any]:
    """Counting in which the two classes are recognised by these tests of `(labels, positive)`."""

    def model(y_true: Array, y_pred: Array, positive: Any) -> list[int]:
        tests = (is_positive, is_negative)
        return [np.sum(a(y_true, positive) & p(y_pred, positive)) for p in tests for a in tests]

    return model


def fixed_positive(label: Any) -> Callable[..., Any]:
    return lambda y_true, y_pred, positive: confusion_counts(y_true, y_pred, label)


def hand_counts(truth: Callable[[], Args], *others: Mistake) -> dict[str, Any]:
    """What the exercises share whose answer is one set of four counts."""

    def wrong_total(cases: list[Case]) -> Iterator[Mistake]:
        got, total = cases[0].got, sum(truth())
        if got.shape == (4,) and got.sum() != total:
            text = f"Your counts add up to {got.sum():g}, but each of the {total} belongs in one."
            yield Mistake("Counts do not add up", text, test=lambda got: True)

    mistakes: list[Mistake | Search] = [*counts.misread(truth, lambda *four: four), *others]
    return {"oracle": truth, "parts": counts.CELLS, "mistakes": [*mistakes, wrong_total]}


def divided_by(title: str, what: str, totals: Callable[[Array], Any]) -> Mistake:
    return Mistake(title, f"It divides each cell by {what}.", lambda m: m / totals(m))


def total_that_shrinks(matrix: Array) -> Array:
    shares = matrix.astype(float)
    for column in shares.T:
        column /= shares.sum(axis=1)
    return shares


EXERCISES = [
    Value(
        "door_counts",
        "Four outcomes",
        **hand_counts(lambda: (3, 1, 2, 6)),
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
        oracle=confusion_counts,
        parts=counts.CELLS,
        generate=labelled_rows,
        mistakes=[
            Mistake(
                "Order of scikit-learn",
                "It returns `tn, fp, fn, tp`: the true positives and true negatives have changed "
                "places.",
                lambda *args: confusion_counts(*args)[[3, 1, 2, 0]],
            ),
            Mistake(
                "Truth and prediction exchanged",
                "Its `fp` counts the misses and its `fn` the false alarms. Either the two "
                "conditions are exchanged, or the order in which they are returned.",
                lambda y_true, y_pred, positive: confusion_counts(y_pred, y_true, positive),
            ),
            Mistake(
                "Wrong positive class",
                "It returns `tn, fn, fp, tp`, as if the other class were the positive one.",
                lambda *args: confusion_counts(*args)[::-1],
            ),
            *(
                Mistake("Ignores positive", f"It ignores `positive`, and takes {what}.", model)
                for what, model in {
                    "1 as positive and all else as negative": fixed_positive(1),
                    '"spam" as positive and all else as negative': fixed_positive("spam"),
                    "1 as positive and 0 as negative": counted_with(
                        lambda y, _: y == 1, lambda y, _: y == 0
                    ),
                    '"spam" as positive and "ham" as negative': counted_with(
                        lambda y, _: y == "spam", lambda y, _: y == "ham"
                    ),
                    "the label that sorts last": lambda t, p, _: confusion_counts(t, p, max(t)),
                    "the first row's label": lambda t, p, _: confusion_counts(t, p, t[0]),
                }.items()
            ),
            *(
                Mistake(
                    "Assumes the negative label",
                    f"It takes only {label!r} as negative. A negative is any label but `positive`.",
                    counted_with(
                        lambda y, positive: y == positive, lambda y, _, label=label: y == label
                    ),
                )
                for label in (0, "ham")
            ),
            Mistake(
                "Shares instead of counts",
                "It divides each count by the number of rows.",
                lambda *args: confusion_counts(*args) / len(args[0]),
            ),
            Mistake(
                "Masks instead of counts",
                "It returns one True or False for each row. Add them up.",
                test=lambda got, y_true, *_: got.shape == (4, len(y_true)),
            ),
            counts.miscounts(),
        ],
        traits=[
            Trait(
                "the labels are not 0 and 1, with 1 positive",
                lambda t, p, positive: positive != 1 or not {*t, *p} <= {0, 1},
                "Compare with `positive`.",
            ),
            Trait(
                "one class is missing from `y_true` or `y_pred`",
                lambda t, p, _: min(len(set(t)), len(set(p))) < 2,
                "Its counts are then 0.",
            ),
            Trait("the labels are text", lambda t, p, positive: isinstance(positive, str)),
            Trait("the labels are numbers", lambda t, p, positive: isinstance(positive, int)),
            Trait("the labels are not 0 and 1", lambda t, p, _: not {*t, *p} <= {0, 1}),
            Trait("`positive` is not 1", lambda t, p, positive: positive != 1),
            Trait("`positive` is 0", lambda t, p, positive: positive == 0, "0 counts as False."),
            Trait("the positive label sorts first", lambda t, p, positive: positive < max(*t, *p)),
        ],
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
        mistakes=[
            divided_by("Normalised by column", "its column's total", lambda m: m.sum(axis=0)),
            divided_by("Normalised overall", "the total of the whole matrix", np.sum),
            divided_by(
                "Row totals lie sideways",
                "the total of another row: column 0 by row 0's, column 1 by row 1's. NumPy lays a "
                "flat array of totals along each row",
                lambda m: m.sum(axis=1),
            ),
            *(
                divided_by("Wrong divisor", what, totals)
                for what, totals in {
                    "a column total: row 0 by column 0's, row 1 by column 1's": lambda m: m.sum(
                        axis=0
                    )[:, None],
                    "its row's largest cell": lambda m: m.max(axis=1, keepdims=True),
                    "its row's mean": lambda m: m.mean(axis=1, keepdims=True),
                    "its row's cell on the diagonal": lambda m: m.diagonal()[:, None],
                    "its row's Euclidean length": lambda m: np.linalg.norm(m, axis=1)[:, None],
                    "the largest cell": np.max,
                    "the number of classes": len,
                    "the first row's total": lambda m: m[0].sum(),
                    "the last row's total": lambda m: m[-1].sum(),
                    "its row's total plus 1": lambda m: m.sum(axis=1, keepdims=True) + 1,
                }.items()
            ),
            Mistake("Counts unchanged", "It returns the counts as they were.", lambda m: m),
            Mistake("Totals only", "It returns the row totals.", lambda m: m.sum(axis=1)),
            Mistake(
                "Diagonal only",
                "It returns only the shares on the diagonal.",
                lambda m: m.diagonal() / m.sum(axis=1),
            ),
            Mistake(
                "Total changes midway",
                "It adds the row up again after each cell, when part of it is already shares.",
                total_that_shrinks,
            ),
        ],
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
        **hand_counts(lambda: (14, 9, 6, 471)),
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
        mistakes=[
            Mistake(
                title,
                text,
                lambda *rows, step=step, labels=labels: confusion_matrix(
                    *rows[::step], labels=labels
                ),
            )
            for title, text, step, labels in [
                (
                    "Transposed",
                    "The predicted classes are in the rows, as when the prediction is passed "
                    "first.",
                    -1,
                    ["ok", "fraud"],
                ),
                (
                    "Labels left to sort",
                    'It lets the labels sort themselves: "fraud" comes first, and an absent label '
                    "gets no row.",
                    1,
                    None,
                ),
                (
                    "Both bugs remain",
                    "The predicted classes are in the rows, and the labels are left to sort "
                    "themselves.",
                    -1,
                    None,
                ),
                (
                    "Positive class first",
                    'It puts "fraud" first, which gives `[[TP, FN], [FP, TN]]`.',
                    1,
                    ["fraud", "ok"],
                ),
                (
                    "Positive class first",
                    'It puts "fraud" first and the predicted classes in the rows: `[[TP, FP], [FN, '
                    "TN]]`.",
                    -1,
                    ["fraud", "ok"],
                ),
            ]
        ],
        traits=[
            Trait(
                "only one label occurs",
                lambda t, p: len({*t, *p}) == 1,
                "The other still needs its row and column.",
            ),
            Trait(
                "one class is missing from `y_true` or `y_pred`",
                lambda t, p: min(len(set(t)), len(set(p))) < 2,
                "It still needs its row and column.",
            ),
        ],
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
        **hand_counts(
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
