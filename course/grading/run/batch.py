"""Grade many students at once, one to each worker."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from threading import Lock

from tqdm import tqdm

from course.grading import limits
from course.grading.results.marks import Grade
from course.grading.run import beside, remarks, second_run
from course.grading.run.container.pool import Containers
from course.grading.run.doubts import doubts
from course.grading.run.judge import Judge
from course.grading.run.key import Key
from course.grading.run.readings import other_readings
from course.grading.run.runner import Runner
from course.grading.run.worker_pool import Pool
from course.grading.submissions import lms
from course.grading.submissions.borrowed import borrowed
from course.grading.submissions.choice import Chosen
from course.grading.submissions.fingerprint import fingerprint
from course.grading.submissions.intake import File
from course.grading.submissions.notebook import Notebook, UngradableError
from course.grading.submissions.students import Student, Submission

Choose = Callable[[Submission], Chosen]
Marker = Callable[[Student, Notebook, Runner], Grade]


def lesson_marker(key: Key) -> Marker:
    handout, questions = key.assignment.blank_notebook(), key.questions()

    def mark(student: Student, notebook: Notebook, runner: Runner) -> Grade:
        judge = Judge(key, notebook, handout)
        run = runner.run(questions)
        verdicts = second_run.reconsidered(judge.verdicts(run), run, judge, runner)
        readings = other_readings(verdicts, run, judge, runner)
        marks = judge.marks(verdicts)
        for name, code in borrowed(marks, notebook, runner.folder.contents).items():
            marks[name].borrowed = code
        return Grade(
            student,
            marks=marks,
            notes=remarks.notes(run, notebook),
            errors=remarks.errors(run, notebook),
            private_notes=doubts(verdicts, run, judge, readings),
        )

    return mark


def grade_all(
    submissions: list[Submission],
    choose: Choose,
    mark: Marker,
    pool: Pool | Containers,
    allowance: limits.Allowance,
) -> list[Grade]:
    one_at_a_time = Lock()  # reading may hold a large file in memory

    def grade_one(submission: Submission) -> Grade:
        chosen = None
        try:
            with one_at_a_time:
                chosen = choose(submission)
                folder = beside.gather(chosen)
            with pool.borrow() as worker:
                runner = Runner(chosen.notebook.cells, folder, worker, pool.is_closing, allowance)
                grade = mark(submission.student, chosen.notebook, runner)
        except UngradableError as problem:
            grade = Grade(submission.student, problem.status, notes=[problem.reason])
            grade.private_notes = problem.private_notes
        else:
            grade.notes = chosen.notebook.notes + folder.notes + grade.notes
        _note_origin(grade, submission.files, chosen)
        return grade

    with pool.borrow() as worker:
        worker.wait_until_ready()  # if it cannot confine, say so before anything else
    threads = ThreadPoolExecutor(pool.size)
    try:
        futures = [threads.submit(grade_one, submission) for submission in submissions]
        for future in tqdm(as_completed(futures), "Grading", len(futures), unit=" notebooks"):
            future.result()
        return [future.result() for future in futures]
    finally:
        pool.is_closing.set()
        threads.shutdown(cancel_futures=True)


def _note_origin(grade: Grade, files: list[File], chosen: Chosen | None) -> None:
    """Keep what a later run needs to tell this work from a resubmission."""
    if not files:  # only on Gradescope
        return
    file = chosen.file if chosen else max(files, key=lambda file: (file.modified, file.name))
    grade.file, grade.modified = file.name, file.modified
    grade.fingerprint = chosen.fingerprint if chosen else fingerprint(sorted(f.size for f in files))
    for name, mark in grade.marks.items():
        mark.source = chosen.notebook.answers.get(name, "") if chosen else ""
    label = lms.in_path(file.name)
    if label and (label.system, label.id) == grade.student.account:
        grade.student = replace(grade.student, label=label, is_late=label.is_late)
