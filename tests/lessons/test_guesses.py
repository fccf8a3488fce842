"""The tag that folds the answer to a guess."""

import re
from itertools import pairwise

import pytest

from checkers.engine.notebooks import read_cells, source, tags
from course.common.ipynb import code_cell, text_cell
from course.errors import CourseError
from course.site import guesses
from course.site.running import WIDGET_CALL
from tests.lessons.stored import LESSONS

COMMENT = re.compile(r"\s*<!--.*?-->", re.DOTALL)
SOUNDS_LIKE_A_GUESS = re.compile(
    r"\bGuess\b|\bguess (?:wh|how)|[Bb]efore you run|then run the cell|you expect|^[^#].*\?$"
)
CELLS = {
    "?": text_cell("", "Which?") | {"metadata": {"tags": ["guess"]}},
    "p": text_cell("", "A paragraph."),
    "P": text_cell("", "A paragraph.\n\nAnd another."),
    "c": code_cell("", "x = 1"),
    "r": code_cell("", "x", [{"text": "1"}]),
    "f": code_cell("", "draw()", [{"text": "a figure"}]) | {"metadata": {"tags": ["output-only"]}},
}


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])
def test_what_sounds_like_a_guess_is_tagged(path):
    cells = read_cells(path.read_bytes())
    assert guesses.answers(cells), "Ask for a guess before a surprise, and tag that cell `guess`."
    untagged = [
        source(cell)
        for cell, following in pairwise(cells)
        if (cell["cell_type"], following["cell_type"]) == ("markdown", "code")
        and not WIDGET_CALL.search(source(following))  # a widget gives nothing away until it moves
        and any(map(SOUNDS_LIKE_A_GUESS.search, COMMENT.sub("", source(cell)).split("\n\n")[-2:]))
        and not {"guess", "no-guess"} & set(tags(cell))
    ]
    assert not untagged, "Tag each `guess`, for the website to fold its answer, or `no-guess`."


@pytest.mark.parametrize(
    ("lesson", "folded"),
    [
        ("prp", []),
        ("r?rpr", ["rp"]),
        ("?cpcrrP", ["rrP"]),
        ("?p?rp", ["rp"]),
        ("?rpfpfP", ["rpfpfP"]),
        ("?rPfp", ["rP"]),
        ("?r?fp", ["r?", "fp"]),
    ],
)
def test_an_answer_runs_from_the_next_result_to_the_prose_that_explains_it(lesson, folded):
    answers = guesses.answers([CELLS[letter] for letter in lesson])
    assert [lesson[first : last + 1] for first, last in sorted(answers)] == folded


@pytest.mark.parametrize("lesson", ["r?cp", "?r"])
def test_a_guess_without_an_answer_is_named(lesson):
    with pytest.raises(CourseError, match="Which"):
        guesses.answers([CELLS[letter] for letter in lesson])
