"""The four kinds of exercise, and how each reaches its verdict from an observation."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any, ClassVar

import numpy as np

from checkers import diagnosis, slips
from checkers.mistakes import (
    Args,
    Case,
    Mistake,
    Search,
    Trait,
    attempt,
    close,
    listed,
    numbers,
    shown,
)
from checkers.observe import BLANK, Observation
from checkers.result import Result, Status

Earlier = Mapping[str, Observation]


@dataclass(eq=False)
class Exercise:
    """`section` is the `##` title that teaches it, in its own lesson or the one `taught_in`."""

    kind: ClassVar[str]
    name: str
    section: str
    _: KW_ONLY
    hints: Sequence[str]
    needs: Sequence[str] = ()
    taught_in: str = ""
    max_points: float = 1
    lesson: str = field(default="", init=False)  # set by the catalog

    def inputs(self, seed: int = 0) -> list[Args]:
        """What a function is called with. Any seed but 0 adds inputs that `check` never uses."""
        return []

    def judge(
        self, observation: Observation, *, seed: int = 0, earlier: Earlier | None = None
    ) -> Result:
        if observation.get("unanswered") or _is_blank(observation.get("value", 0)):
            text = f"Not answered yet. Replace the `...` in `{self.name}`, and run both cells."
            return self._result("unanswered", text)
        # Wrong answers, and the models of them, divide by zero as a matter of course.
        with warnings.catch_warnings(action="ignore"):
            return self._judge(observation, seed, earlier or {})

    def _judge(self, observation: Observation, seed: int, earlier: Earlier) -> Result:
        raise NotImplementedError

    def _result(self, status: Status, message: str, mistake: Mistake | None = None) -> Result:
        points = self.max_points if status == "correct" else 0
        named = (mistake.id, mistake.title) if mistake else ()
        return Result(status, message, points, self.max_points, *named)

    def _wrong(self, symptom: str, mistake: Mistake | None, question: str = "") -> Result:
        source = f'(Lesson {self.taught_in or self.lesson}, "{self.section}")'
        lines = [f"Not yet. {symptom}", mistake.text if mistake else "", f"{question} {source}"]
        message = "\n".join(line.strip() for line in lines if line)
        return self._result("incorrect", message, mistake)


@dataclass(eq=False, kw_only=True)
class Numeric(Exercise):
    """What functions and values share: their results are numbers.

    A result is right if it is within `tolerance` of `oracle(*args)` or, where several are right,
    if `accept(got, *args)` says so. `parts` names the numbers of a result that has several.
    `question` leads to the fix, and closes the message for a wrong result.
    """

    oracle: Callable[..., Any] | None = None
    accept: Callable[..., Any] | None = None
    tolerance: float = 1e-6
    parts: Sequence[str] = ()
    mistakes: Sequence[Mistake | Search] = ()
    question: str = ""

    def _case(self, args: Args, want: Any, call: dict[str, Any]) -> Case:
        got = numbers(call.get("value"))
        if got is None or (want is not None and got.shape != want.shape):
            right = False
        elif self.accept:
            right = bool(attempt(self.accept, got, *args))
        else:
            right = close(got, want, self.tolerance)
        return Case(args, want, got, right, call)

    def _explain(self, cases: list[Case]) -> Mistake | None:
        return diagnosis.explain(cases, self.oracle, self.mistakes, self.tolerance, self.parts)

    def _malformed(self, case: Case) -> Mistake | None:
        if case.got is None:
            return slips.without_numbers(case.call)
        if case.want is not None and case.got.shape != case.want.shape:
            return slips.wrong_shape(case)
        if np.isnan(case.got).any() or (np.isinf(case.got).any() and not self.accept):
            return slips.NAN
        return None


@dataclass(eq=False, kw_only=True)
class Function(Numeric):
    """A function with the same parameters as `oracle`.

    It is called on the `examples`, and then on what `generate(rng)` yields. The learner sees
    the smallest input that fails. Of the `traits`, put the two that trip up most answers first.
    `by_hand` refuses `sklearn.metrics`.
    """

    kind = "function"
    oracle: Callable[..., Any] = field()
    examples: Sequence[Args] = ()
    generate: Callable[[np.random.Generator], Iterable[Args]]
    traits: Sequence[Trait] = ()
    by_hand: bool = True
    describe: Callable[..., str] | None = None  # says what a result means, given it and the input

    def __post_init__(self) -> None:
        self.parameters = list(inspect.signature(self.oracle).parameters)
        self._drawn = cache(lambda seed: list(self.generate(np.random.default_rng(seed))))
        self.expected = cache(lambda seed: [numbers(self.oracle(*a)) for a in self.inputs(seed)])

    def inputs(self, seed: int = 0) -> list[Args]:
        return [*self.examples, *self._drawn(0), *(self._drawn(seed) if seed else ())]

    def _judge(self, observation: Observation, seed: int, earlier: Earlier) -> Result:
        if not observation.get("calls"):
            return self._wrong("The checker could not call this.", self._uncallable(observation))
        calls = observation["calls"]
        if self.by_hand and any(call.get("used_metrics") for call in calls):
            return self._wrong("This one is to be done by hand.", slips.NOT_BY_HAND)
        inputs = self.inputs(seed)
        # A call that never ends is the last one made. Any other gap counts as no result.
        if "error" not in calls[-1]:
            calls = calls + [{"value": None}] * (len(inputs) - len(calls))
        cases = [self._case(*row) for row in zip(inputs, self.expected(seed), calls, strict=False)]
        changed = any(call.get("changed") for call in calls)

        if all(case.right for case in cases):
            if changed:
                return self._wrong("The results are right, but:", slips.CHANGES_INPUT)
            return self._result("correct", f"Correct. `{self.name}` passes every case.")
        case, mistake = self._diagnose(cases)
        if self._reordered(observation["parameters"]):
            mistake = self._signature("Parameters out of order", observation["parameters"])
        elif changed and mistake is None:
            mistake = slips.CHANGES_INPUT
        return self._wrong(self._symptom(case), mistake, "" if case.got is None else self.question)

    def _diagnose(self, cases: list[Case]) -> tuple[Case, Mistake | None]:
        """The smallest case that shows a mistake, and that mistake."""
        cases = sorted(cases, key=lambda case: sum(map(np.size, case.args)))
        failed = [case for case in cases if not case.right]
        malformed = [case for case in failed if self._malformed(case)]
        # A mistake may account for odd shapes and NaN too. If none does, look at the other cases.
        no_numbers = [case for case in malformed if case.got is None]
        for aside in [no_numbers] if no_numbers == malformed else [no_numbers, malformed]:
            if found := self._explain_without(aside, cases):
                case, mistake = found
                slip = self._malformed(aside[0]) if aside else None
                return case, mistake.followed_by("On some other inputs,", slip) if slip else mistake

        if malformed and (slip := self._malformed(malformed[0])):
            if kind := diagnosis.only_when(cases, malformed, self.traits):
                slip = Mistake(kind.title, f"{slip.text} {kind.text}")
            return malformed[0], slip
        if kind := diagnosis.only_when(cases, failed, self.traits):
            return failed[0], kind
        if not self.accept and (slip := diagnosis.nearly_right(cases)):
            return failed[0], slip

        # Two mistakes at once: set aside the inputs that commonly bring out a second one.
        for trait in self.traits[:2]:
            if found := self._explain_without([c for c in cases if trait.test(*c.args)], cases):
                case, mistake = found
                remark = f"When {trait.when}, something else happens as well."
                return case, Mistake(mistake.title, f"{mistake.text} {remark}")
        return failed[0], None

    def _explain_without(self, aside: list[Case], cases: list[Case]) -> tuple[Case, Mistake] | None:
        """A mistake that accounts for all the cases but those set aside, and a case of it."""
        rest = [case for case in cases if case not in aside]
        wrong = [case for case in rest if not case.right]
        if not wrong or (aside and (len(wrong) < 3 or len(rest) < 8)):
            return None
        mistake = self._explain(rest) or diagnosis.unused_parameters(rest, self.parameters)
        return (wrong[0], mistake) if mistake else None

    def _symptom(self, case: Case) -> str:
        pairs = zip(self.parameters, case.args, strict=True)
        given = ", ".join(f"{name} = {shown(arg, 6)}" for name, arg in pairs)
        if "error" in case.call:
            return f"With `{given}` your function gives no result."
        digits = 4 if shown(case.got) != shown(case.want) and not self.accept else 7
        got, want = shown(case.call["value"], digits), shown(case.want, digits)
        if self.describe and case.got is not None and not self._malformed(case):
            yours, right = (self.describe(value, *case.args) for value in (case.got, case.want))
            return (
                f"With `{given}` your function returns `{got}`, which {yours}. "
                f"One right answer is `{want}`, which {right}."
            )
        should = "one right answer is" if self.accept else "it should return"
        return f"With `{given}` your function returns `{got}`; {should} `{want}`."

    def _uncallable(self, observation: Observation) -> Mistake:
        if "parameters" in observation:
            return self._signature("Wrong number of parameters", observation["parameters"])
        return Mistake(
            "Result instead of function",
            f"`check` was given the value `{shown(observation.get('value'))}`, not a function. "
            f'Write `check("{self.name}", {self.name})`, with no brackets after the name. If you '
            "did, a variable has taken the function's name: run its `def` cell again.",
        )

    def _reordered(self, parameters: list[str]) -> bool:
        return parameters != self.parameters and sorted(parameters) == sorted(self.parameters)

    def _signature(self, title: str, parameters: list[str]) -> Mistake:
        return Mistake(
            title,
            f"Your function takes `({', '.join(parameters)})`, but is called with "
            f"`({', '.join(self.parameters)})`, in that order. Keep them all, even those it "
            "does not use.",
        )


@dataclass(eq=False, kw_only=True)
class Value(Numeric):
    """A number, or several. The `args` of its oracle and mistakes are the answers it `needs`."""

    kind = "value"
    tolerance: float = 1e-3

    def _judge(self, observation: Observation, seed: int, earlier: Earlier) -> Result:
        args = tuple(numbers(earlier.get(name, {}).get("value")) for name in self.needs)
        usable = all(arg is not None for arg in args)
        want = numbers(attempt(self.oracle, *args)) if self.oracle and usable else None
        if not usable or (self.needs and self.oracle and want is None):
            names = listed(f"`{name}`" for name in self.needs)
            return self._wrong(f"This builds on {names}. Answer and check that first.", None)

        case = self._case(args, want, {"value": observation.get("value")})
        if case.right:
            return self._result("correct", f"Correct. `{self.name}` is right.")
        mistake = (None if case.got is None else self._explain([case])) or self._malformed(case)
        symptom = f"Your answer is `{shown(case.call['value'], 6)}`."
        if mistake is None and self.parts and want is not None:
            wrong = np.array(self.parts)[np.abs(case.got - want) > self.tolerance]
            symptom += f" Look again at {listed(wrong)}." if wrong.size else ""
        return self._wrong(symptom, mistake, self.question)


@dataclass(eq=False, kw_only=True)
class Choice(Exercise):
    """`options` maps each letter to what the learner who chose it should read."""

    kind = "choice"
    answer: str
    options: Mapping[str, str]

    def _judge(self, observation: Observation, seed: int, earlier: Earlier) -> Result:
        value = observation.get("value")
        only = value[0] if isinstance(value, list) and len(value) == 1 else value
        letter = only.strip(" \n().").lower() if isinstance(only, str) else ""
        if letter == self.answer:
            return self._result("correct", f"Correct. {self.options[self.answer]}")
        if letter in self.options:
            mistake = Mistake(f"Chose {letter}", self.options[letter])
            return self._wrong(f"You chose ({letter}).", mistake)
        letters = ", ".join(f'"{letter}"' for letter in self.options)
        mistake = Mistake("Not an option", f"Give exactly one of {letters}, in quotes.")
        return self._wrong(f"Your answer is `{shown(value)}`.", mistake)


@dataclass(eq=False, kw_only=True)
class Written(Exercise):
    """Prose, which only a person can mark. Its model answer is in the solutions notebook."""

    kind = "written"
    max_points: float = 0

    def _judge(self, observation: Observation, seed: int, earlier: Earlier) -> Result:
        if not isinstance(observation.get("value"), str):
            return self._result("unanswered", "Not answered yet. Write it as text, in quotes.")
        return self._result(
            "ungraded",
            "Noted. No program can mark this one. Compare it with the model answer, "
            f'`solution("{self.name}")`, or leave it for your instructor.',
        )


def _is_blank(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and all(item == BLANK for item in value)
    return value == BLANK or (isinstance(value, str) and not value.strip(". …\n\t"))
