"""What must hold for each exercise in the catalog. A new one is covered without an edit here."""

import ast
import copy
import json

import pytest

from checkers import catalog, check, hint, solution, watch, worked
from checkers.mistakes import Mistake, attempt, close, numbers
from checkers.observe import observe
from course import content
from course.authoring.exercises import exercise_notebook
from tests.checkers.solved import judged, namespace

EXERCISES = [exercise for lesson in catalog.lessons() for exercise in catalog.exercises(lesson)]
SOLUTIONS = content.files("solutions")


def for_each(*kinds):
    chosen = [exercise for exercise in EXERCISES if exercise.kind in kinds or not kinds]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.name)


def test_names_are_unique_and_each_lesson_has_its_notebook():
    assert len(catalog.by_name()) == len(EXERCISES)
    assert [path.name[:2] for path in SOLUTIONS] == list(catalog.lessons())
    assert [path.name for path in content.files("exercises")] == [path.name for path in SOLUTIONS]


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_the_exercises_are_those_generated_from_the_solutions(path):
    stored = (content.folder("exercises") / path.name).read_bytes()
    assert json.loads(stored) == json.loads(exercise_notebook(path)), "run metrics-course exercises"


@pytest.mark.parametrize("path", content.files("exercises"), ids=lambda path: path.stem)
def test_an_untouched_notebook_is_unanswered_and_leaves_no_file(path, tmp_path):
    names, statuses = {}, {}
    for cell in json.loads(path.read_bytes())["cells"]:
        assert not worked.is_solution(cell)
        if cell["cell_type"] == "code":
            exec(worked.source(cell), names)
            names["check"] = lambda name, answer: statuses.update(
                {name: check(name, answer).status}
            )
            names["hint"] = names["solution"] = pytest.fail
    assert statuses == {
        exercise.name: "unanswered" for exercise in catalog.exercises(path.name[:2])
    }
    assert not list(tmp_path.iterdir())


@for_each()
def test_the_worked_answer_passes(exercise):
    for seed in (0, 1, 2):
        result = judged(exercise.name, namespace(exercise.lesson)[exercise.name], seed)
        assert result.status == ("ungraded" if exercise.kind == "written" else "correct"), result
        assert result.points == result.max_points == (exercise.kind != "written")


@for_each()
def test_it_cites_a_section_that_exists(exercise):
    headings = [
        line.strip()
        for path in content.files("notebooks")
        if path.suffix == ".ipynb" and path.name[:2] == (exercise.taught_in or exercise.lesson)
        for cell in json.loads(path.read_bytes())["cells"]
        for line in worked.source(cell).splitlines()
    ]
    assert f"## {exercise.section}" in headings


@for_each()
def test_it_has_hints_and_a_worked_answer(exercise):
    assert exercise.hints[0] in hint(exercise.name).message
    assert exercise.name in solution(exercise.name).message


@for_each("choice")
def test_each_option_is_explained_and_one_is_right(exercise):
    for letter, explanation in exercise.options.items():
        result = check(exercise.name, letter)
        assert explanation in result.message
        assert result.mistake == (None if letter == exercise.answer else f"chose-{letter}")
        assert result.points == (letter == exercise.answer)


def observed(exercise, model):
    """As `observe`, but a model may use scikit-learn, and may give no result."""
    calls = [observe(attempt(model, *args), []) for args in exercise.inputs()]
    return {"parameters": exercise.parameters, "calls": calls}


@for_each("function", "value")
@pytest.mark.filterwarnings("ignore")
def test_each_declared_mistake_is_rejected_under_its_own_name(exercise):
    """Otherwise two mistakes look alike on these inputs, and one would get the other's name."""
    args = [numbers(namespace(exercise.lesson)[need]) for need in exercise.needs]
    for mistake in exercise.mistakes:
        if isinstance(mistake, Mistake) and mistake.model:
            if exercise.kind == "value":
                result = judged(exercise.name, mistake.model(*args))
            else:
                result = exercise.judge(observed(exercise, mistake.model))
            # Several exercises share one list of metrics, which holds each one's own.
            if not (mistake.id.startswith("computes-") and result.status == "correct"):
                assert result.mistake == mistake.id, (mistake.text, result)


OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult, ast.Div),
    (ast.Pow, ast.Mult),
    (ast.Div, ast.FloorDiv),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
    (ast.Eq, ast.NotEq),
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq),
]
METHODS = [("min", "max"), ("argmin", "argmax"), ("sum", "mean"), ("any", "all")]


def alternatives(value, variables):
    """What could stand in the place of one operator, variable, method or constant."""
    if isinstance(value, ast.Name) and isinstance(value.ctx, ast.Load) and value.id in variables:
        return [ast.Name(other, ast.Load()) for other in variables if other != value.id]
    if isinstance(value, ast.Constant) and isinstance(value.value, bool):
        return [ast.Constant(not value.value)]
    if isinstance(value, ast.Constant) and isinstance(value.value, int | float):
        return [ast.Constant(value.value + step) for step in (-1, 1)]
    if isinstance(value, str):
        return [new for group in METHODS if value in group for new in group if new != value]
    kind = type(value)
    return [new() for group in OPERATORS if kind in group for new in group if new is not kind]


def mutants(definition):
    tree = copy.deepcopy(definition)
    nodes = list(ast.walk(tree))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)} | {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    for node in nodes:
        for field, value in ast.iter_fields(node):
            holder, keys = (
                (value, range(len(value))) if type(value) is list else (vars(node), [field])
            )
            for key in keys:
                original = holder[key]
                for holder[key] in alternatives(original, sorted(variables)):
                    yield ast.unparse(tree)
                holder[key] = original


def definition_of(exercise):
    found = [worked.definitions(cell).get(exercise.name) for cell in worked.cells(exercise.lesson)]
    return next(filter(None, found))


def defined(exercise, source):
    names = dict(namespace(exercise.lesson))
    exec(source, names)
    return names[exercise.name]


def passes(exercise, function, seed):
    """The verdict without the diagnosis, which would take most of this test's time."""
    for args, want in zip(exercise.inputs(seed), exercise.expected(seed), strict=True):
        (call,) = observe(function, [args])["calls"]
        if not exercise._case(args, want, call).right:
            return False
    return True


@for_each("function")
def test_a_one_token_change_to_a_function_is_rejected_unless_it_changes_nothing(
    exercise, monkeypatch
):
    monkeypatch.setattr(watch, "SECONDS_PER_CALL", 0.5)
    sources = list(mutants(definition_of(exercise)))
    survivors = [source for source in sources if passes(exercise, defined(exercise, source), 0)]
    assert len(survivors) < len(sources)
    for source in survivors:
        assert all(passes(exercise, defined(exercise, source), seed) for seed in range(1, 6)), (
            source
        )


@for_each("value")
@pytest.mark.filterwarnings("ignore")
def test_a_change_to_a_value_is_rejected(exercise):
    right = numbers(namespace(exercise.lesson)[exercise.name])
    answers = [-100 * right - 7, None, "text"]
    # Where several values are right, a changed one may be too.
    for source in [] if exercise.accept else mutants(definition_of(exercise)):
        try:
            answers.append(defined(exercise, source))
        except Exception:  # a mutant that does not run gives no answer to judge
            continue
    for answer in answers:
        if numbers(answer) is None or not close(numbers(answer), right, 2 * exercise.tolerance):
            assert judged(exercise.name, answer).status == "incorrect", answer
