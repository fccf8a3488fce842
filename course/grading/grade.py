"""`metrics-course grade`: from what a class handed in to grades, feedback and a report."""

import signal
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import joblib

from course.common.wording import a_few, printable, quoted
from course.errors import CourseError
from course.exams.grading import assignment as exam_assignments
from course.exams.grading import from_notebook, from_sheet, hand_ins
from course.exams.grading.accounts import Accounts
from course.exams.grading.assignment import ExamAssignment
from course.grading import assignment as assignments
from course.grading import identity, limits
from course.grading.assignment import Assignment
from course.grading.results import folder, manual, marking, resubmissions, returning
from course.grading.results.gradebook import Gradebook
from course.grading.results.marks import Grade
from course.grading.results.publish import publish
from course.grading.results.record import Record
from course.grading.run.batch import Choose, Marker, grade_all, lesson_marker
from course.grading.run.container.pool import Containers
from course.grading.run.key import Key, right_functions
from course.grading.run.protocol import Confinement
from course.grading.run.usage import TOO_SLOW
from course.grading.run.worker_pool import Pool
from course.grading.submissions import authors, choice, intake, lms
from course.grading.submissions.download import Download
from course.grading.submissions.intake import File
from course.grading.submissions.notebook import UngradableError
from course.grading.submissions.students import Submission


def grade(
    path: Path | None,
    *,
    out: Path,
    lesson: str = "",
    exam: Path | None = None,
    points: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    markers: Sequence[str] = (),
    late: bool | None = None,
    names_from: str | None = None,
    count: Sequence[str] = (),
    forget: Sequence[str] = (),
    without: Sequence[str] = (),
    jobs: int | None = None,
    container: bool = False,
    no_sandbox: bool = False,
    time_limit: float = 60,
) -> None:
    # Whatever can be wrong with the instructor's files is found before any notebook runs.
    _check_options(out, exam, gradebook, column, markers)
    as_read = folder.inputs(out)
    assignment = exam_assignments.load(exam, points) if exam else assignments.load(lesson, points)
    record, notices = _open(out, assignment, has_points=points is not None)
    assignment = replace(assignment, points=record.points)
    rows = manual.read(out)
    book = returning.read_gradebook(gradebook, column) if gradebook else None
    # A new mark is for the work that its marker saw, and not for what arrives in this run.
    record.pins = manual.pinned(rows, record.grades, record.points, record.pins)
    before = manual.apply(rows, record.grades, record.points, record.pins)
    notices += manual.check_none_lost(out, record.counted, before.counted, without)
    record.markers = list(markers) or record.markers
    forgotten = [grade for grade in record.grades if grade.student.name in forget]
    notices += _forget(record, forget)

    fresh: list[Grade] = []
    if path is None and not as_read:
        raise CourseError(f"{out} has no grades yet. Name the folder or zip of notebooks to grade.")
    named, retyped = list(count), {}
    if path and isinstance(assignment, ExamAssignment) and from_sheet.is_sheet(path):
        typed = from_sheet.grade_sheet(path, assignment.exam, record.grades, count)
        fresh, retyped = typed.grades, typed.changes
        notices += typed.notices
        named = [grade.file for grade in fresh]  # each row has the earlier answers in it
    elif path is not None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl+C
        hidden = tuple(str(each) for each in (path, out, points, gradebook, exam) if each)
        confinement = Confinement(seccomp=not no_sandbox, hidden=hidden)
        with intake.handed_in(path, out=out) as files:
            if not any(file.is_notebook or file.is_zip for file in files):
                advice = " To grade a typed-in sheet, name its file." if exam else ""
                raise CourseError(f"There are no notebooks in {path}.{advice}")
            submissions, remarks = _whose(files, path, assignment, record, names_from, forget, book)
            notices += remarks
            choose = _chooser(submissions, assignment, record, count)
            if book:
                book.match([submission.student for submission in submissions])
            size = min(jobs or joblib.cpu_count(), len(submissions))
            with Containers(size) if container else Pool(confinement, size) as pool:
                mark = _marker(assignment, record)
                fresh = grade_all(submissions, choose, mark, pool, limits.usual(time_limit))

    if isinstance(assignment, ExamAssignment):
        record.grades += hand_ins.absentees(assignment.exam, record.grades)
    else:
        handout = assignment.handout.stem
        identity.check_resubmissions(fresh, record.grades, handout=handout, named=named)
    joined = resubmissions.join(
        record.grades, fresh, named=named, forgotten=forgotten, judged=before.judged
    )
    record.grades = joined.grades
    if book and isinstance(assignment, ExamAssignment):
        Accounts(assignment.exam, book).link(record.grades)
    counted = {(grade.file, grade.fingerprint) for grade in fresh}
    exercises = list(assignment.unweighted().points)
    for grade in record.grades:
        grade.name_answers(exercises)
        if late is not None and (grade.file, grade.fingerprint) in counted:
            grade.student.is_late = late
    record.pins = manual.pinned(rows, record.grades, record.points, record.pins)
    after = manual.apply(rows, record.grades, record.points, record.pins)
    notices += resubmissions.announce(joined.replacements, before.grades, after.grades, retyped)
    notices += joined.notices
    if any(TOO_SLOW in note for grade in fresh for note in grade.notes):
        notices.append(
            f"If code was stopped that was only slow, raise --time-limit ({time_limit})."
        )
    publish(out, record, rows, assignment, book, notices, as_read=as_read)


def _check_options(
    out: Path, exam: Path | None, gradebook: Path | None, column: str | None, markers: Sequence[str]
) -> None:
    folder.check_writable(out)
    marking.check_names(markers)
    if exam and out.resolve().is_relative_to(exam.resolve() / "students"):
        raise CourseError(f"{out} is in the folder for students. Name another --out.")
    if column and not gradebook:
        raise CourseError("--column names a column of the --gradebook file, and none was given.")
    if gradebook and gradebook.resolve() == (out / returning.SCORES).resolve():
        raise CourseError(f"The filled gradebook would replace {gradebook}. Rename that first.")


def _open(out: Path, assignment: Assignment, *, has_points: bool) -> tuple[Record, list[str]]:
    """What earlier runs left, with the points that hold for this one."""
    usual = assignment.usual().points
    record = folder.read(out, usual) or Record(assignment.lesson, assignment.points)
    graded = {name for grade in record.grades for name in grade.answer_ids}
    is_another_exam = (record.exam or assignment.skills) and record.lesson != assignment.lesson
    if is_another_exam or (graded and graded.isdisjoint(usual)):
        kind = "exam" if assignment.skills else "lesson"
        raise CourseError(
            f"{out} already has a grades.csv that is not of {kind} {assignment.lesson}. "
            f"Give each {kind} a folder of its own."
        )
    record.lesson = assignment.lesson
    if isinstance(assignment, ExamAssignment):
        record.exam = str(assignment.folder.resolve())
        record.skills = [topic.skill for topic in assignment.exam.topics.values()]
        record.roster = [asdict(paper.person) for paper in assignment.exam.papers]
    if has_points:
        record.points = assignment.points
    elif not record.points:
        raise CourseError(f"{out} was graded with points of your own. Add that file as --points.")
    elif record.points != usual:
        return record, ["The points are those of the last run. To change them, add --points."]
    return record, []


def _forget(record: Record, names: Sequence[str]) -> list[str]:
    unknown = set(names) - {grade.student.name for grade in record.grades}
    record.grades = [grade for grade in record.grades if grade.student.name not in names]
    return [f"There is no student {name!r} to forget." for name in sorted(unknown)]


def _whose(
    files: list[File],
    path: Path,
    assignment: Assignment,
    record: Record,
    names_from: str | None,
    forget: Sequence[str],
    book: Gradebook | None,
) -> tuple[list[Submission], list[str]]:
    """Each student's files, and what needs saying."""
    known = {grade.student.name for grade in record.grades}
    if names_from is None and not isinstance(assignment, ExamAssignment):
        handout = assignment.handout.stem
        files = identity.under_their_owner(files, path, {*known, *forget}, handout=handout)
    download = Download(files, assignment.read, assignment.blank_notebook())
    submissions = download.submissions(names_from, known=known)
    left_out = a_few(download.left_out(submissions), most=8)
    notices = [f"Left out, as no student's: {left_out}."] if left_out else []
    if isinstance(assignment, ExamAssignment):
        submissions, remarks = hand_ins.by_student(
            submissions, assignment.exam, record.grades, book
        )
        return submissions, notices + remarks
    identity.check_spellings(submissions, known)
    if not book and any(each.student.system == lms.MOODLE for each in submissions):
        notices.append(
            "Only Moodle's grading worksheet says who was late, and who is in a group. To take "
            "that in, add it as --gradebook."
        )
    return submissions, notices


def _chooser(
    submissions: list[Submission], assignment: Assignment, record: Record, count: Sequence[str]
) -> Choose:
    """How to choose among a student's files. Whatever is unclear stops the run."""
    blank = assignment.blank_notebook()
    settled = {grade.fingerprint for grade in record.grades}
    choose = partial(assignment.choose, blank=blank, named=count, settled=settled)
    unused, undecided, mixed = set(count), [], []
    for submission in submissions:
        if count or len(submission.files) > 1 or submission.files[0].is_zip:
            tied = []
            try:
                chosen = choose(submission)
            except choice.UndecidedError as problem:
                tied = problem.names
            except UngradableError:
                continue
            else:
                unused.discard(chosen.file.name)
                if chosen.file.name in count or chosen.fingerprint in settled:
                    continue
            is_exam = isinstance(assignment, ExamAssignment)  # a paper says whose it is
            if not is_exam and (doubt := authors.doubt(submission, assignment.read, blank)):
                names, reason = doubt
                mixed.append(f"These {printable(reason)}: {_count_one_of(names)}")
            elif tied:
                undecided.append(_count_one_of(tied))
    questions = {
        "Some notebooks in one folder may be different people's, so nothing was graded. If they "
        "are, take each out of it, as a file or folder that is named after its student. If they "
        "are one student's, add the one that counts:": mixed,
        "Some students handed in notebooks with the same date and different answers, so nothing "
        "was graded. For each line, add the one that counts:": undecided,
    }
    if asked := ["\n  ".join([text, *lines]) for text, lines in questions.items() if lines]:
        raise CourseError("\n".join(asked))
    if unused:
        raise CourseError(
            f"--count {quoted(min(unused))} names no notebook that can count. Give one for a "
            "student, by its whole path within the download, as the class report shows it."
        )
    return choose


def _count_one_of(names: list[str]) -> str:
    return " or ".join(f"--count {quoted(name)}" for name in names)


def _marker(assignment: Assignment, record: Record) -> Marker:
    if isinstance(assignment, ExamAssignment):
        return partial(from_notebook.grade_notebook, assignment.exam)
    functions = right_functions(assignment.lesson)
    return lesson_marker(Key(assignment.unweighted(), record.seed, functions))
