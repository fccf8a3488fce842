"""answers.csv and key.csv: a row for each student, and a column for each question."""

import re
from collections.abc import Callable
from pathlib import Path

from checkers.questions.question import Question
from course.common import sheets
from course.common.sheets import Sheet, finder
from course.common.wording import a_few, printable
from course.errors import CourseError
from course.exams.exam import Exam, Paper

# Each header has the exam's code: the make-up's sheet is otherwise just the same.
HEADER = re.compile(r"(?i)\s*(q[0-9]+)[\W_]*([a-z]{4})?\W*")
NOTHING, ILLEGIBLE = "-", "?"
DATES = range(10_000, 80_000)  # as a spreadsheet numbers the days from 1927 to 2119
CELLS_SHOWN = 20


def empty(question: Question) -> str:
    return ""


def key(question: Question) -> str:
    return question.written(question.key)


def with_every_student(path: Path, exam: Exam, cell: Callable[[Question], str]) -> bytes:
    """The sheet as it was saved, with a row added for each student who has none."""

    def cells(paper: Paper) -> dict[str, str]:
        answers = {name: cell(question) for name, question in paper.questions.items()}
        return {"student": sheets.as_text(paper.person.student), **answers}

    if not sheets.exists(path):
        header = ["student", *(_header(name, exam) for name in exam.topics)]
        rows = [list(cells(paper).values()) for paper in exam.papers]
        return sheets.as_file([header, *rows])
    sheet, columns = _open(path, exam)
    find = finder(exam.by_student)
    present = {find(student) for _, (student,) in sheet.records("student")}
    new = [cells(paper) for paper in exam.papers if paper not in present]
    if not new:
        return path.read_bytes()
    names = {at: name for name, at in columns.items()} | {sheet.column("student"): "student"}
    width = range(len(sheet.layout.header))
    rows = [[row.get(names.get(at, ""), "") for at in width] for row in new]
    return sheet.rewritten([*sheet.as_saved(), *rows])


def read(path: Path, exam: Exam) -> dict[Paper, dict[str, str]]:
    """What was typed for each paper whose row is not empty. Whatever is unclear stops the run."""
    sheet, columns = _open(path, exam)
    find = finder(exam.by_student)
    typed: dict[Paper, dict[str, str]] = {}
    first_rows: dict[Paper, int] = {}
    unreadable = []
    for at, (student,) in sheet.records("student"):
        row = sheet.rows[at]
        answers = {name: row[column].strip().removeprefix("'") for name, column in columns.items()}
        if not any(answers.values()):
            continue
        if (paper := find(student)) is None:
            raise CourseError(
                f"Row {at} of {path.name} has answers for {student!r}, who has no paper in this "
                "exam. Write the name as it is in the exam's key.csv."
            )
        if typed.setdefault(paper, answers) != answers:
            raise CourseError(
                f"Rows {first_rows[paper]} and {at} of {path.name} have different answers for "
                f"{paper.person.student}. Keep the row that counts."
            )
        first_rows.setdefault(paper, at)
        unreadable += [
            printable(f"  row {at}, {paper.person.student}, {name}: {text!r}")
            for name, text in answers.items()
            if not _is_readable(text, paper.questions[name])
        ]
    if unreadable:
        raise CourseError(_cannot_read(path, unreadable))
    return typed


def some_of(cells: list[str]) -> str:
    """The lines of a message that lists cells."""
    more = [f"  and {len(cells) - CELLS_SHOWN} more"] if len(cells) > CELLS_SHOWN else []
    return "\n".join([*cells[:CELLS_SHOWN], *more])


def _header(name: str, exam: Exam) -> str:
    return f"{name} ({exam.code})"


def _open(path: Path, exam: Exam) -> tuple[Sheet, dict[str, int]]:
    """The sheet, and each question's column."""
    headers = [_header(name, exam) for name in exam.topics]
    sheet = sheets.read(path, ["student"], expect=headers)
    matches = dict(enumerate(map(HEADER.fullmatch, sheet.layout.header)))
    found = [(at, m[1].lower(), (m[2] or "").upper()) for at, m in matches.items() if m]
    columns = {
        name: [at for at, n, code in found if (n, code) == (name, exam.code)]
        for name in exam.topics
    }
    if all(len(places) == 1 for places in columns.values()):
        return sheet, {name: places[0] for name, places in columns.items()}
    codes = [code for _, _, code in found if code]
    if codes and exam.code not in codes:
        raise CourseError(
            f"{path.name} is the sheet of another exam. Its headers have the code {codes[0]}, and "
            f"{exam.title} has {exam.code}. Use the exam's folder whose papers say {codes[0]}."
        )
    wrong = [_header(name, exam) for name, places in columns.items() if len(places) != 1]
    raise CourseError(
        f"{path.name} needs exactly one column for each of these headers: {a_few(wrong)}. The "
        "code in them says which exam the answers are for."
    )


def _is_readable(text: str, question: Question) -> bool:
    if text in ("", NOTHING, ILLEGIBLE):
        return True
    is_date = (
        question.form == "share" and text.isdecimal() and len(text) == 5 and int(text) in DATES
    )
    return question.read(text) is not None and not is_date


def _cannot_read(path: Path, cells: list[str]) -> str:
    return "\n".join(
        [
            f"These answers in {path.name} cannot be read, so nothing was graded:",
            some_of(cells),
            "Type each again from its paper, as one number or as the letter of an option. A "
            "spreadsheet turns 3/4 into a date, so type '3/4 with the apostrophe. Where the "
            f"student wrote no such answer, type {ILLEGIBLE}, which earns 0.",
        ]
    )
