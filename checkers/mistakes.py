"""The words in which a checker describes wrong answers, and the evidence they are held to."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Args = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Case:
    """One input, and what the answer made of it. `got` is None unless that was numbers."""

    args: Args
    want: Any
    got: Any
    right: bool
    call: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Mistake:
    """A wrong behaviour. It is named only if it accounts for the answer on every input.

    Give either `model(*args)`, which makes the same mistake, or `test(got, *args)`, which
    recognises its result. `title` heads it in the class report, and gives it its id.
    """

    title: str
    text: str
    model: Callable[..., Any] | None = None
    test: Callable[..., Any] | None = None

    @property
    def id(self) -> str:
        return "-".join(re.findall(r"\w+", self.title.lower()))

    def followed_by(self, link: str, *others: "Mistake") -> "Mistake":
        """This mistake, with the texts of `others` added, each after the words `link`."""
        more = [f"{link} {other.text[0].lower()}{other.text[1:]}" for other in others]
        return Mistake(self.title, " ".join([self.text, *more]))


@dataclass(frozen=True)
class Trait:
    """A kind of input, for an answer that fails on no other. `when` ends "It fails only when"."""

    when: str
    test: Callable[..., Any]
    advice: str = ""


# Proposes mistakes that are too many to list, or that depend on what the answer returned.
Search = Callable[[list[Case]], Iterable[Mistake]]


def numbers(data: Any) -> Array | None:
    """`data` as an array of floats, or None if it holds anything else."""
    try:
        array = np.asarray(data)
    except ValueError:  # rows of different lengths
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def close(got: Any, want: Any, tolerance: float = 1e-6) -> bool:
    """Whether two numbers or arrays have the same shape and values. NaN equals NaN."""
    got, want = np.asarray(got), np.asarray(want)
    if got.shape != want.shape:
        return False
    if got.ndim == 0:  # searches come here thousands of times, and NumPy is slow on one number
        a, b = float(got), float(want)
        return a == b or abs(a - b) <= tolerance or (a != a and b != b)
    return bool(np.isclose(got, want, rtol=0, atol=tolerance, equal_nan=True).all())


def attempt(function: Callable[..., Any], *args: Any) -> Any:
    """The function's result, or None: a wrong formula or a wrong answer need not be computable."""
    try:
        return function(*args)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None


def shown(value: Any, digits: int = 4) -> str:
    """A value as a message quotes it: short, and the same in every version of NumPy."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = [shown(item, digits) for item in value[:40]] + ["…"] * (len(value) > 40)
        return f"[{', '.join(items)}]"
    if isinstance(value, float):
        return f"{value + 0:.0f}" if 1000 <= abs(value) < 1e12 else f"{value + 0:.{digits}g}"
    if isinstance(value, dict):
        return "..." if value["type"] == "ellipsis" else f"<{value['type']}>"
    return f'"{value[:60]}"' if isinstance(value, str) else str(value)


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
