"""The lessons as slides, in JupyterLab as `metrics-course start --slides` opens it."""

import base64
import importlib.util
import io
import re
import shutil
from contextlib import contextmanager

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.lab import NOTEBOOK, PATIENCE, NoChromium, running_lab
from course import content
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
    const parts = shown.flatMap(cell =>
      [...cell.querySelectorAll('.cm-scroller, .jp-RenderedMarkdown, .jp-OutputArea-output')]);
    sizes.push({{
      cells: shown.length,
      top: shown[0].getBoundingClientRect().top,
      bottom: shown.at(-1).getBoundingClientRect().bottom,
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
    for cell in cells(path):
        # An unmarked cell would cost the presenter a key press that changes nothing.
        assert mark(cell) in {"slide", "fragment", "skip"}, f"Mark {cell.source[:60]!r}"
        if cell.cell_type == "markdown" and ("\n## " in "\n" + cell.source):
            starts_slide = mark(cell) == "slide" and "\n## " not in cell.source
            assert starts_slide, f"Start a cell and a slide at the heading in {cell.source[:60]!r}"


def measure(lab, name):
    """The size of each slide of a notebook in the server's folder, from its stored outputs."""
    ends = [slide[-1] for slide in slides(cells(lab.folder / name))]
    lab.trust(name)
    with lab.open(name) as notebook, presenting(notebook):
        return notebook.page.evaluate(MEASURE, ends)


def misfits(lab, path):
    shutil.copy(path, lab.folder)
    lesson = cells(path)
    for slide, size in zip(slides(lesson), measure(lab, path.name), strict=True):
        assert size["cells"] == len(slide)
        name = f"The slide that starts {lesson[slide[0]].source[:50]!r}"
        if size["top"] < 0 or size["bottom"] > HEIGHT:
            excess = size["bottom"] - min(size["top"], 0) - HEIGHT
            yield f"{name} is at least {excess:.0f} px too tall."
        if size["cut"] > 1:
            yield f"{name} is {size['cut']} px too wide."


@pytest.mark.parametrize("path", LESSONS, ids=label)
def test_every_slide_fits(lab, path):
    problems = list(misfits(lab, path))
    assert not problems, "\n".join(problems)


def test_a_slide_that_overflows_is_named(lab, tmp_path):
    notebook = nbformat.read(LESSONS[0], as_version=4)
    first = {"slideshow": {"slide_type": "slide"}}
    notebook.cells = [
        nbformat.v4.new_markdown_cell("Fine", metadata=first),
        nbformat.v4.new_markdown_cell("Tall\n\n" * 30, metadata=first),
        nbformat.v4.new_code_cell("wide = 1" + " + 1" * 50, metadata=first),
    ]
    nbformat.write(notebook, tmp_path / "overflows.ipynb")
    tall, wide = misfits(lab, tmp_path / "overflows.ipynb")
    assert "'Tall" in tall and "too tall" in tall
    assert "'wide" in wide and "too wide" in wide


def test_an_instructor_runs_a_lesson_and_presents_it(lab):
    name = "03_threshold_trade_off.ipynb"
    lesson = cells(content.folder("notebooks") / name)
    steps = [index for slide in slides(lesson) for index in slide]
    widget = next(index for index in steps if "_explorer(" in lesson[index].source)

    with lab.open(f"notebooks/{name}") as notebook:
        page = notebook.page

        def shows_up_to(index):
            slide = next(slide for slide in slides(lesson) if index in slide)
            shown = f"""{NOTEBOOK}.content.widgets.flatMap((cell, index) =>
                cell.hasClass('jp-deck-mod-visible') ? [index] : [])"""

            def check():
                assert page.evaluate(shown) == [cell for cell in slide if cell <= index]

            eventually(check)

        def press(key, index):
            page.keyboard.press(key)
            shows_up_to(index)

        notebook.run_all()
        # A first start is calm: no pop-up in the page, and no warning in the terminal.
        assert page.locator(".Toastify__toast").count() == 0
        terminal = (lab.folder.parent / "server.log").read_text(encoding="utf-8")
        assert not re.search(r"WARNING|\[[WE] ", terminal), terminal

        with presenting(notebook):
            shows_up_to(0)
            for forward, back in [
                ("Space", "Shift+Space"),
                ("ArrowRight", "ArrowLeft"),
                ("ArrowDown", "ArrowUp"),
                ("PageDown", "PageUp"),
            ]:
                press(forward, steps[1])
                press(back, 0)
            for index in steps[1 : steps.index(widget) + 1]:
                press("Space", index)

            card = page.locator(".jp-deck-mod-visible .mc-card")
            expect(card).to_be_in_viewport(ratio=1, timeout=PATIENCE * 1000)
            expect(page.get_by_text("helpers.threshold_explorer(toy_labels")).to_be_hidden()
            before = read(card)
            card.get_by_role("slider").click()
            press("ArrowRight", widget)

            def moved():
                # From 0.52 to 0.53, one false alarm fewer: 5 of 8 becomes 5 of 7.
                assert "0.625" in str(before) and "0.714" in str(read(card))

            eventually(moved)
            live = card.bounding_box()
            after = steps[steps.index(widget) + 1]
            press("Space", after)

            page.keyboard.press("Escape")
            expect(page.locator(".jp-Deck")).to_have_count(0, timeout=20_000)
            press("s", after)
            for index in steps[steps.index(after) + 1 :][:4]:
                press("ArrowRight", index)

    # The other tests measure a widget by its stored picture, so the two must have one shape.
    picture = Image.open(io.BytesIO(base64.b64decode(lesson[widget].outputs[0].data["image/png"])))
    assert live["height"] == pytest.approx(live["width"] * picture.height / picture.width, abs=3)
