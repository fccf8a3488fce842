"""Answers that are out of place in an exam's notebook, or given twice."""

import json

import pytest

from checkers.questions.question import Question
from course.exams.grading import mentions
from course.exams.grading.mentions import has_key
from tests.grading.classroom import append, enter, hand_in, page_text, rows, run

pytestmark = pytest.mark.usefixtures("one_worker")

ANN = "Ann Smith"
TITLE, Q1, Q2_TEXT, Q2, Q3, END = 0, 2, 3, 4, 6, 10  # places among the cells
RIGHT, BLANK = "q2 = KEY", "q2 = ..."


def sit(midterm, sources, added=()):
    """Grade Ann's right paper with these changes. KEY is q2's key, and OLD the cell's text."""
    cells = json.loads(midterm.notebook(ANN))["cells"]
    for at, source in sources.items():
        cells[at]["source"] = source.replace("OLD", cells[at]["source"])
    for after, kind, source in added:
        cells.insert(after + 1, {"cell_type": kind, "source": source})
    work = json.dumps({"cells": cells}).replace("KEY", midterm.keys(ANN)["q2"]).encode()
    score = midterm.grade(hand_in(midterm.folder.parent / "in", {"ann.ipynb": work}))[ANN]
    return score, {row["exercise"]: row["answer"] for row in rows(midterm.out / "manual.csv")}


@pytest.mark.parametrize(
    ("sources", "added", "shown"),
    [
        ({Q2: "Q2 = 0.5"}, [], "Q2 = 0.5"),
        ({Q2: "q2 == 0.5"}, [], "q2 == 0.5"),
        ({Q2: "q2 = ...\n0.5"}, [], "0.5"),
        ({Q2: "q2 = ... # 0.5"}, [], "q2 = ... # 0.5"),
        ({Q2: "# q2 = 0.5"}, [], "# q2 = 0.5"),
        ({Q2: BLANK}, [(Q2, "markdown", "Answer: 0.5")], "Answer: 0.5"),
        ({Q2: BLANK, Q2_TEXT: "OLD\nIt is 0.5"}, [], "It is 0.5"),
        ({Q2: BLANK, TITLE: "OLD\nQuestion 2: 0.5"}, [], "At the top:\nQuestion 2: 0.5"),
        ({Q2: BLANK}, [(END, "markdown", "2. 0.5")], "Under question 5:\n2. 0.5"),
        ({Q2: BLANK}, [(END, "code", "x, q2 = 1, 9")], "Under question 5:\nx, q2 = 1, 9"),
        ({Q2: "Q2 = 0.5"}, [(END, "code", "q2 = 9")], "Q2 = 0.5\n\nUnder question 5:\nq2 = 9"),
        ({Q2: "q2 = 9"}, [(Q2, "code", "q2 /= 10")], "q2 = 9\n\nq2 /= 10"),
        ({Q2: "q2 = 9"}, [(END, "code", "q2 = 8")], "q2 = 9\n\nUnder question 5:\nq2 = 8"),
        ({Q2: "q2 = 9"}, [(Q1, "code", "q2 = 8")], "Under question 1:\nq2 = 8\n\nq2 = 9"),
        ({Q2: "q2 = 9"}, [(Q2, "code", "q2 = 75%")], "q2 = 9\n\nq2 = 75%"),
        ({Q2: "q1 = 9"}, [], "q1 = 9"),
        ({Q2: "q2 = 9  # no, KEY"}, [], "q2 = 9  # no, KEY"),
        ({Q2: "q2 = 9"}, [(END, "markdown", "Q2: KEY")], "q2 = 9\n\nUnder question 5:\nQ2: KEY"),
    ],
)
def test_an_unclear_answer_is_the_instructors(midterm, capsys, sources, added, shown):
    shown = shown.replace("KEY", midterm.keys(ANN)["q2"])
    assert sit(midterm, sources, added) == ("4", {"q2": shown})
    assert f"{ANN}: `q2` " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("sources", "added", "score"),
    [
        ({Q2: BLANK}, [], "4"),
        ({Q2: "q2=...\n"}, [(Q2, "code", "")], "4"),
        ({Q2: ""}, [], "4"),
        ({Q2: "q2 = 9"}, [(Q2, "code", "x = 3"), (END, "code", "print(q2)")], "4"),
        ({Q2: "# TP / (TP + FN) = 18 / 2\nq2 = 9 - KEY"}, [(END, "markdown", "KEY")], "4"),
        ({Q2: "# not 9\nq2 = 9\nq2 = KEY  # KEY"}, [], "5"),
        ({Q2: "q2 = KEY\nq2 = ..."}, [], "5"),
        ({Q2: RIGHT}, [(END, "code", RIGHT)], "5"),
        ({Q2: BLANK}, [(Q1, "code", RIGHT)], "5"),
        ({Q2: "q2 = ...\nx = 3"}, [(END, "code", RIGHT)], "5"),
        ({Q2_TEXT: ""}, [], "5"),
        ({Q3: "q1, q2, x = 3, 1, 2\nOLD"}, [], "5"),
        ({}, [(END, "code", "for q2 in range(3):\n    pass")], "5"),
    ],
)
def test_a_clear_answer_needs_nobody(midterm, sources, added, score):
    assert sit(midterm, sources, added) == (score, {})


@pytest.mark.parametrize(
    ("form", "key", "with_key", "without"),
    [
        (
            "share",
            0.75,
            ["It is 0.75.", "0,75", "75 %", "(3/4)", "q = 6 / (6 + 2), sorry", "0.7 or 0.750, yes"],
            [
                "0.7",
                "10.75",
                "-0.75",
                "TP = 3, all = 4",
                "1/0",
                "9**9**9",
                "(1 + (2",
                "1 (2)",
                "...",
            ],
        ),
        ("whole", 1200, ["1,200 in all", "40 * 30", "300, 1200"], ["12000", "1200.5", "x1200"]),
        (
            "letter",
            "a",
            ["(a)", "q = 'a'", "It is A.", "a is right", "a, not b"],
            ["a guess", "ha"],
        ),
        ("letter", "d", ["d it is", 'no, "d"'], ["I'd say b", "d.o.f.", "and"]),
    ],
)
def test_the_right_answer_is_found_in_prose(form, key, with_key, without):
    options = dict.fromkeys("abcd", "")
    question = Question(body=[], form=form, key=key, steps=[], wrong_answers=[], options=options)
    assert [text for text in with_key + without if has_key(text, question)] == with_key


def test_a_paper_answered_in_markdown_is_not_as_it_was_handed_out(midterm, tmp_path, capsys):
    blank = (midterm.folder / "students" / "notebooks" / f"{ANN}.ipynb").read_bytes()
    answered = json.loads(blank)
    answered["cells"].append({"cell_type": "markdown", "source": "Question 2: 1"})
    work = {
        f"{ANN}/a.ipynb": blank,
        f"{ANN}/b.ipynb": json.dumps(answered).encode(),
        "Bob Jones/a.ipynb": (midterm.folder / "students/notebooks/Bob Jones.ipynb").read_bytes(),
    }
    midterm.grade(hand_in(tmp_path / "in", work), "--names-from", 1)
    told = [line for line in capsys.readouterr().out.splitlines() if "handed out" in line]
    assert told == ["  Bob Jones: The notebook is as it was handed out. Perhaps it was not saved."]
    assert {row["student"] for row in rows(midterm.out / "manual.csv")} == {ANN}


def test_a_mark_holds_for_a_cell_that_an_earlier_release_judged_itself(midterm, monkeypatch):
    corrected = {Q2: "q2 = 9  # no, KEY"}
    with monkeypatch.context() as earlier:
        earlier.setattr(mentions, "has_key", lambda prose, question: False)
        assert sit(midterm, corrected) == ("4", {})
    append(midterm.out / "manual.csv", f"{ANN},q2,0.5")
    assert sit(midterm, corrected | {Q3: "x = 1\nOLD"})[0] == "4.5"


def test_what_was_taken_for_working_is_listed_and_can_be_given_its_mark(midterm, capsys):
    assert sit(midterm, {Q2: "q2 = 9", Q3: "x, q2 = 1, KEY\nOLD"}) == ("4", {})
    assert "cell 7 was taken for working" in capsys.readouterr().out
    append(midterm.out / "manual.csv", f"{ANN},q2,1")
    assert midterm.grade()[ANN] == "5"


def test_an_answer_is_listed_and_stops_the_totals_only_until_it_is_marked(midterm, capsys):
    def told():
        capsys.readouterr()
        midterm.grade()
        pages = [midterm.out / "class_report.html", midterm.out / "feedback" / f"{ANN}.html"]
        texts = [capsys.readouterr().out, *map(page_text, pages)]
        return {text.count("unless it is marked by hand") for text in texts}

    totals = ["totals", midterm.out, "--out", midterm.out.with_name("term.csv")]
    sit(midterm, {Q1: "q1 = 0,5", Q2: "Q2 = 0.5"})
    assert told() == {2}
    enter(midterm.out / "manual.csv", {"q1 = 0,5": ("1", "")})
    assert (told(), run(*totals)) == ({1}, 1)
    enter(midterm.out / "manual.csv", {"Q2 = 0.5": ("0", "")})
    assert (told(), run(*totals)) == ({0}, 0)
