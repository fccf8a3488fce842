"""A later run loses no mark and misapplies none. Each test does what the message says."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.grading.classroom import (
    Work,
    advice,
    append,
    below_full,
    enter,
    grade,
    hand_in,
    page_text,
    refused,
    regrade,
    rows,
    zipped,
)
from tests.grading.test_term import CANVAS, FIRST_RELEASE, points, save

pytestmark = pytest.mark.usefixtures("one_worker")

OUT = Path("out")
MANUAL = OUT / "manual.csv"
WRONG = Work().formula("mcc", "0")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dated(name, work, day):
    os.utime(path := save(name, work), (0, day * 86400))
    return path


def canvas():
    return "--gradebook", save("export.csv", CANVAS), "--column", "HW"


def test_an_override_of_the_first_release_counts_for_the_same_result():
    shutil.copytree(FIRST_RELEASE, OUT)
    bob = grade(save("bob_12.ipynb", Work().formula("mcc", "0.5")), OUT)["bob_12"]
    assert (bob["mcc"], bob["score"]) == ("0.5", "11.5")


@pytest.mark.parametrize("has_pages", [True, False])
def test_an_override_of_the_first_release_is_not_applied_unseen(capsys, has_pages):
    shutil.copytree(FIRST_RELEASE, OUT)
    page = OUT / "feedback/bob_12.html"
    page.write_bytes(page.read_bytes().replace(b"bob_12_902_hw", b"bob_12"))
    if not has_pages:
        page.unlink()
    other = save("bob_12.ipynb", Work().formula("mcc", "42"))
    message = refused(capsys, other, OUT)
    assert "bob_12, from 11.5 to 11:" in message
    assert grade(other, OUT, *advice("--count", message))["bob_12"]["mcc"] == "0"
    assert "row 4 of manual.csv (bob_12's mcc)" in capsys.readouterr().out
    enter(MANUAL, {"def mcc(tp, fp, fn, tn):\n    return 42": ("0.25", "")})
    assert grade(other, OUT)["bob_12"]["mcc"] == "0.25"


def test_a_score_falls_only_for_work_that_is_known_to_be_later(capsys):
    grade(dated("ann.ipynb", Work(), 1), OUT, "--late")
    most = float(regrade(OUT)["ann"]["score"])
    option = advice("--count", refused(capsys, dated("ann.ipynb", WRONG, 1), OUT))
    assert grade(Path("ann.ipynb"), OUT, *option)["ann"]["late"] == "late"
    assert f"now counts. The score goes from {most:g} to {most - 1:g}" in capsys.readouterr().out
    grade(dated("ann.ipynb", Work().formula("mcc", "0").formula("f1", "0"), 2), OUT)
    assert f"goes from {most - 1:g} to {most - 2:g}" in capsys.readouterr().out

    # An older file that is to count all the same is still late.
    grade(older := dated("ann.ipynb", Work(), 1), OUT)
    ann = grade(older, OUT, *advice("--forget", capsys.readouterr().out))["ann"]
    assert (float(ann["score"]), ann["late"]) == (most, "late")


@pytest.mark.parametrize("form", ["{}.ipynb", "{}/hw.ipynb"])
def test_sections_with_one_student_each_are_asked_about(capsys, form):
    files = {f"A/{form.format('ann')}": Work(), f"B/{form.format('bob')}": WRONG}
    download = hand_in(Path("in"), files)
    assert "--names-from 2  gives ann, bob" in refused(capsys, download, OUT)
    assert below_full(grade(download, OUT, "--names-from", 2)) == {"ann": 0, "bob": 1}


def test_work_that_names_another_person_replaces_nobodys(capsys):
    grade(save("first.zip", {"A/ann.ipynb": Work()}), OUT)
    later = save("later.zip", {"A/cy.ipynb": WRONG})
    message = refused(capsys, later, OUT, "--names-from", 1)
    assert "A/ann.ipynb. If A/cy.ipynb is somebody else's" in message
    assert below_full(grade(save("cy.ipynb", WRONG), OUT)) == {"A": 0, "cy": 1}
    assert below_full(grade(later, OUT, "--names-from", 1, *advice("--forget", message)))["A"] == 1


def test_a_syllabus_beside_the_class_is_no_student(capsys):
    files = {"subs/ann/hw.ipynb": Work(), "subs/bob/hw.ipynb": WRONG, "syllabus.pdf": b"%PDF"}
    download = save("all.zip", files)
    assert "--names-from 2  gives ann, bob\n" in refused(capsys, download, OUT)
    assert list(grade(download, OUT, "--names-from", 2)) == ["ann", "bob"]
    assert "Left out, as no student's: syllabus.pdf" in capsys.readouterr().out


def test_one_students_folder_is_graded_as_theirs(capsys):
    grade(hand_in(Path("in"), {"ann/hw.ipynb": Work(), "bob/hw.ipynb": WRONG}), OUT)
    hand_in(Path("in"), {"bob/hw.ipynb": Work(), "cy.zip": zipped({"hw.ipynb": Work()})})
    for path in ("in/bob", "in/bob/hw.ipynb"):
        assert below_full(grade(Path(path), OUT)) == {"ann": 0, "bob": 0}
    assert list(grade(Path("in/cy.zip"), OUT)) == ["ann", "bob", "cy"]

    versions = hand_in(Path("di"), {"draft.ipynb": WRONG, "final.ipynb": Work()})
    assert "put di into an empty folder" in refused(capsys, versions, OUT)
    shutil.copytree(versions, "empty/di")
    assert below_full(grade(Path("empty"), OUT))["di"] == 0


def test_a_name_in_other_capitals_is_asked_about(capsys):
    grade(save("bob.ipynb", WRONG), OUT)
    other = hand_in(Path("mail"), {"Bob.ipynb": Work()}) / "Bob.ipynb"
    assert 'write "bob" for "Bob"' in refused(capsys, other, OUT)
    assert below_full(grade(other.rename("mail/bob.ipynb"), OUT)) == {"bob": 0}


@pytest.mark.parametrize("file", ["marking/lee.csv", "manual.csv"])
def test_a_missing_file_of_marks_stops_the_run(capsys, file):
    work = save("ann.ipynb", Work().says("Recall?"))
    grade(work, OUT, *points(accuracy_reply=3), "--markers", "lee")
    enter(OUT / file, {"Recall?": ("2", "")})
    marked = regrade(OUT)
    away = (OUT / file).rename("away.csv")
    message = refused(capsys, None, OUT)
    assert "ann's accuracy_reply" in message
    away.rename(OUT / file)
    assert regrade(OUT) == marked
    (OUT / file).unlink()
    assert below_full(regrade(OUT, *advice("--without", message))) == {"ann": 3}
    assert "no longer counted: ann's accuracy_reply" in capsys.readouterr().out
    assert below_full(regrade(OUT)) == {"ann": 3}


def test_a_first_release_folder_needs_its_manual_marks(capsys):
    shutil.copytree(FIRST_RELEASE, OUT, ignore=shutil.ignore_patterns("manual.csv"))
    assert "bob_12's mcc" in refused(capsys, None, OUT)


@pytest.mark.parametrize("was_graded", [False, True])
def test_renaming_as_told_keeps_lateness_and_marks(capsys, was_graded):
    if was_graded:
        grade(dated("birchbob_12_902_hw.ipynb", WRONG, 1), OUT)
    mailed = save("from_bob.ipynb", Work().says("Recall?"))
    grade(mailed, OUT, "--late", *points(accuracy_reply=3))
    enter(MANUAL, {"Recall?": ("2", "")})
    append(MANUAL, "from_bob,deduction,2")
    regrade(OUT, *canvas())
    printed = capsys.readouterr().out
    renamed = mailed.rename(f"{advice('folder to', printed)[2].rstrip(',')}.ipynb")
    for _ in range(2):
        grades = grade(renamed, OUT, *canvas(), "--forget", "from_bob")
        assert below_full(grades) == {"birchbob_12": 3} and grades["birchbob_12"]["late"]
    assert 'grade it with --forget "from_bob"' in printed


def test_a_hint_names_nobody_who_has_nothing_to_do_with_the_work(capsys):
    files = {"ashann_11_901_hw.ipynb": Work(), "xyz.ipynb": Work()}
    grade(save("ashann_11_link.ipynb", b""), OUT)  # the name that release 0.1 gave a link
    grade(save("all.zip", files), OUT, *canvas())
    printed = capsys.readouterr().out
    assert "ashann_11_link is a second entry for ashann_11." in printed
    assert "to NAME_ID" in printed and "birchbob" not in printed
    grades = grade(save("Cole, Cy_13.ipynb", Work()), OUT, *canvas(), "--forget", "xyz")
    assert "xyz" not in grades and rows(OUT / "gradebook.csv")[-1]["ID"] == "13"
    assert "ashann_11_link" not in regrade(OUT, "--forget", "ashann_11_link")


def test_a_row_that_is_kept_aside_is_named_by_its_student_and_its_new_number(capsys):
    names = ["ann", "bob", "cy"]
    first = {f"{name}_{n}_90{n}_hw.ipynb": Work().says(name) for n, name in enumerate(names, 1)}
    grade(save("first.zip", first), OUT, *points(accuracy_reply=3), "--markers", "lee")
    enter(MANUAL, {"bob": ("2", "")})
    enter(OUT / "marking/lee.csv", {"cy": ("1", "")})
    again = {name.replace("_90", "_91"): Work().says(f"New {name}") for name in first}
    grade(save("again.zip", again), OUT)
    printed = capsys.readouterr().out
    assert "row 2 of manual.csv (bob_2's accuracy_reply)" in printed
    assert "row 2 of lee.csv (cy_3's accuracy_reply)" in printed
    assert [rows(path)[0]["points"] for path in (MANUAL, OUT / "marking/lee.csv")] == ["2", "1"]


def test_a_mark_from_before_the_points_shows_what_it_is_out_of():
    grade(save("ann.ipynb", Work().says("Recall?")), OUT)
    enter(MANUAL, {"Recall?": ("2", "Nearly.")})
    [row] = rows(MANUAL)
    for worth, earned in [(3, "2"), (6, "4")]:
        assert regrade(OUT, *points(accuracy_reply=worth))["ann"]["accuracy_reply"] == earned
        assert rows(MANUAL) == [row | {"out_of": "3"}]
    assert page_text(OUT / "class_report.html").lower().count("before you return the grades") == 1


MODULE = """
def root(x): return x ** 1.0
def mcc(tp, fp, fn, tn):
    return (tp * tn - fp * fn) / root((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
def f1(tp, fp, fn, tn): return 0
"""


def with_module(module, mcc="from mine import mcc"):
    work = Work().answer("mcc", mcc).answer("f1", "from mine import f1")
    return hand_in(Path("in"), {"ann/hw.ipynb": work, "ann/mine.py": module.encode()})


@pytest.mark.parametrize(
    "mcc",
    ["from mine import mcc", "from mine import mcc as m\ndef mcc(*counts): return m(*counts)"],
)
def test_a_mark_does_not_count_for_an_answer_that_changed_in_its_module(capsys, mcc):
    grade(with_module(MODULE, mcc), OUT)
    append(MANUAL, "ann,mcc,0.5\r\nann,f1,0.25")
    assert grade(Path("in"), OUT)["ann"]["mcc"] == "0.5"
    changed = with_module(MODULE.replace("1.0", "2.0"), mcc)  # of the same size
    os.utime(changed / "ann/hw.ipynb", (0, 4e9))
    ann = grade(changed, OUT)["ann"]
    assert (ann["mcc"], ann["f1"]) == ("0", "0.25")
    assert "x ** 2.0" in rows(MANUAL)[-1]["answer"]


@pytest.mark.parametrize(
    ("module", "mcc"),
    [(MODULE, "0.5"), (f"# Mine.\n{MODULE}", "0.5"), (MODULE.replace("1.0", "0.5"), "1")],
    ids=["the same", "a comment", "mended, and of the same size"],
)
def test_the_result_decides_for_a_record_that_did_not_keep_the_module(module, mcc):
    grade(with_module(MODULE), OUT)
    append(MANUAL, "ann,mcc,0.5")
    regrade(OUT)
    record = json.loads((OUT / "record.json").read_bytes())
    for mark in record["grades"][0]["marks"].values():
        mark.pop("borrowed", None)
    save("out/record.json", json.dumps(record).encode())
    assert grade(with_module(module), OUT)["ann"]["mcc"] == mcc


def test_a_mark_does_not_count_for_a_value_that_changed_in_another_cell():
    def with_share(share, seconds):
        work = Work().early(f"share = {share}")
        work.answer("weld_metrics", "weld_metrics = share, 0.8, 0.6")
        return grade(dated("ann.ipynb", work, seconds), OUT)["ann"]["weld_metrics"]

    with_share("0.9", 10_000)
    append(MANUAL, "ann,weld_metrics,0.5")
    assert with_share("9 / 10", 20_000) == "0.5"
    assert with_share("0.1", 30_000) == "0"


def test_one_message_asks_about_every_folder(capsys):
    def on_python(version):
        work = Work().formula("mcc", version)
        work.notebook["metadata"]["language_info"]["version"] = version
        return work

    files = {"ann/hw.ipynb": Work(), "ann/hw (1).ipynb": WRONG}
    files |= {"bob/hw.ipynb": on_python("3.11"), "bob/hw (1).ipynb": on_python("3.12")}
    message = refused(capsys, save("all.zip", files), OUT)
    assert message.count('--count "ann/hw.ipynb"') == message.count('--count "bob/hw.ipynb"') == 1


def test_a_mark_takes_its_answer_off_the_list_to_check(capsys):
    work = Work().as_a_student().formula("mcc", "0").formula("f1", "0")
    grade(save("ann.ipynb", work), OUT)
    append(MANUAL, "ann,mcc,0\r\nann,f1,,Only a comment.")
    capsys.readouterr()
    regrade(OUT)
    for text in (capsys.readouterr().out.replace("`", ""), page_text(OUT / "class_report.html")):
        assert "says that f1 is correct" in text and "says that mcc is correct" not in text
    grade(dated("ann.ipynb", work.formula("mcc", "1"), 40_000), OUT)
    assert "says that `mcc` is correct" in capsys.readouterr().out
