"""`metrics-course exam`: write a new exam's folder, or add students to one."""

import os
from collections.abc import Iterator
from pathlib import Path

from checkers.engine import catalog
from checkers.engine.files import write_whole
from checkers.questions.skill import Skill
from course.common import folders
from course.common.wording import a_few, printable, quoted
from course.errors import CourseError
from course.exams import answer_sheet, drawing, notebooks, printed, syllabus
from course.exams import exam as exams
from course.exams import roster as rosters
from course.exams.banks import canvas, moodle
from course.exams.exam import Exam

PAPERS = Path("students", "papers.html")
NOTEBOOKS = Path("students", "notebooks")
ANSWERS = Path("private", "answers.csv")
KEY = Path("private", "key.csv")


def exam(
    *,
    roster: Path | None,
    out: Path | None,
    lessons: list[str] | None = None,
    skills: list[str] | None = None,
    questions: int | None = None,
    add: bool = False,
    list_skills: bool = False,
) -> None:
    if list_skills:
        _list_skills(lessons)
    elif roster is None or out is None:
        raise CourseError("An exam needs --roster FILE and --out DIR.")
    elif add:
        if lessons or skills or questions:
            raise CourseError("With --add, leave out --lessons, --skills and --questions.")
        _add(roster, out)
    elif skills and not (lessons or questions):
        _create(syllabus.named(skills), roster, out)
    elif lessons and not skills:
        chosen = syllabus.of_lessons(lessons, questions or syllabus.USUAL_QUESTIONS)
        _create(chosen, roster, out)
    else:
        raise CourseError("Give either --lessons, with --questions if you like, or --skills.")


def _list_skills(lessons: list[str] | None) -> None:
    groups = syllabus.by_lesson(lessons)
    width = max(len(skill.name) for skills in groups.values() for skill in skills)
    for lesson, skills in groups.items():
        print(f"Lesson {lesson}: {catalog.lessons()[lesson]}")
        for skill in skills:
            print(f"  {skill.name:{width}}  {skill.title}{'' if skill.is_numeric else ' (letter)'}")


def _create(skills: list[Skill], roster: Path, out: Path) -> None:
    if (out / exams.FILE).exists():
        raise CourseError(
            f"{out} already holds an exam, and is left as it is. For a make-up exam, name a new "
            "folder. To give papers to students who have none, run: metrics-course exam --add "
            f"--roster {quoted(str(roster))} --out {quoted(str(out))}"
        )
    folders.require_unused(out)
    title = os.fsencode(out.resolve().name).decode(errors="replace")  # in any locale
    people = rosters.told_apart(rosters.read(roster))
    exam = drawing.with_papers(drawing.new_exam(title, skills), people)
    variants = drawing.bank_variants(exam)
    banks = {
        Path("private", "moodle.xml"): moodle.bank(f"{exam.title} {exam.code}", variants),
        Path("private", "canvas.zip"): canvas.bank(f"{exam.title} {exam.code}", variants),
    }
    folders.write_new(out, dict(_files(exam, out)) | banks)

    print(printable(f"Wrote exam {exam.code} to {out}. Papers: {len(exam.papers)}."))
    for question, topic in exam.topics.items():
        print(f"  {question:3}  Lesson {topic.lesson}  {topic.title} ({topic.skill})")
    print(f"Print {out / PAPERS}, or give each student their file from {out / NOTEBOOKS}.")
    print(f"Keep {out / 'private'} to yourself, with a copy: it holds the only keys.")


def _add(roster: Path, out: Path) -> None:
    exam = exams.read(out)
    sitting, people = [paper.person for paper in exam.papers], rosters.read(roster)
    known = rosters.same_people(people, sitting)
    new = rosters.told_apart([person for person in people if person not in known], sitting)
    changed = drawing.changed_questions(exam) if new else []
    exam = drawing.with_papers(exam, new)
    # exam.json goes first, since running this again writes the rest from it.
    files = {out / name: data for name, data in _files(exam, out)}
    outdated = folders.to_replace(files)
    for path, data in outdated.items():
        write_whole(path, data)

    if not new:
        print(f"Everyone in {roster} has a paper already.")
        if outdated:
            print(printable(f"Wrote again: {a_few(map(str, outdated))}."))
        return
    print(printable(f"Added: {a_few((person.student for person in new), most=8)}."))
    print(f"Their papers are the last in {out / PAPERS}. Nobody else's has changed.")
    if changed:
        print(
            f"This release of the course draws {', '.join(changed)} otherwise than the one that "
            "wrote the exam. The new papers have keys of their own, but compare their questions "
            "with the others' before you hand them out."
        )


def _files(exam: Exam, out: Path) -> Iterator[tuple[Path, bytes]]:
    """What `out` should hold. Whatever its pages, sheets and notebooks hold already stays."""
    yield exams.FILE, exam.to_bytes()
    for name, cell in {ANSWERS: answer_sheet.empty, KEY: answer_sheet.key}.items():
        yield name, answer_sheet.with_every_student(out / name, exam, cell)
    for name in (Path("private", "key.html"), PAPERS):
        yield name, printed.with_every_paper(out / name, exam)
    taken = set()
    for paper in exam.papers:
        stem = folders.file_stem(paper.person.student)
        if stem.casefold() in taken:
            stem += f" {paper.code}"
        taken.add(stem.casefold())
        name = NOTEBOOKS / os.fsdecode(f"{stem}.ipynb".encode())  # in any locale
        if not (out / name).exists():
            yield name, notebooks.notebook(exam, paper)
