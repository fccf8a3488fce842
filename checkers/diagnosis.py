"""Working out what a wrong answer does, from its results alone.

Explanations are tried from the most specific to the most general. One is accepted only if it
reproduces every result, the right ones too: a wrong diagnosis is worse than none.
"""

import inspect
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from checkers import slips
from checkers.mistakes import Case, Mistake, Search, Trait, attempt, close, listed, numbers

# With fewer different results than this, a far-fetched explanation could fit by luck.
ENOUGH_RESULTS = 6
# How unlikely it must be that the failures all have a trait by chance.
COINCIDENCE = 0.01


def explain(
    cases: list[Case],
    oracle: Callable[..., Any] | None,
    mistakes: Sequence[Mistake | Search],
    tolerance: float,
    parts: Sequence[str],
) -> Mistake | None:
    """The mistake that accounts for all of `cases`, in each of which the answer gave numbers."""
    # Most candidates fail on the first case, if that is one that tells them apart.
    cases = sorted(cases, key=lambda case: case.right)
    many = len(cases) >= ENOUGH_RESULTS
    varied = len({case.got.tobytes() for case in cases}) >= ENOUGH_RESULTS
    right = Mistake("", "", oracle)

    @cache
    def predicted(mistake: Mistake, index: int) -> Any:
        if mistake is right or mistake.model is None:
            return cases[index].want
        return numbers(attempt(mistake.model, *cases[index].args))

    digits = slips.decimals(cases)
    # A lone 1 or 0 lies within a half of any share, so it is no evidence of rounding.
    if digits == 0 and not many and all(np.isin(case.got, (0, 1)).all() for case in cases):
        digits = None
    rounding = [] if digits is None else [slips.rounded(digits)]

    def fits(mistake: Mistake, *distortions: Mistake) -> bool:
        if mistake.test:
            return not distortions and all(attempt(mistake.test, c.got, *c.args) for c in cases)
        is_rounded = any(slip in rounding for slip in distortions)
        within = 0.50001 / 10 ** (digits or 0) if is_rounded else tolerance
        for index, case in enumerate(cases):
            value = predicted(mistake, index)
            for distortion in distortions:
                if value is not None and distortion.model:
                    value = attempt(distortion.model, value)
            if value is None or not close(case.got, value, within):
                return False
        return True

    common = [*slips.DISTORTIONS, *_reorderings(parts)]
    rare = [*slips.RARE_DISTORTIONS, *slips.rescalings(cases)] if many else []
    rare += [] if many else _reorderings(parts, repeats=True)
    rare += [slips.truncated(digits)] if digits and digits > 1 else []
    # What is put up with on top of another mistake.
    extras = [[slips.PERCENTAGE]]
    if rounding and (varied or (digits or 0) >= 2):
        extras.append(rounding)
    if rounding and any(np.any(case.got > 1) for case in cases):
        extras += [[slips.PERCENTAGE, *rounding], [slips.PERCENTAGE, slips.truncated(digits or 0)]]

    def candidates() -> Iterator[Sequence[Mistake]]:
        declared = [mistake for mistake in mistakes if isinstance(mistake, Mistake)]
        yield from ([mistake] for mistake in declared)
        if many and (constant := slips.constant(cases)):
            yield [constant]
        yield from ([right, slip] for slip in [*rounding, *common, *rare])
        yield from ([right, *extra] for extra in extras)

        searches = [search for search in mistakes if not isinstance(search, Mistake)]
        if oracle and many:
            searches += [partial(_swapped_arguments, oracle), partial(_mishandled_rows, oracle)]
        found = []
        for mistake in itertools.chain.from_iterable(search(cases) for search in searches):
            found.append(mistake)
            yield [mistake]

        yield from ([mistake, *extra] for extra in extras for mistake in declared + found)
        if varied:
            yield from ([right, slip, *extra] for extra in extras for slip in common)
            yield from ([mistake, slip] for mistake in declared for slip in common)

    for chain in candidates():
        if fits(*chain):
            first, *others = [mistake for mistake in chain if mistake is not right]
            return first.followed_by("On top of that,", *others)
    return None


def only_when(cases: list[Case], failed: list[Case], traits: Sequence[Trait]) -> Mistake | None:
    """The narrowest kind of input that takes in every failure."""
    shared = [trait for trait in traits if all(trait.test(*case.args) for case in failed)]
    if not shared:
        return None
    sizes = {trait: sum(bool(trait.test(*case.args)) for case in cases) for trait in shared}
    trait = min(shared, key=sizes.__getitem__)
    if math.comb(sizes[trait], len(failed)) / math.comb(len(cases), len(failed)) > COINCIDENCE:
        return None
    text = f"In the checker's cases, this happens only when {trait.when}. {trait.advice}"
    return Mistake(f"Fails when {trait.when}", text.strip())


def unused_parameters(cases: list[Case], names: Sequence[str]) -> Mistake | None:
    """Found from inputs that differ in one argument alone, and should give different results."""
    for index, name in enumerate(names):
        twins = defaultdict(list)
        for case in cases:
            # A lone 0, 1 or NaN can repeat for other reasons.
            values = set(case.got[np.isfinite(case.got)].flat)
            distinctive = values - {0, 1} or len(values) > 1
            if distinctive and not np.ndim(case.args[index]):
                twins[repr(case.args[:index] + case.args[index + 1 :])].append(case)
        pairs = [pair for group in twins.values() for pair in itertools.combinations(group, 2)]
        telling = [(a, b) for a, b in pairs if not close(a.want, b.want)]
        if len(telling) >= 3 and all(close(a.got, b.got, 0) for a, b in telling):
            text = f"It gives the same result when only `{name}` changes, and it should not."
            return Mistake(f"Ignores {name}", text)
    return None


def nearly_right(cases: list[Case]) -> Mistake | None:
    """For results that are hardly ever right, and never far off."""
    often = sum(not case.right for case in cases) > len(cases) / 2
    if often and all(close(case.got, case.want, 0.011) for case in cases):
        return Mistake(
            "Slightly off everywhere",
            "It is within about 0.01 on every input, but not exact. That is what rounding along "
            "the way does, or adding a small number to a denominator.",
        )
    return None


def _reorderings(parts: Sequence[str], *, repeats: bool = False) -> Iterator[Mistake]:
    def reorder(order: tuple[int, ...]) -> Callable[[Any], Any]:
        return lambda value: value[list(order)] if value.shape == (len(parts),) else None

    places = range(len(parts))
    for order in itertools.product(places, repeat=len(parts)) if len(parts) <= 4 else ():
        moved = [f"{parts[j]} where {parts[i]} belongs" for i, j in enumerate(order) if i != j]
        if moved and repeats == (len(set(order)) < len(parts)):
            text = f"The numbers are in the wrong places: you have {listed(moved)}."
            yield Mistake("Repeated number" if repeats else "Wrong order", text, reorder(order))


def _swapped_arguments(oracle: Callable[..., Any], cases: list[Case]) -> Iterator[Mistake]:
    def swapped(i: int, j: int) -> Callable[..., Any]:
        return lambda *args: oracle(*(args[{i: j, j: i}.get(k, k)] for k in range(len(args))))

    names = list(inspect.signature(oracle).parameters)
    for i, j in itertools.combinations(range(len(names)), 2):
        if np.shape(cases[0].args[i]) == np.shape(cases[0].args[j]):
            text = f"It computes the right thing with `{names[i]}` and `{names[j]}` exchanged."
            yield Mistake("Arguments exchanged", text, swapped(i, j))


def _mishandled_rows(oracle: Callable[..., Any], cases: list[Case]) -> Iterator[Mistake]:
    """For the exercises whose first two arguments have one entry for each row of the data."""

    def on(rows: slice) -> Callable[..., Any]:
        return lambda first, second, *rest: oracle(first[rows], second[rows], *rest)

    if [np.ndim(arg) for arg in cases[0].args[:2]] != [1, 1]:
        return
    for text, rows in {
        "It leaves out the last row.": slice(-1),
        "It leaves out the first row.": slice(1, None),
        "It uses only the first row, as when `return` is inside the loop.": slice(1),
        "It uses only the last row, as when the loop starts afresh each time.": slice(-1, None),
    }.items():
        yield Mistake("Rows left out", text, on(rows))
    for step in (1, -1):
        yield Mistake(
            "Rows taken in their own order",
            "It ranks the rows by their position. Either it does not sort, or it sorts the scores "
            "and leaves the labels where they were.",
            lambda y, scores, *rest, step=step: oracle(y, np.sort(scores)[::step], *rest),
        )
