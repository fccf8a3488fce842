"""`metrics-course export gradescope`, and the autograder that it writes when Gradescope runs it."""

import hashlib
import json
import math
import sys
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import psutil

from checkers.engine.files import write_whole
from course.common import sheets
from course.common.zips import zipped
from course.errors import CourseError
from course.grading import assignment as assignments
from course.grading import limits
from course.grading.assignment import Assignment
from course.grading.results.marks import Grade
from course.grading.results.record import new_seed
from course.grading.run.batch import grade_all, lesson_marker
from course.grading.run.key import Key, right_functions
from course.grading.run.worker_pool import Pool, in_a_container
from course.grading.submissions import intake
from course.grading.submissions.students import Student, Submission
from course.release import students_copy

SCRIPTS = ["setup.sh", "run_autograder"]
MEMORY_LIMITS = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]


def export(
    system: str, *, lesson: str, out: Path, points: Path | None = None, time_limit: float = 60
) -> None:
    assignment = assignments.load(lesson, points)
    if out.exists():
        raise CourseError(f"{out} is already there, and is left as it is. Name a new file.")
    entries = {f"course/{name}": data for name, data in students_copy().items()}
    settings = {
        "assignment": vars(assignment),
        "time_limit": time_limit,
        "seed": new_seed(),
        "right_functions": right_functions(assignment.lesson),
    }
    entries["assignment.json"] = json.dumps(settings, indent=1).encode()
    for name in SCRIPTS:
        script = files("course.grading").joinpath("templates", name).read_text(encoding="utf-8")
        entries[name] = script.encode("utf-8")  # with Unix line ends, even from Windows

    write_whole(out, zipped(entries, executable=SCRIPTS))
    automatic = sum(assignment.points[e.name] for e in assignment.exercises if e.kind != "written")
    print(f"Wrote {out}. On Gradescope, set the autograder's points to {sheets.shown(automatic)}.")
    seconds = limits.on_gradescope(time_limit, 0).notebook + limits.OWN_SECONDS
    if seconds > limits.GRADESCOPE_SECONDS:
        print(f"For this time limit, set its timeout to {math.ceil(seconds / 60)} minutes or more.")
    print("Keep the zip from students: it holds your grading seed.")


def autograde(root: Path) -> None:
    """Grade the one submission in Gradescope's layout under `root`."""
    settings = json.loads((root / "source" / "assignment.json").read_bytes())
    assignment = Assignment(**settings["assignment"])
    allowance = limits.on_gradescope(settings["time_limit"], _container_bytes())
    with intake.handed_in(root / "submission", out=root / "results") as handed_in, _pool() as pool:
        key = Key(assignment, _seed_for(handed_in, settings["seed"]), settings["right_functions"])
        submission = Submission(Student("student"), handed_in)
        choose = partial(assignment.choose, blank=assignment.blank_notebook())
        [grade] = grade_all([submission], choose, lesson_marker(key), pool, allowance)
    report = json.dumps(results(grade, assignment), indent=1)
    write_whole(root / "results" / "results.json", report.encode("utf-8"))


def _seed_for(handed_in: list[intake.File], seed: int) -> int:
    """Students see a failing input and may hand in again, so changed work meets new inputs."""
    digest = hashlib.sha256(str(seed).encode())
    for file in sorted(handed_in, key=lambda file: file.name):
        with suppress(CourseError):
            digest.update(file.read())
    return int.from_bytes(digest.digest())


def _container_bytes() -> int:
    for path in MEMORY_LIMITS:
        with suppress(OSError, ValueError):
            size = int(Path(path).read_bytes())
            if size < psutil.virtual_memory().total:  # or it stands for "no limit"
                return size
    return limits.GRADESCOPE_BYTES


def _pool() -> Pool:
    """The container holds only this student's work. The grade is what is left to protect."""
    way, pool = in_a_container()
    if way == 1:
        print("Landlock does not work here. The notebook runs as nobody, without a network.")
    elif way == 2:
        print("This container has no sandbox. The notebook runs as nobody, with the network.")
    return pool


def results(grade: Grade, assignment: Assignment) -> dict[str, Any]:
    tests = []
    for exercise in assignment.exercises:
        if (mark := grade.marks.get(exercise.name)) is None:
            continue
        test: dict[str, object] = {"name": exercise.name, "visibility": "visible"}
        if exercise.kind == "written":
            test.update(score=0, max_score=0, output=mark.text or mark.message)
        else:
            test.update(score=mark.points, max_score=assignment.points[exercise.name])
            test.update(status="passed" if mark.status == "correct" else "failed")
            test.update(output=mark.message)
        tests.append(test)
    if grade.private_notes:
        output = "\n".join(grade.private_notes)
        tests.append({"name": "For the instructor", "visibility": "hidden", "output": output})
    lines = grade.notes + grade.errors
    if grade.score is None:  # Gradescope has no empty score
        lines.insert(0, f"NOT GRADED ({grade.status}). Put this right, and hand in again.")
    formats = {"output_format": "text", "test_output_format": "text"}
    return {"score": grade.score or 0, "output": "\n".join(lines), **formats, "tests": tests}


if __name__ == "__main__":
    autograde(Path(sys.argv[1]))
