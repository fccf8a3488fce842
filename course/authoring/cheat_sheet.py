"""Print the cheat sheet to notebooks/cheat_sheet.pdf.

Usage: python -m course.authoring.cheat_sheet   (needs the `test` extra, and Chromium)

Its table and its checklist are read from lessons 02 and 10, and its colours from the course's
style. The PDF's title carries a digest of the page, so that a test notices a stale file.
"""

import hashlib
import re

from markupsafe import Markup

from checkers.engine import notebooks
from checkers.engine.files import write_whole
from checkers.questions.blocks import inline
from course import content
from course.authoring.chromium import find_chromium
from course.common.templates import templates_of
from helpers import style

PDF = content.folder("notebooks") / "cheat_sheet.pdf"


def page() -> str:
    rows = re.findall(r"^\|(.+)\|$", _section("02", "Which metric when"), re.MULTILINE)
    head, _, *body = ([_inline(cell) for cell in row.split("|")] for row in rows)
    items = re.findall(r"^\d+\. (.+)$", _section("10", "A checklist for your report"), re.MULTILINE)
    template = templates_of("course.authoring").get_template("cheat_sheet.html")
    html = template.render(head=head, body=body, checklist=map(_inline, items), style=style)
    return html.replace("</title>", f" ({hashlib.sha256(html.encode()).hexdigest()[:8]})</title>")


def _section(lesson: str, title: str) -> str:
    (path,) = content.folder("notebooks").glob(f"{lesson}_*.ipynb")
    cells = notebooks.read_cells(path.read_bytes())
    text = "\n".join(notebooks.source(cell) for cell in cells if cell["cell_type"] == "markdown")
    return text.split(f"## {title}\n")[1].split("\n## ")[0]


def _inline(markdown: str) -> Markup:
    return Markup(inline(markdown.strip()))


def main() -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = find_chromium(playwright.chromium.executable_path)
        with playwright.chromium.launch(executable_path=chromium) as browser:
            tab = browser.new_page()
            tab.set_content(page())
            write_whole(PDF, tab.pdf(prefer_css_page_size=True, print_background=True, tagged=True))
    print(f"Wrote notebooks/{PDF.name}")


if __name__ == "__main__":
    main()
