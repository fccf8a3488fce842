"""A paper as a notebook, and how to tell from such a notebook which paper it is."""

import re
from collections import Counter

from checkers.engine.notebooks import Cell, source
from checkers.questions.blocks import Block, as_html, as_text
from checkers.questions.plot import Plot
from course.common import ipynb
from course.exams.exam import Exam, Paper

CODE = re.compile(r"\b[Pp]aper ([A-Z]{4}-[0-9]{1,9})\b")
HOW_TO = """\
These numbers are yours alone, so check that this is your name.

Under each question, replace the `...` with your answer: a number such as `0.625`, a calculation \
such as `5 / 8`, or a letter in quotes, such as `"b"`. Keep the name before the `=`. You may add \
cells to work in. When you have finished, save the notebook and hand it in."""


def notebook(exam: Exam, paper: Paper) -> bytes:
    return ipynb.of_cells(_cells(exam, paper))


def lines(exam: Exam, paper: Paper) -> list[str]:
    return [line for cell in _cells(exam, paper) for line in source(cell).split("\n")]


def texts(exam: Exam, paper: Paper) -> list[str]:
    return [source(cell) for cell in _cells(exam, paper) if cell["cell_type"] == "markdown"]


def _cells(exam: Exam, paper: Paper) -> list[Cell]:
    whose = f"**{_literal(paper.person.in_full)}** · Paper {paper.code}"
    cells = [ipynb.text_cell("title", f"# {_literal(exam.title)}\n\n{whose}\n\n{HOW_TO}")]
    for number, (name, question) in enumerate(paper.questions.items(), start=1):
        # Each question repeats the code, so that it outlasts a deleted title.
        heading = f"## Question {number}\n\n<!-- paper {paper.code} -->"
        text = "\n\n".join([heading, *map(_markdown, question.blocks)])
        cells += [ipynb.text_cell(f"{name}-text", text), ipynb.code_cell(name, blank(name))]
    return cells


def blank(name: str) -> str:
    return f"{name} = ..."


def code_in(text: str) -> str | None:
    """The code of the paper that most of a notebook's text comes from."""
    return next((code for code, _ in Counter(CODE.findall(text)).most_common(1)), None)


def question_in(text: str) -> str | None:
    """The name of the question whose heading is in a cell."""
    heading = re.search(r"(?m)^## Question ([0-9]+)[ \t]*$", text)
    return f"q{heading[1]}" if heading else None


def _markdown(block: Block) -> str:
    return as_html([block]) if isinstance(block, Plot) else as_text([block])


def _literal(text: str) -> str:
    """Text that neither Markdown, HTML nor MathJax takes for its own."""
    escaped = re.sub(r"[\\`*_\[\]<>&$~#|:@]", lambda sign: f"&#{ord(sign[0])};", text)
    return f'<span class="mathjax_ignore">{escaped}</span>' if "$" in text else escaped
