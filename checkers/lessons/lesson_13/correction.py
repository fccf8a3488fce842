"""Rogan and Gladen's correction, from the share flagged to the share of positives."""

from collections.abc import Iterator

import numpy as np

from checkers.author import Args, Function, Mistake, Trait, formulas, search

FORMULA = "(flagged - fpr) / (recall - fpr)"
NAMES = [("flagged", "recall", "fpr")]
NO_LIMITS = (-np.inf, np.inf)
EXCHANGED = "whatever the input, as when `min` and `max`, or the two limits, have changed places."


def corrected_share(
    flagged: float,
    recall: float,
    fpr: float,
    *,
    formula: str = FORMULA,
    limits: tuple[float, float] = (0, 1),
) -> float:
    return np.clip(formulas.evaluate(formula, flagged=flagged, recall=recall, fpr=fpr), *limits)


def rates(rng: np.random.Generator) -> Iterator[Args]:
    for _ in range(12):
        recall, fpr = int(rng.integers(55, 98)), int(rng.integers(2, 25))
        yield int(rng.integers(fpr + 1, recall)) / 100, recall / 100, fpr / 100
    yield from [(0.3, 1.0, 0.0), (0.15, 0.4, 0.05), (0.04, 0.8, 0.1), (0.9, 0.75, 0.2)]


@search
def slips_without_limits() -> Iterator[Mistake]:
    for slip in formulas.slips(FORMULA, names=NAMES):
        text = f"{slip.diagnosis.text} It is not kept between 0 and 1, either."
        yield Mistake(slip.diagnosis.title, text, limits=NO_LIMITS, **slip.steps)


WRONG_FORMULAS = [
    Mistake(
        "Misses not made up for",
        "That subtracts the false positive rate, but does not divide by anything.",
        formula="flagged - fpr",
    ),
    Mistake(
        "False alarms left in",
        "That divides the share flagged by recall, as if every flag were right.",
        formula="flagged / recall",
    ),
    Mistake(
        "Divides by recall alone",
        "That divides by recall alone, as if the positives could raise false alarms too.",
        formula="(flagged - fpr) / recall",
    ),
]

CORRECTED_SHARE = Function(
    "corrected_share",
    "Counting with an imperfect classifier",
    calculate=corrected_share,
    examples=[(0.24, 0.8, 0.1)],
    generate=rates,
    mistakes=[
        *WRONG_FORMULAS,
        Mistake(
            "Runs forwards",
            "That is the share that would be flagged if `flagged` were the share of positives.",
            formula="flagged * recall + (1 - flagged) * fpr",
        ),
        Mistake(
            "Specificity for FPR",
            "Its results are those of a formula that takes `fpr` for the specificity.",
            formula="(flagged + fpr - 1) / (recall + fpr - 1)",
        ),
        Mistake("Not kept to a share", "It can go below 0 and above 1.", limits=NO_LIMITS),
        Mistake("Not kept to a share", "It can go below 0.", limits=(-np.inf, 1)),
        Mistake("Not kept to a share", "It can go above 1.", limits=(0, np.inf)),
        Mistake("Always zero", f"It returns 0 {EXCHANGED}", limits=(0, 0)),
        Mistake("Same result for every input", f"It returns 1 {EXCHANGED}", limits=(1, 1)),
        Mistake(
            "Not corrected", "It returns `flagged` as it is, with no correction.", formula="flagged"
        ),
        Mistake(
            "Misses not made up for",
            "That divides by `1 - fpr`, as if recall were 1.",
            formula="(flagged - fpr) / (1 - fpr)",
        ),
        Mistake(
            "Multiplies for divides",
            "That multiplies by `recall - fpr`, where it should divide.",
            formula="(flagged - fpr) * (recall - fpr)",
        ),
        Mistake(
            "Upside down",
            "Its fraction is upside down, so the limits turn most results into 1.",
            formula="(recall - fpr) / (flagged - fpr)",
        ),
        Mistake(
            "Wrong sign",
            "Its fraction has the opposite sign, so the limits turn most results into 0.",
            formula=f"-{FORMULA}",
        ),
        Mistake(
            "Sign lost",
            "A result below 0 only loses its sign. It should become 0.",
            formula=f"abs({FORMULA})",
        ),
        Mistake(
            "Specificity for FPR",
            "It divides by `recall + fpr - 1`, which takes `fpr` for the specificity.",
            formula="(flagged - fpr) / (recall + fpr - 1)",
        ),
        Mistake(
            "False alarms of the flags",
            "That takes the false alarms as a share of the flags. `fpr` is a share of the "
            "negatives.",
            formula="flagged * (1 - fpr) / recall",
        ),
    ],
    strategies=[formulas.near(FORMULA, names=NAMES), slips_without_limits],
    traits=[
        Trait(
            "`flagged` is below `fpr`, or above `recall`",
            lambda flagged, recall, fpr: not fpr <= flagged <= recall,
        )
    ],
    question="How far along the way from `fpr` to `recall` is `flagged`, and do your limits leave "
    "a result between 0 and 1 as it is?",
    hints=[
        "With no positives the share flagged is `fpr`, and with only positives it is `recall`.",
        "Both the top and the bottom of the fraction are distances from `fpr`.",
        "`np.clip(value, low, high)` keeps a value between two limits.",
    ],
)
