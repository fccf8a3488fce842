"""Whether a student's prose has the right answer in it. It is only ever parsed, never run."""

import ast
import operator
import re
from collections.abc import Iterator
from contextlib import suppress

from checkers.questions.question import Question
from checkers.questions.typed import NUMBER, THOUSANDS

# Not the d of "I'd", the e of "i.e.", or the article in "a guess".
LETTER = re.compile(
    r"(?i)(?<![\w'\N{RIGHT SINGLE QUOTATION MARK}.])(?!a +(?!(?:is|not|instead|because|since)\b)\w)"
    r"[a-z](?!\w|\.\w)|(?<=\W')[a-z](?=')"
)
NUMERAL = re.compile(rf"(?<!\w)-?(?:{THOUSANDS}(?![0-9])|{NUMBER})(?: ?%)?")
CALCULATION = re.compile(r"(?<![\w.])[-(0-9.][-+*/()0-9. ]{1,80}[0-9)]")
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def has_key(prose: str, question: Question) -> bool:
    candidates = LETTER.findall(prose) if question.form == "letter" else _numbers(prose)
    return any(question.judge(each).points for each in candidates)


def _numbers(prose: str) -> Iterator[str | float]:
    yield from (numeral.rstrip(".,") for numeral in NUMERAL.findall(prose))
    for calculation in CALCULATION.findall(prose):
        with suppress(SyntaxError, ValueError, ZeroDivisionError):
            yield _result(ast.parse(calculation, mode="eval").body)


def _result(node: ast.expr) -> float:
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        return OPERATORS[type(node.op)](_result(node.left), _result(node.right))
    return float(ast.unparse(node))
