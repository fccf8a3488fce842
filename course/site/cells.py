"""A notebook's prose, code and stored outputs, as HTML."""

import base64
import re
import struct
from typing import Any

import pygments
from bs4 import BeautifulSoup, Comment
from markupsafe import Markup, escape
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import token
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course.site.downloads import typeset
from course.site.pages import Site

NEEDS_NOTEBOOK = re.compile(r"\n*.*<!-- needs notebook -->")
ONLY_ON_THE_SITE = re.compile(r"\n<!-- on the website: (.*?) -->", re.DOTALL)
IN_COLUMNS = re.compile(r"\S {2,}\S")
FILLED_PARAGRAPH = re.compile(r"(.{80,}\n){2,}.*\.")
NOTEBOOK_LINK = re.compile(r"^(?!\w+:)([^#]*)\.ipynb")
# As in site.css. An element for every name and bracket too would be most of a page.
COLOURED = (token.Keyword, token.Operator.Word, token.String, token.Number, token.Comment)


class Renderer(IPythonRenderer):
    def block_math(self, body: str) -> str:
        # Set as if in a line, a long formula can break at its equals signs.
        formula = typeset(rf"\displaystyle {body}")
        return f'<span class="formula">{formula}</span>'

    def inline_math(self, body: str) -> str:
        return typeset(body)

    def block_code(self, source: str, info: str | None = None) -> str:
        return code(source) if info == "python" else _printed(source.rstrip())


def prose(markdown: str, *, top_heading: int = 1) -> Markup:
    markdown = ONLY_ON_THE_SITE.sub(r"\n\n\1", NEEDS_NOTEBOOK.sub("", markdown))
    renderer = Renderer(escape=False, exclude_anchor_links=True)
    return _tidied(MarkdownWithMath(renderer=renderer).render(markdown), top_heading)


def code(source: str) -> Markup:
    tokens = [
        (kind if any(kind in family for family in COLOURED) else token.Text, text)
        for kind, text in PythonLexer().get_tokens(source)
    ]
    coloured = pygments.format(tokens, HtmlFormatter(nowrap=True)).rstrip()
    return Markup('<pre class="code" tabindex="0"><code>{}</code></pre>').format(_lines(coloured))


def outputs(site: Site, stored: list[dict[str, Any]]) -> Markup:
    """A picture becomes a file of its own, for a page one folder down."""
    boxed = Markup('<div class="output">{}</div>')
    return Markup().join(boxed.format(_output(site, each)) for each in stored)


def _output(site: Site, stored: dict[str, Any]) -> Markup:
    data = {kind: "".join(value) for kind, value in stored.get("data", {}).items()}
    if "image/png" in data:
        return _figure(site, base64.b64decode(data["image/png"]), stored["metadata"], data)
    if "text/html" in data:
        return _tidied(data["text/html"], top_heading=3)
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    return _printed("".join(stored.get("text", data.get("text/plain", ""))).rstrip())


def _printed(text: str) -> Markup:
    """To fit a phone, columns shrink, and anything else wraps."""
    if "\n" in text and IN_COLUMNS.search(text):
        columns = Markup('<pre class="printed columns" style="--across: {}" tabindex="0">{}</pre>')
        return columns.format(max(map(len, text.splitlines())), text)
    if FILLED_PARAGRAPH.fullmatch(text):
        return Markup("<p>{}</p>").format(text)
    return Markup('<pre class="printed" tabindex="0">{}</pre>').format(_lines(escape(text)))


def _lines(html: str) -> Markup:
    """Each line knows its indent, so that what wraps can hang under it."""
    line = '<span class="line" style="--indent: {}ch">{}\n</span>'
    lines = html.split("\n")
    return Markup("".join(line.format(len(each) - len(each.lstrip()), each) for each in lines))


def _figure(site: Site, png: bytes, metadata: dict[str, Any], data: dict[str, str]) -> Markup:
    path = site.add_file("figures/{}.png", png)
    pixels_across, pixels_down = struct.unpack(">II", png[16:24])
    width = metadata.get("image/png", {}).get("width", pixels_across)
    # On a phone the picture is small, so a tap enlarges it.
    return Markup(
        '<a class="figure" href="../{0}"><img src="../{0}" alt="{1}" width="{2}" height="{3}" '
        'loading="lazy"></a>'
    ).format(path, data["text/plain"], width, round(width * pixels_down / pixels_across))


def _tidied(html: str, top_heading: int) -> Markup:
    """Links lead to pages, and tables and code can be scrolled and read by anyone."""
    soup = BeautifulSoup(html, "html.parser")
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    for link in soup.select("a[href]"):
        link["href"] = NOTEBOOK_LINK.sub(r"\1.html", str(link["href"]))
    for heading in soup.select("h1, h2, h3"):
        heading.name = f"h{int(heading.name[1]) + top_heading - 1}"
    for header in soup.select("th"):
        if not header.get_text().strip():
            header.name = "td"
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
    for block in soup.select("pre"):
        block["tabindex"] = "0"
    return Markup(soup)
