"""Checkers for lesson 04."""

import itertools
from collections.abc import Iterator

import numpy as np

from checkers.exercise import Choice, Function, Value, Written
from checkers.lessons import mistakes_04 as known
from checkers.mistakes import Args, Array
from checkers.scores import TRAITS, scored_rows

TITLE = "ROC and precision–recall"


def predictions(rng: np.random.Generator) -> Iterator[Args]:
    usable = [(y, s) for y, s in scored_rows(rng) if s.min() >= 0 and s.max() <= 1]
    usable = [(y, s) for y, s in usable if s.min() >= 0.01 and 0.5 not in s]
    for (y_true, scores), other in zip(usable[:21], itertools.cycle(["ok", "clean", "legit"])):
        step = 1 if other < "fraud" else -1
        columns = np.column_stack([1 - scores, scores])[:, ::step].round(2)
        yield np.where(y_true, "fraud", other), columns, np.array([other, "fraud"][::step])


def fraud_ap(y_true: Array, probabilities: Array, classes: Array) -> float:
    return known.AP(y_true, probabilities[:, classes == "fraud"].ravel(), pos_label="fraud")


EXERCISES = [
    Value(
        "seven_message_auc",
        "AUC",
        oracle=lambda: known.AUC(*known.SEVEN),
        mistakes=known.SEVEN_MESSAGE_AUC_MISTAKES,
        question="How many pairs of one spam and one ham are there, and what is each worth?",
        hints=[
            "Each of the 3 spam messages meets each of the 4 ham messages.",
            "The spam at 0.9 wins all 4 of its pairs. Count the other two in the same way.",
            "The spam at 0.4 wins 2, ties 1 and loses 1. Divide your total by 12.",
        ],
    ),
    Function(
        "roc_auc",
        "AUC",
        oracle=lambda y_true, scores: known.AUC(y_true, scores),
        generate=scored_rows,
        examples=[(np.array([1, 1, 0, 0]), np.array([0.9, 0.5, 0.5, 0.1]))],
        mistakes=known.ROC_AUC_MISTAKES,
        traits=TRAITS,
        question="In what share of all pairs of a positive and a negative is the positive ahead?",
        hints=[
            "You need no curve. Do what you did by hand: compare every positive with every "
            "negative.",
            "`scores[y_true == 1]` and `scores[y_true == 0]` are the two groups. Two loops will "
            "do.",
            "Add 1 for a win and 0.5 for a tie, and divide by the product of the groups' sizes.",
        ],
    ),
    Function(
        "average_precision",
        "Average precision",
        oracle=lambda y_true, scores: known.AP(y_true, scores),
        generate=scored_rows,
        examples=[(np.array([1, 0, 1, 0]), np.array([0.9, 0.7, 0.5, 0.1]))],
        mistakes=[
            *known.AP_MISTAKES,
            known.at_one_threshold,
            known.wrong_sums,
        ],
        traits=TRAITS,
        question="At each distinct score, from the top: what are precision and the new recall?",
        hints=[
            "Go through `np.unique(scores)` from the highest down, so that ties enter together.",
            "At each, flag `scores >= threshold`, and compute precision and recall.",
            "Add `precision * (recall - previous_recall)` to a total. Recall starts at 0.",
        ],
    ),
    Function(
        "precision_at_prevalence",
        "When spam gets rare",
        oracle=known.precision_at_prevalence,
        examples=[(0.8, 0.1, 0.2)],
        generate=known.rates,
        mistakes=known.PRECISION_AT_PREVALENCE_MISTAKES,
        question="Of all messages, what share is flagged spam, and what share is flagged ham?",
        hints=[
            "Imagine all the mail as 1. A share `prevalence` is spam, and the rest is ham.",
            "The filter flags a share `tpr` of the spam, and a share `fpr` of the ham.",
            "So TP is `prevalence * tpr`. Write FP in the same way, and use precision's formula.",
        ],
    ),
    Function(
        "fraud_average_precision",
        "Two real filters",
        oracle=fraud_ap,
        generate=predictions,
        by_hand=False,
        mistakes=[known.wrong_columns],
        question="Which column belongs to fraud, and does the metric get the scores themselves?",
        hints=[
            "There are two bugs. One is in which numbers it takes, and one in what it does to "
            "them.",
            "The columns follow `classes`, and a ranking metric needs scores, not labels.",
            '`list(classes).index("fraud")` is the column. Drop the comparison with 0.5.',
        ],
    ),
    Value(
        "grade_areas",
        "Two real filters",
        oracle=lambda: known.both_areas(*known.grades()),
        parts=("AUC", "AP"),
        mistakes=known.GRADE_AREAS_MISTAKES,
        question="Did both metrics get the truth first, and then the grades as they are?",
        hints=[
            "A score need not be a probability. Anything that ranks will do.",
            "Give `masses.malignant` and `masses.birads` to your own functions or scikit-learn's.",
        ],
    ),
    Value(
        "rare_cancer_precision",
        "When spam gets rare",
        oracle=known.screening,
        mistakes=known.RARE_CANCER_PRECISION_MISTAKES,
        question="Which two rates carry over to the other clinic, and what are they here?",
        hints=[
            "Precision does not carry over to another prevalence. TPR and FPR do.",
            "TPR is the share of malignant masses with grade 5, and FPR that of benign ones.",
            "Give both to your `precision_at_prevalence`, with 0.02.",
        ],
    ),
    Choice(
        "two_papers_verdict",
        "What to report",
        answer="c",
        options={
            "a": "AP depends on the prevalence. Guessing scores 0.5 on A's data, and 0.01 on B's.",
            "b": "Dividing by chance does not make APs comparable: at 50% no model can be "
            "more than 2 times better than chance, and at 1% it can be 100 times.",
            "c": "One and the same model could have both results: with each class's scores "
            "unchanged, AUC stays and AP sinks as fraud gets rare. Run both on the same payments.",
            "d": "Equal areas can hide very different curves. The part that matters when fraud "
            "is rare, at the top of the ranking, is a sliver of the ROC curve.",
        },
        hints=[
            "Which of the two figures changes when only the prevalence changes?",
            "Could a single model have produced both papers' results? Could two different ones?",
        ],
    ),
    Written(
        "auc_reply",
        "What to report",
        hints=[
            "AUC is about pairs. What does it not know about how many of each class there are?",
            "Work out the precision with your `precision_at_prevalence`, and say it as alerts.",
        ],
    ),
]
