"""Explorers as self-contained HTML, all on one page, in Chromium and in Firefox."""

import pytest
from marionette_driver import By
from marionette_driver.keys import Keys
from playwright.sync_api import sync_playwright

from course.authoring.chromium import NoChromium, find_chromium
from tests.browser import explorers
from tests.browser.reading import ILLEGIBLE, READ, read

NAMES = [
    *explorers.CALLS,
    "class_explorer",
]  # two sets of radio buttons must stay apart


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "explorers.html"
    fragments = "".join(explorers.make(name).to_html() for name in NAMES)
    path.write_text(f'<!doctype html><meta charset="utf-8">{fragments}', encoding="utf-8")
    return path.as_uri()


def test_each_works_without_a_kernel_or_a_request(address):
    with sync_playwright() as playwright:
        try:
            chromium = find_chromium(playwright.chromium.executable_path)
        except NoChromium as missing:
            pytest.skip(str(missing))
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        cards = dict(enumerate(page.locator(".mc-card").all()))
        for index, name in enumerate(NAMES):
            for control in cards[index].locator("[type=range], :checked").all():
                before = [read(card) for card in cards.values()]
                control.press("ArrowRight")
                changed = [i for i, card in cards.items() if read(card) != before[i]]
                assert changed == [index]
                explorers.check(name, read(cards[index]))
        assert requests == [address]


def test_a_short_pass_in_firefox(address, firefox):
    def run(script, card):
        return firefox.execute_script(f"return ({script})(arguments[0])", [card], sandbox=None)

    firefox.navigate(address)
    for name, card in zip(NAMES, firefox.find_elements(By.CSS_SELECTOR, ".mc-card"), strict=True):
        control = card.find_element(By.CSS_SELECTOR, "input")
        control.click()
        before = run(READ, card)
        control.send_keys(Keys.ARROW_RIGHT)
        assert run(READ, card) != before
        explorers.check(name, run(READ, card))
        for width in ("840px", "252px"):
            run(f"card => {{ card.parentNode.style.width = '{width}' }}", card)
            assert (name, run(ILLEGIBLE, card)) == (name, [])
