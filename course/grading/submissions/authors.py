"""Tell one student's versions from two people's notebooks that lie in one folder."""

import json
from contextlib import suppress
from itertools import combinations

from course.grading.submissions.file_names import UNFINISHED, stem, words
from course.grading.submissions.intake import File, with_zips_opened
from course.grading.submissions.notebook import Notebook, Reader, UngradableError
from course.grading.submissions.students import Submission


def doubt(submission: Submission, read: Reader, blank: Notebook) -> tuple[list[str], str] | None:
    """The notebooks that may not all be one person's, and why."""
    if submission.student.label:  # Canvas or Moodle says whose they are
        return None
    attempts = []
    for file in with_zips_opened(submission.files)[0]:
        with suppress(UngradableError):
            if file.is_notebook and UNFINISHED.isdisjoint(words(file.parts[-1])):
                attempts.append((file, _lines(read(file)) - _lines(blank), _python(file)))
    names = sorted(file.name for file, lines, _ in attempts if lines)
    owner = set(words(submission.student.name))
    for (one, ours, python), (other, theirs, their_python) in combinations(attempts, 2):
        is_signed = all(owner <= set(words(stem(file.name))) for file in (one, other))
        if is_signed or not (ours and theirs):
            continue
        if python and their_python and python != their_python:
            return names, f"were run on Python {python} and {their_python}"
        # By length, since short right answers coincide. A later version keeps most of the earlier.
        if _length(ours & theirs) < min(_length(ours), _length(theirs)) * 2 / 3:
            return names, "have answers that are worded differently"
    return None


def _lines(notebook: Notebook) -> set[str]:
    lines = "\n".join(notebook.answers.values()).split("\n")
    return {line.strip() for line in lines} - {""}


def _length(lines: set[str]) -> int:
    return sum(map(len, lines))


def _python(file: File) -> str:
    match json.loads(file.read()):
        case {"metadata": {"language_info": {"version": str(version)}}}:
            return version[:20]
    return ""
