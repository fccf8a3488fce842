"""Who sits an exam, from a list of names or from what Canvas or Moodle exports."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course.common import sheets
from course.common.sheets import Sheet, loosely
from course.common.wording import a_few, printable
from course.errors import CourseError
from course.grading.results import canvas, moodle
from course.grading.results.gradebook import HEADERS, people_in
from course.grading.submissions import lms
from course.grading.submissions.students import Student
from helpers.evaluation.reader.tables import plain

EXPECTED = [*HEADERS, "Full name", "First name", "Last name", "Surname", "Email address", "Email"]
TEST_STUDENT = ("student", "test")  # whom Canvas adds to a course for its Student View


@dataclass(frozen=True)
class Person:
    student: str  # as in answers.csv and grades.csv
    name: str
    system: str = ""  # Canvas or Moodle, if the id is theirs
    id: str = ""
    email: str = ""
    school_id: str = ""  # Canvas's SIS User ID, or Moodle's ID number
    login: str = ""  # Canvas's

    @property
    def identity(self) -> str:
        """An address comes first, as Moodle numbers its participants anew for each assignment."""
        if self.email:
            return self.email
        return f"{self.system} {loosely(self.id)}" if self.id else loosely(self.name)

    @property
    def in_full(self) -> str:
        """The name, with what tells it from a namesake's."""
        detail = self.email or self.id
        return f"{self.name} ({detail})" if detail else self.name

    def as_student(self) -> Student:
        label = None
        if self.system:
            label = lms.Label(self.system, self.student.removesuffix(f"_{self.id}"), self.id, "")
        is_from_moodle = self.email and self.system != lms.CANVAS
        people = [(self.name, self.email)] if is_from_moodle else []
        return Student(self.student, label, people=people)


def read(path: Path) -> list[Person]:
    people = in_sheet(_below_title(sheets.read(path, expect=EXPECTED)))
    people = {row: person for row, person in people.items() if not _is_test_student(person)}
    if not people:
        raise CourseError(f"{path.name} has no students.")
    rows = defaultdict(list)
    for row, person in people.items():
        rows[person.identity].append(row)
    for first, *others in rows.values():
        if others:
            raise CourseError(
                f"Rows {a_few(map(str, [first, *others]))} of {path.name} have the same student, "
                f"{people[first].in_full}. If that is one person, keep one row. If not, give them "
                "different names, or different numbers in a column headed id."
            )
    return list(people.values())


def in_sheet(sheet: Sheet) -> dict[int, Person]:
    """The person of each row."""
    return _from_canvas(sheet) or _from_list(sheet) or _from_moodle(sheet)


def told_apart(people: Sequence[Person], besides: Sequence[Person] = ()) -> list[Person]:
    """Namesakes get their ids after their names. Those `besides` keep what they are called."""
    counts = Counter(loosely(person.student) for person in [*people, *besides])
    found = [
        replace(person, student=f"{person.student}_{person.id or person.email}".rstrip("_"))
        if counts[loosely(person.student)] > 1
        else person
        for person in people
    ]
    counts = Counter(loosely(person.student) for person in [*found, *besides])
    if twice := [person.name for person in found if counts[loosely(person.student)] > 1]:
        raise CourseError(f"Two students are called {twice[0]}. Give each an id in the roster.")
    return found


def same_people(people: Sequence[Person], others: Sequence[Person]) -> dict[Person, Person]:
    """Who of `others` each person is: by id, by address, or by a name that only they have."""
    pairs: dict[Person, Person] = {}
    for clue in (_account, _email, _school_id, _login, _name):
        taken = set(pairs.values())
        ours = [person for person in people if person not in pairs]
        theirs = [other for other in others if other not in taken]
        names = set(map(_name, theirs))
        counts = Counter(map(clue, [*ours, *theirs]))
        by_clue = {key: other for other in theirs if (key := clue(other)) and counts[key] == 2}
        for person in ours:
            other = by_clue.get(clue(person))
            if not other or (clue is _name and are_two(person, other)):
                continue
            # A list's ids may be its own, and equal those of other people by chance.
            is_anothers = _name(person) != _name(other) and _name(person) in names
            if not (clue in (_school_id, _login) and is_anothers):
                pairs[person] = other
    return pairs


def are_two(one: Person, other: Person) -> bool:
    """Whether their ids or addresses show that two whom nothing has joined are different people."""
    have_lasting_ids = one.id and other.id and one.system == other.system != lms.MOODLE
    return bool(have_lasting_ids or (one.email and other.email))


def _account(person: Person) -> object:
    return person.id and (person.system, loosely(person.id))


def _email(person: Person) -> object:
    return person.email or ("@" in person.login and person.login.casefold())


def _school_id(person: Person) -> object:
    return loosely(person.school_id if person.system else person.id)


def _login(person: Person) -> object:
    return loosely(person.login if person.system else person.id)


def _name(person: Person) -> object:
    return tuple(sorted(re.findall(r"\w+", loosely(person.name))))


def _is_test_student(person: Person) -> bool:
    return person.system == lms.CANVAS and _name(person) == TEST_STUDENT and not person.school_id


def _from_canvas(sheet: Sheet) -> dict[int, Person]:
    if (column := sheet.column("ID")) is None:
        return {}
    ids = people_in(sheet, column, canvas.ID)
    # A list of one's own may have a column of ids too, but no row of Points Possible above them.
    above = [row for at, row in sheet.rows.items() if at < min(ids, default=0)]
    has_points = any(
        plain(row[0]) == "pointspossible" or any(map(sheets.number, row)) for row in above
    )
    if not has_points and sheet.column("SIS Login ID") is None:
        return {}
    people = {}
    for at, (school_id, login) in sheet.records("SIS User ID", "SIS Login ID"):
        if at in ids:
            name = _tidy(sheet.rows[at][sheet.column("Student") or 0])
            student = f"{plain(name)}_{ids[at]}"
            people[at] = Person(student, name, lms.CANVAS, ids[at], "", school_id, login)
    return people


def _from_list(sheet: Sheet) -> dict[int, Person]:
    """A `student` column, or the first and last names of Moodle's participants or grades."""
    if sheet.column("student") is not None:
        parts = ["student"]
    elif sheet.column("First name") is not None:
        parts = ["First name", "Last name", "Surname"]
    else:
        return {}
    people = {}
    for at, (id_, id_number, email, address, *names) in sheet.records(
        "id", "ID number", "Email", "Email address", *parts
    ):
        name, id_, email = _tidy(" ".join(names)), _tidy(id_ or id_number), _tidy(email or address)
        if name:
            people[at] = Person(name, name, id=id_, email=email.casefold())
        elif id_ or email:
            raise CourseError(f"Row {at} of {sheet.path.name} has no student's name.")
    return people


def _from_moodle(sheet: Sheet) -> dict[int, Person]:
    column, ids = moodle.participants(sheet)
    if not ids or len(sheet.layout.header) < 4:
        if not sheet.rows:
            return {}
        raise CourseError(
            f"{sheet.path.name} needs a header row with student, and a name in each row below it. "
            "Canvas's gradebook export and Moodle's grading worksheet will do too."
        )
    is_english = sheet.column("Identifier") is not None
    names = (sheet.column("Full name") or column) if is_english else column + 1
    school_ids = {at: school_id for at, (school_id,) in sheet.records("ID number")}
    people = {}
    for at, id_ in ids.items():
        name = _tidy(sheet.rows[at][names])
        email = next((cell.strip().casefold() for cell in sheet.rows[at] if "@" in cell), "")
        student = f"{moodle.as_folder(name)}_{id_}"
        people[at] = Person(student, name, lms.MOODLE, id_, email, school_ids[at])
    return people


def _below_title(sheet: Sheet) -> Sheet:
    """A list of one column has no width by which to tell its header from a title."""
    for at, row in sheet.rows.items() if sheet.column("student") is None else ():
        if plain("".join(row)) == "student":
            rows = {number: cells for number, cells in sheet.rows.items() if number > at}
            return Sheet(sheet.path, replace(sheet.layout, header=row), rows)
    return sheet


def _tidy(text: str) -> str:
    return " ".join(printable(unicodedata.normalize("NFC", text)).split())
