"""Which columns hold the truth, the predicted labels and the scores."""

import pandas as pd

from helpers.predictions import names
from helpers.predictions.labels import parse_label
from helpers.predictions.names import fits
from helpers.predictions.result import Label, listing
from helpers.predictions.scores import as_numbers, has_fractions
from helpers.tables import TableError, plain

Column = str | int | None  # a header or a position; None to look for it, False for none


def named(table: pd.DataFrame, argument: str, wanted: Column) -> str | None:
    """The column that the caller named, whatever its letter case and spacing."""
    if wanted is None or wanted is False:
        return None
    if str(wanted) in table:
        return str(wanted)
    if isinstance(wanted, int) and 0 <= wanted < table.shape[1]:
        return str(table.columns[wanted])
    found = [name for name in table if plain(name) == plain(wanted)]
    found = found or [name for name in table if names.words(name) == names.words(wanted)]
    if len(found) > 1:
        raise several(argument, found)
    if not found:
        raise TableError(
            f"{argument}={wanted!r} is not a column. The columns are {listing(table, 40)}."
        )
    return str(found[0])


def find_truth(table: pd.DataFrame, positive: Label | None) -> str:
    free = [name for name in table if not fits(name, names.PREDICTED)]
    tiers = [[name for name in free if fits(name, pattern)] for pattern in names.TRUTH]
    subjects = {names.words(name).partition(" ")[2] for name in table if name not in free}
    # "species" beside "predicted_species"
    tiers.insert(2, [name for name in free if names.words(name) in subjects - {"", "id"}])
    for tier in tiers:
        if found := [name for name in tier if table[name].nunique()]:
            break
    else:
        if all(name.startswith("column ") for name in table):
            raise TableError(
                "The file has no header. Give the columns by position, counted from 0, as in "
                f"truth=0 with predicted=1 or score=1. Row {table.index[0]} holds "
                f"{listing(map(str, table.iloc[0]))}. If that is a header, pass "
                f"header={table.index[0]}."
            )
        raise TableError(
            "No column is named as the true labels, and predictions cannot be judged without "
            f"them. If one of {listing(table, 40)} holds them, pass its name as truth=. "
            "If none does, add them to the file."
        )
    if not all(_same_labels(table[found[0]], table[other]) for other in found[1:]):
        raise several("truth", found)
    # Of labels kept twice, take those that `positive` is one of, or else the words.
    wanted = parse_label(positive)
    return max(found, key=lambda name: (wanted in _labels(table[name]), _has_words(table[name])))


def find_predicted(table: pd.DataFrame, truth: pd.Series) -> str | None:
    known = _labels(truth)
    found = [
        name
        for name in table
        if fits(name, names.PREDICTED)
        and _labels(table[name])
        and not _holds_scores(table[name], known)
    ]
    if not all(_same_labels(table[found[0]], table[other]) for other in found[1:]):
        raise several("predicted", found)
    return max(found, key=lambda name: len(known & _labels(table[name])), default=None)


def find_scores(table: pd.DataFrame, labels: list[Label]) -> list[str]:
    """Every column that could be a score."""
    of_a_class = names.classes_named(table, labels)
    found = []
    for name, column in table.items():
        if fits(name, names.SCORE):
            if as_numbers(column.dropna().head(1000)).notna().mean() > 0.5:
                found.append(name)
        elif name in of_a_class or fits(name, f"{names.MAYBE_SCORE}|{names.PREDICTED}"):
            found += [name] if has_fractions(column) else []
    return found


def unrelated(table: pd.DataFrame) -> list[str]:
    """The columns that are not named as a second copy of the labels, or as a verdict on them."""
    pattern = "|".join([*names.TRUTH[:2], names.PREDICTED, r"^(?:is )?(?:correct|wrong|error)$"])
    return [name for name in table if not fits(name, pattern)]


def several(argument: str, found: list[str]) -> TableError:
    what = {"truth": "true labels", "predicted": "predicted labels", "score": "scores"}[argument]
    return TableError(
        f"Several columns could hold the {what}: {listing(found)}. "
        f"Choose one, as in {argument}={found[0]!r}."
    )


def _labels(column: pd.Series) -> set[Label | None]:
    return {parse_label(value) for value in column.dropna().unique()[:1000]} - {None}


def _has_words(column: pd.Series) -> bool:
    return any(isinstance(label, str) for label in _labels(column))


def _holds_scores(column: pd.Series, known: set[Label | None]) -> bool:
    """ "prediction" is a score when it holds 0.93."""
    is_number = not _has_words(column)
    says_score = fits(str(column.name), names.SCORE) and is_number
    return says_score or (has_fractions(column) and not _labels(column) <= known)


def _same_labels(first: pd.Series, second: pd.Series) -> bool:
    """Equal columns, or the same labels once as numbers and once as words."""
    pairs = pd.DataFrame({"first": first, "second": second}).dropna().drop_duplicates()
    pairs = pairs.astype(object).map(parse_label).drop_duplicates()
    if _has_words(first) == _has_words(second):
        return bool((pairs["first"] == pairs["second"]).all())
    return bool(pairs["first"].is_unique and pairs["second"].is_unique)
