"""`check`, `hint`, `solution` and `progress`, as a learner meets them."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from checkers import check, commands, hint, progress, solution
from checkers.engine import catalog, record


def recall(tp, fp, fn, tn):
    return tp / (tp + fn)


def course_copy(folder):
    for part in ("notebooks", "exercises", "solutions"):
        (folder / part).mkdir(parents=True)
    return folder


def test_a_wrong_answer_gets_a_case_a_diagnosis_a_question_and_a_section():
    assert repr(check("precision", recall)).splitlines() == [
        "Not yet. With `tp = 6, fp = 2, fn = 4, tn = 88` your function returns `0.6`; "
        "it should return `0.75`.",
        "It computes `tp / (tp + fn)`, which is recall.",
        "Precision is about the messages the filter flagged. Which two counts are those? "
        '(Lesson 02, "Precision")',
    ]


def test_a_wrong_value_is_not_told_the_right_one():
    assert "0.79" not in check("seven_message_auc", 0.3).message


def test_the_learners_text_stays_text_in_html():
    html = check("biopsy_rule", "<img src=x>")._repr_html_()
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html


def test_a_misspelt_name_suggests_the_nearest():
    with pytest.raises(LookupError, match='Did you mean "precision"'):
        check("percision", recall)
    with pytest.raises(LookupError, match="name first"):
        check(recall, "recall")


def test_a_written_answer_never_passes_by_itself():
    assert check("accuracy_reply", "\n...\n").status == "unanswered"
    result = check("accuracy_reply", "Doing nothing is 99.9% accurate.")
    assert (result.status, result.points, result.max_points) == ("ungraded", 0, 0)


def test_an_answer_is_judged_against_the_learners_own_earlier_one():
    assert "`biopsy_threshold`" in check("biopsy_test_metrics", (0.698, 0.924)).message
    assert check("biopsy_threshold", 0).status == "incorrect"
    # A threshold of 0 flags all 407 test masses, of which 198 are malignant.
    assert check("biopsy_test_metrics", (198 / 407, 1)).status == "correct"


def test_each_call_of_hint_adds_one():
    hints = catalog.find("recall").hints
    for given in (1, 2, 3, 3):
        message = hint("recall").message
        assert [text in message for text in hints] == [n < given for n in range(3)]


def test_a_solution_has_its_own_code_and_reason_only():
    message = solution("recall").message
    assert "return tp / (tp + fn)" in message
    assert message.count("**Why.**") == message.count("def ") == 1


def test_a_hint_that_was_never_shown_is_not_used_up():
    hint("recall")  # as on a line that is not the cell's last
    assert "Hint 2" not in hint("recall")._repr_markdown_()
    assert "Hint 2" in repr(hint("recall"))


def test_a_release_keeps_the_solutions_back_and_sends_nobody_to_them(monkeypatch):
    monkeypatch.setattr("checkers.engine.worked.PACKAGE", "checkers.kept_back")
    assert "kept the solutions back" in solution("recall").message
    said = [check("accuracy_reply", "A reply."), *(repr(hint("recall")) for _ in range(4))]
    assert "solution" not in str(said)


def in_notebook(code, names=None):
    """Run a cell, and give the value of its last line."""
    names = {"__name__": "__main__", "check": check} if names is None else names
    *lines, last = textwrap.dedent(code).strip().splitlines()
    exec("\n".join(lines), names)
    return eval(last, names)


@pytest.mark.parametrize(("body", "advice"), [("return tp / (tp + fn)", "Mend"), ("...", "Write")])
def test_a_right_function_that_calls_a_faulty_one_is_sent_there(body, advice):
    result = in_notebook(f"""
        def precision(tp, fp, fn, tn):
            {body}
        def f1(tp, fp, fn, tn):
            return 2 / (1 / precision(tp, fp, fn, tn) + (tp + fn) / tp)
        def fbeta(tp, fp, fn, tn, beta):
            return f1(tp, fp, fn, tn)
        check("f1", f1), check("fbeta", fbeta)
    """)
    assert [each.cause for each in result] == ["precision", "precision"]
    assert f"{advice} `precision` first" in result[0].message
    assert "recall" not in result[0].message


@pytest.mark.parametrize(
    "helper",
    [
        "precision = lambda tp, fp, fn, tn: tp / (tp + fp); p = lambda *four: precision(*four)",
        "precision = lambda tp, fp: tp / (tp + fp); p = lambda *four: precision(*four[:2])",
        "precision = lambda tp, fp, fn, tn: 0.5; p = lambda tp, fp, *_: tp / (tp + fp)",
    ],
    ids=["right", "with other parameters", "never called"],
)
def test_another_function_is_not_blamed_without_cause(helper):
    result = in_notebook(f"""
        {helper}
        check("f1", lambda tp, fp, fn, tn: p(tp, fp, fn, tn))
    """)
    assert (result.mistake, result.cause) == ("computes-precision", None)


def test_an_earlier_answer_that_was_mended_and_not_checked_is_pointed_out():
    names = {"check": check}
    in_notebook("biopsy_threshold = 0\ncheck('biopsy_threshold', biopsy_threshold)", names)
    later = "check('biopsy_test_metrics', (0.698, 0.924))"
    result = in_notebook(f"biopsy_threshold = 86\n{later}", names)
    assert "`biopsy_threshold`, which you have changed" in result.message
    assert "Check that again, and then this." in result.message
    in_notebook("check('biopsy_threshold', biopsy_threshold)", names)
    assert in_notebook(later, names).status == "correct"


def test_an_answer_that_was_given_away_is_not_counted_as_known():
    repr(solution("recall")), check("recall", recall)
    check("biopsy_rule", "a"), check("biopsy_rule", "c")
    assert progress().message.startswith("**0 of ")
    assert "and 2 more with help" in progress().message


def test_looking_afterwards_and_a_slip_of_the_keys_cost_nothing():
    check("recall", recall), repr(solution("recall"))
    check("biopsy_rule", "cc"), check("biopsy_rule", "c"), check("biopsy_rule", "a")
    assert progress().message.startswith("**2 of ")
    assert "help" not in progress().message


def test_a_file_of_version_1_opens_whole_and_is_kept_whole():
    exercises = {"f1": "correct", "mcc": "incorrect", "accuracy_reply": "ungraded"}
    Path(record.FILE).write_text(json.dumps({"version": 1, "exercises": exercises}), "utf-8")
    assert progress().message.startswith("**2 of ") and "`mcc` (tried)" in progress().message
    check("recall", recall)
    assert record.read() == record.Progress(exercises | {"recall": "correct"})


def test_what_is_done_stays_done():
    check("spam_share", lambda labels: labels.mean())
    check("biopsy_threshold", 86), check("biopsy_test_metrics", (0.698, 0.924))
    commands._checked.clear()  # a restart
    check("spam_share", lambda labels: labels.sum())  # as lesson 00 does
    assert check("biopsy_test_metrics", (0.698, 0.924)).cause == "biopsy_threshold"
    assert set(record.read().exercises.values()) == {"correct"}


@pytest.mark.parametrize("folder", [".", "exercises", "exercises/week 1", "scratch"])
def test_a_copy_has_one_record_wherever_the_notebook_is(folder, tmp_path, monkeypatch):
    mine = course_copy(course_copy(tmp_path) / "my-course")
    (mine / folder).mkdir(exist_ok=True)
    monkeypatch.chdir(mine / folder)
    check("recall", recall)
    assert list(tmp_path.rglob(".course-*")) == [mine / record.FILE]


def test_what_the_first_release_recorded_beside_the_copy_is_taken_in(tmp_path, monkeypatch):
    monkeypatch.chdir(course_copy(course_copy(tmp_path) / "my-course"))
    (tmp_path / record.FILE).write_bytes(b'{"version": 1, "exercises": {"f1": "correct"}}')
    check("recall", recall)
    monkeypatch.chdir("exercises")
    assert record.read().exercises == {"f1": "correct", "recall": "correct"}


def test_kernels_that_check_at_once_lose_nothing():
    script = """if True:
        import sys
        from checkers.engine import record
        print(flush=True), input()
        for n in range(60):
            record.add(record.Progress({f"{sys.argv[1]}{n}": "correct"}))
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    kernels = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "abc"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
    for kernel in kernels:
        kernel.communicate()
    assert len(record.read().exercises) == 180


def test_a_lock_that_a_killed_kernel_left_is_broken():
    lock = Path(f"{record.FILE}.lock")
    lock.mkdir()
    os.utime(lock, (0, 0))
    check("recall", recall)
    assert list(Path().iterdir()) == [Path(record.FILE)]


def test_progress_survives_a_restart_and_belongs_to_one_copy(tmp_path, monkeypatch):
    mine, other = course_copy(tmp_path / "mine"), course_copy(tmp_path / "other")
    monkeypatch.chdir(mine / "exercises")
    check("recall", recall)
    check("precision", recall)
    check("recall", ...)
    assert json.loads((mine / record.FILE).read_bytes()) == {
        "version": 2,
        "exercises": {"recall": "correct", "precision": "incorrect"},
        "helped": [],
        "attempts": [],
    }

    script = "import checkers; print(ascii(checkers.progress()))"
    command = [sys.executable, "-c", script]
    restarted = subprocess.check_output(command, cwd=mine / "notebooks", text=True)
    assert restarted.startswith("**1 of ")
    assert "`precision` (tried)" in restarted
    monkeypatch.chdir(other / "exercises")
    assert progress().message.startswith("**0 of ")


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b"[]", b'{"version": 1', b'{"version": 1, "exercises": 3}']
)
def test_a_damaged_progress_file_starts_anew(content):
    Path(record.FILE).write_bytes(content)
    assert check("recall", recall).status == "correct"
    assert json.loads(Path(record.FILE).read_bytes())["exercises"] == {"recall": "correct"}


def test_progress_that_cannot_be_saved_lasts_for_the_kernel(tmp_path):
    Path(record.FILE).mkdir()  # unlike a read-only file, this stops root too
    assert check("recall", recall).status == "correct"
    assert progress().message.startswith("**1 of ")
    assert [path.name for path in tmp_path.iterdir()] == [record.FILE]


def test_a_later_releases_progress_is_read_but_not_rewritten():
    later = b'{"version": 3, "exercises": {"f1": "correct"}, "attempts": {"new": "shape"}}'
    Path(record.FILE).write_bytes(later)
    check("recall", recall)
    assert progress().message.startswith("**2 of ")
    assert Path(record.FILE).read_bytes() == later


@pytest.mark.parametrize(("folder", "switch"), [("solutions", "on"), ("exercises", "off")])
def test_authors_leave_no_progress_behind(tmp_path, monkeypatch, folder, switch):
    monkeypatch.chdir(course_copy(tmp_path / "course") / folder)
    monkeypatch.setenv(record.SWITCH, switch)
    check("recall", recall)
    assert not list(tmp_path.rglob(record.FILE))
    assert ("exercises done" in progress().message) == (folder == "exercises")
