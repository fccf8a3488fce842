"""Each model's outputs, read from the same rows of one table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from helpers.evaluation.reader import headers
from helpers.evaluation.reader.columns import Several, assign, is_sure, named
from helpers.evaluation.reader.doubts import Arguments, Doubt
from helpers.evaluation.reader.files import Table
from helpers.evaluation.reader.labels import classes_in
from helpers.evaluation.reader.load import decode
from helpers.evaluation.reader.result import Asked, Column, Predictions, listing
from helpers.evaluation.reader.score_meaning import PREDICTED
from helpers.evaluation.reader.tables import TableError


@dataclass(frozen=True)
class Model:
    """Labels are class numbers. With a positive class, that is 1 and every other is 0.

    There, an answer that is no class is 2.
    """

    name: str
    read: Predictions
    names: list[str]  # of the classes, and then of any answers that are no class
    actual: np.ndarray
    predicted: np.ndarray | None
    is_stray: np.ndarray

    def decisions(self, threshold: float | None) -> np.ndarray:
        if threshold is not None and self.read.scores is not None:
            # A confidence in an answer that is no class cannot make a class of it.
            is_stray = self.is_stray & self.read.is_confidence
            return np.where(is_stray, 2, self.read.scores >= threshold)
        assert self.predicted is not None
        return self.predicted


def read_models(table: Table, arguments: Arguments, reserved: list[str]) -> list[Model]:
    each = _one_by_one(table.rows, arguments, reserved)
    found = [_read(table, asked, hidden, is_alone=len(each) == 1) for asked, hidden in each]
    rows = table.rows.index
    for own in found:
        rows = rows.intersection(own.table.index, sort=False)
    if any(len(own.table) > len(rows) for own in found):  # a row that one model lacks is left out
        note = f"Left out {len(table.rows) - len(rows):,} rows that lack a value for some model."
        shared = replace(table, rows=table.rows.loc[rows], notes=[*table.notes, note])
        return read_models(shared, arguments, reserved)
    models = [_numbered(own, is_alone=len(each) == 1) for own in found]
    first = models[0]
    if len({model.name for model in models}) < len(models):
        raise TableError("Name each model's column once.")
    for model in models[1:]:
        same_classes = list(map(str, model.read.labels)) == list(map(str, first.read.labels))
        if not (same_classes and np.array_equal(model.actual, first.actual)):
            raise TableError(
                f"{first.name!r} and {model.name!r} do not code the classes in the same way. Give "
                "all models the truth's labels, and name the class to detect with positive=."
            )
    return models


def _one_by_one(
    rows: pd.DataFrame, arguments: Arguments, reserved: list[str]
) -> list[tuple[Asked, list[str]]]:
    """Each model's arguments, and the columns that it may not take.

    Lists of equal length pair labels with scores. Otherwise each column is a model, unless the
    scores are one for each class.
    """
    asked = Asked.among(arguments)
    given = arguments["predicted"], arguments["score"]
    if not any(isinstance(own, list | tuple) for own in given):
        return [(asked, reserved)]
    labels, scores = (
        own if isinstance(own, list | tuple) else [own] if own else [] for own in given
    )
    if not labels and not scores:
        raise TableError("The list of models is empty.")
    labels = [named(rows, "predicted", name) or "" for name in labels]
    scores = [named(rows, "score", name) or "" for name in scores]
    numbers = [
        name for name in rows.select_dtypes(float) if headers.fits(name, headers.LIKELY_SCORE)
    ]
    if len(scores) > max(2, len(labels)):
        truth = assign(rows, replace(asked, predicted=False, score=scores[0]), reserved).truth
        classes = classes_in(rows[truth])
        if len(classes) > 2 and headers.name_all(scores, classes):
            reserved = [*reserved, *(name for name in numbers if name not in scores)]
            asked = replace(asked, score=None)
            groups = list(headers.by_model(scores, classes).values())
            if len(groups) > 1 and sum(map(len, groups)) == len(scores):
                return _by_group(asked, labels, groups, reserved)
            if len(labels) < 2:
                return [(replace(asked, predicted=[*labels, asked.predicted][0]), reserved)]
            numbers, scores = scores, []
    pairs: list[tuple[Column, Column]]
    if len(labels) == len(scores):
        _check_paired(labels, scores)
        pairs = [(one or False, two or False) for one, two in zip(labels, scores, strict=True)]
    else:
        pairs = [(False, name) for name in scores]
        for name in labels:
            has_own = asked.score is None and len(headers.of_same_model(name, numbers)) > 2
            pairs.append((name, None if has_own else False))
    return [(replace(asked, predicted=label, score=score), reserved) for label, score in pairs]


def _by_group(
    asked: Asked, labels: list[str], groups: list[list[str]], reserved: list[str]
) -> list[tuple[Asked, list[str]]]:
    """Each group is one model's scores, and goes with the labels that bear its name, if any do."""
    pairs: list[tuple[Column, list[str]]] = [
        (name, next((own for own in groups if headers.of_same_model(name, own)), []))
        for name in labels
    ]
    pairs += [(False, own) for own in groups if all(own != taken for _, taken in pairs)]
    return [
        (
            replace(asked, predicted=label, score=None if own else False),
            [*reserved, *(name for other in groups if other != own for name in other)],
        )
        for label, own in pairs
    ]


def _check_paired(labels: list[str], scores: list[str]) -> None:
    matched = [name for label in labels for name in headers.of_same_model(label, scores)]
    if matched != scores and len(matched) == len(set(matched)) == len(scores):
        raise Doubt(
            f"The lists are paired in order, which gives {listing(labels)} the scores "
            f"{listing(scores)}.",
            {"each model's columns bear its name": {"score": matched}},
        )


def _check_one_model(read: Predictions) -> None:
    """Labels that do not follow from the scores may well be another model's."""
    truth, predicted, scores = read.columns.truth, read.columns.predicted, read.columns.scores
    if not predicted or all(is_sure(name, truth) for name in [predicted, *scores]):
        return
    if not labels_follow_scores(read):
        owner = PREDICTED if read.positive is None else read.positive
        raise Doubt(
            f"{predicted!r} does not follow from {listing(scores, 2)}, so they may be two models'.",
            {
                "the scores alone are to be judged": {"predicted": False},
                "the labels alone are to be judged": {"score": False},
                f"{predicted!r} is the same model's all the same": {"score_for": owner},
            },
        )


def labels_follow_scores(read: Predictions) -> bool:
    """Whether one threshold gives the labels, or with many classes the highest score does."""
    if read.y_pred is None or read.scores is None:
        return True
    is_class = ~pd.Series(read.y_pred).isin(read.strays).to_numpy()
    if len(read.labels) > 2:
        if read.class_scores is None:
            return True
        table = read.class_scores[is_class]
        at = table.columns.get_indexer(read.y_pred[is_class])
        return bool((table.to_numpy()[np.arange(len(at)), at] >= table.max(axis="columns")).all())
    flagged = read.y_pred == read.positive
    lowest_flag = read.scores[flagged].min(initial=np.inf)
    return bool((read.scores[is_class & ~flagged] <= lowest_flag).all())


def _read(table: Table, asked: Asked, reserved: list[str], *, is_alone: bool) -> Predictions:
    model = named(table.rows, "score", asked.score) or named(
        table.rows, "predicted", asked.predicted
    )
    if isinstance(asked.score_for, Mapping):
        owners = {named(table.rows, "score_for", key): own for key, own in asked.score_for.items()}
        asked = replace(asked, score_for=owners.get(model))
    try:
        read = decode(table, assign(table.rows, asked, reserved), asked)
        if asked.score_for is None and model:
            _check_one_model(read)
        return read
    except Several as several:
        if is_alone and len(several.found) <= 8:
            compare = {f"{listing(several.found)} are models": {several.argument: several.found}}
            several.answers = {**compare, **several.answers}
        raise
    except Doubt as doubt:
        for answer in doubt.answers.values():
            if "score_for" in answer and not is_alone:  # it must not turn the other models round
                answer["score_for"] = {model: answer["score_for"]}
        raise


def _numbered(read: Predictions, *, is_alone: bool) -> Model:
    columns, y_pred = read.columns, read.y_pred
    name = columns.scores[0] if len(columns.scores) == 1 else columns.predicted
    name = name or ("model" if is_alone else headers.model_of(columns.scores[0]))
    is_stray = pd.Series(read.y_true if y_pred is None else y_pred).isin(read.strays).to_numpy()
    classes = read.labels
    if y_pred is None and read.class_scores is not None and read.class_scores.shape[1] > 2:
        y_pred = read.class_scores.idxmax(axis="columns").to_numpy()
        classes = [*classes, *(label for label in read.class_scores if label not in classes)]
    if read.positive is None:
        known = pd.Index([*classes, *read.strays])
        actual, predicted = known.get_indexer(read.y_true), known.get_indexer(y_pred)
        return Model(name, read, list(map(str, known)), actual, predicted, is_stray)
    actual = (read.y_true == read.positive).astype(int)
    predicted = None if y_pred is None else np.where(is_stray, 2, y_pred == read.positive)
    other = read.labels[0] if len(read.labels) == 2 else "other"
    return Model(name, read, [str(other), str(read.positive)], actual, predicted, is_stray)
