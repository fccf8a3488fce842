"""Working in the page: hints, loops, failures, storage, practice, and a pass in Firefox."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from playwright.sync_api import expect

from checkers import practice
from checkers.engine import catalog
from tests.browser.lab import PATIENCE
from tests.browser.reading import READ
from tests.site.answering import check, fill, form_of

PAGE = "exercises/02_metrics_from_four_counts.html"
PRECISION = "def precision(tp, fp, fn, tn):\n    return tp / (tp + fp)"
RECALL = "def recall(tp, fp, fn, tn):\n    return tp / (tp + fn)"
F1 = "def f1(*counts):\n    return 2 / (1 / precision(*counts) + 1 / recall(*counts))"


@pytest.fixture(scope="module")
def shared(website):
    """One page whose Python is started once."""
    with website.visitor(390) as visitor:
        page = visitor.new_page()
        page.goto(PAGE)
        yield page


@pytest.fixture
def page(website):
    with website.visitor() as visitor:
        page = visitor.new_page()
        website.server.asked.clear()
        page.goto(PAGE)
        yield page
    website.server.failing.clear()


def text_of(page, name):
    return "\n".join(form_of(page, name).locator(".cm-line").all_inner_texts())


def stored_progress(page):
    return json.loads(page.evaluate("localStorage['metrics-course progress']"))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def recall(tp, fp, fn, tn):\n    ...", "and check again"),
        ("def recal(tp, fp, fn, tn):\n    return 1", "does not define recall. Keep that name"),
        ("def recall(tp, fp, fn, tn)\n    return 1", "SyntaxError: expected ':'"),
        ("def recall(tp, fp, fn, tn):\n    return caught / 2", "imported in this answer"),
        ("def recall(tp, fp, fn, tn):\n    return confusion_matrix([1], [1])", "scikit-learn"),
        (f"import pandas as pd\n{RECALL}", "Correct."),
        (f"{RECALL}\nprint('<b>bold</b>')\nrecall(1, 0, 3, 0)", "<b>bold</b>\n0.25\nCorrect."),
        (f"{RECALL}\nprint('x' * 10**6)", "xx…\nCorrect."),
        (f"{RECALL}\ninput()", "EOFError"),
        (f"exit_code = 1 / 0\n{RECALL}\nraise SystemExit", "division by zero\nCorrect."),
        ("def recall(*counts):\n    return recall(*counts)", "RecursionError"),
    ],
)
def test_what_a_learner_may_type(shared, code, words):
    assert words in check(shared, "recall", code)


def test_a_verdict_lapses_when_an_answer_that_it_uses_changes(shared):
    fill(shared, "precision", PRECISION)
    fill(shared, "recall", RECALL)
    assert check(shared, "f1", F1).startswith("Correct.")
    fill(shared, "accuracy", "while True: pass")  # which nothing here uses
    expect(form_of(shared, "f1")).to_have_attribute("data-status", "correct")
    fill(shared, "precision", PRECISION.replace("+ fp", "+ tn"))
    expect(form_of(shared, "f1")).to_contain_text("You have changed precision since")
    expect(shared.locator("#earned")).to_have_text("0")
    check(shared, "f1")
    expect(shared.locator("#held-up")).to_be_visible()


def test_practice_names_the_mistake_and_then_shows_the_steps(shared):
    shared.get_by_role("button", name="Ask me a question").click()
    panel = shared.locator(".practice")
    panel.get_by_role("button", name="Show me how").click()
    expect(panel).to_contain_text("The answer is")
    _, seed, _, is_right = stored_progress(shared)["attempts"][-1]
    assert not is_right
    # The first question's seed gives the whole run, here as on the desktop.
    question = practice("02", seed=int(seed)).next().question
    panel.get_by_role("button", name="Next question").click()
    expect(panel).to_contain_text("Question 2.")
    for wrong in (question.wrong_answers[0], *question.wrong_answers[:2]):  # a repeat is no try
        expect(panel).not_to_contain_text("The answer is")
        panel.get_by_label("Answer").fill(question.written(wrong.value))
        panel.get_by_label("Answer").press("Enter")
        expect(panel).to_have_attribute("aria-busy", "false")
        expect(panel).to_contain_text(wrong.text.replace("`", ""))
    expect(panel).to_contain_text(f"The answer is {question.written(question.key)}.")
    results = Axe().run(shared)
    assert results.violations_count == 0, results.generate_report()

    review = shared.context.new_page()
    review.goto("review.html")
    review.get_by_role("button", name="Start the review").click()
    review.get_by_text("Question 1 of").wait_for()
    expect(review.locator("#progress")).to_contain_text("Due for review")
    assert "()" not in review.inner_text("main")


def test_a_first_visit_with_hints_a_failed_download_and_an_endless_loop(page, website):
    """One story, since each part needs a Python that has yet to start."""
    precision, recall = form_of(page, "precision"), form_of(page, "recall")

    # Hints and solutions need no Python.
    for number, _ in enumerate(catalog.find("precision").hints, start=1):
        expect(precision.get_by_text(f"Hint {number} of")).to_be_hidden()
        precision.get_by_role("button", name="Hint").click()
        expect(precision.get_by_text(f"Hint {number} of")).to_be_visible()
    precision.get_by_text("Show the worked answer").click()
    expect(precision.get_by_text("Why.")).to_be_visible()
    assert not any("/python/" in path for path in website.server.asked)

    # Typing replaces the dots, and a failed download can be tried again.
    precision.get_by_role("textbox").click()
    page.keyboard.type("return tp / (tp + fp")
    for file in ("worker.js", "numpy", ".wasm"):
        website.server.failing[:] = [file]
        check(page, "precision")
        expect(precision).to_contain_text("could not be downloaded")
    website.server.failing.clear()

    # A second press, while Python is still loading, is not lost.
    precision.get_by_role("button", name="Check").click()
    precision.get_by_role("textbox").press("ControlOrMeta+End")
    page.keyboard.type(")")
    precision.get_by_role("button", name="Check").click()
    precision.get_by_text("Correct.").wait_for()

    # An endless loop can be stopped, and loses nothing.
    fill(page, "recall", "while True:\n    pass")
    recall.get_by_role("button", name="Check").click()
    recall.get_by_role("button", name="Stop").click()
    expect(recall).to_contain_text("Stopped.")
    assert text_of(page, "recall") == "while True:\n    pass"
    assert check(page, "recall", RECALL).startswith("Correct.")
    assert stored_progress(page)["exercises"] == {"precision": "correct", "recall": "correct"}

    # A solution counts as help only if it was seen before the answer was right.
    recall.get_by_text("Show the worked answer").click()
    check(page, "recall")
    assert stored_progress(page)["helped"] == ["precision"]

    page.reload()
    assert text_of(page, "precision") == PRECISION.replace("\n", "\n    # Your code here.\n")
    expect(page.locator("#earned")).to_have_text("2")


def test_two_tabs_keep_each_others_work(page):
    other = page.context.new_page()
    other.goto(PAGE)
    fill(page, "precision", PRECISION)
    fill(other, "recall", RECALL)
    fill(other, "biopsy_rule", "b")
    fill(page, "accuracy_reply", "Ask for recall.")
    for tab in (page, other, page):
        expect(form_of(tab, "biopsy_rule").get_by_label("b", exact=True)).to_be_checked()
        expect(form_of(tab, "accuracy_reply").locator("textarea")).to_have_value("Ask for recall.")
        assert (text_of(tab, "precision"), text_of(tab, "recall")) == (PRECISION, RECALL)
        tab.reload()


@pytest.mark.parametrize(
    "refusal",
    [
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
    ],
)
def test_the_page_says_when_it_cannot_keep_the_work(page, refusal):
    page.add_init_script(refusal)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Download your answers before you leave")
    fill(page, "precision", PRECISION)
    with page.expect_download() as started:
        page.get_by_role("button", name="Download your answers").click()
    assert json.dumps(PRECISION) in started.value.path().read_text(encoding="utf-8")


def test_a_short_pass_in_firefox(website, firefox):
    def find(selector):
        patience = Wait(firefox, timeout=PATIENCE)
        return patience.until(lambda _: firefox.find_elements(By.CSS_SELECTOR, selector))[0]

    def read():
        script = f"return ({READ})(arguments[0])"
        return firefox.execute_script(script, [find(".live .mc-card")], sandbox=None)

    firefox.navigate(f"{website.address}index.html")
    before = read()
    find(".live input").send_keys(Keys.HOME)
    assert (before["FN"], read()["FN"]) == ("54", "0")
    firefox.navigate(website.address + PAGE)
    editor = find("[data-name=weld_metrics] .cm-content")
    editor.click()
    editor.send_keys(Keys.END + Keys.ENTER + "weld_metrics = 189/200, 12/15, 12/20")
    find("[data-name=weld_metrics] .primary").click()
    assert find("[data-status=correct] .verdict").text.startswith("Correct.")
