"""An exam as a student gets it."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.exams.sitting import Sitting


def test_an_untrusted_notebook_shows_its_table_plot_and_name(lab, tmp_path):
    name = "Ann $x$ *O_Neil* <i>"
    sitting = Sitting(tmp_path / "midterm", f"student\n{name}\n")
    [path] = (sitting.folder / "students" / "notebooks").iterdir()
    shutil.copy(path, lab.folder / "exam.ipynb")
    with lab.open("exam.ipynb") as notebook:
        notebook.run_all()
        expect(notebook.cell(0).locator("strong")).to_have_text(name)
        plot = notebook.cell(7).locator("img")
        assert plot.evaluate("async img => { await img.decode(); return img.naturalWidth }") == 350
        expect(notebook.cell(9).locator("table tr")).to_have_count(5)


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
