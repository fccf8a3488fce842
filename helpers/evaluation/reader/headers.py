"""What a header says about its column. Headers are matched as lower-case words.

A SURE header has no other meaning. A LIKELY one also names features, or the other role.
"""

import re
from collections.abc import Iterable

from helpers.evaluation.reader.result import Label

_FILLER = "(?:y|labels?|class|name|value|category|id|idx|index|code|target|outcome)"
_TRUE = "(?:true|truth|actuals?|ground ?truth|gt)"
_PREDICTED = "(?:y?preds?|predict(?:ed|ions?)?|y ?hat)"
_SCORE = r"(?:prob(?:a|as|s|abilit(?:y|ies))?|scores?|conf(?:idences?)?|logits?|likelihood)"
_OUTPUT_WORD = f"(?:{_PREDICTED}|{_FILLER}|answer|guess)"
_NOT_AN_OUTPUT = r"(?!.*\b(?:correct|wrong|error|time|date|timestamp|threshold)\b)"

SURE_TRUTH = (
    rf"^(?:{_FILLER} ?)*{_TRUE}(?: ?{_FILLER})*$|^y ?(?:test|val|valid)$"
    r"|^(?:correct|test|gold|expected|observed|real) ?label$"
)
LIKELY_TRUTH = (
    r"^(?:labels?|class|targets?|y|outcome|diagnosis|obs|reference|gold|observed|real|expected)"
    rf"(?: ?(?:name|id|text|class))?$|^(?!.*{_SCORE}).*\b{_TRUE}\b"
)
SURE_PREDICTED = rf"^(?:{_FILLER} ?)*{_PREDICTED}(?: ?{_FILLER})*$"
LIKELY_PREDICTED = rf"^{_NOT_AN_OUTPUT}.*(?:\b{_PREDICTED}{_FILLER}?\b|predict(?!or)|\bguess\b)"
SURE_SCORE = (
    rf"^(?!scores?$)(?:(?:y|model|{_PREDICTED}) ?)*{_SCORE}(?: percent| pct)?$|^decision ?function$"
)
LIKELY_SCORE = (
    rf"^{_NOT_AN_OUTPUT}.*(?:\b(?:y|pred|predicted)?{_SCORE}\b|probabilit|decision ?function)"
    r"|^(?:p|pr|p (?!value).*|p ?hat|margin|decision value|risk|(?:model )?output)$"
)
ABOUT_LABELS = r"\b(?:labels?|class|output|answer|decision)$"
VERDICT = r"^(?:is |pred\w* )?(?:correct|wrong|error)$"
PERCENT = r"prob|conf|percent|pct|^p\b"
CONFIDENCE = r"\bconf|\bmax\b|\btop\b|\bwinning\b"

_KIND = rf"(?:{_SCORE}|p|pr|pred|predicted)"
_BEFORE_A_CLASS = re.compile(rf"(?:(?:.* )?{_KIND}(?: of| class| label)*)?")
_AFTER_A_CLASS = re.compile(_KIND)


def words(name: object) -> str:
    """ "TrueLabel" gives "true label", and "p_-1" gives "p -1"."""
    text = re.sub(r" \(column [A-Z]+\)$", "", str(name)).replace("%", " percent ")
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)\.0$", " ", text).casefold()
    return " ".join(re.findall(r"(?<![^\W_])-\d+|\d+|[^\W\d_]+", text))


def fits(name: str, *patterns: str) -> bool:
    return any(re.search(pattern, words(name)) for pattern in patterns)


def of_same_model(predicted: str, headers: Iterable[str]) -> list[str]:
    """The headers that bear the model's name, as "forest_prob" does beside "forest_pred"."""
    model = {word for word in words(predicted).split() if not fits(word, f"^{_OUTPUT_WORD}$")}
    return [header for header in headers if model and model <= set(words(header).split())]


def model_of(header: str) -> str:
    """ "forest_prob_cat" gives "forest"."""
    return re.split(rf"(?i)[\W_]+{_KIND}(?![a-z])", header)[0]


def by_model(headers: Iterable[str], labels: set[Label]) -> dict[str, list[str]]:
    """The headers of each model that has one for every class."""
    models: dict[str, list[str]] = {}
    for header in headers:
        models.setdefault(model_of(header), []).append(header)
    return {model: own for model, own in models.items() if name_all(own, labels)}


def name_all(headers: Iterable[str], labels: set[Label]) -> bool:
    return set(classes_named(headers, list(labels)).values()) == labels


def classes_named(headers: Iterable[str], labels: list[Label]) -> dict[str, Label]:
    """The class that each header names, as "prob_spam", "spam score" and "spam" all do."""
    spellings = {words(label): label for label in labels}
    if len(spellings) < len(labels) or "" in spellings:  # only symbols tell "<=50K" from ">50K"
        spellings = {}
    spellings |= {str(label): label for label in labels}
    named = {}
    for header in headers:
        for part in _class_parts(header):
            if found := [key for key in (part.strip(" _:()[]"), words(part)) if key in spellings]:
                named[header] = spellings[found[0]]
                break
    return named


def _class_parts(header: str) -> list[str]:
    """The parts of a header that could be a class's name, longest first."""
    text = re.sub(r"(?i)[ _(]+(?:%|percent|pct)\)?$", "", header)[:200]
    edges = re.finditer(r"^|(?<=[\W_])|(?=[\W_])|(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)", text)
    cuts = [(text[: edge.start()], text[edge.start() :]) for edge in edges]
    after = [tail for head, tail in cuts if _BEFORE_A_CLASS.fullmatch(words(head))]
    before = [head for head, tail in cuts if _AFTER_A_CLASS.fullmatch(words(tail))]
    return after + [head for head in before if words(head) != "y"]
