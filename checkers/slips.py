"""Slips that can happen in any exercise, whatever it computes."""

import re
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import numpy as np

from checkers.mistakes import Case, Mistake, close, shown
from checkers.watch import TooSlow

# The model of each of these takes a result, and not the exercise's arguments.
PERCENTAGE = Mistake(
    "Percentage",
    "The result is multiplied by 100. Give a share such as 0.25, not a percentage such as 25.",
    lambda value: 100 * value,
)
DISTORTIONS = (
    PERCENTAGE,
    Mistake("Complement", "The result is 1 minus what it should be.", lambda value: 1 - value),
    Mistake(
        "Upside down",
        "The fraction is upside down: numerator and denominator have changed places.",
        lambda value: 1 / value,
    ),
    Mistake("Transposed", "The matrix is transposed: its rows are in the columns.", np.transpose),
    Mistake(
        "Flattened",
        "The numbers come as one flat list, not as a matrix with rows.",
        lambda value: value.ravel() if value.ndim == 2 else None,
    ),
    Mistake("Wrong sign", "The result has the opposite sign.", np.negative),
    Mistake("Cut off at zero", "A negative result is replaced by 0.", lambda value: value.clip(0)),
    Mistake("Sign lost", "The result has lost its sign: it is never negative.", np.abs),
)
# One number could match any of these by chance, so they are only tried on functions.
RARE_DISTORTIONS = (
    Mistake("Squared", "The result is the square of what it should be.", np.square),
    Mistake("Square root", "The result is the square root of what it should be.", np.sqrt),
    Mistake("Reversed order", "The results come in reverse order.", np.flip),
    Mistake(
        "Fraction dropped",
        "The result is cut down to a whole number, as by `//`, `int` or an array of integers.",
        np.trunc,
    ),
    Mistake(
        "Counts stop at 1",
        "No count goes above 1: each is set to 1 and never added to. `= 1` and `=+ 1` do that, "
        "and so does one `+= 1` with whole arrays as the index.",
        lambda value: np.minimum(value, 1) if value.ndim else None,
    ),
    *(
        Mistake("Part of the result", f"It returns {what}.", itemgetter(part))
        for what, part in [
            ("only the first entry, as when `return` is inside the loop", 0),
            ("only the first entry, as when `return` is inside the loop", slice(1)),
            ("only the last entry, as when a loop overwrites its result", -1),
            ("only the last entry, as when a loop overwrites its result", slice(-1, None)),
            ("all but the last entry", slice(-1)),
            ("all but the first entry", slice(1, None)),
        ]
    ),
)

CHANGES_INPUT = Mistake(
    "Changes its input",
    "It changes the array that it was given, so the caller's data is no longer the same. Build a "
    "new array, or work on a copy.",
)
NOT_BY_HAND = Mistake(
    "Uses scikit-learn",
    "It hands the work to `sklearn.metrics`. That is the right habit at work, but this exercise "
    "is about what happens inside: do it with plain Python or NumPy.",
)
NAN = Mistake(
    "Not a number", "The result holds NaN or infinity, which NumPy gives for a division by 0."
)

# What the exceptions that beginners meet most often mean, by a pattern in their text.
ADVICE = {
    "truth value of": "`and`, `or`, `not` and `if` need one value, not an array. Combine arrays "
    "with `&`, `|` and `~`, and put each comparison in brackets: `(a == 1) & (b == 1)`.",
    "bitwise_|'invert'|for [&|]:": "`&`, `|` and `~` work on True and False, and bind more "
    "tightly than `==`. Compare first, and put each comparison in brackets.",
    r"for \^:|bitwise_xor": "In Python a power is `**`, not `^`.",
    "NoneType": "Something there is None. Does it come from a function that returns nothing yet?",
    "'function'": "A function is used there as if it were a number. Call it with its arguments.",
    "not callable": "Something there is called like a function but is not one. Is a `*` missing "
    "before a bracket, or has a variable taken a function's name?",
    "NameError": "Check the spelling, and that the cell that defines or imports it has been run.",
    "UnboundLocalError": "That variable is read before it has a value inside the function.",
    "ZeroDivisionError": "The denominator there is 0.",
    "'numpy.ndarray' object has no": "That is a NumPy array, not a list or a pandas object. "
    "`list(...)` makes a list of it.",
    "only integers|indices must be": "A label or a score is used there as a position.",
    "out of (bounds|range)": "That position is beyond the end of the array.",
    "could not be broadcast|did not match indexed": "Those arrays have different shapes.",
    "Cannot cast ufunc": "An array of integers cannot hold fractions. Build a new array.",
    "math domain error|nonnegative input": "That takes the square root of a negative number.",
    "empty|size 0|zero-size": "Nothing met the condition there, so there is nothing to pick from.",
    "'trapz'": "NumPy now calls it `np.trapezoid`.",
    "values to unpack": "The numbers of names and of values on that line differ.",
}


def without_numbers(call: dict[str, Any]) -> Mistake:
    """Why a call, or a variable, gave something other than numbers."""
    if "error" in call:
        return _raised(**call["error"])
    value = call["value"]
    if value is None and "printed" in call:
        return Mistake(
            "Prints instead of returning",
            "It prints, but returns nothing. `print` shows a value to you; `return` hands it to "
            "the code that called.",
        )
    if value is None:
        return Mistake(
            "Returns nothing", "It gives None, as a function does that meets no `return`."
        )
    if isinstance(value, dict):
        advice = {"function": " Call it.", "method": " Call it: are the `()` missing?"}
        kind = "method" if "method" in value["type"] else value["type"]
        return Mistake("Wrong type", f"That is a `{kind}`, not numbers.{advice.get(kind, '')}")
    if "..." in shown(value):
        return Mistake("Unfinished", "A `...` is still waiting to be replaced.")
    if '"' in shown(value):
        return Mistake("Text for a number", "That is text. Give numbers, unquoted and unformatted.")
    return Mistake("Wrong type", "That is not a plain row or table of numbers.")


def _raised(type: str, text: str, place: str) -> Mistake:
    where = f" at {place}" if place else ""
    if type == TooSlow.__name__:
        return Mistake(
            "Never finishes",
            f"It was still running{where} when the checker stopped waiting. Does a loop never end, "
            "or try far more values than it needs to?",
        )
    error = f"{type}: {text}".rstrip(".: ")
    advice = [advice for pattern, advice in ADVICE.items() if re.search(pattern, error)]
    return Mistake(f"Raises {type}", " ".join([f"It stops{where} with {error}.", *advice[-1:]]))


def wrong_shape(case: Case) -> Mistake:
    def words(shape: tuple[int, ...]) -> str:
        if len(shape) > 1:
            return f"a table of {' × '.join(map(str, shape))}"
        return f"a sequence of {shape[0]}" if shape else "a single number"

    return Mistake(
        "Wrong shape",
        f"The result is {words(case.got.shape)}, and should be {words(case.want.shape)}.",
    )


def decimals(cases: list[Case]) -> int | None:
    """The number of decimals to which every result seems to be rounded."""
    values = np.concatenate([case.got.ravel() for case in cases])
    return next((n for n in range(6) if close(values.round(n), values, 1e-11)), None)


def rounded(digits: int) -> Mistake:
    to = f"{digits} decimal{'s' * (digits > 1)}" if digits else "a whole number"
    return Mistake("Rounded", f"The result is rounded to {to}, which loses too much.")


def truncated(digits: int) -> Mistake:
    text = f"The result is cut off after {digits} decimals, which loses too much."
    return Mistake("Rounded", text, lambda value: np.trunc(value * 10**digits) / 10**digits)


def constant(cases: list[Case]) -> Mistake | None:
    first = cases[0].got
    if first.size and not any(case.got.any() for case in cases):
        return Mistake(
            "Always zero",
            "It gives nothing but 0, whatever the input. That happens when `//`, `int` or an "
            "array of integers drops a fraction, or when a starting value is never updated.",
            test=lambda got, *_: not got.any(),
        )
    if not np.isfinite(first).all():
        return None
    return Mistake(
        "Same result for every input",
        f"It returns {shown(first)} whatever the input. Does it work from its own parameters, "
        "and not from fixed numbers, the notebook's variables or terms that cancel?",
        test=lambda got, *_: close(got, first),
    )


def rescalings(cases: list[Case]) -> Iterator[Mistake]:
    """The factor and the offset that would explain one wrong result, to be tried on the others."""
    for case in cases:
        if not case.right and np.shape(case.want) == case.got.shape and np.any(case.want):
            largest = np.abs(case.want).argmax()
            got, want = case.got.flat[largest], case.want.flat[largest]
            factor, offset = got / want, got - want
            break
    else:
        return
    if np.isfinite(got) and got:
        text = f"The result is always {shown(factor)} times what it should be."
        yield Mistake("Constant factor", text, lambda value: value * factor)
        text = f"The result is always off by exactly {offset:+.4g}."
        yield Mistake("Constant offset", text, lambda value: value + offset)
        if all(case.got.ndim == np.ndim(case.want) == 0 for case in cases):
            wants, gots = np.array([(case.want, case.got) for case in cases]).T
            if np.isfinite([wants, gots]).all() and np.ptp(wants):
                slope, start = np.polyfit(wants, gots, 1)
                text = f"The result is {slope:.4g} times what it should be, {start:+.4g}."
                yield Mistake("Rescaled", text, lambda value: slope * value + start)
