"""What must hold for each skill, over 1,000 seeds.

keys/lesson_NN.py has a function with each skill's name. It takes the question's `givens`, and
works out the answer with scikit-learn or SciPy: a number, or the text of the right option.
"""

import importlib
import itertools
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
import sklearn

from checkers.engine import catalog
from checkers.engine.mistakes import Diagnosis
from checkers.engine.notebooks import lesson_of, read_cells, source
from checkers.questions.blocks import as_html
from checkers.topics.settings import SETTINGS
from course import content

SKILLS = list(catalog.skills().values())
each_skill = pytest.mark.parametrize("skill", SKILLS, ids=lambda s: f"{s.lesson}-{s.name}")


@cache
def questions(skill):
    return [skill.question(seed) for seed in range(1000)]


def figures_in(text):
    return {float(x.replace(",", "")) for x in re.findall(r"\d[\d,]*\.?\d*(?<![,.])", text)}


def numbers_of(givens):
    if isinstance(givens, dict | list | tuple):
        values = givens.values() if isinstance(givens, dict) else givens
        return [number for value in values for number in numbers_of(value)]
    return [] if isinstance(givens, str | bool) else [round(abs(givens), 9)]


@each_skill
def test_the_key_is_what_scikit_learn_or_scipy_makes_of_the_stated_figures(skill, pytestconfig):
    work_out = getattr(
        importlib.import_module(f"tests.skills.keys.lesson_{skill.lesson}"), skill.name
    )
    for question in questions(skill):
        assert set(numbers_of(question.givens)) <= figures_in(question.text), question.text
    # scikit-learn takes ten times as long over a question as drawing it does.
    for question in questions(skill)[: None if pytestconfig.getoption("--all-seeds") else 100]:
        with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
            expected = work_out(**question.givens)
        if question.form == "letter":
            assert question.options[question.key] == expected, question.text
        else:
            assert question.key == pytest.approx(expected, abs=2e-5), question.text


@each_skill
def test_the_key_passes_and_each_mistake_gets_its_own_name(skill):
    for question in questions(skill):
        assert question.judge(question.written(question.key)).status == "correct"
        assert len(question.wrong_answers) >= 3
        for wrong in question.wrong_answers:
            result = question.judge(question.written(wrong.value))
            assert (result.status, result.mistake) == ("incorrect", Diagnosis(wrong.title, "").id)
            assert wrong.text in result.message


@each_skill
def test_the_worked_steps_end_at_the_key(skill):
    for question in questions(skill):
        assert len(question.steps) >= 2
        if question.form != "letter":
            nearest = min(abs(x - abs(question.key)) for x in figures_in(question.steps[-1]))
            assert nearest <= 0.00051, (question.key, question.steps)


@each_skill
def test_variants_are_many_and_a_neighbours_answer_is_little_use(skill):
    drawn = questions(skill)
    assert len({question.form for question in drawn}) == 1
    assert len({repr(question.givens) for question in drawn}) >= 500
    assert skill.question(7) == drawn[7]
    pairs = list(itertools.combinations(drawn[:300], 2))
    copied = np.mean([mine.agrees(theirs.key, mine.key) for mine, theirs in pairs])
    assert copied <= (0.05 if skill.is_numeric else 0.27)


@each_skill
def test_it_is_set_in_six_fields_and_reads_cleanly(skill):
    texts = [question.text for question in questions(skill)]
    openings = [(setting.opening, setting.sorting) for setting in SETTINGS]
    assert sum(any(one in text for text in texts for one in pair) for pair in openings) >= 6
    for question in questions(skill):
        said = [question.text, *question.steps, *(wrong.text for wrong in question.wrong_answers)]
        slip = re.search(r"\d\.\d{6}|np\.|[{}]|\bnan\b|\b[Aa] [aeio]\w|  \w", " ".join(said))
        assert not slip, (slip, said)
    page = as_html(questions(skill)[0].blocks)
    assert "**" not in page and "></th>" not in page.replace("</code>", "")


@each_skill
def test_it_cites_a_section_that_exists(skill):
    (lesson,) = [p for p in content.files("notebooks") if lesson_of(p.name) == skill.lesson]
    lines = [line for cell in read_cells(lesson.read_bytes()) for line in source(cell).splitlines()]
    assert f"## {skill.section}" in lines


def test_each_setting_has_a_negative_label_on_either_side_of_the_positive_one():
    for setting in SETTINGS:
        labels = [setting.negative, setting.negative_synonym]
        assert min(labels) < setting.positive < max(labels)


def test_options_with_a_natural_order_keep_it():
    for question in questions(catalog.skills()["impossible_f1"]):
        assert list(question.options.values()) == [f"Version {n}" for n in range(1, 5)]


def test_every_lesson_has_its_skills():
    per_lesson = Counter(skill.lesson for skill in SKILLS if skill.is_numeric)
    assert len(SKILLS) >= 40
    assert all(per_lesson[lesson] >= 3 for lesson in catalog.lessons() if lesson != "00")
