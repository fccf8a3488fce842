"""Checkers for lesson 09."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import stats

from checkers import counts
from checkers.exercise import Choice, Function, Value, Written
from checkers.formulas import function_of, near
from checkers.lessons.recipes import Departure, departures
from checkers.mammography import rule_counts
from checkers.mistakes import Args, Array, Case, Mistake, Search, Trait, attempt
from helpers import load_fraud

TITLE = "How sure are you?"

AUDIT = (18, 12, 7, 463)
Z = 1.96
TOLERANCE = 2e-5  # lets both 1.96 and SciPy's exact z pass
CENTRE = "(p + z ** 2 / (2 * n)) / (1 + z ** 2 / n)"
REACH = "z * sqrt(p * (1 - p) / n + z ** 2 / (4 * n ** 2)) / (1 + z ** 2 / n)"
OTHER_ROOTS = (
    "z * sqrt((p * (1 - p) / n + z ** 2 / (4 * n ** 2)) / (1 + z ** 2 / n))",
    "z * sqrt(p * (1 - p) / n + z ** 2 / (4 * n ** 2) / (1 + z ** 2 / n))",
    "z * (sqrt(p * (1 - p) / n) + z ** 2 / (4 * n ** 2)) / (1 + z ** 2 / n)",
)
right_centre, right_reach = (function_of("p, n, z", formula) for formula in (CENTRE, REACH))
payments = cache(load_fraud)


def audit(*, count: str = "tp", total: str = "tp + fp") -> tuple[int, int]:
    return counts.formula(count)(*AUDIT), counts.formula(total)(*AUDIT)


def scipy_interval(successes: int, n: int, method: str = "wilson", level: float = 0.95) -> Array:
    return np.array(stats.binomtest(successes, n).proportion_ci(level, method))


def shortcut(successes: int, n: int) -> Array:
    p = successes / n
    return p + np.array([-Z, Z]) * np.sqrt(p * (1 - p) / n)


def trials(rng: np.random.Generator) -> Iterator[Args]:
    for n in (5, 8, 13, 20, 37, 60, 150, 400, 2500):
        yield int(rng.integers(1, n)), n
    yield from [(7, 7), (0, 12), (1, 1), (199, 200)]


def wilson(
    successes: int,
    n: int,
    *,
    z: float = Z,
    centre: Callable[..., float] = right_centre,
    reach: Callable[..., float] = right_reach,
    ends: Callable[..., Any] = lambda centre, reach: (centre - reach, centre + reach),
    p: Callable[[int, int], float] = lambda successes, n: successes / n,
) -> Any:
    # NumPy's floats give NaN where a wrong formula would raise.
    terms = np.float64(p(successes, n)), np.float64(n), z
    return ends(centre(*terms), reach(*terms))


def wilson_slips(cases: list[Case]) -> Iterator[Mistake]:
    """The two ends give away the answer's centre and reach, so each is examined by itself."""
    if any(case.got.shape != (2,) for case in cases):
        return
    successes, n = np.array([case.args for case in cases], dtype=float).T
    low, high = np.array([case.got for case in cases]).T

    def gives(formula: Any, values: Array) -> bool:
        results = attempt(formula, successes / n, n, Z)
        return results is not None and np.allclose(results, values, rtol=2e-4, atol=TOLERANCE)

    titles, remarks = [], []
    for part, formula, values in [
        ("centre", CENTRE, (low + high) / 2),
        ("reach", REACH, (high - low) / 2),
    ]:
        if gives(function_of("p, n, z", formula), values):
            remarks.append(f"Its {part} is right.")
            continue
        slip = next((s for s in _slips(formula)(cases) if gives(s.model, values)), None)
        titles.append(slip.title if slip else "")
        text = slip.text if slip else f"Its {part} is not the formula's."
        remarks.append(text.replace("Its results are those of", f"Its {part} is"))
    if any(titles) or len(titles) == 1:
        title = next(filter(None, titles), "Only one piece is right")
        yield Mistake(title, " ".join(remarks), test=lambda *_: True)


@cache
def _slips(formula: str) -> Search:
    # With its own brackets, a term is one thing that can be left out.
    return near("p, n, z", formula, re.sub(r"z \*\* 2 / \(.*?\)", r"(\g<0>)", formula))


OTHER_INTERVALS: dict[str, Callable[..., Array]] = {
    "the shortcut, `p ± z * sqrt(p * (1 - p) / n)`, which fails near 0 and 1": shortcut,
    "the shortcut, cut off at 0 and 1": lambda *args: shortcut(*args).clip(0, 1),
    "the exact (Clopper–Pearson) interval, SciPy's default": partial(
        scipy_interval, method="exact"
    ),
    "Wilson's interval with a continuity correction": partial(scipy_interval, method="wilsoncc"),
}


def two_models(rng: np.random.Generator) -> Iterator[Args]:
    for size in (6, 7, 8, 10, 12, 15, 20, 25, 30, 40):
        y_true = rng.permutation([0, 1, *rng.integers(2, size=size - 2)])
        first, second = (y_true ^ (rng.permutation(size) < size * share) for share in (0.2, 0.45))
        yield y_true, first, second, rng.integers(size, size=(size + 5, size))


def gain(
    y_true: Array,
    first: Array,
    second: Array,
    resamples: Array,
    *,
    percentiles: tuple[float, float] = (2.5, 97.5),
    fixed: str = "",
    combine: Callable[..., Array] = np.subtract,
    summary: Callable[..., Any] | None = None,
    total: Callable[..., Array] = np.mean,
) -> Any:
    def accuracy(name: str, predicted: Array) -> Array:
        truth = (
            y_true if f"{name} labels" in fixed or name + " rows" in fixed else y_true[resamples]
        )
        guess = (
            predicted
            if f"{name} predictions" in fixed or name + " rows" in fixed
            else predicted[resamples]
        )
        return total(np.broadcast_to(truth == guess, resamples.shape), axis=1)

    a, b = accuracy("first", first), accuracy("second", second)
    return summary(a, b, percentiles) if summary else np.percentile(combine(a, b), percentiles)


def grade_five(
    *,
    rule: str = "birads >= 5",
    count: str = "tp",
    total: str = "tp + fp",
    interval: Callable[..., Any] = scipy_interval,
) -> Array:
    return interval(*(int(counts.formula(part)(*rule_counts(rule))) for part in (count, total)))


@cache
def margin(
    *,
    split: str = "validation",
    count_on: str | None = None,
    model: str = "logistic",
    rank: int | None = None,
    shift: int = 0,
    index: int = -1,
    alerts: bool = False,
) -> tuple[int, int]:
    rows = payments(split)
    frauds = np.sort(rows[model][rows.is_fraud == 1])[::-1]
    ranks = np.arange(1, len(frauds))
    sure = stats.beta.sf(0.8, ranks, len(frauds) - ranks + 1) >= 0.95
    k = (rank or ranks[sure][0]) + shift
    rows = payments(count_on or split)
    flagged = rows[model].to_numpy() >= frauds[k + index]
    return k, np.sum(flagged & ((rows.is_fraud.to_numpy() == 0) | alerts))


OTHER_SHARES = [
    Departure(
        f"Computes {name}",
        f"This is for {name}, `{count}` out of `{total}`.",
        count=count,
        total=total,
    )
    for name, count, total in [
        ("recall", "tp", "tp + fn"),
        ("specificity", "tn", "tn + fp"),
        ("accuracy", "tp + tn", "tp + fp + fn + tn"),
        ("the negative predictive value", "tn", "tn + fn"),
        ("the false discovery rate", "fp", "tp + fp"),
        ("the share flagged", "tp + fp", "tp + fp + fn + tn"),
    ]
] + [
    Departure(
        "Whole set as denominator", "This takes TP out of all the cases.", total="tp + fp + fn + tn"
    )
]

EXERCISES = [
    Value(
        "precision_evidence",
        "The Wilson interval",
        oracle=audit,
        parts=("successes", "n"),
        mistakes=[
            *departures(
                audit,
                *OTHER_SHARES,
                Departure(
                    "Failures for n",
                    "`n` is the false alarms alone, without the catches.",
                    total="fp",
                ),
                Departure(
                    "Misses counted",
                    "`n` includes the misses, which raised no alert.",
                    total="tp + fp + fn",
                ),
                Departure(
                    "Share for count",
                    "The first number is precision itself, not a count.",
                    count="precision",
                ),
            ),
        ],
        question="Precision is which count, out of which count?",
        hints=["Write precision as a fraction. Its top is `successes`, and its bottom is `n`."],
    ),
    Function(
        "wilson_interval",
        "The Wilson interval",
        oracle=lambda successes, n: scipy_interval(successes, n),
        examples=[(6, 10)],
        generate=trials,
        tolerance=TOLERANCE,
        parts=("low", "high"),
        mistakes=[
            *(
                Mistake("Another interval", f"It computes {name}.", model)
                for name, model in OTHER_INTERVALS.items()
            ),
            *departures(
                wilson,
                *(
                    Departure("Wrong z", f"It uses z = {z}, where 95% needs 1.96.", z=z)
                    for z in (0.95, 1, 1.64, 1.645, 1.65, 2, 2.576, 2.58)
                ),
                Departure(
                    "Centred on the measured share",
                    "It is centred on `p`. Wilson's centre is pulled towards 0.5.",
                    centre=lambda p, n, z: p,
                ),
                *(
                    Departure(
                        "Misplaced brackets",
                        f"Its reach is `{formula}`: the root covers the wrong part.",
                        reach=function_of("p, n, z", formula),
                    )
                    for formula in OTHER_ROOTS
                ),
                Departure(
                    "Centre and reach",
                    "It returns the centre and the reach, not the two ends.",
                    ends=lambda c, r: (c, r),
                ),
                Departure("Width for interval", "It returns only the reach.", ends=lambda c, r: r),
                Departure(
                    "Width for interval", "It returns only the width.", ends=lambda c, r: 2 * r
                ),
                Departure(
                    "Reach halved",
                    "It goes only half of the reach to each side.",
                    ends=lambda c, r: (c - r / 2, c + r / 2),
                ),
                Departure(
                    "Count for share",
                    "It uses `successes` where the share `p` belongs.",
                    p=lambda successes, n: successes,
                ),
                Departure(
                    "Failures for successes",
                    "It is the interval for the failures.",
                    p=lambda successes, n: 1 - successes / n,
                ),
                Departure(
                    "Fraction dropped",
                    "`p` is cut down to a whole number, as by `//`.",
                    p=lambda successes, n: successes // n,
                ),
                Departure(
                    "Failures for n",
                    "It takes `n` as the failures, and divides by `successes + n`.",
                    p=lambda successes, n: successes / (successes + n),
                ),
            ),
            wilson_slips,
        ],
        traits=[
            Trait(
                "there are no successes, or no failures",
                lambda successes, n: successes in (0, n),
                "The formula needs no special case.",
            ),
        ],
        question="Does each piece match the formula, bracket for bracket?",
        hints=[
            "Give `p`, the denominator, the centre and the reach a line each.",
            "`z**2 / 2 * n` multiplies by `n`. Dividing by all of 2n needs brackets.",
            "Both the centre and the reach are divided by `1 + z**2 / n`. Test on 6 of 10: 0.31 "
            "to 0.83.",
        ],
    ),
    Value(
        "grade_five_interval",
        "The Wilson interval",
        oracle=grade_five,
        parts=("low", "high"),
        mistakes=departures(
            grade_five,
            *OTHER_SHARES,
            Departure("Another rule", "This is for grade 4 or higher.", rule="birads >= 4"),
            Departure(
                "Another interval",
                "This is the shortcut, not Wilson's interval.",
                interval=shortcut,
            ),
            Departure(
                "Another interval",
                "This is the exact interval, SciPy's default, not Wilson's.",
                interval=partial(scipy_interval, method="exact"),
            ),
            Departure(
                "Another level",
                "This is a 90% interval.",
                interval=partial(scipy_interval, level=0.9),
            ),
            Departure(
                "Another level",
                "This is a 99% interval.",
                interval=partial(scipy_interval, level=0.99),
            ),
        ),
        question="How many masses does the rule flag, and how many of those are malignant?",
        hints=[
            "Precision looks only at the flagged masses: `masses[masses.birads == 5]`.",
            "`n` is their number, and `successes` the sum of their `malignant` column.",
        ],
    ),
    Function(
        "gain_interval",
        "Is one model really better?",
        oracle=lambda y_true, first, second, resamples: gain(y_true, first, second, resamples),
        examples=[
            (
                np.array([1, 0, 0, 1]),
                np.array([1, 0, 0, 0]),
                np.array([0, 1, 0, 1]),
                np.array([[0, 1, 1, 2], [3, 3, 0, 2], [2, 0, 3, 1]]),
            )
        ],
        generate=two_models,
        parts=("low", "high"),
        mistakes=departures(
            gain,
            Departure(
                "Wrong percentiles",
                "It takes the middle 90% of the gains, from the 5th to the 95th percentile.",
                percentiles=(5, 95),
            ),
            Departure(
                "Wrong percentiles",
                "It passes 0.025 and 0.975 as percentiles, which run from 0 to 100.",
                percentiles=(0.025, 0.975),
            ),
            Departure(
                "Wrong percentiles",
                "It passes 0.05 and 0.95 as percentiles, which run from 0 to 100.",
                percentiles=(0.05, 0.95),
            ),
            *(
                Departure(
                    "Wrong percentiles",
                    f"It takes the percentiles {low} and {high}.",
                    percentiles=(low, high),
                )
                for low, high in [
                    (0, 95),
                    (0, 100),
                    (2.5, 95),
                    (5, 97.5),
                    (5, 100),
                    (0.5, 99.5),
                    (25, 75),
                    (2, 98),
                ]
            ),
            Departure(
                "Second model not resampled",
                "`second` is measured on the original rows every time, so the shared luck does "
                "not cancel.",
                fixed="second rows",
            ),
            Departure(
                "First model not resampled",
                "`first` is measured on the original rows every time, so the shared luck does "
                "not cancel.",
                fixed="first rows",
            ),
            Departure(
                "Nothing resampled",
                "Both models are measured on the original rows every time.",
                fixed="first rows, second rows",
            ),
            Departure(
                "Rows out of step",
                "It resamples `second`, but compares it with the labels in their original order.",
                fixed="second labels",
            ),
            Departure(
                "Rows out of step",
                "It compares the resampled labels with `second` in its original order.",
                fixed="second predictions",
            ),
            Departure(
                "Rows out of step",
                "It resamples the predictions, but not the labels.",
                fixed="first labels, second labels",
            ),
            Departure(
                "Rows out of step",
                "It resamples the labels, but not the predictions.",
                fixed="first predictions, second predictions",
            ),
            Departure(
                "Models exchanged", "It takes `second` minus `first`.", combine=lambda a, b: b - a
            ),
            Departure(
                "Sign lost",
                "It takes the size of each gain, without its sign.",
                combine=lambda a, b: abs(a - b),
            ),
            Departure(
                "One model only", "It gives the interval for `first` alone.", combine=lambda a, b: a
            ),
            Departure(
                "Counts for accuracy",
                "It counts the right predictions, and does not divide by the rows.",
                total=np.sum,
            ),
            Departure(
                "Not paired",
                "It subtracts the ends of two separate intervals.",
                summary=lambda a, b, q: np.percentile(a, q) - np.percentile(b, q),
            ),
            Departure(
                "Not paired",
                "It subtracts the opposite ends of two separate intervals.",
                summary=lambda a, b, q: np.percentile(a, q) - np.percentile(b, q)[::-1],
            ),
        ),
        by_hand=False,
        question="Are both models measured on each resample's rows, and is 2.5% cut from each end?",
        hints=[
            "There are two bugs. Follow `rows` through the loop: where is it not used?",
            "The middle 95% leaves out 5% in all. How much is that at each end?",
        ],
    ),
    Choice(
        "gain_verdict",
        "Is one model really better?",
        answer="a",
        options={
            "a": "The interval holds 0, and it also holds gains that would matter. More test data "
            "would narrow it.",
            "b": "An interval that holds 0 does not show that the gain is 0. It holds 0.04 as "
            "well.",
            "c": "Most of the interval is above 0, but a loss is still plausible at the level that "
            "you chose.",
            "d": "More resamples find the ends of the same interval more exactly. They do not "
            "move them together.",
        },
        hints=["Which true gains are plausible? Is a loss among them, and is a large gain?"],
    ),
    Value(
        "safe_rank",
        "A threshold is an estimate too",
        oracle=margin,
        parts=("k", "false alarms"),
        mistakes=departures(
            margin,
            Departure(
                "No margin",
                "Rank 76 only just reaches 80% on validation, and keeps the promise about half "
                "the time.",
                rank=76,
            ),
            Departure("No margin", "Rank 75 does not reach 80% even on validation.", rank=75),
            Departure(
                "Another goal",
                "Rank 90 gives 95% recall on validation, or a safe 90%. The promise is 80%.",
                rank=90,
            ),
            Departure(
                "Rank off by one", "The rank is one too small: its chance is under 95%.", shift=-1
            ),
            Departure("Rank off by one", "The rank is one larger than it needs to be.", shift=1),
            Departure(
                "Score off by one",
                "The threshold is the next score down: the k-th highest is at position `k - 1`.",
                index=0,
            ),
            Departure("Wrong split", "These come from the test set.", split="test"),
            Departure(
                "Wrong split", "The false alarms are counted on the test set.", count_on="test"
            ),
            Departure(
                "Another model", "This is for the scores in `boosted_trees`.", model="boosted_trees"
            ),
            Departure(
                "Wrong count", "The second number is all the alerts, catches included.", alerts=True
            ),
        ),
        question="Which is the smallest rank that is sure enough, and what does it flag?",
        hints=[
            "`n` is the number of frauds in validation. Try each `k` from 1 up.",
            "The chance for rank `k` is `stats.beta.sf(0.8, k, n - k + 1)`.",
            "Sort the frauds' scores, highest first. The threshold is at position `k - 1`.",
        ],
    ),
    Written(
        "perfect_recall_reply",
        "How many positives do you need?",
        hints=[
            "What is the Wilson interval for 12 of 12?",
            "Try larger perfect results until the lower end passes 0.99.",
        ],
    ),
]
