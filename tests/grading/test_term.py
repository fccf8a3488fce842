"""Many runs into one folder, as a term brings them."""

import os
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from course.grading import assignment
from course.grading.results import folder
from tests.grading.classroom import (
    Work,
    advice,
    append,
    below_full,
    enter,
    files_in,
    grade,
    hand_in,
    page_text,
    refused,
    regrade,
    rows,
    run,
    zipped,
)

pytestmark = pytest.mark.usefixtures("one_worker")

CANVAS = b"""Student,ID,Section,Quiz (7),HW (8)
Points Possible,,,5,100
"Ash, Ann",11,A,4,
"Birch, Bob",12,A,3,
"Cole, Cy",13,A,2,
"Dale, Di",14,A,1,
"""
MOODLE = """Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,\
Last modified (grade),Feedback comments
Participant 1,Ann Ash,ann@example.org,Submitted for grading - 2 hours late,Team B,,100,-,
Participant 2,Bob Birch,bob@example.org,Submitted for grading,Team A,,100,-,
Participant 3,Cy Cole,cy@example.org,Submitted for grading,Team A,,100,-,
"""
FIRST_RELEASE = Path(__file__).with_name("first_release")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, files):
    return hand_in(Path(), {name: zipped(files) if isinstance(files, dict) else files}) / name


def points(**worth):
    lines = [f"{name},{value}\n" for name, value in worth.items()]
    return "--points", save("points.csv", "".join(["exercise,points\n", *lines]).encode())


def totals(*folders):
    assert run("totals", *folders, "--out", "term.csv") == 0
    return {row["student"]: row for row in rows(Path("term.csv"))}


def test_a_term(capsys):
    out, ann, bob, cy, di = Path("graded/02"), "ashann_11", "birchbob_12", "colecy_13", "daledi_14"
    canvas = ["--gradebook", save("export.csv", CANVAS), "--column", "HW"]
    download = save(
        "submissions.zip",
        {
            f"{ann}_901_hw.ipynb": Work().says("Ask for:\n- recall\n- precision"),
            f"{bob}_902_hw.ipynb": Work()
            .says("It is fine.")
            .formula("mcc", "0")
            .formula("f1", "0"),
            f"{cy}_903_work.zip": zipped({"hw.ipynb": Work().says("=Ask for recall.")}),
        },
    )
    grades = grade(download, out, *points(accuracy_reply=4), "--markers", "kim", "lee")
    assert below_full(grades) == {ann: 4, bob: 6, cy: 4}

    # Two markers, who see no names. One of them has a spreadsheet that writes semicolons.
    kim, lee = out / "marking/kim.csv", out / "marking/lee.csv"
    assert sorted(len(rows(path)) for path in (kim, lee)) == [1, 2]
    assert {row["out_of"] for row in rows(kim)} == {"4"}
    assert not any(name in kim.read_text("utf-8") + lee.read_text("utf-8") for name in grades)
    marks = {
        "Ask for:\n- recall\n- precision": ("4", "Complete."),
        "It is fine.": ("1", "Is it?"),
        "'=Ask for recall.": ("2,5", ""),
    }
    enter(kim, marks)
    enter(lee, marks, separator=";")
    append(out / "manual.csv", f"{bob},mcc,0.5,Half way.\r\n{bob},f1,0.25")
    assert below_full(regrade(out)) == {ann: 0, bob: 4.25, cy: 1.5}
    assert "Ask for:\n- recall\n- precision" in page_text(out / "feedback" / f"{ann}.html")

    # A late batch, and a deduction for it.
    late = save("late.zip", {"daledi_LATE_14_904_hw.ipynb": Work().says("Recall?")})
    grades = grade(late, out)
    assert below_full(grades) == {ann: 0, bob: 4.25, cy: 1.5, di: 4}
    assert [name for name, row in grades.items() if row["late"]] == [di]
    for path in (kim, lee):
        enter(path, {"Recall?": ("3", "")})
    append(out / "manual.csv", f"{di},deduction,2,Two days late.")
    assert below_full(regrade(out)) == {ann: 0, bob: 4.25, cy: 1.5, di: 3}
    page = page_text(out / "feedback" / f"{di}.html")
    assert "Handed in late" in page and "Deduction: 2. Two days late." in page

    # Bob mends mcc and rewrites his reply. Only the mark for f1 is still for what he wrote.
    again = save(f"{bob}_905_hw.ipynb", Work().says("It is not fine.").formula("f1", "0"))
    assert below_full(grade(again, out)) == {ann: 0, bob: 4.75, cy: 1.5, di: 3}
    page = page_text(out / "feedback" / f"{bob}.html")
    assert "Is it?" not in page and "Half way" not in page
    assert (
        "Kept aside" in capsys.readouterr().out and b"Half way" in (out / "manual.csv").read_bytes()
    )
    enter(out / "manual.csv", {"It is not fine.": ("2", "")})
    settled = {ann: 0, bob: 2.75, cy: 1.5, di: 3}
    assert below_full(grade(download, out)) == settled  # the first download must not undo it

    # The reply is now worth twice as much, and f1 nothing.
    grades = regrade(out, *points(accuracy_reply=8, f1=0), *canvas)
    assert below_full(grades) == {ann: 0, bob: 4, cy: 3, di: 4}
    most = float(grades[ann]["max_score"])
    imported = {row["ID"]: float(row["HW (8)"]) for row in rows(out / "gradebook.csv")}
    assert imported["11"] == 100 and imported["13"] == round(100 * (most - 3) / most, 2)
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert archive.namelist() == [
            *("student_11_901_feedback.ipynb", "student_12_905_feedback.ipynb"),
            *("student_13_903_feedback.zip", "student_14_904_feedback.ipynb"),
        ]
        notebook = nbformat.reads(archive.read("student_11_901_feedback.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert "Complete." in notebook.cells[0].outputs[0].data["text/html"]
    before = files_in(out)
    regrade(out, *points(accuracy_reply=8, f1=0), *canvas)
    assert files_in(out) == before

    # Another lesson, for which Ann has changed her name, and the table for the term.
    first = grade(save("elmann_11_801_hw.ipynb", Work("00")), Path("graded/00"), lesson="00")
    extra = float(first["elmann_11"]["score"])
    term = totals("graded/*")
    assert {name: float(row["total"]) for name, row in term.items()} == {
        ann: most + extra,
        bob: most - 4,
        cy: most - 3,
        di: most - 4,
    }
    assert (term[ann]["percent"], term[di]["late"], term[di]["no_score"]) == ("100", "02", "00")

    append(out / "manual.csv", f"{cy},bonus,1")
    assert run("totals", "graded/*", "--out", "term.csv") == 1
    assert (
        run(*capsys.readouterr().err.partition("run: metrics-course")[2].replace('"', "").split())
        == 0
    )
    assert float(totals("graded/*")[cy]["total"]) == most - 2


def test_marks_for_what_is_worth_nothing_wait_for_points(capsys):
    out = Path("out")
    grade(save("ann.ipynb", Work().says("Recall?")), out)
    enter(out / "manual.csv", {"Recall?": ("2.5", "")})
    assert "a line such as accuracy_reply,3 " in refused(capsys, None, out)
    assert below_full(regrade(out, *points(accuracy_reply=3))) == {"ann": 0.5}


def test_a_folder_keeps_its_points_until_an_empty_file_restores_the_usual_ones():
    out = Path("out")
    own = grade(save("ann.ipynb", Work()), out, *points(mcc=5, f1=0))
    assert regrade(out) == own and own["ann"]["mcc"] == "5"
    usual = regrade(out, *points())["ann"]
    assert (usual["mcc"], usual["f1"]) == ("1", "1")


def test_deleted_rows_pass_to_the_markers_named_next():
    out = Path("out")
    grade(save("ann.ipynb", Work().says("Recall?")), out, "--markers", "kim")
    save("out/marking/kim.csv", (out / "marking/kim.csv").read_bytes().splitlines()[0])
    regrade(out, "--markers", "lee")
    assert [row["answer"] for row in rows(out / "marking/lee.csv")] == ["Recall?"]
    assert not rows(out / "marking/kim.csv")


def test_a_later_run_can_replace_and_forget_but_loses_nothing(capsys):
    out = Path("out")
    download = hand_in(Path("class"), {"ann.ipynb": Work().says("Recall?"), "hw.ipynb": Work()})
    os.utime(download / "ann.ipynb", (0, 86400))
    grade(download, out)
    grades = grade(save("ann.ipynb", Work().formula("mcc", "0")), out, "--late")
    assert below_full(grades) == {"ann": 1, "hw": 0} and grades["ann"]["late"] == "late"
    assert "Recall?" not in (out / "manual.csv").read_text("utf-8")  # nobody need mark it now

    capsys.readouterr()
    assert grade(download, out) == grade(save("ann.ipynb", b"{"), out) == grades
    option = advice("--forget", capsys.readouterr().out)
    assert below_full(grade(download, out, *option)) == {"ann": 0, "hw": 0}

    other = save("hw.ipynb", Work().formula("f1", "0"))
    option = advice("--forget", refused(capsys, other, out))
    assert list(regrade(out, *option)) == ["ann"]
    assert [page.name for page in (out / "feedback").iterdir()] == ["ann.html"]
    assert (out / "old_feedback/hw.html").exists()


def test_anonymous_marks_follow_their_students_once_canvas_names_them(capsys):
    out, work = Path("out"), Work().says("Recall?")
    canvas = ["--gradebook", save("export.csv", CANVAS), "--column", "HW"]
    anonymous = save("anon_aB3dE_901_hw.ipynb", work)
    assert "Leave out --gradebook" in refused(capsys, anonymous, out, *canvas)
    grade(anonymous, out, *points(accuracy_reply=3))
    enter(out / "manual.csv", {"Recall?": ("2", "")})
    append(out / "manual.csv", "anon_aB3dE,deduction,1")

    download = save("named.zip", {"ashann_11_901_hw.ipynb": work, "from_bob.ipynb": Work()})
    assert below_full(grade(download, out, *canvas)) == {"ashann_11": 2, "from_bob": 3}
    append(out / "manual.csv", "from_bob,accuracy_reply,0")
    printed = capsys.readouterr().out
    assert 'folder to "birchbob_12"' in printed
    grade(save("birchbob_12.ipynb", Work()), out, *canvas, *advice("--forget", printed))
    assert [row["ID"] for row in rows(out / "gradebook.csv")] == ["", "11", "12"]


def test_a_canvas_group_gets_one_row_until_its_members_are_graded_each(capsys):
    out, work = Path("out"), Work().formula("mcc", "0")
    canvas = ["--gradebook", save("export.csv", CANVAS), "--column", "HW"]
    grade(save("teamone_11_901_hw.ipynb", work), out, *canvas)
    assert "as groups are: teamone_11" in capsys.readouterr().out
    assert [row["ID"] for row in rows(out / "gradebook.csv")] == ["", "11"]
    grade(Path("teamone_11_901_hw.ipynb"), out)
    assert run("totals", out, "--out", "term.csv") == 1
    assert "each student individually" in capsys.readouterr().err
    each = save("each.zip", {"ashann_11_901_hw.ipynb": work, "birchbob_12_901_hw.ipynb": work})
    assert below_full(grade(each, out, *canvas)) == {"ashann_11": 1, "birchbob_12": 1}
    assert list(totals(out)) == ["ashann_11", "birchbob_12"]


def test_a_student_whose_name_differs_is_no_group(capsys):
    people = {
        "nunezjose": "Núñez, José",
        "smithliz": "Smith-Jones, Elizabeth",
        "oldcy": "New, Cy",
        "oneilbob": "O'Neil Jr., Bob",
        "quiteanother": "Dale, Di",
    }
    lines = [f'"{name}",{at},A,,' for at, name in enumerate(people.values(), start=21)]
    export = save("export.csv", CANVAS + "\n".join(lines).encode())
    files = {f"{name}_{at}_9{at}_hw.ipynb": b"" for at, name in enumerate(people, start=21)}
    grade(save("all.zip", files), Path("out"), "--gradebook", export, "--column", "HW")
    assert run("totals", "out", "--out", "term.csv") == 1
    assert "nothing was written: quiteanother_25. " in capsys.readouterr().err
    grade(save("Dale, Di_25_925_hw.ipynb", b""), Path("out"))
    assert len(totals("out")) == 5


def test_totals_names_a_canvas_id_that_may_be_a_groups(capsys):
    grade(save("teamone_11_901_hw.ipynb", b""), Path("02"))
    each = save("each.zip", {"ashann_11_801_hw.ipynb": b"", "birchbob_12_802_hw.ipynb": b""})
    grade(each, Path("00"), lesson="00")
    totals("00", "02")
    assert "as a group's work has: ashann_11 and teamone_11." in capsys.readouterr().out


def test_a_translated_worksheet_says_who_was_late(capsys):
    statuses = {
        "Ann": "Zur Bewertung abgegeben - 2 Stunden 5 Minuten später - Bewertet",
        "Bob": "Zur Bewertung abgegeben - Verlängerung bis: Montag, 4. Januar 2027, 17:00",
        "Cy": "Zur Bewertung abgegeben -  - ",
        "Di": "已提交 - 3 天之后",
    }
    lines = ["ID,Name,Stand,Gruppe,Bewertung,Bestwertung"]
    files = {}
    for at, (name, status) in enumerate(statuses.items(), start=1):
        lines.append(f'Teilnehmer/in{at},{name},"{status}",Labor - Team {at},,10')
        files[f"Labor - Team {at}_{at}_assignsubmission_file/hw.ipynb"] = b""
    grade(save("all.zip", files), Path("out"))
    assert "Only Moodle's grading worksheet says who was late" in capsys.readouterr().out
    grades = regrade(Path("out"), "--gradebook", save("sheet.csv", "\n".join(lines).encode()))
    assert [row.get("late") for row in grades.values()] == ["late", "", "", "late"]


def test_moodle_groups_corrections_and_totals():
    out, moodle = Path("graded/02"), ["--gradebook", save("worksheet.csv", MOODLE.encode())]
    files = {
        "Team A_1_assignsubmission_file/hw.ipynb": Work(),
        "Team B_2_assignsubmission_file/hw.ipynb": Work(part="exercises"),
    }
    grades = grade(save("groups.zip", files), out, *moodle)
    assert [row["Grade"] for row in rows(out / "gradebook.csv")] == ["0", "100", "100"]
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        pages = {name: archive.read(name) for name in archive.namelist()}
    assert len(pages) == 3 and b"Team B" in pages["annash_1_assignsubmission_file/feedback.html"]

    # Moodle skips a row that is older than its grade, and takes an empty comment for a new one.
    append(out / "manual.csv", "Team B_2,bonus,1")
    for _ in range(2):
        regrade(out, *moodle)
        corrected, *others = rows(out / "gradebook.csv")
        assert corrected["Last modified (grade)"].endswith("+00:00") and corrected["Grade"] != "0"
        assert [row["Last modified (grade)"] for row in others] == ["-", "-"]
        assert "Feedback comments" not in corrected

    # The next assignment gives everybody another number.
    name = "Bob Birch_1_assignsubmission_file/hw.ipynb"
    first = grade(save("00.zip", {name: Work("00")}), Path("graded/00"), lesson="00")
    most, extra = float(grades["Team A_1"]["score"]), float(first["Bob Birch_1"]["score"])
    assert {
        name: (float(row["total"]), row["late"]) for name, row in totals("graded/*").items()
    } == {"Ann Ash": (1, "02"), "Bob Birch": (most + extra, ""), "Cy Cole": (most, "")}


def test_totals_tells_namesakes_apart_by_the_worksheet_or_stops(capsys):
    files = {f"Jo Li_{number}_assignsubmission_file/hw.ipynb": b"" for number in (1, 2)}
    grade(save("all.zip", files), Path("out"))
    assert run("totals", "out", "--out", "term.csv") == 1
    assert "again with --gradebook" in capsys.readouterr().err
    worksheet = MOODLE.replace("Ann Ash", "Jo Li").replace("Bob Birch", "Jo Li")
    regrade(Path("out"), "--gradebook", save("worksheet.csv", worksheet.encode()))
    assert list(totals("out")) == ["Jo Li (ann@example.org)", "Jo Li (bob@example.org)"]


def test_sections_of_one_lesson_share_a_column_of_the_totals(capsys):
    for section, name in [("A", "ann"), ("B", "bob"), ("again", "ann")]:
        grade(save(f"{name}.ipynb", Work()), Path(section))
    assert [row["percent"] for row in totals("A", "B", "A").values()] == ["100", "100"]
    assert run("totals", "A", "again", "--out", "term.csv") == 1
    assert "ann is in both A and again" in capsys.readouterr().err


def test_totals_leaves_other_files_alone():
    shutil.copytree(FIRST_RELEASE, "out")
    mine = save("mine.csv", b"student,total,max_total,percent,late,no_score,remarks\n")
    for target in (mine, Path("out/grades.csv")):
        before = target.read_bytes()
        assert run("totals", "out", "--out", target) == 1 and target.read_bytes() == before


def test_a_folder_of_the_first_release_opens_whole():
    out = shutil.copytree(FIRST_RELEASE, Path("out"))
    issued = {row["student"]: row for row in rows(out / "grades.csv")}
    assert run("totals", out, "--out", "term.csv") == 1  # Bob's reply has no mark
    marked = shutil.copytree(FIRST_RELEASE, Path("marked"))
    append(marked / "manual.csv", "bob_12,accuracy_reply,0")
    assert [row["total"] for row in totals(marked).values()] == ["16.5", "11.5", "0"]

    assert regrade(out) == issued
    for name in ("manual.csv", "grades.csv"):
        assert (out / name).read_bytes() == (FIRST_RELEASE / name).read_bytes()
    for page in FIRST_RELEASE.glob("feedback/*.html"):
        shown = [
            page_text(p).partition("Lesson 02 · M")[2].split()
            for p in (page, out / "feedback" / page.name)
        ]
        assert shown[0] and shown[0] == shown[1]

    # The download that it was made from, and then a new answer in place of a marked one.
    bob = Work().says("Looks fine.").formula("mcc", "0.5")
    files = {
        "ann_11_901_hw.ipynb": Work().says("Recall & precision,\nplease."),
        "bob_12_902_hw.ipynb": bob,
    }
    assert grade(save("all.zip", files), out) == issued
    shutil.rmtree(out)
    shutil.copytree(FIRST_RELEASE, out)
    files = {"ann_11_904_hw.ipynb": Work().says("Just recall."), "di_14_905_hw.ipynb": Work()}
    assert below_full(grade(save("late.zip", files), out)) == {
        "ann_11": 3,
        "bob_12": 4.5,
        "cy_13": None,
        "di_14": 3,
    }
    assert (out / "manual.csv").read_text("utf-8").count("Good, but say why.") == 1
    enter(out / "manual.csv", {"Just recall.": ("2.5", "")})
    assert below_full(regrade(out))["ann_11"] == 0.5


def test_a_first_release_folder_without_its_pages_asks_for_its_points(capsys):
    out = shutil.copytree(FIRST_RELEASE, Path("out"), ignore=shutil.ignore_patterns("*.html"))
    assert "--points" in refused(capsys, None, out)
    worth = dict.fromkeys(assignment.load("02").points, 0) | dict.fromkeys(
        list(rows(out / "grades.csv")[0])[4:], 1
    )
    grades = regrade(out, *points(**worth | {"mcc": 2, "accuracy_reply": 3}))
    assert [row["score"] for row in grades.values()] == ["16.5", "11.5", ""]


@pytest.mark.parametrize("name", ["grades.csv", "class_report.html"])
def test_a_file_that_excel_has_locked_stops_the_run(monkeypatch, capsys, name):
    out = shutil.copytree(FIRST_RELEASE, Path("out"))
    really_open = Path.open

    def as_on_windows(path, mode="r", *arguments, **options):
        if path.name == name and "+" in mode:
            raise PermissionError
        return really_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    assert f"{name} cannot be replaced" in refused(capsys, None, out)


def test_a_run_that_is_interrupted_while_writing_is_completed_by_the_next(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)  # one seed for both folders
    whole, cut = (shutil.copytree(FIRST_RELEASE, Path(name)) for name in ("whole", "cut"))
    grade(save("di.ipynb", Work()), whole)
    write_whole = folder.write_whole

    def interrupted(path, content):
        write_whole(path, content)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_whole", interrupted)
        assert run("grade", "di.ipynb", "--lesson", "02", "--out", cut) == 130
    assert regrade(cut) == regrade(whole)
    assert files_in(cut) == files_in(whole)


def test_a_damaged_record_is_rebuilt_as_its_message_says(capsys):
    out, new, notebook = Path("out"), Path("new"), save("ann.ipynb", Work().says("Recall?"))
    grade(notebook, out, *points(accuracy_reply=3))
    enter(out / "manual.csv", {"Recall?": ("2", "")})
    save("out/record.json", b"{")
    assert "new --out folder" in refused(capsys, notebook, out)
    grade(notebook, new, *points(accuracy_reply=3))
    shutil.copy(out / "manual.csv", new)
    assert below_full(regrade(new)) == {"ann": 1}


def test_a_private_note_is_kept_and_only_the_instructor_sees_it(capsys):
    out = shutil.copytree(FIRST_RELEASE, Path("out"))
    record = folder.read(out, {})
    record.grades[0].private_notes.append("Compare <this> with the solutions.")
    save("out/record.json", record.to_bytes())
    for _ in range(2):
        regrade(out)
        assert "ann_11: Compare <this>" in capsys.readouterr().out
        assert "ann_11: Compare <this>" in page_text(out / "class_report.html")
        assert "Compare <this>" not in page_text(out / "feedback/ann_11.html")


def test_a_mark_that_is_saved_during_a_run_is_not_written_over(monkeypatch, capsys):
    out = shutil.copytree(FIRST_RELEASE, Path("out"))
    grades_table = folder.grades_table

    def meanwhile(*arguments):
        append(out / "manual.csv", "bob_12,bonus,1")
        return grades_table(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(folder, "grades_table", meanwhile)
        assert run("grade", save("di.ipynb", Work()), "--lesson", "02", "--out", out) == 1
    assert "changed during the run" in capsys.readouterr().err
    assert grade(Path("di.ipynb"), out)["bob_12"]["score"] == "12.5"


def test_marks_in_a_workbook_are_not_passed_over(capsys):
    out = shutil.copytree(FIRST_RELEASE, Path("out"))
    save("out/marking/kim.xlsx", b"PK")
    assert "CSV UTF-8" in refused(capsys, None, out)


def test_totals_waits_for_answers_that_are_worth_points(capsys):
    out = Path("out")
    grade(save("ann.ipynb", Work().says("Recall?")), out)
    assert totals(out)["ann"]["percent"] == "100"
    regrade(out, *points(accuracy_reply=4))
    assert run("totals", out, "--out", "term.csv") == 1
    message = capsys.readouterr().err
    assert "until they are marked: 1" in message
    enter(out / "manual.csv", {"Recall?": ("4", "")})
    assert run(*message.partition("run: metrics-course")[2].replace('"', "").split()) == 0
    assert totals(out)["ann"]["percent"] == "100"
