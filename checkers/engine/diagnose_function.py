"""Working out what a wrong function does, from its results alone.

One answer can fail in two ways, so each of the `APPROACHES` chooses which cases to explain.
"""

import math
from dataclasses import replace

import numpy as np

from checkers.engine import malformed
from checkers.engine.evidence import Case, Evidence, first_of, own_strategies
from checkers.engine.function_strategies import ENOUGH_RESULTS, STRATEGIES, constant_result
from checkers.engine.mistakes import Diagnosis
from checkers.engine.numeric import AnyOf, close

# How unlikely it must be that the failures all have a trait by chance.
COINCIDENCE = 0.01

# The case to show the learner, and what is wrong in it.
Finding = tuple[Case, Diagnosis]


def diagnose(evidence: Evidence) -> tuple[Case, Diagnosis | None]:
    """The smallest case that shows a mistake, and that mistake if it can be told."""
    evidence = evidence.only(sorted(evidence.cases, key=lambda c: sum(map(np.size, c.args))))
    findings = (approach(evidence) for approach in APPROACHES)
    return next(filter(None, findings), (evidence.failed[0], None))


def slow_answer(evidence: Evidence) -> Finding | None:
    """An answer that was cut short has given few results. What marks it out is seen first."""
    if len(evidence.cases) >= len(evidence.exercise.inputs()) or _malformed(evidence):
        return None
    found = own_strategies(evidence)
    return (evidence.failed[0], found) if found else None


def all_numbers_explained(evidence: Evidence) -> Finding | None:
    return _explained_without([case for case in evidence.cases if case.got is None], evidence)


def well_formed_results_explained(evidence: Evidence) -> Finding | None:
    aside = _malformed(evidence)
    if all(case.got is None for case in aside):  # which has just been tried
        return None
    return _explained_without(aside, evidence)


def malformed_results(evidence: Evidence) -> Finding | None:
    cases = _malformed(evidence)
    fault = malformed.fault(cases[0]) if cases else None
    if fault is None:
        return None
    if kind := _only_when(evidence, cases):
        return cases[0], Diagnosis(kind.title, f"{fault.text} {kind.text}")
    return cases[0], fault


def one_kind_of_input(evidence: Evidence) -> Finding | None:
    kind = _only_when(evidence, evidence.failed)
    return (evidence.failed[0], kind) if kind else None


def slightly_off(evidence: Evidence) -> Finding | None:
    is_often = len(evidence.failed) > len(evidence.cases) / 2
    is_near = all(
        not isinstance(case.expected, AnyOf) and close(case.got, case.want, 0.011)
        for case in evidence.cases
    )
    text = (
        "It is within about 0.01 on every input, but not exact, as when something is rounded "
        "along the way, or a small number is added to a denominator."
    )
    found = Diagnosis("Slightly off everywhere", text)
    return (evidence.failed[0], found) if is_often and is_near else None


def explained_apart_from_a_trait(evidence: Evidence) -> Finding | None:
    """Set aside the inputs that commonly bring out a second mistake."""
    for trait in evidence.exercise.traits[:2]:
        aside = [case for case in evidence.cases if trait.test(*case.args)]
        if aside and (finding := _explained_without(aside, evidence)):
            case, found = finding
            remark = f"When {trait.when}, something else happens as well."
            return case, replace(found, text=f"{found.text} {remark}")
    return None


APPROACHES = [
    slow_answer,
    all_numbers_explained,
    well_formed_results_explained,
    malformed_results,
    one_kind_of_input,
    slightly_off,
    explained_apart_from_a_trait,
]


def _malformed(evidence: Evidence) -> list[Case]:
    return [case for case in evidence.failed if malformed.fault(case)]


def _explained_without(aside: list[Case], evidence: Evidence) -> Finding | None:
    rest = evidence.only(case for case in evidence.cases if case not in aside)
    if len(rest.cases) < ENOUGH_RESULTS or len(rest.failed) < (3 if aside else 1):
        return None
    # Many mistakes give one constant on some of the inputs, so there it is evidence for none.
    found = first_of([constant_result, *STRATEGIES] if aside else STRATEGIES, rest)
    if found and aside and (fault := malformed.fault(aside[0])):
        found = found.followed_by("On some other inputs,", fault)
    return (rest.failed[0], found) if found else None


def _only_when(evidence: Evidence, failed: list[Case]) -> Diagnosis | None:
    """The narrowest kind of input that takes in all of `failed`."""
    sizes = {
        trait: sum(bool(trait.test(*case.args)) for case in evidence.cases)
        for trait in evidence.exercise.traits
        if all(trait.test(*case.args) for case in failed)
    }
    if not sizes:
        return None
    trait = min(sizes, key=sizes.__getitem__)
    chance = math.comb(sizes[trait], len(failed)) / math.comb(len(evidence.cases), len(failed))
    if chance > COINCIDENCE:
        return None
    text = f"In the checker's cases, this happens only when {trait.when}. {trait.advice}"
    return Diagnosis(f"Fails when {trait.when}", text.strip())
