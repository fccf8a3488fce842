"""`grade --exam` on a typed-in answers.csv."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from checkers.engine import catalog
from tests.exams.sitting import CANVAS, CLASS, MOODLE, SKILLS, Sitting, saved
from tests.grading.classroom import advice, append, files_in, page_text, rows, run

ANN, BOB, CY = "Ann Smith", "Bob Jones", "Cy Twombly"
BLANK = dict.fromkeys(["q1", "q2", "q3", "q4", "q5"], "")


def test_a_sheet_is_marked_without_a_process_or_a_generator(midterm, monkeypatch):
    percent = f"{100 * midterm.questions(ANN)['q1'].key:.1f}%"
    midterm.type_in(ANN, q1=percent, q2=f"'{midterm.keys(ANN)['q2']}/1")
    midterm.type_in(BOB, q1=midterm.mistake(BOB, "q1"), q2="", q3="?")
    monkeypatch.delattr(os, "fork", raising=False)
    monkeypatch.delattr(subprocess, "Popen")
    monkeypatch.setattr(catalog, "skills", dict)
    assert midterm.grade(midterm.sheet) == {ANN: "5", BOB: "2", CY: "absent"}

    question = midterm.questions(BOB)["q1"]
    feedback = page_text(midterm.out / "feedback" / f"{BOB}.html")
    for part in (question.body[0], question.wrong_answers[0].text, *question.steps):
        assert part.replace("`", "") in feedback
    report = page_text(midterm.out / "class_report.html")
    assert "Precision from a story" in report
    assert question.wrong_answers[0].title in report
    assert "precision" not in page_text(midterm.out / "feedback" / f"{CY}.html").lower()


def test_an_exam_of_format_1_is_marked_as_ever(tmp_path):
    exam = Path(__file__).with_name("format_1")
    assert run("grade", exam / "private" / "answers.csv", "--exam", exam, "--out", tmp_path) == 0
    assert [row["score"] for row in rows(tmp_path / "grades.csv")] == ["5", "3"]
    assert "Computes recall" in page_text(tmp_path / "class_report.html")


@pytest.mark.parametrize("cell", ["04-Mar", "3/4/2027", "2027-03-04", "46450", "about half"])
def test_an_unreadable_answer_stops_the_run_until_it_is_typed_again(midterm, capsys, cell):
    midterm.type_in(BOB, q2=cell)
    assert f"row 3, {BOB}, q2: {cell!r}" in midterm.refused(capsys, midterm.sheet)
    midterm.type_in(BOB, q2="?")
    assert midterm.grade(midterm.sheet)[BOB] == "4"


def test_a_blank_paper_earns_0(midterm):
    midterm.type_in(ANN, **BLANK | {"q1": "-"})
    assert midterm.grade(midterm.sheet)[ANN] == "0"


def test_the_make_ups_sheet_and_folder_are_refused(midterm, tmp_path, capsys):
    make_up = Sitting(tmp_path / "make-up")
    make_up.type_in(ANN)
    assert "sheet of another exam" in midterm.refused(capsys, make_up.sheet)
    make_up.grade(make_up.sheet)
    midterm.type_in(ANN)
    midterm.out = make_up.out
    assert "folder of its own" in midterm.refused(capsys, midterm.sheet)
    assert run("grade", "--lesson", "02", "--out", make_up.out) == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [("Zed,1,,,,", "'Zed', who has no paper"), ("ann smith,7,,,,", "Rows 2 and 5")],
)
def test_rows_that_cannot_be_placed(midterm, capsys, line, message):
    midterm.type_in(ANN)
    append(midterm.sheet, line)
    assert message in midterm.refused(capsys, midterm.sheet)


def test_other_faults_are_named(midterm, tmp_path, capsys):
    assert "has no answers yet" in midterm.refused(capsys, midterm.sheet)
    own = saved(tmp_path / "own.csv", "student,q1,q2,q3,q4,q5\nAnn Smith,1,1,1,1,a\n")
    assert f"q1 ({midterm.exam.code})" in midterm.refused(capsys, own)
    assert "CSV UTF-8" in midterm.refused(capsys, saved(tmp_path / "answers.xlsx", "PK"))
    midterm.type_in(ANN)
    out, midterm.out = midterm.out, midterm.folder / "students" / "graded"
    assert "for students" in midterm.refused(capsys, midterm.sheet)
    midterm.out, stored = out, midterm.folder / "private" / "exam.json"
    stored.write_bytes(stored.read_bytes().replace(b'"version": 1', b'"version": 2'))
    assert "later release" in midterm.refused(capsys, midterm.sheet)
    stored.write_bytes(stored.read_bytes()[:100])
    assert "damaged" in midterm.refused(capsys, midterm.sheet)
    shutil.move(midterm.folder / "private", tmp_path)
    assert "put it back" in midterm.refused(capsys, tmp_path / "private" / "answers.csv")


def test_corrections_marks_and_points_on_later_runs(midterm, tmp_path, capsys):
    for answer, score in [("?", "4"), (midterm.keys(ANN)["q1"], "5"), ("?", "4")]:
        midterm.type_in(ANN, q1=answer)
        assert midterm.grade(midterm.sheet)[ANN] == score
    before = files_in(midterm.out)
    midterm.grade(midterm.sheet)
    assert files_in(midterm.out)["grades.csv"] == before["grades.csv"]

    append(midterm.out / "manual.csv", f"{ANN},q1,0.5,Right method.")
    assert run("totals", midterm.out, "--out", tmp_path / "term.csv") == 1
    assert run("grade", *advice("--exam", capsys.readouterr().err), "--out", midterm.out) == 0
    points = saved(tmp_path / "points.csv", "exercise,points\nq1,2\nq5,0\n")
    assert midterm.grade("--points", points)[ANN] == "4"


def test_an_emptied_row_erases_nothing_until_it_is_forgotten(midterm, capsys):
    midterm.type_in(ANN)
    midterm.grade(midterm.sheet)
    midterm.type_in(ANN, **BLANK)
    midterm.type_in(BOB)
    assert midterm.grade(midterm.sheet) == {ANN: "5", BOB: "5", CY: "absent"}
    forget = advice("--forget", capsys.readouterr().out)
    assert midterm.grade(midterm.sheet, *forget)[ANN] == "absent"


def test_another_students_key_is_shown_to_the_instructor_alone(midterm, capsys):
    midterm.type_in(ANN)
    midterm.type_in(BOB, **midterm.keys(ANN))
    midterm.grade(midterm.sheet)
    fact = f"wrong numbers are the key of {ANN}"
    assert fact in capsys.readouterr().out
    assert "Wrong answers that are another student's key" in page_text(
        midterm.out / "class_report.html"
    )
    assert ANN not in page_text(midterm.out / "feedback" / f"{BOB}.html")
    assert BOB not in page_text(midterm.out / "feedback" / f"{ANN}.html")


@pytest.mark.parametrize(
    ("roster", "student", "book", "line"),
    [
        (CANVAS, "smithann_12", CANVAS, '"Smith, Ann",12,008,ann2,A,10'),
        (CLASS, BOB, CANVAS, '"Jones, Bob",13,009,bob,A,10'),
        (MOODLE, "Ann Smith_22", MOODLE, "Participant 22,Ann Smith,ann2@example.org,,100,"),
        (
            MOODLE,
            "Ann Smith_22",
            MOODLE.replace("t 2", "t 3"),
            "32,Ann Smith,ann2@example.org,,100,",
        ),
    ],
)
def test_gradebooks(tmp_path, roster, student, book, line):
    sitting = Sitting(tmp_path / "exam", roster)
    sitting.type_in(student)
    sitting.grade(sitting.sheet, "--gradebook", saved(tmp_path / "export.csv", book))
    assert line in (sitting.out / "gradebook.csv").read_text(encoding="utf-8")


def test_a_name_that_two_have_in_the_gradebook_is_not_guessed(midterm, tmp_path, capsys):
    midterm.type_in(ANN)
    midterm.grade(midterm.sheet, "--gradebook", saved(tmp_path / "export.csv", CANVAS))
    assert f"not in the gradebook: {ANN}\n" in capsys.readouterr().out
    assert "Smith" not in (midterm.out / "gradebook.csv").read_text(encoding="utf-8")


def test_a_make_up_shares_its_exams_column_and_a_second_sitting_does_not(midterm, tmp_path):
    make_up, term = Sitting(tmp_path / "make-up"), tmp_path / "term.csv"
    midterm.type_in(ANN)
    midterm.grade(midterm.sheet)
    make_up.type_in(BOB, q1="?")
    make_up.grade(make_up.sheet)
    assert run("totals", midterm.out, make_up.out, "--out", term) == 0
    assert [(row["total"], row["max_total"]) for row in rows(term)] == [
        ("5", "5"),
        ("4", "5"),
        ("0", "5"),
    ]
    for sitting, student in [(make_up, ANN), (midterm, BOB)]:
        sitting.type_in(student)
        sitting.grade(sitting.sheet)
    assert run("totals", midterm.out, make_up.out, "--out", term) == 0
    assert rows(term)[0]["max_total"] == "10"


def test_one_student_who_sat_both_does_not_halve_every_percent(midterm, tmp_path, capsys):
    make_up, term = Sitting(tmp_path / "make-up"), tmp_path / "term.csv"
    for sitting, students in [(midterm, [ANN, BOB, CY]), (make_up, [BOB])]:
        for student in students:
            sitting.type_in(student)
        sitting.grade(sitting.sheet)
    totals = ["totals", midterm.out, make_up.out, "--out", term]
    assert run(*totals) == 1 and not term.exists()
    same = shlex.split(re.search("--same-exam .*", capsys.readouterr().err)[0])
    assert run(*totals, *same) == 1 and BOB in capsys.readouterr().err
    midterm.grade("--forget", BOB)
    for options in (same, []):
        assert run(*totals, *options) == 0
        assert [row["percent"] for row in rows(term)] == ["100"] * 3


def test_a_resit_is_offered_to_each_exam_and_first_to_its_like(midterm, tmp_path, capsys):
    final, resit = Sitting(tmp_path / "final", skills=SKILLS[:2]), Sitting(tmp_path / "resit")

    def sit(sitting, *students):
        for student in students:
            sitting.type_in(student)
        sitting.grade(sitting.sheet)

    sit(final, ANN, BOB, CY)
    sit(midterm, ANN, BOB, CY)
    sit(resit, ANN)
    totals = ["totals", final.out, midterm.out, resit.out, "--out", tmp_path / "term.csv"]
    assert run(*totals) == 1
    message = capsys.readouterr().err
    assert re.findall("resit of (.*), add", message) == [midterm.out.name, final.out.name]
    assert run(*totals, *shlex.split(re.search("--two-exams .*", message)[0])) == 0
    sit(resit, BOB)  # most of the class
    assert run(*totals) == 1
    assert re.findall("resit of (.*), add", capsys.readouterr().err) == [midterm.out.name]


def test_a_forgotten_students_mark_waits(midterm, capsys):
    midterm.type_in(ANN)
    midterm.grade(midterm.sheet)
    append(midterm.out / "manual.csv", f"{ANN},q1,0.5")
    assert midterm.grade("--forget", ANN)[ANN] == "absent"
    assert "as the student is absent: row 2" in capsys.readouterr().out
    assert midterm.grade(midterm.sheet)[ANN] == "4.5"


def test_a_question_dropped_from_an_exam_but_not_its_make_up(midterm, tmp_path, capsys):
    make_up, term = Sitting(tmp_path / "make-up"), tmp_path / "term.csv"
    points = saved(tmp_path / "points.csv", "exercise,points\nq2,0\n")
    midterm.type_in(ANN)
    midterm.grade(midterm.sheet, "--points", points)
    make_up.type_in(BOB)
    make_up.grade(make_up.sheet)
    folders = midterm.out, make_up.out
    assert run("totals", *folders, "--out", term) == 1
    assert run("totals", *folders, "--out", term, "--same-exam", *folders) == 1
    assert "same --points" in capsys.readouterr().err and not term.exists()
    make_up.grade("--points", points)
    assert run("totals", midterm.out, make_up.out, "--out", term) == 0
    assert [row["percent"] for row in rows(term)] == ["100", "100", "0"]


@pytest.mark.parametrize(("skills", "asks"), [(SKILLS[::-1], 0), ([*SKILLS[1:], "f_beta"], 1)])
def test_a_make_up_of_other_questions(midterm, tmp_path, skills, asks):
    make_up, term = Sitting(tmp_path / "make-up", skills=skills), tmp_path / "term.csv"
    for sitting, student in [(midterm, ANN), (make_up, BOB)]:
        sitting.type_in(student)
        sitting.grade(sitting.sheet)
    totals = ["totals", midterm.out, make_up.out, "--out", term]
    assert run(*totals) == asks
    assert run(*totals, "--same-exam", midterm.out, make_up.out) == 0
    assert rows(term)[0]["max_total"] == "5"
    assert run(*totals, "--two-exams", midterm.out, make_up.out) == 0
    assert rows(term)[0]["max_total"] == "10"


@pytest.mark.parametrize(
    ("book", "column", "before", "after"),
    [
        (CANVAS, "Midterm (7)", ["10.00", "10"], ["10.00", "6", "10"]),
        (MOODLE, "Grade", ["", "", "100"], ["60", "", "100"]),
    ],
)
def test_a_half_typed_row_is_not_uploaded(tmp_path, capsys, book, column, before, after):
    midterm = Sitting(tmp_path / "midterm", book)
    ann, _, bob = (paper.person.student for paper in midterm.exam.papers)

    def uploaded():
        midterm.grade(midterm.sheet, "--gradebook", midterm.roster)
        return [row[column] for row in rows(midterm.out / "gradebook.csv")]

    midterm.type_in(bob)
    midterm.type_in(ann, q4="", q5="")
    assert uploaded() == before
    assert f"as there are answers to type in: {ann} (q4, q5)\n" in capsys.readouterr().out
    assert b"annsmith" not in (midterm.out / "feedback.zip").read_bytes()
    midterm.type_in(ann, q4="-", q5="-")
    assert uploaded() == after
    assert "Left out" not in capsys.readouterr().out
    assert (b"annsmith" in (midterm.out / "feedback.zip").read_bytes()) == (book == MOODLE)


def test_a_half_typed_row_is_listed_and_stops_the_totals(midterm, tmp_path, capsys):
    totals = ["totals", midterm.out, "--out", tmp_path / "term.csv"]
    midterm.type_in(ANN, q4="", q5="")
    for sheet in ([midterm.sheet], []):
        midterm.grade(*sheet)
        assert f"{ANN} (q4, q5)" in capsys.readouterr().out
    assert run(*totals) == 1
    assert f"{ANN} (q4, q5)" in capsys.readouterr().err
    midterm.type_in(ANN, q4="-", q5="-")
    assert midterm.grade(midterm.sheet)[ANN] == "3"
    assert "Empty cells" not in capsys.readouterr().out
    assert run(*totals) == 0
