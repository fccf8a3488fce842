"""Step 2, assign: which columns hold the truth, the predicted labels and the scores.

A column is taken unasked on a sure header, or on a likely one if no other column could play its
part. Step 3 then holds it to the data. Anything else is a question.
"""

import pandas as pd

from helpers.evaluation.reader import headers
from helpers.evaluation.reader.candidates import follows_from_a_score, likeliest, likeliest_truths
from helpers.evaluation.reader.doubts import Doubt
from helpers.evaluation.reader.headers import fits
from helpers.evaluation.reader.labels import classes_in, parse_label
from helpers.evaluation.reader.result import Asked, Column, Columns, Label, listing
from helpers.evaluation.reader.score_meaning import per_class
from helpers.evaluation.reader.scores import as_numbers, has_fractions
from helpers.evaluation.reader.tables import TableError, plain

OUTPUT = (headers.LIKELY_PREDICTED, headers.LIKELY_SCORE)


class Several(Doubt):
    """Several columns could be one output. `evaluate` can take them all, as several models."""

    def __init__(self, argument: str, what: str, found: list[str]) -> None:
        super().__init__(
            f"Several columns could hold the {what}. Likeliest first: {listing(found)}. Name one "
            f"with {argument}=, or none with {argument}=False.",
            {f"{found[0]!r} holds the {what}": {argument: found[0]}},
        )
        self.argument, self.found = argument, found


def assign(table: pd.DataFrame, asked: Asked, reserved: list[str]) -> Columns:
    """`reserved` names the columns that have another job, such as the groups."""
    truth = named(table, "truth", asked.truth)
    predicted = named(table, "predicted", asked.predicted)
    score = named(table, "score", asked.score)
    given = [name for name in (truth, predicted, score) if name]
    if len(set(given)) < len(given):
        raise TableError("truth, predicted and score must each name a different column.")
    free = table.drop(columns=[*given, *reserved]).dropna(axis="columns", how="all")
    held = {name: classes_in(column) for name, column in free.items()}

    truth = truth or _truth(table, held, given, asked.positive)
    held = {name: own for name, own in held.items() if not _repeats_truth(table, name, truth)}
    classes = classes_in(table[truth])
    labels = [name for name in held if _could_be(held[name], classes)]
    claims = [name for name in held if _claims_to_predict(table[name], held[name], classes)]
    scores = [score] if score else []
    if asked.score is None:
        scores = _score_claims(table[[name for name in held if name not in claims]], classes)
    numbers = [name for name in held if name not in scores and has_fractions(table[name])]
    if asked.predicted is None:
        rivals = labels if scores else [*labels, *numbers]
        predicted = _predicted(table, truth, claims, labels, rivals, scores)
    if not predicted and not scores:
        raise _no_output(table, truth, numbers if asked.score is None else [])
    if asked.score is None:
        scores = _scores(table, truth, scores, [] if predicted else [*labels, *numbers], predicted)

    outputs = [name for name in [predicted, *scores] if name and name not in given]
    unconfirmed = [name for name in outputs if not is_sure(name, truth)]
    return Columns(truth, predicted, scores, unconfirmed)


def named(table: pd.DataFrame, argument: str, wanted: Column) -> str | None:
    """The column that the caller named, whatever its letter case and spacing."""
    if wanted is None or wanted is False:
        return None
    if isinstance(wanted, list | tuple):
        raise TableError(f"{argument}= takes one column here. helpers.evaluate compares models.")
    if not pd.api.types.is_scalar(wanted):
        raise TableError(f"{argument}= takes a column's header, not its values.")
    if str(wanted) in table:
        return str(wanted)
    if isinstance(wanted, int) and 0 <= wanted < table.shape[1]:
        return str(table.columns[wanted])
    found = [name for name in table if plain(name) == plain(wanted)]
    found = found or [name for name in table if headers.words(name) == headers.words(wanted)]
    if len(found) > 1:
        raise TableError(f"{argument}={wanted!r} could be any of {listing(found)}. Name one.")
    if not found:
        raise TableError(
            f"{argument}={wanted!r} is not a column. The columns are {listing(table, 40)}."
        )
    return str(found[0])


def unrelated(names: list[str]) -> list[str]:
    """The columns that are not named as a second copy of the labels, or as a verdict on them."""
    about = (headers.SURE_TRUTH, headers.LIKELY_TRUTH, headers.LIKELY_PREDICTED, headers.VERDICT)
    return [name for name in names if not fits(name, *about)]


def _truth(
    table: pd.DataFrame, held: dict[str, set[Label]], given: list[str], positive: Label | None
) -> str:
    outputs = [*given, *(name for name in held if fits(name, *OUTPUT))]
    free = [name for name in held if name not in outputs and not fits(name, headers.VERDICT)]
    labels = [name for name in free if 1 < len(held[name]) <= max(3, len(table) / 2)]
    subjects = {headers.words(name).partition(" ")[2] for name in outputs} - {"id"}
    sure = [name for name in free if fits(name, headers.SURE_TRUTH)]
    claims = sure or [  # as "species" does beside "predicted_species"
        name for name in free if fits(name, headers.LIKELY_TRUTH) or headers.words(name) in subjects
    ]
    if claims and _all_the_same(table, claims):
        # Of labels kept twice, take those that `positive` is one of, or else the words.
        wanted = parse_label(positive)
        best = max(claims, key=lambda name: (wanted in held[name], _has_words(held[name])))
        if sure:
            return best
        # Predicted labels show how the truth is spelled. Without them, any labels could be it.
        spelled = any(_could_be(classes_in(table[name]), held[best]) for name in outputs[:10])
        rivals = [
            name
            for name in labels
            if name not in claims
            and (_could_be(held[name], held[best]) or not spelled)
            and len(held[name]) <= 2 * len(held[best])
        ]
        if not rivals and not follows_from_a_score(table, best, outputs):
            return best

    clues = outputs or [name for name in free if has_fractions(table[name])]
    found = likeliest_truths(table, sure or list(dict.fromkeys([*claims, *labels])), clues)
    text = "It is not certain which column holds the true labels."
    if all(name.startswith("column ") for name in table):
        text = (
            f"The file has no header: row {table.index[0]} holds "
            f"{listing(map(str, table.iloc[0]))}. If that is one, pass header={table.index[0]}."
        )
    order = f"Likeliest first: {listing(found)}" if found else f"The columns: {listing(table, 40)}"
    # With nothing to go by, the truth and the predictions are easily exchanged: offer both ways.
    offered = found[: 1 if clues and len(sure) < 2 else 2]
    raise Doubt(
        f"{text} {order}. Name the true labels with truth=. If none holds them, add them.",
        {f"{name!r} is the truth": {"truth": name} for name in offered},
    )


def _predicted(
    table: pd.DataFrame,
    truth: str,
    claims: list[str],
    labels: list[str],
    rivals: list[str],
    scores: list[str],
) -> str | None:
    classes = classes_in(table[truth])
    if not _all_the_same(table, claims):
        raise Several("predicted", "predicted labels", likeliest(table, claims, [truth]))
    if claims:
        best = max(claims, key=lambda name: len(classes & classes_in(table[name])))
        if is_sure(best, truth) or set(rivals) <= set(claims):
            return best
    # Beside a score, a column of 0 and 1 is just a feature, unless the score is a confidence.
    elif scores and not _has_words(classes) and as_numbers(table[scores[0]]).min() < 0.5:
        labels = [name for name in labels if fits(name, headers.ABOUT_LABELS)]
    if found := likeliest(table, list(dict.fromkeys([*claims, *labels])), [truth]):
        raise Doubt(
            f"It is not certain which column holds the predicted labels. Likeliest first: "
            f"{listing(found)}. Name one with predicted=, or none with predicted=False.",
            {f"{found[0]!r} holds the model's labels": {"predicted": found[0]}},
        )
    return None


def _scores(
    table: pd.DataFrame, truth: str, claims: list[str], rivals: list[str], predicted: str | None
) -> list[str]:
    if len(claims) > 1:
        if of_classes := per_class(table[claims], table[truth]):
            return of_classes
        own = headers.of_same_model(predicted or "", claims)
        if len(own) > 1 and (of_classes := per_class(table[own], table[truth])):
            return of_classes
        if len(classes := classes_in(table[truth])) > 2:
            without: dict[str, dict] = (
                {"you can do without the scores": {"score": False}} if predicted else {}
            )
            if len(models := headers.by_model(claims, classes)) > 1:
                every = [name for own in models.values() for name in own]
                raise Doubt(
                    f"The scores are those of several models: {listing(models)}.",
                    {"they are to be compared": {"score": every}, **without},
                )
            raise Doubt(
                f"The scores {listing(claims)} do not name each of the classes "
                f"{listing(sorted(classes, key=str))} once. If they are several models', "
                "begin each header with its model's name, as in forest_pred and forest_prob_cat. "
                "Or name one with score= and its class with positive=.",
                without,
            )
        raise Several("score", "scores", likeliest(table, claims, [truth]))
    if not claims or predicted or is_sure(claims[0], truth):
        return claims
    could_be_a_feature = not as_numbers(table[claims[0]]).dropna().between(0, 1).all()
    if rivals or (could_be_a_feature and headers.words(claims[0]) != "score"):
        numbers = [name for name in rivals if has_fractions(table[name])]
        raise _no_output(table, truth, [*claims, *numbers])
    return claims


def _no_output(table: pd.DataFrame, truth: str, numbers: list[str]) -> Doubt:
    found = likeliest(table, numbers, [truth])
    order = f"Likeliest first: {listing(found)}" if found else f"The columns: {listing(table, 40)}"
    return Doubt(
        f"It is not certain which column holds the model's output. {order}. Name its scores with "
        "score=, or its labels with predicted=.",
        {f"{name!r} holds the model's scores": {"score": name} for name in found[:1]},
    )


def _score_claims(free: pd.DataFrame, classes: set[Label]) -> list[str]:
    of_a_class = headers.classes_named(free, list(classes))
    return [
        name
        for name, column in free.items()
        if (fits(name, headers.LIKELY_SCORE) and _is_mostly_numbers(column))
        or ((name in of_a_class or fits(name, headers.LIKELY_PREDICTED)) and has_fractions(column))
    ]


def _claims_to_predict(column: pd.Series, own: set[Label], classes: set[Label]) -> bool:
    """ "prediction" is a score when it holds 0.93, and so is "predicted_probability" with 1."""
    name = str(column.name)
    if not fits(name, headers.LIKELY_PREDICTED):
        return False
    if not _is_mostly_numbers(column):
        return True
    return not fits(name, headers.LIKELY_SCORE) and (
        not has_fractions(column) or _could_be(own, classes)
    )


def is_sure(name: str, truth: str) -> bool:
    """Also sure are "predicted_species" beside the truth "species", and "prob_species"."""
    rest = headers.words(name).replace(headers.words(truth), "").strip()
    return any(fits(text, headers.SURE_PREDICTED, headers.SURE_SCORE) for text in (name, rest))


def _could_be(own: set[Label], classes: set[Label]) -> bool:
    """Whether a column's labels are most of the classes, or mostly classes."""
    shared = len(own & classes)
    return shared > 1 and (shared > len(own) / 2 or (_has_words(own) and shared > len(classes) / 2))


def _repeats_truth(table: pd.DataFrame, name: str, truth: str) -> bool:
    if name == truth or fits(name, headers.VERDICT):
        return True
    says_so = fits(name, headers.SURE_TRUTH, headers.LIKELY_TRUTH) and not fits(name, *OUTPUT)
    return says_so and _all_the_same(table, [truth, name])


def _is_mostly_numbers(column: pd.Series) -> bool:
    return bool(as_numbers(column.dropna().head(1000)).notna().mean() > 0.5)


def _has_words(labels: set[Label]) -> bool:
    return any(isinstance(label, str) for label in labels)


def _all_the_same(table: pd.DataFrame, names: list[str]) -> bool:
    """Equal columns, or the same labels once as numbers and once as words."""
    for other in names[1:]:
        pairs = table[[names[0], other]].dropna().drop_duplicates()
        pairs = pairs.astype(object).map(parse_label).drop_duplicates()
        first, second = pairs[names[0]], pairs[other]
        if _has_words(set(first)) == _has_words(set(second)):
            if not (first == second).all():
                return False
        elif not (first.is_unique and second.is_unique):
            return False
    return True
