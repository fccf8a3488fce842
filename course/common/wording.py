"""Phrases that several messages share."""

import re
import shlex
from collections.abc import Iterable


def a_few(names: Iterable[str], *, most: int = 3) -> str:
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def quoted(name: str) -> str:
    """The name as an argument to copy. Double quotes work on Windows too, where they are safe."""
    return f'"{name}"' if re.fullmatch(r"[\w .,'()/:\\-]*", name) else shlex.quote(name)


def printable(text: str) -> str:
    """Students' text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
