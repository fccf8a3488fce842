"""What a student wrote into an exam's notebook, and under which question."""

import re
from collections.abc import Collection
from typing import NamedTuple

from course.exams import notebooks
from course.exams.exam import Exam, Paper
from course.grading.submissions.code_names import defined_names
from course.grading.submissions.notebook import Notebook
from course.grading.submissions.prose import CHARACTERS


class Writing(NamedTuple):
    """One cell, without the lines that the paper came with."""

    cell: int
    under: str  # the question's name, or "" above the first
    text: str
    is_misnamed: bool  # no cell under that question has its name, not even the blank
    is_code: bool

    @property
    def prose(self) -> str:
        """Of a code cell, its comments and its text in triple quotes."""
        if not self.is_code:
            return self.text
        found = re.findall(r"#.*|\"{3}[\s\S]*?\"{3}|'{3}[\s\S]*?'{3}", self.text)
        return "\n".join(found)


def in_notebook(notebook: Notebook, exam: Exam, paper: Paper) -> list[Writing]:
    issued = {_squeezed(line) for line in notebooks.lines(exam, paper)}
    questions, under = {}, ""
    for cell in sorted(notebook.cells + notebook.text_cells):
        under = questions[cell] = notebooks.question_in(cell.source) or under
    named = {under for cell, under in questions.items() if under in defined_names(cell.source)}
    found, code = [], set(notebook.cells)
    for cell, under in questions.items():
        lines = [line for line in cell.source.split("\n") if _squeezed(line) not in issued]
        if text := "\n".join(lines).strip():
            found.append(Writing(cell.number, under, text, under not in {"", *named}, cell in code))
    return found


def about(name: str, writings: Collection[Writing]) -> str:
    """All that is under the question, or refers to it."""
    pieces = []
    for each in writings:
        if each.under == name:
            pieces.append(each.text)
        elif _label(name).search(each.text):
            place = f"Under question {each.under[1:]}" if each.under else "At the top"
            pieces.append(f"{place}:\n{each.text}")
    return "\n\n".join(pieces)


def prose_about(name: str, writings: Collection[Writing]) -> str:
    """The comments and the Markdown of that, without the question's own number."""
    label = _label(name)
    own = [each.prose for each in writings if each.under == name or label.search(each.text)]
    return label.sub(" ", "\n".join(own)[:CHARACTERS])


def _label(name: str) -> re.Pattern[str]:
    """As in "Q3", "question 3" or "3."."""
    number = name.removeprefix("q")
    return re.compile(
        rf"(?im)\b(q|question|answer( to)?)[ _]?{number}\b|^[ #*|(]*{number} ?[.):|]\**\s"
    )


def _squeezed(line: str) -> str:
    return "".join(line.split())
