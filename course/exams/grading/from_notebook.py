"""Mark a notebook's answers by its student's own paper. What is unclear is the instructor's."""

import re
from collections.abc import Collection

from checkers.engine.wording import shown
from checkers.questions.question import UNREADABLE, Question
from course.exams.exam import Exam
from course.exams.grading import mentions, written
from course.exams.grading.from_sheet import judged
from course.exams.grading.written import Writing
from course.grading.results.marks import UNLESS_MARKED, Grade, Mark
from course.grading.run import protocol, remarks
from course.grading.run.runner import Run, Runner
from course.grading.submissions.code_names import defined_names
from course.grading.submissions.notebook import Notebook
from course.grading.submissions.prose import CHARACTERS
from course.grading.submissions.students import Student


def grade_notebook(exam: Exam, student: Student, notebook: Notebook, runner: Runner) -> Grade:
    paper = exam.by_student[student.name]
    writings = written.in_notebook(notebook, exam, paper)
    run = _run(runner, exam.topics)
    grade = Grade(student, notes=remarks.notes(run, notebook), errors=remarks.errors(run, notebook))
    stopped = {s.name.split(" ")[0] for s in run.stopped if isinstance(s, protocol.InAnswer)}
    for name, question in paper.questions.items():
        given = _given(name, run, writings, question)
        answers = [mark for each, mark in given.items() if _is_answer(name, each)]
        # A cell with `q1 = 5` above its `q1 = ...` ends with no value, and the 5 counts.
        last = _value(name, run)
        mark = answers[0] if answers else judged(question, None if given else last)
        text = written.about(name, writings)
        wanted = "letter of an option" if question.form == "letter" else "number"
        if not all(_are_alike(mark, other, question) for other in answers):
            doubt = "is answered more than once, with different values"
        elif mark.mistake == UNREADABLE or name in run.undefined or name in stopped:
            doubt = f"gives no one {wanted}"
        elif mark.status == "unanswered" and text:
            doubt = "is blank, but something is written for it"
        elif not mark.points and _is_answered_elsewhere(name, given, writings):
            doubt = "gets its value elsewhere, but something is written under it"
        elif not mark.points and mentions.has_key(written.prose_about(name, writings), question):
            doubt = "has one value in its cell, and another in a comment or in Markdown"
        else:
            grade.marks[name] = mark
            grade.private_notes += [
                f"`{name}` is marked by its own cell, and cell {each.cell} was taken for working. "
                f"If its {question.written(other.value)} is the answer, give {name} a row in "
                "manual.csv."
                for each, other in given.items()
                if other.value is not None and other.points != mark.points
            ]
            continue
        grade.marks[name] = Mark("ungraded", "", None, text=(text or shown(last))[:CHARACTERS])
        grade.notes.append(f"`{name}` {doubt}. {UNLESS_MARKED}")
    return grade


def _run(runner: Runner, names: Collection[str]) -> Run:
    """Run the notebook, and keep each name's value after each cell that mentions it."""
    cells, asked = [], list(names)
    for number, source in runner.cells:
        cells.append((number, source))
        words = set(re.findall(r"\w+", source))
        if copies := {_after(number, name): name for name in names if name in words}:
            lines = [f"globals()[{c!r}] = globals().get({n!r}, ...)" for c, n in copies.items()]
            cells.append((-number, "\n".join(lines)))
            asked += copies
    runner.cells = cells
    return runner.run([protocol.Question(name, "value", []) for name in asked])


def _after(cell: int, name: str) -> str:
    return f"{name} in cell {cell}"


def _given(name: str, run: Run, writings: list[Writing], question: Question) -> dict[Writing, Mark]:
    """Each cell that gives the name a value, and what that would earn."""
    given, before = {}, None
    for each in writings:
        if (copy := _after(each.cell, name)) not in run.observed:
            continue
        value = _value(copy, run)
        if value is not None and (value != before or name in defined_names(each.text)):
            given[each] = judged(question, value)
        before = value
    return given


def _is_answer(name: str, writing: Writing) -> bool:
    """Under another question, `q1, q3 = …` is working, and `q5 = 8` may be a slip for q6."""
    if writing.under == name:
        return True
    is_plain = re.search(rf"(?m)(^|;)[ \t]*{name}[ \t]*=(?!=)", writing.text)
    return bool(is_plain) and not writing.is_misnamed


def _is_answered_elsewhere(name: str, given: Collection[Writing], writings: list[Writing]) -> bool:
    own = {each for each in writings if each.under == name}
    return bool(given and own) and own.isdisjoint(given)


def _are_alike(one: Mark, other: Mark, question: Question) -> bool:
    if one.value is None or other.value is None:
        return one.value == other.value
    return one.status == other.status and question.agrees(one.value, other.value)


def _value(name: str, run: Run) -> object:
    """The variable's last value. An array of one number is that number."""
    for observed in run.observed.get(name, []):
        match observed.observation:
            case {"value": [only]} | {"value": only}:
                return only
    return None
