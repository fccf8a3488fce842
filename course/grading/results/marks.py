"""What a student earned."""

import re
from dataclasses import dataclass, field, replace

from course.grading.submissions.fingerprint import fingerprint
from course.grading.submissions.students import Student

GRADED, ABSENT = "graded", "absent"
TO_MARK, TO_GRADE, TO_TYPE = "to mark", "to grade again", "to type in"
UNLESS_MARKED = "It earns nothing unless it is marked by hand."  # ends a note on one answer
ON_ONE_ANSWER = re.compile(r"(?:The saved output says that )?`(\w+)`")  # opens a private note
WRONG_VALUE = re.compile(r"Your answer is `.*?`")  # the same code may give another


@dataclass(slots=True)
class Mark:
    status: str  # as in the Result of a check
    message: str
    points: float | None  # None until the instructor marks it
    mistake: str | None = None  # its title
    causes: list[str] = field(default_factory=list)  # wrong answers that this one fails for
    text: str = ""  # a written answer
    source: str | None = None  # the code that gives the answer, if that is known
    borrowed: str | None = None  # the helpers, modules and files that it uses, if that is known
    is_manual: bool = False
    comment: str = ""
    value: float | str | None = None  # what an answer in an exam comes to
    sheets: dict[str, float] = field(default_factory=dict)  # each that has it typed in -> its date


@dataclass(frozen=True)
class Match:
    """Wrong numbers of one student that are the key of another's paper."""

    student: str
    other: str
    questions: list[str]
    wrong: int  # all of the student's wrong numbers
    as_good: int  # further papers whose keys have as many of them
    chance: float  # that some paper's key has as many, for a student who works alone
    is_rare: bool  # even in a class of this size

    @property
    def how_common(self) -> str:
        if self.chance > 0.5:
            return "most students"
        if self.chance < 1e-6:
            return "under 1 in a million students"
        return f"about 1 in {float(f'{1 / self.chance:.1g}'):,.0f} students"


@dataclass
class Grade:
    student: Student
    status: str = GRADED
    file: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # for the instructor and the student
    private_notes: list[str] = field(default_factory=list)  # for the instructor alone
    errors: list[str] = field(default_factory=list)  # statements that failed; for the student
    adjustments: list[tuple[float, str]] = field(default_factory=list)  # points, and the reason
    # Which work this is, so that later runs can tell it from a resubmission.
    fingerprint: str = ""
    modified: float = 0
    replaced: list[str] = field(default_factory=list)  # the fingerprints of earlier work
    former_names: list[str] = field(default_factory=list)  # which manual.csv may still use
    answer_ids: dict[str, str] = field(default_factory=dict)  # what marks by hand are tied to
    former_ids: list[str] = field(default_factory=list)  # those of answers that were replaced

    @property
    def adjustment(self) -> float:
        return sum(points for points, _ in self.adjustments)

    @property
    def score(self) -> float | None:
        earned = sum(mark.points or 0 for mark in self.marks.values())
        return max(earned + self.adjustment, 0) if self.status == GRADED else None

    @property
    def untyped(self) -> list[str]:
        """The questions of an exam's row that no sheet has filled in yet."""
        if not any(mark.sheets for mark in self.marks.values()):
            return []
        return [name for name, mark in self.marks.items() if not (mark.source or mark.is_manual)]

    def waiting(self, worth: dict[str, float]) -> dict[str, str]:
        """The answers that keep the score from being final, and what is still to do for each."""
        needs = {
            name: TO_MARK if mark.text else TO_GRADE
            for name, mark in self.marks.items()
            if mark.points is None and worth[name]
        }
        return needs | dict.fromkeys(self.untyped, TO_TYPE)

    def drop_settled_notes(self) -> None:
        waiting = tuple(f"`{name}`" for name, mark in self.marks.items() if mark.points is None)
        self.notes = [
            note
            for note in self.notes
            if note.startswith(waiting) or not note.endswith(UNLESS_MARKED)
        ]
        unsettled = {name for name, mark in self.marks.items() if not mark.is_manual}
        self.private_notes = [
            note
            for note in self.private_notes
            if not (about := ON_ONE_ANSWER.match(note)) or about[1] in unsettled
        ]

    def weighted(self, worth: dict[str, float]) -> "Grade":
        """A copy to add marks to. The record has each exercise's points as a share of 1."""
        marks = {}
        for name in worth if self.status == GRADED else ():
            mark = self.marks.get(name, Mark("ungraded", "", None))
            points = None if mark.points is None else mark.points * worth[name]
            marks[name] = replace(mark, points=points)
        return replace(self, marks=marks, notes=list(self.notes), adjustments=[])

    def name_answers(self, exercises: list[str]) -> None:
        """Give each answer an id. It starts with a letter, so a spreadsheet leaves it alone."""
        for name in exercises:
            answer: object = self.fingerprint  # of a file that could not be graded
            if mark := self.marks.get(name):
                code = [mark.source, mark.borrowed] if mark.borrowed else [mark.source]
                answer = mark.text.split() or (
                    *code,
                    mark.status,
                    *WRONG_VALUE.findall(mark.message),
                )
            self.answer_ids.setdefault(name, "a" + fingerprint(self.student.name, name, answer))
