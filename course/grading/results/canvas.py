"""Scores and feedback in the forms that Canvas imports."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from course.common import ipynb
from course.common.sheets import Sheet, number
from course.common.wording import a_few
from course.common.zips import zipped
from course.errors import CourseError
from course.grading.results.gradebook import Gradebook, choose_column, people_in
from course.grading.results.marks import Grade
from course.grading.submissions import lms
from course.grading.submissions.file_names import words
from course.grading.submissions.students import Student
from helpers.evaluation.reader.tables import plain

ID = re.compile(r"\s*([0-9][0-9,. \xa0]*?)(?:[.,]0{1,2})?\s*")  # a spreadsheet's 1,234.00
A_ROW_EACH = (
    'For a row each, tick "Assign grades to each student individually" in Canvas, and grade a new '
    "download into the same folder."
)
IF_ONE_STUDENT = (
    "If it is one student's work, begin its file's name with their name as the gradebook has it, "
    "and grade that into the same folder."
)


class Canvas(Gradebook):
    def match(self, students: list[Student]) -> dict[int, Student]:
        rows = {(lms.CANVAS, person): at for at, person in self.people.items()}
        found = self.match_by_name(students)
        for student in students:
            if student.account in rows:
                self.add(found, rows[student.account], student)
        has_absent = len(found) < len(self.people)
        for at, student in found.items():
            if label := student.label:
                student.hides_group = has_absent and not _could_be(self.name(at), label.name)
        if not found and any(student.system == lms.ANONYMOUS for student in students):
            raise CourseError(
                "This download is anonymous, and Canvas imports no scores until the assignment's "
                "grades are posted. Leave out --gradebook for now. After posting, download the "
                "submissions again, and grade them into the same --out with --gradebook."
            )
        return found

    def filled(self, cells: dict[int, str], earlier: Path) -> bytes:
        # Canvas takes every cell for a grade, a blank too, so an old export would undo new grades.
        identity = (self.sheet.column("Section") or self.ids) + 1
        rows = [
            [*row[:identity], row[self.scores]]
            for at, row in self.with_scores(cells).items()
            if at in cells or at not in self.people
        ]
        return self.sheet.saved_like_this(rows)

    def feedback(
        self, grades: dict[int, Grade], pages: dict[str, bytes]
    ) -> Iterator[tuple[str, bytes]]:
        # Canvas shows the file under the name of the student's upload, so it must be of that kind.
        for grade in grades.values():
            if (label := grade.student.label) and (suffix := _suffix(grade)):
                page = pages[grade.student.name]
                data = zipped({"feedback.html": page}) if suffix == ".zip" else _as_notebook(page)
                yield f"student_{label.id}_{label.upload}_feedback{suffix}", data

    def remarks(self, grades: dict[int, Grade], earlier: Path) -> list[str]:
        remarks = []
        if groups := [grade.student.name for grade in grades.values() if grade.student.hides_group]:
            remarks.append(
                f"Named unlike the person with their id, as groups are: {a_few(groups)}. Canvas "
                "gives that person's score to the whole group, whose other members are listed as "
                f"absent. {A_ROW_EACH} {IF_ONE_STUDENT}"
            )
        if by_hand := [grade.student.name for grade in grades.values() if not _suffix(grade)]:
            remarks.append(
                "Not in feedback.zip, as they uploaded no notebook or zip to Canvas: "
                f"{a_few(by_hand, most=8)}. Their pages are in the feedback folder."
            )
        return remarks


def read(sheet: Sheet, column: str | None) -> Canvas | None:
    # In some languages Moodle has a column ID too, but not of bare numbers.
    if (ids := sheet.column("ID")) is None or not (people := people_in(sheet, ids, ID)):
        return None
    # "Points Possible" may be translated. It is the first row with numbers but without an id.
    rows = (row for row in sheet.rows.values() if not row[ids].strip() and any(map(number, row)))
    if (possible := next(rows, None)) is None:
        raise CourseError(f"{sheet.path.name} has no row of Points Possible to scale scores to.")
    scores = choose_column(sheet, [at for at, cell in enumerate(possible) if number(cell)], column)
    return Canvas(sheet, people, ids, sheet.column("Student") or 0, scores, possible[scores])


def _could_be(person: str, in_file: str) -> bool:
    """Canvas runs surname and given name together. Either may have changed, or lost its accents."""
    whole, *parts = (
        plain(unicodedata.normalize("NFKD", name)) for name in [in_file, person, *words(person)]
    )
    ends = tuple(part for part in parts if len(part) > 1)
    return whole in parts[0] or whole.startswith(ends) or whole.endswith(ends)


def _suffix(grade: Grade) -> str | None:
    upload = grade.student.label.rest.lower() if grade.student.label else ""
    return ".zip" if upload.endswith(".zip") else ".ipynb" if ".ipynb" in upload else None


def _as_notebook(page: bytes) -> bytes:
    body = page.decode().partition("<body>")[2].rpartition("</body>")[0]
    # Jupyter drops the page's style sheet, and would take a student's $ for mathematics.
    body = body.replace('class="verbatim"', 'style="white-space: pre-wrap"')
    shown = {"text/html": f'<div class="mathjax_ignore">{body}</div>'}
    output = {"output_type": "display_data", "data": shown, "metadata": {}}
    source = "# Your feedback. Read it without running this cell."
    return ipynb.of_cells([ipynb.code_cell("feedback", source, [output])])
