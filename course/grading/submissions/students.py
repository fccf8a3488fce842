"""Whoever handed in, and what."""

from dataclasses import dataclass, field

from course.grading.submissions.intake import File
from course.grading.submissions.lms import Label


@dataclass
class Student:
    """One person, or a group."""

    name: str
    label: Label | None = None  # what Canvas or Moodle called their file
    is_late: bool = False
    people: list[tuple[str, str]] = field(default_factory=list)  # names and emails, from Moodle
    hides_group: bool = False  # Canvas named the work after a group, and gave one member's id

    @property
    def system(self) -> str | None:
        return self.label.system if self.label else None

    @property
    def account(self) -> tuple[str, str] | None:
        return (self.label.system, self.label.id) if self.label else None

    @property
    def order(self) -> tuple[str, str]:
        return self.name.casefold(), self.name


@dataclass
class Submission:
    student: Student
    files: list[File]
