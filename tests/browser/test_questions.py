"""Questions in JupyterLab: the practice box, and an exam as a student gets it."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from checkers.engine import catalog
from tests.exams.sitting import Sitting

QUESTION = catalog.skills()["precision"].question(7)


def test_a_question_is_answered_from_the_keyboard_and_with_the_mouse(lab, window):
    window.switch_to(lab.write(['from checkers import practice\npractice("precision", seed=7)']))
    window.run_all()
    panel = window.page.locator(".mc-practice")
    expect(panel).to_have_count(1)
    entry = panel.get_by_label("Answer")
    entry.press_sequentially(QUESTION.written(QUESTION.wrong_answers[0].value))
    panel.get_by_role("button", name="Check").dblclick()
    expect(panel).to_contain_text("recall")
    expect(panel).to_contain_text("Try once more.")

    entry.clear()
    entry.press_sequentially(f"{100 * QUESTION.key:.1f}%")
    entry.press("Enter")
    expect(panel).to_contain_text("Correct.")
    expect(panel).to_contain_text(QUESTION.steps[-1])
    entry.press("Enter")
    expect(panel).to_contain_text("Question 2.")
    expect(entry).to_have_value("")
    panel.get_by_role("button", name="Show me how").click()
    expect(panel).to_contain_text("The answer is")


def test_a_question_that_is_kept_shows_once_and_follows_answers_in_code(lab, window):
    cells = [
        'from checkers import practice\nq = practice("precision", seed=7)',
        "q.answer('1/1000')",
    ]
    window.switch_to(lab.write(cells))
    window.run_all()
    expect(window.page.locator(".mc-practice")).to_have_count(1)
    expect(window.page.locator(".mc-practice")).to_contain_text("Try once more.")


def test_a_reopened_practice_box_shows_its_question(lab, window):
    path = lab.write(['from checkers import practice\npractice("precision", seed=7)'])
    window.switch_to(path)
    window.run_all()
    window.page.locator(".mc-practice").wait_for()
    (output,) = window.outputs()
    window.command("docmanager:save")
    window.switch_to(path)
    shown = window.cell(0).locator(".jp-OutputArea-output")
    expect(shown).to_have_text(output["data"]["text/plain"])


def test_an_untrusted_exam_shows_its_table_plot_and_name(lab, window, tmp_path):
    name = "Ann $x$ *O_Neil* <i>"
    sitting = Sitting(tmp_path / "midterm", f"student\n{name}\n")
    [path] = (sitting.folder / "students" / "notebooks").iterdir()
    shutil.copy(path, lab.folder / "exam.ipynb")
    window.switch_to("exam.ipynb")
    window.run_all()
    expect(window.cell(0).locator("strong")).to_have_text(name)
    plot = window.cell(7).locator("img")
    assert plot.evaluate("async img => { await img.decode(); return img.naturalWidth }") == 350
    expect(window.cell(9).locator("table tr")).to_have_count(5)


@pytest.mark.parametrize(("size", "questions"), [("A4", 2), ("Letter", 5)])
def test_each_printed_paper_fills_whole_sheets(lab, tmp_path, size, questions):
    sitting = Sitting(tmp_path / "midterm", "student\nAnn\n", ["precision"] * questions)
    with lab.browser.new_page() as page:
        page.goto((sitting.folder / "students" / "papers.html").as_uri())
        expect(page.get_by_text("print on one side only")).to_be_visible()
        pages = len(re.findall(rb"/Type /Page\b", page.pdf(format=size)))
        page.evaluate("document.querySelector('article').className = ''")
        needed = len(re.findall(rb"/Type /Page\b", page.pdf(format=size)))
    assert pages == needed + needed % 2
