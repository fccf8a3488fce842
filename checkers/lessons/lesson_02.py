"""Checkers for lesson 02."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn import metrics

from checkers import counts
from checkers.counts import RATES, formula, scored
from checkers.exercise import Choice, Function, Value, Written
from checkers.formulas import function_of, near
from checkers.mammography import rule_counts
from checkers.mistakes import Args, Mistake, Search, Trait, close

TITLE = "Metrics from four counts"

FromCounts = partial(Function, examples=[counts.RUNNING_EXAMPLE], generate=counts.four_counts)
INSPECTION = (9, 3, 6, 182)
WITH_BETA = f"{counts.PARAMETERS}, beta"
PRECISION_AND_RECALL = {name: RATES[name] for name in ("precision", "recall")}
MCC = "(tp * tn - fp * fn) / sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))"


def other_formulas(*usual: str, **terms: str) -> list[Mistake | Search]:
    slips = near(counts.PARAMETERS, *usual, **terms)
    return [*counts.OTHER_METRICS, counts.ratios, slips, counts.fitted_ratio]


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


def guards(cases: object) -> Iterator[Mistake]:
    """Each test for 0/0 that an answer might make, before each thing it might then return."""
    tests = ["tp + fp == 0", *(f"{cell} == 0" for cell in counts.CELLS), "tp + fn == 0"]
    tests += ["tp == 0 or fp == 0", "tp == 0 or fp == 0 or fn == 0 or tn == 0", "tp + fp > 0"]
    for name in ("precision", "recall", "specificity", "npv"):
        for test in [*tests, f"{RATES[name].partition(' / ')[2][1:-1]} == 0"]:
            for then in ("fallback", "0", "1"):
                title = "Wrong test for 0/0" if then == "fallback" else "Ignores the fallback"
                yield Mistake(
                    title if name == "precision" else f"Computes {name}",
                    f"It returns `{then}` when `{test}`, and `{RATES[name]}` otherwise.",
                    function_of(
                        f"{counts.PARAMETERS}, fallback", f"{then} if {test} else {name}", **RATES
                    ),
                )


def biopsies() -> Args:
    return rule_counts("birads >= 4")


def three_metrics(tp: int, fp: int, fn: int, tn: int) -> list[float]:
    return [
        scored(metrics.precision_score, tp, fp, fn, tn),
        scored(metrics.recall_score, tp, fp, fn, tn),
        scored(metrics.recall_score, tp, fp, fn, tn, pos_label=0),
    ]


def inspection(*four: int) -> list[float]:
    return [scored(metrics.accuracy_score, *four), *three_metrics(*four)[:2]]


EXERCISES = [
    Value(
        "weld_metrics",
        "Precision",
        oracle=lambda: inspection(*INSPECTION),
        parts=("accuracy", "precision", "recall"),
        mistakes=[
            Mistake(
                "Totals taken for errors",
                "These follow from FP = 12 and FN = 15. But those are totals, and each includes "
                "the 9 welds that were both cracked and flagged.",
                test=lambda got: close(got[1:], [9 / 21, 9 / 24], 1e-3),
            ),
            Mistake(
                "True negatives miscounted",
                "Precision and recall are right, but your accuracy takes more or fewer welds as "
                "true negatives than were both sound and passed.",
                test=lambda got: any(
                    close(got, [(9 + tn) / 200, 0.75, 0.6], 1e-3) for tn in (164, 173, 185, 188)
                ),
            ),
            counts.other_metrics_of(lambda: INSPECTION, ("accuracy", "precision", "recall")),
        ],
        question="What are the four counts? They should add up to 200.",
        hints=[
            "Find the four counts first. The 12 flagged welds are TP + FP.",
            "The 15 cracked welds are TP + FN. Whatever is left of the 200 is TN.",
            "Accuracy is the share of all 200 judged rightly. Precision is out of the 12, and "
            "recall out of the 15.",
        ],
    ),
    FromCounts(
        "accuracy",
        "Accuracy",
        oracle=lambda tp, fp, fn, tn: scored(metrics.accuracy_score, tp, fp, fn, tn),
        mistakes=other_formulas(RATES["accuracy"], "1 - (fp + fn) / (tp + fp + fn + tn)"),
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
        mistakes=other_formulas(RATES["precision"]),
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
        mistakes=other_formulas(RATES["recall"]),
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
        mistakes=other_formulas(RATES["specificity"], "1 - fp / (fp + tn)"),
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
        mistakes=other_formulas(RATES["fpr"], "1 - tn / (tn + fp)"),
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
        mistakes=other_formulas(
            "2 * (precision * recall) / (precision + recall)",
            "2 / (1 / precision + 1 / recall)",
            "2 * tp / (2 * tp + fp + fn)",
            "2 * (tp / (tp + fp)) * (tp / (tp + fn)) / (tp / (tp + fp) + tp / (tp + fn))",
            **{name: RATES[name] for name in ("precision", "recall", "specificity", "accuracy")},
        ),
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
        mistakes=[
            Mistake(
                "Beta backwards",
                "It weights the wrong side: a `beta` above 1 leans to precision, not to recall.",
                lambda *args: scored(metrics.fbeta_score, *args[:4], beta=1 / args[4]),
            ),
            Mistake(
                "Beta not squared",
                "It uses `beta` wherever the formula has its square.",
                lambda *args: scored(metrics.fbeta_score, *args[:4], beta=args[4] ** 0.5),
            ),
            *(
                Mistake(
                    "Ignores beta",
                    f"It computes F{beta}, whatever `beta` is.",
                    lambda *args, beta=beta: scored(metrics.fbeta_score, *args[:4], beta=beta),
                )
                for beta in (1, 2, 0.5)
            ),
            lambda cases: counts.OTHER_METRICS,
            near(
                WITH_BETA,
                "(1 + beta ** 2) * precision * recall / (beta ** 2 * precision + recall)",
                "(1 + beta ** 2) * tp / ((1 + beta ** 2) * tp + beta ** 2 * fn + fp)",
                "(1 + beta ** 2) / (1 / precision + beta ** 2 / recall)",
                **PRECISION_AND_RECALL,
            ),
            counts.fitted_ratio,
        ],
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
        mistakes=[
            Mistake(title, f"It computes `{text}`. {remark}", formula(text))
            for title, remark, text in [
                ("Wrong operator", "The totals are added.", MCC.replace(") * (", ") + (")),
                (
                    "Wrong operator",
                    "The counts are added.",
                    MCC.replace("tp * tn - fp * fn", "(tp + tn) - (fp + fn)"),
                ),
                (
                    "Missing brackets",
                    "The root covers only one total.",
                    MCC.replace("sqrt((", "sqrt(")[:-1],
                ),
                (
                    "Missing brackets",
                    "The root covers only one total.",
                    MCC.replace("sqrt", "")[:-1] + " ** 0.5)",
                ),
            ]
        ]
        + other_formulas(MCC),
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
        examples=[(*counts.RUNNING_EXAMPLE, 0.0), (0, 0, 10, 90, 1.0), (0, 3, 10, 87, 1.0)],
        generate=with_zeros,
        mistakes=[
            Mistake(
                "Smoothed denominator",
                "It gives 0 when nothing is flagged, whatever `fallback` is, and is otherwise "
                "close to precision. That is what adding a little to the denominator does.",
                test=lambda got, tp, fp, *_: (
                    0 < tp / (tp + fp) - got < 0.01 if tp else close(got, 0)
                ),
            ),
            guards,
        ],
        traits=[
            Trait("nothing is flagged", lambda tp, fp, *_: tp + fp == 0),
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
        mistakes=[
            Mistake(
                "Wrong rates averaged",
                f"It averages `{RATES[first]}` and `{RATES[second]}`. {remark}",
                formula(f"({first} + {second}) / 2"),
            )
            for first, second, remark in [
                ("recall", "npv", "The second is a share of the delivered messages, not of ham."),
                ("precision", "npv", "Both are shares of a column, not of a class."),
            ]
        ]
        + [
            Mistake(
                "Missing brackets",
                "It adds recall to half of `tn / (tn + fn)`: both of the draft's bugs remain.",
                formula("recall + npv / 2"),
            ),
            *other_formulas(
                "(recall + specificity) / 2", "(tp / (tp + fn) + tn / (tn + fp)) / 2", **RATES
            ),
        ],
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
        oracle=lambda: three_metrics(*biopsies()),
        parts=("precision", "recall", "specificity"),
        mistakes=[
            Mistake(
                "Threshold left out",
                "These belong to the rule `birads > 4`, which sends only grade 5 for a biopsy.",
                lambda: three_metrics(*rule_counts("birads > 4")),
            ),
            Mistake(
                "Only one grade flagged",
                "These belong to the rule `birads == 4`, which sends grade 5 home.",
                lambda: three_metrics(*rule_counts("birads == 4")),
            ),
            *counts.misread(biopsies, three_metrics),
            counts.other_metrics_of(biopsies, ("precision", "recall", "specificity")),
        ],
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
