"""`metrics-course totals`: one table for the term, from several output folders."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from checkers.engine.files import write_whole
from course.common import sheets
from course.common.wording import a_few, printable, quoted
from course.errors import CourseError
from course.exams import roster
from course.exams.roster import Person
from course.grading.results import folder, manual
from course.grading.results.canvas import A_ROW_EACH, IF_ONE_STUDENT
from course.grading.results.columns import Column, Entry, Pairs, with_make_ups
from course.grading.results.publish import unfinished
from course.grading.results.record import Record
from course.grading.submissions import lms
from course.grading.submissions.students import Student

SUMS = ["total", "max_total", "percent", "late", "no_score"]


def totals(folders: list[Path], *, out: Path, same_exam: Pairs, two_exams: Pairs) -> None:
    by_lesson: dict[str, Column] = {}
    read = {each: _read(each) for each in _expanded(folders)}
    known_as, unsure = _across_exams({each: kept for each, (kept, _, _) in read.items()})
    for each, (kept, max_score, scores) in read.items():
        column = by_lesson.setdefault(
            kept.lesson or str(each), Column(max_score, skills=sorted(kept.skills))
        )
        column.folders.append(each)
        column.entries += [
            Entry(each, name, identity, score, student.is_late)
            for student, score in scores
            for name, identity in _identities(known_as.get((each, student.name), student))
        ]
        if max_score != column.max_score:
            raise CourseError(
                f"{a_few(map(str, column.folders))} are of one {column.kind}, but out of "
                "different points. Leave one out, or grade them with the same --points."
            )
    columns = with_make_ups(list(by_lesson.values()), same=same_exam, apart=two_exams)
    people = _people(columns)
    titles = [sheets.as_text(f"{column.title} (of {column.max_score:g})") for column in columns]
    rows = [_row(name, people[name], columns) for name in sorted(people, key=str.casefold)]
    _check_replaceable(out)
    write_whole(out, sheets.as_file([["student", *titles, *SUMS], *rows]))
    print(f"Wrote {out}. Students: {len(rows)}. Assignments: {len(columns)}.")
    for remark in unsure + _possible_groups(columns):
        print(" ", printable(remark))
    if gaps := [f"{row[0]} ({row[-1]})" for row in rows if row[-1]]:
        print(" ", printable(f"No score, which adds 0 to the total: {a_few(gaps, most=8)}"))


def _possible_groups(columns: list[Column]) -> list[str]:
    """Without a gradebook, only another lesson's name for the same id gives a group away."""
    names = defaultdict(set)
    for entry in (entry for column in columns if not column.skills for entry in column.entries):
        if entry.identity.startswith(f"{lms.CANVAS} "):
            names[entry.identity].add(entry.name)
    if not (several := [" and ".join(sorted(each)) for each in names.values() if len(each) > 1]):
        return []
    return [
        f"One Canvas id has several names, as a group's work has: {a_few(several, most=8)}. If "
        f"one is a group, its other members lack that score. {A_ROW_EACH}"
    ]


def _across_exams(records: dict[Path, Record]) -> tuple[dict[tuple[Path, str], Student], list[str]]:
    """One Student for each person, whatever each exam's roster calls them, and what is unclear."""
    students: dict[Person, Student] = {}  # by the person of the first roster that has them
    firsts: dict[tuple[Path, str], Person] = {}
    remarks = []
    for out, kept in records.items():
        people = [Person(**fields) for fields in kept.roster]
        graded = {grade.student.name: grade.student for grade in kept.grades}
        same = roster.same_people(people, list(students))
        taken = {person.student for person in students}
        unmatched = defaultdict(list)
        for other in students.keys() - same.values():
            unmatched[other.name].append(other)
        for person in people:
            first = same.get(person, person)
            if person not in same and person.student in taken:
                first = replace(person, student=f"{person.student} ({person.id or out})")
            student = replace(graded.get(person.student) or person.as_student(), name=first.student)
            if first not in students or not any(id_ for _, id_ in _identities(students[first])):
                students[first] = student
            firsts[out, person.student] = first
            alike = [o.student for o in unmatched[person.name] if not roster.are_two(person, o)]
            if alike and person not in same:
                remarks.append(
                    f"{person.student} in {out} may be {' or '.join(sorted(alike))}. No id or "
                    "address in the rosters says so, and their rows are left for you to join."
                )
    return {place: students[first] for place, first in firsts.items()}, remarks


def _expanded(patterns: list[Path]) -> list[Path]:
    """Each folder once. Windows leaves a * for the program to expand."""
    found: dict[Path, Path] = {}
    for pattern in patterns:
        paths = [pattern] if pattern.exists() else sorted(pattern.parent.glob(pattern.name))
        if not paths:
            raise CourseError(f"{pattern} does not exist.")
        found |= {path.resolve(): path for path in paths if path.is_dir()}
    if not found:
        raise CourseError("Name the folders that `grade` wrote, such as graded/*.")
    return list(found.values())


def _read(out: Path) -> tuple[Record, float, list[tuple[Student, float | None]]]:
    """The folder's record, its maximum, and the scores as they are in its grades.csv."""
    if not (out / folder.GRADES).exists() or (kept := folder.read(out, {})) is None:
        raise CourseError(f"{out} has no {folder.GRADES}. Name only folders that `grade` wrote.")
    sheet = sheets.read(out / folder.GRADES, folder.COLUMNS)
    rows = [row for _, row in sheet.records("score", "max_score")]
    if not rows:
        raise CourseError(f"{out} has no students. Leave it out.")
    groups = [grade.student.name for grade in kept.grades if grade.student.hides_group]
    if groups and not kept.exam:
        raise CourseError(
            f"{out} has work that is named like a Canvas group's, whose other members would get no "
            f"score, so nothing was written: {a_few(groups, most=len(groups))}. {A_ROW_EACH} "
            f"{IF_ONE_STUDENT} For totals so far, leave that folder out."
        )
    scores = [sheets.number(score) for score, _ in rows]
    grades = kept.grades
    if kept.points and kept.lesson:  # otherwise an old folder has too little to check them by
        marks = manual.read(out)
        pins = manual.pinned(marks, kept.grades, kept.points, kept.pins)
        grades = manual.apply(marks, kept.grades, kept.points, pins).grades
        option = f"--exam {quoted(kept.exam)}" if kept.exam else f"--lesson {kept.lesson}"
        command = f"metrics-course grade {option} --out {quoted(str(out))}"
        if sorted(map(sheets.shown, scores)) != sorted(sheets.shown(g.score) for g in grades):
            raise CourseError(
                f"The marks in {out} are not those in its {folder.GRADES}. To write that anew, "
                f"run: {command}"
            )
        if matters := unfinished(grades, kept.points, is_exam=bool(kept.exam)):
            lines = "".join(f"  {printable(matter)}\n" for matter in matters)
            raise CourseError(
                f"The scores in {out} are not final, so nothing was written.\n{lines}"
                f"For totals so far, leave that folder out. To settle an answer by hand, give it "
                f"points in {out / manual.MANUAL}, even if 0, and run: {command}"
            )
        scores = [grade.score for grade in grades]
    entries = [(grade.student, score) for grade, score in zip(grades, scores, strict=True)]
    return kept, sum(kept.points.values()) or sheets.number(rows[0][1]) or 0, entries


def _identities(student: Student) -> list[tuple[str, str]]:
    """Canvas's ids last, while Moodle numbers its participants anew for each assignment."""
    if student.people:
        return student.people
    if student.label and student.system == lms.MOODLE:
        return [(student.label.name, "")]
    if student.label and student.system == lms.CANVAS:
        return [(student.name, f"Canvas {student.label.id}")]
    return [(student.name, "")]


def _people(columns: list[Column]) -> dict[str, dict[int, Entry]]:
    """Under each person's name, their entries by the place of their column."""
    identities = defaultdict(set)
    for entry in (entry for column in columns for entry in column.entries if entry.identity):
        identities[entry.name].add(entry.identity)
    people: dict[str, dict[int, Entry]] = defaultdict(dict)
    for at, column in enumerate(columns):
        for entry in column.entries:
            possible = {entry.identity} if entry.identity else identities[entry.name]
            key, *namesakes = possible or {entry.name}
            other = people[key].setdefault(at, entry)
            if other.out != entry.out and column.skills:
                raise CourseError(
                    f"{entry.name} has a score in both {other.out} and {entry.out}, which are of "
                    "one exam. Leave one out, or grade all the sheets or notebooks into one folder."
                )
            if other.out != entry.out:
                raise CourseError(
                    f"{entry.name} is in both {other.out} and {entry.out}, which are of one "
                    "lesson. Leave one out, or grade both downloads into one folder."
                )
            if namesakes or other is not entry:
                raise CourseError(
                    f"Several students are called {entry.name}, and {entry.out} does not say which "
                    "is which. Grade it again with --gradebook and a Moodle worksheet that has "
                    "names and email addresses."
                )
    names = {key: entries[max(entries)].name for key, entries in people.items()}
    counts = Counter(names.values())
    return {
        name if counts[name] == 1 else f"{name} ({key})": people[key] for key, name in names.items()
    }


def _row(name: str, entries: dict[int, Entry], columns: list[Column]) -> list[str]:
    scores = [entries[at].score if at in entries else None for at in range(len(columns))]
    total, most = sum(filter(None, scores)), sum(column.max_score for column in columns)
    late = [columns[at].title for at, entry in entries.items() if entry.is_late]
    missing = [column.title for column, score in zip(columns, scores, strict=True) if score is None]
    return [
        sheets.as_text(name),
        *map(sheets.shown, [*scores, total, most, round(100 * total / most, 1)]),
        *(sheets.as_text(", ".join(titles)) for titles in (late, missing)),
    ]


def _check_replaceable(out: Path) -> None:
    if not sheets.exists(out):
        return
    header = sheets.read(out, expect=SUMS).layout.header
    titles = header[1 : -len(SUMS)]
    if header[-len(SUMS) :] != SUMS or not all(re.search(r" \(of [\d.]+\)$", t) for t in titles):
        raise CourseError(
            f"{out} is not as `totals` writes it, and is left alone. Name a new file."
        )
    sheets.check_closed(out)
