"""Live widgets in JupyterLab: every hand, screen and theme, and reruns."""

import io
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import explorers
from tests.browser.lab import NOTEBOOK
from tests.browser.reading import ILLEGIBLE, eventually, read
from tests.widgets import expected

SETUP = f"""
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
import ipywidgets, matplotlib.pyplot as plt, numpy as np, helpers
from tests.browser.explorers import make
rng = np.random.default_rng(0)
y_true = rng.integers(0, 2, 1_000_000)
scores = rng.normal(size=len(y_true)) + y_true
"""
MARKUP = "<b>bold</b> $x^2$ &amp; </script>"
TWIN = f"helpers.threshold_explorer([0, 1, 0, 1], [1, 2, 3, 4], examples=[{MARKUP!r}] * 4)"
CELLS = {
    "setup": SETUP,
    **{name: f"{name} = make({name!r})" for name in explorers.CALLS},
    "twins": f"if True:\n    {TWIN}\n{TWIN}",
    "million": "helpers.threshold_explorer(y_true, scores)",
    "classes": "helpers.class_explorer(np.eye(10) * 999, [f'<i>long name {i}' for i in range(10)])",
    "figure": "plt.plot([0, 1])\nhelpers.show('A line')",
}
each_widget = pytest.mark.parametrize("name", explorers.CALLS)


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open(lab.write(list(CELLS.values())), touch=True) as opened:
        opened.run_all()
        yield opened


def cards(notebook, name):
    found = notebook.cell(list(CELLS).index(name)).locator(".mc-card")
    found.last.scroll_into_view_if_needed()
    return found


def agrees(card, name):
    expect(card).not_to_contain_class("mc-stale")
    explorers.check(name, read(card))


def point(slider, share):
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def place(slider):
    return int(slider.input_value()) / int(slider.get_attribute("max"))


def drag_with_mouse(page, slider, start, end):
    page.mouse.move(*point(slider, start))
    page.mouse.down()
    page.mouse.move(*point(slider, end), steps=3)
    page.mouse.up()


def drag_with_finger(page, slider, start, end):
    screen = page.context.new_cdp_session(page)
    for kind, share in [("Start", start), ("Move", (start + end) / 2), ("Move", end)]:
        x, y = point(slider, share)
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@each_widget
@pytest.mark.parametrize(
    ("drag", "press", "end"), [(drag_with_mouse, "click", 0.8), (drag_with_finger, "tap", 0.2)]
)
def test_mouse_alone_and_touch_alone(notebook, name, drag, press, end):
    card = cards(notebook, name)
    for slider in card.get_by_role("slider").all():
        drag(notebook.page, slider, 0.5, end)
        assert place(slider) == pytest.approx(end, abs=0.06)
        agrees(card, name)
    for radio in card.get_by_role("radio").all()[::-1]:
        getattr(radio, press)()
        expect(radio).to_be_checked()
        agrees(card, name)


@each_widget
def test_keyboard_alone(notebook, name):
    card, keys = cards(notebook, name), notebook.page.keyboard
    stops = card.locator("input:not([type=radio]), :checked")
    stops.first.focus()
    for index in range(stops.count()):
        expect(stops.nth(index)).to_be_focused()
        is_number = stops.nth(index).get_attribute("type") == "number"
        for key in ("ArrowUp", "ArrowDown") if is_number else ("ArrowRight", "ArrowLeft"):
            before = read(card)
            keys.press(key)
            agrees(card, name)
            assert read(card) != before
        keys.press("Tab")
    expect(card.locator(":focus")).to_have_count(0)


def test_arrows_work_after_a_click_on_the_track_and_python_reads_the_value(notebook):
    card, keys = cards(notebook, "threshold_explorer"), notebook.page.keyboard
    slider = card.get_by_role("slider", name="Threshold")
    notebook.page.mouse.click(*point(slider, 0.7))
    step = int(slider.input_value())
    keys.press("ArrowLeft")
    keys.press("ArrowLeft")
    expect(slider).to_have_value(str(step - 2))
    threshold = expected.threshold_in(read(card))
    assert float(slider.get_attribute("aria-valuetext")) == threshold
    eventually(lambda: holds(notebook, f"threshold_explorer.value == {threshold!r}"))

    keys.press("Shift+Enter")  # still Jupyter's
    following = list(CELLS).index("threshold_explorer") + 1
    notebook.page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {following}")
    notebook.execute("pass")


def holds(notebook, condition):
    try:
        notebook.execute(f"assert {condition}")
    except RuntimeError as error:
        raise AssertionError(condition) from error


def test_a_count_can_be_typed_and_a_wrong_one_is_put_back(notebook):
    card = cards(notebook, "counts_explorer")
    box = card.get_by_role("spinbutton").first
    for typed in ("988", "-3", "", "2.5"):
        box.fill(typed)
        box.blur()
        expect(box).to_have_value("988")
        agrees(card, "counts_explorer")
    eventually(lambda: holds(notebook, "counts_explorer.value['tn'] == 988"))


def test_the_price_of_a_miss_is_idle_while_amounts_count(notebook):
    card = cards(notebook, "cost_explorer")
    card.get_by_label("its amount").check()
    expect(card.get_by_role("slider", name="Cost of a miss")).to_be_disabled()
    card.get_by_label("a flat sum").check()
    expect(card.get_by_role("slider", name="Cost of a miss")).to_be_enabled()


def test_each_shows_once_and_two_on_a_page_move_separately(notebook):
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
    x, y = point(card.get_by_role("slider"), 0.3)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 150, y, steps=5)
    line = card.locator("[data-key=strip] path[stroke-width='2']").bounding_box()
    mouse.up()
    assert line["x"] + line["width"] / 2 == pytest.approx(x + 150, abs=4)


def test_running_a_cell_again_leaves_nothing_behind(notebook):
    count = "len(ipywidgets.widgets.widget._instances)"
    notebook.execute(f"before = {count}")
    notebook.run_all()
    notebook.execute(f"assert {count} == before, ({count}, before)")
    expect(cards(notebook, "twins")).to_have_count(2)


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing_and_the_theme_is_followed(notebook, theme):
    notebook.set_theme(theme)
    for name in [*explorers.CALLS, "classes", "figure"]:
        index = list(CELLS).index(name)
        shown = notebook.cell(index).locator(".mc-card, .mc-figure img")
        pixels = plt.imread(io.BytesIO(shown.screenshot()))
        assert (pixels[..., :3].mean() < 0.4) == (theme == "Dark")
        inside = f'[data-windowed-list-index="{index}"] :is(.mc-card, .mc-figure)'
        results = Axe().run(notebook.page, context=inside)
        assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize("width", [1280, 640, 390])
def test_legible_in_a_window_of_any_width(notebook, width):
    if width == 390:
        notebook.command("application:toggle-left-area")  # the file browser would fill a phone
    notebook.page.set_viewport_size({"width": width, "height": 720})
    for name in [*explorers.CALLS, "million", "classes"]:
        card = cards(notebook, name)
        for key in ("End", "Home"):
            for slider in card.get_by_role("slider").all():
                slider.press(key)
            expect(card).not_to_contain_class("mc-stale")
            assert (name, card.evaluate(ILLEGIBLE)) == (name, [])
    figure = notebook.cell(len(CELLS) - 1).get_by_alt_text("A line")
    assert figure.bounding_box()["width"] >= 500
