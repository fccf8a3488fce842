"""The built site as a reader meets it: its links, widgets, layout, search and theme."""

import gzip
import json
import re
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from checkers.engine import catalog
from checkers.engine.notebooks import read_cells, source
from course import content
from course.site import guesses
from tests.browser.reading import ILLEGIBLE, read
from tests.site.serving import SUBFOLDER

LESSONS = [path for path in content.files("notebooks") if path.suffix == ".ipynb"]
PAGES = [
    *(f"{name}.html" for name in ("index", "search", "review", "notebooks", "credits")),
    *(f"notebooks/{path.stem}.html" for path in LESSONS),
    *(f"exercises/{path.stem}.html" for path in content.files("exercises")),
]
SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll('main *')]
  .filter(each => each.scrollWidth > each.clientWidth + 1)
  .filter(each => !each.matches('pre, .table, .cm-scroller'))
  .filter(each => each.matches('html') || /auto|scroll/.test(getComputedStyle(each).overflowX))
  .map(each => each.outerHTML.slice(0, 80))"""
ALL_ITS_FILES = """async () => {
  await document.fonts.ready;
  const fetched = performance.getEntriesByType('resource').map(each => each.name);
  const figures = [...document.images].map(each => each.src);  // also those not yet scrolled to
  return [location.href, ...fetched, ...figures].filter(each => each.startsWith('http'));
}"""


@pytest.fixture(scope="module")
def tab(website):
    """Opening one costs more than most tests, so those that only read share it."""
    with website.visitor() as visitor:
        yield visitor.new_page()


@pytest.fixture
def page(tab):
    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.emulate_media(color_scheme="light")
    return tab


def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_every_link_leads_somewhere_within_the_site(root, website):
    site = root / SUBFOLDER
    pages = {path.resolve(): parsed(path) for path in site.rglob("*.html")}
    assert set(pages) == {(site / name).resolve() for name in PAGES}
    targets = set()
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            if link.scheme:
                assert tag.name == "a" or link.scheme == "data", tag
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert not link.fragment or pages[target].find(id=link.fragment), (path.name, tag)
            targets.add(target.relative_to(site.resolve()).as_posix())
    with website.visitor() as visitor:
        assert [name for name in targets if not visitor.request.head(name).ok] == []


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])
def test_a_lesson_is_whole_and_light_and_every_widget_moves(path, root, page):
    cells = read_cells(path.read_bytes())
    code = [source(cell) for cell in cells if cell["cell_type"] == "code"]
    calls = re.findall(r"_explorer\(|^interact\(", "\n".join(code), re.MULTILINE)
    page.goto(f"notebooks/{path.stem}.html")
    expect(page.locator(".widget.live")).to_have_count(len(calls))
    files = {root / unquote(urlsplit(each).path[1:]) for each in page.evaluate(ALL_ITS_FILES)}
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) < 1_000_000
    for card in page.locator(".mc-card").all():
        for control in card.locator("[type=range]:enabled, :checked").all():
            before = card.locator(".mc-panels").inner_html()
            is_slider = control.get_attribute("type") == "range"
            for key in ("Home", "End") if is_slider else ("ArrowRight",):
                control.press(key)
                expect(card).not_to_contain_class("mc-stale")
                if card.locator(".mc-panels").inner_html() != before:
                    break
            else:
                assert control.is_disabled(), control.get_attribute("aria-label")
    text = page.locator("main").inner_text()
    assert not re.search(r"Run All|Shift \+ Enter|\$\$|\\frac|<!--", text)
    assert page.locator("details.result").count() == len(guesses.answers(cells))
    assert page.locator(".contents a").count() == page.locator("main h2").count() > 0
    has_skills = any(skill.lesson == path.name[:2] for skill in catalog.skills().values())
    assert page.locator(".practice").count() == has_skills


@pytest.mark.parametrize("path", content.files("exercises"), ids=lambda path: path.name[:2])
def test_an_exercise_does_not_say_how_to_answer_in_a_notebook(path, root):
    text = parsed(root / SUBFOLDER / f"exercises/{path.stem}.html").main.get_text()
    found = re.findall(r".*(?:(?:in|the) quotes|run (?:its|that|the) cell|\bhint\().*", text)
    assert not found, "Word it as the other exercises do, or mark it `<!-- needs notebook -->`."


def test_the_home_page_opens_on_the_explorer_of_lesson_00(website):
    with website.visitor(390, has_touch=True) as visitor:
        page = visitor.new_page()
        page.goto("index.html")
        slider = page.locator(".live [type=range]")
        expect(slider).to_be_in_viewport(ratio=1)
        assert read(page.locator(".mc-card"))["FN"] == "54"  # as lesson 01 counts them
        slider.tap(position={"x": 13, "y": 30})
        assert read(page.locator(".mc-card"))["FN"] == "0"


def test_a_slider_of_the_lessons_own_prints_what_the_lesson_does(page):
    cells = read_cells(LESSONS[3].read_bytes())
    stored = next(c for c in cells if "def report" in source(c))["outputs"][0]["text"]
    page.goto("notebooks/03_threshold_trade_off.html")
    card = page.locator(".live").filter(has=page.locator("[data-key=line]"))
    assert read(card)["line"] == "".join(stored).strip()
    card.get_by_role("slider").press("Home")
    assert read(card)["line"] == f"precision {130 / 1034:.2f}, recall 1.00"


@pytest.mark.parametrize("name", PAGES)
def test_on_a_phone_nothing_scrolls_sideways_and_axe_finds_nothing(name, page):
    theme = ("light", "dark")[PAGES.index(name) % 2]
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme=theme)
    page.goto(name)
    expect(page.locator(".widget:not(.live)")).to_have_count(0)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate(SCROLLS_SIDEWAYS) == []
    for card in page.locator(".mc-card").all():
        assert card.evaluate(ILLEGIBLE) == []
    assert not re.search(r"Out\[\d", page.inner_text("main"))
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_search_leads_to_the_section_and_gives_away_no_solution(root, page):
    page.goto("search.html")
    page.get_by_role("searchbox").fill("wilsen interval")
    page.locator(".results a").first.click()
    assert "09_uncertainty.html#" in page.url
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("wilsen interval")
    page.get_by_role("searchbox").fill("<img src=x>zzzz")
    expect(page.locator("#found")).to_have_text("No sections found.")
    sections = json.loads((root / SUBFOLDER / "assets/sections.json").read_bytes())
    tasks = " ".join(each["text"] for each in sections if each["id"].startswith("exercises"))
    assert "Cracked" in str(sections) and not re.search(r"Why\.|Hint 1", tasks)


def test_the_answer_to_a_guess_waits_until_it_is_asked_for(page):
    page.goto("notebooks/01_confusion_matrix.html")
    answer = page.locator(".result", has_text="as many textbooks have it")
    expect(page.get_by_text("guess which count it puts at the top left")).to_be_visible()
    for is_shown in (False, True):
        expect(answer.get_by_text("[[4 1]")).to_be_visible(visible=is_shown)
        expect(answer.get_by_text("as many textbooks")).to_be_visible(visible=is_shown)
        answer.get_by_text("Run the cell", exact=True).click()


def test_the_chosen_theme_lasts(website):
    with website.visitor(color_scheme="dark") as visitor:
        page = visitor.new_page()
        page.goto("index.html")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        page.get_by_role("button", name="Dark theme", pressed=True).click()
        page.goto("search.html")
        expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_a_widget_that_did_not_load_says_so_and_can_be_tried_again(website):
    with website.visitor() as visitor:
        page = visitor.new_page()
        website.server.failing[:] = ["widgets/"]
        page.goto("index.html")
        page.get_by_text("did not load").wait_for()
        website.server.failing.clear()
        page.get_by_text("did not load").click()
        page.locator(".widget.live").wait_for()
