"""The page that `evaluate` saves, as its recipient opens it."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright
from sklearn.metrics import confusion_matrix

from course.authoring.chromium import NoChromium, find_chromium
from helpers import evaluate

TEXT = "</script><img src=x> $a^$ &amp;"


def test_it_stands_alone_keeps_text_as_text_and_opens_at_the_threshold(tmp_path):
    rng = np.random.default_rng(0)
    actual = rng.random(600) < 0.3
    table = pd.DataFrame({"actual": np.where(actual, TEXT, "ok"), TEXT: rng.normal(2 * actual)})
    table = table.assign(part=["validation", "test"] * 300, group=TEXT)
    r = evaluate(table, score=TEXT, positive=TEXT, goal="recall >= 0.9", by="group")
    r.save(path := tmp_path / "report.html")
    _, fp, fn, _ = confusion_matrix(actual[1::2], table[TEXT][1::2] >= r.threshold).ravel()

    with sync_playwright() as playwright:
        try:
            chromium = find_chromium(playwright.chromium.executable_path)
        except NoChromium as missing:
            pytest.skip(str(missing))
        page, requests = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        expect(page.locator("h1")).to_contain_text(TEXT)
        card = page.locator(".mc-card")
        expect(card).to_contain_text(f"FP {fp}")
        expect(card).to_contain_text(f"FN {fn}")
        card.get_by_role("slider").press("End")
        expect(card).not_to_contain_text(f"FP {fp}")
        assert requests == [path.as_uri()]
