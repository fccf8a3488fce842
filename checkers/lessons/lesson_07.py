"""Checkers for lesson 07."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from sklearn import metrics

from checkers import counts
from checkers.exercise import Choice, Function, Value, Written
from checkers.formulas import function_of
from checkers.lessons.recipes import Departure, departures
from checkers.mistakes import Args, Array, Case, Mistake, Trait
from checkers.scores import SORT, scored_rows
from checkers.thresholds import other_goal, ratings, search_exercise
from helpers import load_fraud

TITLE = "An operating point for fraud and intrusion"

FRAUD = np.array([0, 1, 0, 1, 1, 0, 0])
SCORES = np.array([0.3, 0.9, 0.7, 0.2, 0.6, 0.1, 0.4])
AMOUNTS = np.array([20.0, 500, 30, 70, 200, 10, 40])
# Flagging nothing is cheapest, and the top score is 1, 0, below 0 or far above 1.
EDGES = [(np.array([1, 0, 0]), np.array([-0.5, 0, -0.25]) + top, 3, 2) for top in (1, 0, -2, 150)]
COSTS = [(1, 10), (5, 1), (2, 3), (1, 1), (20, 1), (0.5, 1.25), (5, 100)]
COST_TERMS = f"{counts.PARAMETERS}, cost_fp, cost_fn"
payments = cache(load_fraud)


def desk(
    *, fpr: float = 0.002, recall: float = 0.8, alerts: str = "tp + fp", share: str = "precision"
) -> tuple[float, float]:
    four = 50 * recall, 250_000 * fpr, 50 * (1 - recall), 250_000 * (1 - fpr)
    return counts.formula(alerts)(*four), counts.formula(share)(*four)


def with_budget(rng: np.random.Generator) -> Iterator[Args]:
    for index, (y_true, scores) in enumerate(scored_rows(rng)):
        if len(set(scores)) == len(scores):
            k = {0: 1, 1: len(scores)}.get(index % 11) or int(rng.integers(2, len(scores)))
            yield y_true, scores, k


def in_top(
    y_true: Array,
    scores: Array,
    k: int,
    *,
    order: Callable[..., Array] = lambda y, s: y[np.argsort(-s)],
    take: Callable[..., Any] = slice,
    result: str = "hits / k",
) -> float:
    ranked = order(y_true, scores)
    top = ranked[take(k)]
    terms = top.sum(), k, len(top), y_true.sum(), len(y_true), np.sort(scores)[-k:]
    return _top_formula(result)(*terms)


_top_formula = cache(partial(function_of, "hits, k, taken, positives, n, top_scores"))


def with_costs(rng: np.random.Generator) -> Iterator[Args]:
    for index, rows in enumerate(scored_rows(rng)):
        if len(rows[0]) < 20:  # an answer may call scikit-learn once for each row
            yield *rows, *COSTS[index % len(COSTS)]


def saving(tp: Array, fp: Array, fn: Array, tn: Array, cost_fp: float, cost_fn: float) -> Array:
    return -(cost_fp * fp + cost_fn * fn)


def minimises(title: str, formula: str, remark: str) -> Iterator[Mistake]:
    """The search for another cost, both with and without the option of flagging nothing."""
    cost = function_of(COST_TERMS, formula)
    text = f"It minimises `{formula}`. {remark}"
    yield other_goal(title, text, lambda *args: -cost(*args))
    yield other_goal(
        title,
        f"{text} It also never tries flagging nothing.",
        lambda *args: np.append(-cost(*args)[:-1], -np.inf),
    )


def other_costs(cases: list[Case]) -> Iterator[Mistake]:
    for title, formula, remark in [
        ("Costs exchanged", "cost_fn * fp + cost_fp * fn", "Each error has the other's price."),
        ("Costs ignored", "fp + fn", "That counts the errors, whatever they cost."),
        ("Fixed costs", "5 * fp + 100 * fn", "Those are the lesson's prices, not the parameters."),
        ("One cost left out", "fp + cost_fn * fn", "`cost_fp` is not used."),
        ("One cost left out", "cost_fp * fp + fn", "`cost_fn` is not used."),
        ("One error left out", "cost_fp * fp", "The misses cost nothing."),
        ("Catches charged", "cost_fp * (tp + fp) + cost_fn * fn", "A catch should cost nothing."),
        (
            "Rates for counts",
            "cost_fp * fp / (fp + tn) + cost_fn * fn / (fn + tp)",
            "Each error has a price, so the cost needs counts and not rates.",
        ),
        ("Wrong count", "cost_fp * fp + cost_fn * tn", "A miss is a positive that is not flagged."),
        ("Wrong count", "cost_fp * tp + cost_fn * fn", "A false alarm is a flagged negative."),
        ("Wrong count", "cost_fp * fp + cost_fn * (fn + tn)", "Only positives can be missed."),
        ("Costs balanced", "abs(cost_fp * fp - cost_fn * fn)", "That evens the two costs out."),
    ]:
        yield from minimises(title, formula, remark)


def strict_on_scores(got: Array, y_true: Array, scores: Array, *costs: float) -> bool:
    """Whether `got` would be among the cheapest if the rule were `score > threshold`."""
    rated = ratings(saving, y_true, scores, *costs)
    cut = np.searchsorted(np.unique(scores), got, side="right")
    return bool(rated[cut] >= rated[1:].max() - 1e-9 and (got in scores or got > scores.max()))


def nothing_is_cheapest(y_true: Array, scores: Array, *costs: float) -> bool:
    rated = ratings(saving, y_true, scores, *costs)
    return bool(rated[-1] >= rated.max())


def not_high_enough(cases: list[Case]) -> Iterator[Mistake]:
    """Flagging nothing is tried, but with a threshold such as 1 that some scores reach."""
    should_flag_nothing = [case for case in cases if nothing_is_cheapest(*case.args)]
    failures = sum(not case.right for case in cases)
    managed = [case for case in should_flag_nothing if np.all(case.got > case.args[1].max())]
    if managed and failures == sum(not case.right for case in should_flag_nothing):
        yield Mistake(
            "Cannot always flag nothing",
            "It fails only when flagging nothing is cheapest, and then only for some scores. Is "
            "its threshold for that above the highest score, whatever that score is?",
            test=lambda *_: True,
        )


def with_amounts(rng: np.random.Generator) -> Iterator[Args]:
    for index, (y_true, scores) in enumerate(scored_rows(rng)):
        if index % 2 == index // 6 % 2:
            amounts = rng.integers(4, 2000, len(scores)) / 4
            threshold = float(rng.choice(scores) if index % 3 else scores.mean())
            yield y_true, scores, amounts, threshold, int(rng.integers(2, 12))


def bill(
    y_true: Array,
    scores: Array,
    amounts: Array,
    threshold: float,
    cost_per_alert: float,
    *,
    flags: Callable[..., Array] = np.greater_equal,
    checked: str = "tp + fp",
    lost: str = "fn",
    price: float | None = None,
    by_amount: bool = True,
) -> float:
    flagged, fraud = flags(scores, threshold), y_true == 1
    cells = [flagged & fraud, flagged & ~fraud, ~flagged & fraud, ~flagged & ~fraud]
    alerts = _sum_of(checked)(*(cell.sum() for cell in cells))
    money = _sum_of(lost)(*((amounts if by_amount else cell)[cell].sum() for cell in cells))
    return (price or cost_per_alert) * alerts + money


_sum_of = cache(counts.formula)


@cache
def trees_outcome(
    *,
    model: str = "boosted_trees",
    choose: str = "validation",
    report: str = "test",
    target: float = 0.85,
    shift: int = 0,
    digits: int = 20,
    cells: tuple[str, str] = ("tp", "fp"),
    days: float = 1,
) -> tuple[float, ...]:
    rows = payments(choose)
    frauds = np.sort(rows[model][rows.is_fraud == 1])[::-1]
    threshold = round(frauds[int(np.ceil(target * len(frauds))) - 1 + shift], digits)
    rows = payments(report)
    flagged, fraud = rows[model].to_numpy() >= threshold, rows.is_fraud.to_numpy() == 1
    tn, fp, fn, tp = np.bincount(2 * fraud + flagged, minlength=4)
    return tuple(days * _sum_of(cell)(tp, fp, fn, tn) for cell in cells)


EXERCISES = [
    Value(
        "desk_workload",
        "The four counts on a security desk",
        oracle=desk,
        parts=("alerts", "precision"),
        mistakes=departures(
            desk,
            Departure("Catches left out", "The alerts count only the false alarms.", alerts="fp"),
            Departure("False alarms left out", "The alerts count only the catches.", alerts="tp"),
            Departure(
                "Misses counted", "The alerts include the missed attacks.", alerts="tp + fp + fn"
            ),
            Departure("Percentage misread", "0.2% is taken as 0.02; it is 0.002.", fpr=0.02),
            Departure("Percentage misread", "0.2% is taken as 0.2; it is 0.002.", fpr=0.2),
            Departure("Percentage misread", "0.2% is taken as 0.0002; it is 0.002.", fpr=0.0002),
            Departure("Detection rate ignored", "Every attack is counted as caught.", recall=1),
            Departure("Misses for catches", "The 20% that are missed count as caught.", recall=0.2),
            *(
                Departure("Another metric", f"The second number is {name}.", share=formula)
                for name, formula in {
                    "the detection rate, which is recall": "recall",
                    "the false positive rate": "fpr",
                    "1 minus the false positive rate": "specificity",
                    "the share of the alerts that are false": "1 - precision",
                    "the catches divided by the false alarms alone": "tp / fp",
                    "all the attacks divided by the alerts": "(tp + fn) / (tp + fp)",
                    "a percentage, not a share": "100 * precision",
                }.items()
            ),
        ),
        question="How many attacks raise an alert, and how many harmless connections do?",
        hints=[
            "Each rate is a share of one class. Turn both into counts.",
            "The catches are 80% of 50, and the false alarms 0.2% of 250,000. Both are alerts.",
        ],
    ),
    Function(
        "precision_at_k",
        "Start from the alerts you can handle",
        oracle=lambda y_true, scores, k: metrics.precision_score(
            y_true, scores >= np.sort(scores)[-k]
        ),
        examples=[(FRAUD, SCORES, 5)],
        generate=with_budget,
        mistakes=departures(
            in_top,
            Departure(
                "Lowest scores",
                "It takes the lowest scores, not the highest.",
                order=lambda y, s: y[np.argsort(s)],
            ),
            Departure(
                "Scores not sorted",
                "It takes the first rows as they come, whatever their scores.",
                order=lambda y, s: y,
            ),
            Departure(
                "Scores not sorted",
                "It takes the last rows as they come, whatever their scores.",
                order=lambda y, s: y[::-1],
            ),
            Departure(
                "Sorted by label",
                "It sorts by the true label, not by the score.",
                order=lambda y, s: np.sort(y)[::-1],
            ),
            Departure(
                "Sign ignored",
                "It ranks the scores by size, without their sign.",
                order=lambda y, s: y[np.argsort(-abs(s), kind="stable")],
            ),
            Departure(
                "One row too many",
                "It counts the frauds among `k + 1` rows.",
                take=lambda k: slice(k + 1),
            ),
            Departure(
                "One row too few",
                "It counts the frauds among `k - 1` rows, as `>` the k-th score does.",
                take=lambda k: slice(k - 1),
            ),
            Departure(
                "Top row skipped",
                "It starts at the second highest score.",
                take=lambda k: slice(1, k + 1),
            ),
            Departure(
                "The rest instead of the top",
                "It takes the rows after the top `k`.",
                take=lambda k: slice(k, None),
            ),
            Departure(
                "The top of the rest",
                "It takes all the rows but the lowest `k`.",
                take=lambda k: slice(-k),
            ),
            Departure(
                "One row only", "It looks at the k-th row alone.", take=lambda k: slice(k - 1, k)
            ),
            Departure(
                "Computes recall at k",
                "It divides by all the frauds, which gives recall.",
                result="hits / positives",
            ),
            Departure(
                "Wrong denominator", "It divides by all the rows, not by `k`.", result="hits / n"
            ),
            Departure(
                "Wrong denominator", "It divides by the false alarms.", result="hits / (k - hits)"
            ),
            Departure(
                "Wrong denominator",
                "It divides by `k` or all the frauds, whichever is less.",
                result="hits / min(k, positives)",
            ),
            Departure(
                "Count instead of share",
                "It returns the number of frauds, not their share.",
                result="hits",
            ),
            Departure(
                "Scores for labels",
                "It averages the top scores, not their labels.",
                result="mean(top_scores)",
            ),
        )
        + [
            Mistake(
                title,
                f"It gives the precision of the top `k {sign} 1` rows. {remark}",
                partial(
                    in_top,
                    take=lambda k, step=int(f"{sign}1"): slice(k + step),
                    result="hits / taken",
                ),
            )
            for title, sign, remark in [
                ("One row too many", "+", "Positions count from 0."),
                ("One row too few", "-", "Is the k-th score itself flagged?"),
            ]
        ],
        traits=[
            Trait("`k` is all the rows", lambda y, s, k: k == len(s)),
            Trait("`k` is 1", lambda y, s, k: k == 1),
            Trait("a score is below 0", lambda y, s, k: s.min() < 0),
            Trait(
                "one of the top `k` scores is under 0.5",
                lambda y, s, k: np.sort(s)[-k] < 0.5,
                "No threshold is needed.",
            ),
            Trait(
                "the scores do not come highest first", lambda y, s, k: (np.diff(s) > 0).any(), SORT
            ),
        ],
        question="Which rows have the `k` highest scores, and what share of those are fraud?",
        hints=[
            "The rows are not in order, and each label must stay with its score.",
            "`np.argsort(scores)` gives the row numbers from the lowest score to the highest.",
            "Use the last `k` of those row numbers to pick from `y_true`, and take the mean.",
        ],
    ),
    search_exercise(
        "cheapest_threshold",
        "Put a price on each error",
        goal=saving,
        examples=[(FRAUD, SCORES, 1, 10), (FRAUD, SCORES, 5, 1), (1 - FRAUD, SCORES, 5, 1), *EDGES],
        generate=with_costs,
        mistakes=[
            Mistake(
                "Cost instead of threshold",
                "It returns a total cost, not the threshold that gives it.",
                test=lambda got, *args: -got in ratings(saving, *args),
            ),
            Mistake(
                "Formula instead of search",
                "It returns `cost_fp / (cost_fp + cost_fn)` without looking at the data. That "
                "suits "
                "true probabilities in the long run, and these scores can be any numbers.",
                lambda y, s, cost_fp, cost_fn: cost_fp / (cost_fp + cost_fn),
            ),
            Mistake(
                "One threshold too low",
                "Its threshold is the cheapest for flagging `score > threshold`. The rule is `>=`, "
                "so the rows with exactly that score are flagged too.",
                test=strict_on_scores,
            ),
            not_high_enough,
            other_costs,
        ],
        traits=[
            Trait(
                "flagging nothing is cheapest",
                nothing_is_cheapest,
                "That takes a threshold above the highest score.",
            ),
            Trait("the costs are not whole numbers", lambda y, s, cost_fp, cost_fn: cost_fp % 1),
        ],
        question="What does each threshold cost, including one above the highest score?",
        hints=[
            "The cost changes only when the threshold passes a score, so there are few to try.",
            "Try each distinct score, and one more candidate that flags nothing: `np.inf`.",
            "For each, count FP and FN with `scores >= threshold`, and keep the threshold with the "
            "lowest `cost_fp * fp + cost_fn * fn`.",
        ],
    ),
    Function(
        "fraud_bill",
        "Put a price on each error",
        oracle=lambda y_true, scores, amounts, threshold, cost_per_alert: (
            cost_per_alert * np.sum(scores >= threshold)
            + metrics.confusion_matrix(y_true, scores >= threshold, sample_weight=amounts)[1, 0]
        ),
        examples=[(FRAUD, SCORES, AMOUNTS, 0.6, 3)],
        generate=with_amounts,
        mistakes=departures(
            bill,
            Departure(
                "Threshold left out",
                "It flags `score > threshold`, so a score exactly on it gets through.",
                flags=np.greater,
            ),
            Departure(
                "Flags the low scores", "It flags the scores below the threshold.", flags=np.less
            ),
            Departure(
                "Flags the low scores", "It flags `score <= threshold`.", flags=np.less_equal
            ),
            Departure(
                "Honest payments counted as lost",
                "It adds the amount of every payment that is let through, honest ones too.",
                lost="fn + tn",
            ),
            Departure(
                "Caught frauds counted as lost",
                "It adds the amount of every fraud, caught or not.",
                lost="fn + tp",
            ),
            Departure(
                "Wrong payments counted as lost",
                "It adds the amounts of the frauds that are caught, not those missed.",
                lost="tp",
            ),
            Departure(
                "Wrong payments counted as lost",
                "It adds the amounts of the honest payments that are let through.",
                lost="tn",
            ),
            Departure(
                "Wrong payments counted as lost",
                "It adds the amounts of the false alarms.",
                lost="fp",
            ),
            Departure(
                "Wrong payments counted as lost",
                "It adds the amounts of the false alarms as well as the misses.",
                lost="fp + fn",
            ),
            Departure(
                "Wrong payments counted as lost",
                "It adds the amounts of all the flagged payments.",
                lost="tp + fp",
            ),
            Departure(
                "Wrong payments counted as lost",
                "It adds every payment that is a fraud or is let through.",
                lost="tp + fn + tn",
            ),
            Departure(
                "Wrong payments counted as lost",
                "It adds every payment but the caught frauds.",
                lost="fp + fn + tn",
            ),
            Departure("Losses left out", "It adds nothing for the missed frauds.", lost="0"),
            Departure("Losses subtracted", "It subtracts the missed frauds' amounts.", lost="-fn"),
            Departure(
                "Misses counted, not valued",
                "It adds the number of payments lost, not their amounts.",
                by_amount=False,
            ),
            Departure(
                "Only false alarms charged",
                "It charges for the false alarms only, but every alert has to be checked.",
                checked="fp",
            ),
            Departure(
                "Only catches charged",
                "It charges for the catches only, but every alert has to be checked.",
                checked="tp",
            ),
            Departure(
                "Wrong payments charged",
                "It charges for checking the payments that are let through.",
                checked="fn + tn",
            ),
            Departure(
                "Wrong payments charged",
                "It charges for checking every payment.",
                checked="tp + fp + fn + tn",
            ),
            Departure("Alerts left out", "It charges nothing for the alerts.", checked="0"),
            Departure(
                "Fixed price", "It charges 5 for an alert, whatever `cost_per_alert` is.", price=5
            ),
            Departure("Fixed price", "It counts the alerts, without `cost_per_alert`.", price=1),
        ),
        traits=[
            Trait(
                "a score is exactly on the threshold", lambda y, s, a, threshold, c: threshold in s
            )
        ],
        question="Which payments raise an alert, and which are frauds that get through?",
        hints=[
            "There are two bugs. One is about which payments are flagged, one about which are "
            "lost.",
            "Is a score of exactly 0.6 flagged at 0.6? And does an honest payment lose money?",
            "Flag with `>=`, and add up the amounts where `~flagged & (y_true == 1)`.",
        ],
    ),
    Value(
        "trees_on_test",
        "Decide, then test once",
        oracle=trees_outcome,
        parts=("frauds caught", "false alarms"),
        mistakes=[
            *departures(
                trees_outcome,
                Departure(
                    "Reported on validation",
                    "These are counted on the validation set.",
                    report="validation",
                ),
                Departure(
                    "Tuned on test",
                    "The threshold behind these is the one that the test set would choose.",
                    choose="test",
                ),
                Departure(
                    "Another model", "These are for the scores in `logistic`.", model="logistic"
                ),
                Departure(
                    "Another model",
                    "These are for the scores in `weighted_logistic`.",
                    model="weighted_logistic",
                ),
                Departure("Another target", "The threshold is the one for 90% recall.", target=0.9),
                Departure("Another target", "The threshold is the one for 80% recall.", target=0.8),
                Departure(
                    "One fraud too few",
                    "The threshold stops one fraud short of 85% on validation.",
                    shift=-1,
                ),
                Departure(
                    "One fraud too many",
                    "The threshold goes one fraud further down than 85% needs.",
                    shift=1,
                ),
                *(
                    Departure(
                        "Rounded threshold",
                        f"The threshold was rounded to {digits} decimals before use.",
                        digits=digits,
                    )
                    for digits in (3, 4)
                ),
                Departure(
                    "Wrong count",
                    "The second number is all the alerts, catches included.",
                    cells=("tp", "tp + fp"),
                ),
                Departure(
                    "Wrong count", "The second number is the missed frauds.", cells=("tp", "fn")
                ),
                Departure(
                    "Wrong count", "The first number is the missed frauds.", cells=("fn", "fp")
                ),
                Departure(
                    "Matrix read with TP first",
                    "The first number is TN, which comes first in scikit-learn's matrix.",
                    cells=("tn", "fp"),
                ),
                Departure(
                    "Scaled to a day",
                    "These are multiplied by 2.5. Give the test set's own counts.",
                    days=2.5,
                ),
            ),
            Mistake(
                "Flags everything",
                "Every payment is flagged: that is the lowest threshold with enough recall.",
                test=lambda got: got.shape == (2,) and got.sum() > 0.99 * len(payments("test")),
            ),
            Mistake(
                "Default threshold",
                "These are the counts at a threshold of 0.5.",
                lambda: metrics.confusion_matrix(
                    payments("test").is_fraud, payments("test").boosted_trees >= 0.5
                )[::-1, 1],
            ),
        ],
        question="Which set chooses the threshold, and which set is then counted?",
        hints=[
            "There are two steps, and each uses a different set.",
            "On validation, find the highest threshold of `boosted_trees` with a recall of 0.85 "
            "or more.",
            "Flag `test.boosted_trees >= threshold`, and read TP and FP from the confusion matrix.",
        ],
    ),
    Choice(
        "model_for_budget",
        "Start from the alerts you can handle",
        answer="c",
        options={
            "a": "Its top 80 hold 64 frauds, the fewest of the three.",
            "b": "It has the highest AUC, by a hair, but the AUC judges the whole ranking and the "
            "team sees only the top of it. How many frauds are in each model's top 80?",
            "c": "Its top 80 hold 73 frauds, against under 70 for the others. It has the lowest "
            "AUC of the "
            "three, which is mostly about payments that the team will never see.",
            "d": "Their AUCs are nearly equal, but their top 80 are not. Count the frauds in each.",
        },
        hints=[
            "200 alerts a day are how many payments of the validation set?",
            "Compare `precision_at_k` for the three columns, with `k` = 200 / 2.5.",
        ],
    ),
    Written(
        "risk_reply",
        "Start from the recall you need",
        hints=[
            "Use counts a day, not rates: what does the team get now, and what would it get?",
            "A refusal is more useful with an alternative. What else could an alert set off?",
        ],
    ),
]
