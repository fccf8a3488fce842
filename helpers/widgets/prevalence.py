"""The prevalence explorer: the same scores, with the positive class made rarer or commoner."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.style import COLOURS, INK
from helpers.widgets.card import show_flip_book
from helpers.widgets.controls import Slider
from helpers.widgets.counting import divide, written
from helpers.widgets.curves import PR_COLOUR, ROC_COLOUR, pr_curve, pr_points, roc_curve
from helpers.widgets.plot import Plot
from helpers.widgets.ranking import Ranking, number, two_names
from helpers.widgets.shapes import MUTED, WHITE, Dots, Line, Shape, Text, dot_grid, shorten
from helpers.widgets.steps import shortened, write

ALT = (
    "Prevalence explorer. A slider makes the positive class rarer. The ROC curve and its AUC stand "
    "still, while the precision–recall curve sinks and the false alarms per catch climb."
)
PERCENTAGES = (0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50)
ROC, PR = Plot(56, 82, 220, 220), Plot(340, 82, 220, 220)
ALERTS_X = 604


def prevalence_explorer(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    threshold: float = 0.5,
    names: Sequence[str] = ("negative", "positive"),
) -> None:
    """Change the share of positives, while each class keeps its scores.

    The rows are reweighted, not resampled. It opens at the data's own prevalence.
    """
    ranking, (_, positive) = Ranking(y_true, scores), two_names(names)
    threshold = number("threshold", threshold)
    own = ranking.n_positive / ranking.n_rows
    by_label = {f"{percent:g}%": percent / 100 for percent in PERCENTAGES}
    by_label[f"{100 * own:.3g}%"] = own
    options = dict(sorted(by_label.items(), key=lambda option: option[1]))

    curves = Curves(ranking, threshold)
    frames = [curves.frame(prevalence) for prevalence in options.values()]
    note = f"The data itself is {100 * own:.3g}% {shorten(positive, 80)}."
    backdrop = [*curves.backdrop(), Text(ALERTS_X, 26, note, 12, MUTED)]
    slider = Slider("Prevalence", options, own, left=112, right=490, y=26, label_width=82)
    show_flip_book(backdrop, frames, slider, height=344, alt=ALT)


def _precision(prevalence: float, fpr: NDArray, recall: NDArray) -> NDArray:
    return prevalence * recall / (prevalence * recall + (1 - prevalence) * fpr)


class Curves:
    def __init__(self, ranking: Ranking, threshold: float) -> None:
        self.ranking, self.threshold = ranking, threshold
        self.curve = self._rates(ranking.landmarks(300)[::-1])
        self.fpr, self.recall = map(float, self._rates(threshold))
        self.at_positives = self._rates(ranking.positives)
        own = _precision(ranking.n_positive / ranking.n_rows, *self.curve)
        self.own_curve = pr_points(PR, self.curve[1], own)

    def _rates(self, thresholds: ArrayLike) -> tuple[NDArray, NDArray]:
        fp, tp = self.ranking.flagged(thresholds)
        return fp / self.ranking.n_negative, tp / self.ranking.n_positive

    def backdrop(self) -> list[Shape]:
        # AUC is the share of negatives that a positive outranks, with a tie counting half.
        higher, _ = self._rates(np.nextafter(self.ranking.positives, np.inf))
        auc = 1 - (self.at_positives[0].mean() + higher.mean()) / 2
        title = f"100 alerts at score ≥ {write(shortened(self.ranking, self.threshold))}"
        return [
            *roc_curve(ROC, *self.curve),
            *ROC.labels("", "false positive rate", "recall"),
            *ROC.marker(self.fpr, self.recall, INK),
            *_headline(ROC, "ROC", "AUC", auc, ROC_COLOUR),
            Line(self.own_curve, "#c9bedd", 2),  # stays behind, to show how far the curve moves
            *PR.labels("", "recall", "precision"),
            Text(ALERTS_X, ROC.top - 15, title, 13, bold=True),
        ]

    def frame(self, prevalence: float) -> list[Shape]:
        average = _precision(prevalence, *self.at_positives).mean()
        caught, alarms = prevalence * self.recall, (1 - prevalence) * self.fpr
        precision, per_catch = divide(caught, caught + alarms), divide(alarms, caught)
        shapes = [
            *pr_curve(PR, self.curve[1], _precision(prevalence, *self.curve), prevalence),
            *_headline(PR, "Precision–recall", "AP", average, PR_COLOUR),
        ]
        if precision is not None:
            shapes += [*PR.marker(self.recall, precision, INK), *_alerts(precision)]
        lines = {
            "Precision": written(precision),
            "False alarms per catch": "undefined" if per_catch is None else f"{per_catch:,.2f}",
            "Recall": written(self.recall),
            "False positive rate": written(self.fpr),
        }
        for row, (name, value) in enumerate(lines.items()):
            y = 248 + 24 * row
            shapes.append(Text(ALERTS_X, y, name, 13))
            shapes.append(Text(824, y, value, 15, anchor="end", bold=True, key=name))
        return shapes


def _headline(plot: Plot, title: str, name: str, value: float, colour: str) -> list[Shape]:
    x, y = plot.left + plot.width, plot.top - 15
    return [
        Text(plot.left, y, title, 13, bold=True),
        Text(x - 49, y, name, 13, colour, "end", bold=True),
        Text(x, y, f"{value:.3f}", 16, anchor="end", bold=True, key=name),
    ]


def _alerts(precision: float) -> list[Shape]:
    true = round(100 * precision)
    dots = dot_grid(100, 10, ALERTS_X, 82, 14.5)
    return [
        Dots(dots[:true], COLOURS["TP"], 6),
        Dots(dots[true:], COLOURS["FP"], 6),
        Dots(dots[true:], WHITE, 2.5),
        Text(ALERTS_X + 154, 90, f"{true} true", 13, bold=True),
        Text(ALERTS_X + 154, 220, f"{100 - true} false", 13, bold=True),
    ]
