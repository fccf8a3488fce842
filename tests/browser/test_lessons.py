"""The lessons' widgets in JupyterLab: first as stored, then run, moved and restarted."""

import pickle
import re

import nbformat
import pytest
from playwright.sync_api import expect

from course import content
from tests.browser import explorers
from tests.browser.reading import ILLEGIBLE, eventually, read
from tests.widgets import expected

LESSONS = {path.stem: path for path in content.files("notebooks") if path.suffix == ".ipynb"}

# Saves the arguments of each widget that the lesson calls, for scikit-learn to work from.
RECORD_CALLS = """
def _record_calls(path):
    import pathlib, pickle, helpers
    calls = []
    def recorded(name, widget):
        def call(*args, **kwargs):
            calls.append((name, args, kwargs))
            pathlib.Path(path).write_bytes(pickle.dumps(calls))
            return widget(*args, **kwargs)
        return call
    for name in helpers.widgets.__all__:
        setattr(helpers, name, recorded(name, getattr(helpers, name)))
"""


def widget_cells(lesson):
    cells = nbformat.read(LESSONS[lesson], as_version=4).cells
    return [
        index
        for index, cell in enumerate(cells)
        if cell.cell_type == "code" and re.search(r"\w_explorer\(", cell.source)
    ]


def test_the_lessons_use_every_widget():
    text = "".join(path.read_text(encoding="utf-8") for path in LESSONS.values())
    assert set(re.findall(r"helpers\.(\w+_explorer)\(", text)) == set(explorers.CALLS)


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if widget_cells(lesson)])
def test_lesson(lab, window, lesson, tmp_path):
    name, record = LESSONS[lesson].name, tmp_path / "calls.pickle"
    stored = nbformat.read(LESSONS[lesson], as_version=4)
    del stored.cells[widget_cells(lesson)[-1] + 1 :]  # nbval runs the whole lesson
    nbformat.write(stored, lab.folder / name)
    lab.trust(name)
    window.switch_to(name)
    check_stored_pictures(window, lesson)
    window.execute(f"{RECORD_CALLS}\n_record_calls({str(record)!r})")
    window.run_all()
    for index, call in zip(widget_cells(lesson), pickle.loads(record.read_bytes()), strict=True):
        move_every_control(window.cell(index).locator(".mc-card"), *call)


def test_an_untrusted_lesson_shows_its_pictures(lab, window):
    lesson = max(LESSONS, key=lambda lesson: len(widget_cells(lesson)))
    untrusted = nbformat.read(LESSONS[lesson], as_version=4)
    untrusted.cells[0].source += " "  # any change voids a signature
    nbformat.write(untrusted, lab.folder / "untrusted.ipynb")
    window.switch_to("untrusted.ipynb")
    check_stored_pictures(window, lesson)


def test_after_a_restart_old_numbers_do_not_pass_for_new_ones(lab, window):
    window.switch_to(lab.write(["import helpers", "helpers.counts_explorer()"]))
    window.run_all()
    card = window.cell(1).locator(".mc-card")
    card.wait_for()
    window.restart()
    for slider in card.get_by_role("slider").all()[:2]:
        slider.press("End")
    expect(card.get_by_role("alert")).to_contain_text("Run All Cells")
    window.run_all()
    card.get_by_role("slider").first.press("End")
    expect(card.get_by_role("status")).to_contain_text("Accuracy is 0.994")


def test_a_lesson_survives_two_restarts_with_saves_between_them(lab, window):
    def shows_its_picture(notebook):
        output = notebook.cell(2).locator(".jp-Cell-outputArea")
        expect(output.get_by_role("img", name="Threshold explorer")).to_be_visible()
        expect(output).to_contain_text("choose Run › Run All Cells")
        expect(output).not_to_contain_text("model not found")

    path = "notebooks/00_start_here.ipynb"
    window.switch_to(path)
    window.run_all()
    window.cell(2).locator(".mc-card").wait_for()
    window.command("docmanager:save")
    expect(window.cell(2).get_by_role("slider")).to_be_enabled()
    window.switch_to(path)
    shows_its_picture(window)
    window.command("docmanager:save")
    window.switch_to(lab.write(["pass"]))
    with lab.open(path) as notebook:
        shows_its_picture(notebook)
        notebook.page.get_by_role("menuitem", name="Run", exact=True).click()
        notebook.page.locator("#jp-mainmenu-run").get_by_text("Run All Cells", exact=True).click()
        notebook.execute("pass")
        notebook.cell(2).get_by_role("slider").press("End")
        assert read(notebook.cell(2).locator(".mc-card"))["Precision"] == "undefined"


def check_stored_pictures(notebook, lesson):
    for index in widget_cells(lesson):
        output = notebook.cell(index).locator(".jp-Cell-outputArea")
        expect(output.locator("img")).to_have_js_property("naturalWidth", 1260)
        expect(output.locator("img")).to_be_visible()
        assert "widget" not in output.inner_text()


def move_every_control(card, name, args, kwargs):
    def agrees():
        getattr(expected, name)(read(card), *args, **kwargs)

    def press(control, key):
        before = read(card)
        control.press(key)

        def changed():
            assert read(card) != before

        eventually(changed)
        eventually(agrees)
        assert card.evaluate(ILLEGIBLE) == []

    card.wait_for()
    agrees()
    for slider in card.get_by_role("slider").all():
        for key in ("ArrowRight", "End", "Home", "PageUp"):
            press(slider, key)
    for radio in card.get_by_role("radio").all()[::-1]:
        press(radio, "Space")
