"""The known mistakes of lesson 03, and the calculations that they are variations of."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from sklearn import metrics

from checkers import counts
from checkers.mammography import masses
from checkers.mistakes import Args, Array, Mistake, Search, Trait, close
from checkers.thresholds import (
    Goal,
    aims_at,
    best_threshold,
    cuts,
    other_goal,
    ratings,
    reaches,
    where,
)

REVIEWS = np.array([1, 1, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0])
REVIEW_SCORES = np.array([95, 85, 80, 70, 65, 60, 55, 45, 40, 35, 30, 25, 20, 10, 5]) / 100
PRECISION, RECALL, F1 = (
    counts.formula(counts.METRICS[name]) for name in ("precision", "recall", "F1")
)
RATES = {
    name: counts.formula(counts.METRICS[name])
    for name in (
        "precision",
        "recall",
        "specificity",
        "accuracy",
        "the false positive rate",
        "the share flagged",
        "F1",
    )
}
RATES["the share of all rows that are caught positives"] = counts.formula(
    "tp / (tp + fp + fn + tn)"
)
RATES["the number flagged, over the number of positives,"] = counts.formula("(tp + fp) / (tp + fn)")
RATES["the share of the positives that are missed"] = counts.formula("fn / (tp + fn)")
OTHER_GOALS = {
    name: (counts.METRICS | counts.RARER_METRICS)[name]
    for name in (
        "precision",
        "accuracy",
        "balanced accuracy",
        "F1 of the negative class",
        *counts.RARER_METRICS,
        "recall",
        "specificity",
    )
} | {
    "closeness of precision to recall": "-abs(precision - recall)",
    "F2": "5 * tp / (5 * tp + 4 * fn + fp)",
    "F0.5": "5 * tp / (5 * tp + fn + 4 * fp)",
    "macro F1 of both classes": "tp / (2 * tp + fp + fn) + tn / (2 * tn + fp + fn)",
    "weighted F1 of both classes": "(tp + fn) * tp / (2 * tp + fp + fn) "
    "+ (tn + fp) * tn / (2 * tn + fp + fn)",
}


def extreme(end: str, rate: Goal, meets: Callable[..., Any] = np.greater_equal) -> Goal:
    """The goal of the "highest" or "lowest" threshold whose `rate` meets a target."""

    def goal(tp: Array, fp: Array, fn: Array, tn: Array, target: float) -> Array:
        return where(meets(rate(tp, fp, fn, tn), target), fn + tn if end == "highest" else tp + fp)

    return goal


def other_conditions(end: str, name: str) -> list[Mistake]:
    """The ways to miss the `end` threshold at which the rate `name` is at least the target."""
    rate = RATES[name]
    relations = {
        "at least": np.greater_equal,
        "above": np.greater,
        "at most": np.less_equal,
        "below": np.less,
    }
    titles = {"at least": "Wrong end of the range", "above": "Target itself left out"}
    mistakes = [
        other_goal(
            titles.get(words, "Wrong comparison") if other == name else "Wrong metric",
            f"It returns the {side} threshold at which {other} is {words} the target.",
            extreme(side, RATES[other], meets),
        )
        for other in dict.fromkeys([name, *RATES])
        for words, meets in list(relations.items())[: None if other == name else 1]
        for side in sorted(["highest", "lowest"], key=end.__ne__)
        if (side, other, words) != (end, name, "at least")
    ]

    def in_row_order(which: int) -> Callable[..., float]:
        def model(y_true: Array, scores: Array, target: float) -> float:
            good = cuts(y_true, scores)[0][ratings(rate, y_true, scores) >= target]
            return scores[np.isin(scores, good)][which]

        return model

    return [
        *mistakes,
        other_goal(
            "Wrong comparison",
            f"It looks for a {name} exactly equal to the target.",
            lambda *args: where(rate(*args[:4]) == args[4], 0 * args[0]),
        ),
        other_goal(
            "Nearest to the target",
            f"It returns the threshold whose {name} is nearest to the target, even from below.",
            lambda *args: -np.abs(rate(*args[:4]) - args[4]),
        ),
        other_goal(
            "Ignores the target",
            f"It returns the threshold with the best {name}, whatever the target.",
            rate,
        ),
        *(
            Mistake(
                "Scores not sorted",
                f"It goes through the scores in row order, and returns the {word} that meets the "
                "target.",
                in_row_order(which),
            )
            for word, which in [("first", 0), ("last", -1)]
        ),
        Mistake(
            "Metric instead of threshold",
            f"It returns a {name} that meets the target, not the threshold that gives it.",
            test=lambda got, y, s, target: got >= target and float(got) in ratings(rate, y, s),
        ),
        Mistake(
            "Target instead of threshold",
            "It returns the target itself.",
            lambda y, s, target: target,
        ),
    ]


def until_it_fails(holds: Array) -> Array:
    """Rate the cuts as a search does that comes down from the top, and stops at a failure."""
    return np.append(np.cumprod(holds[-2::-1])[::-1], 1) * np.arange(len(holds), 0, -1)


def first_peak(f1: Array) -> Array:
    falls = np.append(np.diff(f1) < 0, True)
    return np.arange(len(f1)) == falls.argmax()


def kth_positive(rounded: Callable[[float], Any]) -> Callable[..., float]:
    def model(y_true: Array, scores: Array, target: float) -> float:
        ranked = np.sort(scores[y_true == 1])[::-1]
        return ranked[int(rounded(target * len(ranked))) - 1]

    return model


def from_roc_curve(y_true: Array, scores: Array, target: float) -> float:
    _, tpr, thresholds = metrics.roc_curve(y_true, scores)
    return thresholds[np.argmax(tpr >= target)]


def four_counts(y_true: Array, flagged: Array) -> Args:
    return tuple(metrics.confusion_matrix(y_true, flagged, labels=[1, 0]).T.flat)


def precision_and_recall(*four: int) -> list[float]:
    return [
        counts.scored(metric, *four) for metric in (metrics.precision_score, metrics.recall_score)
    ]


@cache
def scorecard(part: str) -> tuple[Array, Array]:
    """The labels and points of the "validation" masses, the "test" masses or "all"."""
    rows = masses()[
        {"validation": slice(0, None, 2), "test": slice(1, None, 2), "all": slice(None)}[part]
    ]
    return rows.malignant.to_numpy(), (rows.age + 10 * rows.mass_shape + 5 * rows.margin).to_numpy()


def at(threshold: Array, part: str, flags: Callable[..., Any] = np.greater_equal) -> list[float]:
    y_true, points = scorecard(part)
    return precision_and_recall(*four_counts(y_true, flags(points, float(threshold))))


RECALL_FLOOR = extreme("highest", RECALL)


def chosen_on(
    part: str, goal: Goal = RECALL_FLOOR, target: float = 0.9, shift: int = 0
) -> Callable[..., bool]:
    return lambda got: aims_at(goal, shift)(got, *scorecard(part), target)


REVIEW_METRICS_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Threshold left out",
        "These leave out the review whose score is exactly 0.6. The rule is `>=`.",
        lambda: precision_and_recall(*four_counts(REVIEWS, REVIEW_SCORES > 0.6)),
    ),
    counts.other_metrics_of(
        lambda: four_counts(REVIEWS, REVIEW_SCORES >= 0.6), ("precision", "recall")
    ),
]

APPLY_THRESHOLD_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Threshold left out",
        "It flags `score > threshold`, so a score exactly on the threshold gets through.",
        np.greater,
    ),
    Mistake("Flags the low scores", "It flags `score < threshold`.", np.less),
    Mistake("Flags the low scores", "It flags `score <= threshold`.", np.less_equal),
    Mistake("Flags equal scores", "It flags only `score == threshold`.", np.equal),
    Mistake(
        "Ignores the threshold",
        "It flags `score >= 0.5`, whatever `threshold` is.",
        lambda s, t: s >= 0.5,
    ),
    Mistake(
        "Ignores the threshold",
        "It flags `score > 0.5`, whatever `threshold` is.",
        lambda s, t: s > 0.5,
    ),
    Mistake(
        "Ignores the threshold",
        "It rounds the scores, whatever `threshold` is.",
        lambda s, t: s.round(),
    ),
    *(
        Mistake(
            "Scores changed first",
            f"It compares the threshold with {what}.",
            lambda s, t, change=change: change(s) >= t,
        )
        for what, change in {
            "the scores rounded to 1 decimal": lambda s: s.round(1),
            "the scores rounded to 2 decimals": lambda s: s.round(2),
            "the scores rounded to 3 decimals": lambda s: s.round(3),
            "the scores cut down to whole numbers": np.trunc,
            "the scores put through a sigmoid": lambda s: 1 / (1 + np.exp(-s)),
            "the scores rescaled to run from 0 to 1": lambda s: (s - s.min()) / np.ptp(s),
        }.items()
    ),
    Mistake(
        "Scores sorted",
        "It sorts the scores, so the labels no longer line up with the rows.",
        lambda s, t: np.sort(s) >= t,
    ),
    Mistake(
        "Sign ignored",
        "It compares the size of a score, without its sign.",
        lambda s, t: np.abs(s) >= t,
    ),
    *(
        Mistake("Not labels", f"It returns {what}, not a 0 or a 1 for each score.", model)
        for what, model in {
            "the scores that are flagged": lambda s, t: s[s >= t],
            "the positions that are flagged": lambda s, t: np.flatnonzero(s >= t),
            "the result of `np.where`, which is positions": lambda s, t: np.where(s >= t),
            "the number flagged": lambda s, t: np.sum(s >= t),
            "only the 1s": lambda s, t: np.ones(np.sum(s >= t)),
            "1 and -1": lambda s, t: np.where(s >= t, 1, -1),
            "the score itself where it is flagged": lambda s, t: np.where(s >= t, s, 0),
            "the score itself where it is not flagged": lambda s, t: np.where(s >= t, 1, s),
            "the scores as they were": lambda s, t: s,
        }.items()
    ),
    Mistake(
        "Positions compared",
        "It compares each position, not each score.",
        lambda s, t: np.arange(len(s)) >= t,
    ),
]

APPLY_THRESHOLD_TRAITS = [
    Trait("a score is exactly on the threshold", lambda s, t: t in s),
    Trait(
        "a score is on the threshold or very near it",
        lambda s, t: np.abs(s - t).min() < 0.01,
        "Is anything rounded?",
    ),
    Trait(
        "the threshold is above 1",
        lambda s, t: t > 1,
        "Is a new label compared again, as if it were a score?",
    ),
    Trait(
        "the threshold is 0 or less",
        lambda s, t: t <= 0,
        "Is a new label compared again, or 0 taken for no threshold?",
    ),
    Trait(
        "a score or the threshold is not between 0 and 1",
        lambda s, t: min(*s, t) < 0 or max(*s, t) > 1,
    ),
]

BEST_F1_THRESHOLD_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "F1 instead of threshold",
        "It returns the best F1, not the threshold that gives it.",
        lambda y, s: ratings(F1, y, s).max(),
    ),
    Mistake(
        "Threshold and F1",
        "It returns the best F1 together with a threshold. Return the threshold alone.",
        test=lambda got, y, s: (
            len(got) == 2 and any(close(x, ratings(F1, y, s).max()) for x in got)
        ),
    ),
    other_goal(
        "NaN wins",
        "Where a threshold catches no positive, precision and recall are both 0, and F1 computed "
        "from them is NaN. It returns that threshold: `argmax` takes NaN as largest.",
        lambda tp, fp, fn, tn: np.where((tp == 0) & (fp > 0), 2, F1(tp, fp, fn, tn)),
    ),
    other_goal(
        "Stops at the first peak",
        "It comes up from the lowest score, and stops when F1 first falls. It can rise again.",
        lambda *four: first_peak(F1(*four)),
    ),
    other_goal(
        "Stops at the first peak",
        "It comes down from the top score, and stops when F1 first falls. It can rise again.",
        lambda *four: first_peak(F1(*four)[::-1])[::-1],
    ),
    lambda cases: (
        other_goal(
            "Wrong metric",
            f"It returns the threshold with the highest {name.removeprefix('the ')}.",
            counts.formula(text),
        )
        for name, text in OTHER_GOALS.items()
    ),
]

THRESHOLD_FOR_RECALL_MISTAKES: list[Mistake | Search] = [
    other_goal(
        "Wrong end of the range",
        "It returns the lowest threshold that reaches the target, and that always flags "
        "everything.",
        extreme("lowest", RECALL),
    ),
    Mistake(
        "Dropped thresholds",
        "Its results are those of `roc_curve`, which by default drops some thresholds.",
        from_roc_curve,
    ),
    *(
        Mistake(
            "Positives needed miscounted",
            f"It takes the number of positives to catch as `target` times their number, {how}.",
            kth_positive(rounded),
        )
        for how, rounded in {
            "rounded down": lambda needed: np.floor(needed),
            "rounded up, plus 1": lambda needed: np.ceil(needed) + 1,
            "rounded to the nearest": lambda needed: np.round(needed),
        }.items()
    ),
    *(
        Mistake(
            "Quantile",
            f"It returns the `{share}` quantile of {whose}, as `np.quantile` interpolates it.",
            model,
        )
        for share, whose, model in [
            (
                "1 - target",
                "the positives' scores",
                lambda y, s, t: np.quantile(s[y == 1], 1 - t),
            ),
            ("target", "the positives' scores", lambda y, s, t: np.quantile(s[y == 1], t)),
            ("1 - target", "all the scores", lambda y, s, t: np.quantile(s, 1 - t)),
        ]
    ),
    lambda cases: other_conditions("highest", "recall"),
    other_goal(
        "Best precision instead",
        "Among the thresholds with enough recall it returns the most precise, not the highest.",
        lambda *args: where(RECALL(*args) >= args[4], PRECISION(*args)),
    ),
    Mistake(
        "Counts from the wrong end",
        "It counts `target` times the positives up from the lowest score, not down from the "
        "highest.",
        lambda y, s, target: -kth_positive(np.floor)(y, -s, target),
    ),
]

THRESHOLD_FOR_RECALL_TRAITS = [
    Trait("the target is 1", lambda y, s, target: target == 1),
    Trait("the target is below 1", lambda y, s, target: target < 1),
    Trait(
        "some recall equals the target exactly",
        lambda y, s, target: (target * y.sum()) % 1 == 0,
        "Equal is enough.",
    ),
    Trait("no recall equals the target exactly", lambda y, s, target: (target * y.sum()) % 1),
]

THRESHOLD_FOR_PRECISION_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Stops at the first dip",
        "It stops as soon as precision is below the target. Lower down, it can recover.",
        test=lambda got, y, s, target: (
            (ratings(PRECISION, y, s)[-2] < target and got >= s.max())
            or reaches(lambda *args: until_it_fails(PRECISION(*args[:4]) >= target))(got, y, s)
        ),
    ),
    other_goal(
        "Stops at the first dip",
        "It comes up from the lowest score, and stops at the first threshold that falls short.",
        lambda tp, fp, fn, tn, target: where(
            np.cumprod(PRECISION(tp, fp, fn, tn) >= target), fn + tn
        ),
    ),
    lambda cases: other_conditions("lowest", "precision"),
    other_goal(
        "Stops at the first dip",
        "It stops as soon as precision is not above the target. Equal is enough, and it can "
        "recover lower down.",
        lambda *args: where(
            np.arange(len(args[0])) < len(args[0]) - 1, until_it_fails(PRECISION(*args) > args[4])
        ),
    ),
]

THRESHOLD_FOR_PRECISION_TRAITS = [
    Trait(
        "some precision equals the target exactly",
        lambda y, s, target: target in ratings(PRECISION, y, s),
        "Equal is enough.",
    ),
    Trait(
        "precision dips below the target and then recovers",
        lambda y, s, target: (np.diff(1 * (ratings(PRECISION, y, s) >= target)) > 0).any(),
    ),
]

BIOPSY_THRESHOLD_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Not in points",
        "That is between 0 and 1, but the threshold is a number of points.",
        test=lambda got: 0 <= got <= 1,
    ),
    Mistake(
        "Chosen on test",
        "That is the answer for the test masses, which must have no say in the choice.",
        test=chosen_on("test"),
    ),
    Mistake(
        "Chosen on all the data",
        "That is the answer for all the masses, test included.",
        test=chosen_on("all"),
    ),
    Mistake(
        "Flags everything",
        "That flags every mass: it is the lowest threshold with enough recall.",
        test=chosen_on("validation", extreme("lowest", RECALL)),
    ),
    Mistake(
        "Best F1",
        "That is the threshold with the best F1, which is another goal.",
        test=chosen_on("validation", F1),
    ),
    Mistake(
        "One threshold too high",
        "That is one score too high: its recall is just short.",
        test=chosen_on("validation", shift=1),
    ),
    Mistake(
        "One threshold too low",
        "That is one score too low: the next one up has enough recall too.",
        test=chosen_on("validation", shift=-1),
    ),
    Mistake(
        "Lower than needed",
        "That finds enough cancers, but a higher threshold would too, with fewer biopsies.",
        test=lambda got: at(got, "validation")[1] >= 0.9,
    ),
    Mistake(
        "Recall too low",
        "On the validation masses, that finds less than 90% of the cancers.",
        test=lambda got: at(got, "validation")[1] < 0.9,
    ),
]

BIOPSY_TEST_METRICS_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Reported on validation",
        "These are the validation figures, on which the threshold was chosen.",
        lambda t: at(t, "validation"),
    ),
    Mistake(
        "Reported on all the data",
        "These are the figures for all the masses, validation included.",
        lambda t: at(t, "all"),
    ),
    Mistake(
        "Threshold left out",
        "These flag `points > threshold`. The rule is `>=`.",
        lambda t: at(t, "test", np.greater),
    ),
    Mistake(
        "Chosen again on test",
        "These belong to a threshold chosen anew on the test masses.",
        lambda t: at(np.array(best_threshold(RECALL_FLOOR, *scorecard("test"), 0.9)), "test"),
    ),
]
