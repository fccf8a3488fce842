"""How widgets behave on a page: the mouse, held keys, neighbours, reruns and themes."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.reading import COLLISIONS, eventually, read
from tests.widgets import expected

SETUP = """
import ipywidgets, numpy as np, helpers
rng = np.random.default_rng(0)
y_true = rng.integers(0, 2, 1_000_000)
scores = rng.normal(size=len(y_true)) + y_true
"""
MARKUP = "<b>bold</b> $x^2$ &amp;"
TWINS = 2 * f"helpers.threshold_explorer([0, 1, 0, 1], [1, 2, 3, 4], examples=[{MARKUP!r}] * 4)\n"
CELLS = {
    "setup": SETUP,
    "twins": TWINS,
    "million": "helpers.threshold_explorer(y_true, scores)",
    "counts": "helpers.counts_explorer()",
    "classes": "helpers.class_explorer(np.eye(10) * 999, [f'<i>long name {i}' for i in range(10)])",
}


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open(lab.write(list(CELLS.values()))) as opened:
        opened.run_all()
        yield opened


def cards(notebook, name):
    found = notebook.cell(list(CELLS).index(name)).locator(".mc-card")
    found.last.get_by_role("figure").wait_for()
    return found


def test_two_on_a_page_move_separately(notebook):
    first, second = cards(notebook, "twins").all()
    before = read(second)
    first.get_by_role("slider").press("End")
    assert read(first)["Precision"] == "undefined"
    assert read(second) == before != read(first)


def test_text_stays_text(notebook):
    assert read(cards(notebook, "twins").last)["above 0"] == MARKUP
    expect(cards(notebook, "classes").get_by_label("<i>long name 3")).to_be_visible()


def test_the_line_follows_the_mouse_before_the_button_is_released(notebook):
    card, mouse = cards(notebook, "million"), notebook.page.mouse
    card.scroll_into_view_if_needed()
    handle = card.get_by_role("slider").bounding_box()
    x, y = handle["x"] + handle["width"] / 2, handle["y"] + 100
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 150, y, steps=5)
    line = card.locator(".mc-frame:visible path[stroke-width='2']").bounding_box()
    mouse.up()
    assert line["x"] + line["width"] / 2 == pytest.approx(x + 150, abs=4)


def test_a_key_held_past_the_end_stays_with_the_slider(notebook):
    card = cards(notebook, "counts")
    slider = card.get_by_role("slider").last
    slider.click()
    for _ in range(30):
        notebook.page.keyboard.down("ArrowLeft")
    notebook.page.keyboard.up("ArrowLeft")
    expect(slider).to_be_focused()
    assert read(card)["TP"] == "0"
    eventually(lambda: expected.counts_explorer(read(card)))


def test_a_count_can_be_typed(notebook):
    card = cards(notebook, "counts")
    card.locator(".widget-readout").first.fill("988")
    notebook.page.keyboard.press("Enter")
    expect(card.get_by_role("slider").first).to_have_attribute("aria-valuenow", "988.0")
    eventually(lambda: expected.counts_explorer(read(card)))


def test_tab_and_space_choose_a_class(notebook):
    card = cards(notebook, "classes")
    card.get_by_role("radio").first.click()
    for _ in range(2):
        notebook.page.keyboard.press("Tab")
        notebook.page.keyboard.press("Space")
    expect(card.locator("[data-key=title]:visible")).to_contain_text("long name 2")


def test_long_numbers_and_names_have_room(notebook):
    for name in ("million", "classes"):
        assert cards(notebook, name).evaluate(COLLISIONS) == []


def test_running_a_cell_again_leaves_nothing_behind(notebook):
    count = "len(ipywidgets.widgets.widget._instances)"
    notebook.execute(f"before = {count}")
    notebook.run_all()
    notebook.execute(f"assert {count} == before, ({count}, before)")
    expect(cards(notebook, "twins")).to_have_count(2)


def test_a_widget_looks_the_same_in_the_dark_theme(notebook):
    def pictures():
        notebook.page.mouse.move(0, 0)
        shots = (cards(notebook, name).screenshot() for name in ("million", "counts", "classes"))
        return [plt.imread(io.BytesIO(shot))[8:-8, 8:-8, :3] for shot in shots]

    light = pictures()
    notebook.set_theme("Dark")
    for before, after in zip(light, pictures(), strict=True):
        assert (np.abs(before - after).max(axis=2) > 0.3).sum() < 50


def test_in_a_reopened_notebook_a_widget_works_or_says_to_run_its_cell(lab):
    cells = ["import helpers", "helpers.threshold_explorer([0, 1], [0, 1])", CELLS["counts"]]
    path = lab.write(cells)
    with lab.open(path) as notebook:
        notebook.run_all()
        notebook.cell(2).get_by_role("figure").wait_for()
        notebook.command("docmanager:save")
    with lab.open(path) as notebook:
        counts = notebook.cell(2).locator(".mc-card")
        counts.get_by_role("figure").wait_for()
        expect(counts.get_by_role("slider")).to_have_count(0)
        assert read(counts)["Precision"] == "0.750"
        assert "Run this cell again" in counts.evaluate(
            "e => getComputedStyle(e, '::after').content"
        )
        explorer = notebook.cell(1).locator(".mc-card")
        explorer.get_by_role("slider").press("End")
        assert read(explorer)["Precision"] == "undefined"
