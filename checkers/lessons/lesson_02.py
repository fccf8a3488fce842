"""Checkers for lesson 02."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn import metrics

from checkers import counts
from checkers.counts import RATES, scored
from checkers.exercise import Choice, Function, Value, Written
from checkers.lessons import mistakes_02 as known
from checkers.mistakes import Args, Trait

TITLE = "Metrics from four counts"

FromCounts = partial(Function, examples=[counts.RUNNING_EXAMPLE], generate=counts.four_counts)


def with_beta(rng: np.random.Generator) -> Iterator[Args]:
    betas = [2, 0.5, 3, 1, 1.5, 0.25] * 3
    return ((*four, beta) for four, beta in zip(counts.four_counts(rng), betas, strict=False))


def with_zeros(rng: np.random.Generator) -> Iterator[Args]:
    """Every pattern of zeros among the counts, with a fallback that no precision could equal."""
    for pattern in [*range(1, 16), *[15] * 4, *range(4, 16)]:
        present = [pattern >> shift & 1 for shift in (3, 2, 1, 0)]
        four = rng.choice(np.arange(1, 40), 4, replace=False) * present
        yield (*four.tolist(), float(rng.choice([0.0, 1.0, -1.0, -1.0])))


def safe_precision(tp: int, fp: int, fn: int, tn: int, fallback: float) -> float:
    value = scored(metrics.precision_score, tp, fp, fn, tn, zero_division=np.nan)
    return fallback if np.isnan(value) else value


def inspection(*four: int) -> list[float]:
    return [scored(metrics.accuracy_score, *four), *known.three_metrics(*four)[:2]]


EXERCISES = [
    Value(
        "weld_metrics",
        "Precision",
        oracle=lambda: inspection(*known.INSPECTION),
        parts=("accuracy", "precision", "recall"),
        mistakes=known.WELD_METRICS_MISTAKES,
        question="What are the four counts? They should add up to 200.",
        hints=[
            "Find the four counts first. The 15 flagged welds are TP + FP.",
            "The 20 cracked welds are TP + FN. Whatever is left of the 200 is TN.",
            "Accuracy is the share of all 200 judged rightly. Precision is out of the 15, and "
            "recall out of the 20.",
        ],
    ),
    FromCounts(
        "accuracy",
        "Accuracy",
        oracle=lambda tp, fp, fn, tn: scored(metrics.accuracy_score, tp, fp, fn, tn),
        mistakes=known.other_formulas(RATES["accuracy"], "1 - (fp + fn) / (tp + fp + fn + tn)"),
        question="Which two counts are the right decisions, and how many decisions are there?",
        hints=[
            "A filter can be right in two ways.",
            "The counts whose names start with T are the right decisions.",
            "Divide their sum by the sum of all four. Both sums need brackets.",
        ],
    ),
    FromCounts(
        "precision",
        "Precision",
        oracle=lambda tp, fp, fn, tn: scored(metrics.precision_score, tp, fp, fn, tn),
        mistakes=known.other_formulas(RATES["precision"]),
        question="Precision is about the messages the filter flagged. Which two counts are those?",
        hints=[
            "Picture the spam folder. What is in it?",
            "It holds the spam that was caught, and the ham that was flagged by mistake.",
            "Divide the caught spam, `tp`, by everything in that folder.",
        ],
    ),
    FromCounts(
        "recall",
        "Recall",
        oracle=lambda tp, fp, fn, tn: scored(metrics.recall_score, tp, fp, fn, tn),
        mistakes=known.other_formulas(RATES["recall"]),
        question="Recall is about the messages that really are spam. Which two counts are those?",
        hints=[
            "Start from all the spam that was sent. Where can it end up?",
            "Spam is either caught or missed, and a miss is a false *negative*.",
            "Divide the caught spam, `tp`, by the caught and the missed together.",
        ],
    ),
    FromCounts(
        "specificity",
        "Specificity and the false positive rate",
        oracle=lambda tp, fp, fn, tn: scored(metrics.recall_score, tp, fp, fn, tn, pos_label=0),
        mistakes=known.other_formulas(RATES["specificity"], "1 - fp / (fp + tn)"),
        question="Which two counts are really ham, and which of them was left alone?",
        hints=[
            "Specificity is recall for the other class.",
            "Ham is either delivered or wrongly flagged, and a wrong flag is a false *positive*.",
            "Divide the delivered ham, `tn`, by all the ham.",
        ],
    ),
    FromCounts(
        "false_positive_rate",
        "Specificity and the false positive rate",
        oracle=lambda tp, fp, fn, tn: 1 - scored(metrics.recall_score, tp, fp, fn, tn, pos_label=0),
        mistakes=known.other_formulas(RATES["fpr"], "1 - tn / (tn + fp)"),
        question="This is a share of all the ham. Which two counts are ham, and which was flagged?",
        hints=[
            "Despite its name, this rate is a share of the *negatives*.",
            "It has the same denominator as specificity.",
            "Divide the flagged ham, `fp`, by all the ham.",
        ],
    ),
    FromCounts(
        "f1",
        "F1 and F-beta",
        oracle=lambda tp, fp, fn, tn: scored(metrics.f1_score, tp, fp, fn, tn),
        mistakes=known.F1_MISTAKES,
        question="If precision and recall were both 0.5, F1 would be 0.5. Would yours?",
        hints=[
            "Work out precision and recall first. You can call your own two functions.",
            "The harmonic mean of two numbers is 1 over the mean of their reciprocals.",
            "That comes to twice their product, divided by their sum.",
        ],
    ),
    Function(
        "fbeta",
        "F1 and F-beta",
        oracle=lambda tp, fp, fn, tn, beta: scored(metrics.fbeta_score, tp, fp, fn, tn, beta=beta),
        examples=[(*counts.RUNNING_EXAMPLE, 2)],
        generate=with_beta,
        mistakes=known.FBETA_MISTAKES,
        traits=[
            Trait("beta is not 1", lambda *args: args[4] != 1, "So look at how `beta` enters."),
            Trait("beta is not 2", lambda *args: args[4] != 2, "There, doubling is squaring."),
            Trait("beta is not a whole number", lambda *args: args[4] % 1),
        ],
        question="Which of the two errors should a large `beta` punish harder, and by how much?",
        hints=[
            "With `beta = 1` your function must give F1. Start from that.",
            "F1 is 2·TP / (2·TP + FN + FP). F-beta counts each FN β² times.",
            "Both 2s then become 1 + β². In Python, β² is `beta**2`.",
        ],
    ),
    FromCounts(
        "mcc",
        "Balanced accuracy and MCC",
        oracle=lambda tp, fp, fn, tn: scored(metrics.matthews_corrcoef, tp, fp, fn, tn),
        mistakes=known.MCC_MISTAKES,
        question="Are all four totals there, the two rows and the two columns, under one root?",
        hints=[
            "Compute the top and the bottom on separate lines.",
            "The bottom multiplies four sums: the two row totals and the two column totals.",
            "Take the root of the whole product, with `np.sqrt(...)` or `(...) ** 0.5`.",
        ],
    ),
    Function(
        "safe_precision",
        "When a metric is 0/0",
        oracle=safe_precision,
        examples=[
            (*counts.RUNNING_EXAMPLE, 0.0),
            (0, 0, 10, 90, 1.0),
            (0, 3, 10, 87, 1.0),
            (0, 0, 4, 6, 0.0),
            (1, 0, 4, 6, 0.0),
        ],
        generate=with_zeros,
        mistakes=known.SAFE_PRECISION_MISTAKES,
        traits=[
            Trait("nothing is flagged", lambda tp, fp, *_: tp + fp == 0),
            Trait(
                "nothing is flagged and `fallback` is 0",
                lambda tp, fp, *rest: tp == fp == rest[2] == 0,
            ),
            Trait("something is flagged", lambda tp, fp, *_: tp + fp > 0),
            Trait("every flag is wrong", lambda tp, fp, *_: tp == 0 and fp > 0),
            Trait("every flag is right", lambda tp, fp, *_: tp > 0 and fp == 0),
            Trait("no message is spam", lambda tp, fp, fn, *_: tp + fn == 0),
            Trait("a count is 0", lambda *args: 0 in args[:4]),
        ],
        question="Exactly when is precision 0/0, and what does the caller want then?",
        hints=[
            "A zero on top is no problem: 0/3 is an honest precision of 0.",
            "The trouble is a zero at the bottom. Test for it before you divide.",
            "Start with `if tp + fp == 0:`, and return the parameter, not a fixed number.",
        ],
    ),
    FromCounts(
        "balanced_accuracy",
        "Balanced accuracy and MCC",
        oracle=lambda tp, fp, fn, tn: scored(metrics.balanced_accuracy_score, tp, fp, fn, tn),
        mistakes=known.BALANCED_ACCURACY_MISTAKES,
        question="Is each rate a share of one actual class, and does each get half the weight?",
        hints=[
            "There are two bugs. One explains why the result can be above 1.",
            "Python divides before it adds. For the other bug: which two counts are really ham?",
            "Ham that was flagged is `fp`. And the whole sum must be halved.",
        ],
    ),
    Value(
        "biopsy_metrics",
        "The metrics in scikit-learn",
        oracle=lambda: known.three_metrics(*known.biopsies()),
        parts=("precision", "recall", "specificity"),
        mistakes=known.BIOPSY_METRICS_MISTAKES,
        question="Which masses does the rule flag, and what is each metric a share of?",
        hints=[
            "The rule is the classifier: its prediction is `masses.birads >= 4`.",
            "`confusion_matrix(masses.malignant, flagged).ravel()` gives `tn, fp, fn, tp`.",
            "Pass those counts to your own three functions, which take `tp` first.",
        ],
    ),
    Choice(
        "biopsy_rule",
        "Which metric when",
        answer="c",
        options={
            "a": "Accuracy counts a missed cancer and a needless biopsy as the same error. The "
            "clinic does not. Which metric is a share of the malignant masses?",
            "b": "High precision says that few biopsies are needless. It cannot see the masses "
            "that were sent home, and those are what the clinic's limit is about.",
            "c": "The limit is a floor of 0.95 under recall. Grade 4 and up misses 4 of 392 "
            "malignant masses. Grade 5 alone misses 107, however good its other figures look.",
            "d": "Specificity is a share of the benign masses, so it says nothing about missed "
            "cancers. It is also the figure on which this rule does worst.",
        },
        hints=[
            "Say the clinic's limit as a metric: missed cancers, out of what?",
            "At most 1 in 20 missed is at least 19 in 20 found. Compute that share for both rules.",
        ],
    ),
    Written(
        "accuracy_reply",
        "Accuracy",
        hints=[
            "What accuracy would a detector get by never raising an alarm?",
            "Ask for one figure about the attacks, and one about the alarms.",
        ],
    ),
]
