"""The known mistakes of lesson 02, and the calculations that they are variations of."""

from collections.abc import Iterator

from sklearn import metrics

from checkers import counts
from checkers.counts import RATES, formula, scored
from checkers.formulas import family, function_of, near
from checkers.mammography import rule_counts
from checkers.mistakes import Args, Mistake, Search, close

INSPECTION = (12, 3, 8, 177)
WITH_BETA = f"{counts.PARAMETERS}, beta"
PRECISION_AND_RECALL = {name: RATES[name] for name in ("precision", "recall")}
WEIGHTS = [
    "1",
    "beta",
    "beta ** 2",
    "2 * beta",
    "(1 + beta)",
    "(1 + beta ** 2)",
    "2",
    "(1 + beta) ** 2",
    "(1 + 2 * beta)",
]
MCC = "(tp * tn - fp * fn) / sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))"


def other_formulas(*usual: str, **terms: str) -> list[Mistake | Search]:
    slips = near(counts.PARAMETERS, *usual, **terms)
    return [*counts.OTHER_METRICS, counts.ratios, slips, counts.fitted_ratio, counts.fitted_product]


def guards(cases: object) -> Iterator[Mistake]:
    """Each test for 0/0 that an answer might make, before each thing it might then return."""
    tests = ["tp + fp == 0", *(f"{cell} == 0" for cell in counts.CELLS), "tp + fn == 0"]
    tests += ["tp == 0 or fp == 0", "tp == 0 or fp == 0 or fn == 0 or tn == 0", "tp + fp > 0"]
    tests += ["tp + fp <= 1", "tp + fp + fn + tn == 0", "tp + fp == 0 or tp + fn == 0"]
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


WELD_METRICS_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Totals taken for errors",
        "These follow from FP = 15 and FN = 20. But those are totals, and each includes the 12 "
        "welds that were both cracked and flagged.",
        test=lambda got: close(got[1:], [12 / 27, 12 / 32], 1e-3),
    ),
    Mistake(
        "True negatives miscounted",
        "Precision and recall are right, but your accuracy takes more or fewer welds as true "
        "negatives than were both sound and passed.",
        test=lambda got: any(
            close(got, [(12 + tn) / 200, 0.8, 0.6], 1e-3) for tn in (153, 165, 180, 185, 188)
        ),
    ),
    counts.other_metrics_of(lambda: INSPECTION, ("accuracy", "precision", "recall")),
]

FBETA_MISTAKES: list[Mistake | Search] = [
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
    Mistake(
        "Wrong power",
        "It squares `beta * precision`, not `beta` alone.",
        function_of(
            WITH_BETA,
            "(1 + beta**2) * precision * recall / ((beta * precision)**2 + recall)",
            **RATES,
        ),
    ),
    lambda cases: counts.OTHER_METRICS,
    near(
        WITH_BETA,
        "(1 + beta ** 2) * precision * recall / (beta ** 2 * precision + recall)",
        "(1 + beta ** 2) * tp / ((1 + beta ** 2) * tp + beta ** 2 * fn + fp)",
        "(1 + beta ** 2) / (1 / precision + beta ** 2 / recall)",
        **PRECISION_AND_RECALL,
    ),
    family(
        "Wrong weights",
        WITH_BETA,
        "{a} * precision * recall / ({b} * precision + {c} * recall)",
        PRECISION_AND_RECALL,
        a=WEIGHTS,
        b=WEIGHTS[:6],
        c=WEIGHTS[:6],
    ),
    family(
        "Wrong weights",
        WITH_BETA,
        "{a} * tp / ({a} * tp + {b} * fn + {c} * fp)",
        {},
        a=WEIGHTS,
        b=WEIGHTS[:4],
        c=WEIGHTS[:4],
    ),
    family(
        "Arithmetic mean",
        WITH_BETA,
        "({a} * precision + {b} * recall) / {c}",
        PRECISION_AND_RECALL,
        a=WEIGHTS[:3],
        b=WEIGHTS[:3],
        c=WEIGHTS,
    ),
    counts.fitted_ratio,
    family(
        "Wrong rates",
        WITH_BETA,
        "(1 + beta ** 2) * {a} * {b} / (beta ** 2 * {a} + {b})",
        {},
        a=counts.SHARES,
        b=counts.SHARES,
    ),
]

MCC_MISTAKES: list[Mistake | Search] = [
    *(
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
    ),
    *other_formulas(MCC),
]

SAFE_PRECISION_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Smoothed denominator",
        "It gives 0 when nothing is flagged, whatever `fallback` is, and is otherwise close to "
        "precision. That is what adding a little to the denominator does.",
        test=lambda got, tp, fp, *_: 0 < tp / (tp + fp) - got < 0.01 if tp else close(got, 0),
    ),
    guards,
]

BALANCED_ACCURACY_MISTAKES: list[Mistake | Search] = [
    *(
        Mistake(
            "Wrong rates averaged",
            f"It averages `{RATES[first]}` and `{RATES[second]}`. {remark}",
            formula(f"({first} + {second}) / 2"),
        )
        for first, second, remark in [
            ("recall", "npv", "The second is a share of the delivered messages, not of ham."),
            ("precision", "npv", "Both are shares of a column, not of a class."),
        ]
    ),
    Mistake(
        "Missing brackets",
        "It adds recall to half of `tn / (tn + fn)`: both of the draft's bugs remain.",
        formula("recall + npv / 2"),
    ),
    *other_formulas("(recall + specificity) / 2", "(tp / (tp + fn) + tn / (tn + fp)) / 2", **RATES),
    family(
        "Wrong rates",
        counts.PARAMETERS,
        "({a} + {b}{end}",
        {},
        a=counts.SHARES,
        b=counts.SHARES,
        end=[") / 2", ")", " / 2)"],
    ),
]

BIOPSY_METRICS_MISTAKES: list[Mistake | Search] = [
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
]

F1_MISTAKES = [
    *other_formulas(
        "2 * (precision * recall) / (precision + recall)",
        "2 / (1 / precision + 1 / recall)",
        "2 * tp / (2 * tp + fp + fn)",
        "2 * (tp / (tp + fp)) * (tp / (tp + fn)) / (tp / (tp + fp) + tp / (tp + fn))",
        **{name: RATES[name] for name in ("precision", "recall", "specificity", "accuracy")},
    ),
    family(
        "Wrong rates",
        counts.PARAMETERS,
        "2 * {a} * {b} / ({a} + {b})",
        {},
        a=counts.SHARES,
        b=counts.SHARES,
    ),
]
