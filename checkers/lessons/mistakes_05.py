"""The known mistakes of lesson 05, and the calculations that they are variations of."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB

from checkers import counts
from checkers.formulas import near
from checkers.labels import rows_of
from checkers.mistakes import Array, Case, Mistake, Search, Trait
from helpers import load_page_blocks

TICKETS = np.array([[30, 6, 4], [3, 14, 3], [2, 5, 8]])
F1 = counts.formula(counts.METRICS["F1"])


def multiclass_matrix(y_true: Array, y_pred: Array, labels: Array) -> Array:
    return metrics.confusion_matrix(y_true, y_pred, labels=labels)


def one_against_rest(matrix: Array, k: int) -> Array:
    tn, fp, fn, tp = metrics.multilabel_confusion_matrix(*rows_of(matrix, range(len(matrix))))[
        k
    ].flat
    return np.array([tp, fp, fn, tn])


def averaged(matrix: Array, average: str, metric: Callable[..., Any] = metrics.f1_score) -> float:
    return metric(*rows_of(matrix, range(len(matrix))), average=average, zero_division=0)


def per_class(matrix: Array, formula: Callable[..., Any] = F1) -> Array:
    tp = matrix.diagonal().astype(float)
    fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
    return np.nan_to_num(formula(tp, fp, fn, matrix.sum() - tp - fp - fn))


# Ways to make one number of the classes' values `v`, given the matrix `m`.
MEANS: dict[str, Callable[[Array, Array], Any]] = {
    "takes their plain mean": lambda v, m: v.mean(),
    "weights them by support": lambda v, m: v @ m.sum(axis=1) / m.sum(),
    "weights them by how often each class is predicted, the column totals": lambda v, m: (
        v @ m.sum(axis=0) / m.sum()
    ),
    "weights them by the true positives": lambda v, m: v @ m.diagonal() / m.trace(),
    "weights them by the true positives, out of all rows": lambda v, m: v @ m.diagonal() / m.sum(),
    "weights them by 1 / support": lambda v, m: np.average(v, weights=1 / m.sum(axis=1)),
    "takes the mean of those above 0, leaving out a class with no true positive": lambda v, m: v[
        v > 0
    ].mean(),
    "weights those above 0 by support, leaving out a class with no true positive": lambda v, m: (
        v @ m.sum(axis=1) / m[v > 0].sum()
    ),
    "takes the mean over only the classes that are ever predicted": lambda v, m: v[
        m.any(axis=0)
    ].mean(),
    "weights by support only the classes that are ever predicted": lambda v, m: (
        v @ m.sum(axis=1) / m[m.any(axis=0)].sum()
    ),
    "takes their mean, with 1 for a class with no true positive": lambda v, m: np.where(
        v, v, 1
    ).mean(),
    "weights them by support, with 1 for a class with no true positive": lambda v, m: (
        np.where(v, v, 1) @ m.sum(axis=1) / m.sum()
    ),
    "adds them up without dividing": lambda v, m: v.sum(),
    "divides their sum by the total of the matrix": lambda v, m: v.sum() / m.sum(),
    "divides their sum by the number of cells": lambda v, m: v.sum() / m.size,
    "divides their sum by 3, however many there are": lambda v, m: v.sum() / 3,
    "divides their sum by one less than their number": lambda v, m: v.sum() / (len(v) - 1),
    "multiplies them by support, and never divides by the total": lambda v, m: v @ m.sum(axis=1),
    "multiplies them by support, and divides by the number of classes": lambda v, m: (
        v @ m.sum(axis=1) / len(v)
    ),
    "multiplies them by support, and divides by the diagonal's total": lambda v, m: (
        v @ m.sum(axis=1) / m.trace()
    ),
    "weights them by support, and then divides by the number of classes too": lambda v, m: (
        v @ m.sum(axis=1) / m.sum() / len(v)
    ),
    "takes the mean of all but the last": lambda v, m: v[:-1].mean(),
    "takes the mean of all but the first": lambda v, m: v[1:].mean(),
    "takes the largest": lambda v, m: v.max(),
    "takes the smallest": lambda v, m: v.min(),
    "takes their median": lambda v, m: np.median(v),
    "returns them all, without averaging": lambda v, m: v,
    "returns each times its share of the rows, without adding up": lambda v, m: (
        v * m.sum(axis=1) / m.sum()
    ),
    "returns only the first": lambda v, m: v[0],
    "returns only the last": lambda v, m: v[-1],
    "uses only the first, divided by the number of classes": lambda v, m: v[0] / len(v),
    "uses only the last, divided by the number of classes": lambda v, m: v[-1] / len(v),
    "uses only the first, times its share of the rows": lambda v, m: v[0] * m[0].sum() / m.sum(),
    "uses only the last, times its share of the rows": lambda v, m: v[-1] * m[-1].sum() / m.sum(),
}
PLAIN, BY_SUPPORT = list(MEANS)[:2]
F1_SLIPS = near(
    counts.PARAMETERS,
    "2 * precision * recall / (precision + recall)",
    "2 * tp / (2 * tp + fp + fn)",
    precision=counts.RATES["precision"],
    recall=counts.RATES["recall"],
)


def combined(formula: Callable[..., Any], mean: str) -> Callable[[Array], Any]:
    return lambda matrix: MEANS[mean](per_class(matrix, formula), matrix)


def f1_of_means(mean: str) -> Callable[[Array], float]:
    def model(matrix: Array) -> float:
        p, r = (combined(counts.formula(name), mean)(matrix) for name in ("precision", "recall"))
        return 2 * p * r / (p + r)

    return model


def weighted_sums(cases: list[Case]) -> Iterator[Mistake]:
    """Each way to weight the classes' F1, to leave some out, and to divide the sum."""
    weights = {
        "1": lambda m: np.ones(len(m)),
        "its support": lambda m: m.sum(axis=1),
        "its column total": lambda m: m.sum(axis=0),
        "its share of the rows": lambda m: m.sum(axis=1) / m.sum(),
        "1 minus its share of the rows": lambda m: 1 - m.sum(axis=1) / m.sum(),
        "its misses": lambda m: m.sum(axis=1) - m.diagonal(),
        "the first class's support": lambda m: np.full(len(m), m[0].sum()),
        "the last class's support": lambda m: np.full(len(m), m[-1].sum()),
    }
    classes = {
        "all": slice(None),
        "all but the last": slice(-1),
        "all but the first": slice(1, None),
    }
    divisors = {
        "the sum of those weights": lambda m, w: w.sum(),
        "the number of classes": lambda m, w: len(m),
        "the total of the matrix": lambda m, w: m.sum(),
        "2": lambda m, w: 2,
        "the sum of the F1 scores": lambda m, w: per_class(m).sum(),
        "the number of classes with a true positive": lambda m, w: np.count_nonzero(m.diagonal()),
    }

    def model(matrix: Array, weight: str, which: str, divisor: str) -> float:
        used = weights[weight](matrix)[classes[which]]
        return per_class(matrix)[classes[which]] @ used / divisors[divisor](matrix, used)

    for which, weight, divisor in itertools.product(classes, weights, divisors):
        text = f"It multiplies each F1 by {weight}, adds up {which}, and divides by {divisor}."
        yield Mistake(
            "Wrong average", text, partial(model, weight=weight, which=which, divisor=divisor)
        )


def wrong_averages(right: str) -> list[Mistake | Search]:
    """The mistakes of an exercise in which `right` is how the classes' F1 should be combined."""
    others = counts.METRICS | counts.RARER_METRICS
    others["F1 with TP left inside both FP and FN"] = "2 * tp / (4 * tp + fp + fn)"
    others["F1 with 1 added to its denominator"] = "2 * tp / (2 * tp + fp + fn + 1)"
    others["F1 with TP left inside FP or FN"] = "2 * tp / (3 * tp + fp + fn)"

    def other_metrics(cases: list[Case]) -> Iterator[Mistake]:
        for mean, (name, text) in itertools.product((PLAIN, BY_SUPPORT), others.items()):
            yield Mistake(
                "Another metric per class",
                f"For each class it computes `{text}`, which is {name}, and it {mean}.",
                combined(counts.formula(text), mean),
            )
        for slip in F1_SLIPS(cases):
            text = f"The averaging is right, but not each class's F1. {slip.text}"
            yield Mistake(slip.title, text, combined(slip.model, right))  # type: ignore[arg-type]

    return [
        Mistake(
            "Micro average",
            "It pools all the classes' counts: micro F1, which equals accuracy and also weighted "
            "recall.",
            partial(averaged, average="micro"),
        ),
        *(
            Mistake(
                "F1 of the averages",
                f"It computes each class's precision and recall, {mean}, and only then takes one "
                "F1.",
                f1_of_means(mean),
            )
            for mean in (PLAIN, BY_SUPPORT)
        ),
        *(
            Mistake(
                "Wrong average", f"It computes each class's F1, but {mean}.", combined(F1, mean)
            )
            for mean in MEANS
            if mean != right
        ),
        Mistake(
            "Rows normalised first",
            "It turns each row into shares first, which changes every class's precision.",
            lambda m: MEANS[right](per_class(m / m.sum(axis=1)[:, None]), m),
        ),
        Mistake(
            "Counts not reset",
            "Each class's counts are added to those of the classes before it.",
            combined(lambda *four: F1(*np.cumsum(four, axis=1)), right),
        ),
        other_metrics,
        weighted_sums,
    ]


@cache
def blocks(*, start: int = 1) -> Array:
    """The matrix of the notebook's model: on validation, or with `start=0` on its training rows."""
    features = load_page_blocks()
    labels = features.pop("label")
    model = GaussianNB().fit(features[::2], labels[::2])
    return metrics.confusion_matrix(labels[start::2], model.predict(features[start::2]))


def both_averages(matrix: Array, metric: Callable[..., Any] = metrics.f1_score) -> list[float]:
    return [averaged(matrix, average, metric) for average in ("macro", "weighted")]


def delivery_metrics(*four: int) -> list[float]:
    return [
        counts.scored(metric, *four) for metric in (metrics.precision_score, metrics.recall_score)
    ]


DELIVERY_METRICS_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Rows and columns exchanged",
        "Precision and recall have changed places, as when rows are read as predictions.",
        lambda: delivery_metrics(*one_against_rest(TICKETS.T, 1)),
    ),
    *(
        Mistake(
            "Another class",
            f"These belong to {name}.",
            lambda k=k: delivery_metrics(*one_against_rest(TICKETS, k)),
        )
        for k, name in [(0, "billing"), (2, "returns")]
    ),
    Mistake(
        "Diagonal counted twice",
        "These take the whole column as FP and the whole row as FN, but both include TP.",
        lambda: delivery_metrics(14, 25, 20, 16),
    ),
    Mistake(
        "Diagonal left out",
        "These divide by the errors alone. Each total includes TP.",
        lambda: [14 / 11, 14 / 6],
    ),
    counts.other_metrics_of(lambda: tuple(one_against_rest(TICKETS, 1)), ("precision", "recall")),
    Mistake(
        "Accuracy of the whole matrix",
        "One of these is the diagonal over the total: the accuracy over all three desks.",
        test=lambda got: (abs(got - TICKETS.trace() / TICKETS.sum()) < 1e-3).any(),
    ),
]

MULTICLASS_MATRIX_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Transposed",
        "The predicted classes are in the rows, and the actual ones in the columns.",
        lambda t, p, labels: multiclass_matrix(p, t, labels),
    ),
    *(
        Mistake(
            "Ignores the order of labels",
            f"Its rows and columns are {what}, not `labels` as given.",
            lambda t, p, labels, pick=pick: multiclass_matrix(t, p, pick(t, p, labels)),
        )
        for what, pick in {
            "the labels in sorted order": lambda t, p, labels: np.sort(labels),
            "the labels that occur, sorted": lambda t, p, labels: np.union1d(t, p),
            "the labels in `y_true`, sorted": lambda t, p, labels: np.unique(t),
            "the labels in the order of their first row": lambda t, p, labels: list(
                dict.fromkeys(t)
            ),
        }.items()
    ),
    *(
        Mistake(title, text, lambda *args, change=change: change(multiclass_matrix(*args)))
        for title, text, change in [
            (
                "Rows are one list",
                "Every row holds the column totals. `[[0] * k] * k` is one list, k times over.",
                lambda m: np.tile(m.sum(axis=0), (len(m), 1)),
            ),
            (
                "Diagonal only",
                "It counts only the right predictions.",
                lambda m: np.diag(m.diagonal()),
            ),
            (
                "Errors only",
                "It counts only the wrong predictions.",
                lambda m: m - np.diag(m.diagonal()),
            ),
            (
                "Prediction ignored",
                "It puts every row on the diagonal, by its actual class.",
                lambda m: np.diag(m.sum(axis=1)),
            ),
            (
                "Truth ignored",
                "It puts every row on the diagonal, by its predicted class.",
                lambda m: np.diag(m.sum(axis=0)),
            ),
            (
                "Counted both ways",
                "It counts each row twice: in its cell, and in the mirror image.",
                lambda m: m + m.T,
            ),
            (
                "Or instead of and",
                "Each cell counts the rows with that actual class or that predicted one.",
                lambda m: m.sum(axis=1)[:, None] + m.sum(axis=0) - m,
            ),
            (
                "Every pair of rows",
                "It pairs every actual label with every prediction, not only with its own.",
                lambda m: np.outer(m.sum(axis=1), m.sum(axis=0)),
            ),
            (
                "Shares instead of counts",
                "It divides the counts by their total.",
                lambda m: m / m.sum(),
            ),
            (
                "Shares instead of counts",
                "It divides each row by its total.",
                lambda m: m / m.sum(axis=1, keepdims=True),
            ),
        ]
    ),
]

MULTICLASS_MATRIX_TRAITS = [
    Trait(
        "a class is missing from `y_true` or `y_pred`",
        lambda t, p, labels: min(len(set(t)), len(set(p))) < len(labels),
        "It still needs its row and column.",
    ),
    Trait(
        "`labels` is not in sorted order",
        lambda t, p, labels: list(labels) != sorted(labels),
    ),
    Trait(
        "`labels` is unsorted, or a class is missing from the data",
        lambda t, p, labels: not list(labels) == sorted(set(t)) == sorted(set(p)),
        "Take the classes from `labels`.",
    ),
    Trait(
        "the labels are not 0, 1, 2, … in that order",
        lambda t, p, labels: list(labels) != list(range(len(labels))),
        "A label is not its own position.",
    ),
    Trait("the labels are text", lambda t, p, labels: labels.dtype.kind == "U"),
    Trait("a class never occurs in `y_true`", lambda t, p, labels: len(set(t)) < len(labels)),
    Trait("a class is never predicted", lambda t, p, labels: len(set(p)) < len(labels)),
    Trait("there are not exactly three classes", lambda t, p, labels: len(labels) != 3),
    Trait("there are more than two classes", lambda t, p, labels: len(labels) > 2),
]

ONE_AGAINST_REST_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Rows and columns exchanged",
        "Its `fp` is the rest of the row, and its `fn` the rest of the column.",
        lambda m, k: one_against_rest(m.T, k),
    ),
    Mistake(
        "True negatives from the diagonal",
        "Its `tn` is the rest of the diagonal. An example that is mistaken between two other "
        "classes is a true negative too.",
        lambda m, k: [*one_against_rest(m, k)[:3], m.trace() - m[k, k]],
    ),
    Mistake(
        "Another class",
        "It counts for class 0, whatever `k` is.",
        lambda m, k: one_against_rest(m, 0),
    ),
    Mistake(
        "Another class",
        "It counts for class `k - 1`.",
        lambda m, k: one_against_rest(m, k - 1),
    ),
    counts.miscounts(the_rest_of_the_diagonal=lambda m, k: m.trace() - m[k, k]),
]

BLOCK_AVERAGES_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Truth and prediction exchanged",
        "Your weights are the predicted counts, as when the prediction is passed first.",
        lambda: both_averages(blocks().T),
    ),
    Mistake(
        "Micro average",
        "Your second figure is micro F1, which is accuracy.",
        lambda: [averaged(blocks(), average) for average in ("macro", "micro")],
    ),
    Mistake(
        "Micro average",
        "Your first figure is micro F1, which is accuracy.",
        lambda: [averaged(blocks(), average) for average in ("micro", "weighted")],
    ),
    Mistake(
        "Averages of precision",
        "These are the averages of precision, not of F1.",
        lambda: both_averages(blocks(), metrics.precision_score),
    ),
    Mistake(
        "Averages of recall",
        "These are the averages of recall, not of F1.",
        lambda: both_averages(blocks(), metrics.recall_score),
    ),
    Mistake(
        "F1 of the averages",
        "These are F1 of the averaged precision and recall.",
        lambda: [f1_of_means(mean)(blocks()) for mean in (PLAIN, BY_SUPPORT)],
    ),
    Mistake(
        "Reported on training data",
        "These are the figures for the training blocks.",
        lambda: both_averages(blocks(start=0)),
    ),
]
