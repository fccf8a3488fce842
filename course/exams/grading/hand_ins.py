"""Whose work an exam's notebook is. Its file says who handed it in, and its text whose paper."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from course.common.wording import a_few, printable, quoted
from course.errors import CourseError
from course.exams import notebooks
from course.exams.exam import Exam, Paper
from course.exams.grading.accounts import Accounts
from course.grading.results.gradebook import Gradebook
from course.grading.results.marks import ABSENT, GRADED, Grade
from course.grading.submissions import lms, notebook
from course.grading.submissions.file_names import COPY, is_nobody, personal_words, words
from course.grading.submissions.intake import File, with_zips_opened
from course.grading.submissions.notebook import Notebook, UngradableError
from course.grading.submissions.students import Student, Submission
from helpers.evaluation.reader.tables import plain


def read(file: File, exam: Exam, student: str | None) -> Notebook:
    """A notebook of this exam, which must be that student's own paper if one is named."""
    found = notebook.read_answers(file, dict.fromkeys(exam.topics, "value"))
    owner = _paper(found, exam).person.student
    if student not in (None, owner):
        raise UngradableError(
            "wrong paper",
            "This notebook is another student's paper. Each student has their own numbers, so only "
            "your own paper can be graded.",
            private=f"{file.name} is the paper of {owner}, so it earns nobody a score. Ask for the "
            f"student's own paper. If {owner} did hand it in, grade a copy named "
            f"{quoted(f'{owner}.ipynb')} with --forget {quoted(str(student))}.",
        )
    return found


def by_student(
    submissions: list[Submission], exam: Exam, earlier: Sequence[Grade], book: Gradebook | None
) -> tuple[list[Submission], list[str]]:
    """The submissions under the roster's names, and what needs saying."""
    accounts, named = Accounts(exam, book), _finder(exam)
    own: dict[Paper, list[Submission]] = defaultdict(list)
    unknown: dict[Paper, list[Submission]] = defaultdict(list)
    others, unclear = [], []
    for each in submissions:
        papers = set(_papers_in(each, exam))
        known = accounts.paper_of(each.student)
        fits = {known} if known else named(each.student, papers)
        fits = {paper for paper in fits if not accounts.rule_out(each.student, paper)}
        if len(fits) == 1:
            own[fits.pop()].append(each)
        elif fits and each.student.label:
            unclear.append(_could_be(each, fits))
        elif len(papers) == 1 and not accounts.rule_out(each.student, only := papers.pop()):
            unknown[only].append(each)
        else:
            others.append(each)
    for paper, parts in own.items():
        if len({each.student.account for each in parts} - {None}) > 1:
            unclear += [_could_be(each, {paper}) for each in parts]
    if unclear:
        raise CourseError(_cannot_tell(unclear, book))

    # Under a name that the roster lacks, a paper counts for its owner unless two people have it.
    files = {grade.student.name: grade.file for grade in earlier if grade.status == GRADED}
    taken_for = []
    for paper, (first, *more) in unknown.items():
        before = files.get(paper.person.student)
        if more or paper in own or (before and not _is_from(before, first)):
            others += [first, *more]
        else:
            own[paper].append(first)
            taken_for.append(f"{first.student.name} for {paper.person.student}")
    notice = (
        "Handed in under names that the roster lacks, and counted for whose paper it is: "
        f"{a_few(taken_for, most=len(taken_for))}."
    )
    found = [_as_one(paper, parts) for paper, parts in own.items()] + others
    return found, [notice] if taken_for else []


def absentees(exam: Exam, grades: Sequence[Grade]) -> list[Grade]:
    present = {grade.student.name for grade in grades}
    people = [paper.person for paper in exam.papers if paper.person.student not in present]
    return [Grade(person.as_student(), ABSENT) for person in people]


def _paper(found: Notebook, exam: Exam) -> Paper:
    code = notebooks.code_in("\n".join(cell.source for cell in found.text_cells + found.cells))
    if code is None:
        reason = f'{found.name} is not an exam paper: it has no line like "Paper {exam.code}-1".'
        raise UngradableError("wrong notebook", reason)
    if code not in exam.by_code:
        reason = f"{found.name} is paper {code}, which exam {exam.code} does not have."
        raise UngradableError("wrong exam", f"{reason} It must be graded with its own exam.")
    return exam.by_code[code]


def _papers_in(submission: Submission, exam: Exam) -> Iterator[Paper]:
    for file in with_zips_opened(submission.files)[0]:
        with suppress(UngradableError):
            if file.is_notebook:
                yield _paper(notebook.read_answers(file, {}), exam)


def _finder(exam: Exam) -> Callable[[Student, set[Paper]], set[Paper]]:
    """Find who on the roster a name could be, given the papers that were handed in under it."""
    spellings, by_word = defaultdict(set), defaultdict(set)
    for paper in exam.papers:
        parts = paper.person.name.split()
        # Canvas puts the last name first.
        turned = ["".join(parts[at:] + parts[:at]) for at in range(len(parts))]
        for spelling in filter(None, map(plain, [paper.person.student, paper.person.id, *turned])):
            spellings[spelling].add(paper)
        for word in words(paper.person.name):
            by_word[word].add(paper)
    handout = f"{exam.title} exam paper {exam.code}"

    def find(student: Student, papers: set[Paper]) -> set[Paper]:
        if not student.label and student.name in exam.by_student:
            return {exam.by_student[student.name]}
        name = student.label.name if student.label else COPY.sub("", student.name)
        own_words = [word for word in personal_words(name, besides=handout) if word.isalpha()]
        fits = spellings.get(plain(name)) or spellings.get("".join(own_words))
        if not fits and own_words:
            fits = set.intersection(*(by_word.get(word, set()) for word in own_words))
        fits = fits or set()
        if student.label:  # an account is one person's, whoever's paper came from it
            return fits
        if not fits and is_nobody(name, handout=handout):
            return papers
        return fits & papers or fits  # of namesakes, the one whose paper it is

    return find


def _could_be(submission: Submission, papers: set[Paper]) -> str:
    names = sorted(f"{paper.person.student}.ipynb" for paper in papers)
    return printable(f"  {submission.files[0].name}: {' or '.join(map(quoted, names))}")


def _cannot_tell(files: list[str], book: Gradebook | None) -> str:
    advice = (
        f"{book.sheet.path.name} has no id or address that tells them apart. Take"
        if book
        else "Add --gradebook with this assignment's Moodle worksheet or Canvas's export, whose "
        "addresses or ids may tell. Or take"
    )
    return (
        "Several students have one name, and nothing shows which of them handed in these files, so "
        f"nothing was graded. {advice} each file out of the download, look up who sent it, and "
        "grade it by itself under that student's name:\n" + "\n".join(files)
    )


def _is_from(file: str, submission: Submission) -> bool:
    label, account = lms.in_path(file), submission.student.account
    if label and account:
        return (label.system, label.id) == account
    return any(file.startswith(each.name) for each in submission.files)


def _as_one(paper: Paper, parts: list[Submission]) -> Submission:
    student = paper.person.as_student()
    label = next((each.student.label for each in parts if each.student.label), student.label)
    return Submission(replace(student, label=label), [f for each in parts for f in each.files])
