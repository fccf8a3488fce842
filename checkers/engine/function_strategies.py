"""The ways to explain a function's results, for cases in all of which it gave numbers.

An explanation counts only if it reproduces every result, the right ones too: a wrong diagnosis is
worse than none. `STRATEGIES` lists them from the most specific to the most general.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from checkers.engine import distortions
from checkers.engine.evidence import Case, Evidence, Strategy, first_of, own_strategies
from checkers.engine.mistakes import Diagnosis, Mistake
from checkers.engine.numeric import close, decimals, numbers
from checkers.engine.wording import shown

# With fewer results than this, a far-fetched explanation could fit by luck.
ENOUGH_RESULTS = 6


def constant_result(evidence: Evidence) -> Diagnosis | None:
    first = evidence.cases[0].got
    if first.size and not any(case.got.any() for case in evidence.cases):
        return Diagnosis(
            "Always zero",
            "It gives nothing but 0, whatever the input, as when `//`, `int` or an array of "
            "integers drops a fraction, a starting value is never updated, or two terms cancel.",
        )
    if np.isfinite(first).all() and evidence.fits(lambda case: first):
        return Diagnosis(
            "Same result for every input",
            f"It returns {shown(first)} whatever the input. Does it work from its own parameters, "
            "and not from fixed numbers, the notebook's variables or terms that cancel?",
        )
    return None


def declared_mistake(evidence: Evidence) -> Diagnosis | None:
    return next(evidence.fitting(evidence.exercise.mistakes), None)


def distorted_result(evidence: Evidence) -> Diagnosis | None:
    candidates = [*_common_distortions(evidence), *distortions.RARE]
    return distortions.first_fitting([*candidates, *distortions.rescalings(evidence)], evidence)


def rounded_result(evidence: Evidence) -> Diagnosis | None:
    allowing, rounding = _allowing_for_rounding(evidence)
    return rounding if allowing.fits(lambda case: case.want) else None


def exchanged_arguments(evidence: Evidence) -> Diagnosis | None:
    exercise, example = evidence.exercise, evidence.cases[0].args

    def exchanged(i: int, j: int, *args: Any) -> Any:
        return exercise.calculate(*(args[{i: j, j: i}.get(k, k)] for k in range(len(args))))

    mistakes = (
        Mistake(
            "Arguments exchanged",
            f"Its results are the right ones for `{first}` and `{second}` exchanged.",
            instead=partial(exchanged, i, j),
        )
        for (i, first), (j, second) in itertools.combinations(enumerate(exercise.parameters), 2)
        if np.shape(example[i]) == np.shape(example[j])
    )
    return next(evidence.fitting(mistakes), None)


def rows_left_out(evidence: Evidence) -> Diagnosis | None:
    """For the exercises whose first two arguments have one entry for each row of the data."""

    def on(rows: slice, first: Any, second: Any, *rest: Any) -> Any:
        return evidence.exercise.calculate(first[rows], second[rows], *rest)

    if [np.ndim(arg) for arg in evidence.cases[0].args[:2]] != [1, 1]:
        return None
    mistakes = (
        Mistake("Rows left out", text, instead=partial(on, rows))
        for text, rows in {
            "It leaves out the last row.": slice(-1),
            "It leaves out the first row.": slice(1, None),
            "It uses only the first row, as when `return` is inside the loop.": slice(1),
            "It uses only the last row, as when the loop starts afresh each time.": slice(-1, None),
        }.items()
    )
    return next(evidence.fitting(mistakes), None)


def two_mistakes(evidence: Evidence) -> Diagnosis | None:
    return next(evidence.fitting(evidence.exercise.paired_mistakes), None)


def mistake_in_percent(evidence: Evidence) -> Diagnosis | None:
    if not any(np.any(case.got > 1) for case in evidence.cases):
        return None
    shares = evidence.only(replace(case, got=case.got / 100) for case in evidence.cases)
    shares, rounding = _allowing_for_rounding(shares)
    percentage: Diagnosis = distortions.PERCENTAGE
    if rounding:
        percentage = Diagnosis(percentage.title, f"{percentage.text} Do not round it.")
    if shares.fits(lambda case: case.want):
        return percentage
    found = declared_mistake(shares)
    return found.followed_by("On top of that,", percentage) if found else None


def rounded_mistake(evidence: Evidence) -> Diagnosis | None:
    allowing, rounding = _allowing_for_rounding(evidence)
    if rounding is None or len({case.got.tobytes() for case in evidence.cases}) < ENOUGH_RESULTS:
        return None
    found = allowing.failed and first_of([declared_mistake, own_strategies], allowing)
    return found.followed_by("On top of that,", rounding) if found else None


def distorted_mistake(evidence: Evidence) -> Diagnosis | None:
    def result(mistake: Mistake, change: Callable[..., Any], case: Case) -> Any:
        made = numbers(evidence.result_of(mistake, case))
        return None if made is None else change(made)

    if len({case.got.tobytes() for case in evidence.cases}) < ENOUGH_RESULTS:
        return None
    both = itertools.product(evidence.exercise.mistakes, _common_distortions(evidence))
    for mistake, distortion in both:
        if evidence.fits(partial(result, mistake, distortion.change)):
            return mistake.diagnosis.followed_by("On top of that,", distortion)
    return None


def ignored_parameter(evidence: Evidence) -> Diagnosis | None:
    """Found from inputs that differ in one argument alone, and should give different results."""
    for index, name in enumerate(evidence.exercise.parameters):
        twins = defaultdict(list)
        for case in evidence.cases:
            # A lone 0, 1 or NaN can repeat for other reasons.
            values = set(case.got[np.isfinite(case.got)].flat)
            distinctive = values - {0, 1} or len(values) > 1
            if distinctive and not np.ndim(case.args[index]):
                twins[repr(case.args[:index] + case.args[index + 1 :])].append(case)
        pairs = [pair for group in twins.values() for pair in itertools.combinations(group, 2)]
        telling = [(a, b) for a, b in pairs if not close(a.want, b.want)]
        if len(telling) >= 3 and all(close(a.got, b.got, 0) for a, b in telling):
            text = f"It gives the same result when only `{name}` changes, and it should not."
            return Diagnosis(f"Ignores {name}", text)
    return None


STRATEGIES: list[Strategy] = [
    declared_mistake,
    constant_result,
    distorted_result,
    rounded_result,
    own_strategies,
    exchanged_arguments,
    rows_left_out,
    two_mistakes,
    mistake_in_percent,
    rounded_mistake,
    distorted_mistake,
    ignored_parameter,
]


def _common_distortions(evidence: Evidence) -> Iterator[distortions.Distortion]:
    yield distortions.PERCENTAGE
    yield from distortions.LAYOUTS + distortions.INVERSIONS
    yield from distortions.reorderings(evidence.exercise.parts)


def _allowing_for_rounding(evidence: Evidence) -> tuple[Evidence, Diagnosis | None]:
    """If all the results are round, the evidence with room for that, and what to say of it."""
    digits = decimals(np.concatenate([case.got.ravel() for case in evidence.cases]))
    wanted = decimals(np.concatenate([case.want.ravel() for case in evidence.cases]))
    if digits >= wanted:
        return evidence, None
    to = {0: "a whole number", 1: "1 decimal"}.get(digits, f"{digits} decimals")
    cases = (replace(case, tolerance=0.50001 / 10**digits) for case in evidence.cases)
    rounding = Diagnosis("Rounded", f"The result is rounded to {to}, which loses too much.")
    return evidence.only(cases), rounding
