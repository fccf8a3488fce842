"""An exam as the thing that is being graded."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from checkers.engine.exercise import Exercise
from checkers.questions.question import Question
from course.errors import CourseError
from course.exams import exam as exams
from course.exams import notebooks
from course.exams.exam import Exam
from course.exams.grading import hand_ins, matches
from course.grading.assignment import Assignment, read_points
from course.grading.results.marks import Grade, Match
from course.grading.submissions.choice import Chosen
from course.grading.submissions.intake import File
from course.grading.submissions.notebook import Cell, Notebook
from course.grading.submissions.students import Submission


class Asked(Exercise):
    """What the class report needs of a question. Each student's own version does the judging."""

    kind = "value"


@dataclass(frozen=True)
class ExamAssignment(Assignment):
    """Its `lesson` is the exam's code."""

    exam: Exam
    folder: Path

    @property
    def name(self) -> str:
        return f"Exam {self.exam.code}"

    @property
    def exercises(self) -> list[Exercise]:
        topics = {name: self.exam.topics[name] for name in self.points}
        return [Asked(n, f"Lesson {t.lesson}: {t.section}", hints=()) for n, t in topics.items()]

    @property
    def skills(self) -> dict[str, str]:
        return {name: topic.title for name, topic in self.exam.topics.items()}

    def question(self, student: str, name: str) -> Question | None:
        paper = self.exam.by_student.get(student)
        return paper.questions[name] if paper else None

    def matches(self, grades: Sequence[Grade]) -> list[Match]:
        return matches.find(self.exam, grades)

    def read(self, file: File, student: str | None = None) -> Notebook:
        return hand_ins.read(file, self.exam, student)

    def choose(
        self,
        submission: Submission,
        *,
        blank: Notebook,
        named: Collection[str] = (),
        settled: Collection[str] = (),
    ) -> Chosen:
        """Each student was handed a text of their own."""
        if paper := self.exam.by_student.get(submission.student.name):
            texts = notebooks.texts(self.exam, paper)
            blank = replace(blank, text_cells=[Cell(0, text) for text in texts])
        return super().choose(submission, blank=blank, named=named, settled=settled)

    def blank_notebook(self) -> Notebook:
        answers = {name: notebooks.blank(name) for name in self.exam.topics}
        cells = [Cell(0, source) for source in answers.values()]
        return Notebook(f"{self.title} exam paper.ipynb", cells, answers=answers)

    def usual(self) -> Assignment:
        return replace(self, points=dict.fromkeys(self.exam.topics, 1))

    def unweighted(self) -> Assignment:
        return self.usual()


def load(folder: Path, points_file: Path | None = None) -> ExamAssignment:
    exam = exams.read(folder)
    own = read_points(points_file, list(exam.topics)) if points_file else {}
    points = {name: own.get(name, 1) for name in exam.topics if own.get(name, 1)}
    if not points:
        raise CourseError(f"{points_file} leaves {exam.title} with no points to earn.")
    return ExamAssignment(exam.code, exam.title, points, exam, folder)
