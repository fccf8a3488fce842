"""The known mistakes of lesson 04, and the calculations that they are variations of."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import stats
from sklearn import metrics

from checkers import counts
from checkers.formulas import family, function_of, near
from checkers.mammography import masses, rule_counts
from checkers.mistakes import Args, Array, Case, Mistake, Search
from checkers.thresholds import cuts

AUC, AP = metrics.roc_auc_score, metrics.average_precision_score
SEVEN = np.array([1, 1, 1, 0, 0, 0, 0]), np.array([0.9, 0.6, 0.4, 0.7, 0.4, 0.3, 0.1])
SHARES = ["prevalence", "(1 - prevalence)", "1"]
ALL_RATES = ["tpr", "fpr", "(1 - tpr)", "(1 - fpr)"]
RATES = "tpr, fpr, prevalence"


def pairs(y_true: Array, scores: Array, tie: float, sign: int = 1) -> float:
    """The pairs of a positive and a negative that the positive wins, with a tie worth `tie`."""
    gaps = sign * np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
    return np.sum(gaps > 0) + tie * np.sum(gaps == 0)


def share_of_pairs(tie: float, sign: int = 1) -> Callable[..., float]:
    return lambda y, s: pairs(y, s, tie, sign) / (y.sum() * (1 - y).sum())


PAIR_MISTAKES = [
    Mistake(
        "Ties count nothing",
        "A tie between a positive and a negative counts as a loss. It is half a win.",
        share_of_pairs(0),
    ),
    Mistake(
        "Ties count fully",
        "A tie between a positive and a negative counts as a whole win. It is half of one.",
        share_of_pairs(1),
    ),
    Mistake(
        "Ranking reversed",
        "That is 1 − AUC: the share of pairs in which the negative is ahead. The comparison, the "
        "sort, the classes or the two axes are the wrong way round.",
        share_of_pairs(0.5, -1),
    ),
    Mistake(
        "Ties left out",
        "Tied pairs are left out altogether. Each is half a win.",
        lambda y, s: pairs(y, s, 0) / (pairs(y, s, 0) + pairs(y, s, 0, -1)),
    ),
    Mistake(
        "Pairs not divided",
        "That is the number of pairs won, not their share.",
        lambda y, s: pairs(y, s, 0.5),
    ),
]


def wrong_fractions(cases: list[Case]) -> Iterator[Mistake]:
    """Each thing that an AUC might count, over each thing that it might divide by."""
    tops: dict[str, Callable[..., Any]] = {
        "the pairs that the positive wins, plus half the ties,": lambda y, s: pairs(y, s, 0.5),
        "the pairs that the positive wins, without ties,": lambda y, s: pairs(y, s, 0),
        "the pairs that the positive wins or ties": lambda y, s: pairs(y, s, 1),
        "the pairs that the negative wins": lambda y, s: pairs(y, s, 0, -1),
        "the pairs that the negative wins or ties": lambda y, s: pairs(y, s, 1, -1),
        "the pairs won minus the pairs lost": lambda y, s: pairs(y, s, 0) - pairs(y, s, 0, -1),
        "the sum of the positives' ranks": lambda y, s: stats.rankdata(s)[y == 1].sum(),
        "a rank sum in which `argsort` is taken for the ranks": lambda y, s: (
            (s.argsort() + 1) @ y - y.sum() * (y.sum() + 1) / 2
        ),
        "the pairs won, plus half of all the others,": lambda y, s: (
            pairs(y, s, 0.5) + pairs(y, s, 0, -1) / 2
        ),
        "the wins of the positives over all rows, other positives too,": lambda y, s: (
            pairs(y, s, 0.5) + y.sum() ** 2 / 2
        ),
        "the pairs won, plus 1 for each positive,": lambda y, s: pairs(y, s, 0.5) + y.sum(),
        "the pairs won, minus 1 for each positive,": lambda y, s: pairs(y, s, 0.5) - y.sum(),
    }
    bottoms = ["P * N", "P + N", "(P + N) ** 2", "P * P", "N * N", "P", "N", "1", "P * (P + N)"]
    bottoms += ["(P + N) * (P + N - 1) / 2", "(P + N) * (P + N - 1)", "P / N", "N / P"]
    for bottom, (words, top) in itertools.product(bottoms, tops.items()):
        total = function_of("P, N", bottom)
        yield Mistake(
            "Counts the wrong pairs" if bottom == "P * N" else "Wrong number of pairs",
            f"With P positives and N negatives, it divides {words} by `{bottom}`.",
            lambda y, s, top=top, total=total: top(y, s) / total(y.sum(), (1 - y).sum()),
        )


def at_one_threshold(cases: list[Case]) -> Iterator[Mistake]:
    named = {
        "AUC": AUC,
        "average precision": AP,
        "accuracy": metrics.accuracy_score,
        "precision": metrics.precision_score,
    }
    for (name, metric), flags in itertools.product(named.items(), (np.greater_equal, np.greater)):
        yield Mistake(
            "Labels instead of scores",
            f"It turns the scores into labels at 0.5, and computes the {name} of those.",
            lambda y, s, metric=metric, flags=flags: metric(y, flags(s, 0.5).astype(int)),
        )


def on_curve(text: str, area: Callable[..., Any], title: str) -> Mistake:
    """A mistake in `area(precision, recall)`, whose points run from the top score down."""

    def model(y_true: Array, scores: Array) -> float:
        tp, fp, fn, _ = cuts(y_true, scores)[1][:, -2::-1]
        return area(tp / (tp + fp), tp / (tp + fn))

    return Mistake(title, text, model)


def on_roc(text: str, points: slice) -> Mistake:
    def model(y_true: Array, scores: Array) -> float:
        fpr, tpr, _ = metrics.roc_curve(y_true, scores, drop_intermediate=False)
        return np.trapezoid(tpr[points], fpr[points])

    return Mistake("End of the curve missing", text, model)


def gains(recall: Array) -> Array:
    return np.diff(recall, prepend=0)


AP_MISTAKES = [
    on_curve(
        "It joins the points with straight lines, and takes the area under those.",
        lambda p, r: np.trapezoid([1, *p], [0, *r]),
        "Trapezoid",
    ),
    on_curve(
        "It takes the area under straight lines, from the first threshold on.",
        lambda p, r: np.trapezoid(p, r),
        "Trapezoid",
    ),
    on_curve(
        "It takes the area under straight lines, starting from (0, 0).",
        lambda p, r: np.trapezoid([0, *p], [0, *r]),
        "Trapezoid",
    ),
    on_curve(
        "It takes the plain mean of the precision at every threshold, also where recall does not "
        "rise.",
        lambda p, r: p.mean(),
        "Unweighted mean",
    ),
    on_curve(
        "It takes the plain mean of all the precisions that `precision_recall_curve` returns.",
        lambda p, r: np.mean([1, *p]),
        "Unweighted mean",
    ),
    on_curve(
        "It multiplies each gain in recall by the precision of the threshold before.",
        lambda p, r: gains(r) @ [1, *p[:-1]],
        "Precision out of step",
    ),
    on_curve(
        "It multiplies each gain in recall but the first by the precision of the threshold "
        "before, as when precision is counted with `>`.",
        lambda p, r: np.diff(r) @ p[:-1],
        "Precision out of step",
    ),
    on_curve(
        "It leaves out the first step, in which recall rises from 0.",
        lambda p, r: np.diff(r) @ p[1:],
        "First step missing",
    ),
    on_curve(
        "It leaves out the last step, at the lowest score. Flagging with `>` does that.",
        lambda p, r: gains(r)[:-1] @ p[:-1],
        "Last step missing",
    ),
    on_curve(
        "It replaces each precision by the best at any lower threshold: the interpolated AP.",
        lambda p, r: gains(r) @ np.maximum.accumulate(p[::-1])[::-1],
        "Interpolated precision",
    ),
    on_curve(
        "It multiplies each precision by the recall, not by the gain in recall.",
        lambda p, r: p @ r,
        "Recall instead of its gain",
    ),
    on_curve(
        "Its results are those of going up from the lowest score instead of down from the "
        "highest. Exchanging precision and recall gives the same.",
        lambda p, r: np.diff(p, prepend=0) @ r,
        "Thresholds in the wrong order",
    ),
    on_curve(
        "It gives each threshold that catches something the same weight, however many it catches.",
        lambda p, r: p[gains(r) > 0].mean(),
        "Steps not weighted",
    ),
    on_curve(
        "It adds up the precision at every threshold, with no weights.",
        lambda p, r: p.sum(),
        "Steps not weighted",
    ),
    on_curve(
        "It computes `precision * recall - previous_recall`, without the brackets.",
        lambda p, r: p @ r - r[:-1].sum(),
        "Missing brackets",
    ),
    Mistake("Computes AUC", "It computes the area under the ROC curve.", AUC),
    Mistake("Ranking reversed", "It ranks the lowest scores first.", lambda y, s: AP(y, -s)),
    Mistake(
        "Wrong positive class",
        "It takes the rows labelled 0 as the positives.",
        lambda y, s: AP(1 - y, s),
    ),
    *(
        Mistake(
            "Wrong divisor",
            f"It adds up the precision at each positive, and divides by {what}.",
            lambda y, s, total=total: AP(y, s) * y.sum() / total(y, s),
        )
        for what, total in {
            "the number of rows": lambda y, s: len(y),
            "the number of negatives": lambda y, s: np.sum(y == 0),
            "the number of thresholds": lambda y, s: len(set(s)),
            "nothing": lambda y, s: 1,
        }.items()
    ),
]


def wrong_sums(cases: list[Case]) -> Iterator[Mistake]:
    """Both areas are sums of heights times widths. Try every height, width, total and direction."""
    heights = {
        "precision": "precision",
        "recall": "recall",
        "the false positive rate": "fpr",
        "the share of all rows that are caught positives": "tp / (tp + fp + fn + tn)",
        "the number caught": "tp",
        "accuracy": "accuracy",
        "specificity": "specificity",
    }
    timings: dict[str, Callable[[Array], Array]] = {
        "{}": lambda height: height,
        "{}, averaged with its value one step before,": lambda height: height - gains(height) / 2,
    }
    widths: dict[str, Callable[..., Any]] = {
        "the gain in recall": lambda tp, fp, fn, tn: gains(tp / (tp + fn)),
        "the gain in the false positive rate": lambda tp, fp, fn, tn: gains(fp / (fp + tn)),
        "1": lambda tp, fp, fn, tn: 1,
        "recall": lambda tp, fp, fn, tn: tp / (tp + fn),
        "the false positive rate": lambda tp, fp, fn, tn: fp / (fp + tn),
        "the size of the change in recall": lambda tp, fp, fn, tn: abs(gains(tp / (tp + fn))),
        "the number of new positives": lambda tp, fp, fn, tn: gains(tp),
        "the number of new negatives": lambda tp, fp, fn, tn: gains(fp),
    }
    totals: dict[str, Callable[[Array, Array], Any]] = {
        "adds those up": lambda steps, y: steps.sum(),
        "takes their mean": lambda steps, y: steps.mean(),
        "takes their mean, with a 0 for flagging nothing": lambda steps, y: (
            steps.sum() / (len(steps) + 1)
        ),
        "divides their sum by the number of positives": lambda steps, y: steps.sum() / y.sum(),
        "divides their sum by the number of rows": lambda steps, y: steps.sum() / len(y),
        "keeps only the first": lambda steps, y: steps[0],
        "keeps only the last": lambda steps, y: steps[-1],
    }
    rates = {name: counts.formula(text) for name, text in heights.items()}

    def model(
        y: Array, s: Array, step: int, timing: str, width: str, height: str, total: str
    ) -> float:
        four = cuts(y, s)[1][:, :-1][:, ::step]
        return totals[total](timings[timing](rates[height](*four)) * widths[width](*four), y)

    for step, timing, width, height, total in itertools.product(
        (-1, 1), timings, widths, heights, totals
    ):
        start = "highest" if step < 0 else "lowest"
        yield Mistake(
            "Sums the wrong steps",
            f"At each distinct score, {start} first, it multiplies {timing.format(height)} by "
            f"{width}, and {total}.",
            partial(model, step=step, timing=timing, width=width, height=height, total=total),
        )


def rates(rng: np.random.Generator) -> Iterator[Args]:
    for prevalence in (0.1, 0.01, 0.3, 0.5, 0.002, 0.8) * 2:
        yield int(rng.integers(40, 100)) / 100, int(rng.integers(1, 300)) / 1000, prevalence


def precision_at_prevalence(tpr: float, fpr: float, prevalence: float) -> float:
    ham = 1 - prevalence
    four = prevalence * tpr, ham * fpr, prevalence * (1 - tpr), ham * (1 - fpr)
    return counts.scored(metrics.precision_score, *four)


def wrong_columns(cases: list[Case]) -> Iterator[Mistake]:
    columns: dict[str, Callable[..., Array]] = {
        "the fraud column": lambda p, classes: p[:, classes == "fraud"].ravel(),
        "column 1, wherever fraud is": lambda p, classes: p[:, 1],
        "column 0, wherever fraud is": lambda p, classes: p[:, 0],
        "the other class's column": lambda p, classes: p[:, classes != "fraud"].ravel(),
        "the larger of the two columns": lambda p, classes: p.max(axis=1),
    }
    uses: dict[str, Callable[..., float]] = {
        "It ranks by {}.": AP,
        "It takes {}, and turns it into labels at 0.5, which throws the ranking "
        "away.": lambda y, s: AP(y, s >= 0.5),
        "It takes {}, and turns it into labels above 0.5, which throws the ranking "
        "away.": lambda y, s: AP(y, s > 0.5),
        "It takes {}, and computes AUC.": AUC,
        "It takes {}, and the area under straight lines.": lambda y, s: metrics.auc(
            *metrics.precision_recall_curve(y, s)[1::-1]
        ),
        "It takes {}, with the other class as the positive one.": lambda y, s: AP(~y, s),
    }
    for k in (0, 1):
        text = f"It scores `classes[{k}]` as the positive class, whether or not that is fraud."
        yield Mistake("Wrong positive class", text, lambda y, p, c, k=k: AP(y == c[k], p[:, k]))
    titles = [
        "Wrong column",
        *["Labels instead of scores"] * 2,
        "Computes AUC",
        "Trapezoid",
        "Wrong positive class",
    ]
    for title, (text, use) in zip(titles, uses.items(), strict=True):
        for words, column in columns.items():
            yield Mistake(
                title,
                text.format(words),
                lambda y, p, c, use=use, column=column: use(y == "fraud", column(p, c)),
            )


def grades(score: str = "birads") -> tuple[Array, Array]:
    return masses().malignant.to_numpy(), masses().eval(score).to_numpy(dtype=float)


def both_areas(y_true: Array, scores: Array) -> list[float]:
    return [AUC(y_true, scores), AP(y_true, scores)]


def for_grades(part: int, mistake: Mistake) -> Mistake:
    """One of the functions' mistakes, made in one of the two figures for the grades."""

    def model() -> list[float]:
        areas = both_areas(*grades())
        areas[part] = mistake.model(*grades())  # type: ignore[misc]
        return areas

    return Mistake(mistake.title, f"Look at your {('AUC', 'AP')[part]}. {mistake.text}", model)


def screening(rule: str = "birads == 5", prevalence: float = 0.02) -> float:
    tp, fp, fn, tn = rule_counts(rule)
    return precision_at_prevalence(tp / (tp + fn), fp / (fp + tn), prevalence)


SEVEN_MESSAGE_AUC_MISTAKES: list[Mistake | Search] = [
    *(Mistake(m.title, m.text, lambda model=m.model: model(*SEVEN)) for m in PAIR_MISTAKES),
    Mistake(
        "Wrong number of pairs",
        "That divides the wins by the 7 messages, not by the pairs.",
        lambda: 9.5 / 7,
    ),
    Mistake(
        "Wrong number of pairs",
        "That divides by all 21 pairs, also those within a class.",
        lambda: 9.5 / 21,
    ),
    Mistake("Computes AP", "That is the average precision.", lambda: AP(*SEVEN)),
    lambda cases: [
        Mistake(
            "Wins miscounted",
            "You divide by the right number of pairs, but the wins are miscounted.",
            test=lambda got: 0.5 < got < 1 and abs(got * 24 - np.round(got * 24)) < 0.012,
        )
    ],
]

ROC_AUC_MISTAKES: list[Mistake | Search] = [
    *PAIR_MISTAKES,
    Mistake(
        "Never below a half",
        "It returns the larger of AUC and 1 − AUC. An AUC can be below 0.5.",
        lambda y, s: 0.5 + abs(AUC(y, s) - 0.5),
    ),
    *(
        Mistake(
            "Labels used as positions",
            "It indexes with the labels, as in `scores[y_true]`. Integers pick positions 0 and 1; "
            "a mask needs `y_true == 1`.",
            lambda y, s, other=other: AUC(np.repeat([1, 0], len(y)), np.append(s[y], s[other(y)])),
        )
        for other in (np.invert, lambda y: 1 - y)
    ),
    Mistake("Computes AP", "It computes the average precision.", AP),
    Mistake(
        "Compares means",
        "It subtracts the negatives' mean score from the positives'.",
        lambda y, s: s[y == 1].mean() - s[y == 0].mean(),
    ),
    Mistake(
        "Pairs by position",
        "It compares the first positive only with the first negative, the second with the second, "
        "and so on.",
        lambda y, s: np.mean(
            [(a > b) + (a == b) / 2 for a, b in zip(s[y == 1], s[y == 0], strict=False)]
        ),
    ),
    on_roc("Its curve does not start at (0, 0), where nothing is flagged.", slice(1, None)),
    on_roc(
        "Its curve stops before (1, 1), as when it flags with `>` and so never flags everything.",
        slice(-1),
    ),
    wrong_fractions,
    at_one_threshold,
    wrong_sums,
]

PRECISION_AT_PREVALENCE_MISTAKES: list[Mistake | Search] = [
    *(
        Mistake(title, f"It computes `{formula}`, {remark}.", function_of(RATES, formula))
        for title, formula, remark in [
            (
                "Ignores prevalence",
                "tpr / (tpr + fpr)",
                "which holds only if the classes are equally common",
            ),
            (
                "False alarms from all messages",
                "prevalence * tpr / (prevalence * tpr + fpr)",
                "as if every message, and not only ham, could be a false alarm",
            ),
            (
                "Catches only",
                "prevalence * tpr",
                "the share of all messages that are caught spam",
            ),
            (
                "Catches per false alarm",
                "prevalence * tpr / ((1 - prevalence) * fpr)",
                "the catches for each false alarm",
            ),
            (
                "Computes accuracy",
                "prevalence * tpr + (1 - prevalence) * (1 - fpr)",
                "which is accuracy",
            ),
            ("Computes recall", "tpr", "which is recall"),
            (
                "Specificity for FPR",
                "prevalence * tpr / (prevalence * tpr + (1 - prevalence) * (1 - fpr))",
                "which counts the delivered ham as false alarms",
            ),
            (
                "Classes exchanged",
                "(1 - prevalence) * tpr / ((1 - prevalence) * tpr + prevalence * fpr)",
                "which takes `prevalence` as the share of ham",
            ),
        ]
    ),
    near(RATES, "prevalence * tpr / (prevalence * tpr + (1 - prevalence) * fpr)"),
    family(
        "Wrong shares",
        RATES,
        "{a} * {b} / ({c} * {b} + {d} * {e})",
        {},
        a=SHARES,
        b=ALL_RATES,
        c=SHARES,
        d=SHARES,
        e=ALL_RATES,
    ),
]

GRADE_AREAS_MISTAKES: list[Mistake | Search] = [
    *(
        Mistake(
            "Labels instead of scores",
            f"These belong to the yes-or-no rule `{rule}`, not to the grades.",
            lambda rule=rule: both_areas(*grades(rule)),
        )
        for rule in ("birads >= 4", "birads >= 5")
    ),
    Mistake(
        "Ranking reversed",
        "These rank the lowest grade first.",
        lambda: both_areas(*grades("-birads")),
    ),
    Mistake(
        "Wrong positive class",
        "These take benign as the positive class.",
        lambda: both_areas(1 - grades()[0], grades()[1]),
    ),
    Mistake(
        "Chance level",
        "Your AP is the prevalence, which is what guessing would score.",
        lambda: [AUC(*grades()), grades()[0].mean()],
    ),
    *(for_grades(0, mistake) for mistake in PAIR_MISTAKES[:4]),
    *(for_grades(1, mistake) for mistake in (AP_MISTAKES[0], *AP_MISTAKES[3:5])),
]

RARE_CANCER_PRECISION_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "False alarms from all masses",
        "That applies the false positive rate to all the masses, not to the 98% that are benign.",
        lambda: 1 / (1 + (31 / 423) / (0.02 * 285 / 392)),
    ),
    Mistake(
        "Precision scaled",
        "That is the old precision times 0.02.",
        lambda: 285 / 316 * 0.02,
    ),
    Mistake(
        "Precision scaled",
        "That shrinks the old precision in proportion to the prevalence.",
        lambda: 285 / 316 * 0.02 / (392 / 815),
    ),
    Mistake(
        "Precision for TPR",
        "That takes the old precision as the true positive rate.",
        lambda: precision_at_prevalence(285 / 316, 31 / 423, 0.02),
    ),
    Mistake(
        "Rates of all masses",
        "That takes TP and FP as shares of all the masses, not each of its own class.",
        lambda: precision_at_prevalence(285 / 815, 31 / 815, 0.02),
    ),
    Mistake(
        "Prevalence unchanged",
        "That is the precision in this data, where nearly half are malignant.",
        lambda: screening(prevalence=masses().malignant.mean()),
    ),
    Mistake(
        "Ignores prevalence",
        "That is TPR / (TPR + FPR), the precision if half are malignant.",
        lambda: screening(prevalence=0.5),
    ),
    Mistake(
        "Wrong prevalence",
        "That is the precision if 20% are malignant. 2% is 0.02.",
        lambda: screening(prevalence=0.2),
    ),
    Mistake(
        "Another rule",
        "That belongs to the rule `birads >= 4`.",
        lambda: screening("birads >= 4"),
    ),
    Mistake(
        "Wrong false positive rate",
        "That takes 1 − precision as the false positive rate.",
        lambda: precision_at_prevalence(285 / 392, 31 / 316, 0.02),
    ),
    Mistake(
        "Specificity for FPR",
        "That takes specificity as the false positive rate.",
        lambda: precision_at_prevalence(285 / 392, 392 / 423, 0.02),
    ),
]
