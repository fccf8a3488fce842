"""Whose score a column holds, and whether the data agrees: a class's, or the predicted one's."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import softmax

from helpers.evaluation.reader import headers
from helpers.evaluation.reader.doubts import Doubt
from helpers.evaluation.reader.labels import classes_in, find_label, parse_label
from helpers.evaluation.reader.result import Asked, Columns, Label, listing
from helpers.evaluation.reader.scores import are_probabilities, as_numbers, flipped, ranking
from helpers.evaluation.reader.tables import TableError

PREDICTED = "predicted"  # score_for's word for the class that each row was given
OWN_ANSWER = "for the predicted class"


@dataclass(frozen=True)
class Labels:
    """The decoded labels that scores are held to."""

    y_true: np.ndarray
    y_pred: np.ndarray | None
    classes: list[Label]
    positive: Label | None


def per_class(claims: pd.DataFrame, truth: pd.Series) -> list[str]:
    """The columns of one model's score for each class, or none if that is not what they are."""
    numbers = claims.apply(as_numbers).dropna()
    spellings = [str(value).strip() for value in truth.dropna().unique()]
    classes = spellings if len(classes_in(truth)) == len(spellings) else list(classes_in(truth))
    owners = headers.classes_named(numbers, list(classes))
    if not len(owners) == len(set(owners.values())) == len(classes):
        return []
    others = [n for n in numbers if n not in owners and not headers.fits(n, headers.CONFIDENCE)]
    if others:  # they are fine if the model knows classes that the file has no row of
        names = [*owners, *others]
        return names if np.allclose(numbers[names].sum(axis=1), 1, atol=0.02) else []
    if len(owners) == 2 and not _are_logits(list(owners)):
        first, second = (numbers[name] for name in owners)
        if len(numbers) > 1 and first.cov(second) > 0:  # two models' scores rise together
            return []
    return list(owners)


def by_class(numbers: pd.DataFrame, classes: list[Label]) -> pd.DataFrame:
    """The same columns, under the names of their classes."""
    owners = headers.classes_named(numbers, classes)
    if len(set(owners.values())) < len(classes):
        raise Doubt(
            f"The scores {listing(numbers)} do not name each of the classes {listing(classes)}.",
            {"you can do without the scores": {"score": False}},
        )
    for name in numbers.columns.difference(list(owners)):
        absent = parse_label(headers.words(name).split()[-1])
        owners[name] = absent if isinstance(absent, type(classes[0])) else name
    if len(owners) > 2 and _are_logits(list(owners)):  # a logit means nothing apart from the others
        numbers = pd.DataFrame(softmax(numbers, axis=1), numbers.index, numbers.columns)
    return numbers.rename(columns=owners)


def one_of_many(class_scores: pd.DataFrame, labels: Labels, names: list[str]) -> np.ndarray:
    """The positive class's score, or else each row's score for its predicted class."""
    values, classes = class_scores.to_numpy(), class_scores.columns
    _check_order(class_scores, labels, names)
    if labels.positive is None:
        at = -1 if labels.y_pred is None else classes.get_indexer(labels.y_pred)
        return np.where(np.less(at, 0), values.max(axis=1), values[np.arange(len(values)), at])
    at = classes.get_loc(labels.positive)
    if len(classes) == 2 and (_are_logits(names) or not are_probabilities(values)):
        return values[:, at] - values[:, 1 - at]
    return values[:, at]


def _are_logits(names: list[str]) -> bool:
    return all(headers.fits(name, "logit") for name in names)


def _check_order(class_scores: pd.DataFrame, labels: Labels, names: list[str]) -> None:
    """Headers are easily put on `predict_proba`'s columns in the wrong order."""
    values, classes = class_scores.to_numpy(), class_scores.columns
    advice = (
        f"The headers {listing(names, 4)} may be in the wrong order: scikit-learn's columns follow "
        "model.classes_. Mend them, or leave the scores out with score=False."
    )
    without = (
        {"you can do without the scores": {"score": False}} if labels.y_pred is not None else {}
    )
    if labels.y_pred is not None and len(classes) > 2:
        at = classes.get_indexer(labels.y_pred)
        contradicts = (at >= 0) & (values[np.arange(len(at)), at] < values.max(axis=1))
        if contradicts.sum() > max(1, 0.1 * len(at)):
            found = f"In {contradicts.mean():.0%} of rows, the highest score is not the predicted"
            # Other headers would mend it only if each label has one column that is its highest.
            counts = pd.crosstab(at[at >= 0], values[at >= 0].argmax(axis=1))
            if counts.max(axis="columns").sum() >= 0.9 * np.sum(at >= 0):
                raise Doubt(f"{found} class's. {advice}", without)
            raise Doubt(
                f"{found} class's, so the labels and {listing(names, 2)} may be two models'.",
                {
                    "the scores alone are to be judged": {"predicted": False},
                    "the labels alone are to be judged": {"score": False},
                },
            )
    marks = labels.y_true if labels.y_pred is None else labels.y_pred
    for at, label in enumerate(classes[:20]):
        lead = values[:, at] - values.mean(axis=1)
        auc, chance = ranking(lead, marks == label)
        if auc is not None and auc < 0.5 and chance < 0.001:
            raise Doubt(f"The score for {label!r} is lowest in its own rows. {advice}", without)


def one_score(
    column: pd.Series, labels: Labels, asked: Asked, columns: Columns, notes: list[str]
) -> tuple[np.ndarray | None, str]:
    """Scores that rise with the positive class, or the predicted one, and where they came from."""
    name, scores, positive = str(column.name), column.to_numpy(), labels.positive
    if asked.score_for is not None:
        owner = find_label(asked.score_for, [*labels.classes, PREDICTED], "score_for")
    elif len(labels.classes) == 2:
        owner = _owner_of_two(column, labels, asked, columns, notes)
    else:
        owner = _owner_of_many(column, labels, asked, columns)

    if owner == positive:
        return scores, f"{name!r}, for {positive!r}"
    if asked.score_for == PREDICTED and labels.y_pred is None:
        raise TableError("score_for='predicted' needs predicted labels. Name them with predicted=.")
    if positive is None:
        if owner != PREDICTED:
            raise TableError(f"To judge the score for one class, pass positive={owner!r}.")
        return scores, f"{name!r}, {OWN_ANSWER}"
    if len(labels.classes) > 2:
        doubt = f"{name!r} seems not to be for {positive!r}. If it is, pass score_for={positive!r}."
        if labels.y_pred is None:
            raise TableError(f"{doubt} Otherwise name the predicted labels with predicted=.")
        return None, f"none: {doubt}"
    if owner != PREDICTED:
        return flipped(scores), f"{name!r}, for {owner!r}, turned round to be for {positive!r}"
    notes.append(f"{name!r} is the confidence in the predicted class, and was turned to match.")
    return _from_confidence(scores, labels, notes), (
        f"{name!r}, {OWN_ANSWER}, turned round where that is not {positive!r}. "
        f"If it is always for {positive!r}, pass score_for={positive!r}."
    )


def _from_confidence(confidence: np.ndarray, labels: Labels, notes: list[str]) -> np.ndarray:
    """Scores that rank every flag above every other answer, and those that are no class last."""
    is_class = pd.Series(labels.y_pred).isin(labels.classes).to_numpy()
    flagged, others = labels.y_pred == labels.positive, flipped(confidence)
    lowest_flag = np.min(confidence[flagged], initial=np.inf)
    if (others[is_class & ~flagged] > lowest_flag + 0.01).any():  # beyond rounding
        notes.append("It is no probability of one class against the other, so it only ranks rows.")
        confidence = confidence - min(confidence.min(), 0)  # a log-probability is negative
        others = -confidence
    scores = np.where(flagged, confidence, others)
    return np.where(is_class, scores, min(scores.min(), 0))


def _is_confidence(column: pd.Series, labels: Labels, columns: Columns) -> bool:
    """The winning class has at least an even share, and a larger one where it is right."""
    name, scores = str(column.name), column.to_numpy()
    if labels.y_pred is None or not are_probabilities(scores):
        return False
    if scores.min() < 1 / len(labels.classes) - 0.005:
        return False
    if name not in columns.unconfirmed or headers.fits(name, r"^(?:max|top)? ?(?:conf|prob)"):
        return True
    auc, chance = ranking(scores, labels.y_pred == labels.y_true)
    return headers.words(name) == "score" and auc is not None and auc > 0.5 and chance < 0.001


def _owner_of_many(column: pd.Series, labels: Labels, asked: Asked, columns: Columns) -> Label:
    name, scores, positive = str(column.name), column.to_numpy(), labels.positive
    owner = headers.classes_named([name], labels.classes).get(name)
    if positive is not None:
        if owner is not None or len(labels.classes) == 1:
            return positive if owner is None else owner
        if labels.y_pred is None:  # a confidence would rank the class by chance
            ranks = (ranking(scores, labels.y_true == positive)[0] or 0) > 0.6
            return positive if ranks and scores.min() < 0.1 else PREDICTED
        flagged = labels.y_pred == positive
        follows = (ranking(scores, flagged)[0] or 0) > 0.95 and np.median(scores[~flagged]) < 1 / 3
        return positive if follows else PREDICTED
    if owner is None and _is_confidence(column, labels, columns):
        return PREDICTED
    answers: dict[str, dict] = {}
    if owner is not None:
        answers[f"you want {owner!r} against the rest"] = {"positive": owner}
    elif labels.y_pred is not None:
        answers["it is for the predicted class"] = {"score_for": PREDICTED}
    if labels.y_pred is not None:
        answers[f"you can do without {name!r}"] = {"score": False}
    raise Doubt(
        f"There are {len(labels.classes):,} classes, and one score, {name!r}. If it is for one "
        "class, name that with positive=."
        + (" If it is for the predicted class, that needs predicted=." if not answers else ""),
        answers,
    )


def _owner_of_two(
    column: pd.Series, labels: Labels, asked: Asked, columns: Columns, notes: list[str]
) -> Label:
    """The positive class or PREDICTED, if the data bears that out. Anything else is a question."""
    name, scores = str(column.name), column.to_numpy()
    other, positive = sorted(labels.classes, key=lambda label: label == labels.positive)
    owner = headers.classes_named([name], labels.classes).get(name)
    agreement = None if labels.y_pred is None else ranking(scores, labels.y_pred == positive)[0]
    auc, chance = ranking(scores, labels.y_true == positive)
    says_so = headers.fits(name, headers.CONFIDENCE)
    could_win = owner is None and are_probabilities(scores) and scores.min() >= 0.5
    if could_win and labels.y_pred is None and (says_so or len(scores) > 9):
        raise Doubt(
            f"{name!r} is never below 0.5, so it may be the confidence in whichever class was "
            "predicted. Then name the predicted labels with predicted=. If it is always the score "
            "for one class, name that with score_for=."
        )
    is_threshold = agreement in (0, 1) and not says_so
    if could_win and not is_threshold and _is_confidence(column, labels, columns):
        return PREDICTED

    slack = 0.001 if columns.unconfirmed and owner is None else 0.1
    # Where every row got the same label, nothing shows that "credit_score" is the model's.
    is_vague = name in columns.unconfirmed and owner is None and headers.words(name) != "score"
    is_unproven = is_vague and agreement is None and labels.y_pred is not None
    if (agreement is not None and slack < agreement < 1 - slack) or is_unproven:
        if says_so or could_win or asked.score is None or columns.unconfirmed:
            is_loose = agreement is not None and 0.2 < agreement < 0.8
            may_be = says_so or could_win or (is_loose and are_probabilities(scores))
            raise _unrelated(name, columns, positive, may_be_confidence=may_be)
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
    auc = np.nan if auc is None else auc
    answers: dict[str, dict] = {
        f"a high {name!r} means {label!r} (AUC {own:.3f})": {"score_for": label}
        for label, own in ((other, 1 - auc), (positive, auc))
    }
    if asked.positive is None:
        answers[f"{other!r} is the class to detect"] = {"positive": other}
    raise Doubt(f"{name!r} seems to be the score for {other!r}: {reason}.", answers)


def _unrelated(name: str, columns: Columns, positive: Label, *, may_be_confidence: bool) -> Doubt:
    question, answers = "", dict[str, dict]()
    if columns.predicted in columns.unconfirmed:
        answers[f"{columns.predicted!r} is not the model's"] = {"predicted": False}
    if may_be_confidence:
        question = " Is it a confidence in each row's own answer, as a language model gives?"
        answers[f"{name!r} is for whichever class was predicted"] = {"score_for": PREDICTED}
    answers[f"{name!r} is not the model's score"] = {"score": False}
    return Doubt(
        f"{columns.predicted!r} does not come from a threshold on {name!r}.{question} Only if it "
        f"is the model's score for {positive!r} in every row, pass score_for={positive!r}.",
        answers,
    )
