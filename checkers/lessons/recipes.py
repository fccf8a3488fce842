"""Mistakes as departures from a recipe: a function whose keyword defaults are the right steps."""

import itertools
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from checkers.mistakes import Mistake, Search


class Departure:
    """One wrong step, made by passing `options` to the recipe."""

    def __init__(self, title: str, text: str, **options: Any) -> None:
        self.title, self.text, self.options = title, text, options


def departures(recipe: Callable[..., Any], *steps: Departure) -> list[Mistake | Search]:
    """Each departure alone, and then a search through every two that can go together."""

    def mistake(chosen: Sequence[Departure]) -> Mistake:
        options = {name: value for step in chosen for name, value in step.options.items()}
        text = " Also: ".join(step.text for step in chosen)
        return Mistake(chosen[0].title, text, partial(recipe, **options))

    @cache
    def pairs() -> list[Mistake]:
        both = itertools.combinations(steps, 2)
        return [mistake((a, b)) for a, b in both if not a.options.keys() & b.options.keys()]

    return [*(mistake([step]) for step in steps), lambda cases: pairs()]
