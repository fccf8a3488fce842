"""What the exercises import: `check`, `hint`, `solution` and `progress`."""

from checkers import catalog
from checkers.commands import check, hint, progress, solution

__all__ = ["check", "hint", "progress", "solution"]

catalog.by_name()  # load the lessons and their libraries now, so that the first check is quick too
