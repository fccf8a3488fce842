"""The lessons as slides, in JupyterLab as `metrics-course start --slides` opens it."""

import base64
import importlib.util
import io
import re
import shutil
from contextlib import contextmanager
from itertools import takewhile

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from course import content
from course.authoring.chromium import NoChromium
from tests.browser.lab import NOTEBOOK, running_lab
from tests.browser.reading import eventually, read
from tests.lessons.stored import LESSONS, cells, label

HEIGHT = 720

# Shows the slide that ends with each of these cells, with its answers unfolded, and measures it.
MEASURE = f"""async ends => {{
  const notebook = {NOTEBOOK}.content, sizes = [];
  notebook.node.querySelectorAll('details').forEach(answer => answer.open = true);
  for (const end of ends) {{
    notebook.activeCellIndex = end;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const shown = [...notebook.node.querySelectorAll('.jp-deck-mod-visible')];
    const all = [...notebook.node.querySelectorAll('[data-recalled]'), ...shown];
    const parts = all.flatMap(cell =>
      [...cell.querySelectorAll('.cm-scroller, .jp-RenderedMarkdown, .jp-OutputArea-output')]);
    sizes.push({{
      cells: shown.length,
      top: shown[0].getBoundingClientRect().top,
      bottom: Math.max(...all.map(cell => cell.getBoundingClientRect().bottom)),
      cut: Math.max(...parts.map(part => part.scrollWidth - part.clientWidth)),
    }});
  }}
  return sizes;
}}"""


@pytest.fixture(scope="module")
def lab():
    if not importlib.util.find_spec("jupyterlab_deck"):
        pytest.skip("jupyterlab-deck is not installed: run `pip install jupyterlab-deck`.")
    try:
        with running_lab("--slides") as running:
            yield running
    except NoChromium as missing:
        pytest.skip(str(missing))


def mark(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def slides(all_cells):
    """The indices of each slide's cells."""
    found = []
    for index, cell in enumerate(all_cells):
        if mark(cell) == "slide" or index == 0:
            found.append([])
        if mark(cell) != "skip":
            found[-1].append(index)
    return found


@contextmanager
def presenting(notebook):
    notebook.page.locator('[data-jp-item-name="slides"]').click()
    notebook.page.wait_for_selector(".jp-Deck .jp-deck-mod-onscreen", state="attached")
    try:
        yield
    finally:
        # deck saves that it is presenting, and would start by itself in the next window.
        with notebook.page.expect_response(
            lambda reply: "jupyterlab-deck" in reply.url and reply.request.method == "PUT"
        ):
            notebook.command("deck:stop")


@pytest.mark.parametrize("path", LESSONS, ids=label)
def test_every_cell_is_marked(path):
    lesson = cells(path)
    main_line = list(takewhile(lambda cell: not cell.source.startswith("## Optional"), lesson))
    for cell in lesson[len(main_line) :]:
        assert mark(cell) == "skip", f"Skip {cell.source[:60]!r}, which is in an optional section"
    for cell in main_line:
        # An unmarked cell would cost the presenter a key press that changes nothing.
        assert mark(cell) in {"slide", "fragment", "skip"}, f"Mark {cell.source[:60]!r}"
        if cell.cell_type == "markdown" and ("\n## " in "\n" + cell.source):
            starts_slide = mark(cell) == "slide" and "\n## " not in cell.source
            assert starts_slide, f"Start a cell and a slide at the heading in {cell.source[:60]!r}"


def measure(lab, window, name):
    """The size of each slide of a notebook in the server's folder, from its stored outputs."""
    ends = [slide[-1] for slide in slides(cells(lab.folder / name))]
    lab.trust(name)
    window.view(name)
    with presenting(window):
        return window.page.evaluate(MEASURE, ends)


def misfits(lab, window, path):
    shutil.copy(path, lab.folder)
    lesson = cells(path)
    for slide, size in zip(slides(lesson), measure(lab, window, path.name), strict=True):
        assert size["cells"] == len(slide)
        name = f"The slide that starts {lesson[slide[0]].source[:50]!r}"
        if size["top"] < 0 or size["bottom"] > HEIGHT:
            excess = size["bottom"] - min(size["top"], 0) - HEIGHT
            yield f"{name} is at least {excess:.0f} px too tall."
        if size["cut"] > 1:
            yield f"{name} is {size['cut']} px too wide."


@pytest.mark.parametrize("path", LESSONS, ids=label)
def test_every_slide_fits(lab, window, path):
    problems = list(misfits(lab, window, path))
    assert not problems, "\n".join(problems)


def test_a_slide_that_overflows_is_named(lab, window, tmp_path):
    notebook = nbformat.read(LESSONS[0], as_version=4)
    first = {"slideshow": {"slide_type": "slide"}}
    notebook.cells = [
        nbformat.v4.new_markdown_cell("Fine", metadata=first),
        nbformat.v4.new_markdown_cell("Tall\n\n" * 30, metadata=first),
        nbformat.v4.new_code_cell("wide = 1" + " + 1" * 50, metadata=first),
    ]
    nbformat.write(notebook, tmp_path / "overflows.ipynb")
    tall, wide = misfits(lab, window, tmp_path / "overflows.ipynb")
    assert "'Tall" in tall and "too tall" in tall
    assert "'wide" in wide and "too wide" in wide


SHOWN = f"""() => ({{
  cells: {NOTEBOOK}.content.widgets.flatMap((cell, index) =>
    cell.hasClass('jp-deck-mod-visible') ? [index] : []),
  answers: document.querySelectorAll('.jp-deck-mod-visible details[open]').length,
}})"""


def every_step(lesson):
    """The cells on the screen and the number of open answers, after each press of Page Down."""
    for slide in slides(lesson):
        answers = 0
        for count, index in enumerate(slide, start=1):
            yield {"cells": slide[:count], "answers": answers}
            for _ in range(lesson[index].source.count("<details>")):
                answers += 1
                yield {"cells": slide[:count], "answers": answers}


def shows(page, step):
    def check():
        assert page.evaluate(SHOWN) == step

    eventually(check)


def test_an_instructor_presents_a_whole_lesson_with_a_clicker(lab):
    name = "03_threshold_trade_off.ipynb"
    lesson = cells(content.folder("notebooks") / name)
    steps = list(every_step(lesson))
    widget = next(index for index, cell in enumerate(lesson) if "_explorer(" in cell.source)

    with lab.open(f"notebooks/{name}") as notebook:
        page = notebook.page
        notebook.run_all()
        # A first start is calm: no pop-up in the page, and no warning in the terminal.
        assert page.locator(".Toastify__toast").count() == 0
        terminal = (lab.folder.parent / "server.log").read_text(encoding="utf-8")
        assert not re.search(r"WARNING|\[[WE] ", terminal), terminal

        with presenting(notebook):
            for step in steps[1:]:
                page.keyboard.press("PageDown")
                shows(page, step)
                if step["cells"][-1] == widget:
                    card = page.locator(".jp-deck-mod-visible .mc-card")
                    expect(card).to_be_in_viewport(ratio=1)
                    expect(page.locator("li", has_text="Go one step at a time")).to_be_in_viewport(
                        ratio=1
                    )
                    card.get_by_role("slider").focus()
                    page.keyboard.press("ArrowRight")
                    shows(page, step)
                    live = card.bounding_box()
            # One step from 0.52, and no more for Page Down: 5 of 8 has become 5 of 7.
            assert read(page.locator(".mc-card").first)["Precision"] == "0.714"
            for step in steps[-2::-1]:
                page.keyboard.press("PageUp")
                shows(page, step)

    # The other tests measure a widget by its stored picture, so the two must have one shape.
    picture = Image.open(io.BytesIO(base64.b64decode(lesson[widget].outputs[0].data["image/png"])))
    assert live["height"] == pytest.approx(live["width"] * picture.height / picture.width, abs=3)


def test_keys_and_clicks_move_the_show_and_never_edit_it(lab, window):
    path = content.folder("notebooks") / "01_confusion_matrix.ipynb"
    shutil.copy(path, lab.folder / "rehearsed.ipynb")
    lesson = cells(path)
    steps = list(every_step(lesson))
    window.switch_to("rehearsed.ipynb")
    page, keys = window.page, window.page.keyboard

    def go_to(words):
        index = next(index for index, cell in enumerate(lesson) if words in cell.source)
        page.evaluate(f"({NOTEBOOK}).content.activeCellIndex = {index}")

    with presenting(window):
        for forward, back in [
            ("Space", "Shift+Space"),
            ("ArrowRight", "ArrowLeft"),
            ("ArrowDown", "ArrowUp"),
        ]:
            keys.press(forward)
            shows(page, steps[1])
            keys.press(back)
            shows(page, steps[0])

        go_to("Now go down the ten messages")
        expect(page.locator("[data-recalled] tbody tr")).to_have_count(10)
        expect(page.locator("[data-recalled] table")).to_be_in_viewport(ratio=1)

        go_to("## Check yourself")
        question = page.locator(".jp-deck-mod-visible summary").first
        question.dblclick()
        keys.press("b")
        assert Image.open(io.BytesIO(page.screenshot())).convert("L").getextrema() == (0, 0)
        for key in ("b", "a", "x", "d", "d", "y", "1"):
            keys.press(key)
        expect(question).to_be_in_viewport()
        keys.press("PageDown")
        shows(page, steps[-3])

        keys.press("Escape")
        expect(page.locator(".jp-Deck")).to_have_count(0)
        keys.press("s")
        shows(page, steps[-4])
    now = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    assert [(c["cell_type"], c["source"]) for c in now] == [(c.cell_type, c.source) for c in lesson]
