"""Checkers for lesson 00."""

from collections.abc import Iterator

import numpy as np
from scipy import stats

from checkers.exercise import Choice, Function, Value
from checkers.mistakes import Args, Mistake
from helpers import load_spam

TITLE = "Start here"


def label_lists(rng: np.random.Generator) -> Iterator[Args]:
    for size in range(6, 30, 2):
        yield (rng.permutation([0, 1, *(rng.random(size) < rng.uniform(0.1, 0.9))]),)


def count(split: str, label: str) -> int:
    return int(load_spam(split).label.value_counts()[label])


EXERCISES = [
    Function(
        "spam_share",
        "Check your answers",
        oracle=lambda labels: stats.tmean(labels),
        examples=[(np.array([1, 0, 0, 0, 0]),)],
        generate=label_lists,
        mistakes=[
            Mistake(
                "Spam per ham",
                "It divides the number of spam messages by the number of ham messages.",
                lambda labels: labels.sum() / (labels == 0).sum(),
            ),
            Mistake("Count, not share", "It counts the spam, and does not divide.", np.sum),
            Mistake(
                "Returns inside the loop",
                "It stops counting at the first spam, as when `return` is inside the loop.",
                lambda labels: 1 / len(labels),
            ),
        ],
        question="A share is a part of a whole. What is the whole here?",
        hints=[
            "If 1 message in 5 is spam, the share is 1 / 5. What does the 5 count?",
            "`sum(labels)` counts the spam, and `len(labels)` counts all the messages.",
        ],
    ),
    Value(
        "validation_spam",
        "Train, validation and test",
        oracle=lambda: count("validation", "spam"),
        mistakes=[
            Mistake("Counts ham", "That is the ham.", lambda: count("validation", "ham")),
            Mistake("Wrong split", "That is the training set's.", lambda: count("train", "spam")),
            Mistake("Counts all", "That is every message.", lambda: len(load_spam("validation"))),
            Mistake(
                "Share, not count",
                "That is the share of spam.",
                lambda: load_spam("validation").is_spam.mean(),
            ),
        ],
        question="How many rows of `validation` have a 1 in `is_spam`?",
        hints=[
            "`validation.is_spam` is a column with 1 for spam and 0 for ham.",
            "Adding up that column counts its ones. A column has a `.sum()`.",
        ],
    ),
    Choice(
        "which_split",
        "Train, validation and test",
        answer="b",
        options={
            "a": "The training set favours the model that memorises best, which may do worst on "
            "new messages.",
            "b": "Neither model has learnt from it, and the test set stays untouched for the "
            "final figure.",
            "c": "The comparison would be fair, but the winner's test score would then include "
            "the luck that made it win. What would you report?",
        },
        hints=[
            "Picking one of two models is a choice.",
            "One set is for learning, one for choosing, and one for reporting.",
        ],
    ),
]
