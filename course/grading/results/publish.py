"""From the record and the marks by hand to every file of the output folder."""

import os
from pathlib import Path

from course.common.wording import a_few, printable
from course.grading.assignment import Assignment
from course.grading.results import folder, manual, marking, reports, returning
from course.grading.results.gradebook import Gradebook
from course.grading.results.marks import ABSENT, GRADED, TO_GRADE, TO_MARK, Grade, Match
from course.grading.results.record import Record


def publish(
    out: Path,
    record: Record,
    rows: list[manual.Row],
    assignment: Assignment,
    book: Gradebook | None,
    notices: list[str],
    *,
    as_read: dict[Path, bytes],
) -> None:
    """Nothing is written until all of it is known to be sound."""
    worth = assignment.points
    if book:  # it says who was late, which the pages show
        book.match([grade.student for grade in record.grades])
    marked = manual.apply(rows, record.grades, worth, record.pins)
    grades = marked.grades
    record.counted = marked.counted
    files, rows = marking.updated_sheets(
        out, marked, rows, worth, assignment.rubrics, record.markers, record.pins
    )
    # Once more, so that the notices give each row the number that it has after this run.
    on_rows = manual.apply(rows, record.grades, worth, record.pins).notices
    notices = notices + on_rows + _absent_and_late(grades)
    notices += unfinished(grades, worth, is_exam=bool(record.exam))

    files[out / folder.GRADES] = folder.grades_table(grades, worth)
    pages = {grade.student.name: reports.feedback(grade, assignment) for grade in grades}
    for student, name in reports.page_names(list(pages)).items():
        files[out / "feedback" / os.fsdecode(name.encode())] = pages[student]  # in any locale
    present = [grade for grade in grades if grade.status != ABSENT]
    if book:
        returned, remarks = returning.files(
            out, book, present, worth, pages, has_roster=bool(record.exam)
        )
        files |= returned
        notices += remarks
    elif stale := [n for n in (returning.SCORES, returning.FEEDBACK) if (out / n).exists()]:
        notices.append(f"From an earlier run: {a_few(stale)}. Add --gradebook for new ones.")
    matches = assignment.matches(grades)
    files[out / "class_report.html"] = reports.class_report(grades, assignment, notices, matches)
    folder.write(out, record, files, as_read=as_read)
    _summarise(out, present, notices, matches)


def unfinished(grades: list[Grade], worth: dict[str, float], *, is_exam: bool) -> list[str]:
    """Why scores may still be too low."""
    needs = [(g.student.name, need) for g in grades for need in g.waiting(worth).values()]
    unmarked = sum(need == TO_MARK for _, need in needs)
    unjudged = {student for student, need in needs if need == TO_GRADE}
    gaps = [f"{g.student.name} ({', '.join(g.untyped)})" for g in grades if g.untyped]
    answers = "Unclear answers" if is_exam else "Written answers"
    matters = {
        f"{answers} that earn nothing until they are marked": unmarked,
        "Must be graded again, to earn an exercise that was added": a_few(sorted(unjudged)),
        "Empty cells, which earn nothing. Type each answer, or - for an empty box, and grade the "
        "sheet again": a_few(gaps, most=8),
    }
    return [f"{matter}: {whom}" for matter, whom in matters.items() if whom]


def _absent_and_late(grades: list[Grade]) -> list[str]:
    late = [grade.student.name for grade in grades if grade.student.is_late]
    absent = [grade.student.name for grade in grades if grade.status == ABSENT]
    matters = {
        "Absent, and so without a score": a_few(absent, most=8),
        "Late, with no points taken off unless manual.csv has a deduction": a_few(late, most=8),
    }
    return [f"{matter}: {whom}" for matter, whom in matters.items() if whom]


def _summarise(out: Path, grades: list[Grade], notices: list[str], matches: list[Match]) -> None:
    graded = sum(grade.status == GRADED for grade in grades)
    print(f"Graded {graded} of {len(grades)} submissions.")
    remarks = [f"{grade.student.name}: {note}" for grade in grades for note in grade.notes]
    for line in remarks + notices:
        print(" ", printable(line))
    # Last, where they cannot scroll away.
    private = [f"{g.student.name}: {note}" for g in grades for note in g.private_notes]
    if private := private + _in_words(matches):
        print("Check these before you return the grades. Students do not see them.")
        for line in private:
            print(" ", printable(line))
    print(f"Start with {out / 'class_report.html'}. Grades and feedback are beside it.")


def _in_words(matches: list[Match]) -> list[str]:
    lines = [
        f"{match.student}: {len(match.questions)} of {match.wrong} wrong numbers are the key of "
        f"{match.other}. Chance gives that to {match.how_common}."
        for match in matches
        if match.is_rare
    ]
    if common := len(matches) - len(lines):
        lines.append(
            "Students with a wrong number that is another's key, as chance can give in a class of "
            f"this size: {common}. The class report lists them."
        )
    return lines
