"""Mark each row of a typed-in sheet by its student's own paper, beside what other sheets gave."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from checkers.questions.question import UNREADABLE, Question
from course.common.sheets import NOT_CSV
from course.common.wording import a_few, printable, quoted
from course.errors import CourseError
from course.exams import answer_sheet
from course.exams.answer_sheet import NOTHING
from course.exams.exam import Exam, Paper
from course.grading.results.marks import GRADED, Grade, Mark
from course.grading.submissions.fingerprint import fingerprint


@dataclass
class Typed:
    """What one sheet comes to."""

    grades: list[Grade] = field(default_factory=list)
    changes: dict[str, str] = field(default_factory=dict)  # in words, by the grade's file
    notices: list[str] = field(default_factory=list)
    contradicted: list[str] = field(default_factory=list)  # cells that another file has otherwise
    emptied: list[str] = field(default_factory=list)  # cells that only this file had filled


def is_sheet(path: Path) -> bool:
    if path.suffix.lower() in NOT_CSV:
        raise CourseError(f'{path.name} cannot be read. Save it as "CSV UTF-8", and grade that.')
    return path.suffix.lower() in {".csv", ".tsv"}


def grade_sheet(path: Path, exam: Exam, earlier: list[Grade], count: Sequence[str]) -> Typed:
    """The rows that are not empty. Unless `count` names the sheet, it overrules no other file."""
    rows = answer_sheet.read(path, exam)
    if not rows:
        raise CourseError(f"{path} has no answers yet. Type them in, and save it as CSV.")
    if any(Path(name).name != path.name for name in count):
        raise CourseError(f"With a sheet, --count can only name that sheet: {quoted(path.name)}.")
    before = {grade.student.name: grade for grade in earlier if grade.status == GRADED}
    typed, place, saved = Typed(), str(path.resolve()), path.stat().st_mtime
    for paper, answers in rows.items():
        _add_row(typed, paper, answers, before.pop(paper.person.student, None), place, saved)
    if typed.emptied:
        raise CourseError(
            f"These cells of {path.name} are empty now, so nothing was graded:\n"
            f"{answer_sheet.some_of(typed.emptied)}\nTo erase an answer, type {NOTHING} in its "
            "cell. If this is somebody else's part of the sheet, give the file another name."
        )
    if typed.contradicted and not count:
        raise CourseError(
            f"{path.name} contradicts what was graded before, so nothing was changed:\n"
            f"{answer_sheet.some_of(typed.contradicted)}\nLook at the papers. Where the earlier "
            f"answer is right, type it into {path.name}, or delete the row. For what is left, add "
            f"--count {quoted(path.name)}."
        )
    # Two people may each fill in a part of their own copy, so an empty row erases nothing.
    if left := [n for n, g in before.items() if any(place in m.sheets for m in g.marks.values())]:
        typed.notices.append(
            f"Their rows are empty now, and they keep the grade of an earlier run: {a_few(left)}. "
            f"To make one absent, add --forget {quoted(left[0])}."
        )
    return typed


def judged(question: Question, answer: object) -> Mark:
    result = question.judge(answer)
    value = question.read(answer)
    return Mark(result.status, result.message, result.points, result.mistake_title, value=value)


def _add_row(
    typed: Typed, paper: Paper, answers: dict[str, str], old: Grade | None, place: str, saved: float
) -> None:
    """Lay the row over the student's earlier answers, cell by cell."""
    student, sheet = paper.person.student, Path(place).name
    # Later runs take one file for one student's work, so each row has a name of its own.
    row = f", paper {paper.code}"
    grade = Grade(paper.person.as_student(), file=sheet + row, modified=saved)
    if old and not old.file.endswith(row):
        typed.contradicted.append(printable(f"  {student}: the row would replace {old.file}"))
        old = None
    added, changed = [], []
    for name, text in answers.items():
        question = paper.questions[name]
        was, sheets = (old.marks[name].source or "", old.marks[name].sheets) if old else ("", {})
        here = {place: saved} if text else {}
        if not text or _are_one_answer(question, text, was):
            if not text and was != NOTHING and list(sheets) == [place]:
                typed.emptied.append(printable(f"  {student}, {name}: was {was!r}"))
            grade.marks[name] = _marked(question, was, sheets | here)
            continue
        grade.marks[name] = _marked(question, text, here)
        if not was:
            added.append(name)
            continue
        changed.append(f"changes {name} from {was!r} to {text!r}")
        is_correction = place in sheets and saved >= sheets[place]
        if not is_correction:
            origin = "a later copy" if place in sheets else next(iter(sheets), "an earlier sheet")
            cell = f"  {student}, {name}: {text!r} here, and {was!r} in {origin}"
            typed.contradicted.append(printable(cell))
    grade.fingerprint = fingerprint({name: mark.source for name, mark in grade.marks.items()})
    typed.grades.append(grade)
    changed += [f"fills in {', '.join(added)}"] if added else []
    if changed:
        typed.changes[grade.file] = f"{sheet} {'; '.join(changed)}"


def _are_one_answer(question: Question, text: str, other: str) -> bool:
    """A spreadsheet saves 0.240 as 0.24, and two typists may write 75% and 0.75."""
    one, two = question.read(text), question.read(other)
    if isinstance(one, float) and isinstance(two, float):
        return math.isclose(one, two)
    return (one or text) == (two or other)


def _marked(question: Question, text: str, sheets: dict[str, float]) -> Mark:
    if text == answer_sheet.ILLEGIBLE:
        mark = Mark("incorrect", "No one answer could be read in its box.", 0, UNREADABLE)
    else:
        mark = judged(question, None if text == NOTHING else text)
    mark.source, mark.sheets = text, sheets
    return mark
