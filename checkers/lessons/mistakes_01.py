"""The known mistakes of lesson 01, and the calculations that they are variations of."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.metrics import confusion_matrix

from checkers import counts
from checkers.mistakes import Args, Array, Case, Mistake, Search, Trait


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

    def miscounted(cases: list[Case]) -> Iterator[Mistake]:
        got, total = cases[0].got, sum(truth())
        if got.shape == (4,) and got.sum() != total:
            text = f"Your counts add up to {got.sum():g}, but each of the {total} belongs in one."
            yield Mistake("Counts do not add up", text, test=lambda got: True)
        elif got.shape == (4,) and np.count_nonzero(surplus := got - truth()) == 2:
            into, out_of = counts.CELLS[surplus.argmax()], counts.CELLS[surplus.argmin()]
            text = f"The total is right, but some that belong in {out_of} are counted in {into}."
            yield Mistake("Counted in the wrong cell", text, test=lambda got: True)

    mistakes: list[Mistake | Search] = [*counts.misread(truth, lambda *four: four), *others]
    return {"oracle": truth, "parts": counts.CELLS, "mistakes": [*mistakes, miscounted]}


def divided_by(title: str, what: str, totals: Callable[[Array], Any]) -> Mistake:
    return Mistake(title, f"It divides each cell by {what}.", lambda m: m / totals(m))


def total_that_shrinks(matrix: Array) -> Array:
    shares = matrix.astype(float)
    for column in shares.T:
        column /= shares.sum(axis=1)
    return shares


CONFUSION_COUNTS_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Order of scikit-learn",
        "It returns `tn, fp, fn, tp`: the true positives and true negatives have changed places.",
        lambda *args: confusion_counts(*args)[[3, 1, 2, 0]],
    ),
    Mistake(
        "Truth and prediction exchanged",
        "Its `fp` counts the misses and its `fn` the false alarms. Either the two conditions are "
        "exchanged, or the order in which they are returned.",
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
            counted_with(lambda y, positive: y == positive, lambda y, _, label=label: y == label),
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
    Mistake(
        "Every pair of rows",
        "It pairs every actual label with every prediction, not only with its own.",
        lambda t, p, positive: confusion_counts(np.repeat(t, len(p)), np.tile(p, len(t)), positive),
    ),
    Mistake(
        "Matrix instead of counts",
        "It returns a 2 × 2 matrix, not the four counts in a row.",
        test=lambda got, *args: (
            got.shape == (2, 2) and sorted(got.flat) == sorted(confusion_counts(*args))
        ),
    ),
    counts.miscounts(),
]

CONFUSION_COUNTS_TRAITS = [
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
    Trait("`y_true` has no negative", lambda t, p, positive: (t == positive).all()),
    Trait('`positive` is not "spam"', lambda t, p, positive: positive != "spam"),
    Trait("the labels are text", lambda t, p, positive: isinstance(positive, str)),
    Trait("the labels are numbers", lambda t, p, positive: isinstance(positive, int)),
    Trait("the labels are not 0 and 1", lambda t, p, _: not {*t, *p} <= {0, 1}),
    Trait("`positive` is not 1", lambda t, p, positive: positive != 1),
    Trait("`positive` is 0", lambda t, p, positive: positive == 0, "0 counts as False."),
    Trait("the positive label sorts first", lambda t, p, positive: positive < max(*t, *p)),
]

NORMALIZE_ROWS_MISTAKES: list[Mistake | Search] = [
    divided_by("Normalised by column", "its column's total", lambda m: m.sum(axis=0)),
    divided_by("Normalised overall", "the total of the whole matrix", np.sum),
    divided_by(
        "Row totals lie sideways",
        "the total of another row: column 0 by row 0's, column 1 by row 1's. NumPy lays a flat "
        "array of totals along each row",
        lambda m: m.sum(axis=1),
    ),
    *(
        divided_by("Wrong divisor", what, totals)
        for what, totals in {
            "a column total: row 0 by column 0's, row 1 by column 1's": lambda m: m.sum(axis=0)[
                :, None
            ],
            "its row's largest cell": lambda m: m.max(axis=1, keepdims=True),
            "its row's mean": lambda m: m.mean(axis=1, keepdims=True),
            "its row's cell on the diagonal": lambda m: m.diagonal()[:, None],
            "its row's Euclidean length": lambda m: np.linalg.norm(m, axis=1)[:, None],
            "a running total, which is not reset for each row": lambda m: m.sum(axis=1).cumsum()[
                :, None
            ],
            "the largest cell": lambda m: m.max(),
            "the number of classes": lambda m: len(m),
            "the first row's total": lambda m: m[0].sum(),
            "the last row's total": lambda m: m[-1].sum(),
            "its row's total plus 1": lambda m: m.sum(axis=1, keepdims=True) + 1,
        }.items()
    ),
    *(
        Mistake(
            "Rows left out",
            f"It normalises {which}.",
            lambda m, done=done: [
                row / row.sum() if done(i, len(m)) else row for i, row in enumerate(m)
            ],
        )
        for which, done in {
            "only the first row, as when `return` is inside the loop": lambda i, k: i == 0,
            "only the last row, as when that line is outside the loop": lambda i, k: i == k - 1,
            "every row but the last": lambda i, k: i < k - 1,
            "every row but the first": lambda i, k: i > 0,
        }.items()
    ),
    Mistake(
        "Rescaled to a range",
        "It stretches each row to run from 0 to 1.",
        lambda m: (m - m.min(axis=1)[:, None]) / np.ptp(m, axis=1)[:, None],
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
    Mistake(
        "Multiplies by the total",
        "It multiplies each row by its total.",
        lambda m: m * m.sum(axis=1)[:, None],
    ),
    Mistake(
        "Softmax", "It takes the softmax of each row, not its shares.", lambda m: softmax(m, axis=1)
    ),
]

FRAUD_MATRIX_MISTAKES: list[Mistake | Search] = [
    *(
        Mistake(
            title,
            text,
            lambda *rows, step=step, labels=labels: confusion_matrix(*rows[::step], labels=labels),
        )
        for title, text, step, labels in [
            (
                "Transposed",
                "The predicted classes are in the rows, as when the prediction is passed first.",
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
    ),
    *(
        Mistake(
            "Shares instead of counts",
            f"It normalises the matrix {how}.",
            partial(confusion_matrix, labels=["ok", "fraud"], normalize=total),
        )
        for total, how in {"true": "by row", "pred": "by column", "all": "overall"}.items()
    ),
    counts.miscounts(("tn", "fp", "fn", "tp")),
]

FRAUD_MATRIX_TRAITS = [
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
]
