"""The columns of a term's table, and which exams share one."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from course.common.wording import a_few, printable, quoted
from course.errors import CourseError

Pairs = list[list[Path]]  # of output folders


@dataclass(frozen=True)
class Entry:
    """One person's score in one folder."""

    out: Path
    name: str
    identity: str  # what tells them from a namesake, if anything does
    score: float | None
    is_late: bool


@dataclass(eq=False)
class Column:
    """One assignment. Its sections may have a folder each."""

    max_score: float
    folders: list[Path] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)  # of an exam

    @property
    def kind(self) -> str:
        return "exam" if self.skills else "lesson"

    @property
    def title(self) -> str:
        return "+".join(out.resolve().name for out in self.folders)

    @property
    def scored(self) -> int:
        return sum(entry.score is not None for entry in self.entries)

    @property
    def main_folder(self) -> Path:
        """That of the exam itself, and not of its make-up."""
        scores = Counter(entry.out for entry in self.entries if entry.score is not None)
        return max(self.folders, key=lambda out: scores[out])


def with_make_ups(columns: list[Column], *, same: Pairs, apart: Pairs) -> list[Column]:
    """Exams of the same skills and points share a column, unless somebody has a score in both."""
    for folders in same:
        exam, other = (_exam_in(folder, columns) for folder in folders)
        if other is not exam:
            _check_joinable(exam, other)
            _join(exam, other)
            columns.remove(other)
    separate = [{_exam_in(folder, columns) for folder in folders} for folders in apart]
    joined: list[Column] = []
    for column in columns:
        kind = (column.skills, column.max_score)
        alike = [
            other
            for other in joined
            if other.skills
            and (other.skills, other.max_score) == kind
            and {other, column} not in separate
        ]
        if first := next((other for other in alike if not _scored_in_both(other, column)), None):
            _join(first, column)
        else:
            joined.append(column)
    exams = [column for column in joined if column.skills]
    for exam in exams:
        exam.entries = _one_each(exam.entries)
    for_everyone = {_exam_in(folder, exams) for folders in apart for folder in folders}
    exams.sort(key=lambda exam: exam.scored, reverse=True)
    for at, exam in enumerate(exams):
        if exam not in for_everyone:
            _check_not_a_make_up(exam, exams[:at])
    return joined


def _exam_in(folder: Path, columns: list[Column]) -> Column:
    for column in columns:
        if column.skills and folder.resolve() in map(Path.resolve, column.folders):
            return column
    raise CourseError(f"{folder} is not among the exams to total.")


def _join(exam: Column, other: Column) -> None:
    exam.folders += other.folders
    exam.entries += other.entries


def _check_not_a_make_up(exam: Column, larger: list[Column]) -> None:
    """A make-up in a column of its own would give the rest of the class a 0."""

    def is_missed(other: Column) -> bool:
        usual_share = 0.8 if other.skills == exam.skills else 0.5  # half a class may resit
        return len(_scored_in_both(exam, other)) < usual_share * other.scored

    def other_skills(other: Column) -> int:
        return (Counter(exam.skills) - Counter(other.skills)).total()

    def both(other: Column) -> str:
        return " ".join(quoted(str(column.main_folder)) for column in (other, exam))

    if firsts := sorted(filter(is_missed, larger), key=other_skills):
        offers = "".join(
            f"  If it is a make-up or resit of {first.title}, add --same-exam {both(first)}\n"
            for first in firsts
        )
        raise CourseError(
            f"Many students have no score in {exam.title}, so nothing was written.\n{offers}"
            f"  If everyone had to sit it, add --two-exams {both(firsts[0])}"
        )


def _check_joinable(one: Column, other: Column) -> None:
    titles = f"{one.title} and {other.title}"
    if one.max_score != other.max_score:
        raise CourseError(
            f"{titles} are out of {one.max_score:g} and {other.max_score:g} points, so nothing was "
            "written. Grade them with the same --points, or with files that add up to the same."
        )
    if both := _scored_in_both(one, other):
        raise CourseError(
            f"{titles} both have a score for {printable(a_few(both, most=8))}, so nothing was "
            "written. Drop each score that should not count: grade its folder again without a "
            "path, and add --forget with the student's name. If it came from a sheet, empty their "
            "row too, or grading that sheet again brings it back."
        )


def _scored_in_both(one: Column, other: Column) -> list[str]:
    has_score = _has_score_in(other.entries)
    return [entry.name for entry in one.entries if entry.score is not None and has_score(entry)]


def _one_each(entries: list[Entry]) -> list[Entry]:
    """Whoever missed an exam or its make-up is in both folders, and their score is what counts."""
    has_score = _has_score_in(entries)
    missed = {entry.name: entry.out for entry in entries if not has_score(entry)}
    return [
        entry
        for entry in entries
        if entry.score is not None or (missed.get(entry.name) == entry.out and not has_score(entry))
    ]


def _has_score_in(entries: list[Entry]) -> Callable[[Entry], bool]:
    identities = defaultdict(set)
    for entry in entries:
        if entry.score is not None:
            identities[entry.name].add(entry.identity)

    def has_score(entry: Entry) -> bool:
        found = identities[entry.name]
        return bool(found & {entry.identity, ""} if entry.identity else found)

    return has_score
