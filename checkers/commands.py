"""The four things that a learner types."""

from collections import Counter
from typing import Any

from checkers import catalog, record, worked
from checkers.observe import Observation, observe
from checkers.result import Note, Result

DONE = {"correct", "ungraded"}

_checked: dict[str, Observation] = {}  # for the exercises that build on an earlier answer
_hints_asked: Counter[str] = Counter()


def check(name: str, answer: Any) -> Result:
    """Check your answer to the exercise `name`, as in `check("recall", recall)`."""
    exercise = catalog.find(name)
    _checked[name] = observe(answer, exercise.inputs())
    result = exercise.judge(_checked[name], earlier=_checked)
    if result.status != "unanswered":
        record.write(name, result.status)
    return result


def hint(name: str) -> Note:
    """Show a hint. Each call shows one more, from a nudge to nearly the answer."""
    hints = catalog.find(name).hints
    _hints_asked[name] += 1
    given = hints[: _hints_asked[name]]
    lines = [f"**Hint {n} of {len(hints)}.** {text}" for n, text in enumerate(given, start=1)]
    if len(given) < len(hints):
        lines.append("Run this cell again for the next hint.")
    return Note("\n\n".join(lines))


def solution(name: str) -> Note:
    """Show the worked answer, and why it works."""
    notebook = worked.cells(catalog.find(name).lesson)
    if notebook is None:
        return Note(f'Your instructor has kept the solutions back. Try `hint("{name}")`.')
    return Note(worked.worked_answer(notebook, name))


def progress() -> Note:
    """Show how far you are in the whole course."""
    if record.in_solutions():  # whose stored outputs must not change with the other lessons
        return Note("In your own notebook, this shows how far you are in the course.")
    statuses = record.read()
    rows = ["| Lesson | Done | Still to do |", "|:--|:--|:--|"]
    done = 0
    for lesson, title in catalog.lessons().items():
        names = [exercise.name for exercise in catalog.exercises(lesson)]
        left = [name for name in names if statuses.get(name) not in DONE]
        done += len(names) - len(left)
        to_do = ", ".join(f"`{name}`" + " (tried)" * (name in statuses) for name in left)
        if not any(name in statuses for name in names):
            to_do = "not started"
        count = f"{len(names) - len(left)}\N{NO-BREAK SPACE}of\N{NO-BREAK SPACE}{len(names)}"
        rows.append(f"| {lesson} · {title} | {count} | {to_do or 'all done'} |")
    return Note("\n".join([f"**{done} of {len(catalog.by_name())} exercises done.**", "", *rows]))
