"""Scores and feedback in the forms that Moodle imports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from course.common import sheets
from course.common.sheets import Sheet, number
from course.errors import CourseError
from course.grading.results.gradebook import HEADERS, Gradebook, choose_column, people_in
from course.grading.results.marks import Grade
from course.grading.submissions import lms
from course.grading.submissions.students import Student
from helpers.evaluation.reader.tables import plain

ID = re.compile(r"\s*[^\W\d][^\d,]*([0-9]+)\s*")  # "Participant 12", in any language
UNFIT_FOR_A_FILE = re.compile(r"""[&<>"`|':\\/]""")  # what Moodle drops from a folder's name
DATE = re.compile(r"\s*-\s*$|.*\d[:.]\d\d")
YEAR_OR_HOUR = re.compile(r"\d{4}|\d[:.]\d\d")
OUR_DATE = re.compile(r"\d{4}-\d\d-\d\dT")


class Moodle(Gradebook):
    def match(self, students: list[Student]) -> dict[int, Student]:
        rows = {person: at for at, person in self.people.items()}
        groups = self._groups()
        found = self.match_by_name(students)
        for student in students:
            if not student.label or student.system != lms.MOODLE:
                continue
            # A group's folder has the group's number, which is no participant's.
            members = groups.get(as_folder(student.label.name), [])
            if not members and (at := rows.get(student.label.id)):
                members = [self._require_same_person(at, student.label)]
            for member in members:
                self.add(found, member, student)
        self._tell_students(found)
        return found

    def file_stem(self, row: int) -> str:
        return f"{as_folder(self.name(row))}_{self.people[row]}"

    def scaled(self, share: float) -> str:
        return super().scaled(min(share, 1))  # Moodle refuses a grade above the maximum

    def filled(self, cells: dict[int, str], earlier: Path) -> bytes:
        rows = self.with_scores(cells)
        dates = self._date_column()
        if dates is None or not (corrected := self._corrected(cells, earlier, dates)):
            return self.sheet.saved_like_this(rows.values())
        # Moodle skips a row that is older than its own grade, as it is after a first upload.
        for at, date in corrected.items():
            rows[at][dates] = date
        # Feedback lies further right. An empty column would now erase what was written in Moodle.
        kept = [
            column
            for column in range(len(self.sheet.layout.header))
            if column <= dates or any(rows[at][column].strip() for at in self.people)
        ]
        return self.sheet.saved_like_this([row[at] for at in kept] for row in rows.values())

    def feedback(
        self, grades: dict[int, Grade], pages: dict[str, bytes]
    ) -> Iterator[tuple[str, bytes]]:
        for at, grade in grades.items():
            folder = f"{plain(self.name(at))[:50]}_{self.people[at]}_assignsubmission_file"
            yield f"{folder}/feedback.html", pages[grade.student.name]

    def remarks(self, grades: dict[int, Grade], earlier: Path) -> list[str]:
        if not earlier.exists():
            return []
        return [
            "Scores corrected since the last run are dated now, so that Moodle takes them. If it "
            "says that a grade was modified more recently, download the grading worksheet again "
            "and pass that as --gradebook."
        ]

    def _groups(self) -> dict[str, list[int]]:
        """Each group's rows. In any language, its column is between the names and the grades."""
        if self.sheet.column("Identifier") is None:
            columns = list(range(self.names + 1, self.scores))
        else:
            columns = [at for at in [self.sheet.column("Group")] if at is not None]
        rows = defaultdict(list)
        for column in columns:
            for at in self.people:
                rows[as_folder(self.sheet.rows[at][column])].append(at)
        return {name: members for name, members in rows.items() if name}

    def _require_same_person(self, row: int, label: lms.Label) -> int:
        is_blind = plain(label.student) == plain(self.sheet.rows[row][self.ids])
        if not (is_blind or self.is_named(row, label.name)):
            raise CourseError(
                f"The folder {label.student} is neither a group in {self.sheet.path.name} nor its "
                f"participant {label.id}, {self.name(row)}. Download the submissions and the "
                "grading worksheet again, both from the same assignment."
            )
        return row

    def _tell_students(self, found: dict[int, Student]) -> None:
        """Only the worksheet says who is in a group, and who was late."""
        for student in found.values():
            student.people = []
        for at, student in found.items():
            row = self.sheet.rows[at]
            email = next((cell.strip() for cell in row[: self.scores] if "@" in cell), "")
            student.people.append((self.name(at), email.casefold()))
            if student.label and self._is_late(row, student.label):
                student.is_late = True

    def _is_late(self, row: list[str], label: lms.Label) -> bool:
        """In any language, a status goes on with " - " and by how long the work was late.

        Its only other part with a number is the date of an extension.
        """
        status = self.sheet.column("Status")
        cells = [row[status]] if status else row[self.names + 1 : self.scores]
        cells = [cell for cell in cells if as_folder(cell) != as_folder(label.name)]  # its group
        parts = [part for cell in cells for part in cell.split(" - ")[1:]]
        return any(re.search(r"\d", part) and not YEAR_OR_HOUR.search(part) for part in parts)

    def _date_column(self) -> int | None:
        """Last modified (grade): in any language, the last column that holds only dates."""
        dated = (
            column
            for column in range(len(self.sheet.layout.header) - 1, self.scores + 1, -1)
            if all(DATE.match(self.sheet.rows[at][column]) for at in self.people)
        )
        return self.sheet.column("Last modified (grade)") or next(dated, None)

    def _corrected(self, cells: dict[int, str], earlier: Path, dates: int) -> dict[int, str]:
        """When each score was corrected, of those that the last run's file may have put in."""
        before: dict[str, list[str]] = {}
        with suppress(CourseError, FileNotFoundError):  # then nothing was uploaded from it
            sheet = sheets.read(earlier, expect=HEADERS)
            if sheet.layout.header[: dates + 1] == self.sheet.layout.header[: dates + 1]:
                before = {row[self.ids]: row for row in sheet.rows.values()}
        corrected = {}
        for at, score in cells.items():
            row = before.get(self.sheet.rows[at][self.ids])
            if row and number(row[self.scores]) != number(score):
                corrected[at] = datetime.now(UTC).isoformat(timespec="seconds")
            elif row and OUR_DATE.match(row[dates]) and number(self.old_score(at)) != number(score):
                corrected[at] = row[dates]
        return corrected


def read(sheet: Sheet, column: str | None) -> Moodle | None:
    ids, people = participants(sheet)
    if not people:
        return None
    rows = [sheet.rows[at] for at in people]
    scores, most = _score_columns(sheet, rows, column)
    if sheet.column("Identifier") is None:
        names = min(ids + 1, scores)
    else:
        names = sheet.column("Full name") or ids
    return Moodle(sheet, people, ids, names, scores, rows[0][most])


def participants(sheet: Sheet) -> tuple[int, dict[int, str]]:
    """The column of "Participant 12", and each row's number in it."""
    for ids in range(len(sheet.layout.header)):
        if len(people := people_in(sheet, ids, ID)) > len(sheet.rows) / 2:
            return ids, people
    return 0, {}


def _score_columns(sheet: Sheet, rows: list[list[str]], column: str | None) -> tuple[int, int]:
    """The columns of the grade and of its maximum."""
    scores, most = sheet.column("Grade"), sheet.column("Maximum Grade")
    if scores is not None and most is not None:
        pairs = {scores: most} if number(rows[0][most]) else {}
    else:  # in any language, the maximum is the same in each row and stands right after the grade
        pairs = {
            at: at + 1
            for at in range(len(sheet.layout.header) - 1)
            if len({number(row[at + 1]) for row in rows}) == 1 and number(rows[0][at + 1])
            if all(not row[at].strip() or number(row[at]) is not None for row in rows)
        }
    if not pairs or sheet.column("Scale") is not None:
        raise CourseError(
            f"{sheet.path.name} has no maximum grade, as when the assignment is graded on a scale. "
            "In its settings, set the grade's type to Point, and download the worksheet again. Or "
            "leave out --gradebook, and enter the scale by hand from grades.csv."
        )
    scores = choose_column(sheet, list(pairs), column)
    return scores, pairs[scores]


def as_folder(name: str) -> str:
    return " ".join(UNFIT_FOR_A_FILE.sub("", name).replace("_", " ").split())
