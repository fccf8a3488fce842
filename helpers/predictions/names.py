"""What a header says about its column. Headers are matched as lower-case words."""

import re
from collections.abc import Iterable

from helpers.predictions.result import Label

_FILLER = "(?:y|labels?|class|name|value|category|id|idx|index|code|target|outcome)"
_TRUE = "(?:true|truth|actuals?|ground ?truth|gt|gold|observed|real|expected)"
_SCORE = r"(?:prob(?:a|as|s|abilit(?:y|ies))?|scores?|conf(?:idences?)?|logits?|likelihood)"
_NOT_AN_OUTPUT = r"(?!.*\b(?:correct|wrong|error|time|date|timestamp|threshold)\b)"

# The first pattern that fits any column decides: "actual" is the truth even beside "label".
TRUTH = (
    rf"^(?:{_FILLER} ?)*{_TRUE}(?: ?{_FILLER})*$|^y ?(?:test|val|valid)$|^(?:correct|test) ?label$",
    r"^(?:labels?|class|targets?|y|outcome|diagnosis|obs|reference)(?: ?(?:name|id|text))?$",
    rf"^(?:true|actual|gold|ground truth) (?!.*{_SCORE})|. (?:true|actual)$",
    r"^is (?!correct|wrong|error|right|train|test|valid|pred)",
)
PREDICTED = rf"^{_NOT_AN_OUTPUT}.*(?:\by?preds?(?:{_FILLER}|\b)|predict(?!or)|\by ?hat\b|\bguess\b)"
SCORE = rf"^{_NOT_AN_OUTPUT}.*(?:\b(?:y|pred|predicted)?{_SCORE}\b|probabilit|decision ?function)"
# These also name features, so they count only above fractions.
MAYBE_SCORE = r"^(?:p|pr|p (?!value).*|p ?hat|margin|decision(?: value)?|risk|(?:model )?output)$"
PERCENT = r"prob|conf|percent|pct|^p\b"
CONFIDENCE = r"\bconf|\bmax\b|\btop\b|\bwinning\b"


def words(name: object) -> str:
    """ "TrueLabel" gives "true label", and "p_-1" gives "p -1"."""
    text = re.sub(r" \(column [A-Z]+\)$", "", str(name)).replace("%", " percent ")
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)\.0$", " ", text).casefold()
    return " ".join(re.findall(r"(?<![^\W_])-\d+|\d+|[^\W\d_]+", text))


def fits(name: str, pattern: str) -> bool:
    return re.search(pattern, words(name)) is not None


def classes_named(headers: Iterable[str], labels: list[Label]) -> dict[str, Label]:
    """The class that each header names, as "prob_spam", "spam score" and "spam" all do."""
    by_words = {words(label): label for label in labels if words(label)}
    kind = rf"(?:{_SCORE}|p|pr|pred|predicted)"
    patterns = ("(.+)", rf"(?:.* )??{kind}(?: of| class| label)* (.+)", rf"(?!y )(.+?) {kind}")
    named = {}
    for header in headers:
        for pattern in patterns:
            found = re.fullmatch(pattern, re.sub(r" (?:percent|pct)$", "", words(header)))
            if found and found[1] in by_words:
                named[header] = by_words[found[1]]
    return named
