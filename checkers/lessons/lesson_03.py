"""Checkers for lesson 03."""

from collections.abc import Iterator

import numpy as np

from checkers.exercise import Choice, Function, Value, Written
from checkers.lessons import mistakes_03 as known
from checkers.mistakes import Args
from checkers.scores import scored_rows
from checkers.thresholds import (
    best_threshold,
    ratings,
    search_exercise,
    where,
)

TITLE = "The threshold trade-off"


def with_threshold(rng: np.random.Generator) -> Iterator[Args]:
    for index, (_, scores) in enumerate(scored_rows(rng)):
        on_a_score = float(rng.choice(scores))
        choices = [on_a_score, on_a_score + 1e-5, on_a_score, float(scores.mean().round(3)), 0.5]
        yield scores, choices[index % 5]
    for threshold in (0.0, 1.0, 2.0, -1.0, 0.3, 0.6):
        yield np.array([0.4, 0.0, 1.0, 0.7]), threshold


def with_target(rng: np.random.Generator) -> Iterator[Args]:
    """Targets are either exact in binary or never hit exactly, so that no rounding decides."""
    targets = [0.5, 0.83, 1.0, 0.75, 0.31, 0.5, 0.67]
    for index, (y_true, scores) in enumerate(scored_rows(rng)):
        yield y_true, scores, targets[index % 7]
        if index % 10 == 8:  # the same rows again show whether the target is read at all
            yield from ((y_true, scores, target) for target in (0.31, 1.0))


def with_floor(rng: np.random.Generator) -> Iterator[Args]:
    """Only floors that some threshold reaches."""
    for y_true, scores, floor in with_target(rng):
        best = ratings(known.PRECISION, y_true, scores).max()
        for candidate in (floor, 0.5, 0.31):
            if candidate <= best:
                yield y_true, scores, candidate
                break


EXERCISES = [
    Value(
        "review_metrics",
        "From scores to labels",
        oracle=lambda: known.precision_and_recall(
            *known.four_counts(known.REVIEWS, known.REVIEW_SCORES >= 0.6)
        ),
        parts=("precision", "recall"),
        mistakes=known.REVIEW_METRICS_MISTAKES,
        question="How many are flagged, how many are fake, and how many are both?",
        hints=[
            "Draw a line under the last review that is flagged. A score of exactly 0.6 is.",
            "Both metrics have the same top: the fakes above your line.",
            "Precision divides it by all the reviews above the line, and recall by all the fakes.",
        ],
    ),
    Function(
        "apply_threshold",
        "From scores to labels",
        oracle=lambda scores, threshold: scores >= threshold,
        examples=[(np.array([0.2, 0.9, 0.6, 0.55]), 0.6)],
        generate=with_threshold,
        mistakes=known.APPLY_THRESHOLD_MISTAKES,
        traits=known.APPLY_THRESHOLD_TRAITS,
        question="Which scores does the rule flag, and what should stand in each one's place?",
        hints=[
            "No loop is needed: comparing an array with a number compares every entry.",
            "A score exactly on the threshold is flagged.",
            "Return the comparison itself, made with `>=`.",
        ],
    ),
    search_exercise(
        "best_f1_threshold",
        "Choose a threshold",
        goal=lambda tp, fp, fn, tn: known.F1(tp, fp, fn, tn),
        generate=scored_rows,
        mistakes=known.BEST_F1_THRESHOLD_MISTAKES,
        question="Does it try every distinct score, flag with `>=`, and return the winning score?",
        hints=[
            "F1 changes only when the threshold passes a score, so `np.unique(scores)` are the "
            "only thresholds to try.",
            "For each, flag `scores >= threshold` and compute F1. Remember the best threshold.",
            "`2 * tp / (2 * tp + fp + fn)` never divides by 0 here, unlike the form with "
            "precision and recall. `max(candidates, key=...)` picks the winner.",
        ],
    ),
    search_exercise(
        "threshold_for_recall",
        "Choose a threshold",
        goal=known.RECALL_FLOOR,
        examples=[(np.array([0, 1, 0, 1, 1, 1]), np.array([0.1, 0.3, 0.4, 0.9, 0.6, 0.7]), 0.75)],
        generate=with_target,
        mistakes=known.THRESHOLD_FOR_RECALL_MISTAKES,
        traits=known.THRESHOLD_FOR_RECALL_TRAITS,
        question="Coming down from the top score, where is recall first at least the target?",
        hints=[
            "Many thresholds reach the target. The lowest flags everything, and you want the "
            "highest.",
            "Go through the distinct scores from the highest down. Recall can only grow.",
            "Return the first at which `np.mean(scores[y_true == 1] >= threshold)` is `>= target`.",
        ],
    ),
    search_exercise(
        "threshold_for_precision",
        "Why precision is bumpy",
        goal=lambda tp, fp, fn, tn, target: where(known.PRECISION(tp, fp, fn, tn) >= target, tp),
        examples=[
            (np.array([1, 0, 1, 1, 1, 0, 0]), np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3]), 0.75)
        ],
        generate=with_floor,
        mistakes=known.THRESHOLD_FOR_PRECISION_MISTAKES,
        traits=known.THRESHOLD_FOR_PRECISION_TRAITS,
        question="Of all the thresholds that keep precision at the target, which catches most?",
        hints=[
            "Work out the precision at every score of the example. Does it only ever fall?",
            "The draft assumes that once precision is too low, it stays too low.",
            "Do not stop at a failure. Or come up from the lowest score, and stop at the first "
            "success.",
        ],
    ),
    Value(
        "biopsy_threshold",
        "Choose a threshold",
        oracle=lambda: best_threshold(known.RECALL_FLOOR, *known.scorecard("validation"), 0.9),
        accept=known.chosen_on("validation"),
        mistakes=known.BIOPSY_THRESHOLD_MISTAKES,
        question="Which of your functions fits the clinic's goal, and which masses may it see?",
        hints=[
            "The goal is a floor under recall, and you have written a function for that.",
            "Give it `validation.malignant` and `validation.points`, each with `.to_numpy()`.",
        ],
    ),
    Value(
        "biopsy_test_metrics",
        "Why choose on validation",
        needs=["biopsy_threshold"],
        oracle=lambda threshold: known.at(threshold, "test"),
        parts=("precision", "recall"),
        mistakes=known.BIOPSY_TEST_METRICS_MISTAKES,
        question="Which masses have had no say in the threshold?",
        hints=[
            "Keep the threshold as it is, and change the data.",
            "Flag `test.points >= biopsy_threshold`, and compare with `test.malignant`.",
        ],
    ),
    Choice(
        "missed_target_verdict",
        "Why choose on validation",
        answer="d",
        options={
            "a": "Then the test set has chosen the threshold, and its 0.90 is made to order. "
            "It no longer says anything about new patients.",
            "b": "The threshold was picked to make that very figure 0.90, so it is not an "
            "independent measurement.",
            "c": "Trying splits until one gives the figure you want is also tuning on test.",
            "d": "The test figure is the honest one. A threshold that just reaches a target on "
            "one sample will often fall short on the next. A margin is chosen on validation, and "
            "then needs fresh data to confirm it.",
        },
        hints=[
            "Which figure was measured on masses that had no say in the threshold?",
            "After each option, ask whether that would still be true of the figure reported.",
        ],
    ),
    Written(
        "threshold_advice",
        "Move the threshold",
        hints=[
            "Lowering the threshold only ever adds messages to the spam folder. Which kinds?",
            "One of the two metrics cannot fall. What usually happens to the other, and who "
            "notices?",
        ],
    ),
]
