"""Whose score a column holds: the positive class's, another's, or the predicted one's."""

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from helpers.predictions import names
from helpers.predictions.columns import several
from helpers.predictions.labels import find_label, parse_label
from helpers.predictions.result import Label, listing
from helpers.predictions.scores import are_probabilities, flipped
from helpers.tables import TableError

PREDICTED = "predicted"  # score_for's word for the class that each row was given
SAMPLE = 20_000  # rows of each class: plenty to tell which way the scores point


def per_class(numbers: pd.DataFrame, labels: list[Label]) -> dict[str, Label]:
    """Each column's class, if there is a column per class. Otherwise several are an error."""
    if numbers.shape[1] < 2:
        return {}
    owners = names.classes_named(numbers, labels)
    rivals = [n for n in numbers if n not in owners and not names.fits(n, names.CONFIDENCE)]
    if len(owners) == len(set(owners.values())) == len(labels):
        if len(labels) == 2 and not rivals:
            first, second = (numbers[name] for name in owners)
            if first.cov(second) <= 0:  # two models' scores would rise together
                return owners
        elif rivals and np.allclose(numbers[[*owners, *rivals]].dropna().sum(axis=1), 1, atol=0.02):
            # The model knows classes that the file has no row of.
            kind = type(labels[0])
            absent = {name: parse_label(names.words(name).split()[-1]) for name in rivals}
            return owners | {n: c if isinstance(c, kind) else n for n, c in absent.items()}
        elif len(labels) > 2 and not rivals:
            return owners
    if len(labels) <= 2:
        raise several("score", list(numbers))
    raise TableError(
        f"The scores {listing(numbers)} do not name each of the classes {listing(labels)} once. "
        "Pass score=False to leave them out, or name one with score= and its class with positive=."
    )


def one_of_many(
    class_scores: pd.DataFrame, y_pred: np.ndarray | None, positive: Label | None
) -> np.ndarray:
    """The positive class's column, or else each row's score for its predicted class."""
    values, classes = class_scores.to_numpy(), class_scores.columns
    if positive is not None:
        return values[:, classes.get_loc(positive)]
    if y_pred is None:
        return values.max(axis=1)
    return values[np.arange(len(values)), classes.get_indexer(y_pred)]


def winning_scores(
    column: pd.Series, y_pred: np.ndarray | None, labels: list[Label], score_for: Label | None
) -> tuple[np.ndarray, str]:
    """With no positive class, one column can only be the confidence in the predicted class."""
    name, scores = str(column.name), column.to_numpy()
    could_win = are_probabilities(scores) and scores.min() >= 1 / len(labels) - 0.01
    seems_to = could_win or names.fits(name, names.CONFIDENCE)
    owner = names.classes_named([name], labels).get(name)
    if y_pred is not None and (
        score_for == PREDICTED or (score_for is None and owner is None and seems_to)
    ):
        return scores, f"{name!r}, for the predicted class"
    winner = "pass score_for='predicted'" if y_pred is not None else "name that with predicted="
    raise TableError(
        f"There are {len(labels):,} classes, {listing(labels)}, and one score, {name!r}. If it is "
        f"for one class, name that, as in positive={labels[-1] if owner is None else owner!r}. "
        f"If it is for the predicted class, {winner}. To leave it out, pass score=False."
    )


def positive_scores(
    column: pd.Series,
    y_true: np.ndarray,
    y_pred: np.ndarray | None,
    labels: list[Label],
    positive: Label,
    score_for: Label | None,
    was_named: bool,
    notes: list[str],
) -> tuple[np.ndarray | None, str]:
    """Scores that rise with the positive class, and a line that says where they came from."""
    name, scores = str(column.name), column.to_numpy()
    flagged = None if y_pred is None else y_pred == positive
    if score_for is not None:
        owner = find_label(score_for, [*labels, PREDICTED], "score_for")
    elif len(labels) == 2:
        other = next(label for label in labels if label != positive)
        owner = _owner_of_two(
            column, y_true == positive, flagged, (other, positive), was_named=was_named, notes=notes
        )
    else:
        owner = names.classes_named([name], labels).get(name, PREDICTED)
        if owner == PREDICTED and (len(labels) == 1 or _follows(scores, y_true, flagged, positive)):
            owner = positive

    if owner == positive:
        return scores, f"{name!r}, for {positive!r}"
    if len(labels) != 2:
        doubt = f"{name!r} seems not to be for {positive!r}. If it is, pass score_for={positive!r}."
        if y_pred is None:
            raise TableError(f"{doubt} Otherwise name the predicted labels with predicted=.")
        return None, f"none: {doubt}"
    if owner != PREDICTED:
        return flipped(scores), f"{name!r}, for {owner!r}, turned round to be for {positive!r}"
    if flagged is None:
        raise TableError("score_for='predicted' needs predicted labels. Name them with predicted=.")
    return np.where(flagged, scores, flipped(scores)), (
        f"{name!r}, for the predicted class, turned round where that is not {positive!r}. "
        f"If it is always for {positive!r}, pass score_for={positive!r}."
    )


def _follows(
    scores: np.ndarray, y_true: np.ndarray, flagged: np.ndarray | None, positive: Label
) -> bool:
    """Among many classes, is this one's score the column? A confidence would rank it by chance."""
    if flagged is None:
        return (_auc(scores, y_true == positive)[0] or 0) > 0.6 and bool(scores.min() < 0.1)
    return (_auc(scores, flagged)[0] or 0) > 0.95 and bool(np.median(scores[~flagged]) < 1 / 3)


def _owner_of_two(
    column: pd.Series,
    actual: np.ndarray,
    flagged: np.ndarray | None,
    classes: tuple[Label, Label],
    *,
    was_named: bool,
    notes: list[str],
) -> Label:
    """The positive class or PREDICTED, if the data bears that out. Anything else is an error."""
    name, scores, (other, positive) = str(column.name), column.to_numpy(), classes
    owner = names.classes_named([name], list(classes)).get(name)
    agreement = None if flagged is None else _auc(scores, flagged)[0]
    auc, chance = _auc(scores, actual)
    says_so = names.fits(name, names.CONFIDENCE)
    if owner is None and are_probabilities(scores) and scores.min() >= 0.5:
        if flagged is not None and not flagged.all() and (says_so or agreement not in (0, 1)):
            return PREDICTED
        if flagged is None and (says_so or (len(scores) > 9 and chance > 0.001)):
            raise TableError(
                f"{name!r} is never below 0.5, so it seems to be the confidence in whichever class "
                "was predicted. Name the column of predicted labels with predicted=. If it is "
                f"the score for {positive!r}, pass score_for={positive!r}."
            )
    if agreement is not None and 0.1 < agreement < 0.9:
        if owner is None and (says_so or not (was_named or are_probabilities(scores))):
            raise TableError(
                f"{name!r} has little to do with the predicted labels. If it is not the model's "
                "score, pass score=False. If it is for whichever class was predicted, pass "
                f"score_for='predicted'. If it is for {positive!r}, pass score_for={positive!r}."
            )
        notes.append(f"The predicted labels do not come from one threshold on {name!r}.")
        agreement = None

    if owner == other:
        reason = "its header names that class"
    elif agreement is not None and agreement < 0.5:
        reason = f"it is higher where {other!r} was predicted"
    elif agreement is None and auc is not None and auc < 0.5 and (auc < 0.4 or chance < 0.05):
        reason = f"for {positive!r} it has an AUC of {auc:.2f}, which is worse than chance"
    else:
        return positive
    raise TableError(
        f"{name!r} seems to be the score for {other!r}, not for {positive!r}: {reason}. "
        f"If {other!r} is the class to detect, pass positive={other!r}. To keep {positive!r} and "
        f"turn the scores round, pass score_for={other!r}. "
        f"If they are right as they stand, pass score_for={positive!r}."
    )


def _auc(scores: np.ndarray, marked: np.ndarray) -> tuple[float | None, float]:
    """How well the scores rank the marked rows first, and the p-value of that against 0.5."""
    ones, zeros = (part[:: len(part) // SAMPLE + 1] for part in (scores[marked], scores[~marked]))
    if not len(ones) or not len(zeros):
        return None, 1.0
    test = mannwhitneyu(ones, zeros, method="asymptotic")
    return test.statistic / (len(ones) * len(zeros)), test.pvalue
