"""Checkers for lesson 06. The project is judged on the learner's own scores and threshold."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import stats
from sklearn import metrics

from checkers import counts, slips
from checkers.exercise import Value, Written
from checkers.lessons.quiz import QUIZ
from checkers.lessons.recipes import Departure, departures
from checkers.mistakes import Array, Case, Mistake, Search, attempt
from helpers import first_filter, load_spam

TITLE = "The spam project, and the quiz"

GOAL = 0.95
LOWEST_AUC = 0.8
# Two samples of 1,000 from one distribution are 0.1 apart less than once in 10,000 times.
LARGEST_GAP = 0.2
SCORES = ("validation_scores", "test_scores")
FIGURES = ("precision", "recall", "F1")
FILTER = (*SCORES, "project_threshold")


@cache
def labels(split: str) -> Array:
    return load_spam(split).is_spam.to_numpy()


def scores_fault(scores: Array, split: str) -> Mistake | None:
    """Why no sound model could have given these scores. Any scale will do."""
    y_true = labels(split)
    if scores.shape != y_true.shape:
        return shape_fault(scores.shape, split)
    if not np.isfinite(scores).all():
        return slips.NAN
    if np.array_equal(scores, y_true):
        return Mistake("The true labels", "These equal the true labels. Give a model's scores.")
    if len(set(scores)) == 1:
        return Mistake("One score for all", "Every message has the same score: nothing is ranked.")
    if len(set(scores)) == 2:
        return Mistake(
            "Labels for scores",
            "There are only two different values, which leaves no threshold to choose. That is "
            "what `predict` gives, and so does a fully grown decision tree.",
        )
    return ranking_fault(metrics.roc_auc_score(y_true, scores))


def shape_fault(shape: tuple[int, ...], split: str) -> Mistake:
    size = len(labels(split))
    if shape == (size, 2):
        return Mistake("Both columns", "There is a column for each class. Keep the one for spam.")
    for other in {"train", "validation", "test"} - {split}:
        if shape[:1] == labels(other).shape:
            text = f"There are {shape[0]:,} rows, as in the {other} set; {split} has {size:,}."
            return Mistake("Wrong split", text)
    return Mistake("Wrong shape", f"The shape is {shape}. Give one flat row of {size:,} scores.")


def ranking_fault(auc: float) -> Mistake | None:
    if auc <= 1 - LOWEST_AUC:
        return Mistake(
            "Scores for ham",
            f"Ham gets the high scores and spam the low ones (AUC {auc:.2f}). Is this column 0 of "
            "`predict_proba`, or was the model trained with ham as 1?",
        )
    if abs(auc - 0.5) < 0.1:
        return Mistake(
            "No better than chance",
            f"The scores have next to nothing to do with the labels (AUC {auc:.2f}). Either the "
            "model has learned nothing, or the rows were sorted or shuffled on the way.",
        )
    if auc < LOWEST_AUC:
        return Mistake("Weak model", f"The AUC is {auc:.2f}, and the project needs {LOWEST_AUC}.")
    if auc > 1 - 1e-9:
        return Mistake(
            "Too good to be true",
            "Every spam outscores every ham. On these messages, that is the sign of a model that "
            "has seen their labels. Was it fitted on `train` alone?",
        )
    return None


def fault_on_test(scores: Array, validation_scores: Array) -> Mistake | None:
    if fault := scores_fault(scores, "test"):
        return fault
    comparable = scores_fault(validation_scores, "validation") is None
    if comparable and stats.ks_2samp(scores, validation_scores).statistic > LARGEST_GAP:
        return Mistake(
            "Not the same scoring",
            "These are spread quite differently from your `validation_scores`, so a threshold "
            "cannot carry over. Do both come from the same fitted model and the same method?",
        )
    return None


def judged_by(fault: Callable[..., Mistake | None]) -> dict[str, Any]:
    """The options of a Value that is right unless `fault(got, *needs)` finds something."""

    def search(cases: list[Case]) -> Iterator[Mistake]:
        if found := fault(cases[0].got, *cases[0].args):
            yield Mistake(found.title, found.text, test=lambda *_: True)

    return {"accept": lambda *args: fault(*args) is None, "mistakes": [search]}


def for_recall(y_true: Array, scores: Array, goal: float = GOAL) -> float:
    _, recall, thresholds = metrics.precision_recall_curve(y_true, scores)
    return thresholds[recall[:-1] >= goal].max()


def default_threshold(scores: Array) -> float:
    """The one that `predict` uses, on probabilities or on margins."""
    return 0.5 if scores.min() >= 0 else 0


def same_flags(scores: Array, one: Any, other: Any) -> bool:
    return np.array_equal(scores >= one, scores >= other)


def other_rules(y_true: Array, scores: Array) -> Iterator[tuple[str, Any]]:
    """What other goals would choose, each as its name and its thresholds."""
    precision, recall, thresholds = metrics.precision_recall_curve(y_true, scores)
    precision, recall = precision[:-1], recall[:-1]
    precise = precision >= GOAL
    if precise.any():
        most = precise & (recall == recall[precise].max())
        yield "a floor of 95% on precision, as in the lesson", thresholds[most]
    yield "the best F1", [thresholds[np.nanargmax(precision * recall / (precision + recall))]]
    yield "90% recall", [for_recall(y_true, scores, 0.9)]
    yield "delivering 95% of the ham", [np.nextafter(-for_recall(1 - y_true, -scores), np.inf)]


def threshold_fault(got: Array, scores: Array, test_scores: Array) -> Mistake | None:
    y_true = labels("validation")
    best = for_recall(y_true, scores)
    if got.ndim or np.isnan(got):
        return slips.NAN if got.ndim == 0 else Mistake("Wrong shape", "Give a single number.")
    if same_flags(scores, got, best):
        return None
    caught, extra = y_true[scores >= got].sum(), np.sum((scores >= got) & (scores < best))
    short = caught / y_true.sum() < GOAL
    effect = f"On validation it catches {caught} of {y_true.sum()} spam, " + (
        "which is under 95%."
        if short
        else f"but a higher one meets the goal with {extra} fewer flags."
    )
    title, cause = threshold_cause(float(got), best, scores, test_scores) or (
        "Recall below the goal" if short else "Not the highest threshold",
        "",
    )
    return Mistake(title, f"{effect} {cause}".strip())


def threshold_cause(
    got: float, best: float, scores: Array, test_scores: Array
) -> tuple[str, str] | None:
    if got == default_threshold(scores):
        return "Default threshold", "That is only the default, and knows nothing of the goal."
    if got == GOAL:
        return "Goal for threshold", "0.95 is the recall to reach. The threshold is a score."
    if got <= scores.min():
        return "Flags everything", "This one flags every message."
    if got > scores.max():
        return "Flags nothing", "It is above every score. Is it a position, or a percentage?"
    if any(got == round(best, digits) for digits in range(2, 9)):
        return "Rounded", "It is the right threshold, rounded. Keep all its digits."
    with_test = attempt(for_recall, labels("test"), test_scores)
    if with_test is not None and same_flags(test_scores, got, with_test):
        return "Tuned on test", "It is just right for the test set, so this looks tuned on test."
    for goal, thresholds in other_rules(labels("validation"), scores):
        if any(same_flags(scores, got, threshold) for threshold in thresholds):
            return "Another goal", f"It is the threshold that you would choose for {goal}."
    return None


def outcome(
    validation_scores: Array,
    test_scores: Array,
    threshold: Any,
    *,
    split: str = "test",
    rule: Callable[..., Any] = lambda scores, threshold: scores >= threshold,
    positive: int = 1,
    exchanged: bool = False,
) -> Array:
    """The confusion matrix of the learner's filter."""
    scores = test_scores if split == "test" else validation_scores
    flagged = rule(scores, float(threshold)).astype(int)
    matrix = metrics.confusion_matrix(labels(split), flagged, labels=[1 - positive, positive])
    return matrix.T if exchanged else matrix


def matrix_of(*args: Any, shares: Any = (), tp_first: bool = False, **options: Any) -> Array:
    matrix = outcome(*args, **options)
    if tp_first:
        matrix = np.array([[matrix[1, 1], matrix[0, 1]], [matrix[1, 0], matrix[0, 0]]])
    return matrix if shares == () else matrix / matrix.sum(axis=shares, keepdims=True)


def figures_of(*args: Any, average: str = "binary", **options: Any) -> Any:
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        [0, 0, 1, 1],
        [0, 1, 0, 1],
        sample_weight=outcome(*args, **options).ravel(),
        average=average,
        zero_division=0,
    )
    return precision, recall, f1


def other_figures(cases: list[Case]) -> Iterator[Mistake]:
    tn, fp, fn, tp = outcome(*cases[0].args).flat
    for found in counts.other_metrics_of(lambda: (tp, fp, fn, tn), FIGURES)(cases):
        yield Mistake(found.title, found.text, test=lambda *_: True)


OTHER_OUTCOMES = (
    Departure("Wrong split", "These are from the validation set.", split="validation"),
    Departure("Wrong positive class", "Ham is taken as the positive class.", positive=0),
    Departure(
        "Truth and prediction exchanged",
        "FP and FN have changed places, as when the prediction is passed before the truth.",
        exchanged=True,
    ),
    Departure(
        "Default threshold",
        "These belong to the default threshold, which `predict` uses, and not to yours.",
        rule=lambda scores, _: scores > default_threshold(scores),
    ),
    Departure(
        "Tuned on test",
        "These belong to a threshold chosen afresh on the same set, not to `project_threshold`.",
        rule=lambda scores, _: scores >= for_recall(labels("test"), scores),
    ),
    Departure(
        "Flags the low scores",
        "It is the scores below the threshold that are flagged.",
        rule=np.less,
    ),
)


def curve_area(
    validation_scores: Array,
    test_scores: Array,
    threshold: Any,
    *,
    split: str = "validation",
    metric: Callable[..., Any] = metrics.average_precision_score,
    hard: bool = False,
) -> float:
    scores = test_scores if split == "test" else validation_scores
    return metric(labels(split), scores >= threshold if hard else scores)


def mean_precision(y_true: Array, scores: Array) -> float:
    return metrics.precision_recall_curve(y_true, scores)[0].mean()


@cache
def first_filter_scores(class_weight: str | None, split: str) -> Array:
    train = load_spam("train")
    model = first_filter().set_params(logisticregression__class_weight=class_weight)
    return model.fit(train.text, train.is_spam).predict_proba(load_spam(split).text)[:, 1]


def weighting(
    *, split: str = "validation", cut: str = "own", goal: float = GOAL, cell: Any = (0, 1)
) -> list[int]:
    found = []
    for class_weight in (None, "balanced"):
        chooser = first_filter_scores(None if cut == "plain" else class_weight, "validation")
        default = cut == "default" or (cut == "weighted default" and class_weight)
        threshold = 0.5 if default else for_recall(labels("validation"), chooser, goal)
        flagged = first_filter_scores(class_weight, split) >= threshold
        found.append(metrics.confusion_matrix(labels(split), flagged)[cell].sum())
    return found


SUPPORT_MISTAKES: list[Mistake | Search] = [
    Mistake(
        "Wrong split", "These are the validation set's.", lambda: np.bincount(labels("validation"))
    ),
    Mistake("Wrong split", "These are the training set's.", lambda: np.bincount(labels("train"))),
    Mistake(
        "Shares for counts",
        "These are shares of the test set. Support is a count.",
        lambda: np.bincount(labels("test")) / len(labels("test")),
    ),
    Mistake(
        "Not the actual classes",
        "These add up to the test set, but do not divide it by true label. Column totals would "
        "do that: they count predictions.",
        test=lambda got: got.shape == (2,) and got[0] > got[1] and got.sum() == len(labels("test")),
    ),
    Mistake(
        "Messages left out",
        "Both are too small to be whole classes. The diagonal of the matrix would be: it leaves "
        "out the errors.",
        test=lambda got: (
            got.shape == (2,) and all(got < np.bincount(labels("test"))) and got.min() > 1
        ),
    ),
]

EXERCISES = [
    Value(
        "validation_scores",
        "Two ways to ask the model",
        **judged_by(partial(scores_fault, split="validation")),
        question="Is there one score for each validation message, higher for spam?",
        hints=[
            "Chain a vectoriser and a classifier with `make_pipeline`, and fit that on `train`.",
            "`CountVectorizer` with `MultinomialNB` works well. So does TF-IDF with `LinearSVC`.",
            "Use `model.predict_proba(validation.text)[:, 1]`, or `decision_function` if the "
            "model has no probabilities.",
        ],
    ),
    Value(
        "test_scores",
        "Test, once",
        needs=SCORES[:1],
        **judged_by(fault_on_test),
        question="Is there one score for each test message, from the model that you chose?",
        hints=[
            "Do not fit anything again.",
            "Repeat the line that made `validation_scores`, with `test.text`.",
        ],
    ),
    Value(
        "project_threshold",
        "Choose on validation",
        needs=SCORES,
        **judged_by(threshold_fault),
        question="Which is the highest threshold that flags at least 95% of the validation spam?",
        hints=[
            "This is a recall floor, as in lesson 03. Only the validation set has a say.",
            "Many thresholds reach 95% recall. Which of them warns about the least ham?",
            "From `precision_recall_curve`, keep the thresholds where `recall[:-1] >= 0.95`, and "
            "take the largest.",
        ],
    ),
    Value(
        "test_matrix",
        "Test, once",
        needs=FILTER,
        oracle=matrix_of,
        mistakes=departures(
            matrix_of,
            *OTHER_OUTCOMES,
            Departure("TP first", "TP and TN have changed places.", tp_first=True),
            Departure("Shares for counts", "These are shares of each row.", shares=1),
            Departure("Shares for counts", "These are shares of each column.", shares=0),
            Departure("Shares for counts", "These are shares of the whole.", shares=None),
        ),
        question="Which test messages does your threshold flag, and what are they really?",
        hints=[
            "`model.predict` does not know your threshold. Make the predictions yourself.",
            "Pass `test.is_spam` and `test_scores >= project_threshold` to `confusion_matrix`.",
        ],
    ),
    Value(
        "spam_figures",
        "Test, once",
        needs=FILTER,
        oracle=figures_of,
        parts=FIGURES,
        mistakes=[
            *departures(
                figures_of,
                *OTHER_OUTCOMES,
                Departure("Averaged over classes", "These are macro averages.", average="macro"),
                Departure(
                    "Averaged over classes", "These are weighted averages.", average="weighted"
                ),
                Departure(
                    "Averaged over classes", "Each of these is the accuracy.", average="micro"
                ),
            ),
            other_figures,
        ],
        question="What does the spam row of the test report say, at your threshold?",
        hints=[
            "All three come from the predictions behind `test_matrix`.",
            "Use `precision_score`, `recall_score` and `f1_score`, with the true labels first.",
        ],
    ),
    Value(
        "test_support",
        "Write the report",
        oracle=lambda: np.bincount(labels("test")),
        parts=("ham", "spam"),
        mistakes=SUPPORT_MISTAKES,
        question="How many test messages really belong to each class?",
        hints=["Support does not depend on the model.", "Add up each row of `test_matrix`."],
    ),
    Written(
        "threshold_sentence",
        "Write the report",
        hints=["Name the data that chose the threshold, the rule, and the value that came out."],
    ),
    Value(
        "project_ap",
        "Choose on validation",
        needs=FILTER,
        oracle=curve_area,
        mistakes=departures(
            curve_area,
            Departure("Wrong split", "This is from the test set.", split="test"),
            Departure(
                "AUC for AP", "This is the area under the ROC curve.", metric=metrics.roc_auc_score
            ),
            Departure("Labels for scores", "This is from the flags, not the scores.", hard=True),
            Departure(
                "Plain mean",
                "This is the plain mean of the curve's precisions.",
                metric=mean_precision,
            ),
        ),
        question="Which function sums up the precision–recall curve, and what does it take?",
        hints=[
            "Average precision covers every threshold, so it takes scores and not flags.",
            "Use `average_precision_score` on the validation labels and scores.",
        ],
    ),
    Value(
        "weighting_false_alarms",
        "Choose on validation",
        oracle=weighting,
        parts=("plain", "weighted"),
        mistakes=departures(
            weighting,
            Departure("Default threshold", "Both filters are left at 0.5.", cut="default"),
            Departure(
                "Default threshold", "The weighted filter is left at 0.5.", cut="weighted default"
            ),
            Departure(
                "One threshold for both", "Both use the plain filter's threshold.", cut="plain"
            ),
            Departure("Wrong split", "These are counted on the test set.", split="test"),
            Departure("Another goal", "The thresholds are those for 90% recall.", goal=0.9),
            Departure("Wrong count", "These count the missed spam.", cell=(1, 0)),
            Departure("Wrong count", "These count all that is flagged.", cell=(..., 1)),
        ),
        question="At each filter's own threshold for the goal, how much validation ham is flagged?",
        hints=[
            "The two filters score on different scales, so each needs its own threshold.",
            "For each: fit, score the validation set, repeat step 3, and count the flagged ham.",
        ],
    ),
    *QUIZ,
]
