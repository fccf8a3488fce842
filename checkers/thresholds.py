"""Exercises that ask for the best threshold, which is judged by the rows that it flags.

There is one *cut* for each distinct score, lowest first, and a last one that flags nothing. A
*goal* takes the arrays `tp, fp, fn, tn` of all cuts and the exercise's further arguments, and
rates each cut: the highest rating is best, and minus infinity is out of the question.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix_at_thresholds

from checkers import scores as score_inputs
from checkers.exercise import Function
from checkers.mistakes import Array, Case, Mistake, Search, Trait, close

Goal = Callable[..., Array]


def search_exercise(
    name: str,
    section: str,
    *,
    goal: Goal,
    mistakes: Sequence[Mistake | Search] = (),
    traits: Sequence[Trait] = (),
    **options: Any,
) -> Function:
    """An exercise `name(y_true, scores, ...)`, whose further parameters are those of `goal`."""

    def oracle(y_true: Array, scores: Array, *rest: Any) -> float:
        return best_threshold(goal, y_true, scores, *rest)

    own = list(inspect.signature(oracle).parameters.values())[:2]
    further = list(inspect.signature(goal).parameters.values())[4:]
    oracle.__signature__ = inspect.Signature(own + further)  # type: ignore[attr-defined]
    return Function(
        name,
        section,
        oracle=oracle,
        accept=reaches(goal),
        mistakes=[_fixed_choices, *mistakes, lambda cases: _search_slips(goal, cases)],
        traits=[*score_inputs.TRAITS, *traits],
        by_hand=False,
        describe=_effect,
        **options,
    )


def cuts(y_true: Array, scores: Array) -> tuple[Array, Array]:
    """The threshold of each cut, and the four rows `tp, fp, fn, tn` of their counts."""
    return _cuts(tuple(y_true.tolist()), tuple(scores.tolist()))


@cache
def _cuts(y_true: tuple[int, ...], scores: tuple[float, ...]) -> tuple[Array, Array]:
    tn, fp, fn, tp, thresholds = confusion_matrix_at_thresholds(np.array(y_true), np.array(scores))
    nothing = [0, 0, tp[-1], fp[-1]]
    counts = np.column_stack([np.array([tp, fp, fn, tn])[:, ::-1], nothing])
    return np.append(thresholds[::-1], np.inf), counts


def ratings(goal: Goal, y_true: Array, scores: Array, *rest: Any) -> Array:
    with np.errstate(all="ignore"):
        rated = np.asarray(goal(*cuts(y_true, scores)[1], *rest), dtype=float)
    return np.where(np.isnan(rated), -np.inf, rated)


def best_threshold(goal: Goal, y_true: Array, scores: Array, *rest: Any) -> float:
    return cuts(y_true, scores)[0][ratings(goal, y_true, scores, *rest).argmax()]


def reaches(goal: Goal) -> Callable[..., bool]:
    """A test that a threshold makes one of the best cuts."""

    def test(got: Array, y_true: Array, scores: Array, *rest: Any) -> bool:
        return _cut(got, y_true, scores) in _best(ratings(goal, y_true, scores, *rest))

    return test


def aims_at(goal: Goal, shift: int = 0) -> Callable[..., bool]:
    """A test that a threshold comes from a search for `goal`, and lies `shift` cuts too high.

    Unlike `reaches`, it allows for a search that tries only the scores themselves, and for one
    that finds nothing and falls back on a default.
    """

    def test(got: Array, y_true: Array, scores: Array, *rest: Any) -> bool:
        rated = ratings(goal, y_true, scores, *rest)
        cut, last = _cut(got, y_true, scores), len(rated) - 2
        found = [best + shift for best in {*_best(rated), *_best(rated[:-1])}]
        stranded = not found or min(found) < 0 or min(found) > last
        return cut in found or (stranded and (cut in (0, last, last + 1) or got in (0, 0.5, 1)))

    return test


def _effect(threshold: Array, y_true: Array, scores: Array, *_: Any) -> str:
    flagged = y_true[scores >= threshold]
    return f"gives TP {flagged.sum()}, FP {np.sum(flagged == 0)}, FN {y_true.sum() - flagged.sum()}"


def _cut(threshold: Array, y_true: Array, scores: Array) -> int | None:
    if np.ndim(threshold) or np.isnan(threshold):
        return None
    return int(np.searchsorted(cuts(y_true, scores)[0], threshold))


def _best(rated: Array) -> list[int]:
    return np.flatnonzero((rated >= rated.max() - 1e-9) & (rated > -np.inf)).tolist()


def other_goal(title: str, text: str, goal: Goal) -> Mistake:
    """The mistake of finding the best threshold for something else."""
    return Mistake(title, text, test=aims_at(goal))


def where(allowed: Array, rating: Array) -> Array:
    return np.where(allowed, rating, -np.inf)


def _fixed_choices(cases: list[Case]) -> Iterator[Mistake]:
    if any(case.got.ndim for case in cases):
        return
    for what, test in {
        "a threshold that flags everything": lambda got, y, s, *_: got <= s.min(),
        "a threshold that flags nothing": lambda got, y, s, *_: got > s.max(),
        "the highest score": lambda got, y, s, *_: got == s.max(),
        "the lowest score of a positive": lambda got, y, s, *_: got == s[y == 1].min(),
        "the highest score of a positive": lambda got, y, s, *_: got == s[y == 1].max(),
        "the first row's score": lambda got, y, s, *_: got == s[0],
        "the last row's score": lambda got, y, s, *_: got == s[-1],
        "the mean score": lambda got, y, s, *_: close(got, s.mean()),
        "the median score": lambda got, y, s, *_: close(got, np.median(s)),
    }.items():
        text = f"It always returns {what}. Does it keep the best so far, and return it at the end?"
        yield Mistake(f"Returns {what}", text, test=test)


def _search_slips(goal: Goal, cases: list[Case]) -> Iterator[Mistake]:
    """What can go wrong in any search for a threshold."""
    if any(case.got.ndim for case in cases):
        yield Mistake(
            "Several thresholds",
            "It returns an array of scores. Pick one, and return it as a single number.",
            test=lambda got, y, s, *_: got.ndim == 1 and np.isin(got, s).all(),
        )
        return

    def not_everything(tp: Array, fp: Array, fn: Array, tn: Array, *rest: Any) -> Array:
        return where(fn + tn > 0, goal(tp, fp, fn, tn, *rest))

    yield Mistake(
        "Never flags nothing",
        "It tries only thresholds that flag something, but flagging nothing can be best.",
        test=reaches(lambda tp, fp, *others: where(tp + fp > 0, goal(tp, fp, *others))),
    )
    yield Mistake(
        "Never flags everything",
        "It never tries the lowest score as a threshold, but flagging everything can be best.",
        test=reaches(not_everything),
    )
    for variant in (not_everything, goal):
        yield Mistake(
            "One threshold too low",
            "It returns the score just below the right one. That happens when the search flags "
            "with `>` and not `>=`, or when an index is off by one.",
            test=aims_at(variant, shift=-1),
        )
    yield Mistake(
        "One threshold too high",
        "It returns the score just above the right one, as when an index is off by one.",
        test=aims_at(goal, shift=1),
    )
    yield other_goal(
        "Worst instead of best",
        "It returns the worst threshold, not the best: a comparison is the wrong way round.",
        lambda *counts: -goal(*counts),
    )
    for shift in (0, -1):  # with `<`, and with `<=`
        yield Mistake(
            "Flags the low scores",
            "Its threshold is the best for flagging the scores below it, not those above.",
            test=aims_at(lambda tp, fp, fn, tn, *rest: goal(fn, tn, tp, fp, *rest), shift),
        )
    yield other_goal(
        "Wrong positive class",
        "Its threshold is the best if the rows labelled 0 are the ones to catch.",
        lambda tp, fp, fn, tn, *rest: goal(fp, tp, tn, fn, *rest),
    )
    yield other_goal(
        "Errors exchanged",
        "Its threshold is the best if false positives and false negatives change places.",
        lambda tp, fp, fn, tn, *rest: goal(tp, fn, fp, tn, *rest),
    )
    yield from _position_slips(goal)

    yield from _grid_slips(cases)


def _grid_slips(cases: list[Case]) -> Iterator[Mistake]:
    if all(case.got in case.args[1] for case in cases):
        return
    results = np.array([case.got for case in cases])

    def on_grid(steps: int, share: Array) -> bool:
        return close(share * steps, np.round(share * steps))

    missed = f"The best threshold can be missed. {score_inputs.ANY_SCALE}"
    for steps in (9, 10, 19, 20, 49, 50, 99, 100, 199, 200, 499, 500, 999, 1000, 9999, 10_000):
        if len(set(results)) > 4 and np.abs(results).max() <= 1:
            yield Mistake(
                "Fixed grid",
                f"It only returns multiples of {1 / steps:.3g} up to 1, as from a grid. {missed}",
                test=lambda got, *_, steps=steps: on_grid(steps, got),
            )
        yield Mistake(
            "Fixed grid",
            "It only returns points of an even grid from the lowest score to the highest. "
            f"{missed}",
            test=lambda got, y, s, *_, steps=steps: (
                not np.ptp(s) or on_grid(steps, (got - s.min()) / np.ptp(s))
            ),
        )

    def on_or_halfway(case: Case) -> bool:
        scores = np.unique(case.args[1])
        return bool(np.abs([*scores, *(scores[1:] + scores[:-1]) / 2] - case.got).min() < 1e-7)

    wrong = [on_or_halfway(case) for case in cases if not case.right]
    if len(wrong) >= 6 and np.mean(wrong) < 0.3:
        text = f"Its thresholds are not scores, but come from a grid, a mean or the like. {missed}"
        yield Mistake("Thresholds not from the scores", text, test=lambda *_: True)


def _position_slips(goal: Goal) -> Iterator[Mistake]:
    """The best position, found in one order of the scores, is returned or is used in another."""
    right = reaches(goal)
    orders: dict[str, Callable[[Array], Array]] = {
        "the distinct scores, lowest first": np.unique,
        "the distinct scores, highest first": lambda scores: np.unique(scores)[::-1],
        "the rows": lambda scores: scores,
        "the sorted scores, lowest first": np.sort,
        "the sorted scores, highest first": lambda scores: np.sort(scores)[::-1],
    }
    for name, order in orders.items():

        def at(positions: Any, y: Array, s: Array, *rest: Any, order: Any = order) -> bool:
            found = [score for i, score in enumerate(order(s)) if i in positions]
            return any(right(np.asarray(score), y, s, *rest) for score in found)

        yield Mistake(
            "Position instead of threshold",
            f"It returns the threshold's position among {name}, not the threshold itself.",
            test=lambda got, *args, at=at: at([got], *args),
        )
        for other, lookup in list(orders.items())[:3]:
            yield Mistake(
                "Position in another array",
                f"It finds the right position among {name}, but looks it up among {other}.",
                test=lambda got, y, s, *rest, at=at, lookup=lookup: at(
                    np.flatnonzero(lookup(s) == got), y, s, *rest
                ),
            )
