"""Keep a run from making two students of one, or one of two."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from course.common.sheets import loosely
from course.common.wording import a_few, quoted
from course.errors import CourseError
from course.grading.results.marks import Grade
from course.grading.submissions.file_names import is_nobody, other_person, stem
from course.grading.submissions.intake import File, tidy
from course.grading.submissions.students import Submission


def under_their_owner(
    files: list[File], path: Path, known: Collection[str], *, handout: str
) -> list[File]:
    """`path` may be one student's own folder or zip, whose name the files then need."""
    path = path.resolve()
    is_one_notebook = path.is_file() and files[0].name == tidy(path.name)
    holder = path.parent if is_one_notebook else path
    owner = tidy(holder.name if holder.is_dir() else holder.stem)
    work = [file for file in files if file.is_notebook or file.is_zip]
    names = {stem(file.parts[0]) for file in work}
    is_nameless = all(is_nobody(name, handout=handout) for name in names)
    if is_nobody(owner, handout=handout) or owner in names or names.intersection(known):
        return files
    if loosely(owner) in map(loosely, known):
        is_theirs = is_nameless or not is_one_notebook
    else:  # a folder within, such as `subs`, may hold the whole class
        is_theirs = is_nameless and not is_one_notebook and all(len(f.parts) == 1 for f in work)
        if is_theirs and len(work) > 1:
            raise CourseError(
                f"{a_few(sorted(file.name for file in work))} name no student, so nothing was "
                f"graded. If they are all {owner}'s, put {path.name} into an empty folder, and "
                "grade that. If each is another student's, add --names-from 1."
            )
    return [replace(file, parts=(owner, *file.parts)) for file in files] if is_theirs else files


def check_spellings(submissions: list[Submission], known: Collection[str]) -> None:
    """manual.csv takes `Bob` for `bob`, and a spreadsheet makes `7` of `007`."""
    spellings = {loosely(name): name for name in known}
    for each in submissions:
        name = each.student.name
        other = spellings.setdefault(loosely(name), name)
        if other != name and name not in known and each.student.label is None:
            raise CourseError(
                f"{name} and {other} may be one student, so nothing was graded. If they are, "
                f"write {quoted(other)} for {quoted(name)} in the name of {each.files[0].name}. If "
                "not, add something to that name, such as an initial."
            )


def check_resubmissions(
    fresh: list[Grade], earlier: list[Grade], *, handout: str, named: Collection[str]
) -> None:
    """Two people may each send a `hw.ipynb`, or be in a folder `A`. Neither replaces the other."""
    by_name = {grade.student.name: grade for grade in earlier}
    for new in fresh:
        name = new.student.name
        old = by_name.get(name)
        if not old or new.file in named or new.fingerprint in (old.fingerprint, *old.replaced):
            continue
        was, now = (set(other_person(each.file, name, handout=handout)) for each in (old, new))
        is_another = not (new.student.label or was <= now or now <= was)
        if is_another or (old.fingerprint and is_nobody(name, handout=handout)):
            raise CourseError(
                f"Other work was graded under the name {name} before: {old.file}. If {new.file} is "
                "somebody else's, name it after its student, and grade it by itself. To replace "
                f"that work, add --forget {quoted(name)}."
            )
