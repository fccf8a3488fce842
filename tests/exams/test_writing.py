"""`metrics-course exam`: the skills, the roster, the files, and adding a student."""

import itertools
import json
import re
import shlex
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from checkers.engine import catalog
from course import release
from course.exams import drawing, roster, syllabus
from course.exams import exam as exams
from tests.exams.sitting import CANVAS, CLASS, MOODLE, Sitting, saved
from tests.grading.classroom import files_in, page_text, rows, run

LESSONS = [f"{number:02}" for number in range(1, 10)]


def people(*names):
    return [roster.Person(name, name) for name in names]


def add(sitting, text):
    return run("exam", "--add", "--roster", saved(sitting.roster, text), "--out", sitting.folder)


@pytest.mark.parametrize("count", [3, 4, 5, 12, 29, 60])
def test_skills_are_spread_evenly_and_mostly_numeric(count):
    for lessons in itertools.combinations(LESSONS, 3):
        skills = syllabus.of_lessons(lessons, count)
        shares = Counter(skill.lesson for skill in skills)
        assert (len(skills), tuple(shares)) == (count, lessons)
        assert max(shares.values()) - min(shares.values()) <= 1
        assert sum(skill.is_numeric for skill in skills) >= 0.8 * count


def test_numbers_depend_on_the_seed_and_the_student_alone():
    exam = drawing.new_exam("exam", syllabus.of_lessons(["02"], 12))
    ann, bob = drawing.with_papers(exam, people("ann", "bob")).papers
    assert (
        drawing.with_papers(exam, people("cy", "dee", "ann")).papers[2].questions == ann.questions
    )
    assert bob.questions != ann.questions
    assert len({question.text for question in ann.questions.values()}) == 12


def test_copying_a_neighbour_earns_at_most_a_tenth():
    exam = drawing.new_exam("exam", syllabus.of_lessons(LESSONS, 60))
    papers = drawing.with_papers(replace(exam, seed="fixed"), people(*"abcdefghij")).papers
    earned = [
        question.judge(other.questions[name].key).points
        for own, other in itertools.permutations(papers, 2)
        for name, question in own.questions.items()
    ]
    assert sum(earned) / len(earned) <= 0.1


def test_every_skill_is_stored_whole(tmp_path):
    exam = drawing.new_exam("exam", list(catalog.skills().values()))
    exam = drawing.with_papers(exam, people("ann"))
    (tmp_path / "private").mkdir()
    (tmp_path / exams.FILE).write_bytes(exam.to_bytes())
    for name, stored in exams.read(tmp_path).papers[0].questions.items():
        drawn = exam.papers[0].questions[name]
        assert stored.text == drawn.text
        for value in [drawn.key, *(wrong.value for wrong in drawn.wrong_answers)]:
            assert stored.judge(value) == drawn.judge(value)


def test_a_make_up_has_the_same_skills_and_other_numbers(tmp_path):
    command = ["exam", "--lessons", "1", "02", "--roster", saved(tmp_path / "class.csv", CLASS)]
    assert [run(*command, "--out", tmp_path / name) for name in "ab"] == [0, 0]
    first, second = exams.read(tmp_path / "a"), exams.read(tmp_path / "b")
    assert len(first.topics) == 12
    assert first.topics == second.topics
    assert first.papers[0].questions != second.papers[0].questions


def test_students_files_hold_no_key_and_no_seed(midterm):
    handed_out = b"".join(files_in(midterm.folder / "students").values()).decode()
    assert midterm.exam.seed not in handed_out
    for question in midterm.questions("Ann Smith").values():
        assert question.body[0][:30] in page_text(midterm.folder / "students" / "papers.html")
        assert not any(step in handed_out for step in question.steps)
        assert question.form != "share" or question.written(question.key) not in handed_out


def test_a_notebook_is_valid_and_runs_untouched(midterm):
    notebook = nbformat.read(midterm.folder / "students/notebooks/Ann Smith.ipynb", as_version=4)
    nbformat.validate(notebook)
    names = {}
    exec("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"), {}, names)
    assert names == dict.fromkeys(["q1", "q2", "q3", "q4", "q5"], ...)


def test_names_stay_text_and_make_safe_files(tmp_path):
    sitting = Sitting(tmp_path / "exam", "student\n=<b>x</b>\n../up\na/b\na:b\nCON\n")
    assert len(list((sitting.folder / "students" / "notebooks").glob("*.ipynb"))) == 5
    assert not any(b"<b>x" in data for data in files_in(sitting.folder / "students").values())
    assert rows(sitting.sheet)[0]["student"] == "'=<b>x</b>"
    assert set(sitting.grade(sitting.folder / "private" / "key.csv").values()) == {"5"}


@pytest.mark.parametrize(
    ("text", "students"),
    [
        (CANVAS, ["smithann_11", "smithann_12", "jonesbob_13"]),
        (MOODLE, ["Ann Smith_21", "Ann Smith_22", "Bob Jones_23"]),
        ("student,id\nAnn,1\nann,2\nBob,3\n", ["Ann_1", "ann_2", "Bob"]),
        ("Class of May;\n\nStudent;Room\n\nSmith, Ann;4\n", ["Smith, Ann"]),
        ("Class of May\n\nStudent\nAnn\n\nBob\n", ["Ann", "Bob"]),
        ("First name,Last name,Email address\nAnn,Smith,a@example.org\n", ["Ann Smith"]),
    ],
)
def test_rosters(tmp_path, text, students):
    found = roster.told_apart(roster.read(saved(tmp_path / "class.csv", text)))
    assert [person.student for person in found] == students


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("student\nAnn\nBob\nann\n", "--lessons 02", "Rows 2, 4 of class.csv have the same"),
        ("name\nAnn\n", "--lessons 02", "needs a header row with student"),
        ("student\n", "--lessons 02", "has no students"),
        (CLASS, "--lessons 10", "Lesson 10 has no skills"),
        (CLASS, "--lessons 01 02 --questions 1", "at least --questions 2"),
        (CLASS, "--lessons 02 --questions 61", "at most 60"),
        (CLASS, "--skills recal", "--list-skills"),
        (CLASS, "--skills recall impossible_f1", "add 3 more"),
        (CLASS, "--skills recall --lessons 02", "either"),
    ],
)
def test_what_is_refused_writes_nothing(tmp_path, capsys, text, options, message):
    path = saved(tmp_path / "class.csv", text)
    assert run("exam", *options.split(), "--roster", path, "--out", tmp_path / "exam") == 1
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [path]


def test_skills_are_listed(capsys):
    assert run("exam", "--list-skills") == 0
    assert re.findall(r"(?m)^  (\w+)", capsys.readouterr().out) == list(catalog.skills())


def test_an_exam_is_never_overwritten_and_its_advice_adds_a_student(midterm, capsys):
    midterm.type_in("Bob Jones", separator=";", q1="0,5")
    papers = midterm.folder / "students" / "papers.html"
    papers.write_bytes(papers.read_bytes().replace(b"<h1>midterm", b"<h1>Midterm, room 4"))
    before, keys = files_in(midterm.folder), midterm.keys("Ann Smith")
    saved(midterm.roster, CLASS.replace("Ann Smith", "Abe\nANN SMITH"))
    assert run("exam", "--lessons", "02", "--roster", midterm.roster, "--out", midterm.folder) == 1
    assert files_in(midterm.folder) == before

    advice = shlex.split(capsys.readouterr().err.partition("metrics-course exam")[2])
    assert run("exam", *advice) == 0
    after = files_in(midterm.folder)
    assert after.keys() - before.keys() == {"students/notebooks/Abe.ipynb"}
    assert after["private/answers.csv"] == before["private/answers.csv"] + b"Abe;;;;;\r\n"
    assert after["students/papers.html"].startswith(before["students/papers.html"][:-20])
    assert after["students/papers.html"].count(b"<article") == 4
    assert after["students/papers.html"].count(b"To print on both sides") == 1
    assert midterm.keys("Ann Smith") == keys
    assert "otherwise" not in capsys.readouterr().out
    assert run("exam", *advice) == 0
    assert files_in(midterm.folder) == after


def test_a_late_namesake_and_a_new_moodle_worksheet(tmp_path):
    sitting = Sitting(tmp_path / "exam", MOODLE)
    later = MOODLE.replace("Participant 2", "Participant 3")
    assert add(sitting, later + "Participant 34,Bob Jones,bob2@example.org,,,100.00,-\n") == 0
    assert list(sitting.exam.by_student)[2:] == ["Bob Jones_23", "Bob Jones_34"]


def test_adding_after_an_upgrade_redraws_nobody(midterm, monkeypatch, capsys):
    before = json.loads((midterm.folder / exams.FILE).read_bytes())["papers"]
    monkeypatch.setattr(catalog.skills()["recall"], "draw", catalog.skills()["f_beta"].draw)
    assert add(midterm, "student\nDee\n") == 0
    assert json.loads((midterm.folder / exams.FILE).read_bytes())["papers"][:3] == before
    assert "draws q2 otherwise" in capsys.readouterr().out

    files = files_in(midterm.folder)
    monkeypatch.setattr(catalog, "skills", dict)
    assert add(midterm, "student\nEve\n") == 1
    assert "Use the release that wrote the exam" in capsys.readouterr().err
    assert files_in(midterm.folder) == files


def test_adding_again_finishes_what_was_interrupted(midterm, capsys):
    whole = files_in(midterm.folder)
    shutil.rmtree(midterm.folder / "students")
    midterm.sheet.unlink()
    assert add(midterm, CLASS) == 0
    assert files_in(midterm.folder) == whole
    assert f"Wrote again: {midterm.sheet}" in capsys.readouterr().out


def test_a_release_holds_no_exam(tmp_path, monkeypatch):
    package = tmp_path / "package"
    package.mkdir()
    sitting = Sitting(package / "midterm")
    sitting.grade(sitting.folder / "private" / "key.csv")
    sitting.roster.unlink()
    saved(package / "data.py", "")
    real = release.files
    monkeypatch.setattr(release, "files", lambda name: package if name == "helpers" else real(name))
    copied = [Path(name) for name in release.students_copy() if name.startswith("helpers/")]
    assert copied == [Path("helpers", "data.py")]
