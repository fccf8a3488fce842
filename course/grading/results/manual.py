"""Marks by hand, from manual.csv and the markers' files. Each counts for the answer it was for."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

from course.common import sheets
from course.common.sheets import NOT_CSV, finder, loosely
from course.common.wording import a_few, quoted
from course.errors import CourseError
from course.grading.results.marks import ABSENT, GRADED, Grade, Mark
from course.grading.results.record import Pin
from helpers.evaluation.reader.tables import plain

MANUAL, MARKING = "manual.csv", "marking"
COLUMNS = ["student", "exercise", "points", "comment", "out_of", "answer", "rubric", "answer_id"]
ADJUSTMENTS = {"deduction": -1, "bonus": 1}


@dataclass(frozen=True)
class Row:
    path: Path
    number: int
    student: str
    exercise: str
    points: float | None
    comment: str
    out_of: float | None
    answer_id: str
    is_untouched: bool  # nothing is written in it, not even in a column of the marker's own

    @property
    def place(self) -> str:
        return f"row {self.number} of {self.path.name}"

    @property
    def file(self) -> str:
        """Its path within the output folder."""
        return MANUAL if self.path.name == MANUAL else f"{MARKING}/{self.path.name}"

    @property
    def is_mark(self) -> bool:
        return self.points is not None or bool(self.comment)

    @property
    def key(self) -> str:
        """The same after the sheet is sorted or saved again, and after a comment is reworded."""
        return f"{loosely(self.student)}|{self.exercise}|{self.points}|{self.answer_id}"


@dataclass
class Marked:
    """The grades as they are returned."""

    grades: list[Grade]
    notices: list[str] = field(default_factory=list)
    offered: set[str] = field(default_factory=set)  # the answers that have a row in manual.csv
    changed: set[str] = field(default_factory=set)  # those that replace an answer with a mark
    counted: dict[str, str] = field(default_factory=dict)  # as in the record
    judged: set[str] = field(default_factory=set)  # the answers that have a mark or a comment


def read(out: Path) -> list[Row]:
    rows = _read(out / MANUAL, ["student", "exercise", "points"])
    for path in sorted((out / MARKING).glob("[!.~]*")):
        if path.suffix.lower() in NOT_CSV:
            raise CourseError(
                f'The marks in {path} cannot be read. Save it as "CSV UTF-8", and move the '
                f"{path.suffix} file out of that folder."
            )
        if path.suffix.lower() == ".csv":
            rows += _read(path, ["points", "answer_id"])
    return rows


def _read(path: Path, required: list[str]) -> list[Row]:
    if not sheets.exists(path):
        return []
    sheet = sheets.read(path, required, expect=COLUMNS)
    known = set(map(plain, COLUMNS))
    own = [at for at, title in enumerate(sheet.layout.header) if plain(title) not in known]
    rows = []
    for at, (student, name, text, comment, out_of, _, _, answer_id) in sheet.records(*COLUMNS):
        name = name.lower()
        if text.startswith(("-", "−")) and name != "deduction":
            raise CourseError(
                f"Row {at} of {path.name} has {text!r} for points. To take points off a score, "
                f"write a row in {MANUAL} with deduction as its exercise."
            )
        points = sheet.points(text.lstrip("-−"), at) if text else None
        most = sheet.points(out_of, at) if out_of else None
        is_untouched = not any([text, comment, *(sheet.rows[at][column] for column in own)])
        rows.append(
            Row(path, at, student, name, points, comment, most, answer_id.lower(), is_untouched)
        )
    return rows


def pinned(
    rows: list[Row], grades: list[Grade], worth: dict[str, float], pins: dict[str, Pin]
) -> dict[str, Pin]:
    """Tie each mark that does not say which answer it is for, or out of what, to today's."""
    find = _finder(grades)
    exercises = {id_: name for grade in grades for name, id_ in grade.answer_ids.items()}
    found = {}
    for row in rows:
        grade = find(row.student)
        answer_id = row.answer_id or (grade.answer_ids.get(row.exercise) if grade else None)
        if row.key in pins:
            found[row.key] = pins[row.key]
        elif row.is_mark and answer_id in exercises and not (row.answer_id and row.out_of):
            found[row.key] = Pin(answer_id, worth.get(exercises[answer_id], 0))
    return found


def apply(
    rows: list[Row], grades: list[Grade], worth: dict[str, float], pins: dict[str, Pin]
) -> Marked:
    marked = Marked([grade.weighted(worth) for grade in grades])
    find = _finder(marked.grades)
    answers = {id_: (g, name) for g in marked.grades for name, id_ in g.answer_ids.items()}
    owners = {id_: grade for grade in marked.grades for id_ in grade.former_ids}
    places = defaultdict(list)  # the rows that each remark is about
    given: dict[str, tuple[Row, float | None]] = {}
    for row in rows:
        named = find(row.student)
        current = named.answer_ids.get(row.exercise, "") if named else ""
        pin = pins.get(row.key, Pin(current, 0))
        answer_id = row.answer_id or pin.answer_id
        if row.path.name == MANUAL:
            marked.offered.add(answer_id)
        if not row.is_mark:
            continue
        grade, name = answers.get(answer_id, (None, row.exercise))
        owner = grade or named or owners.get(answer_id)
        what = whose(owner.student.name, name) if owner else row.student
        is_adjustment = row.exercise in ADJUSTMENTS and row.path.name == MANUAL
        if grade or (named and is_adjustment):
            marked.judged.add(answer_id)
            if row.points is not None:
                marked.counted[what] = row.file
            if row.comment:
                marked.counted[f"the comment on {what}"] = row.file
        remark = None
        if named and is_adjustment:
            named.adjustments.append((ADJUSTMENTS[row.exercise] * (row.points or 0), row.comment))
        elif not (grade or named or row.answer_id):
            remark = f"Kept but not used, as no submission is from {row.student!r}"
        elif name and name not in worth:
            remark = f"Kept but not used, as {name!r} is not being graded"
        elif grade is None and owner and owner.status == ABSENT:
            remark = "Kept but not used, as the student is absent"
        elif grade is None:
            remark = "Kept aside, as the answer is not known to be the one that was marked"
            marked.changed.add(current)
        elif (named or grade) is not grade or (row.exercise or name) != name:
            raise CourseError(
                f"The answer_id in {row.place} is that of {grade.student.name}'s {name}, and the "
                "row names another. If the row is a copy, empty its answer_id and out_of."
            )
        else:
            mark = grade.marks.setdefault(name, Mark("ungraded", "", None))
            remark = _give(row, pin, mark, name, worth[name])
            if row.points is not None:
                first, points = given.setdefault(answer_id, (row, mark.points))
                if points != mark.points:
                    raise CourseError(
                        f"Two marks differ for one answer: {first.place} and {row.place}. Empty "
                        "the points of the one that does not count."
                    )
        if remark:
            places[remark].append(f"{row.place} ({what})" if owner else row.place)
    marked.notices = [f"{remark}: {a_few(at, most=8)}." for remark, at in places.items()]
    for grade in marked.grades:
        marked.notices += _score_if_all_marked(grade, worth)
        grade.drop_settled_notes()
    return marked


def whose(student: str, exercise: str) -> str:
    return f"{student}'s {exercise or 'answer'}"


def check_none_lost(
    out: Path, before: dict[str, str], now: dict[str, str], without: Collection[str]
) -> list[str]:
    """A mark may be taken out of its file. A file that is gone may only be with its marker."""
    lost = defaultdict(list)
    for what in sorted(before.keys() - now.keys()):
        lost[before[what]].append(what)
    given_up = {Path(file).name for file in without}
    for file, marks in lost.items():
        if not sheets.exists(out / file) and Path(file).name not in given_up:
            raise CourseError(
                f"{out / file} is missing or empty, so nothing was changed. It held marks that "
                f"counted: {a_few(marks, most=8)}. Put it back, and run the command again. To go "
                f"on without those marks, add --without {quoted(file)}."
            )
    return [
        f"No longer in {file}, and so no longer counted: {a_few(marks, most=8)}."
        for file, marks in lost.items()
    ]


def _give(row: Row, pin: Pin, mark: Mark, exercise: str, worth: float) -> str | None:
    """Put the row's points and comment on the answer, and return what needs saying."""
    if row.comment not in mark.comment:
        mark.comment = f"{mark.comment} {row.comment}".strip()
    if row.points is None:
        return None
    mark.points, mark.is_manual = row.points, True
    if pin.out_of is None or not row.points:
        return f"Extra credit, as {exercise} is worth {worth:g}" if row.points > worth else None
    out_of = (row.out_of or pin.out_of or worth) if worth else 0
    if row.points > out_of:
        also = ", and put that number under out_of" if worth and row.out_of else ""
        raise CourseError(
            f"The mark in {row.place} is {row.points:g}, and {exercise} is out of {out_of:g}. "
            f"To make it worth more, put a line such as {exercise},{math.ceil(row.points)} in a "
            f"CSV headed exercise,points and pass that with --points{also}. For extra credit, "
            f"write a row in {MANUAL} with bonus as its exercise."
        )
    mark.points = round(row.points * worth / out_of, 4)
    return f"Scaled from {out_of:g} to {worth:g} points" if out_of != worth else None


def _score_if_all_marked(grade: Grade, worth: dict[str, float]) -> list[str]:
    if grade.status == GRADED or not grade.marks:
        return []
    by_hand = {name for name, mark in grade.marks.items() if mark.is_manual}
    if any(points and name not in by_hand for name, points in worth.items()):
        return [f"{grade.student.name} gets a score once every exercise has a mark."]
    grade.status = GRADED
    grade.notes.append("Every exercise was marked by hand.")
    return []


def _finder(grades: list[Grade]) -> Callable[[str], Grade | None]:
    former = {name: grade for grade in grades for name in grade.former_names}
    return finder(former | {grade.student.name: grade for grade in grades})
