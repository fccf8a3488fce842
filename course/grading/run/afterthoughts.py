"""Tell an answer that was changed after its last check from a name that was only reused."""

import re

from course.grading.submissions.code_names import checked_names
from course.grading.submissions.notebook import Cell


def cell_that_changes(name: str, cells: list[Cell]) -> int | None:
    """It sets the name before the next exercise's check, or else with no further use for it."""
    lines = [(at, line.partition("#")[0]) for at, code in cells for line in code.split("\n")]
    sets = re.compile(rf"(\w+, *)*{name}(\[.*\])?(, *\w+)* *[-+*/]?=(?!=)")
    uses = re.compile(rf"""(?!\s*(print\(|display\(|{name}\s*$)).*(?<!["'])\b{name}\b""")
    in_its_exercise = further_down = None
    has_moved_on = False
    for number, line in lines:
        if name in (checked := checked_names(line)):
            in_its_exercise = further_down = None
            has_moved_on = False
        elif checked:
            has_moved_on = True
        elif sets.match(line) and has_moved_on:
            in_its_exercise, further_down = None, number
        elif sets.match(line):
            in_its_exercise = number
        elif uses.match(line):
            further_down = None
    return in_its_exercise or further_down


def form(value: object) -> object:
    """What two answers to one question have in common: a letter, or so many numbers."""
    if isinstance(value, str):
        return "letter" if len(value.strip(" \n().")) == 1 else "text"
    return [form(each) for each in value] if isinstance(value, list) else type(value)
