"""Do the predicted labels fit the true ones, and which class is the positive one?"""

from collections.abc import Mapping
from itertools import islice

import numpy as np
import pandas as pd

from helpers.predictions import names
from helpers.predictions.labels import find_label, parse_label, usual_positive
from helpers.predictions.result import Label, listing
from helpers.tables import TableError


def check_predicted(
    y_pred: pd.Series,
    y_true: np.ndarray,
    positive: Label | None,
    rename: Mapping[Label, Label | None],
    notes: list[str],
) -> None:
    """A label that is predicted and never true can be a rare class, a slip or another coding."""
    true, predicted = sorted(pd.unique(y_true).tolist()), sorted(y_pred.unique().tolist())
    strays = sorted(set(predicted) - set(true))
    if not strays or len(true) == 1:
        return
    found = (
        f"{y_pred.name!r} holds {listing(strays)} (first in row {y_pred.isin(strays).idxmax()}), "
        f"but the true labels are {listing(true)}."
    )
    notes.append(found)
    if any(rename.get(stray) == stray for stray in strays):
        return
    keep = f"If {strays[0]!r} is a class of its own, pass rename={ {strays[0]: strays[0]}!r}."
    if strays == predicted or len(true) == len(predicted):
        in_order = not isinstance(true[0], str)  # as when one column counts from 1, and one from 0
        pairs = (predicted, true) if in_order else (strays, sorted(set(true) - set(predicted)))
        raise TableError(
            f"{found} If these are two spellings of the same classes, say which is which, as in "
            f"rename={dict(islice(zip(*pairs, strict=False), 12))!r}. {keep} "
            "To leave the column out, pass predicted=False."
        )
    if positive is None and (usual := usual_positive(true)) is not None:
        raise TableError(
            f"{found} If that is a slip, mend it, as in rename={ {strays[0]: usual}!r}. {keep} "
            f"To count every label but {usual!r} as negative, pass positive={usual!r}."
        )


def with_second_class(labels: list[Label], positive: Label | None) -> list[Label]:
    """A file can hold only one of the two classes, as a day without a fraud does."""
    if len(labels) > 1:
        return labels
    (only,) = labels
    if positive is not None and parse_label(positive) != parse_label(only):
        return [only, positive]
    if only in (0, 1):
        return [False, True] if isinstance(only, bool) else [0, 1]
    if positive is None:
        raise TableError(f"Every label is {only!r}. Name the class to detect with positive=.")
    return labels


def choose_positive(
    wanted: Label | None, labels: list[Label], score_names: list[str]
) -> tuple[Label | None, str]:
    """The positive class, and a line that says why."""
    if wanted is not None:
        positive = find_label(wanted, labels, "positive")
        against = " against all the other classes" if len(labels) > 2 else ""
        return positive, f"{positive!r}{against}, as you asked"
    if len(labels) > 2:
        return None, f"none, as there are {len(labels):,} classes"
    advice = "To change it, pass positive=."
    if (usual := usual_positive(labels)) is not None:
        return usual, f"{usual!r}, as is usual for these labels. {advice}"
    if len(named := list(names.classes_named(score_names, labels).values())) == 1:
        return named[0], f"{named[0]!r}, which the score's header names. {advice}"
    raise TableError(
        f"It is not clear which of {listing(labels)} is the positive class, the one that the model "
        f"is there to detect. Pass {' or '.join(f'positive={label!r}' for label in labels)}."
    )
