"""The lessons' pages, and the home page."""

import re

from markupsafe import Markup

from checkers.engine.notebooks import Cell, source, tags
from course.errors import CourseError
from course.site import cells, guesses, running
from course.site.pages import Lesson, Site
from helpers.widgets.explorer import Explorer

QUOTED_CODE = re.compile(r"`([^`]+)`")
CELL = Markup('<div class="cell">{}{}</div>')
HIDDEN_CODE = Markup('<details class="drawing"><summary>{}</summary>{}</details>')
HIDDEN_RESULT = Markup('<details class="result"><summary>Run the cell</summary>{}</details>')
WIDGET = Markup('<div class="widget" data-book="{}">{}</div>')


def add(site: Site) -> None:
    neighbours = [None, *site.lessons, None]
    first_widgets: list[Markup] = []
    for before, lesson, after in zip(neighbours, site.lessons, neighbours[2:], strict=False):
        widgets = {
            cell: Markup().join(_widget(site, explorer) for explorer in shown)
            for cell, shown in running.explorers(lesson).items()
        }
        first_widgets += widgets.values()
        body = _body(site, lesson, widgets)
        context = {"lesson": lesson, "before": before, "after": after, "body": body}
        site.add_page(
            lesson.page,
            "lesson.html",
            title=lesson.title,
            first_code=_first_code(lesson),
            **context,
        )
    openings = {lesson.id: _opening(lesson) for lesson in site.lessons}
    site.add_page("index.html", "home.html", title="", widget=first_widgets[0], openings=openings)


def _body(site: Site, lesson: Lesson, widgets: dict[str, Markup]) -> list[Markup]:
    """A piece of HTML for each cell. The answer to a guess is folded, and its code stays out."""
    pieces = [_cell(site, lesson, index, widgets) for index in range(len(lesson.cells))]
    for first, last in guesses.answers(lesson.cells):
        result = _outputs(site, lesson.cells[first], widgets)
        explanation, rest = map(cells.prose, guesses.split_explanation(lesson.cells[last]))
        answer = Markup().join([result, *pieces[first + 1 : last], explanation])
        pieces[first:last] = [Markup()] * (last - first)
        pieces[last] = CELL.format(_code(lesson, first), "") + HIDDEN_RESULT.format(answer) + rest
    return pieces


def _cell(site: Site, lesson: Lesson, index: int, widgets: dict[str, Markup]) -> Markup:
    cell = lesson.cells[index]
    if "needs-notebook" in tags(cell):
        return Markup().join(map(cells.prose, cells.ONLY_ON_THE_SITE.findall(source(cell))))
    if cell["cell_type"] == "code":
        return CELL.format(_code(lesson, index), _outputs(site, cell, widgets))
    return cells.prose(source(cell)) if cell["cell_type"] == "markdown" else Markup()


def _code(lesson: Lesson, index: int) -> Markup:
    """Imports are folded, and so is code that only draws, unless the prose beside it quotes it."""
    cell = lesson.cells[index]
    code = cells.code(source(cell))
    if index == _first_code(lesson) and not cell["outputs"]:
        return HIDDEN_CODE.format("The imports", code)
    beside = [each for each in lesson.cells[index - 1 : index + 2] if each is not cell]
    quoted = [words for each in beside for words in QUOTED_CODE.findall(source(each))]
    if "output-only" in tags(cell) and not any(words in source(cell) for words in quoted):
        return HIDDEN_CODE.format("The code", code)
    return code


def _first_code(lesson: Lesson) -> int:
    return [cell["cell_type"] for cell in lesson.cells].index("code")


def _outputs(site: Site, cell: Cell, widgets: dict[str, Markup]) -> Markup:
    """A live widget takes the place of its stored picture."""
    widget = widgets.get(cell["id"], Markup())
    stored = [each for each in cell["outputs"] if not widget or each["output_type"] == "stream"]
    return cells.outputs(site, stored) + widget


def _widget(site: Site, explorer: Explorer) -> Markup:
    card, book = explorer.without_python()
    return WIDGET.format(site.add_file("widgets/{}.json", book.encode("utf-8")), Markup(card))


def _opening(lesson: Lesson) -> str:
    """The lesson's first sentences, as far as fills a line or two."""
    _title, *paragraphs = source(lesson.cells[0]).split("\n\n")
    if not paragraphs:
        raise CourseError(
            f"In notebooks/{lesson.name}.ipynb, the first cell needs a paragraph below its title. "
            "The home page quotes it."
        )
    paragraph = cells.prose(paragraphs[0]).striptags()
    sentences = re.match(r'.{60,}?[.?!]"?(?=\s|$)', paragraph)
    return sentences[0] if sentences else paragraph
