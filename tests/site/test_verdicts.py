"""Answers get the same verdicts in the page as on the desktop, and the same marks from `grade`."""

import csv
import re
import tomllib

import pytest

from checkers.engine import catalog
from course.cli import main
from tests.checkers.scoring import BATCHES
from tests.site.answering import ANSWER, PAGES, check, fill, typed, worked_answers

FROM_A_LIBRARY = re.compile(
    r"sklearn|scipy|pandas|stats\.|_score\(|_curve\(|confusion_matrix\(|_loss\(|_report\("
)
# Python takes seconds to start, so each page of the tab borrows the one that its opener keeps.
ONE_PYTHON = """window.Worker = function (address, options) {
  if (opener.python) setTimeout(() => opener.python.onmessage({ data: { reply: 'ready' } }));
  const python = (opener.python ??= new opener.Worker(new URL(address, location), options));
  python.terminate = () => (opener.Worker.prototype.terminate.call(python), delete opener.python);
  return python;
}"""


@pytest.fixture(scope="module")
def tab(website):
    with website.visitor() as visitor:
        opener = visitor.new_page()
        opener.goto("credits.html")
        with opener.expect_popup() as opened:
            opener.evaluate("void open('credits.html')")
        opened.value.add_init_script(ONE_PYTHON)
        yield opened.value


@pytest.fixture
def page(tab):
    tab.evaluate("localStorage.clear()")
    return tab


def marks(folder, notebook, lesson):
    options = ["--lesson", lesson, "--out", str(folder / "graded"), "--no-sandbox"]
    assert main(["grade", str(notebook), *options]) == 0
    with (folder / "graded/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    return row


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download your answers").click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


@pytest.mark.parametrize("lesson", PAGES)
def test_worked_and_pinned_answers_get_the_desktops_verdicts(lesson, page):
    batch = BATCHES / "pinned" / f"{lesson}.toml"
    pinned = tomllib.loads(batch.read_text(encoding="utf-8")) if batch.exists() else {}
    differences = []
    page.goto(PAGES[lesson])
    page.add_style_tag(content="main { display: none }")  # painting is a third of the time
    solutions = worked_answers(lesson)
    assert page.locator(".exercise").count() == len(solutions)
    for exercise, solution in solutions.items():
        for answer in pinned.get(exercise.name, []):
            verdict = page.evaluate(ANSWER, [exercise.name, typed(exercise, answer["code"])])
            status = "incorrect" if "mistake" in answer else "correct"
            expected = status, answer.get("named") or answer.get("vague")
            if "does not have" in verdict["html"] and FROM_A_LIBRARY.search(answer["code"]):
                expected = "unanswered", None
            if (verdict["status"], verdict["mistake"]) != expected:
                differences.append((answer["code"], expected, verdict["html"]))
        verdict = page.evaluate(ANSWER, [exercise.name, solution])
        if verdict["status"] != ("ungraded" if exercise.kind == "written" else "correct"):
            differences.append((solution, "correct", verdict["html"]))
    assert differences == []
    assert float(page.inner_text("#earned")) == sum(each.max_points for each in solutions)


def test_the_download_gets_the_marks_that_the_page_showed(page, tmp_path):
    reply = 'Say "no""", C:\\new\n</script> to 99.8% é"'
    page.goto(PAGES["02"])
    for exercise, solution in worked_answers("02").items():
        fill(page, exercise.name, solution)
    fill(page, "specificity", "def specificity(tp, fp, fn, tn):\n    return tn / (tn + fn)")
    fill(page, "false_positive_rate", "def false_positive_rate(tp, fp, fn, tn)\n    return 1")
    fill(page, "mcc", "")
    fill(page, "biopsy_rule", "a")
    fill(page, "accuracy_reply", reply)
    page.get_by_role("button", name="Check them all").click()
    page.locator("#unchecked", has_text=re.compile(r": mcc\.")).wait_for()
    assert check(page, "accuracy_reply").startswith("Noted.")
    statuses = page.eval_on_selector_all(
        ".exercise", "forms => forms.map(({dataset}) => [dataset.name, dataset.status])"
    )
    earned, notebook = page.inner_text("#earned"), download(page, tmp_path)
    row = marks(tmp_path, notebook, "02")
    assert float(row["score"]) == float(earned) == 8
    for name, status in statuses:
        if catalog.find(name).max_points:
            assert float(row[name]) == (status == "correct"), name
    with (tmp_path / "graded/manual.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [each["answer"] for each in csv.DictReader(file)] == [reply]
