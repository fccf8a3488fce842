"""The threshold explorer."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from helpers.style import INK
from helpers.widgets import examples as example_rows
from helpers.widgets import score_strip
from helpers.widgets.card import show_flip_book
from helpers.widgets.controls import Slider
from helpers.widgets.counting import Counts
from helpers.widgets.curves import pr_curve, roc_curve
from helpers.widgets.formulas import Formulas
from helpers.widgets.matrix import filled_matrix
from helpers.widgets.plot import Plot
from helpers.widgets.ranking import Ranking, number, two_names
from helpers.widgets.shapes import Shape
from helpers.widgets.steps import shortened, slider_steps

ALT = (
    "Threshold explorer. A slider moves a line across the scores of both classes. The confusion "
    "matrix, precision, recall, F1 and a point on the precision–recall and ROC curves follow it."
)


def threshold_explorer(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    examples: ArrayLike | None = None,
    names: Sequence[str] = ("negative", "positive"),
    threshold: float | None = None,
) -> None:
    """Drag a threshold across the scores, and watch the counts, metrics and curves follow.

    `y_true` is 0 or 1, and a row is flagged when `score >= threshold`. `examples` holds a text for
    each row, or None for a row that must not be shown. `names` are those of class 0 and class 1.
    The slider opens at `threshold`: by default 0.5 for probabilities, or else near the best F1.
    """
    ranking, names = Ranking(y_true, scores), two_names(names)
    start = _default(ranking) if threshold is None else number("threshold", threshold)
    start = shortened(ranking, start)
    thresholds = slider_steps(ranking, include=start)
    opening = thresholds.index(start)

    strip = score_strip.ScoreStrip(ranking, thresholds, names)
    nearby = None if examples is None else example_rows.Examples(ranking, examples, thresholds)
    top = score_strip.BOTTOM + (example_rows.HEIGHT if nearby else 0)
    results = Results(ranking, names, top, has_dots=strip.has_dots)
    frames = []
    for step, value in enumerate(thresholds):
        counts = ranking.counts(value)
        messages = nearby.frame(step, score_strip.BOTTOM) if nearby else []
        frames.append([*strip.frame(step, counts), *messages, *results.frame(counts)])

    slider = Slider(
        "Threshold",
        range(len(thresholds)),
        opening,
        left=score_strip.LEFT,
        right=score_strip.RIGHT,
        y=score_strip.SLIDER_Y,
        label_width=74,
        readout=False,
    )
    slider.widget.add_class("mc-line")
    slider.widget.continuous_update = False  # the kernel has no use for the steps of a drag
    backdrop = [*strip.backdrop(), *results.backdrop()]
    show_flip_book(backdrop, frames, slider, height=top + Results.HEIGHT, alt=ALT)


def _default(ranking: Ranking) -> float:
    if 0 <= ranking.ascending[0] < 0.5 <= ranking.ascending[-1] <= 1:
        return 0.5
    thresholds = slider_steps(ranking)
    fp, tp = ranking.flagged(thresholds)
    return thresholds[np.argmax(tp / (tp + fp + ranking.n_positive))]


class Results:
    """The lower row: the matrix, the formulas and the two curves."""

    HEIGHT = 210

    def __init__(self, ranking: Ranking, names: Sequence[str], top: int, *, has_dots: bool) -> None:
        self.ranking, self.names, self.top = ranking, names, top
        self.dots = max(ranking.n_negative, ranking.n_positive) if has_dots else 0
        self.pr, self.roc = Plot(522, top + 38, 126, 126), Plot(698, top + 38, 126, 126)

    def backdrop(self) -> list[Shape]:
        ranking = self.ranking
        fp, tp = ranking.curve()
        recall = tp / ranking.n_positive
        return [
            *pr_curve(self.pr, recall, tp / (tp + fp), ranking.n_positive / ranking.n_rows),
            *self.pr.labels("Precision–recall", "recall", "precision"),
            *roc_curve(self.roc, fp / ranking.n_negative, recall),
            *self.roc.labels("ROC", "false positive rate", "recall"),
        ]

    def frame(self, counts: Counts) -> list[Shape]:
        tn, fp, fn, tp = counts
        recall = tp / (tp + fn)
        largest = Counts(tn + fp, tn + fp, fn + tp, fn + tp)
        return [
            *filled_matrix(counts, 46, self.top + 44, 166, 156, self.names, dots=self.dots),
            *Formulas(counts, largest).three_metrics(230, self.top + 15, 250),
            *(self.pr.marker(recall, tp / (tp + fp), INK) if tp + fp else []),
            *self.roc.marker(fp / (fp + tn), recall, INK),
        ]
