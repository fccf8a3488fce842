"""Inputs, oracles and mistakes for whatever is computed from TP, FP, FN and TN."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from checkers.formulas import function_of
from checkers.mistakes import Args, Case, Mistake, Search, attempt, close, listed, shown

CELLS = ("tp", "fp", "fn", "tn")
PARAMETERS = ", ".join(CELLS)
RUNNING_EXAMPLE = (6, 2, 4, 88)
RATES = {
    "precision": "tp / (tp + fp)",
    "recall": "tp / (tp + fn)",
    "specificity": "tn / (tn + fp)",
    "fpr": "fp / (fp + tn)",
    "npv": "tn / (tn + fn)",
    "accuracy": "(tp + tn) / (tp + fp + fn + tn)",
}
METRICS = {
    "precision": RATES["precision"],
    "recall": RATES["recall"],
    "specificity": RATES["specificity"],
    "accuracy": RATES["accuracy"],
    "the false positive rate": RATES["fpr"],
    "the negative predictive value": RATES["npv"],
    "the false negative rate": "fn / (tp + fn)",
    "the false discovery rate": "fp / (tp + fp)",
    "the false omission rate": "fn / (fn + tn)",
    "the error rate": "(fp + fn) / (tp + fp + fn + tn)",
    "the prevalence": "(tp + fn) / (tp + fp + fn + tn)",
    "the share flagged": "(tp + fp) / (tp + fp + fn + tn)",
    "F1": "2 * tp / (2 * tp + fp + fn)",
    "F1 of the negative class": "2 * tn / (2 * tn + fp + fn)",
    "balanced accuracy": "(recall + specificity) / 2",
}
RARER_METRICS = {
    "the Jaccard index": "tp / (tp + fp + fn)",
    "the arithmetic mean of precision and recall": "(precision + recall) / 2",
    "the geometric mean of precision and recall": "sqrt(precision * recall)",
    "the product of precision and recall": "precision * recall",
    "the smaller of precision and recall": "min(precision, recall)",
    "the geometric mean of recall and specificity": "sqrt(recall * specificity)",
    "the harmonic mean of recall and specificity": "2 / (1 / recall + 1 / specificity)",
    "informedness": "recall + specificity - 1",
}
# Every sum of some of the four counts.
SUMS = [cells for size in range(1, 5) for cells in itertools.combinations(CELLS, size)]
# Every share of one count in itself and another, such as precision.
SHARES = [f"({a} / ({a} + {b}))" for a, b in itertools.permutations(CELLS, 2)]


def four_counts(rng: np.random.Generator) -> Iterator[Args]:
    """Counts that are all different. Some filters are worse than chance, and one count is 1."""
    for top in (10, 30, 100, 1000):
        for _ in range(3):
            yield tuple(rng.choice(np.arange(2, top), 4, replace=False).tolist())
    for cell in range(4):
        yield tuple(np.roll([1, *rng.choice(np.arange(2, 60), 3, replace=False)], cell).tolist())
    # Changing one count at a time shows which of them an answer never reads.
    base = rng.choice(np.arange(2, 20), 4, replace=False)
    for step in [np.zeros(4, dtype=int), *np.diag([20] * 4), *np.diag([50] * 4)]:
        yield tuple((base + step).tolist())


def scored(metric: Callable[..., Any], *counts: float, **options: Any) -> float:
    """A metric of scikit-learn's, on one weighted row for each of the four counts."""
    return metric([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=counts, **options)


def formula(text: str) -> Callable[..., Any]:
    """A function of the four counts, which ignores any further arguments."""
    return function_of(f"{PARAMETERS}, *_", text, **RATES)


OTHER_METRICS = [
    Mistake(f"Computes {name}", f"It computes `{text}`, which is {name}.", formula(text))
    for name, text in (METRICS | RARER_METRICS).items()
]


def ratios(cases: list[Case]) -> list[Mistake]:
    """A search among all sums of counts, and all ratios of two such sums."""
    return _ratios()


@cache
def _ratios() -> list[Mistake]:
    found = []
    for text in map(" + ".join, SUMS):
        remark = f"It computes `{text}`, which is a count and not a share."
        found.append(Mistake("Count instead of share", remark, formula(text)))
    for top, bottom in itertools.permutations(SUMS, 2):
        text = f"{_term(top)} / {_term(bottom)}"
        found.append(Mistake("Ratio of other counts", f"It computes `{text}`.", formula(text)))
    return found


def fitted_ratio(cases: list[Case]) -> Iterator[Mistake]:
    """Solve for a ratio with any weights: `top(counts) - result * bottom(counts)` is always 0."""
    usable = [case for case in cases if case.got.ndim == 0 and np.isfinite(case.got)]
    if len(usable) < 14:  # ten unknowns, and some results to spare
        return
    terms = np.array([[*case.args[:4], 1] for case in usable], dtype=float)
    results = np.array([[case.got] for case in usable])
    weights = np.linalg.svd(np.hstack([terms, -results * terms]))[2][-1]
    weights /= np.abs(weights[np.abs(weights) > 1e-6]).min()
    weights = (weights * np.sign(weights[5:].sum())).round(4)

    top, bottom = (_weighted_sum(row, [*CELLS, "1"]) for row in weights.reshape(2, 5))
    text = f"({top}) / ({bottom})"
    text = top if bottom == "1" else text
    yield Mistake("Ratio of other counts", f"It computes `{text}`.", formula(text))


def fitted_product(cases: list[Case]) -> Iterator[Mistake]:
    """Solve for a product of powers of sums of counts, whose logarithm is a weighted sum."""
    if len(cases) < len(SUMS) + 5 or any(case.got.ndim for case in cases):
        return
    columns = np.array([case.args[:4] for case in cases], dtype=float).T
    logs = np.log([formula(_term(cells))(*columns) for cells in SUMS]).T
    for top in ("1", "(tp * tn - fp * fn)", "(fp * fn - tp * tn)", "(tp * tn + fp * fn)"):
        rest = np.log(np.array([case.got for case in cases]) / formula(top)(*columns))
        if np.isfinite(rest).all():
            powers = (2 * np.linalg.lstsq(logs, rest)[0]).round() / 2
            factors = [
                f"{'*' if power > 0 else '/'} {_term(cells)} ** {abs(power):g} "
                for power, cells in sorted(zip(powers, SUMS, strict=True), key=lambda p: p[0] < 0)
                if power
            ]
            text = f"{top} {''.join(factors)}".replace(" ** 1 ", " ").removeprefix("1 * ").strip()
            yield Mistake("Wrong factors", f"Its results are those of `{text}`.", formula(text))


def _term(cells: tuple[str, ...]) -> str:
    return cells[0] if len(cells) == 1 else f"({' + '.join(cells)})"


def _weighted_sum(weights: Iterable[float], names: Iterable[str]) -> str:
    pieces = [f"{weight:g} * {name}" for weight, name in zip(weights, names, strict=True) if weight]
    text = f" {' + '.join(pieces) or 0}".replace("+ -", "- ")
    return re.sub(r"(?<=[ -])1 \* | \* 1\b", "", text).strip()


def miscounts(cells: Sequence[str] = CELLS, **others: Callable[..., Any]) -> Search:
    """For a function that returns the four `cells`: write each as a sum of the true ones.

    `others` names further quantities that a wrong count may be made of.
    """

    def search(cases: list[Case]) -> Iterator[Mistake]:
        if any(
            case.got.shape != case.want.shape or not np.isfinite(case.got).all() for case in cases
        ):
            return
        terms = np.array([[*c.want.flat, *(f(*c.args) for f in others.values()), 1] for c in cases])
        results = np.array([case.got.ravel() for case in cases])
        weights = np.linalg.lstsq(terms, results)[0].round()
        if close(terms @ weights, results):
            names = [*map(str.upper, cells), *(name.replace("_", " ") for name in others), "1"]
            sums = dict(zip(cells, (_weighted_sum(row, names) for row in weights.T), strict=True))
            wrong = [
                f"your `{cell}` is {text}" for cell, text in sums.items() if text != cell.upper()
            ]
            text = f"In terms of the true counts, {listed(wrong)}."
            yield Mistake("Counts the wrong cells", text, test=lambda *_: True)

    return search


def misread(counts: Callable[[], Args], result: Callable[..., Any]) -> list[Mistake]:
    """For a value that is `result(tp, fp, fn, tn)`: the usual ways to mix up the four counts."""
    return [
        Mistake(title, text, lambda *_, order=order: result(*np.take(counts(), order)))
        for title, text, order in [
            (
                "Truth and prediction exchanged",
                "FP and FN have changed places, as when the prediction is taken for the truth, or "
                "rows for columns.",
                [0, 2, 1, 3],
            ),
            (
                "Wrong positive class",
                "TP and TN have changed places, and so have FP and FN, as when the other class is "
                "taken as the positive one.",
                [3, 2, 1, 0],
            ),
            (
                "TP and TN exchanged",
                "TP and TN have changed places. `ravel()` gives `tn, fp, fn, tp`, and only if the "
                "negative class comes first in the matrix.",
                [3, 1, 2, 0],
            ),
        ]
    ]


def other_metrics_of(counts: Callable[[], Args], parts: tuple[str, ...]) -> Search:
    """For a value made of several metrics: say which metric each wrong part really is."""

    def search(cases: list[Case]) -> Iterator[Mistake]:
        (case,) = cases
        if case.got.shape != case.want.shape:
            return
        remarks = []
        for part, got, want in zip(parts, case.got, case.want, strict=True):
            if not close(got, want, 1e-3):
                # Three decimals could match one of the many ratios by chance, but hardly a metric.
                matches = _matching(OTHER_METRICS[: len(METRICS)], counts(), got, 6e-4)
                exact = _matching(_ratios(), counts(), got, 1e-9)
                if not matches and len(exact) == 1 and "`(" not in exact[0].text:
                    matches = exact
                if not matches:
                    return
                what = " or ".join(m.text.removeprefix("It computes ")[:-1] for m in matches)
                remarks.append(f"for {part} you give {shown(got)}, the value of {what}")
        text = "; ".join(remarks)
        yield Mistake("Another metric", f"F{text[1:]}.", test=lambda got: True)

    return search


def _matching(mistakes: list[Mistake], counts: Args, got: float, tolerance: float) -> list[Mistake]:
    values = {m: attempt(m.model, *counts) for m in mistakes if m.model}
    return [m for m, value in values.items() if value is not None and close(got, value, tolerance)]
