"""`load_predictions`: the steps from a file to a result, in order."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.predictions import columns
from helpers.predictions.classes import check_predicted, choose_positive, with_second_class
from helpers.predictions.columns import Column
from helpers.predictions.files import read_file
from helpers.predictions.labels import read_labels
from helpers.predictions.owners import one_of_many, per_class, positive_scores, winning_scores
from helpers.predictions.result import Label, Predictions, listing
from helpers.predictions.scores import as_numbers, without_percent
from helpers.tables import TableError


def load_predictions(
    path: str | PathLike[str],
    truth: Column = None,
    predicted: Column = None,
    score: Column = None,
    positive: Label | None = None,
    *,
    score_for: Label | None = None,
    rename: Mapping[Label, Label | None] | None = None,
    drop_missing: bool = False,
    header: int | None = None,
    sheet: str | None = None,
) -> Predictions:
    """Read true labels, with predicted labels or scores or both, from a CSV file or a workbook.

    Display the result to see what was taken. Where the file leaves a doubt, the error names the
    argument that settles it.

    truth, predicted, score: a column's header. False for `predicted` or `score` means none.
    positive: the class to detect. With more than two classes, it stands against the rest.
    score_for: the class that a high score points to, or "predicted" for each row's own.
    rename: labels to replace, as in {0: "ham", 1: "spam"}. None marks a missing value.
    drop_missing: leave out the rows that lack a label or a score.
    header: the number of the header's row, counted from 1, or False if there is no header.
    sheet: the name of a workbook's sheet.
    """
    path, notes = Path(path).expanduser(), list[str]()
    asked = {"truth": truth, "predicted": predicted, "score": score}
    table = read_file(path, [c for c in asked.values() if isinstance(c, str)], header, sheet, notes)

    given = [columns.named(table, argument, wanted) for argument, wanted in asked.items()]
    free = table.drop(columns=[name for name in given if name])
    true_name = given[0] or columns.find_truth(free, positive)
    free = free.drop(columns=true_name, errors="ignore")
    pred_name = columns.find_predicted(free, table[true_name]) if predicted is None else given[1]
    label_names = [name for name in (true_name, pred_name) if name]
    labels, codes = read_labels([table[name] for name in label_names], rename or {}, notes)
    score_names = [given[2]] if given[2] else []
    if score is None:
        score_names = columns.find_scores(free.drop(columns=label_names, errors="ignore"), labels)
    _check_roles(table, label_names, score_names)
    numbers = pd.DataFrame({name: as_numbers(table[name]) for name in score_names}, table.index)
    owners = per_class(numbers, labels)
    numbers = numbers[list(owners)] if owners else numbers

    gaps = pd.DataFrame(np.transpose(codes) < 0, table.index, label_names).join(numbers.isna())
    keep = _complete_rows(table, gaps, drop_missing, notes)
    table, numbers = table[keep], without_percent(numbers[keep], notes)
    codes = [own[keep] for own in codes]
    values = np.array(labels, dtype=object if isinstance(labels[0], str) else None)
    y_true, y_pred = values[codes[0]], values[codes[1]] if pred_name else None
    labels = with_second_class(values[np.unique(np.concatenate(codes))].tolist(), positive)
    if y_pred is not None:
        predictions = pd.Series(y_pred, table.index, name=pred_name)
        check_predicted(predictions, y_true, positive, rename or {}, notes)
    positive, why = choose_positive(positive, labels, list(numbers))

    class_scores = numbers.set_axis(list(owners.values()), axis="columns") if owners else None
    scores: np.ndarray | None
    if numbers.empty:
        scores, source = None, "none"
    elif class_scores is not None:
        scores = one_of_many(class_scores, y_pred, positive)
        source = f"one for each class: {listing(owners, 4)}"
    elif positive is None:
        scores, source = winning_scores(numbers.iloc[:, 0], y_pred, labels, score_for)
    else:
        scores, source = positive_scores(
            numbers.iloc[:, 0], y_true, y_pred, labels, positive, score_for, bool(given[2]), notes
        )

    labels.sort(key=lambda label: label == positive)
    unused = [name for name in table if name not in [*label_names, *numbers]]
    lines = [
        f"{path.name}: {len(table):,} rows",
        f"Truth:      {true_name!r}",
        f"Predicted:  {repr(pred_name) if pred_name else 'none'}",
        f"Score:      {source}",
        f"Classes:    {listing(labels)}",
        f"Positive:   {why}",
        *([f"Also kept:  {listing(unused)}"] if unused else []),
        *(f"Note:       {note}" for note in notes),
    ]
    scores = None if scores is None else scores.copy()  # pandas hands out read-only views
    others = columns.unrelated(table[unused])
    return Predictions(
        y_true, y_pred, scores, positive, labels, class_scores, table, others, "\n".join(lines)
    )


def _check_roles(table: pd.DataFrame, label_names: list[str], score_names: list[str]) -> None:
    taken = [*label_names, *score_names]
    if len(set(taken)) < len(taken):
        raise TableError("truth, predicted and score must each name a different column.")
    if len(taken) == 1:
        raise TableError(
            f"With {taken[0]!r} as the true labels, no column is named as the model's output. Name "
            "its labels with predicted=, or its scores with score=. The columns are "
            f"{listing(table, 40)}."
        )


def _complete_rows(
    table: pd.DataFrame, gaps: pd.DataFrame, drop_missing: bool, notes: list[str]
) -> np.ndarray:
    incomplete = gaps.any(axis="columns")
    if not incomplete.any():
        return ~incomplete.to_numpy()
    row = incomplete.idxmax()
    name = gaps.loc[row].idxmax()
    cell = table.at[row, name]
    found = "is empty" if pd.isna(cell) else f"holds {listing([str(cell)])}"
    problem = f"A value is missing or cannot be used: in row {row}, {name!r} {found}."
    if incomplete.all():
        raise TableError(
            f"{problem} No row is complete. Name other columns with truth=, predicted= or score=."
        )
    count = f"{incomplete.sum():,} of {len(table):,}"
    if not drop_missing:
        raise TableError(
            f"{problem} Mend the file, or pass drop_missing=True to leave out such rows ({count})."
        )
    notes.append(f"Left out {count} rows for a missing value. The first is row {row}.")
    return ~incomplete.to_numpy()
