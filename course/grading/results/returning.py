"""What goes back to Canvas or Moodle: a file of scores, and a zip of feedback."""

from pathlib import Path

from course.common import sheets
from course.common.sheets import number
from course.common.wording import quoted
from course.common.zips import zipped
from course.errors import CourseError
from course.grading.results import canvas, moodle
from course.grading.results.gradebook import HEADERS, Gradebook
from course.grading.results.marks import Grade
from course.grading.submissions import lms

SCORES, FEEDBACK = "gradebook.csv", "feedback.zip"
HINTS = 8  # in one run


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = sheets.read(path, expect=HEADERS)
    if book := canvas.read(sheet, column) or moodle.read(sheet, column):
        return book
    raise CourseError(
        f"{path.name} is neither Canvas's gradebook export, which has a column ID, nor Moodle's "
        "grading worksheet, which has a column of 'Participant 123'."
    )


def files(
    out: Path,
    book: Gradebook,
    grades: list[Grade],
    worth: dict[str, float],
    pages: dict[str, bytes],
    *,
    has_roster: bool = False,
) -> tuple[dict[Path, bytes], list[str]]:
    """The two files, and what the instructor should know about them."""
    by_name = {grade.student.name: grade for grade in grades}
    students = book.match([grade.student for grade in grades])
    matched = {at: by_name[students[at].name] for at in book.people if at in students}
    final, held = _final(matched, worth)
    cells, replaced, excused = {}, [], []
    for at, grade in final.items():
        if (old := book.old_score(at)).upper() == "EX":
            excused.append(book.name(at))
        elif grade.score is not None:
            cells[at] = book.scaled(grade.score / sum(worth.values()))
            if old and number(old) != number(cells[at]):
                replaced.append(f"{book.name(at)} (was {old})")

    absent = [at for at in book.people if at not in matched]
    unknown = sorted(by_name.keys() - {student.name for student in students.values()})
    lists = {
        "Handed in, but not in the gradebook": unknown,
        "In the gradebook, but handed nothing in": [book.name(at) for at in absent],
        "Excused in the gradebook, and left so": excused,
        "Had another score in the gradebook": replaced,
        **held,
    }
    notices = [f"{title}: {'; '.join(names)}" for title, names in lists.items() if names]
    strays = [by_name[name] for name in unknown if by_name[name].student.label is None]
    if not has_roster:  # a roster's names do not come from the files
        notices += [_how_to_match(stray, book, matched) for stray in strays[:HINTS]]
    written = {
        out / SCORES: book.filled(cells, out / SCORES),
        out / FEEDBACK: zipped(dict(book.feedback(final, pages))),
    }
    return written, notices + book.remarks(matched, out / SCORES)


def _final(
    grades: dict[int, Grade], worth: dict[str, float]
) -> tuple[dict[int, Grade], dict[str, list[str]]]:
    """The grades that may go back, and the other students under what they wait for."""
    final: dict[int, Grade] = {}
    held: dict[str, list[str]] = {}
    for at, grade in grades.items():
        if grade.score is None or not (waiting := grade.waiting(worth)):
            final[at] = grade
            continue
        needs = " and ".join(sorted(set(waiting.values())))
        title = f"Left out of {SCORES} and {FEEDBACK}, as there are answers {needs}"
        held.setdefault(title, []).append(f"{grade.student.name} ({', '.join(waiting)})")
    return final, {title: list(dict.fromkeys(names)) for title, names in held.items()}


def _how_to_match(stray: Grade, book: Gradebook, matched: dict[int, Grade]) -> str:
    """Name a person only where the name of the work points to them."""
    name = stray.student.name
    forget = f"--forget {quoted(name)}"
    label = lms.canvas(f"{name}.html")  # release 0.1 took some of Canvas's files for students
    if label and any(grade.student.name == label.student for grade in matched.values()):
        return (
            f"{name} is a second entry for {label.student}. If it has a mark, deduction or bonus "
            f"in manual.csv that should stay, enter that for {label.student}. Then add {forget}."
        )
    whose, stem = "is somebody's in the gradebook", "NAME_ID, with their name and id number there"
    rows = [at for at in book.people if book.is_named(at, name)]
    if len(rows) == 1:
        [at] = rows
        whose = f"is that of {book.name(at)}"
        stem = quoted(matched[at].student.name if at in matched else book.file_stem(at))
    # Only then can the renamed work be recognised.
    first = "" if stray.fingerprint else "grade it once more as it is, then "
    return (
        f"If the work of {name} {whose}, {first}rename its file or folder to {stem}, and grade it "
        f"with {forget}. Its marks and lateness go with it."
    )
