"""The `grade` command, as an instructor uses it."""

import pytest

from checkers.engine import catalog
from tests.grading.classroom import Work, grade, hand_in, lost, page_text, rows, run

SCRIPT = "<script>alert(1)</script>"
GRADEBOOK = b"Student,ID,HW (1)\nPoints Possible,,30\nAnn,11,\nEve,12,\nCy,13,\nDi,14,\n"
UNSEEDED = """import random
draws = [random.random(), random.Random().random()]
draws += [np.random.rand(), np.random.default_rng().random()]
accuracy_reply = f"{draws} {set('abcdefgh')}"
"""


def test_download_to_gradebook_with_a_manual_mark(tmp_path, capsys):
    files = {
        "ann_11_1_hw.ipynb": Work().answer("accuracy_reply", UNSEEDED),
        "=eve<b>_12_2_hw.ipynb": Work()
        .formula("false_positive_rate", "fn / (fn + tp)")
        .answer("accuracy_reply", f"accuracy_reply = {SCRIPT!r}")
        .answer("biopsy_rule", f"biopsy_rule = {SCRIPT!r}"),
        "cy_13_3_hw.pdf": b"%PDF",
        "export.csv": GRADEBOOK,
        "points.csv": b"exercise,points\naccuracy_reply,3\nfbeta,0\n",
    }
    folder = hand_in(tmp_path, files)
    out = folder / "graded"  # inside the submissions, where the second run must not be misled
    options = ["--points", folder / "points.csv", "--gradebook", folder / "export.csv"]
    automatic = sum(exercise.max_points for exercise in catalog.exercises("02")) - 1

    first = grade(folder, out, *options)
    assert list(first) == ["'=eve<b>_12", "ann_11", "cy_13"]
    assert lost(first["'=eve<b>_12"]) == {"false_positive_rate", "biopsy_rule"}
    assert float(first["ann_11"]["score"]) == automatic and "fbeta" not in first["ann_11"]
    assert (first["cy_13"]["status"], first["cy_13"]["score"]) == ("no notebook", "")
    printed = capsys.readouterr().out
    assert "handed nothing in: Di" in printed and "ann_11 (accuracy_reply)" in printed
    assert "11" not in [row["ID"] for row in rows(out / "gradebook.csv")]
    assert b"student_11" not in (out / "feedback.zip").read_bytes()
    report = (out / "class_report.html").read_text(encoding="utf-8")
    assert "<script" not in report and "eve<b>" not in report
    assert SCRIPT in page_text(out / "class_report.html")
    advice = page_text(out / "class_report.html").partition("Teach again")[2][:300]
    assert catalog.find("false_positive_rate").section in advice
    eves_page = out / "feedback" / "=eve_b__12.html"
    assert "<script" not in eves_page.read_text(encoding="utf-8")
    assert "false negative rate" in page_text(eves_page)
    draws = page_text(out / "feedback" / "ann_11.html").rpartition("[")[2].partition("}")[0]

    blank = (out / "manual.csv").read_bytes()
    marked = blank.replace(b"ann_11,accuracy_reply,,", b"ann_11,accuracy_reply,3,Well put")
    (out / "manual.csv").write_bytes(marked)
    second = grade(folder, out, *options, "--jobs", 1)
    assert second["ann_11"]["score"] == second["ann_11"]["max_score"]
    assert second | {"ann_11": first["ann_11"]} == first
    assert (out / "manual.csv").read_bytes() == marked != blank
    assert [row["HW (1)"] for row in rows(out / "gradebook.csv")] == ["30", "30"]  # Eve still waits
    page = page_text(out / "feedback" / "ann_11.html")
    assert "Well put" in page and draws in page and "'a'" in draws
    assert all((folder / name).read_bytes() == bytes(work) for name, work in files.items())

    assert run("grade", folder, "--lesson", "00", "--out", out) == 1
    assert "not of lesson 00" in capsys.readouterr().err


@pytest.mark.parametrize("lesson", catalog.lessons())
def test_the_solutions_earn_everything_and_the_handout_nothing(tmp_path, lesson, one_worker):
    files = {"all.ipynb": Work(lesson), "none.ipynb": Work(lesson, "exercises")}
    grades = grade(hand_in(tmp_path, files), tmp_path / "out", "--jobs", 1, lesson=lesson)
    assert grades["all"]["score"] == grades["all"]["max_score"]
    assert (grades["none"]["status"], grades["none"]["score"]) == ("graded", "0")
    assert "Errors while" not in page_text(tmp_path / "out" / "feedback" / "all.html")


def test_parallel_training_works(tmp_path):
    training = """
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import Pool
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
X, y = masses[["birads", "age"]], masses.malignant
GridSearchCV(RandomForestClassifier(5, n_jobs=-1), {"max_depth": [2, 3]}, n_jobs=4).fit(X, y)
cross_val_score(HistGradientBoostingClassifier(max_iter=3), X, y, n_jobs=-1)
with Pool(2) as pool, ProcessPoolExecutor(2) as executor:
    assert pool.map(abs, [-1]) == list(executor.map(abs, [-1]))
"""
    hand_in(tmp_path, {"ann.ipynb": Work().last(training)})
    assert list(grade(tmp_path / "ann.ipynb", tmp_path / "out")) == ["ann"]
    page = page_text(tmp_path / "out" / "feedback" / "ann.html")
    assert "Errors while" not in page and "left out" not in page


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing", "--lesson", "02"], "does not exist"),
        ([".", "--lesson", "02"], "no notebooks"),
        ([".", "--lesson", "10"], "one that has exercises"),
        ([".", "--lesson", "02", "--column", "HW"], "--gradebook"),
    ],
)
def test_a_wrong_command_names_its_fault(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert run("grade", *arguments, "--out", "out") == 1
    assert words in capsys.readouterr().err
    assert not any(tmp_path.iterdir())
