"""What a question is made of: paragraphs, tables and plots, as plain text and as HTML.

In a paragraph or a cell, only `code` and **bold** have a meaning.
"""

import base64
import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from checkers.engine.result import marked_up
from checkers.questions.plot import Plot

CELL_STYLE = "border: 1px solid #8c8c8c; padding: 0.25em 0.7em; text-align: right"


@dataclass(frozen=True)
class Table:
    """The first cell of each row heads that row."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]


Block = str | Table | Plot


def as_text(blocks: Sequence[Block]) -> str:
    """Markdown, which reads well as it is. A plot is put into words."""
    return "\n\n".join(map(_text, blocks))


def embedded(plot: Plot) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(plot.svg().encode("utf-8")).decode()


def as_html(blocks: Sequence[Block], *, address: Callable[[Plot], str] = embedded) -> str:
    """`address` says where a plot's picture is."""
    pieces = []
    for block in blocks:
        if isinstance(block, Plot):
            alt = html.escape(block.in_words())
            pieces.append(f'<p><img src="{address(block)}" alt="{alt}" width="{Plot.WIDTH}"></p>')
        elif isinstance(block, Table):
            rows = [_row(block.header, is_header=True), *map(_row, block.rows)]
            style = "border-collapse: collapse; margin: 0.6em 0"
            pieces.append(f'<table style="{style}">{"".join(rows)}</table>')
        else:
            pieces.append(f"<p>{inline(block)}</p>")
    return "".join(pieces)


def inline(text: str) -> str:
    return re.sub(r"\*\*(\S.*?)\*\*", r"<strong>\1</strong>", marked_up(text))


def _text(block: Block) -> str:
    if isinstance(block, Table):
        rule = [":--", *["--:"] * (len(block.header) - 1)]
        rows = [block.header, rule, *block.rows]
        return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)
    return block.in_words() if isinstance(block, Plot) else block


def _row(cells: Sequence[str | int], *, is_header: bool = False) -> str:
    # An empty corner heads nothing, and a screen reader should not announce it as a header.
    tags = [
        "th" if cell != "" and (is_header or at == 0) else "td" for at, cell in enumerate(cells)
    ]
    pairs = zip(tags, map(inline, map(_cell, cells)), strict=True)
    return (
        "<tr>" + "".join(f'<{t} style="{CELL_STYLE}">{text}</{t}>' for t, text in pairs) + "</tr>"
    )


def _cell(value: str | int) -> str:
    return value if isinstance(value, str) else f"{value:,}"
